"""Equations modulo any number, where elimination may find nothing that it can divide by.

Euclid's algorithm needs no division. Taking the smaller entry from the larger, again and again,
leaves one of them 0. Doing that to whole rows, and then to whole columns, makes a matrix diagonal,
and each equation then has one unknown. With one more step this would be the Smith normal form.
"""

from typing import Any

import numpy as np


def diagonal_form(A: Any, states: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, D and V such that U·A·V = D is diagonal. U and V can be undone, modulo `states`.

    >>> U, D, V = diagonal_form([[2, 0], [3, 3]], 6)
    >>> D.tolist(), bool((U @ [[2, 0], [3, 3]] @ V % 6 == D).all())
    ([[1, 0], [0, 0]], True)
    """
    D = np.array(A, dtype=np.int64) % states
    U, V = np.eye(D.shape[0], dtype=np.int64), np.eye(D.shape[1], dtype=np.int64)
    k = 0
    while D[k:, k:].any():
        rest = np.where(D[k:, k:] > 0, D[k:, k:], states)
        row, column = np.add(np.unravel_index(rest.argmin(), rest.shape), k)
        for matrix, record, smallest in (D, U, row), (D.T, V.T, column):  # rows, then columns
            for each in matrix, record:
                each[[k, smallest]] = each[[smallest, k]]
        for matrix, record in (D, U), (D.T, V.T):
            times = matrix[k + 1 :, k] // matrix[k, k]
            for each in matrix, record:
                each[k + 1 :] = (each[k + 1 :] - np.outer(times, each[k])) % states
        if not D[k + 1 :, k].any() and not D[k, k + 1 :].any():
            k += 1  # otherwise a remainder is left, which is smaller still: go round again
    return U, D, V
