"""The smallest pictures: boxes, discs, lines, text, and sets of grid cells."""

import math
import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from teachkit.figures.colours import INK, MUTED
from teachkit.figures.picture import Picture
from teachkit.figures.png import data_uri
from teachkit.language import later, say

Point = tuple[float, float]

TEXT_SIZE = 16
MOST_DESCRIBED = 1000  # cells
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")  # XML forbids these


class Spot(NamedTuple):
    """What the reader pointed at: a named shape, or one cell of a named grid."""

    name: str
    cell: tuple[int, int] | None = None

    def __str__(self) -> str:
        return self.name if self.cell is None else f"{self.name}:{self.cell[0]},{self.cell[1]}"


def _paint(fill: str, stroke: str, thickness: float, dashed: bool = False) -> str:
    paint = f'fill="{escape(fill)}"'
    if stroke != "none":
        paint += f' stroke="{escape(stroke)}" stroke-width="{thickness:.3g}"'
    if dashed:
        paint += f' stroke-dasharray="{2 * thickness:.3g} {2 * thickness:.3g}"'
    return paint


def box(
    width: float,
    height: float,
    fill: str = "none",
    *,
    stroke: str = "none",
    thickness: float = 2,
    corner: float = 0,
    dashed: bool = False,
) -> Picture:
    """A rectangle with its top left at (0, 0)."""
    paint = _paint(fill, stroke, thickness, dashed)
    svg = f'<rect width="{width:g}" height="{height:g}" rx="{corner:g}" {paint}/>'
    return Picture(width, height, svg)


def disc(
    centre: Point, radius: float, fill: str = "none", *, stroke: str = "none", thickness: float = 2
) -> Picture:
    """A circle."""
    x, y = centre
    svg = f'<circle cx="{x:g}" cy="{y:g}" r="{radius:.4g}" {_paint(fill, stroke, thickness)}/>'
    return Picture(x + radius, y + radius, svg)


def line(
    points: Sequence[Point],
    colour: str = INK,
    *,
    thickness: float = 2,
    dashed: bool = False,
    fill: str = "none",
) -> Picture:
    """Straight segments through the points. With a fill, a polygon."""
    if not points:
        return Picture()
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    svg = (
        f'<polyline points="{path}" {_paint(fill, colour, thickness, dashed)}'
        ' stroke-linecap="round" stroke-linejoin="round"/>'
    )
    return Picture(max(x for x, _ in points), max(y for _, y in points), svg)


def diamond(centre: Point, reach: float, fill: str, *, stroke: str, thickness: float) -> Picture:
    """A square standing on one corner. Each corner is `reach` from the centre."""
    x, y = centre
    corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]
    return line(corners, stroke, thickness=thickness, fill=fill)


def arrow(start: Point, end: Point, colour: str = INK, *, thickness: float = 2) -> Picture:
    """A line with a head at its end."""
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    reach = 4 + 2 * thickness
    left, right = (
        (end[0] - reach * math.cos(heading + turn), end[1] - reach * math.sin(heading + turn))
        for turn in (0.5, -0.5)
    )
    return line([start, end, left, end, right], colour, thickness=thickness)


def text_width(words: str, size: float = TEXT_SIZE, *, bold: bool = False) -> float:
    """About how wide these words are drawn."""
    narrow = sum(letter in " \xa0.,:;'|!()[]fijlrt" for letter in words)
    wide = sum(letter in "mwMW%@=+×→←⊕−жмфшщыюДЖМФШЩЫЮ—№" for letter in words)
    return size * (0.645 * len(words) - 0.29 * narrow + 0.25 * wide) * (1.13 if bold else 1)


def label(
    words: object,
    centre: Point,
    size: float = TEXT_SIZE,
    colour: str = INK,
    *,
    bold: bool = False,
    mono: bool = False,
    anchor: str = "middle",
) -> Picture:
    """Text centred on a point; or, with anchor "start" or "end", beginning or ending there."""
    x, y = centre
    plain = _CONTROL_CHARACTERS.sub(" ", say(words) if isinstance(words, later) else str(words))
    style = ' font-weight="bold"' if bold else ""
    if mono:
        style += ' font-family="DejaVu Sans Mono, Consolas, monospace" xml:space="preserve"'
    svg = (
        f'<text x="{x:g}" y="{y + 0.36 * size:g}" font-size="{size:.3g}" fill="{escape(colour)}"'
        f' text-anchor="{escape(anchor)}"{style}>{escape(plain)}</text>'
    )
    width = 0.61 * size * len(plain) if mono else text_width(plain, size, bold=bold)
    to_the_right = {"start": width, "middle": width / 2, "end": 0}[anchor]
    return Picture(x + to_the_right, y + 0.65 * size, svg)


