"""Elimination on [A | b], beside the board that it solves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from teachkit.figures import colours
from teachkit.figures.controls import Button, Choice, Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import passing
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.board_figure import BoardFigure
from teachkit.figures.lights.boards import PRESS_LEGEND, PRESSING_LEGEND, matrix_picture
from teachkit.figures.lights.equations import (
    MARGIN,
    axis_numbers,
    band,
    button_pad,
    equation,
    numbered_board,
    unknown,
)
from teachkit.figures.lights.presses import frame_legend, press_in_words
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, centre_of, disc, label
from teachkit.language import later, say, say_n
from teachkit.lights import Game
from teachkit.lights.elimination import Elimination, Step, eliminate, reduce_rows, solve

_GAP = 8  # between A and b


def _row_picture(entries: np.ndarray, size: float) -> Picture:
    return row(matrix_picture(entries[:-1], size), matrix_picture(entries[-1:], size), gap=_GAP)


def _row_band(number: int, unknowns: int, size: float, colour: str) -> Picture:
    last = band(number, unknowns, 1, 1, size, colour).at(_GAP, 0).sized(0, 0)
    return band(number, 0, 1, unknowns, size, colour) + last


def _with_numbers(picture: Picture, shape: tuple[int, ...], size: float) -> Picture:
    height, unknowns = shape[0], shape[1] - 1
    name = label("b", (MARGIN + (unknowns + 0.5) * size + _GAP, MARGIN - 10), 15, bold=True)
    return axis_numbers(height, unknowns, size) + name + picture.at(MARGIN, MARGIN)


def pivot_ring(cell: Sequence[int], size: float) -> Picture:
    """A ring round the 1 that leads a column."""
    ring = disc(centre_of(cell, size), 0.44 * size, stroke=colours.GOOD, thickness=size / 10)
    return ring.sized(0, 0)


def _free_mark(width: float, height: float) -> Picture:
    return box(width, height, stroke=colours.PARITY, thickness=2.5, dashed=True, corner=3)


PIVOT_LEGEND = (pivot_ring((0, 0), 22).sized(22, 22), later("pivot"))
_CHANGED_LEGEND = frame_legend(later("row just changed"), colours.ROUTE)


def _written_out(matrix: np.ndarray, size: float) -> Picture:
    """[A | b] with each row's equation beside it."""
    font = min(20, 0.6 * size)
    left = matrix.shape[1] * size + _GAP + 16
    parts = []
    for number, entries in enumerate(matrix):
        colour = colours.BAD if entries[-1] and not entries[:-1].any() else colours.INK
        words = label(equation(entries), (left, size / 2), font, colour, anchor="start")
        parts.append((_row_picture(entries, size) + words).at(0, number * size))
    return overlay(parts)


def system_scene(matrix: Any, caption: str) -> Scene:
    """[A | b] beside its equations."""
    entries = np.asarray(matrix)
    size = cell_size(entries.shape, 400, 260, largest=36)
    return Scene(_with_numbers(_written_out(entries, size), entries.shape, size), caption)


def _impossible(number: int) -> str:
    return say("Row {row} says 0 = 1, so no presses solve this board.", row=number)


def _progress(matrix: np.ndarray) -> tuple[str, list[int]]:
    """How near the rows are to the reduced form, in any order; once there, the presses."""
    leaders = {}
    for number, entries in enumerate(matrix):
        if entries[:-1].any():
            leaders[number] = int(entries.argmax())
        elif entries[-1]:
            return _impossible(number), []
    alone = [number for number, first in leaders.items() if matrix[:, first].sum() == 1]
    if len(alone) < len(leaders):
        goal = say("Goal: the first unknown of each equation is in no other equation.")
        return goal + " " + say("So far: {done} of {all}.", done=len(alone), all=len(leaders)), []
    presses = sorted(first for number, first in leaders.items() if matrix[number, -1])
    free = [unknown(n) for n in range(matrix.shape[1] - 1) if n not in leaders.values()]
    words = "Finished. Take {free} = 0." if free else "Finished."
    return say(words, free=" = ".join(free)) + " " + press_in_words(presses), presses


