"""Quiet patterns: their sums, and how a basis of them is read from the reduced matrix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from teachkit.figures import colours
from teachkit.figures.controls import Button, Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure
from teachkit.figures.layout import column, row, tiles, titled
from teachkit.figures.lights.board_figure import SizeFigure
from teachkit.figures.lights.boards import (
    PRESS_LEGEND,
    PRESSING_LEGEND,
    board_picture,
    matrix_picture,
    numbers_over,
)
from teachkit.figures.lights.patterns import named_pattern
from teachkit.figures.lights.presses import frame_legend
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, cell_size, centre_of, label, shade, swatch, text
from teachkit.language import later, say, say_n
from teachkit.lights import Game
from teachkit.lights.elimination import Elimination, eliminate


def patterns_scene(game: Game, patterns: Mapping[str, Any], caption: str = "") -> Scene:
    """Named vectors of presses, side by side."""
    size = cell_size(game.shape, 880 / len(patterns) - 24, 220, largest=56)
    pictures = [
        named_pattern(game, game.press_board(presses), size, name)
        for name, presses in patterns.items()
    ]
    return Scene(row(*pictures), caption, legend=[PRESS_LEGEND])


def span_scene(game: Game, patterns: Mapping[str, np.ndarray], chosen: Sequence[str]) -> Scene:
    """Some patterns to choose from, each a spot, above all the sums of the chosen ones."""
    sums = {game.board(0).tobytes(): (game.board(0), "")}
    for name in chosen:
        for total, recipe in list(sums.values()):
            new = total ^ patterns[name]
            sums.setdefault(new.tobytes(), (new, f"{recipe}+{name}".lstrip("+")))

    size = cell_size(game.shape, 100, 80)
    switches = [
        named_pattern(game, q, size, name, colours.ROUTE if name in chosen else None).spot(name)
        for name, q in patterns.items()
    ]
    side = {16: 72, 8: 84}.get(len(sums), 140)
    size = cell_size(game.shape, side, side)
    span = [named_pattern(game, total, size, recipe or "0") for total, recipe in sums.values()]
    picture = column(
        row(text(say("Patterns"), bold=True), *switches, gap=18, align="middle"),
        text(say("Their span"), bold=True),
        tiles([each.sized(max(side + 20, 104), each.height) for each in span], 8, 4).at(8, 0),
        gap=6,
    )
    if len(sums) < 2 ** len(chosen):
        standing = say("Dependent: one is a sum of others, and adds nothing.")
    elif len(sums) < 2**game.nullity:
        standing = say("Independent, but some quiet patterns are missing.")
    else:
        standing = say("Independent, and none is missing: a basis.")
    return Scene(
        picture.at(0, 4).sized(880, 340),
        say("{chosen} chosen, {sums} in the span.", chosen=len(chosen), sums=len(sums))
        + " "
        + standing,
        legend=[PRESS_LEGEND, frame_legend(later("chosen"), colours.ROUTE)],
        notes={0: say("Click a pattern in the top row to choose it, and again to drop it.")},
    )


def basis_scene(game: Game) -> Scene:
    """For each free column in turn: press its button, then the pivot buttons that undo it.

    >>> basis_scene(Game.grid(2, 3))
    <picture: 2 free columns give a basis of 2 quiet patterns.>
    """
    done = eliminate(game.matrix)
    pages = [_basis_page(game, done, None, [])]
    notes = {0: say("The reduced form of A. The free columns have orange numbers.")}
    for free in done.free:
        rows = np.flatnonzero(done.reduced[:, free]).tolist()
        pivots = ", ".join(str(done.pivots[at]) for at in rows)
        notes[len(pages)] = say("Press free button {free}, and no other free button.", free=free)
        pages.append(_basis_page(game, done, free, []))
        words = "The 1s of column {free} point to pivots {pivots}. Press those too."
        notes[len(pages)] = say(words, free=free, pivots=pivots)
        pages.append(_basis_page(game, done, free, rows))
    caption = say("No free column: no basis patterns.")
    if done.free:
        caption = say_n(
            "{n} free column gives a basis of {n}.",
            "{n} free columns give a basis of {n} quiet patterns.",
            len(done.free),
        )
    return Scene(
        _reduced(done) + frames(pages),
        caption,
        legend=[*PRESSING_LEGEND, (swatch(colours.HIGHLIGHT), later("being read"))],
        steps=len(pages) - 1,
        step=min(2, len(pages) - 1),
        notes=notes,
    )


_MATRIX, _HEADINGS = 300, 48  # the height of the matrix, and of the words above it


def _entry_size(done: Elimination) -> float:
    return min(_MATRIX / len(done.reduced), 50)


def _reduced(done: Elimination) -> Picture:
    size = _entry_size(done)
    numbers = []
    for at in range(done.unknowns):
        place, free = ((at + 0.5) * size, _HEADINGS - 11), at in done.free
        colour = colours.ROUTE if free else colours.INK
        numbers.append(label(at, place, min(16, 0.66 * size), colour, bold=free))
    matrix = matrix_picture(done.reduced, size).at(0, _HEADINGS)
    return overlay([text(say("A, reduced: a column for each button")), *numbers, matrix])


def _basis_page(game: Game, done: Elimination, free: int | None, rows: list[int]) -> Picture:
    entry = _entry_size(done)
    x = np.zeros(done.unknowns, dtype=int)
    marks = Picture()
    if free is not None:
        x[[free, *(done.pivots[at] for at in rows)]] = 1
        read = [(at, free) for at in range(len(done.reduced))]
        read += [(at, done.pivots[at]) for at in rows]
        marks = shade(read, entry, colours.HIGHLIGHT) + overlay(
            label(done.reduced[cell], centre_of(cell, entry), 0.64 * entry, colours.DARK, bold=True)
            for cell in read
        )
    size = cell_size(game.shape, 250, 250, largest=84)
    presses = game.press_board(x)
    buttons = board_picture(0, size, presses=presses, game=game)
    buttons += numbers_over(game.buttons, range(len(x)), presses, size, 0.3)
    lights = board_picture(game.apply(0, presses), size, game=game)
    boards = row(titled(say("presses"), buttons), titled(say("lights that change"), lights), gap=28)
    return marks.at(0, _HEADINGS) + boards.at(_MATRIX + 40, _HEADINGS - 26)


@dataclass(frozen=True, kw_only=True)
class ChosenPatterns(Figure):
    chosen: frozenset[str]

    height = 348

    def controls(self) -> Iterator[Control]:
        yield Button(later("Choose none"), lambda: self.but(chosen=frozenset()))

    def clicked(self, spot: Spot) -> Self:
        return self.but(chosen=self.chosen ^ {spot.name})

    def scene(self) -> Scene:
        game = Game.grid(4, 4)
        p, q, s, v = map(game.press_board, game.null_space)
        patterns = {"p": p, "q": q, "r": p ^ q, "s": s, "u": p ^ q ^ s, "v": v}
        return span_scene(game, patterns, [name for name in patterns if name in self.chosen])


class Spans(Explorer[ChosenPatterns]):
    """Choose among six quiet patterns of 4×4, and see every sum of the chosen ones.

    >>> Spans("pq")
    <picture: 2 chosen, 4 in the span. Independent, but some quiet patterns are missing.>
    """

    def __init__(self, chosen: str = "pq") -> None:
        super().__init__(ChosenPatterns(chosen=frozenset(chosen)))


@dataclass(frozen=True, kw_only=True)
class ReadingABasis(SizeFigure):
    height = 356

    def scene(self) -> Scene:
        return basis_scene(Game.grid(self.rows, self.columns))


class FreeColumns(Explorer[ReadingABasis]):
    """Read a basis of the null space from the reduced matrix, one free column at a time."""

    def __init__(self, rows: int = 2, columns: int = 3) -> None:
        super().__init__(ReadingABasis(rows=rows, columns=columns))
