"""Chasing the lights: a pass row by row, the small matrix, and the first-row table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.layout import column, paragraph, row, titled
from teachkit.figures.lights.board_figure import BoardFigure
from teachkit.figures.lights.boards import (
    PRESSING_LEGEND,
    board_picture,
    matrix_picture,
    press_marks,
    score,
)
from teachkit.figures.lights.presses import frame_legend
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, arrow, box, cell_size, shade, spot_grid, text
from teachkit.language import and_list, later, say, say_n
from teachkit.lights.chasing import (
    Chase,
    chase,
    chase_matrix,
    digits,
    first_row_for,
    first_row_table,
)

HEIGHT = 330
_PASS_LEGEND = (*PRESSING_LEGEND, frame_legend(later("row just pressed"), colours.ROUTE))


def chase_scene(done: Chase, *, equation: bool = False) -> Scene:
    """The board under its first row of presses, and the pass played a row at a time.

    The grids are "board" and "first row". With `equation`, M stands beside them.

    >>> chase_scene(chase("100/000/000"))
    <picture: After 3 presses, the leftover is 101.>
    """
    rows, columns = done.lights.shape
    size = cell_size((rows + 1, columns), 290, HEIGHT - 56, largest=60)
    first = board_picture([[0] * columns], size, presses=done.presses[:1], name="first row")
    start = column(
        titled(say("first row of presses") + ", t" * equation, first),
        titled(say("the board"), board_picture(done.lights, size, name="board")),
        gap=4,
        align="middle",
    )
    played = titled(say("chased"), _pass(done, size)).at(0, size + 30)
    panels = [start, played, _equation(done)] if equation else [start, played]

    notes = {0: say("Before any press. Click the first row, or the board, to change it.")}
    notes[1] = say("Row 0 is your choice: press {presses}.", presses=digits(done.presses[0]))
    for at in range(1, rows):
        lit = digits(done.presses[at])
        words = "Row {above} showed {lit}, so press {lit} in row {at}."
        notes[at + 1] = say(words, above=at - 1, lit=lit, at=at)
    made = int(done.presses.sum())
    caption = say_n(
        "After {n} press, the leftover is {leftover}.",
        "After {n} presses, the leftover is {leftover}.",
        made,
        leftover=digits(done.leftover),
    )
    if done.solved:
        caption = say_n(
            "After {n} press, all the lights are off.",
            "After {n} presses, all the lights are off.",
            made,
        )
    return Scene(
        row(*panels, gap=32),
        caption,
        legend=_PASS_LEGEND,
        steps=rows,
        step_name=later("rows pressed:"),
        notes=notes,
    )


def top_buttons_scene(rows: int, columns: int) -> Scene:
    """Each top button, pressed on a dark board and chased. The leftovers are the columns of M."""
    size = cell_size((rows, columns), 880 / columns - 20, 260, largest=60)
    dark = np.zeros((rows, columns), dtype=int)
    panels = []
    for number, button in enumerate(np.eye(columns, dtype=int)):
        done = chase(dark, button)
        left = text(say("leaves {leftover}", leftover=digits(done.leftover)), bold=True)
        played = titled(say("top button {number}", number=number), _pass(done, size))
        panels.append(column(played, left.during(rows), gap=6, align="middle"))
    words = "What each top button leaves lit on a dark {rows}×{columns} board."
    return Scene(
        row(*panels, gap=20),
        say(words, rows=rows, columns=columns),
        legend=_PASS_LEGEND,
        steps=rows,
        step_name=later("rows pressed:"),
    )


def _row_frame(at: int, columns: int, size: float) -> Picture:
    frame = box(columns * size, size, stroke=colours.ROUTE, thickness=4, corner=size / 8)
    return frame.at(0, at * size)


def _pass(done: Chase, size: float) -> Picture:
    """Each step paints the three rows that it changes over the steps before. Presses stay."""
    rows, columns = done.lights.shape
    lights, marks = [board_picture(done.lights, size)], []
    for at, board in enumerate(done.boards()):
        top = max(at - 1, 0)
        lights.append(board_picture(board[top : at + 2], size).at(0, top * size).during(at + 1))
        marks.append(press_marks(done.presses[at], size).at(0, at * size).during(at + 1))
    edges = frames([Picture(), *(_row_frame(at, columns, size) for at in range(rows))])
    return overlay([*lights, *marks, edges]).sized(columns * size, rows * size)


def _equation(done: Chase) -> Picture:
    """M·t + r = leftover, with the columns that t picks shaded."""
    rows, columns = done.lights.shape
    size = min(30, 190 / (columns + 2))
    picked = np.argwhere(np.tile(done.presses[0], (columns, 1))).tolist()
    M = matrix_picture(
        chase_matrix(rows, columns), size, under=shade(picked, size, colours.HIGHLIGHT)
    )
    r = matrix_picture(chase(done.lights).leftover[:, None], size)
    result = matrix_picture(done.leftover[:, None], size)
    signs = [text(sign, 20).at(0, 24) for sign in "+="]
    terms = titled("M·t", M), signs[0], titled("r", r), signs[1], titled(" ", result)
    words = paragraph(say("The leftover is r plus the columns of M that t picks."), 250)
    return column(row(*terms, gap=8, align="middle"), words).at(0, 60)


def _table(rows: int, columns: int, leftover: str | None) -> Picture:
    """The first-row table; or, where that is long, only the line for this leftover."""
    lines = {left: first for left, first in first_row_table(rows, columns).items() if "1" in left}
    if leftover and leftover not in lines:
        words = "{leftover} is not in the table, so this board has no solution."
        return paragraph(say(words, leftover=leftover), 260, 18)
    if not lines:
        return paragraph(
            say("The table is empty: at this size no first row alters the leftover."), 260, 18
        )
    heading = say("The table: leftover → first row")
    if len(lines) > 7:
        if not leftover:
            words = say_n(
                "The table has {n} line. Finish a pass to see yours.",
                "The table has {n} lines. Finish a pass to see yours.",
                len(lines),
            )
            return paragraph(words, 260, 18)
        heading = say("One line of {n}: leftover → first row", n=len(lines))
        lines = {leftover: lines[leftover]}
    size = min(30, 160 / columns)
    drawn = []
    for left, first in lines.items():
        line = row(
            board_picture(left, size),
            arrow((0, size / 2), (26, size / 2)),
            board_picture("0" * columns, size, presses=first),
            gap=8,
        )
        if left == leftover:
            frame = box(line.width + 8, size + 8, stroke=colours.ROUTE, thickness=4, corner=5)
            line = (line + frame.at(-4, -4)).sized(line.width, size)
        drawn.append(line)
    return column(text(heading, bold=True), *drawn, gap=10)


@dataclass(frozen=True, kw_only=True)
class _Rectangle(BoardFigure):
    """A board with no holes."""

    height = HEIGHT + 8

    def check(self) -> None:
        super().check()
        if not self.game.is_light.all():
            words = "chasing needs a rectangle without holes; SolutionSets takes any outline"
            raise InputError(say(words))

    def reshaped(self) -> Self:
        self.check()
        return self


@dataclass(frozen=True, kw_only=True)
class HandChase(_Rectangle):
    table: bool = False
    hints: bool = True

    largest = 9

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(7, least=2)
        yield self.scramble_button()
        yield Switch(later("hints"), self.hints)
        yield Button(later("Finish pass"), self.finished)
        yield self.text_box()

    def finished(self) -> Self:
        rest = map(tuple, np.argwhere(chase(self.board).presses).tolist())
        return self.but(pressed=(*self.pressed, *rest))

    def clicked(self, spot: Spot) -> Self:
        return self.after_press(spot.cell) if spot.cell else self

    def scene(self) -> Scene:
        """The first lit row is framed; or row 0, while a line of the table is being pressed."""
        board, line = self.board, self.line_in_hand() if self.table else None
        rows, columns = board.shape
        size = cell_size(board.shape, 400, HEIGHT - 6, largest=80)
        picture, leftover = board_picture(board, size), None
        top = min(np.flatnonzero(board.any(axis=1)).tolist(), default=None)
        if top is None:
            caption = say("All the lights are off.")
        elif top == rows - 1:
            leftover = digits(board[-1])
            caption = say("The pass is over. The leftover is {leftover}.", leftover=leftover)
        elif line and line[1].any():
            top, leftover, buttons = 0, line[0], np.flatnonzero(line[1])
            words = (
                "The line for {leftover} is not done: in row 0, press button {buttons}."
                if len(buttons) == 1
                else "The line for {leftover} is not done: in row 0, press buttons {buttons}."
            )
            caption = say(words, leftover=leftover, buttons=and_list(buttons))
        else:
            words = "Press in row {below}, below each lit light of row {top}."
            caption = say(words, below=top + 1, top=top)
            if self.hints:
                picture += press_marks(board[top], size).at(0, (top + 1) * size)
        if top is not None:
            picture += _row_frame(top, columns, size)
        picture += spot_grid("board", board.shape, size)
        panels = [
            picture.sized(columns * size, rows * size),
            score(len(self.pressed), say("presses made")),
        ]
        if self.table:
            panels.append(_table(rows, columns, leftover))
        return Scene(
            row(*panels, gap=36, align="middle"),
            caption,
            legend=[*PRESSING_LEGEND, frame_legend(later("first lit row"), colours.ROUTE)],
            notes={0: say("Click a button, or Tab to the board for the arrow keys. U undoes.")},
        )

    def line_in_hand(self) -> tuple[str, np.ndarray] | None:
        """After a pass, its leftover and the top buttons of its line that are still to press."""
        board, top = self.board, np.zeros(self.game.shape[1], dtype=int)
        for cell in reversed(self.pressed):
            if cell[0] or not board[:-1].any():
                break
            board = self.game.press(board, cell)
            top[cell[1]] ^= 1
        first_row = first_row_table(*board.shape).get(digits(board[-1]))
        if board[:-1].any() or not board.any() or first_row is None:
            return None
        return digits(board[-1]), np.array([int(digit) for digit in first_row]) ^ top


class ChaseByHand(Explorer[HandChase]):
    """Press the buttons yourself, while the first lit row is framed.

    `table=True` puts the first-row table beside the board.

    >>> ChaseByHand("000/000/101")
    <picture: The pass is over. The leftover is 101.>
    """

    def __init__(self, board: Any = None, *, table: bool = False) -> None:
        super().__init__(HandChase.starting_with(board, table=bool(table), hints=not table))


@dataclass(frozen=True, kw_only=True)
class FirstRowChase(_Rectangle):
    top: frozenset[int] = frozenset()  # the columns that are pressed in the first row
    equation: bool = False

    largest = 20

    @property
    def first_row(self) -> np.ndarray:
        return np.array([int(at in self.top) for at in range(self.game.shape[1])])

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(12, least=2)
        yield self.scramble_button()
        if self.equation:
            yield Button(later("Solve for t"), self.solved)
        yield self.text_box()

    def with_first_row(self, presses: np.ndarray) -> Self:
        return self.but(top=frozenset(np.flatnonzero(presses).tolist()))

    def solved(self) -> Self:
        leftover = chase(self.board).leftover
        first_row = first_row_for(len(self.board), leftover)
        if first_row is None:
            words = "No columns of M add up to r = {r}, so this board has no solution."
            raise InputError(say(words, r=digits(leftover)))
        return self.with_first_row(first_row)

    def reshaped(self) -> Self:
        return super().reshaped().with_first_row(self.first_row)

    def clicked(self, spot: Spot) -> Self:
        if spot.name == "first row" and spot.cell:
            return self.but(top=self.top ^ {spot.cell[1]})
        return super().clicked(spot)

    def scene(self) -> Scene:
        return chase_scene(chase(self.board, self.first_row), equation=self.equation)


class Chasing(Explorer[FirstRowChase]):
    """Choose a first row of presses, and watch the pass that follows from it.

    `equation=True` shows M·t + r beside the boards, and a button that solves for t.

    >>> Chasing("000/010/000", first_row="010")
    <picture: After 5 presses, all the lights are off.>
    """

    def __init__(self, board: Any = None, *, first_row: Any = None, equation: bool = False) -> None:
        first = FirstRowChase.starting_with(board, equation=bool(equation))
        super().__init__(first.with_first_row(chase(first.board, first_row).presses[0]))
