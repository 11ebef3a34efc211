"""Putting pictures beside and below each other."""

import textwrap
from collections.abc import Sequence

from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import TEXT_SIZE, text, text_width

_ALIGN = {"start": 0.0, "middle": 0.5, "end": 1.0}


def row(*pictures: Picture, gap: float = 24, align: str = "start") -> Picture:
    """Left to right, lined up at the top ("start"), "middle" or bottom ("end")."""
    height = max((picture.height for picture in pictures), default=0)
    placed, x = [], 0.0
    for picture in pictures:
        placed.append(picture.at(x, _ALIGN[align] * (height - picture.height)))
        x += picture.width + gap
    return overlay(placed)


def column(*pictures: Picture, gap: float = 12, align: str = "start") -> Picture:
    """Top to bottom, lined up at the left ("start"), "middle" or right ("end")."""
    width = max((picture.width for picture in pictures), default=0)
    placed, y = [], 0.0
    for picture in pictures:
        placed.append(picture.at(_ALIGN[align] * (width - picture.width), y))
        y += picture.height + gap
    return overlay(placed)


def tiles(pictures: Sequence[Picture], across: int, gap: float = 16) -> Picture:
    """A table of pictures in reading order, `across` to a row."""
    width = max((picture.width for picture in pictures), default=0) + gap
    height = max((picture.height for picture in pictures), default=0) + gap
    return overlay(
        picture.at(index % across * width, index // across * height)
        for index, picture in enumerate(pictures)
    )


def titled(title: str, picture: Picture, size: float = TEXT_SIZE) -> Picture:
    """A picture under its name."""
    return column(text(title, size), picture, gap=5, align="middle")


def paragraph(words: str, width: float, size: float = TEXT_SIZE, *, bold: bool = False) -> Picture:
    """Text broken into lines that fit a width."""
    letters = max(8, int(width / (size * (0.62 if bold else 0.55))))
    lines = textwrap.wrap(words, letters)
    while letters > 8 and any(text_width(it, size, bold=bold) > 1.02 * width for it in lines):
        letters -= 1  # Cyrillic is wider than English, and so are figures
        lines = textwrap.wrap(words, letters)
    return column(*(text(each, size, bold=bold) for each in lines), gap=1)
