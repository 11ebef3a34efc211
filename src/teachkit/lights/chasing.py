"""Chasing the lights: the two-state plus rule on a rectangle, solved a row at a time.

Once a row has been pressed, only the button below a light in that row can still change it.
So the first row of presses decides all the others.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from teachkit.errors import TooLarge
from teachkit.language import say
from teachkit.lights import elimination
from teachkit.lights._inputs import dark_board, read_rectangle, read_row
from teachkit.lights._limits import whole_number

MAX_TABLE_COLUMNS = 16


def press_row(board: np.ndarray, row: int, pressed: np.ndarray) -> None:
    """Press the buttons of one row that `pressed` marks with a 1. Changes `board`."""
    board[row] ^= pressed
    board[row, 1:] ^= pressed[:-1]  # the neighbours to the right
    board[row, :-1] ^= pressed[1:]  # the neighbours to the left
    if row > 0:
        board[row - 1] ^= pressed
    if row + 1 < len(board):
        board[row + 1] ^= pressed


@dataclass(frozen=True, eq=False)
class Chase:
    """One pass down a board: the lights at the start, the presses, the last row left lit."""

    lights: np.ndarray
    presses: np.ndarray
    leftover: np.ndarray

    @property
    def solved(self) -> bool:
        return not self.leftover.any()

    def boards(self) -> Iterator[np.ndarray]:
        """The board after each row of presses, from the top row down."""
        board = self.lights.copy()
        for row, pressed in enumerate(self.presses):
            press_row(board, row, pressed)
            yield board.copy()


def chase(lights: Any, first_row: Any = None) -> Chase:
    """Press `first_row`, if given. Then go down the board, pressing below each lit light.

    >>> chase("100/000/000").leftover
    array([1, 0, 1])
    """
    start = read_rectangle(lights)
    board = start.copy()
    presses = np.zeros_like(board)
    if first_row is not None:
        presses[0] = read_row(first_row, board.shape[1])
        press_row(board, 0, presses[0])
    for row in range(1, len(board)):
        presses[row] = board[row - 1]
        press_row(board, row, presses[row])
    return Chase(start, presses, leftover=board[-1])


def chase_matrix(rows: int, columns: int) -> np.ndarray:
    """The small matrix M: column j is what top button j leaves lit, chased on a dark board.

    Leftovers add up, so pressing the first row t adds M·t to any board's leftover.

    >>> chase_matrix(3, 3)
    array([[0, 1, 1],
           [1, 1, 1],
           [1, 1, 0]])
    """
    dark = dark_board(rows, columns)
    leftovers = [chase(dark, button).leftover for button in np.eye(columns, dtype=int)]
    return np.column_stack(leftovers)


def first_row_table(rows: int, columns: int) -> dict[str, str]:
    """For each leftover that can be cleared, the shortest first row that clears it.

    >>> first_row_table(5, 5)["10001"]
    '11000'
    """
    if whole_number(columns, "columns", 1) > MAX_TABLE_COLUMNS:
        cause = (
            "a table for {columns} columns could have 2^{columns} lines; the limit is {limit} "
            "columns. first_row_for gives any one line of a wider table"
        )
        raise TooLarge(say(cause, columns=columns, limit=MAX_TABLE_COLUMNS))
    M = chase_matrix(rows, columns)
    table: dict[str, str] = {}
    for count in range(columns + 1):
        for buttons in combinations(range(columns), count):
            first_row = np.zeros(columns, dtype=int)
            first_row[list(buttons)] = 1
            leftover = M @ first_row % 2
            table.setdefault(digits(leftover), digits(first_row))
    return table


def first_row_for(rows: int, leftover: Any) -> np.ndarray | None:
    """A first row t that clears this leftover, from M·t = leftover; None if there is none.

    >>> first_row_for(5, "11011")
    array([0, 0, 1, 0, 0])
    """
    leftover = read_rectangle(leftover).ravel()
    return elimination.solve(chase_matrix(rows, len(leftover)), leftover)


def solve_by_chasing(lights: Any) -> Chase | None:
    """Chase, work out the first row from what is left, and chase again. None if unsolvable.

    >>> solve_by_chasing("000/010/000").presses
    array([[0, 1, 0],
           [1, 1, 1],
           [0, 1, 0]])
    """
    trial = chase(lights)
    first_row = first_row_for(len(trial.lights), trial.leftover)
    if first_row is None:
        return None
    return chase(lights, first_row)


def digits(entries: Any) -> str:
    """A row of 0s and 1s as text."""
    return "".join(map(str, np.asarray(entries).tolist()))
