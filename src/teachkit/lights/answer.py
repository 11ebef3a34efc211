"""The solution set of one board: a single solution plus every sum of quiet patterns."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.lights.fast import span
from teachkit.lights.layout import Layout
from teachkit.lights.limits import read_only
from teachkit.lights.system import System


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
        """The number of solutions: states ** nullity, or 0."""
        return self._system.states**self._system.nullity if self.solvable else 0

    @cached_property
    def solution(self) -> np.ndarray | None:
        """The solution that elimination gives. It need not be the shortest."""
        return None if self._x is None else read_only(self._buttons.board(self._x))

    @property
    def best_is_known(self) -> bool:
        """False if there are so many solutions that `best`, `minimum` and `histogram` raise."""
        return not self.solvable or self._system.can_compare

    @cached_property
    def best(self) -> np.ndarray | None:
        """The solution with the fewest presses in all; of equals, the first in iteration."""
        if self._x is None:
            return None
        self._check_few_enough()
        lightest = span.lightest(self._x, self._system.null_space, self._system.states)
        return read_only(self._buttons.board(lightest))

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
        self._check_few_enough()
        tally: Counter[int] = Counter()
        for totals in span.press_totals(self._x, self._system.null_space, self._system.states):
            values, counts = np.unique(totals, return_counts=True)
            tally.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
        return dict(sorted(tally.items()))

    def with_patterns(self, amounts: Any) -> np.ndarray | None:
        """`solution` plus quiet patterns: amounts[i] times row i of the game's null space."""
        nullity, states = self._system.nullity, self._system.states
        values = np.asarray(amounts)
        if values.shape != (nullity,) or not np.isin(values, range(states)).all():
            raise InputError(
                f"expected {nullity} numbers from 0 to {states - 1}, one for each quiet pattern"
            )
        return None if self._x is None else self._plus(self._x, values)

    def __iter__(self) -> Iterator[np.ndarray]:
        """Every solution, made only when it is asked for. The first is `solution`."""
        if self._x is not None:
            for amounts in product(range(self._system.states), repeat=self._system.nullity):
                yield self._plus(self._x, amounts)

    def __bool__(self) -> bool:
        return self.solvable

    def __repr__(self) -> str:
        if self.count <= 1:
            return "<Answer: 1 solution>" if self.solvable else "<Answer: no solution>"
        power = f"{self._system.states}^{self._system.nullity}"
        return f"<Answer: {f'{self.count:,}' if self.count < 10**9 else power} solutions>"

    def _plus(self, x: np.ndarray, amounts: Any) -> np.ndarray:
        quiet = self._system.quiet_pattern(np.asarray(amounts, dtype=np.int64))
        return self._buttons.board((x + quiet) % self._system.states)

    def _check_few_enough(self) -> None:
        if not self._system.can_compare:
            raise TooLarge(
                f"{self._system.states}^{self._system.nullity} solutions of "
                f"{self._system.buttons:,} buttons are too many to compare; "
                "use .solution, which works but may not be the shortest"
            )
