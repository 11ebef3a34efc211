"""The textbook forms' arguments, read from any form and checked."""

from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.language import say
from teachkit.lights._limits import MAX_RECORDED_SIDE, check_rectangle, whole_number
from teachkit.lights._reader import read_board


def read_matrix(source: Any) -> np.ndarray:
    matrix = read_board(source)
    if matrix.min() < 0:
        raise InputError(say("a matrix or vector cannot have holes"))
    if max(matrix.shape) > MAX_RECORDED_SIDE:
        cause = (
            "elimination with recorded steps takes at most {limit} rows and columns; use "
            "Game.from_matrix(A).solve"
        )
        raise TooLarge(say(cause, limit=MAX_RECORDED_SIDE))
    return matrix.astype(int)


def read_vector(source: Any, length: int) -> np.ndarray:
    vector = read_matrix(source).ravel()
    if len(vector) != length:
        cause = "b needs {length} entries, one for each row of A, but has {n}"
        raise InputError(say(cause, length=length, n=len(vector)))
    return vector


def read_rectangle(source: Any) -> np.ndarray:
    board = read_board(source)
    if board.min() < 0:
        cause = "chasing needs a rectangle without holes; use Game.outline(board).solve"
        raise InputError(say(cause))
    return board.astype(int)


def read_row(source: Any, columns: int) -> np.ndarray:
    row = read_rectangle(source).ravel()
    if len(row) != columns:
        cause = "the first row needs {columns} entries, but has {n}"
        raise InputError(say(cause, columns=columns, n=len(row)))
    return row


def dark_board(rows: int, columns: int) -> np.ndarray:
    rows, columns = whole_number(rows, "rows", 1), whole_number(columns, "columns", 1)
    check_rectangle(rows, columns)
    if columns > MAX_RECORDED_SIDE:
        cause = "step-by-step chasing takes at most {limit} columns; use Game.solve"
        raise TooLarge(say(cause, limit=MAX_RECORDED_SIDE))
    return np.zeros((rows, columns), dtype=int)
