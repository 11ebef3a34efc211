"""The plus rule at every size: a map of the nullity, and the presses that clear all-on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, Slider
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure, working
from teachkit.figures.layout import column, paragraph, row, tiles
from teachkit.figures.lights.patterns import (
    fit,
    gap_between,
    named_pattern,
    one_board_in,
    pattern_picture,
    share,
)
from teachkit.figures.lights.presses import best_known
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import (
    Spot,
    bitmap,
    box,
    centre_of,
    label,
    line,
    spot_grid,
    swatch,
    text,
)
from teachkit.figures.words import power
from teachkit.language import later, say, say_n
from teachkit.lights import Game, nullity

ATLAS_HEIGHT = 372
ALL_ON_HEIGHT = 400

_SIDE, _MARGIN = 330, 42
_MOST_PATTERNS = 8
_NUMBERED = 16  # the smallest cell that shows its nullity
_BANDS = later("nullity 0"), "1–2", "3–4", "5–8", "9–16", later("17 or more")
_SHADES = (colours.FLOOR, "#b5d5f5", "#74aeea", "#2f7fe0", "#1c4fb8", "#141f52")


def size_in_words(rows: int, columns: int) -> str:
    """What the nullity says about one size.

    >>> size_in_words(5, 5)
    '5×5 has nullity 2: 1 board in 4 is solvable.'
    """
    quiet = nullity(rows, columns)
    words = "{size} has nullity {nullity}: {share}."
    return say(words, size=f"{rows}×{columns}", nullity=quiet, share=one_board_in(2**quiet, 2))


def atlas_scene(largest: int, rows: int, columns: int) -> Scene:
    """The nullity of every rectangle up to a size, beside the quiet patterns of one of them.

    The map is the grid "atlas", where cell (r, c) is the size (r + 1) × (c + 1).
    """
    size = _SIDE / largest
    x, y = centre_of((rows - 1, columns - 1), size)
    reach = max(size / 2, 5)
    chosen = box(2 * reach, 2 * reach, stroke=colours.ROUTE, thickness=3).at(x - reach, y - reach)
    if size < _NUMBERED:  # on a numbered map, guide lines would strike out the figures
        chosen += line([(0, y), (x - reach, y)], colours.ROUTE, thickness=1, dashed=True)
        chosen += line([(x, 0), (x, y - reach)], colours.ROUTE, thickness=1, dashed=True)
    grid = _map(largest) + label(say("columns"), (_SIDE / 2, -32), 15)
    grid += label(say("rows"), (-5, -11), 15, anchor="end")
    grid += chosen + spot_grid("atlas", (largest, largest), size)
    atlas = grid.at(_MARGIN + 22, _MARGIN).sized(_SIDE + _MARGIN + 22, _SIDE + _MARGIN)
    return Scene(
        row(atlas, _quiet_patterns(Game.grid(rows, columns)), gap=30).sized(900, ATLAS_HEIGHT),
        size_in_words(rows, columns),
        legend=[(swatch(shade), band) for shade, band in zip(_SHADES, _BANDS, strict=True)],
        notes={0: say("Click a size to see its quiet patterns.")},
    )


def all_on_scene(side: int) -> Scene:
    """The presses that turn off a square board with every light on.

    >>> all_on_scene(5)
    <picture: 15 presses clear 5×5 with every light on.>
    """
    game = Game.grid(side, side)
    if game.nullity > 30:  # 119×119 takes seconds
        working(say("Looking for the shortest solution."))
    answer = game.solve(1)
    presses = best_known(answer)
    if answer.count == 1:
        standing = say("This is the only solution.")
    elif answer.best_is_known:
        standing = say_n(
            "None of the {n:,} solution is shorter.",
            "None of the {n:,} solutions is shorter.",
            answer.count,
        )
    else:
        words = "One of {count} solutions. It may not be the shortest."
        standing = say(words, count=power(2, game.nullity))
    facts = column(
        text(f"{side}×{side}", 34, bold=True),
        text(say("A has {n:,} × {n:,} entries.", n=side**2), 18),
        text(say("M has {side} × {side}.", side=side), 18),
        text(say("Nullity {nullity}: {share}.", nullity=game.nullity, share=share(game)), 18),
        paragraph(standing, 420, 18),
    )
    return Scene(
        row(
            pattern_picture(game, presses, ALL_ON_HEIGHT / side), facts, gap=32, align="middle"
        ).sized(900, ALL_ON_HEIGHT),
        say_n(
            "{n:,} press clears {side}×{side} with every light on.",
            "{n:,} presses clear {side}×{side} with every light on.",
            int(presses.sum()),
            side=side,
        ),
        legend=[(swatch(colours.PRESS), later("press")), (swatch(colours.UNLIT), later("leave"))],
    )


@lru_cache(maxsize=8)
def _map(largest: int) -> Picture:
    """The shaded grid with its axes, which are drawn above it and to its left."""
    size, sides = _SIDE / largest, range(1, largest + 1)
    nullities = np.array([[nullity(rows, columns) for columns in sides] for rows in sides])
    bands = np.digitize(nullities, (1, 3, 5, 9, 17))  # where each band after the first begins
    parts = [bitmap(bands, _SHADES, size), box(_SIDE, _SIDE, stroke=colours.MUTED, thickness=1)]
    if size >= _NUMBERED:
        for cell in map(tuple, np.argwhere(nullities).tolist()):
            ink = colours.WHITE if bands[cell] >= 3 else colours.DARK
            parts.append(label(nullities[cell], centre_of(cell, size), min(0.66 * size, 18), ink))
    every = next(step for step in (1, 5, 10, 20, 50, largest) if step * size >= 34)
    for side in range(every, largest + 1, every):
        middle = (side - 0.5) * size
        parts += [label(side, (middle, -11), 14), label(side, (-5, middle), 14, anchor="end")]
    return overlay(parts)


def _quiet_patterns(game: Game) -> Picture:
    name = "{}×{}".format(*game.shape)
    if not game.nullity:
        words = say("No presses cancel, so every board has exactly one solution.")
        return column(
            text(say("{name}: no quiet patterns", name=name), bold=True), paragraph(words, 440)
        )
    count = min(game.nullity, _MOST_PATTERNS)
    heading = say("{name}: a basis of the quiet patterns", name=name)
    if count < game.nullity:
        heading = say_n(
            "{name}: {n} quiet pattern from a basis of {nullity}",
            "{name}: {n} quiet patterns from a basis of {nullity}",
            count,
            name=name,
            nullity=game.nullity,
        )
    size, across = fit(count, game.shape, 480, ATLAS_HEIGHT - 20)
    numbers = np.linspace(0, game.nullity - 1, count).round().astype(int)
    pictures = [
        named_pattern(game, game.press_board(game.null_space[number]), size, f"q{number + 1}")
        for number in numbers
    ]
    return column(text(heading, bold=True), tiles(pictures, across, gap_between(count)), gap=6)


_LARGEST = 200


@dataclass(frozen=True, kw_only=True)
class NullityMap(Figure):
    rows: int
    columns: int
    up_to: int

    height = ATLAS_HEIGHT + 8

    def controls(self) -> Iterator[Control]:
        yield Slider(later("map up to"), self.up_to, 10, _LARGEST, self.zoomed, by=10)
        yield Slider(later("rows"), self.rows, 1, self.up_to)
        yield Slider(later("columns"), self.columns, 1, self.up_to)

    def zoomed(self, up_to: int) -> Self:
        return self.but(up_to=up_to, rows=min(self.rows, up_to), columns=min(self.columns, up_to))

    def clicked(self, spot: Spot) -> Self:
        return self.but(rows=spot.cell[0] + 1, columns=spot.cell[1] + 1) if spot.cell else self

    def tip(self, spot: Spot) -> str:
        return size_in_words(spot.cell[0] + 1, spot.cell[1] + 1) if spot.cell else ""

    def scene(self) -> Scene:
        return atlas_scene(self.up_to, self.rows, self.columns)


class Atlas(Explorer[NullityMap]):
    """A map of the nullity of every rectangle. A click on a size shows its quiet patterns.

    >>> Atlas(4, 4)
    <picture: 4×4 has nullity 4: 1 board in 16 is solvable.>
    """

    def __init__(self, rows: int = 5, columns: int = 5, *, up_to: int = 20) -> None:
        up_to = 10 * -(-max(up_to, rows, columns) // 10)  # the slider goes in tens
        super().__init__(NullityMap(rows=rows, columns=columns, up_to=up_to))


@dataclass(frozen=True, kw_only=True)
class LitSquare(Figure):
    size: int

    height = ALL_ON_HEIGHT + 8

    def controls(self) -> Iterator[Control]:
        yield Slider(later("size"), self.size, 1, _LARGEST)
        yield Button(later("One smaller"), lambda: self.but(size=max(self.size - 1, 1)))
        yield Button(later("One larger"), lambda: self.but(size=min(self.size + 1, _LARGEST)))

    def scene(self) -> Scene:
        return all_on_scene(self.size)


class AllOn(Explorer[LitSquare]):
    """The presses that clear a fully lit square, at any size up to 200×200."""

    def __init__(self, size: int = _LARGEST) -> None:
        super().__init__(LitSquare(size=size))
