"""Bit masks to touch: one as a ring of keys, and two under an operator."""

import operator

from teachkit.draw import Scene, Spot, colours, column
from teachkit.draw.maze.floor_layout import key_set
from teachkit.draw.maze.masks import bit_headings, bit_row, letter_of
from teachkit.draw.shapes import line
from teachkit.maze import letters_of
from teachkit.widgets.explorer import Explorer

_KEYS = 6
_WIDTH = 780
_NAMES = {"+ (add)": "+", "| (or)": "|", "^ (exclusive or)": "^", "& (and)": "&"}
_OPERATORS = {
    "|": (operator.or_, "OR: a bit is 1 where either mask has a 1. These keys are in x or y."),
    "&": (operator.and_, "AND: a bit is 1 where both masks have a 1. These keys are in both."),
    "^": (operator.xor, "XOR: a bit is 1 where the masks differ. A key that is in both is lost."),
    "+": (operator.add, "Addition: two 1s in a column carry to the next, which is another key."),
}


def _bit_at(spot: Spot) -> int:
    return 1 << (_KEYS - 1 - spot.cell[1]) if spot.cell else 0


class KeyRing(Explorer):
    """One mask. Click its bits, or count through every mask with the slider."""

    def __init__(self, mask: int = 0b101) -> None:
        super().__init__()
        self._mask = self.slider("mask", mask, 0, 2**_KEYS - 1)
        self.start(150)

    def clicked(self, spot: Spot) -> None:
        self._mask.value ^= _bit_at(spot)

    def scene(self) -> Scene:
        mask = self._mask.value
        picture = column(bit_headings(_KEYS), bit_row("mask", mask, _KEYS, "mask"), gap=4)
        worth = [str(1 << bit) for bit in reversed(range(_KEYS)) if mask >> bit & 1]
        total = f"{' + '.join(worth)} = {mask}" if len(worth) > 1 else str(mask)
        return Scene(
            picture.sized(_WIDTH, picture.height),
            f"Holding {key_set(mask)} is the number {total}, which Python also reads as {mask:#b}.",
            notes={0: "Click a bit to pick its key up or put it down."},
        )


class MaskOperators(Explorer):
    """Two masks whose bits can be clicked, and what an operator makes of them."""

    remembers = ("masks",)

    def __init__(self, x: int = 0b101, y: int = 0b110, sign: str = "|") -> None:
        super().__init__()
        self.masks = {"x": x % 2**_KEYS, "y": y % 2**_KEYS}
        self._sign = self.choice("operator", _NAMES, sign)
        self.start(290)

    def clicked(self, spot: Spot) -> None:
        self.masks[spot.name] ^= _bit_at(spot)

    def scene(self) -> Scene:
        sign, (x, y) = self._sign.value, self.masks.values()
        operation, meaning = _OPERATORS[sign]
        result = operation(x, y)
        if letter_of(_KEYS) in letters_of(result):
            meaning += " Here the carry runs off the left end, to key g."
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
            f"{x} {sign} {y} is {result}. Click the bits of x and y to change them.",
            notes={0: meaning},
        )
