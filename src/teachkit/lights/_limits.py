"""How large a job may be, and the checks that refuse a larger one before it starts."""

import math
from numbers import Integral
from typing import Any

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.language import later, number, say

MAX_CELLS = 10_000  # any game with two states
MAX_CELLS_MORE_STATES = 900
MAX_SIDE = 2000  # a plain rectangle with the plus rule
MAX_SIDE_MORE_STATES = 300
MAX_STATES = 100
MAX_BYTES = 2**30  # a matrix or a null space
MAX_COMPARED = 2**30  # solutions × buttons, when every solution is looked at
MAX_INT64_ENTRIES = 2**24  # a larger matrix takes one byte an entry
MAX_RECORDED_SIDE = 1024  # of a matrix whose steps are kept: that of a 32×32 board
LONG_COUNT = 10**9  # from here on, a number of solutions is written as a power
BOARD_BUDGET = 200_000  # boards in a breadth-first search
TOUR_BUDGET = 500_000  # states in a lamplighter's search


def whole_number(value: Any, name: str, least: int) -> int:
    """`value` as an int, if it is a whole number no smaller than `least`."""
    if type(value) is int and value >= least:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        cause = "{name} must be a whole number, {least} or more, not {value!r}"
        raise InputError(say(cause, name=name, least=least, value=value))
    return int(value)


def checked_states(states: Any) -> int:
    """`states` as an int, if a light can have that many."""
    states = whole_number(states, "states", 2)
    if states > MAX_STATES:
        cause = "states must be no larger than {limit}, not {states}"
        raise TooLarge(say(cause, limit=MAX_STATES, states=states))
    return states


def is_prime(n: int) -> bool:
    return all(n % factor for factor in range(2, math.isqrt(n) + 1))


def count_text(count: int, states: int) -> str:
    """A number of solutions, in short.

    >>> count_text(4096, 2), count_text(2**32, 2), count_text(2**30 * 3, 6)
    ('4,096', '2^32', 'about 10^10')
    """
    if count < LONG_COUNT:
        return number(count)
    exponent = round(math.log(count, states))
    if states**exponent == count:
        return f"{states}^{exponent}"
    return say("about 10^{power:.0f}", power=math.log10(count))


def _limits(states: int) -> tuple[int, int]:
    """The most cells of any game, and the longest side of a plus-rule rectangle."""
    return (MAX_CELLS, MAX_SIDE) if states == 2 else (MAX_CELLS_MORE_STATES, MAX_SIDE_MORE_STATES)


def check_cells(count: int, states: int, fault: str = later("{n:,} cells are too many")) -> None:
    """Refuse a game that is too large for elimination."""
    cells, side = _limits(states)
    if count > cells:
        limit = (
            "the limit is {cells:,} with {states} states. Only a plus-rule rectangle, "
            "without holes or wrapping, may reach {side}×{side}"
        )
        raise TooLarge(
            f"{say(fault, n=count)}: {say(limit, cells=cells, states=states, side=side)}"
        )


def check_rectangle(rows: int, columns: int, states: int = 2) -> None:
    """Refuse a plus-rule rectangle that is too large even for chasing."""
    cells, side = _limits(states)
    if max(rows, columns) > side and rows * columns > cells:
        cause = (
            "a {rows}×{columns} board is too large: the limit for the plus rule is {side}×{side} "
            "with {states} states"
        )
        raise TooLarge(say(cause, rows=rows, columns=columns, side=side, states=states))


def check_table(rows: int, columns: int) -> None:
    """Refuse a matrix or a null space that would not fit in memory."""
    if rows * columns > MAX_BYTES:
        cause = (
            "that matrix would have {rows:,} × {columns:,} entries, over the limit of 1 GB; rank, "
            "nullity and solve work without it"
        )
        raise TooLarge(say(cause, rows=rows, columns=columns))


def read_only(array: np.ndarray) -> np.ndarray:
    """The same array, locked: it is cached, so a change would spoil later answers."""
    array.flags.writeable = False
    return array


def integer_table(table: np.ndarray) -> np.ndarray:
    """A matrix as callers get it: read-only, and int64 unless that would be huge."""
    return read_only(
        table.astype(np.int64) if table.size <= MAX_INT64_ENTRIES else table.view("i1")
    )
