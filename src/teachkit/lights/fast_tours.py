"""The lamplighter's cheapest tour by A*: one guided search through all the solutions at once."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from teachkit.lights.lamplighter import (
    BUDGET,
    Cell,
    Mask,
    Stop,
    Tour,
    Town,
    check_budget,
    next_stops,
)
from teachkit.maze.search import path_to
from teachkit.maze.shortest import dijkstra, guided

__all__ = ["cheapest_tour"]

_UNDECIDED: Stop = (-1, (-1, -1))  # before a solution is chosen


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

    @cache
    def joining(left: Mask) -> int:
        return _tree_length(town, town.cells_in(left))

    def at_least(stop: Stop) -> int:
        """Every tour walks to a first button, joins them all up, and presses each."""
        left, cell = stop
        if left <= 0:
            return 0
        walks = town.walks_from(cell)
        nearest = min(len(walks[button]) for button in town.cells_in(left))
        return nearest + joining(left) + left.bit_count()

    # Of equal costs the heap gives the smallest mask first, so it follows one tour to its end.
    parents: dict[Any, Any] = {}
    for event in dijkstra(_UNDECIDED, guided(edges, at_least)):
        if event.kind == "push":
            parents[event.node] = event.parent
            check_budget(len(parents), budget)
        elif event.node[0] == 0:
            break
    order = [cell for _, cell in path_to(event.node, parents)[2:]]
    return Tour(town.moves_through(order), states=len(parents))


def _tree_length(town: Town, cells: list[Cell]) -> int:
    """The length of the shortest tree of walks that joins these cells (Prim's algorithm)."""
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
