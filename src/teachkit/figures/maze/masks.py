"""A mask as a row of bits, with key a on the right."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.controls import Choice, Control, Slider
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure
from teachkit.figures.layout import column
from teachkit.figures.maze.floor_layout import key_set
from teachkit.figures.maze.mazes import key_symbol
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, label, line, spot_grid
from teachkit.language import later, say, say_n
from teachkit.maze import letters_of

SIDE = 56
_LEFT = 130


def letter_of(bit: int) -> str:
    """The key that this bit stands for."""
    return chr(ord("a") + bit)


def bit_headings(count: int) -> Picture:
    """Above each bit, its key and what it is worth."""
    parts = [label(say("key"), (_LEFT - 14, 17), anchor="end")]
    parts.append(label(say("worth"), (_LEFT - 14, 48), anchor="end"))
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


_KEYS = 6
_WIDTH = 780
_NAMES = {
    later("+ (add)"): "+",
    later("| (or)"): "|",
    later("^ (exclusive or)"): "^",
    later("& (and)"): "&",
}
_OPERATORS = {
    "|": (
        operator.or_,
        later("OR: a bit is 1 where either mask has a 1. These keys are in x or y."),
    ),
    "&": (
        operator.and_,
        later("AND: a bit is 1 where both masks have a 1. These keys are in both."),
    ),
    "^": (
        operator.xor,
        later("XOR: a bit is 1 where the masks differ. A key that is in both is lost."),
    ),
    "+": (
        operator.add,
        later("Addition: two 1s in a column carry to the next, which is another key."),
    ),
}


def _bit_at(spot: Spot) -> int:
    return 1 << (_KEYS - 1 - spot.cell[1]) if spot.cell else 0


@dataclass(frozen=True, kw_only=True)
class OneMask(Figure):
    mask: int

    height = 150

    def controls(self) -> Iterator[Control]:
        yield Slider(later("mask"), self.mask, 0, 2**_KEYS - 1)

    def clicked(self, spot: Spot) -> Self:
        return self.but(mask=self.mask ^ _bit_at(spot))

    def scene(self) -> Scene:
        mask = self.mask
        picture = column(bit_headings(_KEYS), bit_row(say("mask"), mask, _KEYS, "mask"), gap=4)
        worth = [str(1 << bit) for bit in reversed(range(_KEYS)) if mask >> bit & 1]
        total = f"{' + '.join(worth)} = {mask}" if len(worth) > 1 else str(mask)
        return Scene(
            picture.sized(_WIDTH, picture.height),
            say(
                "Holding {keys} is the number {total}, which Python also reads as {mask:#b}.",
                keys=key_set(mask),
                total=total,
                mask=mask,
            ),
            notes={0: say("Click a bit to pick its key up or put it down.")},
        )


class KeyRing(Explorer[OneMask]):
    """One mask. Click its bits, or count through every mask with the slider."""

    def __init__(self, mask: int = 0b101) -> None:
        super().__init__(OneMask(mask=mask))


@dataclass(frozen=True, kw_only=True)
class TwoMasks(Figure):
    x: int
    y: int
    operator: str

    height = 290

    def controls(self) -> Iterator[Control]:
        yield Choice(later("operator"), self.operator, _NAMES)

    def clicked(self, spot: Spot) -> Self:
        bit = _bit_at(spot)
        return self.but(x=self.x ^ bit) if spot.name == "x" else self.but(y=self.y ^ bit)

    def check(self) -> None:
        if not 0 <= self.x | self.y < 2**_KEYS:
            raise InputError(
                say_n(
                    "the picture has room for {n} bit", "the picture has room for {n} bits", _KEYS
                )
            )

    def scene(self) -> Scene:
        sign, x, y = self.operator, self.x, self.y
        operation, meaning = _OPERATORS[sign]
        result, note = operation(x, y), say(meaning)
        if letter_of(_KEYS) in letters_of(result):
            note += " " + say("Here the carry runs off the left end, to key g.")
        picture = column(
            bit_headings(_KEYS),
            bit_row("x", x, _KEYS, "x"),
            bit_row("y", y, _KEYS, "y"),
            line([(40, 0), (_WIDTH - 80, 0)], colours.MUTED),
            bit_row(f"x {sign} y", result, _KEYS),
            gap=6,
        )
        return Scene(
            picture.sized(_WIDTH, picture.height),
            say(
                "{x} {sign} {y} is {result}. Click the bits of x and y to change them.",
                x=x,
                sign=sign,
                y=y,
                result=result,
            ),
            notes={0: note},
        )


class MaskOperators(Explorer[TwoMasks]):
    """Two masks whose bits can be clicked, and what an operator makes of them."""

    def __init__(self, x: int = 0b101, y: int = 0b110, sign: str = "|") -> None:
        super().__init__(TwoMasks(x=x % 2**_KEYS, y=y % 2**_KEYS, operator=sign))
