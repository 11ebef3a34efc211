"""The lamplighter's cheapest tour by A*: one guided search through all the solutions at once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from teachkit.lights.lamplighter import (
    BUDGET,
    Mask,
    Stop,
    Tour,
    Town,
    check_budget,
    next_stops,
)
from teachkit.maze.search import path_to
from teachkit.maze.shortest import dijkstra, guided

__all__ = ["at_least", "cheapest_tour"]

_UNDECIDED: Stop = (-1, (-1, -1))  # before a solution is chosen


def at_least(town: Town, stop: Stop) -> int:
    """A cost that must remain: reach a button, join them all up, and press each.

    >>> town = Town("000/000")
    >>> at_least(town, (town.mask_of([(0, 2), (1, 0)]), town.start))
    6
    """
    left, cell = stop
    buttons, walks = town.cells_in(left), town.walks_from(cell)
    if not buttons:
        return 0
    nearest = min(len(walks[button]) for button in buttons)
    return nearest + tree_length(town, left) + len(buttons)


def cheapest_tour(town: Town, *, fewest_presses: bool = False, budget: int = BUDGET) -> Tour | None:
    """A cheapest tour, or the cheapest of those with the fewest presses. None if there is none.

    >>> town = Town("0000/1101/0110/0111")
    >>> cheapest_tour(town).cost, cheapest_tour(town, fewest_presses=True).cost
    (11, 13)
    """
    solutions = town.solutions()
    if not solutions:
        return None
    if fewest_presses:
        solutions = [buttons for buttons in solutions if len(buttons) == len(solutions[0])]

    def edges(stop: Stop) -> Iterator[tuple[Stop, int]]:
        if stop == _UNDECIDED:
            return (((town.mask_of(buttons), town.start), 0) for buttons in solutions)
        return next_stops(town, stop)

    def bound(stop: Stop) -> int:
        return 0 if stop == _UNDECIDED else at_least(town, stop)

    # Of equal costs the heap gives the smallest mask first, so it follows one tour to its end.
    parents: dict[Any, Any] = {}
    for event in dijkstra(_UNDECIDED, guided(edges, bound)):
        if event.kind == "push":
            parents[event.node] = event.parent
            check_budget(len(parents), budget)
        elif event.node[0] == 0:
            break
    order = [cell for _, cell in path_to(event.node, parents)[2:]]
    return Tour(town.moves_through(order), states=len(parents))


@lru_cache(maxsize=2**14)
def tree_length(town: Town, mask: Mask) -> int:
    """The length of the shortest tree of walks that joins these cells (Prim's algorithm)."""
    cells = town.cells_in(mask)
    walks = town.walks_from(cells[0])
    gaps = {cell: len(walks[cell]) for cell in cells[1:]}
    total = 0
    while gaps:
        nearest = min(gaps, key=gaps.__getitem__)
        total += gaps.pop(nearest)
        walks = town.walks_from(nearest)
        for cell, gap in gaps.items():
            if len(walks[cell]) < gap:
                gaps[cell] = len(walks[cell])
    return total
