"""Games with more than two states.

Elimination takes every pivot that it can divide by, a panel of columns at a time, so that most of
the work is one product of matrices. With a prime number of states that finishes the job. With any
other, a small corner may be left, and `../diagonal.py` finishes that.
"""

from functools import cached_property
from math import gcd

import numpy as np

from teachkit.lights._fast.system import System
from teachkit.lights._limits import check_table
from teachkit.lights.diagonal import diagonal_form

PANEL = 32  # columns. Sums of 900 products of numbers below 100 are exact in a float32

Step = tuple[np.ndarray, np.ndarray]  # take these rows out, and add mix @ them to all the rows


def _clear_panel(panel: np.ndarray, states: int) -> tuple[list[int], list[int], np.ndarray]:
    """Reduce a few columns. Gives the pivots' rows and columns, and the mix that does it."""
    inverse = np.array([pow(n, -1, states) if gcd(n, states) == 1 else 0 for n in range(states)])
    height, width = panel.shape
    both = np.zeros((2 * width, height), np.int32)  # the panel and the mix, a column in each row
    both[:width] = panel.T
    unused = np.ones(height, bool)
    rows: list[int] = []
    columns: list[int] = []
    for column in range(width if height else 0):
        entries = both[column] % states
        fit = np.logical_and(inverse.take(entries), unused)
        if fit[row := int(fit.argmax())]:
            both[width + len(rows), row] = 1
            live = both[column : width + len(rows) + 1]
            pivot = live[:, row] * int(inverse[entries[row]]) % states
            live -= pivot[:, None] * entries
            live[:, row], unused[row] = pivot, False
            rows.append(row)
            columns.append(column)
    return rows, columns, both[width : width + len(rows)].T % states


class ModularSystem(System):
    """Any matrix, modulo any number."""

    def __init__(self, matrix: np.ndarray, states: int) -> None:
        self._lights, self.buttons = matrix.shape
        self.states = states
        self._steps: list[Step] = []
        self._rows: list[int] = []  # of the pivots
        self._pivots: list[int] = []
        work = matrix.astype(np.float32, order="C")
        unused = np.ones(self._lights, bool)
        for first in range(0, self.buttons, PANEL):
            panel = work[:, first : first + PANEL].astype(np.int32) % states
            live = np.flatnonzero(panel.any(axis=1) & unused)
            rows, columns, live_mix = _clear_panel(panel[live], states)
            if not rows:
                continue
            mix = -(panel[:, columns].astype(np.float32) @ live_mix[rows].astype(np.float32))
            mix = (mix.astype(np.int32) % states).astype(np.float32)
            mix[live] = live_mix
            taken = work[live[rows]].astype(np.int32) % states
            touched = np.flatnonzero(taken.any(axis=0))
            span = slice(touched[0], touched[-1] + 1)
            work[live[rows]], unused[live[rows]] = 0, False
            work[:, span] += mix @ taken[:, span].astype(np.float32)
            self._steps.append((live[rows], mix))
            self._rows += live[rows].tolist()
            self._pivots += [first + column for column in columns]

        self._rest = np.flatnonzero(unused)
        self._free = np.delete(np.arange(self.buttons), self._pivots)
        free_columns = work[:, self._free].astype(np.int64) % states
        self._follows = free_columns[self._rows]  # how the pivot buttons follow the free ones
        self._U, D, self._V = diagonal_form(free_columns[self._rest], states)
        self._diagonal = np.zeros(max(D.shape), np.int64)
        self._diagonal[: min(D.shape)] = D.diagonal()
        self._factors = np.gcd(self._diagonal, states)  # d·w = c has this many solutions, or none
        self.orders = tuple(int(n) for n in self._factors[: len(self._free)] if n > 1)

    def _killed(self, vectors: np.ndarray) -> np.ndarray:
        """Row i of U or of Vᵀ, times the least number that the diagonal's entry i turns to 0."""
        factors = self._factors[: len(vectors)]
        return (vectors * (self.states // factors)[:, None])[factors > 1] % self.states

    @cached_property
    def null_space(self) -> np.ndarray:
        free = self._killed(self._V.T)
        patterns = np.zeros((len(free), self.buttons), dtype=np.uint8)
        patterns[:, self._free] = free
        patterns[:, self._pivots] = -(free.astype(float) @ self._follows.T) % self.states
        return patterns

    @cached_property
    def left_null_space(self) -> np.ndarray:
        sums = self._killed(self._U)
        patterns = np.zeros((len(sums), self._lights))
        patterns[:, self._rest] = sums
        for rows, mix in reversed(self._steps):
            patterns[:, rows] = patterns @ mix % self.states
        return patterns.astype(np.uint8)

    def solution(self, b: np.ndarray) -> np.ndarray | None:
        states, b = self.states, b.astype(np.int64)
        for rows, mix in self._steps:
            taken, b[rows] = b[rows].astype(np.float32), 0
            b = (b + (mix @ taken).astype(np.int64)) % states
        wanted = self._U @ b[self._rest] % states
        if (wanted % self._factors[: len(wanted)]).any():
            return None
        w = np.zeros(len(self._free), np.int64)
        for i in np.flatnonzero(wanted):
            factor, entry = int(self._factors[i]), int(self._diagonal[i])
            w[i] = wanted[i] // factor * pow(entry // factor, -1, states // factor)
        x = np.zeros(self.buttons, dtype=np.int64)
        x[self._free] = self._V @ w % states
        x[self._pivots] = (b[self._rows] - self._follows @ x[self._free]) % states
        return x


class ChasedModularSystem(System):
    """The plus rule on a rectangle. As with two states, the bottom row decides all the others."""

    def __init__(self, rows: int, columns: int, states: int) -> None:
        self.states, self.buttons = states, rows * columns
        self._dark = np.zeros((rows, columns), np.int16)
        leftovers = self._chase(self._dark, np.eye(columns, dtype=np.int16))
        self._small = ModularSystem(leftovers.T, states)
        self.orders = self._small.orders

    def _chase(
        self, b: np.ndarray, bottom: np.ndarray, out: np.ndarray | None = None
    ) -> np.ndarray:
        """For each bottom row, what a row above the top would have to press. Fills in `out`."""
        pressed = bottom.astype(np.int16)
        below = np.zeros_like(pressed)
        for row in reversed(range(len(b))):
            if out is not None:
                out[..., row, :] = pressed
            above = b[row] - pressed - below
            above[..., 1:] -= pressed[..., :-1]
            above[..., :-1] -= pressed[..., 1:]
            below, pressed = pressed, above - above // self.states * self.states  # quicker than %
        return pressed

    @cached_property
    def null_space(self) -> np.ndarray:
        check_table(self.nullity, self.buttons)
        patterns = np.empty((self.nullity, *self._dark.shape), np.uint8)
        self._chase(self._dark, self._small.null_space, patterns)
        return patterns.reshape(self.nullity, self.buttons)

    @property
    def left_null_space(self) -> np.ndarray:
        return self.null_space  # A is symmetric

    def solution(self, b: np.ndarray) -> np.ndarray | None:
        b = b.reshape(self._dark.shape).astype(np.int16)
        bottom = self._small.solution(-self._chase(b, self._dark[0]) % self.states)
        if bottom is None:
            return None
        x = np.empty(b.shape, np.int64)
        self._chase(b, bottom, x)
        return x.ravel()
