"""Chasing with each row held in one Python integer: plus-rule rectangles up to 2000×2000.

One row of presses decides all the others, so only `columns` unknowns are left; see
`../chasing.py` for the textbook form. Here the chase runs upwards from the bottom row. That
puts the free buttons last, where elimination puts them, so both give the same results.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from teachkit.lights._fast.elimination import Basis, to_integers, to_rows
from teachkit.lights._fast.system import System
from teachkit.lights._limits import check_table


def plus_effect(presses: np.ndarray) -> np.ndarray:
    """A·x for the plus rule, without A: each press reaches its cell and four neighbours."""
    padded = np.pad(presses.astype(np.int16), 1)
    above, below = padded[:-2, 1:-1], padded[2:, 1:-1]
    left, right = padded[1:-1, :-2], padded[1:-1, 2:]
    return padded[1:-1, 1:-1] + above + below + left + right


class ChasedSystem(System):
    """The two-state plus rule on a rectangle."""

    def __init__(self, rows: int, columns: int) -> None:
        self._columns = columns
        self._whole_row = (1 << columns) - 1
        self._dark = [0] * rows
        self._basis = Basis(self._leftovers())
        self.buttons = rows * columns
        self.orders = (2,) * len(self._basis.quiet)

    def _chase(self, lights: Sequence[int], bottom: int) -> tuple[list[int], int]:
        """Press `bottom` and chase upwards. Gives the presses, and the top row left lit."""
        presses = []
        below, pressed = 0, bottom
        for row in reversed(lights):
            presses.append(pressed)
            still_lit = (row ^ below ^ pressed ^ pressed << 1 ^ pressed >> 1) & self._whole_row
            below, pressed = pressed, still_lit
        return presses[::-1], pressed

    def _leftovers(self) -> list[int]:
        """What each bottom button leaves lit on a dark board. Only the first needs a chase.

        Let S replace each bit of a row by its two neighbours. Chasing is built from S, so
        it commutes with S; and button j + 1 is S(button j) + button j − 1.
        """
        leftovers = []
        before, leftover = 0, self._chase(self._dark, 1)[1]
        for _ in range(self._columns):
            leftovers.append(leftover)
            before, leftover = leftover, (leftover << 1 ^ leftover >> 1 ^ before) & self._whole_row
        return leftovers

    def _presses(self, lights: Sequence[int], bottom: int) -> np.ndarray:
        return to_rows(self._chase(lights, bottom)[0], self._columns)

    @cached_property
    def null_space(self) -> np.ndarray:
        check_table(self.nullity, self.buttons)
        patterns = np.empty((self.nullity, self.buttons), dtype=np.uint8)
        for number, bottom in enumerate(self._basis.quiet):
            patterns[number] = self._presses(self._dark, bottom).ravel()
        return patterns

    @property
    def left_null_space(self) -> np.ndarray:
        return self.null_space  # A is symmetric

    def solution(self, b: np.ndarray) -> np.ndarray | None:
        lights = to_integers(b.reshape(-1, self._columns))
        bottom = self._basis.recipe(self._chase(lights, 0)[1])
        return None if bottom is None else self._presses(lights, bottom).ravel()

    def witness(self, b: np.ndarray) -> np.ndarray:
        # Chasing keeps y·b the same, and moves all of b into the top row. A quiet pattern
        # turned upside down is still quiet, and its top row is then one that we know.
        _, leftover = self._chase(to_integers(b.reshape(-1, self._columns)), 0)
        row = next(row for row in self._basis.quiet if (row & leftover).bit_count() % 2 == 1)
        return self._presses(self._dark, row)[::-1].ravel()

    def quiet_pattern(self, amounts: np.ndarray) -> np.ndarray:
        bottom = 0
        for number in np.flatnonzero(amounts):
            bottom ^= self._basis.quiet[number]
        return self._presses(self._dark, bottom).ravel()
