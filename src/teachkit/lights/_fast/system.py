"""What each way of solving A·x = b must supply. A `Game` picks the one that suits it."""

from abc import ABC, abstractmethod
from math import prod

import numpy as np

from teachkit.lights._limits import MAX_COMPARED


class System(ABC):
    """The equations A·x = b modulo `states`, reduced once and then solved for any b.

    With a prime, all give the textbook's results: the solution presses no free button, and
    each quiet pattern presses exactly one.
    """

    states: int = 2
    buttons: int
    orders: tuple[int, ...]  # for each quiet pattern, how many of it add up to 0

    @property
    @abstractmethod
    def null_space(self) -> np.ndarray:
        """A basis of the x with A·x = 0, as rows of bytes."""

    @property
    @abstractmethod
    def left_null_space(self) -> np.ndarray:
        """A basis of the y with y·A = 0, as rows of bytes."""

    @abstractmethod
    def solution(self, b: np.ndarray) -> np.ndarray | None:
        """Some x with A·x = b, or None."""

    def witness(self, b: np.ndarray) -> np.ndarray:
        """A y with y·A = 0 and y·b ≠ 0, for a b that has no solution."""
        return next(y for y in self.left_null_space if y @ b % self.states != 0)

    def quiet_pattern(self, amounts: np.ndarray) -> np.ndarray:
        """The sum of the null space's rows, each taken the given number of times."""
        chosen = np.flatnonzero(amounts)
        return np.einsum("p,pb->b", amounts[chosen], self.null_space[chosen]) % self.states

    @property
    def nullity(self) -> int:
        return len(self.orders)

    @property
    def rank(self) -> int:
        return self.buttons - self.nullity

    @property
    def count(self) -> int:
        """The solutions of a solvable board."""
        return prod(self.orders)

    @property
    def can_compare(self) -> bool:
        """Are a board's solutions few enough to look at every one?"""
        return self.count * self.buttons <= MAX_COMPARED
