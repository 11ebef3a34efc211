"""Read a Lights Out board from text, lists or an array, and check every cell."""

import re

import numpy as np

from teachkit.errors import InputError
from teachkit.text import Row, at, check_size, split_grid, unknown

HOLE = -1
"""Marks a hole in the array that `read_board` returns. In what it reads, -1 is an error."""

MAX_CELLS = 2000 * 2000

_SYMBOLS = (
    dict.fromkeys(["0", ".", "False", "false", "FALSE"], 0)
    | dict.fromkeys(["1", "#", "*", "x", "X", "True", "true", "TRUE"], 1)
    | dict.fromkeys(["_", "None", "null", "--"], HOLE)  # a masked array prints --
)
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*)?(e[+-][0-9]+)?")
_BLANK = "write '0' for off and '_' for a hole"
_EXPECTED = "a cell is off (0 .), on (1 # * x X) or a hole (_)"


def read_board(source: object, *, states: int = 2) -> np.ndarray:
    """Return a board as a new 2-D integer array: 0 to `states` - 1, and -1 for a hole.

    The source is text, nested lists or any array; a flat list of numbers is one row.
    It marks a hole with `_`, `None` or a masked cell. Numbers are never reduced, and -1
    is refused like any other out of range, since it is what `0 - 1` gives outside GF(2).

    >>> read_board("x.x / _1_")
    array([[ 1,  0,  1],
           [-1,  1, -1]])
    """
    if hasattr(source, "__array__"):
        array = np.asarray(source)  # drops a galois field, and a mask
        if array.ndim not in (1, 2):
            raise InputError(
                f"a board has rows and columns, but the array's shape is {array.shape}"
            )
        check_size(1, array.size, noun="board", limit=MAX_CELLS)
        holes = np.ma.getmask(source)
        if array.dtype.kind in "biuf" and array.size:
            return _from_numbers(np.atleast_2d(array), holes, states)
        source = np.ma.array(array, mask=holes).tolist()
    grid = split_grid(source, noun="board", blank=_BLANK, limit=MAX_CELLS, header=False)
    return _from_tokens(grid, states)


def _from_numbers(array: np.ndarray, holes: np.ndarray | np.bool_, states: int) -> np.ndarray:
    if holes.any():
        array = np.where(holes, 0, array)
    valid = (array >= 0) & (array < states)
    if array.dtype.kind == "f":
        valid &= array == np.floor(array)
    if not valid.all():
        r, c = divmod(int(valid.argmin()), array.shape[1])
        raise at(r, c, _not_a_state(str(array[r, c]), states))
    board = array.astype(np.int64)
    if holes.any():
        board[holes.reshape(board.shape)] = HOLE
    return board


def _from_tokens(grid: list[Row], states: int) -> np.ndarray:
    values: dict[str, int] = {}
    board = np.empty((len(grid), len(grid[0])), dtype=np.int64)
    for r, row in enumerate(grid):
        for token in sorted(set(row) - values.keys(), key=row.index):
            values[token] = _value(token, states, r, row.index(token))
        board[r] = list(map(values.__getitem__, row))
    return board


def _value(token: str, states: int, r: int, c: int) -> int:
    if token in _SYMBOLS:
        return _SYMBOLS[token]
    if not token.strip():
        raise at(r, c, f"the cell is blank: {_BLANK}")
    if not _NUMBER.fullmatch(token):
        raise at(r, c, unknown(token, _EXPECTED))
    number = float(token)
    if not (number.is_integer() and 0 <= number < states):
        raise at(r, c, _not_a_state(token, states))
    return int(number)


def _not_a_state(number: str, states: int) -> str:
    allowed = "0 or 1" if states == 2 else f"a whole number from 0 to {states - 1}"
    cause = f"a light with {states} states is {allowed}, not {number[:24]}"
    if float(number) == HOLE:
        return f"{cause}; for a hole write '_' or None"
    return cause
