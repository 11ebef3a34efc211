"""Bar charts, drawn as pictures so that they can sit in a scene beside a board."""

from collections.abc import Collection, Mapping
from typing import Any

from teachkit.figures.colours import ACCENT, MUTED, ROUTE
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import box, label, line, text_width
from teachkit.language import number, say


def histogram(
    counts: Mapping[Any, int],
    x_name: str,
    y_name: str,
    *,
    width: float = 640,
    height: float = 260,
    marked: Collection[Any] = (),
) -> Picture:
    """An upright bar for each entry. Marked bars are orange, with a pointer above them."""
    top, base = 44, height - 42
    pitch, tallest = width / len(counts), max(max(counts.values()), 1)
    every = int(max(text_width(str(value), 14) + 6 for value in counts) // pitch) + 1
    counts_fit = text_width(number(tallest), 12) <= pitch
    if not counts_fit:
        y_name = say("{axis} (tallest bar: {n:,})", axis=y_name, n=tallest)
    parts = [label(y_name, (0, 8), 14, anchor="start"), label(x_name, (width / 2, height - 9), 14)]
    for index, (value, count) in enumerate(counts.items()):
        middle = (index + 0.5) * pitch
        rise = max((base - top) * count / tallest, 1 if count else 0)
        bar = box(0.8 * pitch, rise, ROUTE if value in marked else ACCENT)
        parts.append(bar.at(middle - 0.4 * pitch, base - rise))
        if counts_fit:
            parts.append(label(number(count), (middle, base - rise - 8), 12))
        if value in marked:
            parts.append(label("▼", (middle, base - rise - (20 if counts_fit else 8)), 12, ROUTE))
        if index % every == 0:
            parts.append(
                label(
                    number(value, "") if isinstance(value, float) else value,
                    (middle, base + 12),
                    14,
                )
            )
    parts.append(line([(0, base), (width, base)], MUTED, thickness=1))
    return overlay(parts).sized(width, height)


def bars(counts: Mapping[str, int], *, width: float = 640, marked: Collection[str] = ()) -> Picture:
    """A named, level bar for each entry, with its count. Marked bars are orange and bold."""
    largest = max(max(counts.values()), 1)
    left = max(text_width(name, 15, bold=name in marked) for name in counts) + 10
    room = width - left - text_width(number(largest), 15, bold=True) - 8
    parts = []
    for index, (name, count) in enumerate(counts.items()):
        middle, length, bold = 28 * index + 14, max(1, room * count / largest), name in marked
        parts += [
            label(name, (left - 10, middle), 15, bold=bold, anchor="end"),
            box(length, 20, ROUTE if bold else ACCENT).at(left, middle - 10),
            label(number(count), (left + length + 6, middle), 15, bold=bold, anchor="start"),
        ]
    return overlay(parts).sized(width, 28 * len(counts))
