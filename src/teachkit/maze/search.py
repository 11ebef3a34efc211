"""What a breadth-first search leaves behind: enough to find the route and to replay the search."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from teachkit.maze.model import Cell, Route, State

Node = TypeVar("Node", bound=Hashable)
Place = TypeVar("Place", Cell, State)


def path_to(node: Node, parents: Mapping[Node, Node | None]) -> list[Node]:
    """Follow the parents back to the start, then turn the list round.

    >>> path_to("c", {"a": None, "b": "a", "c": "b"})
    ['a', 'b', 'c']
    """
    path = [node]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]


@dataclass(frozen=True, repr=False)
class Search(Generic[Place]):
    """The record of a breadth-first search over cells, or over (row, column, mask) states."""

    distance: dict[Place, int]  # steps to each place reached, in the order they joined the queue
    parents: dict[Place, Place | None]  # where each was first reached from
    goal: Place | None  # the target at which the search stopped

    @property
    def order(self) -> list[Place]:
        """Every place reached, in the order of joining the queue, which is that of leaving it."""
        return list(self.distance)

    @property
    def layers(self) -> list[list[Place]]:
        """`layers[n]` lists the places that are n steps from the start."""
        layers: list[list[Place]] = [[] for _ in range(max(self.distance.values()) + 1)]
        for place, steps in self.distance.items():
            layers[steps].append(place)
        return layers

    @property
    def path(self) -> list[Place]:
        """The places from the start to the goal, both included; empty if there is no goal."""
        return [] if self.goal is None else path_to(self.goal, self.parents)

    @property
    def route(self) -> Route | None:
        """The path as a route, or None if no target was reached."""
        if self.goal is None:
            return None
        return Route(tuple((0, (place[0], place[1])) for place in self.path[1:]))

    def __repr__(self) -> str:
        ending = "no target" if self.goal is None else f"target at step {self.distance[self.goal]}"
        return f"<Search: {len(self.distance):,} reached, {ending}>"
