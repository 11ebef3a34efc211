"""A picture is a piece of SVG with a size. Pictures combine into larger pictures."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from teachkit.figures import png, saving


@dataclass(frozen=True, eq=False)
class Picture:
    """A drawing in the box from (0, 0) to (width, height), with y pointing down.

    Every method returns a new picture. `a + b` draws b over a.
    """

    width: float = 0
    height: float = 0
    svg: str = ""
    rasters: tuple[np.ndarray, ...] = ()  # arrival times, one array for each `data-band` image

    def __add__(self, other: Picture) -> Picture:
        width, height = max(self.width, other.width), max(self.height, other.height)
        return Picture(width, height, self.svg + other.svg, self.rasters + other.rasters)

    def at(self, x: float, y: float) -> Picture:
        """Move right by x and down by y."""
        svg = f'<g transform="translate({x:g} {y:g})">{self.svg}</g>'
        return Picture(self.width + x, self.height + y, svg, self.rasters)

    def scaled(self, factor: float) -> Picture:
        """Grow or shrink, text included."""
        scaled = self._group(f'transform="scale({factor:g})"')
        return scaled.sized(self.width * factor, self.height * factor)

    def sized(self, width: float, height: float) -> Picture:
        """Claim this much room in a layout, whatever is drawn."""
        return Picture(width, height, self.svg, self.rasters)

    def faded(self, opacity: float) -> Picture:
        """Let the background show through: 1 is solid and 0 is invisible."""
        return self._group(f'opacity="{opacity:g}"')

    def during(self, first: int, last: int | None = None) -> Picture:
        """Show from step `first` to step `last` of the timeline, or to its end."""
        until = "" if last is None else f' data-to="{last:d}"'
        return self._group(f'data-from="{first:d}"{until}')

    def when(self, *spots: object) -> Picture:
        """Show only while the reader points at one of these spots."""
        names = "|".join(str(spot) for spot in spots)
        return self._group(f'data-when="{escape(names)}"')

    def spot(self, name: str) -> Picture:
        """Let the reader point at what is drawn here and click it."""
        return self._group(f'data-spot="{escape(name)}"')

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a file whose name ends in .svg, .png or .pdf."""
        return saving.save(path, lambda _: self._still(), 0, 0)

    def _still(self, step: int = png.LAST_STEP, pointing: str = "") -> str:
        return png.still(self.svg, self.width, self.height, self.rasters, step, pointing)

    def _group(self, attributes: str) -> Picture:
        svg = self.svg and f"<g {attributes}>{self.svg}</g>"
        return Picture(self.width, self.height, svg, self.rasters)

    def __repr__(self) -> str:
        return "<picture>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return png.bundle(self._still())


def overlay(pictures: Iterable[Picture]) -> Picture:
    """Draw the pictures on top of each other, the last one uppermost."""
    layers = list(pictures)
    return Picture(
        max((layer.width for layer in layers), default=0),
        max((layer.height for layer in layers), default=0),
        "".join(layer.svg for layer in layers),
        tuple(raster for layer in layers for raster in layer.rasters),
    )


def frames(pictures: Iterable[Picture]) -> Picture:
    """A flip book: the first picture at step 0, the next at step 1, and so on. The last stays."""
    *earlier, last = pictures
    pages = [page.during(step, step) for step, page in enumerate(earlier)]
    return overlay([*pages, last.during(len(earlier))])


def settling(pieces: Iterable[Picture], whole: Picture, last: int) -> Picture:
    """The pieces until step `last`, and from then on one picture that looks the same as they do.

    A timeline opens at its end, and the player draws nothing else until it is needed.
    """
    return overlay(pieces).during(0, last - 1) + whole.during(last)
