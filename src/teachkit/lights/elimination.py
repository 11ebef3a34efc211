"""Gauss-Jordan elimination over GF(2), as it is done by hand, with every step recorded.

Over GF(2) the only numbers are 0 and 1, and adding is XOR. Swapping two equations, or
adding one to another, never changes the solutions of A·x = b.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np

from teachkit.errors import TooLarge
from teachkit.language import later, say
from teachkit.lights._inputs import read_matrix, read_vector


class Step(NamedTuple):
    """One step of elimination, taken while working on `column`.

    swap: `row` and `source` change places.    pivot: `row` now leads this column.
    add: `source` is added to `row`.           free: no row can lead this column.
    """

    kind: Literal["swap", "pivot", "add", "free"]
    column: int
    row: int | None = None
    source: int | None = None

    def __str__(self) -> str:
        words = {
            "swap": later("swap rows {row} and {source}"),
            "pivot": later("row {row} is the pivot of column {column}"),
            "add": later("add row {source} to row {row}"),
            "free": later("column {column} has no pivot: it is free"),
        }
        return say(words[self.kind], **self._asdict())


def reduce_rows(matrix: np.ndarray, unknowns: int) -> Iterator[Step]:
    """Reduce `matrix` in place, one column for each unknown, and yield each step taken."""
    height = len(matrix)
    top = 0  # the rows above this one already have their pivots
    for column in range(unknowns):
        candidates = [row for row in range(top, height) if matrix[row, column] == 1]
        if not candidates:
            yield Step("free", column)
            continue
        found = candidates[0]
        if found != top:
            matrix[[top, found]] = matrix[[found, top]]
            yield Step("swap", column, top, found)
        yield Step("pivot", column, top)
        for row in range(height):
            if row != top and matrix[row, column] == 1:
                matrix[row] ^= matrix[top]
                yield Step("add", column, row, top)
        top += 1


@dataclass(frozen=True, eq=False)
class Elimination:
    """The record of one elimination. With a b, `start` and `reduced` have it as last column."""

    start: np.ndarray
    steps: tuple[Step, ...]
    reduced: np.ndarray
    unknowns: int

    @property
    def pivots(self) -> list[int]:
        """The columns that have a pivot. Row i of `reduced` leads column pivots[i]."""
        return [step.column for step in self.steps if step.kind == "pivot"]

    @property
    def free(self) -> list[int]:
        """The columns that have no pivot."""
        return [step.column for step in self.steps if step.kind == "free"]

    @property
    def rank(self) -> int:
        """The rank of A: the number of pivots."""
        return len(self.pivots)

    @property
    def solvable(self) -> bool:
        """False if some row now says 0 = 1."""
        return not self.reduced[self.rank :].any()

    def matrices(self) -> Iterator[np.ndarray]:
        """The matrix after each of `steps`."""
        matrix = self.start.copy()
        for _ in reduce_rows(matrix, self.unknowns):
            yield matrix.copy()

    def __repr__(self) -> str:
        return f"<Elimination: {len(self.steps)} steps, rank {self.rank}, free {self.free}>"


def eliminate(A: Any, b: Any = None) -> Elimination:
    """Reduce A, or [A | b], and keep the steps.

    >>> for step in eliminate([[1, 1], [1, 1]]).steps:
    ...     print(step)
    row 0 is the pivot of column 0
    add row 0 to row 1
    column 1 has no pivot: it is free
    """
    start = read_matrix(A)
    unknowns = start.shape[1]
    if b is not None:
        start = np.column_stack([start, read_vector(b, len(start))])
    reduced = start.copy()
    steps = tuple(reduce_rows(reduced, unknowns))
    return Elimination(start, steps, reduced, unknowns)


def solve(A: Any, b: Any) -> np.ndarray | None:
    """One x with A·x = b, or None. Every free unknown is set to 0.

    >>> solve([[1, 1], [0, 1]], [0, 1])
    array([1, 1])
    """
    done = eliminate(A, b)
    if not done.solvable:
        return None
    x = np.zeros(done.unknowns, dtype=int)
    for row, column in enumerate(done.pivots):
        x[column] = done.reduced[row, -1]
    return x


def null_space(A: Any) -> np.ndarray:
    """A basis of the x with A·x = 0: one row for each free column.

    Press one free button, then the pivot buttons that undo it.

    >>> null_space([[1, 1, 0], [0, 1, 1]])
    array([[1, 1, 1]])
    """
    done = eliminate(A)
    basis = np.zeros((len(done.free), done.unknowns), dtype=int)
    for pattern, free_column in zip(basis, done.free, strict=True):
        pattern[free_column] = 1
        for row, column in enumerate(done.pivots):
            pattern[column] = done.reduced[row, free_column]
    return basis


def shortest_solution(A: Any, b: Any) -> np.ndarray | None:
    """The x with the fewest 1s, or None. Every solution is one of them plus some quiet patterns.

    It tries all 2 ** nullity of them. `Game.solve(board).best` is far quicker.

    >>> shortest_solution([[1, 0, 1], [0, 1, 1]], [1, 1])
    array([0, 0, 1])
    """
    x, patterns = solve(A, b), null_space(A)
    if x is None:
        return None
    if len(patterns) > 16:
        cause = "2^{n} solutions are too many to try; use Game.solve(...).best"
        raise TooLarge(say(cause, n=len(patterns)))
    choices = product([0, 1], repeat=len(patterns))
    return min(((x + np.array(taken, int) @ patterns) % 2 for taken in choices), key=sum)


def witness(A: Any, b: Any) -> np.ndarray | None:
    """A y with y·A = 0 and y·b = 1, or None if A·x = b has a solution.

    The equations that y picks add up to 0 = 1. It lies in the null space of A's transpose.

    >>> witness([[1, 1], [1, 1]], [1, 0])
    array([1, 1])
    """
    A = read_matrix(A)
    b = read_vector(b, len(A))
    for y in null_space(A.T):
        if y @ b % 2 == 1:
            return y
    return None
