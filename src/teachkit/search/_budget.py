"""Stopping a search before it fills the memory."""

import gc
import sys
from collections.abc import Callable
from typing import Any

from teachkit.errors import InputError, OverBudget
from teachkit.language import later, say, say_n

Progress = Callable[[int], object]  # is told the number of states so far

BUDGET = 1_000_000
BYTES_A_STATE = 900  # with BUDGET, or any smaller one, a search stays under 1 GB
BOOKKEEPING = 200  # bytes for a state's places in the tables and the queue
REPORT_EVERY = 50_000
ENDLESS = later(
    "use a smaller puzzle, or check that the states cannot go on for ever, "
    "and that each holds only what matters"
)


class Budget:
    """Counts the states that a search stores, reports progress, and raises at the limit.

    >>> budget = Budget(10)
    >>> budget.spend(10)
    >>> budget.spend()  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    teachkit.errors.OverBudget: the search outgrew its budget of 10 states; ...
    """

    def __init__(self, limit: int, progress: Progress | None = None, hint: str = ENDLESS) -> None:
        if not limit >= 1:
            raise InputError(say("budget must be at least 1, got {limit}", limit=limit))
        self.limit, self.hint = limit, hint
        self.spent = self._bytes = self._stored = 0
        self._progress = progress
        self._next_report = REPORT_EVERY
        self._stride = self._unweighed = 4

    @staticmethod
    def of(budget: "int | Budget") -> "Budget":
        """A number as a budget, or the budget that was given."""
        return budget if isinstance(budget, Budget) else Budget(budget)

    def part(self, share: float) -> "Budget":
        """A budget of its own, for work whose states are let go afterwards."""
        return Budget(max(1, int(self.limit * share)), self._progress, self.hint)

    def spend(self, states: int = 1) -> None:
        """Count some more states."""
        self.spent += states
        if self.spent > self.limit:
            reason = say_n(
                "the search outgrew its budget of {n:,} state",
                "the search outgrew its budget of {n:,} states",
                self.limit,
            )
            raise OverBudget(f"{reason}; {say(self.hint)}", 4 * self.limit)
        if self._progress and self.spent >= self._next_report:
            self._next_report = self.spent + REPORT_EVERY
            self._progress(self.spent)

    def store(self, state: Any, parent: Any, new: bool = True) -> None:
        """Count one more state. Now and then weigh one, to stand for those since the last."""
        self.spent += new
        self._unweighed -= 1
        if self._unweighed and self.spent <= self.limit:
            return
        self.spend(0)
        size, room = BOOKKEEPING + _new_bytes(state, parent), max(self.limit, BUDGET)
        self._bytes += size * self._stride
        self._stored += self._stride
        if self._bytes > room * BYTES_A_STATE:
            reason = say(
                "the search has filled {size:.1f} GB with {states:,} states; "
                "check that each holds only what matters",
                size=self._bytes / 1e9,
                states=self._stored,
            )
            raise OverBudget(reason, 4 * room)
        # An odd stride does not keep meeting the same one of a state's two or four moves.
        self._stride = self._unweighed = min(250, 2 + self._stored // 2, 10**6 // size) | 1


UNLIMITED = Budget(1)  # marks a search that is known to be small, or that does its own counting


def _new_bytes(state: Any, parent: Any) -> int:
    """The memory of a state and of what it holds, less the parts that it shares with its parent."""
    new, old, counted, total = [state], [parent], set[int](), 0
    for _ in range(8):  # levels of containers
        new_ids = set(map(id, new))
        counted.update(map(id, old))
        new = list(
            {id(it): it for it in new if id(it) not in counted and not callable(it)}.values()
        )
        if not new:
            break
        counted |= new_ids
        total += sum(map(sys.getsizeof, new))
        old = gc.get_referents(*(it for it in old if id(it) not in new_ids and not callable(it)))
        new = gc.get_referents(*new)
    return total
