"""Lights Out boards, and the matrices that describe them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from teachkit.figures import colours
from teachkit.figures.layout import column
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import (
    MOST_DESCRIBED,
    Point,
    bitmap,
    box,
    cell_size,
    centre_of,
    described,
    diamond,
    disc,
    label,
    shade,
    spot_grid,
    text,
)
from teachkit.language import later, say, say_as
from teachkit.lights import Game
from teachkit.lights._reader import read_board
from teachkit.lights.lamplighter import Cell

_NOTHING = Picture()


def _grid(values: Any) -> np.ndarray:
    """Text, lists or any array as plain integers in two dimensions."""
    if isinstance(values, str):
        return read_board(values, states=10)
    return np.atleast_2d(np.asarray(values)).astype(int)


def light(state: int, size: float) -> Picture:
    """One light: dark when off, yellow when on."""
    return _tile(state, size, 0, 0).sized(size, size)


@lru_cache(4096)  # a set of solutions draws the same dark board again and again
def _tile(state: int, size: float, down: int, across: int) -> Picture:
    gap = size / 20
    side = size - 2 * gap
    fill = colours.light_colour(state)
    tile = box(side, side, fill, stroke=colours.MUTED, thickness=size / 50, corner=size / 8)
    return tile.at(across * size + gap, down * size + gap)


def press_mark(centre: Point, size: float, times: int = 1) -> Picture:
    """A blue disc: press this button. More than one press carries its number."""
    radius = max(0.26 * size, 0.56 * _type_size(size) * (times != 1))
    mark = disc(centre, radius, colours.PRESS, stroke=colours.DARK, thickness=size / 20)
    return _numbered(mark, centre, size, times)


def press_marks(presses: Any, size: float) -> Picture:
    """A disc on each cell where these board-shaped presses are not 0."""
    marked = np.ndenumerate(_grid(presses))
    return overlay(press_mark(centre_of(cell, size), size, n) for cell, n in marked if n > 0)


def parity_mark(centre: Point, size: float, weight: int = 1) -> Picture:
    """A pink diamond: count this light. A weight above 1 carries its number."""
    reach = max(0.32 * size, 0.64 * _type_size(size) * (weight != 1))
    mark = diamond(centre, reach, colours.PARITY, stroke=colours.DARK, thickness=size / 20)
    return _numbered(mark, centre, size, weight)


def _type_size(size: float) -> float:
    """In a small cell a number takes most of the room, and its mark grows to hold it."""
    return max(0.36 * size, min(15, 0.85 * size))


def _numbered(mark: Picture, centre: Point, size: float, number: int) -> Picture:
    if number == 1:
        return mark
    type_size = _type_size(size) * (1 if number < 10 else 0.75)
    return mark + label(number, centre, type_size, colours.DARK, bold=True)


def board_picture(
    lights: Any,
    size: float | None = None,
    *,
    presses: Any = None,
    parity: Any = None,
    game: Game | None = None,
    name: str = "",
) -> Picture:
    """A board, where -1 is a hole. A name makes its cells spots.

    `presses` and `parity` are board-shaped and drawn as marks. Given the game, its holes are
    left empty, and with more than two states each lit light shows its number.
    """
    board = _grid(np.where(game.is_light, game.board(lights), -1) if game else lights)
    states = game.states if game else board.max() + 1
    size = size or cell_size(board.shape, 720, 300)
    if size < 9:
        picture = _tiny_board(board, size, presses, parity)
    else:
        parts = []
        for (down, across), state in np.ndenumerate(board):
            if state >= 0:
                parts.append(_tile(state, size, down, across))
            if state > 0 and states > 2:
                corner = ((across + 0.23) * size, (down + 0.26) * size)
                type_size = max(0.32 * size, min(12, 0.45 * size))
                parts.append(label(state, corner, type_size, colours.DARK, bold=True))
        if parity is not None:
            marked = np.ndenumerate(_grid(parity))
            parts += [parity_mark(centre_of(cell, size), size, n) for cell, n in marked if n > 0]
        if presses is not None:
            parts.append(press_marks(presses, size))
        picture = overlay(parts)
    picture += _in_words(board, states, size, presses, parity)
    if name:
        picture += spot_grid(name, board.shape, size)
    return picture.sized(board.shape[1] * size, board.shape[0] * size)


def numbers_over(
    cells: Iterable[Cell], numbers: Iterable[object], bright: Any, size: float, share: float = 0.4
) -> Picture:
    """A number on each cell: dark where the board-shaped `bright` is not 0, and else white."""
    return overlay(
        label(
            it, centre_of(cell, size), share * size, colours.DARK if bright[cell] else colours.WHITE
        )
        for cell, it in zip(cells, numbers, strict=True)
    )


def score(value: object, name: str, size: float = 34) -> Picture:
    """A large figure above what it counts."""
    return column(text(value, size, bold=True), text(name), gap=0)


def _in_words(board: np.ndarray, states: int, size: float, presses: Any, parity: Any) -> Picture:
    rows, columns = board.shape
    summary, cells = say("Board of {rows} by {columns} lights", rows=rows, columns=columns), []
    if board.size <= MOST_DESCRIBED and size >= 9:
        cells = [[_state_in_words(it, states) for it in line] for line in board.tolist()]
        words = say("on"), say("press"), say_as("of a light", "marked")
        for word, marked in zip(words, (board, presses, parity), strict=True):
            places = np.argwhere(_grid(0 if marked is None else marked)[:rows, :columns] > 0)
            for down, across in places if marked is not board else ():
                cells[down][across] += f" {word}"
            if len(places):
                named = " ".join(f"({down}, {across})" for down, across in places)
                summary += f"; {word}: {named if len(places) <= 16 else len(places)}"
    return described(summary, cells, columns * size, rows * size)


def _state_in_words(state: int, states: int) -> str:
    if state < 0:
        return say("hole")
    return say("at {state}", state=state) if states > 2 else say("on" if state else "off")


def _tiny_board(board: np.ndarray, size: float, presses: Any, parity: Any) -> Picture:
    """One pixel a light. There is no room for marks, so a marked cell takes the mark's colour."""
    palette = [colours.MUTED, colours.PARITY, colours.PRESS]
    palette += [colours.light_colour(state) for state in range(board.max() + 1)]
    kinds = np.where(board < 0, 0, board + 3)
    for kind, marks in (1, parity), (2, presses):
        if marks is not None:
            kinds[_grid(marks) > 0] = kind
    return bitmap(kinds, palette, size)


