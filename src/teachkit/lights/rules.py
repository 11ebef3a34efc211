"""Rules: which cells a press changes. On a given board, a rule becomes a matrix."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from teachkit.errors import InputError
from teachkit.lights.limits import check_cells, whole_number
from teachkit.lights.reader import read_board

Offset = tuple[int, int]  # (rows down, columns right) from the pressed cell

RULES = ("plus", "block", "ring", "diagonal", "row-column", "square")

DRAWINGS = {
    "plus": "010/111/010",
    "block": "111/111/111",
    "ring": "111/101/111",
    "diagonal": "101/010/101",
}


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
        check_cells(cells.size, 2, "stencil cells")
        if anchor is None:
            if height % 2 == 0 or width % 2 == 0:
                raise InputError(
                    f"a {height}×{width} stencil has no centre cell: pad it with 0s to odd "
                    "sides, or name the pressed cell with Stencil.drawn(..., anchor=(row, column))"
                )
            anchor = (height // 2, width // 2)
        if tuple(anchor) not in np.ndindex(height, width):
            raise InputError(f"the anchor {anchor!r} is no cell of the {height}×{width} stencil")
        offsets = np.argwhere(cells == 1) - np.array(anchor, dtype=int)
        return cls(tuple((down, right) for down, right in offsets.tolist()), must_fit)

    @classmethod
    def rectangle(cls, height: int, width: int) -> "Stencil":
        """The block whose top left is the pressed cell. Only blocks that fit are buttons.

        >>> Stencil.rectangle(1, 2)
        Stencil(offsets=((0, 0), (0, 1)), must_fit=True)
        """
        height, width = whole_number(height, "height", 1), whole_number(width, "width", 1)
        check_cells(height * width, 2, "stencil cells")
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
    if size := re.fullmatch(r"(\d{1,9}) ?[x×] ?(\d{1,9})", name):
        return Stencil.rectangle(int(size[1]), int(size[2]))
    if re.fullmatch(r"[\w -]*", name) and not re.fullmatch(r"[\dx_ ]+", name):
        raise InputError(
            f"unknown rule {rule!r}: use one of {', '.join(RULES)}, a rectangle such as 2x3, "
            "or a drawing such as 010/111/010"
        )
    return Stencil.drawn(rule)


def lights_at(numbers: np.ndarray, cells: np.ndarray, offset: Offset, torus: bool) -> np.ndarray:
    """The number of the light at `offset` from each of `cells`; -1 where there is none."""
    height, width = numbers.shape
    rows, columns = cells[:, 0] + offset[0], cells[:, 1] + offset[1]
    found = numbers[rows % height, columns % width]
    if torus:
        return found
    inside = (0 <= rows) & (rows < height) & (0 <= columns) & (columns < width)
    return np.where(inside, found, -1)


def light_numbers(is_light: np.ndarray) -> np.ndarray:
    """Number the lights in reading order. A hole gets -1."""
    return np.where(is_light, np.cumsum(is_light).reshape(is_light.shape) - 1, -1)


def button_cells(is_light: np.ndarray, stencil: Stencil, torus: bool) -> np.ndarray:
    """Which cells can be pressed: every light, or those where the whole stencil fits."""
    if not stencil.must_fit:
        return is_light
    numbers, cells = light_numbers(is_light), np.argwhere(is_light)
    for offset in stencil.offsets:
        cells = cells[lights_at(numbers, cells, offset, torus) >= 0]
    is_button = np.zeros_like(is_light)
    is_button[cells[:, 0], cells[:, 1]] = True
    return is_button


def grid_effects(
    is_light: np.ndarray, is_button: np.ndarray, stencil: Stencil, torus: bool
) -> np.ndarray:
    """effects[button, light] is 1 if the button changes the light: the transpose of A."""
    numbers, cells = light_numbers(is_light), np.argwhere(is_button)
    effects = np.zeros((len(cells), np.count_nonzero(is_light)), dtype=np.uint8)
    for offset in stencil.offsets:
        lights = lights_at(numbers, cells, offset, torus)
        buttons = np.flatnonzero(lights >= 0)
        effects[buttons, lights[buttons]] = 1
    return effects
