"""Counting the presses of every solution at once.

The solutions are x plus each sum of quiet patterns. Half of the patterns are summed in
every way into a table, and numpy adds that whole table to each sum of the other half.
With two states, 64 buttons share one word, and `np.bitwise_count` counts their presses.
"""

from collections.abc import Iterator

import numpy as np

Orders = tuple[int, ...]  # how many of each pattern add up to 0, if that is not `states` for all

TABLE_ENTRIES = 2**16  # a table of this size stays in the processor's cache


def pack_words(vectors: np.ndarray) -> np.ndarray:
    """Rows of 0s and 1s as rows of 64-bit words."""
    rows, length = vectors.shape
    padded = np.zeros((rows, length + -length % 64), dtype=np.uint8)
    padded[:, :length] = vectors
    return np.packbits(padded, axis=1).view(np.uint64)


def add(first: np.ndarray, second: np.ndarray, states: int) -> np.ndarray:
    """Add packed words (two states), or unsigned bytes modulo `states`."""
    if states == 2:
        return first ^ second
    total = first + second
    return np.minimum(total, total - np.uint8(states))  # below 0 wraps round to a large byte


def all_sums(
    start: np.ndarray, patterns: np.ndarray, states: int, orders: Orders = ()
) -> np.ndarray:
    """`start` plus each sum of the patterns, one in each column, in counting order."""
    sums = start[:, None]
    for pattern, order in zip(
        patterns[::-1], (orders or (states,) * len(patterns))[::-1], strict=True
    ):
        blocks = [sums]
        for _ in range(order - 1):
            blocks.append(add(blocks[-1], pattern[:, None], states))
        sums = np.concatenate(blocks, axis=1)
    return sums


def press_totals(
    x: np.ndarray, patterns: np.ndarray, states: int, orders: Orders = ()
) -> Iterator[np.ndarray]:
    """The number of presses in each solution, a block at a time, in counting order."""
    vectors = np.vstack([x.astype(np.uint8), patterns])
    if states == 2:
        vectors = pack_words(vectors)
    start, patterns = vectors[0], vectors[1:]
    outer = len(patterns) // 2
    while outer > 0 and states ** (len(patterns) - outer + 1) * len(start) <= TABLE_ENTRIES:
        outer -= 1
    table = all_sums(np.zeros_like(start), patterns[outer:], states, orders[outer:])
    total_type = np.uint16 if len(x) * (states - 1) < 2**16 else np.uint32
    for offset in all_sums(start, patterns[:outer], states, orders[:outer]).T:
        solutions = add(table, offset[:, None], states)
        presses = np.bitwise_count(solutions) if states == 2 else solutions
        yield presses.sum(axis=0, dtype=total_type)


def lightest_amounts(x: np.ndarray, patterns: np.ndarray, states: int, orders: Orders) -> list[int]:
    """How much of each pattern to add to x, to leave the fewest presses."""
    candidates = []
    for block, totals in enumerate(press_totals(x, patterns, states, orders)):
        place = int(totals.argmin())
        candidates.append((int(totals[place]), block * len(totals) + place))
    _, index = min(candidates)
    return [int(digit) for digit in np.unravel_index(index, orders)]


def lightest(x: np.ndarray, patterns: np.ndarray, states: int, orders: Orders = ()) -> np.ndarray:
    """The member of x + span(patterns) with the fewest presses.

    >>> lightest(np.array([1, 1, 0]), np.array([[1, 1, 1]], dtype=np.uint8), 2)
    array([0, 0, 1])
    """
    amounts = lightest_amounts(x, patterns, states, orders or (states,) * len(patterns))
    return (x + np.array(amounts, np.int64) @ patterns) % states
