"""A board, its matrix and its vectors in one picture, linked by pointing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self

import numpy as np

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.controls import Button, Choice, Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.board_figure import BoardFigure, SizeFigure
from teachkit.figures.lights.boards import (
    LIGHTS_LEGEND,
    PRESS_LEGEND,
    board_picture,
    matrix_picture,
    numbers_over,
    press_mark,
)
from teachkit.figures.lights.presses import (
    changed_by,
    effect_in_words,
    frame_legend,
    framed,
    outcome,
)
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, arrow, box, cell_size, centre_of, label, spot_grid, swatch
from teachkit.language import later, say, say_n
from teachkit.lights import Game
from teachkit.maze import Cell

MARGIN = 22  # for the numbers of a matrix's rows and columns
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_Links = list[list[Spot]]  # for each button or light, the spots that stand for it
_ARROW = arrow((0, 8), (30, 8)).sized(30, 16)


def unknown(button: int) -> str:
    """The name of a button's unknown, such as x₁₂."""
    return f"x{button}".translate(_SUBSCRIPTS)


def equation(entries: Any) -> str:
    """One row of [A | b] in symbols.

    >>> equation([1, 0, 1, 1]), equation([0, 0, 0, 1])
    ('x₀ + x₂ = 1', '0 = 1')
    """
    terms = " + ".join(unknown(int(button)) for button in np.flatnonzero(entries[:-1]))
    return f"{terms or 0} = {entries[-1]}"


def numbered_board(game: Game, lights: Any, size: float, *, name: str = "") -> Picture:
    """A board with each light's number on it."""
    board = game.board(lights)
    numbers = numbers_over(game.lights, range(len(game.lights)), board, size)
    return _pointable(board_picture(board, size, game=game) + numbers, game, size, name)


def button_pad(
    game: Game, size: float, pressed: Iterable[int] = (), *, name: str = "", under: Any = None
) -> Picture:
    """The numbered buttons, with a disc on each that is pressed. `under` goes below the numbers."""
    key = box(0.9 * size, 0.9 * size, colours.FLOOR, stroke=colours.MUTED, corner=size / 4)
    parts = [key.at((c + 0.05) * size, (r + 0.05) * size) for r, c in game.buttons]
    parts += [under] if under else []
    parts += [press_mark(centre_of(game.buttons[each], size), 1.35 * size) for each in pressed]
    parts.append(numbers_over(game.buttons, range(len(game.buttons)), np.ones(game.shape), size))
    return _pointable(overlay(parts), game, size, name)


def _pointable(picture: Picture, game: Game, size: float, name: str) -> Picture:
    if name:
        picture += spot_grid(name, game.shape, size)
    return picture.sized(game.shape[1] * size, game.shape[0] * size)


def axis_numbers(rows: int, columns: int, size: float) -> Picture:
    """Numbers left of and above a matrix whose top left is at (MARGIN, MARGIN)."""
    every, font = (1, 14) if size >= 19 else (2, 13) if size >= 11 else (5, 13)
    if every == 1 and columns > 10:  # two digits must fit over one column
        font = min(font, int(0.6 * size))
    down = (
        label(number, (MARGIN - 5, MARGIN + (number + 0.5) * size), font, anchor="end")
        for number in range(0, rows, every)
    )
    across = (
        label(number, (MARGIN + (number + 0.5) * size, MARGIN - 10), font)
        for number in range(0, columns, every)
    )
    return overlay([*down, *across])


def band(top: int, left: int, rows: int, columns: int, size: float, colour: str) -> Picture:
    """A tint and a frame over a block of a matrix. Takes no room in a layout."""
    tint = box(columns * size, rows * size, colour).faded(0.22)
    frame = box(columns * size, rows * size, stroke=colour, thickness=min(3, size / 5))
    return (tint + frame).at(left * size, top * size).sized(0, 0)


def unrolled_scene(game: Game, lights: Any) -> Scene:
    """A board beside its lights in reading order."""
    vector = game.light_vector(lights)
    size = cell_size((1, len(vector)), 520, 60, largest=50)
    strip = column(
        numbered_board(Game.grid(1, len(vector)), [vector], size),
        matrix_picture(vector, size),
        gap=4,
    )
    board = numbered_board(game, lights, cell_size(game.shape, 200, 170, largest=56))
    return Scene(
        row(board, _ARROW, strip, align="middle"),
        say_n(
            "Read row by row, a board is a list of {n} number.",
            "Read row by row, a board is a list of {n} numbers.",
            len(vector),
        ),
        legend=LIGHTS_LEGEND,
    )


