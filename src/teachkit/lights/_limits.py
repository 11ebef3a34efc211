"""How large a job may be, and the checks that refuse a larger one before it starts."""

import math
from numbers import Integral
from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge

MAX_CELLS = 10_000  # any game with two states
MAX_CELLS_MORE_STATES = 900
MAX_SIDE = 2000  # a plain rectangle with the plus rule
MAX_SIDE_MORE_STATES = 300
MAX_STATES = 100
MAX_BYTES = 2**30  # a matrix or a null space
MAX_COMPARED = 2**30  # solutions × buttons, when every solution is looked at
MAX_INT64_ENTRIES = 2**24  # a larger matrix takes one byte an entry
MAX_RECORDED_SIDE = 1024  # of a matrix whose steps are kept: that of a 32×32 board
BOARD_BUDGET = 200_000  # boards in a breadth-first search
TOUR_BUDGET = 500_000  # states in a lamplighter's search


def whole_number(value: Any, name: str, least: int) -> int:
    """`value` as an int, if it is a whole number no smaller than `least`."""
    if type(value) is int and value >= least:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}")
    return int(value)


def checked_states(states: Any) -> int:
    """`states` as an int, if a light can have that many."""
    number = whole_number(states, "states", 2)
    if number > MAX_STATES:
        raise TooLarge(f"states must be no larger than {MAX_STATES}, not {number}")
    return number


def is_prime(number: int) -> bool:
    return all(number % factor for factor in range(2, math.isqrt(number) + 1))


def count_text(count: int, states: int) -> str:
    """A number of solutions, in short.

    >>> count_text(4096, 2), count_text(2**32, 2), count_text(2**30 * 3, 6)
    ('4,096', '2^32', 'about 10^10')
    """
    if count < 10**9:
        return f"{count:,}"
    exponent = round(math.log(count, states))
    return (
        f"{states}^{exponent}" if states**exponent == count else f"about 10^{math.log10(count):.0f}"
    )


def check_cells(count: int, states: int, noun: str = "cells") -> None:
    """Refuse a game that is too large for elimination."""
    limit = MAX_CELLS if states == 2 else MAX_CELLS_MORE_STATES
    side = MAX_SIDE if states == 2 else MAX_SIDE_MORE_STATES
    if count > limit:
        raise TooLarge(
            f"{count:,} {noun} are too many: the limit is {limit:,} with {states} states. Only "
            f"a plus-rule rectangle, without holes or wrapping, may reach {side}×{side}"
        )


def check_rectangle(rows: int, columns: int, states: int = 2) -> None:
    """Refuse a plus-rule rectangle that is too large even for chasing."""
    two = states == 2
    side, cells = (MAX_SIDE, MAX_CELLS) if two else (MAX_SIDE_MORE_STATES, MAX_CELLS_MORE_STATES)
    if max(rows, columns) > side and rows * columns > cells:
        raise TooLarge(
            f"a {rows}×{columns} board is too large: the limit for the plus rule is {side}×{side}"
            + f" with {states} states" * (not two)
        )


def check_table(rows: int, columns: int, name: str) -> None:
    """Refuse a matrix that would not fit in memory."""
    if rows * columns > MAX_BYTES:
        raise TooLarge(
            f"the {name} would have {rows:,} × {columns:,} entries, over the limit of 1 GB; "
            "rank, nullity and solve work without it"
        )


def read_only(array: np.ndarray) -> np.ndarray:
    """The same array, locked: it is cached, so a change would spoil later answers."""
    array.flags.writeable = False
    return array


def integer_table(table: np.ndarray) -> np.ndarray:
    """A matrix as callers get it: read-only, and int64 unless that would be huge."""
    return read_only(
        table.astype(np.int64) if table.size <= MAX_INT64_ENTRIES else table.view("i1")
    )
