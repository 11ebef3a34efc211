"""Writing A and b for a board.

At each level the board has the same number of lights, and A the same number of 1s, give or take
one. The target is not all off, so b is not the board. Above level 1 the rule is lopsided and A is
not symmetric, so rows and columns cannot be confused unnoticed.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np

from teachkit.figures import colours
from teachkit.figures.layout import row, tiles, titled
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import box, centre_of, disc, label
from teachkit.language import later, say
from teachkit.lights import Game
from teachkit.lights.chasing import digits
from teachkit.maze._carving import Dice, around
from teachkit.practice._boards import lettered
from teachkit.practice._reading import BITS, bits, commas, first_difference
from teachkit.practice._rows import Rows
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong

SIZES = {1: (4, range(10, 11)), 2: (5, range(11, 13)), 3: (7, range(18, 20))}  # lights, 1s in A
_SIZE = 28


@dataclass(frozen=True)
class Equations(Question):
    rule: str  # drawn 3×3, with the pressed cell in the middle
    board: Rows  # -1 is a hole
    target: Rows

    topic, lesson, times = "equations", "5", (3, 5, 8)
    title = later("Writing A and b for a board")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        count, ones = SIZES[level]
        grid = list(product(range(3), range(3)))
        cells = {dice.pick(grid)}
        while len(cells) < count:
            cells.add(dice.pick([it for it in grid if cells & set(around(it)) and it not in cells]))
        reach = around((1, 1)) if level == 1 else dice.shuffled(grid[:4] + grid[5:])[:3]
        pairs = {
            (a, b) for a, b in product(cells, cells) if (b[0] - a[0] + 1, b[1] - a[1] + 1) in reach
        }
        if count + len(pairs) not in ones or (level > 1 and all(it[::-1] in pairs for it in pairs)):
            return None
        rows, columns = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
        board, target = (
            tuple(tuple(dice.below(2) if (r, c) in cells else -1 for c in columns) for r in rows)
            for _ in range(2)
        )
        drawn = [[int((r, c) in [*reach, (1, 1)]) for c in range(3)] for r in range(3)]
        question = cls(level, "/".join(map(digits, drawn)), board, target)
        both_on = ((np.array(board) == 1) & (np.array(target) == 1)).any()
        return question if both_on and sum(question.b) > 1 else None

    @cached_property
    def game(self) -> Game:
        return Game.outline(_written(self.board), self.rule)

    @property
    def b(self) -> list[int]:
        return [now ^ wanted for now, wanted in zip(*self._lights(), strict=True)]

    def _lights(self) -> list[list[int]]:
        return [
            [it for line in rows for it in line if it >= 0] for rows in (self.board, self.target)
        ]

    def text(self) -> str:
        return say(
            "Each numbered cell is a light and a button, and 1 is on. The rule shows a pressed "
            "button in the middle, and a dot on each light that it switches, if the board has a "
            "light there. Write the system $A·x = b$ over GF(2) for turning the board into the "
            "target. $A$ has a row for each light and a column for each button."
        )

    def picture(self) -> Picture:
        tile = box(_SIZE, _SIZE, colours.WHITE, stroke=colours.MUTED, thickness=1)
        numbers = overlay(
            tile.at(c * _SIZE, r * _SIZE)
            + label(number, centre_of((r, c), _SIZE), 16, colours.DARK)
            for number, (r, c) in enumerate(self.game.lights)
        )
        dot = disc((_SIZE / 2, _SIZE / 2), 6, colours.DARK)
        rule = tiles([tile + dot if it == "1" else tile for it in self.rule if it != "/"], 3, gap=0)
        rule += box(_SIZE, _SIZE, stroke=colours.DARK, thickness=3).at(_SIZE, _SIZE)
        return row(
            titled(say("rule"), rule, 14),
            titled(say("numbers"), numbers, 14),
            titled(say("board"), lettered(self.board, _SIZE), 14),
            titled(say("target"), lettered(self.target, _SIZE), 14),
            gap=14,
        )

    def steps(self) -> Steps:
        for light in range(len(self.b)):
            yield self._row(light)
        board, target = self._lights()

        def take(line: str) -> None:
            if (at := first_difference(bits(line, len(board)), self.b)) is not None:
                words = "Light {at} is {now} and must end at {wanted}, so its entry of $b$ is {b}."
                raise Wrong(say(words, at=at, now=board[at], wanted=target[at], b=self.b[at]))

        why = "$b$ is the change needed: the board plus the target, {board} + {target}."
        why = say(why, board=digits(board), target=digits(target))
        yield Step("b", say("Write $b$."), digits(self.b), why, take, BITS)

    def _row(self, light: int) -> Step:
        A = self.game.matrix

        def take(line: str) -> None:
            theirs = bits(line, len(A))
            if (button := first_difference(theirs, A[light])) is None:
                return
            words = "Button {button} does not switch light {light}, so that entry is 0."
            if theirs == A[:, light].tolist():
                words = (
                    "That is column {light}: the lights that button {light} switches. The row "
                    "marks the buttons that switch light {light}."
                )
            elif A[light, button]:
                words = "Button {button} switches light {light}, so that entry is 1."
            raise Wrong(say(words, button=button, light=light))

        why = "The buttons that switch light {light}: {buttons}."
        return Step(
            say("row {row}", row=light),
            say("Write row {light} of $A$, with a digit for each button.", light=light),
            digits(A[light]),
            say(why, light=light, buttons=commas(np.flatnonzero(A[light]))),
            take,
            BITS,
        )

    def parts(self) -> list[Part]:
        A = self.game.matrix.tolist()
        head = [say("light"), *(f"$x_{it}$" for it in range(len(A)))]
        board, target = self._lights()
        rows = [[it, board[it], target[it], self.b[it]] for it in range(len(A))]
        return [
            Part(
                say("Fill in $A$. The unknown $x_j$ is 1 if button $j$ is pressed."),
                7,
                say(
                    "Take off 1 for each wrong row. Give 4 for the transpose of $A$, if it differs."
                ),
                Table(head, [[light, *entries] for light, entries in enumerate(A)], given=1),
            ),
            Part(
                say("Fill in $b$."),
                3,
                say("Take off 1 for each wrong entry of $b$. The other columns are not marked."),
                Table([say("light"), say("board"), say("target"), "$b$"], rows, given=1),
            ),
        ]

    def given(self) -> dict[str, Any]:
        return {"rule": self.rule, "board": _written(self.board), "target": _written(self.target)}

    def answer(self) -> dict[str, Any]:
        return {"matrix": self.game.matrix.tolist(), "b": self.b}


def _written(board: Rows) -> list[str]:
    return ["".join("01_"[it] for it in line) for line in board]
