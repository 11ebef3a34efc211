"""The solution set of one board: a single solution plus every sum of quiet patterns."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.language import say
from teachkit.lights._fast import span, split
from teachkit.lights._fast.system import System
from teachkit.lights._layout import Layout
from teachkit.lights._limits import count_text, read_only


class Answer:
    """What `Game.solve` returns: all the solutions of A·x = b, or a proof that there are none.

    Presses are board-shaped, and say how often to press each button.

    >>> from teachkit.lights import Game
    >>> answer = Game.grid(2, 3).solve("110/100")
    >>> [int(presses.sum()) for presses in answer]
    [1, 3, 3, 5]
    >>> answer.best
    array([[1, 0, 0],
           [0, 0, 0]])
    """

    def __init__(self, system: System, lights: Layout, buttons: Layout, b: np.ndarray) -> None:
        self._system, self._lights, self._buttons, self._b = system, lights, buttons, b
        self._x = system.solution(b)

    @property
    def solvable(self) -> bool:
        return self._x is not None

    @property
    def count(self) -> int:
        """The number of solutions. With a prime it is states ** nullity, or 0."""
        return self._system.count if self.solvable else 0

    @cached_property
    def solution(self) -> np.ndarray | None:
        """The solution that elimination gives. It need not be the shortest."""
        return None if self._x is None else read_only(self._buttons.board(self._x))

    @property
    def best_is_known(self) -> bool:
        """False if there are so many solutions that `best` and `minimum` raise."""
        return not self.solvable or self._system.can_compare or self.best_amounts is not None

    @property
    def histogram_is_known(self) -> bool:
        """False if `histogram` raises. It looks at every solution, so it gives up before `best`."""
        return not self.solvable or self._system.can_compare

    @cached_property
    def best_amounts(self) -> list[int] | None:
        """What to give `with_patterns` to get `best`; None if there is none or it is not known."""
        system, cells = self._system, self._buttons.used
        if self._x is None:
            return None
        if system.can_compare:
            return span.lightest_amounts(self._x, system.null_space, system.states, system.orders)
        fits = system.nullity <= split.MOST_PATTERNS and system.buttons <= split.MOST_BUTTONS
        if (system.states, cells.ndim) == (2, 2) and fits:
            return split.lightest_amounts(self._x, system.null_space, np.argwhere(cells))
        return None

    @cached_property
    def best(self) -> np.ndarray | None:
        """The solution with the fewest presses in all; of equals, the first in iteration."""
        if self._x is None:
            return None
        if self.best_amounts is None:
            raise self._too_many()
        return read_only(self._plus(self._x, self.best_amounts))

    @property
    def minimum(self) -> int | None:
        """The number of presses in `best`."""
        return None if self.best is None else int(self.best.sum())

    @cached_property
    def witness(self) -> np.ndarray | None:
        """If there is no solution, a board-shaped y with y·A = 0 and y·b ≠ 0.

        No press changes the sum of the lights that y marks, but the target's sum differs.
        """
        if self.solvable:
            return None
        return read_only(self._lights.board(self._system.witness(self._b)))

    def histogram(self) -> dict[int, int]:
        """For each number of presses, in rising order, how many solutions take that many."""
        if self._x is None:
            return {}
        if not self.histogram_is_known:
            raise self._too_many()
        system = self._system
        tally: Counter[int] = Counter()
        for totals in span.press_totals(self._x, system.null_space, system.states, system.orders):
            values, counts = np.unique(totals, return_counts=True)
            tally.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
        return dict(sorted(tally.items()))

    def with_patterns(self, amounts: Any) -> np.ndarray | None:
        """`solution` plus quiet patterns: amounts[i] times row i of the game's null space."""
        nullity, states = self._system.nullity, self._system.states
        values = np.asarray(amounts)
        if values.shape != (nullity,) or not np.isin(values, range(states)).all():
            cause = "expected {nullity} numbers from 0 to {top}, one for each quiet pattern"
            raise InputError(say(cause, nullity=nullity, top=states - 1))
        return None if self._x is None else self._plus(self._x, values)

    def __iter__(self) -> Iterator[np.ndarray]:
        """Every solution, made only when it is asked for. The first is `solution`."""
        if self._x is not None:
            for amounts in product(*map(range, self._system.orders)):
                yield self._plus(self._x, amounts)

    def __bool__(self) -> bool:
        return self.solvable

    def __repr__(self) -> str:
        if self.count <= 1:
            return say("<Answer: 1 solution>" if self.solvable else "<Answer: no solution>")
        return say("<Answer: {count} solutions>", count=count_text(self.count, self._system.states))

    def _plus(self, x: np.ndarray, amounts: Any) -> np.ndarray:
        quiet = self._system.quiet_pattern(np.asarray(amounts, dtype=np.int64))
        return self._buttons.board((x + quiet) % self._system.states)

    def _too_many(self) -> TooLarge:
        cause = (
            "{count} solutions of {buttons:,} buttons are too many to compare; use .solution, "
            "which works but may not be the shortest"
        )
        return TooLarge(
            say(
                cause,
                count=count_text(self.count, self._system.states),
                buttons=self._system.buttons,
            )
        )
