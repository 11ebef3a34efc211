"""A mask as a row of bits, with key a on the right."""

from teachkit.draw import colours
from teachkit.draw.maze.floor_layout import key_set
from teachkit.draw.maze.mazes import key_symbol
from teachkit.draw.picture import Picture, overlay
from teachkit.draw.shapes import box, label, spot_grid

SIDE = 56
_LEFT = 130


def letter_of(bit: int) -> str:
    """The key that this bit stands for."""
    return chr(ord("a") + bit)


def bit_headings(count: int) -> Picture:
    """Above each bit, its key and what it is worth."""
    parts = [label("key", (_LEFT - 14, 17), anchor="end")]
    parts.append(label("worth", (_LEFT - 14, 48), anchor="end"))
    for bit in range(count):
        x = _LEFT + (count - bit - 0.5) * SIDE
        parts += [key_symbol(letter_of(bit), (x, 17), 36), label(1 << bit, (x, 48), 18)]
    return overlay(parts)


def bit_row(title: str, mask: int, count: int, name: str = "") -> Picture:
    """The lowest `count` bits of a mask, its value and its keys. A name makes the bits spots."""
    parts = [label(title, (_LEFT - 14, SIDE / 2), 18, mono=True, anchor="end")]
    for bit in range(count):
        x, on = _LEFT + (count - bit - 1) * SIDE, mask >> bit & 1
        fill = colours.key_colour(letter_of(bit)) if on else colours.FLOOR
        parts.append(box(SIDE - 6, SIDE - 6, fill, stroke=colours.MUTED, corner=6).at(x + 3, 3))
        ink = colours.WHITE if on else colours.DARK
        parts.append(label(on, (x + SIDE / 2, SIDE / 2), 28, ink, bold=True, mono=True))
    right = _LEFT + count * SIDE
    parts.append(label(f"= {mask}", (right + 14, SIDE / 2), 22, bold=True, anchor="start"))
    parts.append(label(key_set(mask), (right + 110, SIDE / 2), 20, anchor="start"))
    if name:
        parts.append(spot_grid(name, (1, count), SIDE).at(_LEFT, 0))
    return overlay(parts)
