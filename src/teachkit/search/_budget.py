"""Stopping a search before it fills the memory."""

from collections.abc import Callable

from teachkit.errors import InputError, OverBudget

Progress = Callable[[int], object]  # is told the number of states so far

BUDGET = 1_000_000
REPORT_EVERY = 50_000
ENDLESS = "check that the states cannot go on for ever, and that each holds only what matters"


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
            raise InputError(f"budget must be at least 1, got {limit}")
        self.limit, self.hint = limit, hint
        self.spent = 0
        self._progress = progress
        self._next_report = REPORT_EVERY

    @classmethod
    def of(cls, budget: "int | Budget") -> "Budget":
        """A number as a budget, or the budget that was given."""
        return budget if isinstance(budget, Budget) else cls(budget)

    def part(self, share: float) -> "Budget":
        """A budget of its own, for work whose states are let go afterwards."""
        return Budget(max(1, int(self.limit * share)), self._progress, self.hint)

    def spend(self, states: int = 1) -> None:
        """Count some more states."""
        self.spent += states
        if self.spent > self.limit:
            check_budget(self.spent, self.limit, self.hint)
        if self._progress and self.spent >= self._next_report:
            self._next_report = self.spent + REPORT_EVERY
            self._progress(self.spent)


def check_budget(states: int, budget: int, hint: str = "use a smaller board") -> None:
    """Stop a search that has stored more states than it may."""
    if states > budget:
        raise OverBudget(f"the search outgrew its budget of {budget:,} states; {hint}", 4 * budget)
