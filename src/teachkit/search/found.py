"""What a search leaves behind: enough to find the path and to replay the search."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

State = TypeVar("State", bound=Hashable)


def path_to(node: State, parents: Mapping[State, State | None]) -> list[State]:
    """Follow the parents back to the start, then turn the list round.

    >>> path_to("c", {"a": None, "b": "a", "c": "b"})
    ['a', 'b', 'c']
    """
    path = [node]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]


@dataclass(frozen=True, repr=False)
class Found(Generic[State]):
    """The record of a search."""

    distance: dict[State, Any]  # steps or cost to each state reached, in the order of reaching
    parents: dict[State, State | None]  # where each was first reached from
    goal: State | None  # the goal at which the search stopped
    none_is_goal: bool = False  # None can be a state too

    @property
    def order(self) -> list[State]:
        """Every state reached, in order. A breadth-first search takes them up in that order."""
        return list(self.distance)

    @property
    def layers(self) -> list[list[State]]:
        """`layers[n]` lists the states that are n steps from the start."""
        layers: list[list[State]] = [[] for _ in range(max(self.distance.values()) + 1)]
        for state, steps in self.distance.items():
            layers[steps].append(state)
        return layers

    @property
    def path(self) -> list[State]:
        """The states from the start to the goal, both included; empty if there is no goal."""
        if self.goal is None and not self.none_is_goal:
            return []
        start, path = next(iter(self.parents)), [self.goal]
        while path[-1] != start:
            path.append(self.parents[path[-1]])  # type: ignore[index]
        return path[::-1]  # type: ignore[return-value]

    @property
    def cost(self) -> Any:
        """The steps along the path, or their total cost; None if there is no goal."""
        return self.distance[self.path[-1]] if self.path else None

    def __repr__(self) -> str:
        ending = f"target at step {self.cost}" if self.path else "no target"
        return f"<{type(self).__name__}: {len(self.distance):,} reached, {ending}>"
