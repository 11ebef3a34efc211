"""Stopping a search before it fills the memory."""

from collections.abc import Callable

from teachkit.errors import InputError, TooLarge

Progress = Callable[[int], object]  # is told the number of states so far

REPORT_EVERY = 50_000
HEAVY = 15  # in the fast forms, a state held in Python objects counts as this many in an array


class Budget:
    """Counts the states that a search stores, reports progress, and raises at the limit.

    >>> budget = Budget(10)
    >>> budget.spend(10)
    >>> budget.spend()  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    teachkit.errors.TooLarge: the search outgrew its budget of 10 states; ...
    """

    def __init__(self, limit: int, progress: Progress | None = None) -> None:
        if not limit >= 1:
            raise InputError(f"budget must be at least 1, got {limit}")
        self.limit = limit
        self.spent = 0
        self._progress = progress
        self._next_report = REPORT_EVERY

    def spend(self, states: int = 1) -> None:
        """Count some more states."""
        self.spent += states
        if self.spent > self.limit:
            raise TooLarge(
                f"the search outgrew its budget of {self.limit:,} states; each key that can be "
                "fetched in any order doubles them, so use fewer keys or put some behind doors, "
                f"or, with memory to spare, pass budget={4 * self.limit} "
                f"(--budget {4 * self.limit} on the command line)"
            )
        if self._progress and self.spent >= self._next_report:
            self._next_report = self.spent + REPORT_EVERY
            self._progress(self.spent)
