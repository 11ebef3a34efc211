"""Where each floor of a building goes on the page, and what it is called."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from teachkit.figures import colours
from teachkit.figures.layout import column, row
from teachkit.figures.maze.mazes import key_ring
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import Point, box, cell_size, text
from teachkit.language import say, say_as
from teachkit.maze import Keys, Maze, letters_of

_LARGEST_CELL = 56
_GAP = 14
_PLATE = 46  # the height of a floor's label


class Layout(NamedTuple):
    """The floors' cell size and top left corners, and the labels that go round them."""

    size: float
    corners: dict[Keys, Point]
    labels: Picture


def bits(mask: Keys, maze: Maze) -> str:
    """A mask in binary, with a digit for each key up to the maze's last.

    >>> bits(1, Maze.parse("caSAT"))
    '001'
    """
    return format(mask, f"0{max(1, maze.all_keys.bit_length())}b")


def key_set(mask: Keys) -> str:
    """A mask as a set of letters.

    >>> key_set(0b101), key_set(0)
    ('{a, c}', 'no keys')
    """
    return "{" + ", ".join(letters_of(mask)) + "}" if mask else say("no keys")


def floor_title(mask: Keys, maze: Maze) -> Picture:
    """A floor's bits and keys, on one line."""
    return row(text(bits(mask, maze), 17, bold=True, mono=True), _keys(mask), gap=8, align="middle")


def _keys(mask: Keys) -> Picture:
    return key_ring(mask) if mask else text(say("no keys"), 13)


def _button(title: Picture, mask: Keys) -> Picture:
    return (box(title.width, title.height, "transparent") + title).spot(f"floor {mask}")


def _name(mask: Keys, maze: Maze) -> str:
    """A floor's bits, or its mask in decimal where a late letter makes the bits too many."""
    return bits(mask, maze) if maze.all_keys < 64 else str(mask)


def _plate(mask: Keys, maze: Maze) -> Picture:
    """A floor's bits over its keys, on a solid plate so that arrows pass behind them."""
    digits = text(_name(mask, maze), 18, colours.DARK, bold=True, mono=True)
    keys = (
        key_ring(mask, 17)
        if mask
        else text(say_as("on a small plate", "no keys"), 12, colours.DARK)
    )
    words = column(digits, keys, gap=0, align="middle")
    plate = box(words.width + 6, _PLATE, colours.FLOOR, stroke=colours.MUTED, thickness=1, corner=5)
    return (plate + words.at(3, 2)).spot(f"floor {mask}")


def storeys(maze: Maze, masks: Sequence[Keys], width: float, height: float) -> Layout:
    """A row for each number of keys held, so that every key takes the wave one row down."""
    levels = [
        [mask for mask in masks if mask.bit_count() == count]
        for count in range(masks[-1].bit_count() + 1)
    ]
    across, beside = max(map(len, levels)), max(58, 11 * len(_name(masks[-1], maze)) + 12)
    gap = 36 if len(levels) == 2 else _GAP
    room = (width + _GAP) / across - beside - _GAP, (height + gap) / len(levels) - gap
    size = cell_size(maze.shape, *room, _LARGEST_CELL)
    wide, high = maze.shape[1] * size + beside + _GAP, maze.shape[0] * size
    corners, labels = {}, []
    for down, level in enumerate(levels):
        for along, mask in enumerate(level):
            x = (along + (across - len(level)) / 2) * wide + beside
            y = down * (max(high, _PLATE) + gap) + max(0, _PLATE - high) / 2
            title = _plate(mask, maze)
            labels.append(title.at(x - 5 - title.width, y + (high - title.height) / 2))
            corners[mask] = (x, y)
    return Layout(size, corners, overlay(labels))


def crosstable(maze: Maze, masks: Sequence[Keys], width: float, height: float) -> Layout:
    """A table in which the row gives a floor's high bits and the column its low bits."""
    present = [bit for bit in range(maze.all_keys.bit_length()) if maze.all_keys >> bit & 1]
    split = present[(len(present) + 1) // 2]
    lows = sorted({mask % (1 << split) for mask in masks})
    highs = sorted({mask >> split << split for mask in masks})
    left, top, gap = 58, 36, 4
    room = (width - left) / len(lows) - gap, (height - top) / len(highs) - gap
    size = cell_size(maze.shape, *room)
    wide, high = maze.shape[1] * size, maze.shape[0] * size
    x_of = {low: left + along * (max(wide, 54) + gap) for along, low in enumerate(lows)}
    y_of = {each: top + down * (max(high, 32) + gap) for down, each in enumerate(highs)}

    def heading(digits: str, mask: Keys) -> Picture:
        keys = key_ring(mask, 15).sized(15 * mask.bit_count(), 15)
        return column(text(digits, 14, bold=True, mono=True), keys, gap=0, align="middle")

    labels = []
    for low, x in x_of.items():
        title = heading("…" + bits(low, maze)[-split:], low)
        labels.append(title.at(x + (wide - title.width) / 2, 0))
    for each, y in y_of.items():
        title = heading(bits(each, maze)[:-split] + "…", each)
        labels.append(title.at((left - title.width) / 2, y + (high - title.height) / 2))
    corners = {each | low: (x, y) for each, y in y_of.items() for low, x in x_of.items()}
    return Layout(size, corners, overlay(labels))


def in_sequence(maze: Maze, masks: Sequence[Keys], width: float, height: float) -> Layout:
    """The floors of one route in reading order, each named by the key that it adds."""
    above = 22

    def size_for(across: int) -> float:
        down = math.ceil(len(masks) / across)
        return cell_size(maze.shape, width / across - 8, height / down - above - 4, _LARGEST_CELL)

    across = max(range(1, min(len(masks), 9) + 1), key=size_for)
    size = size_for(across)
    wide, high = max(maze.shape[1] * size + 8, width / across), maze.shape[0] * size + above + 4
    corners, labels = {}, []
    for index, (before, mask) in enumerate(zip([0, *masks], masks, strict=False)):
        x, y = index % across * wide, index // across * high
        title = floor_title(mask, maze)
        if title.width > wide - 8:
            added = [text("+", 15), key_ring(mask & ~before, 18)] if mask else [_keys(0)]
            title = row(*added, gap=2, align="middle")
        labels.append(_button(title, mask).at(x, y))
        corners[mask] = (x, y + above)
    return Layout(size, corners, overlay(labels))
