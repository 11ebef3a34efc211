"""The lamplighter's cheapest tour by A*: one guided search through all the solutions at once."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from teachkit.errors import OverBudget
from teachkit.lights.lamplighter import BUDGET, Cell, Mask, Stop, Tour, Town, next_stops
from teachkit.search import check_budget, dijkstra, path_to
from teachkit.search.events import guided
from teachkit.search.trees import lightest_tree

_WORK_A_STATE = 200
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

    trees: set[Mask] = set()
    work = 0

    def bound(stop: Stop) -> int:
        nonlocal work
        if stop[0] not in trees:  # a tree through k buttons takes about k² steps to build
            trees.add(stop[0])
            work += stop[0].bit_count() ** 2
            if work > _WORK_A_STATE * budget:
                presses = len(solutions[0])
                reason = f"a tour of {presses} presses has too many orders; use a smaller board"
                raise OverBudget(reason, 4 * budget)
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
    """The length of the shortest tree of walks that joins these cells."""
    root, *cells = town.cells_in(mask)
    steps = _steps_from(town, root)
    return lightest_tree({cell: steps[cell] for cell in cells}, partial(_steps_from, town))


@lru_cache(maxsize=2**10)
def _steps_from(town: Town, cell: Cell) -> dict[Cell, float]:
    return {other: len(walk) for other, walk in town.walks_from(cell).items()}
