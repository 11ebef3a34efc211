"""Read a Lights Out board from text, lists or an array, and check every cell."""

import re
from functools import partial

import numpy as np

from teachkit._text import Form, Row, Symbols, at, split_grid, unknown
from teachkit.errors import InputError
from teachkit.language import later, say, say_n

HOLE = -1
"""Marks a hole in the array that `read_board` returns. In what it reads, -1 is an error."""

MAX_CELLS = 2000 * 2000
MAX_ROWS = 10_000  # in text or lists; no game has more

_SYMBOLS = (
    dict.fromkeys(["0", ".", "False", "false", "FALSE"], 0)
    | dict.fromkeys(["1", "#", "*", "x", "X", "True", "true", "TRUE"], 1)
    | dict.fromkeys(["_", "None", "null", "--"], HOLE)  # a masked array prints --
)
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*)?(e[+-][0-9]+)?|nan|-?inf(inity)?", re.I | re.A)
_ADVICE = later("write '0' for off and '_' for a hole")
_EXPECTED = later("a cell is off (0 .), on (1 # * x X) or a hole (_)")


def board_form(states: int = 2, known: bool = False) -> Form:
    """If the board's shape is `known`, blocks that add up to it can only be one board."""
    fault = partial(_fault, states=states)
    return Form(MAX_CELLS, MAX_ROWS, False, _ADVICE, fault, lambda cells: not known)


def read_board(
    source: object, *, states: int = 2, symbols: Symbols = None, known: bool = False
) -> np.ndarray:
    """Return a board as a new 2-D integer array: 0 to `states` - 1, and -1 for a hole.

    The source is text, nested lists or any array; a flat list of numbers is one row.
    It marks a hole with `_`, `None` or a masked cell. Numbers are never reduced, and -1
    is refused like any other out of range, since it is what `0 - 1` gives outside GF(2).

    >>> read_board("x.x / _#_")
    array([[ 1,  0,  1],
           [-1,  1, -1]])
    """
    form = board_form(states, known)
    if hasattr(source, "__array__") and not isinstance(source, str):
        array = np.asarray(source)  # drops a galois field, and a mask
        if array.ndim not in (1, 2):
            cause = "a board has rows and columns, but the array's shape is {shape}"
            raise InputError(say(cause, shape=array.shape))
        form.check_size(array.size)
        holes = np.ma.getmask(source)
        if array.dtype.kind in "biuf" and array.size and not symbols:
            return _from_numbers(np.atleast_2d(array), holes, states)
        source = np.ma.array(array, mask=holes).tolist()
    grid = split_grid(source, form, symbols)
    marks = [mark for mark in "#*xX" if any(mark in row for row in grid)]
    if marks and any("1" in row for row in grid):
        cause = (
            "the board has both '1' and {mark!r}, so {mark!r} may mean on, off or a hole: say "
            "which with --symbols (symbols= in Python), as in --symbols '{mark}' _"
        )
        raise InputError(say(cause, mark=marks[0]))
    return _from_tokens(grid)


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


def _from_tokens(grid: list[Row]) -> np.ndarray:
    if all(isinstance(row, str) for row in grid):  # a character a cell: look them all up at once
        codes = np.frombuffer("".join(map(str, grid)).encode("ascii"), dtype=np.uint8)
        table = np.zeros(128, dtype=np.int64)
        for symbol in "23456789" + "".join(token for token in _SYMBOLS if len(token) == 1):
            table[ord(symbol)] = _value(symbol)
        return table[codes].reshape(len(grid), -1)
    values = {token: _value(token) for token in set().union(*grid)}
    return np.array([[values[token] for token in row] for row in grid], dtype=np.int64)


def _value(token: str) -> int:
    return _SYMBOLS[token] if token in _SYMBOLS else int(float(token))


def _fault(token: str, states: int) -> str | None:
    if token in _SYMBOLS:
        return None
    if not _NUMBER.fullmatch(token):
        return unknown(token, _EXPECTED)
    number = float(token)
    return None if number.is_integer() and 0 <= number < states else _not_a_state(token, states)


def _not_a_state(number: str, states: int) -> str:
    cause = say_n(
        "a light with {n} state is a whole number from 0 to {top}, not {value}",
        "a light with {n} states is a whole number from 0 to {top}, not {value}",
        states,
        top=states - 1,
        value=number[:24],
    )
    if states == 2:
        cause = say("a light with 2 states is 0 or 1, not {value}", value=number[:24])
    return f"{cause}; " + say("for a hole write '_' or None") if float(number) == HOLE else cause
