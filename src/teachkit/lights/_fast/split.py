"""The fewest presses on a two-state grid, where the solutions are too many to look at one by one.

Colour the buttons in four classes, by whether their row and their column are even. On one class
the quiet patterns have only about half as many independent shapes, so a table can hold that class's
presses for every solution. Any two classes then all but fix the solution. A light solution is light
on its two best classes, so go through pairs of table entries, lightest first, until no pair that is
left could belong to a better one. That takes about 2^(nullity / 2) steps.
"""

from itertools import combinations, count, product
from typing import Any

import numpy as np

from teachkit.lights._fast.elimination import Basis
from teachkit.lights._fast.span import all_sums

MOST_PATTERNS = 46
MOST_BITS = 24  # of a table's index
MOST_BUTTONS = 20_000
MOST_TRIES = 100_000_000


def _parity(numbers: np.ndarray, mask: int) -> np.ndarray:
    return (np.bitwise_count(numbers & mask) & 1).astype(np.int64)


def _linear(images: list[int], numbers: np.ndarray) -> np.ndarray:
    """For each number, the XOR of the images of its bits."""
    result = np.zeros(numbers.shape, np.int64)
    for first in range(0, len(images), 12):
        some = np.array(images[first : first + 12][::-1], np.int64)[:, None]
        table = all_sums(np.zeros(1, np.int64), some, 2)[0]
        result ^= table.take(numbers >> first & len(table) - 1)
    return result


def _transposed(rows: list[int], width: int) -> list[int]:
    return [sum((row >> bit & 1) << n for n, row in enumerate(rows)) for bit in range(width)]


class _Class:
    """Some of the buttons. A button's `cover` has a bit for each pattern that presses it."""

    def __init__(self, covers: np.ndarray, x: np.ndarray) -> None:
        self._covers, self._place = np.unique(covers, return_inverse=True)
        self._x = x
        self.basis: list[int] = []
        left = self._covers.copy()
        self._index = np.zeros_like(left)  # each cover, as a sum of the basis
        while top := int(left.max(initial=0)):
            has_it = left >> top.bit_length() - 1 & 1
            left ^= has_it * top
            self._index |= has_it << len(self.basis)
            self.basis.append(top)

    def tabulate(self) -> None:
        """`extra[i]` is the presses above the fewest, by a Walsh–Hadamard transform."""
        signs = np.bincount(self._index[self._place], 1 - 2 * self._x, 1 << len(self.basis))
        table = signs.astype(np.float32)
        for done in range(0, len(self.basis), 4):
            digits = np.arange(1 << min(4, len(self.basis) - done))
            hadamard = 1 - 2 * _parity(digits[:, None] & digits, -1).astype(np.float32)
            table = (hadamard @ table.reshape(-1, len(digits)).T).ravel()
        self.extra = ((table.max() - table) / 2).astype(np.int32)
        self._levels: dict[int, np.ndarray] = {}

    def level(self, number: int, depth: int = 1) -> np.ndarray:
        """The indices whose extra presses, divided by `depth`, come to this number."""
        if number not in self._levels:
            low = number * depth
            self._levels[number] = np.flatnonzero((self.extra >= low) & (self.extra < low + depth))
        return self._levels[number]


def lightest_amounts(x: np.ndarray, patterns: np.ndarray, cells: np.ndarray) -> list[int] | None:
    """Which patterns to add to x, given each button's (row, column); None if that is too hard."""
    nullity = len(patterns)
    covers = np.zeros(len(x), np.int64)
    for pattern in patterns:  # the first is the highest bit, so ties go as in counting order
        covers = covers << 1 | pattern
    x = x.astype(np.int64)
    colours = cells[:, 0] % 2 * 2 + cells[:, 1] % 2
    classes = [_Class(covers[colours == colour], x[colours == colour]) for colour in range(4)]
    pairs = [
        (one, other, Basis(_transposed(one.basis + other.basis, nullity)))
        for one, other in combinations(classes, 2)
    ]
    if max(len(each.basis) for each in classes) > MOST_BITS:
        return None
    if max(len(basis.quiet) for _, _, basis in pairs) > 4:
        return _by_one_table(covers, x, nullity)
    for each in classes:
        each.tabulate()
    chosen = _by_pairs(classes, pairs, nullity)
    return None if chosen is None else _digits(chosen, nullity)


def _digits(number: int, length: int) -> list[int]:
    return [number >> bit & 1 for bit in reversed(range(length))]


def _by_one_table(covers: np.ndarray, x: np.ndarray, nullity: int) -> list[int] | None:
    if nullity > MOST_BITS:
        return None
    whole = _Class(covers, x)
    whole.tabulate()
    amounts = _linear(_inverse(Basis(_transposed(whole.basis, nullity)), nullity), whole.level(0))
    return _digits(int(amounts.min()), nullity)


def _inverse(basis: Basis, bits: int) -> list[int]:
    """For each bit of an index, amounts whose sum gives any index that can be had at all."""
    images = []
    for bit in range(bits):
        vector = 1 << bit + basis.width
        for length in sorted(basis.pivots, reverse=True):
            if vector >> length - 1 & 1:
                vector ^= basis.pivots[length]
        images.append(vector & (1 << basis.width) - 1)
    return images


def _by_pairs(classes: list[_Class], pairs: list, nullity: int) -> int | None:
    indexers = [_transposed(each.basis, nullity) for each in classes]
    inverses = [_inverse(basis, len(one.basis + other.basis)) for one, other, basis in pairs]
    best, tries = (1 << 60, 0), 0  # the extra presses, and the amounts
    depth = 1 + int(max(each.extra[:: 1 + len(each.extra) // 999].std() for each in classes) / 5)
    for together in count():
        if 2 * together * depth > best[0]:  # what is unseen is this heavy on any two classes
            return best[1]
        for ((one, other, basis), inverse), part in product(
            zip(pairs, inverses, strict=True), range(together + 1)
        ):
            firsts, seconds = one.level(part, depth), other.level(together - part, depth)
            if not (len(firsts) and len(seconds)):
                continue
            if (tries := tries + (len(firsts) * len(seconds) << len(basis.quiet))) > MOST_TRIES:
                return None
            loose = _linear(basis.quiet, np.arange(1 << len(basis.quiet)))
            firsts = (_linear(inverse[: len(one.basis)], firsts)[:, None] ^ loose).ravel()
            seconds = _linear(inverse[len(one.basis) :], seconds)
            totals: Any = sum(
                each.extra.take(_linear(indexer, firsts)[:, None] ^ _linear(indexer, seconds))
                for each, indexer in zip(classes, indexers, strict=True)
            )
            if (least := int(np.min(totals))) <= best[0]:
                rows, columns = np.nonzero(totals == least)
                best = min(best, (least, int((firsts[rows] ^ seconds[columns]).min())))
    return None
