"""All solutions of A·x = b over GF(2), for a matrix that need be no board's.

At each level the system has the same shape and number of solutions, and elimination takes the same
number of operations, give or take one. It needs a swap, and a free column comes before a pivot.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np

from teachkit.errors import InputError
from teachkit.figures.picture import Picture
from teachkit.language import later, say
from teachkit.lights import Elimination, null_space, solve
from teachkit.lights.chasing import digits
from teachkit.maze._carving import Dice
from teachkit.practice import _rows
from teachkit.practice._reading import BITS, bits, commas, first_difference
from teachkit.practice.paper import Matrices, Matrix, Part
from teachkit.practice.protocol import Question, Step, Steps, Wrong

SIZES = {  # shape, rank, operations
    1: ((3, 4), 3, range(3, 5)),
    2: ((4, 5), 3, range(5, 7)),
    3: ((5, 6), 4, range(8, 10)),
}


@dataclass(frozen=True)
class System(Question):
    """A question that gives A and b."""

    matrix: _rows.Rows
    b: tuple[int, ...]

    @property
    def unknowns(self) -> int:
        return len(self.matrix[0])

    @property
    def done(self) -> Elimination:
        return _rows.eliminated(np.column_stack([self.matrix, self.b]), self.unknowns)

    def picture(self) -> Picture:
        return _rows.rows_picture(self.done.start, self.unknowns)

    def printed(self) -> Matrices:
        return Matrices([Matrix("A", self.matrix), _rows.column_of("b", self.b)])

    def given(self) -> dict[str, Any]:
        return {"matrix": [list(row) for row in self.matrix], "b": list(self.b)}


@dataclass(frozen=True)
class Solve(System):
    topic, lesson, times = "solve", "7", (6, 10, 14)
    title = later("All solutions of A·x = b")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, rank, work = SIZES[level]
        if not (matrix := _rows.random_rows(dice, shape, rank)):
            return None
        b = np.array(matrix) @ [dice.below(2) for _ in matrix[0]] % 2
        question = cls(level, matrix, tuple(b.tolist()))
        done = question.done
        return (
            question
            if b.any() and done.rank == rank and _rows.holds_the_traps(done, work)
            else None
        )

    def solutions(self) -> list[list[int]]:
        x, basis = solve(self.matrix, self.b), null_space(self.matrix)
        choices = product([0, 1], repeat=len(basis))
        return sorted(((x + np.array(taken) @ basis) % 2).tolist() for taken in choices)

    def text(self) -> str:
        return say(
            "Find every $x$ with $A·x = b$ over GF(2), where $1 + 1 = 0$. Rows and columns are "
            "numbered from 0."
        )

    def steps(self) -> Steps:
        done = self.done
        matrix = done.start.copy()

        def picture() -> Picture:
            return _rows.rows_picture(matrix, self.unknowns)

        yield from _rows.reducing(matrix, self.unknowns, picture)
        yield _rows.rank_step(done.rank, picture)
        yield Step(
            say("a solution"),
            say("Write one solution $x$."),
            digits(solve(self.matrix, self.b)),
            say("Set each free unknown to 0. Each row then gives its pivot's unknown."),
            lambda line: self._checked(bits(line, self.unknowns), done.reduced[:, -1]),
            BITS,
            picture,
        )
        span = [np.zeros(self.unknowns, int)]
        for _ in done.free:
            pattern = yield self._pattern(span, picture)
            span += [it ^ pattern for it in span]
        yield self._all(picture)

    def _checked(self, x: list[int], sides: np.ndarray) -> np.ndarray:
        """x, if the reduced rows give these right-hand sides."""
        rows = self.done.reduced[:, :-1]
        if (at := first_difference(rows @ x % 2, sides)) is not None:
            words = "{x} fails row {at} of the reduced matrix: {sum} is {got}, and must be {side}."
            terms = " + ".join(f"x{'₀₁₂₃₄₅₆₇₈₉'[it]}" for it in np.flatnonzero(rows[at]))
            side = sides[at]
            raise Wrong(say(words, x=digits(x), at=at, sum=terms, got=1 - side, side=side))
        return np.array(x)

    def _pattern(self, span: list[np.ndarray], picture: Callable[[], Picture]) -> Step:
        spanned = set(map(digits, span))
        patterns = zip(self.done.free, map(digits, null_space(self.matrix)), strict=True)
        free, right = next(it for it in patterns if it[1] not in spanned)

        def take(line: str) -> np.ndarray:
            pattern = self._checked(bits(line, self.unknowns), np.zeros(len(self.b), int))
            if not pattern.any():
                raise Wrong(say("The zero vector is in every null space, but in no basis."))
            if digits(pattern) in spanned:
                raise Wrong(say("You have that one already. A basis needs one that is new."))
            return pattern

        ask = later("Write a vector for a basis of the null space: an $x$ with $A·x = 0$.")
        why = (
            "Set the unknown of free column {free} to 1 and any other free one to 0, with $b = 0$."
        )
        return Step(
            say("null space"),
            say(ask if len(span) == 1 else "Write another vector for that basis."),
            right,
            say(why, free=free),
            take,
            BITS,
            picture,
        )

    def _all(self, picture: Callable[[], Picture]) -> Step:
        solutions, width = self.solutions(), self.unknowns
        why = say("Add each sum of the basis vectors, the empty sum too, to your one solution.")

        def take(line: str) -> None:
            count = sum(map(str.isdigit, line))
            if not count or count % width:
                words = "Write each solution in full. Digits in each: {width}."
                raise InputError(say(words, width=width))
            theirs = np.reshape(bits(line, count), (-1, width)).tolist()
            for x in theirs:
                self._checked(x, self.done.reduced[:, -1])
            if any(x not in theirs for x in solutions):
                words = "Those are right, but the solutions number {count}. {why}"
                raise Wrong(say(words, count=len(solutions), why=why))

        ask = say("Write all of the solutions, with commas between them.")
        return Step(
            say("all"), ask, commas(map(digits, solutions)), why, take, [*BITS, ","], picture
        )

    def parts(self) -> list[Part]:
        done, basis = self.done, commas(map(digits, null_space(self.matrix)))
        words = "With each free unknown at 0, $x$ is {x}. Adding the null space gives {solutions}."
        x, solutions = digits(solve(self.matrix, self.b)), commas(map(digits, self.solutions()))
        return [
            _rows.reduction_part(
                say("Bring $[A | b]$ to reduced row echelon form, and name each row operation."),
                5,
                done,
            ),
            Part(
                say("Give the rank of $A$, and a basis of its null space."),
                3,
                say("1 for the rank. 2 for any basis: as many independent vectors as the key's."),
                say("The rank is {rank}. One basis is {basis}.", rank=done.rank, basis=basis),
                lines=2,
            ),
            Part(
                say("List all of the solutions."),
                2,
                say("1 for one right solution, and 2 for all of them and no others."),
                say(words, x=x, solutions=solutions),
                lines=2,
            ),
        ]

    def answer(self) -> dict[str, Any]:
        basis = null_space(self.matrix).tolist()
        return {"rank": self.done.rank, "solutions": self.solutions(), "null_space": basis}
