"""Games with more than two states: the same elimination modulo a prime, done by galois."""

from functools import cached_property
from typing import Any

import numpy as np

from teachkit.lights.system import System


def prime_field(states: int) -> Any:
    """galois.GF(states), made quickly. A field that exists already is left as it is."""
    import galois  # slow to load, and two-state games never need it

    if not any(field.order == states for field in galois.FieldArray.__subclasses__()):
        # Making a field in the default mode spends seconds compiling code that we never run.
        galois.GF(states, compile="python-calculate").compile("auto")
    return galois.GF(states)


def row_reduce(matrix: np.ndarray, states: int, columns: int) -> np.ndarray:
    """The reduced row echelon form over GF(states), with pivots in the first `columns`."""
    return np.asarray(prime_field(states)(matrix).row_reduce(ncols=columns), dtype=np.int64)


class ModularSystem(System):
    """Reduces [A | I] to [R | E]. Then E·A = R, so A·x = b becomes R·x = E·b for any b."""

    def __init__(self, matrix: np.ndarray, states: int) -> None:
        lights, self.buttons = matrix.shape
        self.states = states
        both = row_reduce(np.hstack([matrix, np.eye(lights, dtype=int)]), states, self.buttons)
        self._reduced, self._operations = np.hsplit(both, [self.buttons])
        self._pivots = [int(np.flatnonzero(row)[0]) for row in self._reduced if row.any()]
        self.rank = len(self._pivots)

    @cached_property
    def null_space(self) -> np.ndarray:
        free = np.delete(np.arange(self.buttons), self._pivots)
        patterns = np.zeros((len(free), self.buttons), dtype=np.uint8)
        patterns[np.arange(len(free)), free] = 1
        patterns[:, self._pivots] = -self._reduced[: self.rank, free].T % self.states
        return patterns

    @cached_property
    def left_null_space(self) -> np.ndarray:
        return self._operations[self.rank :].astype(np.uint8)  # these made the zero rows of R

    def solution(self, b: np.ndarray) -> np.ndarray | None:
        right_side = self._operations @ b % self.states
        if right_side[self.rank :].any():
            return None
        x = np.zeros(self.buttons, dtype=np.int64)
        x[self._pivots] = right_side[: self.rank]
        return x
