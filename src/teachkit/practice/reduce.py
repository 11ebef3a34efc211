"""Row reduction and rank over GF(2).

At each level the matrix has the same shape, and elimination takes the same number of operations,
give or take one. It needs a swap, and a free column comes before a pivot. The rank varies.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from teachkit.figures.picture import Picture
from teachkit.language import later, say
from teachkit.lights import Elimination
from teachkit.maze._carving import Dice
from teachkit.practice import _rows
from teachkit.practice._reading import NUMBER, commas, numbers
from teachkit.practice.paper import Matrices, Matrix, Part
from teachkit.practice.protocol import Question, Step, Steps, Wrong

SIZES = {1: ((3, 5), range(3, 5)), 2: ((4, 6), range(6, 8)), 3: ((5, 7), range(9, 11))}


@dataclass(frozen=True)
class Reduce(Question):
    matrix: _rows.Rows

    topic, lesson, times = "reduce", "6", (4, 7, 11)
    title = later("Row reduction and rank")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, work = SIZES[level]
        matrix = _rows.random_rows(dice, shape, shape[0] - dice.below(2))
        question = cls(level, matrix) if matrix else None
        return question if question and _rows.holds_the_traps(question.done, work) else None

    @property
    def done(self) -> Elimination:
        return _rows.eliminated(self.matrix, len(self.matrix[0]))

    def text(self) -> str:
        return say(
            "Bring $A$ to reduced row echelon form over GF(2), where $1 + 1 = 0$, and read off "
            "its rank. Rows and columns are numbered from 0."
        )

    def picture(self) -> Picture:
        return _rows.rows_picture(np.array(self.matrix))

    def printed(self) -> Matrices:
        return Matrices([Matrix("A", self.matrix)])

    def steps(self) -> Steps:
        matrix, done = np.array(self.matrix), self.done

        def picture() -> Picture:
            return _rows.rows_picture(matrix)

        def take(line: str) -> None:
            for column in sorted(set(numbers(line)) ^ set(done.free)):
                if column in done.pivots:
                    words = "Column {column} is not free: it has the first 1 of row {row}."
                    raise Wrong(say(words, column=column, row=done.pivots.index(column)))
                if column in done.free:
                    words = "Column {column} is free too: no row has its first 1 there."
                    raise Wrong(say(words, column=column))
                raise Wrong(say("The columns run from 0 to {last}.", last=done.unknowns - 1))

        yield from _rows.reducing(matrix, done.unknowns, picture)
        yield _rows.rank_step(done.rank, picture)
        yield Step(
            say("free columns"),
            say("Which columns are free?"),
            commas(done.free),
            say(
                "The pivots are in columns {pivots}. The rest are free.", pivots=commas(done.pivots)
            ),
            take,
            [*NUMBER[: done.unknowns], ","],
            picture,
        )

    def parts(self) -> list[Part]:
        done = self.done
        words = "The rank is {rank}. The free columns are {free}."
        return [
            _rows.reduction_part(say("Reduce $A$, and name each row operation."), 7, done),
            Part(
                say("Give the rank of $A$, and its free columns."),
                3,
                say("1 for the rank, and 2 for all of the free columns."),
                say(words, rank=done.rank, free=commas(done.free)),
            ),
        ]

    def given(self) -> dict[str, Any]:
        return {"matrix": [list(row) for row in self.matrix]}

    def answer(self) -> dict[str, Any]:
        done = self.done
        return {"reduced": done.reduced.tolist(), "rank": done.rank, "free": done.free}