def building_scene(game: Game, matrix: Any = None, *, side: float = 290) -> Scene:
    """A filled in column by column. Where a given `matrix` differs from A, it is framed."""
    entries = game.matrix if matrix is None else np.asarray(matrix)
    height, width = entries.shape
    size = cell_size(entries.shape, side, side, largest=40)
    cell = cell_size(game.shape, 0.62 * side, 0.62 * side, largest=64)
    wrong = entries != game.matrix
    picture = matrix_picture(entries, size)
    picture += framed(np.argwhere(wrong).tolist(), size, colours.BAD)
    boards, notes = [], {}
    for button, place in enumerate(game.buttons):
        if matrix is None and button < width - 1:
            blank = box((width - button - 1) * size - 1, height * size - 2, colours.FLOOR)
            picture += blank.at((button + 1) * size, 1).during(button, button)
        picture += band(0, button, height, 1, size, colours.PRESS).during(button, button)
        effect = game.light_board(entries[:, button] != 0)
        boards.append(numbered_board(game, effect, cell) + framed([place], cell))
        ones = say("Those rows of column {button} hold 1.", button=button)
        notes[button] = f"{effect_in_words(button, entries[:, button])} {ones}"
    picture = axis_numbers(height, width, size) + picture.at(MARGIN, MARGIN)
    legend = [*LIGHTS_LEGEND, frame_legend(later("the button, and its column"))]
    panels = [titled(say("one press"), frames(boards)), _ARROW, titled("A", picture)]
    words = "A is {height}×{width}: a row for each light, a column for each button."
    return Scene(
        row(*panels, gap=side / 16, align="middle"),
        say(words, height=height, width=width),
        legend=legend + [frame_legend(later("wrong entry"), colours.BAD)] * bool(wrong.any()),
        steps=width - 1,
        step=width // 2,
        step_name=later("button"),
        notes=notes,
    )