def matrix_picture(
    matrix: Any, size: float | None = None, *, under: Picture = _NOTHING, name: str = ""
) -> Picture:
    """A matrix with its non-zero entries shaded. A flat vector is drawn as one row.

    `under` is drawn below the digits. A name makes the entries spots.
    """
    entries = _grid(matrix)
    size = size or cell_size(entries.shape, 720, 340, largest=30)
    height, width = entries.shape[0] * size, entries.shape[1] * size
    if size < 11:
        picture = bitmap(entries != 0, [colours.FLOOR, colours.WALL], size) + under.faded(0.6)
    else:
        picture = box(width, height, colours.FLOOR)
        picture += shade(np.argwhere(entries).tolist(), size, colours.SEEN) + under
        picture += overlay(_digits(row, at, size) for at, row in enumerate(entries.tolist()))
    picture += box(width, height, stroke=colours.MUTED, thickness=1)
    rows = entries.astype(str).tolist() if entries.size <= MOST_DESCRIBED else []
    summary = say("Matrix of {rows} by {columns}", rows=len(entries), columns=entries.shape[1])
    if entries.size <= 100:
        summary += ": " + ", ".join(map(" ".join, rows))
    picture += described(summary, rows, width, height)
    if name:
        picture += spot_grid(name, entries.shape, size)
    return picture.sized(width, height)


def _digits(entries: Sequence[int], row: int, size: float) -> Picture:
    """One row's digits as two texts, zeros pale and the rest bold: far less SVG than one each."""
    svg = ""
    for zeros, style in (
        (True, f'"{colours.MUTED}"'),
        (False, f'"{colours.DARK}" font-weight="bold"'),
    ):
        spans = "".join(
            f'<tspan x="{(at + 0.5) * size:.4g}">{entry}</tspan>'
            for at, entry in enumerate(entries)
            if (entry == 0) == zeros
        )
        svg += (
            f'<text aria-hidden="true" y="{(row + 0.73) * size:.4g}" font-size="{0.64 * size:.3g}"'
            f' text-anchor="middle" fill={style}>{spans}</text>'
        )
    return Picture(0, 0, svg)


LIGHTS_LEGEND = ((light(1, 20), later("on")), (light(0, 20), later("off")))
PRESS_LEGEND = (press_mark((10, 10), 30).sized(20, 20), later("press"))
PRESSING_LEGEND = (*LIGHTS_LEGEND, PRESS_LEGEND)
PARITY_LEGEND = (parity_mark((10, 10), 28).sized(20, 20), later("parity pattern"))
