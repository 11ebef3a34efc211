"""Elimination over GF(3) as `elimination.py` does it over GF(2), with two integers for a vector.

One has a bit for each entry that is 1, and the other for each that is 2. To negate, swap them.
"""

from functools import cached_property

import numpy as np

from teachkit.lights._fast.elimination import to_integers, to_rows
from teachkit.lights._fast.system import System


class TritSystem(System):
    """Any three-state game, given as effects[button, light]. A vector's low bits are its recipe."""

    states = 3

    def __init__(self, effects: np.ndarray) -> None:
        self._effects, self.buttons = effects, len(effects)
        self._pivots: dict[int, tuple[int, int]] = {}  # by length; the highest entry is 1
        self._quiet: list[tuple[int, int]] = []
        columns = zip(to_integers(effects == 1), to_integers(effects == 2), strict=True)
        for number, (ones, twos) in enumerate(columns):
            ones, twos = self._reduce(ones << self.buttons | 1 << number, twos << self.buttons)
            if (length := max(ones, twos).bit_length()) > self.buttons:
                self._pivots[length] = max(ones, twos), min(ones, twos)
            else:
                self._quiet.append((ones, twos))
        self.orders = (3,) * len(self._quiet)

    def _reduce(self, ones: int, twos: int) -> tuple[int, int]:
        pivot_of = self._pivots.get
        while pivot := pivot_of((ones if ones > twos else twos).bit_length()):
            if ones > twos:  # the highest entry is 1, so take the pivot away
                add_twos, add_ones = pivot
            else:
                add_ones, add_twos = pivot
            unequal = (ones | add_twos) ^ (twos | add_ones)
            ones, twos = (twos | add_twos) ^ unequal, (ones | add_ones) ^ unequal
        return ones, twos

    def _rows(self, vectors: list[tuple[int, int]]) -> np.ndarray:
        ones, twos = (to_rows([it[half] for it in vectors], self.buttons) for half in (0, 1))
        return ones + 2 * twos

    @cached_property
    def null_space(self) -> np.ndarray:
        return self._rows(self._quiet)

    @cached_property
    def left_null_space(self) -> np.ndarray:
        return TritSystem(self._effects.T).null_space

    def solution(self, b: np.ndarray) -> np.ndarray | None:
        """Reduce −b to 0. What was added to it is then b."""
        twos, ones = (it << self.buttons for it in to_integers(np.array([b == 1, b == 2])))
        recipe = self._reduce(ones, twos)
        return None if max(recipe).bit_length() > self.buttons else self._rows([recipe])[0]