def elimination_scene(game: Game, lights: Any, *, step: int | None = None) -> Scene:
    """One step of the timeline for each step of the algorithm, and a last for the answer."""
    b = game.light_vector(lights)
    done = eliminate(game.matrix, b)
    x = solve(game.matrix, b)
    last = len(done.steps) + 1
    size = cell_size(done.start.shape, 400, 305, largest=48)
    cell = cell_size(game.shape, 200, 200, largest=64)
    picture, notes = _replay(done, size)

    marks = Picture()
    for number, taken in enumerate(done.steps, 1):
        place = game.buttons[taken.column]
        marks += band(place[0], place[1], 1, 1, cell, colours.LIT).during(number, number)
        if taken.kind == "pivot":
            marks += pivot_ring(place, cell).during(number)
        elif taken.kind == "free":
            frame = _free_mark(0.74 * cell, 0.74 * cell)
            marks += frame.at((place[1] + 0.13) * cell, (place[0] + 0.13) * cell).during(number)
    presses = [] if x is None else np.flatnonzero(x).tolist()
    pad = button_pad(game, cell, under=marks).during(0, last - 1)
    pad += button_pad(game, cell, presses, under=marks).during(last)

    if x is None:
        impossible = done.rank + np.flatnonzero(done.reduced[done.rank :, -1])
        for number in impossible.tolist():
            picture += _row_band(number, done.unknowns, size, colours.BAD).during(last)
        result = _impossible(impossible[0])
        notes[last] = result
    else:
        result = press_in_words(presses)
        choice = say("Set each free variable to 0.") if done.free else ""
        reading = say("Each pivot's unknown is now its row's entry of b.")
        notes[last] = f"{choice} {reading} {result}".lstrip()
    board = titled(say("the board"), numbered_board(game, lights, cell, name="board"))
    matrix = _with_numbers(picture, done.start.shape, size)
    pivots = say_n("{n} pivot", "{n} pivots", done.rank)
    free = say_n("{n} free column", "{n} free columns", len(done.free))
    return Scene(
        row(board, matrix, titled(say("buttons"), pad), gap=30, align="middle"),
        f"{pivots}, {free}. {result}",
        legend=[
            PIVOT_LEGEND,
            (_free_mark(18, 18), later("free")),
            frame_legend(later("column in hand"), colours.LIT),
            frame_legend(later("pivot row")),
            _CHANGED_LEGEND,
            PRESS_LEGEND,
        ],
        steps=last,
        step=None if step is None else min(step, last),
        notes=notes,
    )


def _replay(done: Elimination, size: float) -> tuple[Picture, dict[int, str]]:
    """The matrix through time. A row is drawn again only when it changes."""
    height = len(done.start)
    shown = {number: (0, entries) for number, entries in enumerate(done.start)}  # since, what
    rows, marks = [], []
    notes = {0: say("Each row is one light's equation. Step forward to begin with column 0.")}
    for now, (step, matrix) in enumerate(zip(done.steps, done.matrices(), strict=True), 1):
        changed: Any = {"add": [step.row], "swap": [step.row, step.source]}.get(step.kind, [])
        for number in changed:
            since, entries = shown[number]
            rows.append(_row_picture(entries, size).at(0, number * size).during(since, now - 1))
            shown[number] = (now, matrix[number])
        mark = band(0, step.column, height, 1, size, colours.LIT)
        if step.row is None:
            marks.append(_free_mark(size, height * size).at(step.column * size, 0).during(now))
        else:
            pair = (step.source, step.row) if step.kind == "add" else (step.row, step.source)
            for marked, colour in zip(pair, (colours.PRESS, colours.ROUTE), strict=True):
                if marked is not None:
                    mark += _row_band(marked, done.unknowns, size, colour)
            if step.kind == "pivot":
                marks.append(pivot_ring((step.row, step.column), size).during(now))
        marks.insert(0, mark.during(now, now))
        notes[now] = _explained(step, matrix)
    for number, (since, entries) in shown.items():
        rows.append(_row_picture(entries, size).at(0, number * size).during(since))
    return overlay([*rows, *marks]), notes


def _explained(step: Step, matrix: np.ndarray) -> str:
    name = unknown(step.column)
    if step.kind == "free":
        words = "No unused row has a 1 in column {column}, so {name} is free."
        return say(words, column=step.column, name=name)
    if step.kind == "swap":
        words = "Row {row} has no {name}, but row {source} has. Swap them."
        return say(words, row=step.row, name=name, source=step.source)
    says = equation(matrix[step.row])
    if step.kind == "pivot":
        words = "Row {row} holds the pivot of column {column}. It says {says}."
        return say(words, row=step.row, column=step.column, says=says)
    words = "Add row {source} to row {row}, to remove {name}. It now says {says}."
    return say(words, source=step.source, row=step.row, name=name, says=says)


