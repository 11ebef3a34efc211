"""A proof that A·x = b has no solution: some equations that add up to 0 = 1.

At each level the system has the same shape and rank, the shortest proof adds the same number of
equations, and elimination takes the same number of operations, give or take one, to show 0 = 1.
Where A is square, the proof is not in A's own null space, so looking there fails.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

import numpy as np

from teachkit.figures.picture import Picture
from teachkit.language import later, say
from teachkit.lights import Elimination
from teachkit.lights.chasing import digits
from teachkit.maze._carving import Dice
from teachkit.practice import _rows
from teachkit.practice._reading import bits, commas
from teachkit.practice.paper import Part
from teachkit.practice.protocol import Step, Steps, Wrong
from teachkit.practice.solve import System

SIZES = {  # shape, rank, equations in the shortest proof, operations
    1: ((4, 4), 3, 3, range(3, 5)),
    2: ((5, 5), 4, 4, range(6, 8)),
    3: ((6, 5), 4, 4, range(8, 10)),
}


@dataclass(frozen=True)
class Impossible(System):
    topic, lesson, times = "impossible", "7", (5, 8, 12)
    title = later("A proof that there is no solution")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, rank, equations, work = SIZES[level]
        if not (matrix := _rows.random_rows(dice, shape, rank, equations - 1)):
            return None
        question = cls(level, matrix, tuple(dice.below(2) for _ in matrix))
        A, every = np.array(matrix), np.array(list(product([0, 1], repeat=shape[0])))
        proofs = every[~(every @ A % 2).any(axis=1) & (every @ question.b % 2 == 1)]
        if not len(proofs) or proofs.sum(axis=1).min() != equations or question.done.rank != rank:
            return None
        if shape[0] == shape[1] and not (A @ proofs[0] % 2).any():
            return None
        return question if len(_rows.operations(question.tracked.steps)) in work else None

    @property
    def start(self) -> np.ndarray:
        """[A | b | I]. The last block records which equations each row is the sum of."""
        return np.column_stack([self.matrix, self.b, np.eye(len(self.b), dtype=int)])

    @property
    def tracked(self) -> Elimination:
        """The elimination of `start`, as far as the first row that says 0 = 1."""
        done = _rows.eliminated(self.start, self.unknowns)
        states = enumerate(done.matrices(), 1)
        count, matrix = next(it for it in states if self._proof_in(it[1]))
        return replace(done, steps=done.steps[:count], reduced=matrix)

    def _proof_in(self, matrix: np.ndarray) -> list[int]:
        width = self.unknowns
        proofs = (
            row[width + 1 :] for row in matrix.tolist() if row[: width + 1] == [0] * width + [1]
        )
        return next(proofs, [])

    def text(self) -> str:
        return say(
            "Prove that $A·x = b$ has no solution over GF(2), where $1 + 1 = 0$. Find a $y$ with "
            "$y·A = 0$ and $y·b = 1$: it has a 1 for each of some equations that add up to "
            "$0 = 1$. Rows are numbered from 0."
        )

    def steps(self) -> Steps:
        matrix, width = self.start, self.unknowns

        def picture() -> Picture:
            return _rows.rows_picture(matrix, width, width + 1)

        while not self._proof_in(matrix):
            operation = yield self._operation_or_proof(matrix, picture)
            if operation is None:
                return
            yield from _rows.carry_out(operation, matrix, width + 1, picture)
        yield Step(
            "y",
            say("A row now says $0 = 1$. Write $y$."),
            digits(self._proof_in(matrix)),
            say("The last block of that row records which of the given equations it adds up."),
            self._take_proof,
            ("0", "1"),
            picture,
        )

    def _operation_or_proof(self, matrix: np.ndarray, picture: Callable[[], Picture]) -> Step:
        step = _rows.operation_step(matrix, self.unknowns, picture)

        def take(line: str) -> _rows.Operation | None:
            if set(line) <= set("01 ,()[]") and line.strip():
                self._take_proof(line)
                return None
            return step.take(line)

        ask = say(
            "Give a row operation, such as 2 + 0 or 0 ↔ 1, or write $y$ if you can see it. The "
            "last block keeps track of the sums for you."
        )
        return step._replace(name=say("step"), ask=ask, take=take)

    def _take_proof(self, line: str) -> None:
        y = np.array(bits(line, len(self.b)))
        if not y.any():
            raise Wrong(say("That adds up no equations, and so says only $0 = 0$."))
        rows, left = commas(np.flatnonzero(y)), y @ self.matrix % 2
        if left.any():
            words = "The rows of $A$ that you chose ({rows}) add up to {left}, which is not zero."
            raise Wrong(say(words, rows=rows, left=digits(left)))
        if y @ self.b % 2 == 0:
            words = "Equations {rows} add up to $0 = 0$, which proves nothing: $y·b$ must be 1."
            raise Wrong(say(words, rows=rows))

    def parts(self) -> list[Part]:
        done = self.tracked
        y = self._proof_in(done.reduced)
        chosen = np.flatnonzero(y)
        plain = replace(done, start=done.start[:, : self.unknowns + 1])
        words = (
            "$y$ is {y}: the row that says $0 = 1$ is the sum of the given rows {rows}. "
            "In $A$, {left} = {zero}. In $b$, {right} = 1."
        )
        left = " + ".join(digits(self.matrix[it]) for it in chosen)
        right, zero = " + ".join(str(self.b[it]) for it in chosen), "0" * self.unknowns
        return [
            Part(
                say("Show your search for such equations, by row operations or in any other way."),
                4,
                say("4 for any way that leads to a right $y$. Otherwise take off 1 for each slip."),
                _rows.chain(plain, 6),
            ),
            Part(
                say("Give $y$, and check it against the $A$ and $b$ that you were given."),
                4,
                say(
                    "2 for any $y$ with $y·A = 0$ and $y·b = 1$, and 1 for each of the two checks."
                ),
                say(words, y=digits(y), rows=commas(chosen), left=left, right=right, zero=zero),
                lines=2,
            ),
            Part(
                say("Why does such a $y$ rule out every $x$?"),
                2,
                say("2 for this argument, in symbols or in words."),
                say("If $A·x = b$, then $1 = y·b = (y·A)·x = 0·x = 0$, which is false."),
                lines=2,
            ),
        ]

    def answer(self) -> dict[str, Any]:
        return {"y": self._proof_in(self.tracked.reduced)}
