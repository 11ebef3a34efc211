"""The textbook forms' arguments, read from any form and checked."""

from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.lights._limits import MAX_RECORDED_SIDE, check_rectangle, whole_number
from teachkit.lights._reader import read_board


def read_matrix(source: Any) -> np.ndarray:
    matrix = read_board(source)
    if matrix.min() < 0:
        raise InputError("a matrix or vector cannot have holes")
    if max(matrix.shape) > MAX_RECORDED_SIDE:
        raise TooLarge(
            f"elimination with recorded steps takes at most {MAX_RECORDED_SIDE} rows and columns; "
            "use Game.from_matrix(A).solve"
        )
    return matrix.astype(int)


def read_vector(source: Any, length: int) -> np.ndarray:
    vector = read_matrix(source).ravel()
    if len(vector) != length:
        raise InputError(f"b needs {length} entries, one for each row of A, but has {len(vector)}")
    return vector


def read_rectangle(source: Any) -> np.ndarray:
    board = read_board(source)
    if board.min() < 0:
        raise InputError("chasing needs a rectangle without holes; use Game.outline(board).solve")
    return board.astype(int)


def read_row(source: Any, columns: int) -> np.ndarray:
    row = read_rectangle(source).ravel()
    if len(row) != columns:
        raise InputError(f"the first row needs {columns} entries, but has {len(row)}")
    return row


def dark_board(rows: int, columns: int) -> np.ndarray:
    rows, columns = whole_number(rows, "rows", 1), whole_number(columns, "columns", 1)
    check_rectangle(rows, columns)
    if columns > MAX_RECORDED_SIDE:
        raise TooLarge(
            f"step-by-step chasing takes at most {MAX_RECORDED_SIDE} columns; use Game.solve"
        )
    return np.zeros((rows, columns), dtype=int)