def text(
    words: object,
    size: float = TEXT_SIZE,
    colour: str = INK,
    *,
    bold: bool = False,
    mono: bool = False,
) -> Picture:
    """One line of text with its top left at (0, 0), for use in a layout."""
    return label(words, (0, 0.65 * size), size, colour, bold=bold, mono=mono, anchor="start")


def centre_of(cell: Sequence[int], size: float) -> Point:
    """The (x, y) of the middle of a (row, column) cell."""
    return (cell[1] + 0.5) * size, (cell[0] + 0.5) * size


def shade(cells: Iterable[Sequence[int]], size: float, colour: str) -> Picture:
    """Fill these (row, column) cells of a grid. Takes no room in a layout."""
    path = "".join(f"M{column} {row}h1v1h-1z" for row, column in cells)
    svg = (
        f'<path transform="scale({size:g})" d="{path}" fill="{escape(colour)}"'
        ' shape-rendering="crispEdges"/>'
    )
    return Picture(0, 0, svg)


def outline(cell: Sequence[int], size: float, colour: str, *, thickness: float = 3) -> Picture:
    """A frame round one (row, column) cell."""
    frame = box(size, size, stroke=colour, thickness=thickness, corner=size / 10)
    return frame.at(cell[1] * size, cell[0] * size)


def bitmap(kinds: np.ndarray, colours: Sequence[str], size: float) -> Picture:
    """A large grid as one image. Each entry is an index into the colours."""
    return image(f'href="{data_uri(kinds, colours)}"', kinds.shape, size)


def image(source: str, shape: Sequence[int], size: float) -> Picture:
    """An SVG image of one pixel a cell, kept sharp when enlarged. `source` is its attribute."""
    height, width = shape[0] * size, shape[1] * size
    sharp = ' image-rendering="optimizeSpeed"' if size >= 1 else ""
    return Picture(width, height, f'<image {source} width="{width:g}" height="{height:g}"{sharp}/>')


def spot_grid(name: str, shape: Sequence[int], size: float) -> Picture:
    """Invisible cells that the reader can point at and click. Draw it last.

    Grids that share a name are linked: the pointer shows on all of them.
    """
    rows, columns = shape
    svg = (
        f'<rect data-grid="{escape(name)}" data-rows="{rows}" data-columns="{columns}"'
        f' width="{columns * size:g}" height="{rows * size:g}" fill="none"/>'
    )
    return Picture(columns * size, rows * size, f"<g>{svg}</g>")


def described(
    summary: str,
    cells: Iterable[Iterable[str]],
    width: float,
    height: float,
    *,
    lettered: bool = False,
) -> Picture:
    """A grid in words, for a reader who cannot see it: as a whole, and cell by cell.

    The single letters on a `lettered` grid, which is a maze, are left out of the alternative text.
    """
    mark = ' data-lettered=""' * lettered
    each = "/".join(",".join(row) for row in cells)
    svg = (
        f'<rect data-says="{escape(summary)}" data-cells="{escape(each)}"{mark}'
        f' width="{width:g}" height="{height:g}" fill="none"/>'
    )
    return Picture(0, 0, svg)


def numbers_on(
    numbers: Iterable[tuple[Sequence[int], int]],
    size: float,
    height: float,
    colour: str,
    *,
    bold: bool = False,
) -> Picture:
    """A number in each of these cells, as a single element, which a browser lays out sooner."""
    pitch, xs, ys, digits = (0.7 if bold else 0.64) * height, "", "", ""
    for (row, column), number in numbers:
        digits += (word := str(number))
        left = (column + 0.5) * size - (len(word) - 1) / 2 * pitch
        for n in range(len(word)):
            xs += f"{left + n * pitch:.4g} "
        ys += f"{(row + 0.5) * size + 0.36 * height:.4g} " * len(word)
    weight = ' font-weight="bold"' * bold
    svg = (
        f'<text aria-hidden="true" x="{xs}" y="{ys}" font-size="{height:.3g}" fill="{colour}"'
        f' text-anchor="middle"{weight}>{digits}</text>'
    )
    return Picture(0, 0, svg)


def cell_size(shape: Sequence[int], width: float, height: float, largest: float = 44) -> float:
    """The size of cell at which a grid of this (rows, columns) shape fits the space."""
    return min(largest, height / shape[0], width / shape[1])


def frame_swatch(colour: str) -> Picture:
    """An empty square in one colour, for a legend."""
    return box(18, 18, stroke=colour, thickness=3, corner=2)


def swatch(colour: str) -> Picture:
    """A square of one colour, for a legend."""
    return box(18, 18, colour, stroke=MUTED, thickness=1, corner=3)
