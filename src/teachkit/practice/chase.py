"""Chasing the lights.

At each level the board has the same size, and the two passes take about the same number of presses.
The first pass leaves lights on, so the top row must be worked out.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from teachkit.figures.layout import row, titled
from teachkit.figures.lights.boards import PRESS_LEGEND
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Legend
from teachkit.language import later, say
from teachkit.lights import Chase, chase, chase_matrix, first_row_table, press_row
from teachkit.lights.chasing import digits
from teachkit.maze._carving import Dice
from teachkit.practice._boards import lettered
from teachkit.practice._reading import BITS, bits, first_difference
from teachkit.practice._rows import Rows, rows_picture
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong

SIZES = {  # shape, presses in the top row, presses in both passes
    1: ((3, 4), [2], range(8, 12)),
    2: ((5, 5), [1, 2], range(20, 24)),
    3: ((6, 6), [3], range(31, 36)),
}
_SIZE = 32

_first_rows, _matrix = cache(first_row_table), cache(chase_matrix)


@dataclass(frozen=True)
class Chasing(Question):
    board: Rows

    topic, lesson, times = "chase", "8", (5, 9, 13)
    title = later("Chasing the lights")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        (rows, columns), top, presses = SIZES[level]
        board = np.zeros((rows, columns), int)
        for at in range(rows):  # made by pressing, so it can be cleared
            press_row(board, at, np.array([dice.below(2) for _ in range(columns)]))
        question = cls(level, tuple(map(tuple, board.tolist())))
        first, second = question.passes
        total = first.presses.sum() + second.presses.sum()
        fits = second.presses[0].sum() in top and total in presses
        return question if fits else None

    @cached_property
    def passes(self) -> tuple[Chase, Chase]:
        first = chase(np.array(self.board))
        top = _first_rows(*first.lights.shape)[digits(first.leftover)]
        return first, chase(first.lights, np.array(list(map(int, top))))

    @property
    def effects(self) -> np.ndarray:
        """Row j is what top button j adds to the leftover."""
        return _matrix(len(self.board), len(self.board[0])).T

    def text(self) -> str:
        return say(
            "Turn every light off (1 is on). A press switches its own light and those above, "
            "below and beside it. To chase is to go down the board, pressing below each lit "
            "light. Row $j$ of the table is what top button $j$ leaves in the last row when it is "
            "pressed on a dark board and chased. Rows and buttons are numbered from 0."
        )

    def picture(self) -> Picture:
        return self._beside_table(lettered(self.board, _SIZE))

    def _beside_table(self, board: Picture) -> Picture:
        table = rows_picture(self.effects).scaled(0.75)
        return row(titled(say("board"), board, 14), titled(say("table"), table, 14), gap=16)

    def legend(self) -> Legend:
        return [(PRESS_LEGEND[0], say("marked: to be pressed now"))]

    def steps(self) -> Steps:
        first = self.passes[0]
        yield from self._pass(first)
        top = yield self._top_row(first.leftover)
        yield from self._pass(chase(first.lights, top))

    def _pass(self, done: Chase) -> Steps:
        boards = [done.lights, *done.boards()]
        for at in range(len(done.presses) - done.solved):
            yield self._below(at, boards[at], boards[at + 1][at], done)

    def _below(self, at: int, board: np.ndarray, lit: np.ndarray, done: Chase) -> Step:
        """What is lit in row `at` once its own buttons, which are marked, have been pressed."""
        pressed = done.presses[at]
        marks = np.zeros_like(board)
        marks[at] = pressed

        def take(line: str) -> None:
            if (column := first_difference(bits(line, len(lit)), lit)) is not None:
                words = (
                    "Light {column} of row {row} shows {was}. Marked presses on it or beside it: "
                    "{count}. So it ends at {now}."
                )
                count = pressed[max(column - 1, 0) : column + 2].sum()
                was, now = board[at, column], lit[column]
                raise Wrong(say(words, column=column, row=at, was=was, count=count, now=now))

        name = say("press in row {row}", row=at + 1)
        ask = (
            "Once the marked buttons of row {row} are pressed, which must be pressed in row {next}?"
        )
        why = "Row {row} is then {lit}, and only the buttons below can still change it."
        if at + 1 == len(board):
            name, why = (
                say("left over"),
                later("Row {row} is then {lit}, and has no buttons below it."),
            )
            ask = "Once the marked buttons of row {row} are pressed, what is left in that row?"
        elif not pressed.any():
            ask = (
                "Nothing is pressed in row {row}. Write a 1 for each button to press in row {next}."
            )
        return Step(
            name,
            say(ask, row=at, next=at + 1),
            digits(lit),
            say(why, row=at, lit=digits(lit)),
            take,
            BITS,
            lambda: self._beside_table(lettered(board, _SIZE, presses=marks)),
        )

    def _sum(self, top: np.ndarray) -> str:
        terms = " + ".join(map(digits, self.effects[top == 1]))
        total = digits(top @ self.effects % 2)
        return f"{terms} = {total}" if top.sum() > 1 else total

    def _top_row(self, leftover: np.ndarray) -> Step:
        def take(line: str) -> np.ndarray:
            top = np.array(bits(line, len(leftover)))
            if (top @ self.effects % 2 != leftover).any():
                words = "In the table those buttons give {sum}, but they must cancel {leftover}."
                raise Wrong(say(words, sum=self._sum(top), leftover=digits(leftover)))
            return top

        ask = "Start again from the first board. Which top buttons cancel the leftover {leftover}?"
        top = self.passes[1].presses[0]
        return Step(
            say("press in row {row}", row=0),
            say(ask, leftover=digits(leftover)),
            digits(top),
            say("Their rows of the table add up to the leftover: {sum}.", sum=self._sum(top)),
            take,
            BITS,
        )

    def parts(self) -> list[Part]:
        first, second = self.passes
        top = second.presses[0]
        scheme = say("Take off 1 for each row that does not follow from the rows above it.")
        return [
            Part(say("Chase with no presses in row 0."), 4, scheme, _table(first)),
            Part(
                say("Which top buttons cancel what is left in the last row? Show the sum."),
                2,
                say("2 for any buttons whose rows of the table add up to the student's leftover."),
                say("Press {top}. From the table: {sum}.", top=digits(top), sum=self._sum(top)),
            ),
            Part(
                say("Press those on the first board, and chase again."), 4, scheme, _table(second)
            ),
        ]

    def given(self) -> dict[str, Any]:
        return {"board": [digits(it) for it in self.board]}

    def answer(self) -> dict[str, Any]:
        first, second = self.passes
        return {"leftover": digits(first.leftover), "presses": list(map(digits, second.presses))}


def _table(done: Chase) -> Table:
    boards = list(done.boards())
    rows = [[at, digits(it), digits(boards[at][at])] for at, it in enumerate(done.presses)]
    head = [say("row"), say("presses in this row"), say("its lights after those presses")]
    return Table(head, rows, given=1, wide=[1, 2])