@dataclass(frozen=True, kw_only=True)
class RowsByHand(BoardFigure):
    done: tuple[tuple[str, int, int], ...] = ()  # "add" or "swap", the row in hand, the other row
    operation: str = "add"
    held: int | None = field(default=None, compare=False)  # picking a row up is no step to undo

    height = 335
    largest = 3
    hears_double_clicks = False

    @property
    def matrix(self) -> np.ndarray:
        """[A | b] after the operations so far."""
        matrix = np.column_stack([self.game.matrix, self.game.light_vector(self.board)])
        for kind, source, changed in self.done:
            if kind == "add":
                matrix[changed] ^= matrix[source]
            else:
                matrix[[changed, source]] = matrix[[source, changed]]
        return matrix

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(3)
        yield Choice(
            later("operation"), self.operation, {later("add"): "add", later("swap"): "swap"}
        )
        yield Button(later("Hint"), self.hinted)
        yield Button(later("Start again"), lambda: self.but(done=(), held=None))
        yield self.text_box()

    @property
    def next_step(self) -> Step | None:
        """What the algorithm would do next."""
        steps = reduce_rows(self.matrix, len(self.game.buttons))
        return next((step for step in steps if step.kind in ("add", "swap")), None)

    def hinted(self) -> Self:
        step = self.next_step
        return self.but(held=None, remark="hint", operation=step.kind if step else self.operation)

    def reshaped(self) -> Self:
        return self.but(done=(), held=None)

    def clicked(self, spot: Spot) -> Self:
        if not spot.name.startswith("row "):
            return super().clicked(spot)
        number = int(spot.name.removeprefix("row "))
        if self.held is None or self.held == number:
            return self.but(held=number if self.held is None else None)
        return self.but(done=(*self.done, (self.operation, self.held, number)), held=None)

    def scene(self) -> Scene:
        """[A | b] as the reader has left it. Its rows are the spots "row 0", "row 1" and so on."""
        game, matrix = self.game, self.matrix
        height, unknowns = game.matrix.shape
        size = cell_size(matrix.shape, 330, 290, largest=52)
        picture = _written_out(matrix, size)
        if self.done:
            picture += _row_band(self.done[-1][2], unknowns, size, colours.ROUTE)
        if self.held is not None:
            picture += _row_band(self.held, unknowns, size, colours.PRESS)
        handle = box((unknowns + 1) * size + _GAP, size, "transparent")
        picture += overlay(handle.at(0, at * size).spot(f"row {at}") for at in range(height))
        picture = _with_numbers(picture, matrix.shape, size).sized(690, MARGIN + height * size)

        caption, presses = _progress(matrix)
        cell = cell_size(game.shape, 170, 130, largest=64)
        boards = column(
            titled(say("the board"), numbered_board(game, self.board, cell, name="board")),
            titled(say("buttons"), button_pad(game, cell, presses)),
            align="middle",
        )
        return Scene(
            row(boards, picture, gap=30, align="middle"),
            caption,
            legend=[*PRESSING_LEGEND, frame_legend(later("row in hand")), _CHANGED_LEGEND],
            notes={0: self._hint() if self.remark else self._note()},
        )

    def _hint(self) -> str:
        if not (step := self.next_step):
            return say("There is nothing left to do.")
        words = "Work on column {column}: swap rows {row} and {source}."
        if step.kind == "add":
            words = "Work on column {column}: add row {source} to row {row}."
        return say(words, column=step.column, row=step.row, source=step.source)

    def _note(self) -> str:
        held = "Row {row} is in hand. Click the row to add it to."
        usage = say("Click a row, then the row to add it to.")
        if self.operation == "swap":
            held = "Row {row} is in hand. Click the row to swap it with."
            usage = say("Click a row, then the row to swap it with.")
        if self.held is not None:
            return say(held, row=self.held)
        if not self.done:
            return usage
        kind, source, row = self.done[-1]
        words = (
            "Swapped rows {source} and {row}."
            if kind == "swap"
            else "Added row {source} to row {row}: {says}."
        )
        last = say(words, source=source, row=row, says=equation(self.matrix[row]))
        return f"{last} {usage}"


class RowOperations(Explorer[RowsByHand]):
    """Click a row of [A | b], then another, to add the first to the second or to swap them.

    The operations stay when a light is changed, since they depend on A alone.
    """

    def __init__(self, board: Any = "10/00") -> None:
        super().__init__(RowsByHand.starting_with(board))


@dataclass(frozen=True, kw_only=True)
class Eliminating(BoardFigure):
    opening: int | None = passing(None)  # the step

    height = 335
    largest = 6

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(4)
        yield self.scramble_button()
        yield self.text_box()

    def scene(self) -> Scene:
        return elimination_scene(self.game, self.board, step=self.opening)


class EliminationSteps(Explorer[Eliminating]):
    """Step through elimination, with the board beside the matrix. It opens at `step`."""

    def __init__(self, board: Any = "110/001", *, step: int | None = None) -> None:
        super().__init__(Eliminating.starting_with(board, opening=step))
