"""Rules: which cells a press changes. On a given board, a rule becomes a matrix."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from teachkit.errors import InputError
from teachkit.language import later, say
from teachkit.lights._limits import check_cells, whole_number
from teachkit.lights._reader import read_board

Offset = tuple[int, int]  # (rows down, columns right) from the pressed cell

RULES: tuple[str, ...] = (
    later("plus"),
    later("block"),
    later("ring"),
    later("diagonal"),
    later("row-column"),
    later("square"),
)

DRAWINGS = {
    "plus": "010/111/010",
    "block": "111/111/111",
    "ring": "111/101/111",
    "diagonal": "101/010/101",
}
_TOO_MANY = later("{n:,} stencil cells are too many")


@dataclass(frozen=True)
class Stencil:
    """The cells that a press changes, as offsets from the pressed cell.

    What falls off the board or on a hole is ignored, unless `must_fit` is set: then such
    a cell is no button. A stencil that wraps round a small torus and covers a light twice
    changes it once.
    """

    offsets: tuple[Offset, ...]
    must_fit: bool = False

    @classmethod
    def drawn(
        cls, drawing: Any, *, anchor: Offset | None = None, must_fit: bool = False
    ) -> "Stencil":
        """A stencil drawn like a board. The pressed cell is `anchor`, or else the centre.

        >>> Stencil.drawn("000/011/010").offsets
        ((0, 0), (0, 1), (1, 0))
        """
        cells = read_board(drawing)
        height, width = cells.shape
        check_cells(cells.size, 2, _TOO_MANY)
        if anchor is None:
            if height % 2 == 0 or width % 2 == 0:
                cause = (
                    "a {height}×{width} stencil has no centre cell: pad it with 0s to odd sides, "
                    "or name the pressed cell with Stencil.drawn(..., anchor=(row, column))"
                )
                raise InputError(say(cause, height=height, width=width))
            anchor = (height // 2, width // 2)
        if tuple(anchor) not in np.ndindex(height, width):
            cause = "the anchor {anchor!r} is no cell of the {height}×{width} stencil"
            raise InputError(say(cause, anchor=anchor, height=height, width=width))
        offsets = np.argwhere(cells == 1) - np.array(anchor, dtype=int)
        return cls(tuple((down, right) for down, right in offsets.tolist()), must_fit)

    @classmethod
    def rectangle(cls, height: int, width: int) -> "Stencil":
        """The block whose top left is the pressed cell. Only blocks that fit are buttons.

        >>> Stencil.rectangle(1, 2)
        Stencil(offsets=((0, 0), (0, 1)), must_fit=True)
        """
        height, width = whole_number(height, "height", 1), whole_number(width, "width", 1)
        check_cells(height * width, 2, _TOO_MANY)
        return cls.drawn(np.ones((height, width), dtype=int), anchor=(0, 0), must_fit=True)


def stencil_for(rule: Any, rows: int, columns: int) -> Stencil:
    """The stencil for a rule's name, a rectangle's size such as "2x3", or a drawing."""
    if isinstance(rule, Stencil):
        return rule
    if not isinstance(rule, str):
        return Stencil.drawn(rule)
    name = rule.strip().lower()
    if name in DRAWINGS:
        return Stencil.drawn(DRAWINGS[name])
    if name == "square":
        return Stencil.rectangle(2, 2)
    if name == "row-column":
        check_cells(rows * columns, 2)
        across = [(0, right) for right in range(1 - columns, columns)]
        upright = [(down, 0) for down in range(1 - rows, rows) if down != 0]
        return Stencil(tuple(sorted(across + upright)))
    if size := re.fullmatch(r"(\d{1,9}) ?[xх×] ?(\d{1,9})", name):
        return Stencil.rectangle(int(size[1]), int(size[2]))
    if re.fullmatch(r"[\w -]*", name) and not re.fullmatch(r"[\dx_ ]+", name):
        cause = (
            "unknown rule {rule!r}: use one of {rules}, a rectangle such as 2x3, or a drawing such "
            "as 010/111/010"
        )
        raise InputError(say(cause, rule=rule, rules=", ".join(RULES)))
    return Stencil.drawn(rule)


def lights_reached(is_light: np.ndarray, stencil: Stencil, torus: bool) -> Iterator[np.ndarray]:
    """For each offset, a board of the light that each cell reaches: its number, or -1."""
    height, width = is_light.shape
    numbers = np.where(is_light, np.cumsum(is_light).reshape(height, width) - 1, -1)
    # The board lies in the middle of nine: copies of it on a torus, otherwise empty ones.
    nine = np.tile(numbers, (3, 3)) if torus else np.full((3 * height, 3 * width), -1)
    nine[height : 2 * height, width : 2 * width] = numbers
    for down, right in stencil.offsets:
        if torus:
            down, right = down % height, right % width
        top = height + max(-height, min(down, height))
        left = width + max(-width, min(right, width))
        yield nine[top : top + height, left : left + width]


def button_cells(is_light: np.ndarray, stencil: Stencil, torus: bool) -> np.ndarray:
    """Which cells can be pressed: every light, or those where the whole stencil fits."""
    is_button = is_light.copy()
    if stencil.must_fit:
        for reached in lights_reached(is_light, stencil, torus):
            is_button &= reached >= 0
    return is_button


def grid_effects(
    is_light: np.ndarray, is_button: np.ndarray, stencil: Stencil, torus: bool
) -> np.ndarray:
    """effects[button, light] is 1 if the button changes the light: the transpose of A."""
    buttons = np.arange(np.count_nonzero(is_button))
    effects = np.zeros((len(buttons), np.count_nonzero(is_light) + 1), dtype=np.uint8)
    for reached in lights_reached(is_light, stencil, torus):
        effects[buttons, reached[is_button]] = 1
    return effects[:, :-1]  # the spare last column took every -1
