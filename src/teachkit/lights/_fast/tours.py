"""The lamplighter's cheapest tour by A*: one guided search through all the solutions at once."""

from collections.abc import Iterator

from teachkit.errors import OverBudget
from teachkit.language import say
from teachkit.lights._limits import TOUR_BUDGET
from teachkit.lights.lamplighter import Stop, at_least, next_stops
from teachkit.lights.town import Mask, Tour, Town
from teachkit.search import cheapest_first
from teachkit.search.heap import OrderedHeap

_WORK_A_STATE = 200
_UNDECIDED: Stop = (-1, (-1, -1))  # before a solution is chosen


def cheapest_tour(
    town: Town, *, fewest_presses: bool = False, budget: int = TOUR_BUDGET
) -> Tour | None:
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
                reason = "a tour of {n} presses has too many orders; use a smaller board"
                raise OverBudget(say(reason, n=len(solutions[0])), 4 * budget)
        return at_least(town, stop)

    # Of equal costs the heap gives the smallest mask first, so it follows one tour to its end.
    found = cheapest_first(
        _UNDECIDED, edges, lambda stop: stop[0] == 0, bound, budget=budget, heap=OrderedHeap()
    )
    order = [cell for _, cell in found.path[2:]]
    return Tour(town.moves_through(order), states=len(found.distance))
