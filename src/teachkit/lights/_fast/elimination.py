"""Elimination over GF(2) with each vector held in one Python integer.

Adding two vectors is then a single `^`, however long they are. The results are those of
the textbook form in `../elimination.py`.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from teachkit.lights._fast.system import System


def to_integers(rows: np.ndarray) -> list[int]:
    """Each row of 0s and 1s as an integer, with entry i at bit i.

    >>> to_integers(np.array([[1, 0, 0], [0, 1, 1]]))
    [1, 6]
    """
    packed = np.packbits(rows.astype(np.uint8, copy=False), axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def to_rows(numbers: Sequence[int], length: int) -> np.ndarray:
    """The inverse of `to_integers`."""
    size = (length + 7) // 8
    data = b"".join(number.to_bytes(size, "little") for number in numbers)
    packed = np.frombuffer(data, dtype=np.uint8).reshape(len(numbers), size)
    return np.unpackbits(packed, axis=1, count=length, bitorder="little")


class Basis:
    """The columns of a matrix, reduced so that no two have the same highest bit.

    A vector carries its recipe in its low bits: which of the columns were added to make it.

    >>> basis = Basis([0b011, 0b110, 0b101])
    >>> bin(basis.quiet[0]), bin(basis.recipe(0b101)), basis.recipe(0b001)
    ('0b111', '0b11', None)
    """

    def __init__(self, columns: Sequence[int]) -> None:
        self.width = len(columns)
        self.pivots: dict[int, int] = {}  # bit length -> the vector of that length
        self.quiet: list[int] = []  # recipes that add up to zero
        for number, column in enumerate(columns):
            vector = self._reduce(column << self.width | 1 << number)
            if vector.bit_length() > self.width:
                self.pivots[vector.bit_length()] = vector
            else:
                self.quiet.append(vector)

    def _reduce(self, vector: int) -> int:
        pivot_of = self.pivots.get
        while pivot := pivot_of(vector.bit_length()):
            vector ^= pivot
        return vector

    def recipe(self, wanted: int) -> int | None:
        """The columns that add up to `wanted`, a bit for each; None if none do."""
        vector = self._reduce(wanted << self.width)
        return vector if vector.bit_length() <= self.width else None


class BitSystem(System):
    """Any two-state game, given as effects[button, light]."""

    def __init__(self, effects: np.ndarray) -> None:
        self._effects = effects
        self._basis = Basis(to_integers(effects))
        self.buttons = len(effects)
        self.orders = (2,) * len(self._basis.quiet)

    @cached_property
    def null_space(self) -> np.ndarray:
        return to_rows(self._basis.quiet, self.buttons)

    @cached_property
    def left_null_space(self) -> np.ndarray:
        transposed = Basis(to_integers(self._effects.T))
        return to_rows(transposed.quiet, transposed.width)

    def solution(self, b: np.ndarray) -> np.ndarray | None:
        recipe = self._basis.recipe(to_integers(b[None])[0])
        return None if recipe is None else to_rows([recipe], self.buttons)[0]
