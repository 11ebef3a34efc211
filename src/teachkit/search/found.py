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
    parents: dict[State, Any]  # where each was reached from; None for the start
    end: Any = ...  # the goal at which it stopped; `...` if none, since None can be a state
    cut_short: bool = False  # it gave up, so there are more states than these

    @property
    def goal(self) -> State | None:
        """The goal that was reached, or None."""
        return None if self.end is ... else self.end

    @property
    def order(self) -> list[State]:
        """Every state reached, in order. A breadth-first search takes them up in that order."""
        return list(self.distance)

    @property
    def layers(self) -> list[list[State]]:
        """A list of states for each different distance, nearest first."""
        layers: dict[Any, list[State]] = {}
        for state, cost in self.distance.items():
            layers.setdefault(cost, []).append(state)
        return [layers[cost] for cost in sorted(layers)]

    @property
    def path(self) -> list[State]:
        """The states from the start to the goal, both included; empty if there is no goal."""
        if self.end is ...:
            return []
        start, path = next(iter(self.parents)), [self.end]
        while path[-1] != start:
            path.append(self.parents[path[-1]])
        return path[::-1]

    @property
    def cost(self) -> Any:
        """The steps along the path, or their total cost; None if there is no goal."""
        return None if self.end is ... else self.distance[self.end]

    def __repr__(self) -> str:
        ending = "no target" if self.end is ... else f"target at step {self.cost}"
        if self.cut_short:
            ending = "then cut short"
        return f"<{type(self).__name__}: {len(self.distance):,} reached, {ending}>"
