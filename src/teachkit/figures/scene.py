"""A scene is a picture with its words and its timeline: all that the player needs."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from teachkit.figures import colours, saving
from teachkit.figures.layout import column, paragraph, row
from teachkit.figures.picture import Picture
from teachkit.figures.png import FONT, RASTER_COLOURS, bundle
from teachkit.figures.shapes import box, label, text
from teachkit.language import later, say

Legend = Sequence[tuple[Picture, str]]


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """What a widget shows. As the last line of a cell it is a still; `Player(scene)` plays it."""

    picture: Picture
    caption: str = ""
    _: KW_ONLY
    legend: Legend = ()  # (sample, meaning) pairs
    steps: int = 0  # the timeline runs from 0 to steps; 0 means no timeline
    step: int | None = None  # where the timeline opens, and the still is taken; None is the end
    step_name: str = later("step")
    notes: Mapping[int, str] = field(default_factory=dict)  # each shows from its step to the next
    tips: Mapping[Any, str] = field(default_factory=dict)  # spot -> words shown while pointing
    pointing: object = None  # the spot that is pointed at until the reader points at another
    autoplay: bool = False
    keep_step: bool = False  # leave the timeline where the reader had it

    @property
    def opening_step(self) -> int:
        return self.steps if self.step is None else min(self.step, self.steps)

    def note_at(self, step: int) -> str:
        """The line under the picture at this step."""
        started = [first for first in self.notes if first <= step]
        return self.notes[max(started)] if started else ""

    def for_player(self) -> tuple[dict[str, Any], bytes]:
        """The scene as JSON values, and the arrival times of its rasters as bytes."""
        picture = self.picture
        short = all(raster.max() < 2**15 for raster in picture.rasters)
        values = {
            "svg": picture.svg,
            "width": float(picture.width),
            "height": float(picture.height),
            "font": FONT,
            "caption": self.caption,
            "legend": [
                [sample.svg, float(sample.width), float(sample.height), say(meaning)]
                for sample, meaning in self.legend
            ],
            "steps": int(self.steps),
            "step": int(self.opening_step),
            "stepName": say(self.step_name),
            "notes": sorted([int(step), note] for step, note in self.notes.items()),
            "tips": {str(spot): tip for spot, tip in self.tips.items()},
            "pointing": self._pointing,
            "autoplay": self.autoplay,
            "keepStep": self.keep_step,
            "rasters": [list(raster.shape) for raster in picture.rasters],
            "rasterColours": RASTER_COLOURS,
            "short": short,
        }
        kind = np.dtype("<i2" if short else "<i4")
        return values, b"".join(raster.astype(kind).tobytes() for raster in picture.rasters)

    def png(self) -> bytes:
        """The still, as the contents of a PNG file."""
        data, _ = self._repr_mimebundle_()
        return base64.b64decode(data["image/png"])

    def save(
        self, path: str | PathLike[str], *, step: int | None = None, caption: bool = True
    ) -> Path:
        """Write one step as .svg, .png or .pdf, or the whole timeline as .gif.

        `caption=False` leaves off the words above and below, which may give an answer away.
        """
        scene = self if caption else replace(self, caption="", notes={}, tips={})
        step = self.opening_step if step is None else step
        return saving.save(path, scene._still, step, self.steps)

    @property
    def _pointing(self) -> str:
        return "" if self.pointing is None else str(self.pointing)

    def __repr__(self) -> str:
        return f"<picture: {self.caption}>" if self.caption else "<picture>"

    def _repr_mimebundle_(
        self, notice: str = "", **_: Any
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        return bundle(self._still(self.opening_step, notice))

    def _still(self, step: int, notice: str = "") -> str:
        width = max(self.picture.width, 640)
        tips = {str(spot): tip for spot, tip in self.tips.items()}
        note = tips.get(self._pointing) or self.note_at(step)
        parts = [
            _banner(notice, width) if notice else Picture(),
            paragraph(self.caption, width, bold=True),
            self.picture,
            _legend_rows(self.legend, width),
            paragraph(note, width, 15),
        ]
        return column(*(part for part in parts if part.height))._still(step, self._pointing)


def _banner(words: str, width: float) -> Picture:
    return box(width, 28, colours.HIGHLIGHT, corner=4) + label(words, (width / 2, 14), 15)


def _legend_rows(legend: Legend, width: float) -> Picture:
    rows: list[list[Picture]] = []
    for sample, meaning in legend:
        entry = row(sample, text(say(meaning), 14), gap=6, align="middle")
        if not rows or row(*rows[-1], entry, gap=16).width > width:
            rows.append([])
        rows[-1].append(entry)
    return column(*(row(*entries, gap=16, align="middle") for entries in rows), gap=4)