def linked_scene(game: Game, lights: Any, x: np.ndarray) -> Scene:
    """The buttons, A, x, A·x, b and the board. Pointing at any part marks it in the others."""
    A, b = game.matrix, game.light_vector(lights)
    change = A @ x % 2
    cell = cell_size(game.shape, 180, 138, largest=60)
    buttons = [_button_spots(game, number) for number in range(len(x))]
    rows = [_light_spots(game, number) for number in range(len(b))]

    pad = button_pad(game, cell_size(game.shape, 180, 220, 60), np.flatnonzero(x), name="buttons")
    board = numbered_board(game, lights, cell, name="board")
    pad_cell = pad.width / game.shape[1]
    for number, spots in enumerate(buttons):
        board += framed(changed_by(game, number), cell).when(*spots[:2])
        pad += framed([game.buttons[number]], pad_cell).when(*spots)
    for number, spots in enumerate(rows):
        involved = [game.buttons[each] for each in np.flatnonzero(A[number])]
        pad += framed(involved, pad_cell, colours.ROUTE).when(*spots[:3])
        board += framed([game.lights[number]], cell, colours.ROUTE).when(*spots)
    left = game.light_board((b + change) % 2)
    boards = column(
        titled(say("the board"), board),
        titled(say("after the presses"), board_picture(left, cell, game=game)),
    )

    right = int(np.count_nonzero(change == b))
    algebra = _algebra(A, x, b, buttons, rows)
    return Scene(
        row(titled(say("buttons"), pad), algebra, boards, gap=26, align="middle"),
        say_n(
            "Ax = b holds in {right} of {n} row: {outcome}",
            "Ax = b holds in {right} of {n} rows: {outcome}",
            len(b),
            right=right,
            outcome=outcome(game, left).lower(),
        ),
        legend=[
            PRESS_LEGEND,
            (swatch(colours.HIGHLIGHT), later("column of a pressed button")),
            frame_legend(later("a button and its lights")),
            frame_legend(later("a light and its buttons"), colours.ROUTE),
        ],
        tips=_tips(A, x, b, buttons, rows),
        pointing=buttons[len(x) // 2][0],
    )


def _button_spots(game: Game, number: int) -> list[Spot]:
    """The button itself, its entry of x, then its column's entries."""
    entries = [Spot("A", (light, number)) for light in range(len(game.lights))]
    return [Spot("buttons", game.buttons[number]), Spot("x", (number, 0)), *entries]


def _light_spots(game: Game, number: int) -> list[Spot]:
    """The light itself, its entries of b and of A·x, then its row's entries."""
    entries = [Spot("A", (number, button)) for button in range(len(game.buttons))]
    vectors = [Spot(name, (number, 0)) for name in ("b", "Ax")]
    return [Spot("board", game.lights[number]), *vectors, *entries]


def _algebra(A: np.ndarray, x: np.ndarray, b: np.ndarray, buttons: _Links, rows: _Links) -> Picture:
    size = cell_size(A.shape, 290, 290, largest=36)
    height, width = A.shape
    change = A @ x % 2
    tint = box(size, height * size, colours.HIGHLIGHT).faded(0.75)
    pressed = overlay(tint.at(button * size, 0) for button in np.flatnonzero(x))
    parts = {"A": matrix_picture(A, size, under=pressed, name="A")}
    for name, vector in ("x", x), ("Ax", change), ("b", b):
        parts[name] = matrix_picture(vector.reshape(-1, 1), size, name=name)
    for number, spots in enumerate(buttons):
        parts["A"] += band(0, number, height, 1, size, colours.PRESS).when(*spots)
        parts["x"] += band(number, 0, 1, 1, size, colours.PRESS).when(*spots)
    for number, spots in enumerate(rows):
        for name, span in ("A", width), ("Ax", 1), ("b", 1):
            parts[name] += band(number, 0, 1, span, size, colours.ROUTE).when(*spots)

    picture, left = axis_numbers(height, width, size), float(MARGIN)
    for (name, part), sign in zip(parts.items(), "·=  ", strict=True):
        title_y = -12 if name == "A" else 8
        picture += part.at(left, MARGIN) + label(name, (left + part.width / 2, title_y), 18)
        left += part.width + 28
        if name == "Ax":
            for light in range(height):
                holds = change[light] == b[light]
                mark, colour = ("=", colours.INK) if holds else ("≠", colours.BAD)
                place = (left - 14, MARGIN + (light + 0.5) * size)
                picture += label(mark, place, min(20, 1.3 * size), colour, bold=not holds)
        elif sign != " ":
            picture += label(sign, (left - 14, MARGIN + height * size / 2), 22, bold=True)
    return picture.at(0, 22)


def _tips(A: Any, x: Any, b: Any, buttons: _Links, rows: _Links) -> dict[Spot, str]:
    tips: dict[Spot, str] = {}
    for number, spots in enumerate(buttons):
        effect = effect_in_words(number, A[:, number]).lower()
        words = say("Column {n}: {effect} Click to press or release it.", n=number, effect=effect)
        tips |= dict.fromkeys(spots[:2], words)
    for number, spots in enumerate(rows):
        words = (
            "Row {n}: light {n} is on, so it needs {says}."
            if b[number]
            else "Row {n}: light {n} is off, so it needs {says}."
        )
        needs = say(words, n=number, says=equation([*A[number], b[number]]))
        words = needs + " " + say("Your presses give {value}.", value=A[number] @ x % 2)
        tips |= dict.fromkeys(spots[:3], words)
    for (light, button), entry in np.ndenumerate(A):
        words = (
            "A[{light}, {button}] = 1: button {button} changes light {light}."
            if entry
            else "A[{light}, {button}] = 0: button {button} does not change light {light}."
        )
        tips[Spot("A", (light, button))] = say(words, light=light, button=button)
    return tips


_RULES: dict[str, str] = {
    later("plus"): "plus",
    later("lopsided: itself, right and below"): "000/011/010",
}


@dataclass(frozen=True, kw_only=True)
class BuildingA(SizeFigure):
    rule: str = "plus"

    height = 345

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        yield Choice(later("rule"), self.rule, _RULES)

    def scene(self) -> Scene:
        return building_scene(Game.grid(self.rows, self.columns, self.rule))


class MatrixColumns(Explorer[BuildingA]):
    """Build A, a column for each press on a dark board."""

    def __init__(self, rows: int = 3, columns: int = 3) -> None:
        super().__init__(BuildingA(rows=rows, columns=columns))


@dataclass(frozen=True, kw_only=True)
class LinkedSystem(BoardFigure):
    chosen: frozenset[Cell] = frozenset()  # the buttons in x

    height = 350
    largest = 6

    @property
    def x(self) -> np.ndarray:
        """The presses chosen, a 0 or 1 for each button."""
        return np.array([int(button in self.chosen) for button in self.game.buttons])

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(5)
        yield self.scramble_button()
        yield Button(later("Solve"), self.solved)
        yield Button(later("Release all"), lambda: self.choosing(0))
        yield self.text_box()

    def choosing(self, presses: Any) -> Self:
        return self.but(
            chosen=frozenset(compress(self.game.buttons, self.game.press_vector(presses)))
        )

    def solved(self) -> Self:
        best = self.game.solve(self.board).best
        if best is None:
            words = "No x satisfies all of these equations: this board has no solution."
            raise InputError(say(words))
        return self.choosing(best)

    def reshaped(self) -> Self:
        return self.choosing(0)

    def clicked(self, spot: Spot) -> Self:
        buttons = self.game.buttons
        match spot.name, spot.cell:
            case "buttons", cell if cell in buttons:
                return self.but(chosen=self.chosen ^ {cell})
            case ("x", (number, _)) | ("A", (_, number)):
                return self.but(chosen=self.chosen ^ {buttons[number]})
            case "b", (number, _):
                return self.toggled(self.game.lights[number])
        return super().clicked(spot)

    def scene(self) -> Scene:
        return linked_scene(self.game, self.board, self.x)


class Equations(Explorer[LinkedSystem]):
    """The buttons, A, x, b and the board, linked. Click a button to put it in x."""

    def __init__(self, board: Any = "110/001/011", presses: Any = 0) -> None:
        super().__init__(LinkedSystem.starting_with(board).choosing(presses))
