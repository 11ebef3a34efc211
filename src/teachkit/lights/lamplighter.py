"""The lamplighter: a robot that must turn off every light, and pays 1 a step and 1 a press.

It need not return. These are the textbook solvers; `cheapest_tour` finds the same cost on larger
boards, by A* with `at_least`.

>>> town = Town("0000/1101/0110/0111")
>>> tour_by_search(town).cost, tour_by_algebra(town).cost
(11, 11)
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from teachkit.lights._limits import TOUR_BUDGET
from teachkit.lights.town import Cell, Mask, State, Tour, Town, next_states
from teachkit.search import breadth_first, cheapest_first
from teachkit.search.heap import OrderedHeap
from teachkit.search.trees import lightest_tree

Stop = tuple[Mask, Cell]  # the buttons left to press, and where the robot stands


def tour_by_search(town: Town, *, budget: int = TOUR_BUDGET) -> Tour | None:
    """A cheapest tour, by BFS over (cell, board), or None if there is none.

    >>> tour_by_search(Town("011")).moves
    'RRP'
    """

    def moves(state: State) -> list[State]:
        return [after for letter, after in next_states(town, state)]

    def is_dark(state: State) -> bool:
        return state[1] == 0

    found = breadth_first((town.start, town.lit), moves, is_dark, budget=budget)
    if not found.path:
        return None
    return Tour(town.moves_along(found.path), states=len(found.distance))


def next_stops(town: Town, stop: Stop) -> Iterator[tuple[Stop, int]]:
    """Walk to any button that is left, and press it. Gives each new stop with its cost."""
    left, cell = stop
    for button in town.cells_in(left):
        yield (left ^ town.bit[button], button), len(town.walk(cell, button)) + 1


def tour_through(town: Town, buttons: Iterable[Cell], *, budget: int = TOUR_BUDGET) -> Tour:
    """The cheapest tour of these buttons, by Dijkstra over (buttons left, cell).

    >>> tour_through(Town("000/000"), [(0, 2), (1, 0)]).moves
    'DPURRP'
    """

    def edges(stop: Stop) -> Iterable[tuple[Stop, int]]:
        return next_stops(town, stop)

    def is_done(stop: Stop) -> bool:
        return stop[0] == 0

    start = (town.mask_of(buttons), town.start)
    found = cheapest_first(start, edges, is_done, budget=budget, heap=OrderedHeap())
    order = [cell for left, cell in found.path[1:]]
    return Tour(town.moves_through(order), states=len(found.distance))


def tour_by_algebra(town: Town, *, budget: int = TOUR_BUDGET) -> Tour | None:
    """The best of the tours through each solution, or None if there is none.

    The budget is for each solution's search, since only one is in memory at a time.

    >>> tour_by_algebra(Town("011")).moves
    'RRP'
    """
    best, states = None, 0
    for buttons in town.solutions():  # shortest first
        if best is not None and 2 * len(buttons) - 1 >= best.cost:
            break  # k presses need at least k - 1 steps between them
        tour = tour_through(town, buttons, budget=budget)
        states += tour.states
        if best is None or tour.cost < best.cost:
            best = tour
    return None if best is None else replace(best, states=states)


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


@lru_cache(maxsize=2**14)
def tree_length(town: Town, mask: Mask) -> int:
    """The length of the shortest tree of walks that joins these cells."""
    root, *cells = town.cells_in(mask)
    steps = _steps_from(town, root)
    return lightest_tree({cell: steps[cell] for cell in cells}, partial(_steps_from, town))


@lru_cache(maxsize=2**10)
def _steps_from(town: Town, cell: Cell) -> dict[Cell, float]:
    return {other: len(walk) for other, walk in town.walks_from(cell).items()}
