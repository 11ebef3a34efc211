"""Lesson 6's exercises, answered as learners answer them."""

import re
from fractions import Fraction

import numpy as np
import pytest

from teachkit.exercises.lesson06 import exercises


def with_lists(matrix, add=lambda a, b: (a + b) % 2, stop=False, above=True):
    rows, top = matrix.tolist(), 0
    for column in range(len(rows[0])):
        for found in range(top, len(rows)):
            if rows[found][column] == 1:
                break
        else:
            if stop:
                break
            continue
        rows[top], rows[found] = rows[found], rows[top]
        for other in range(0 if above else top, len(rows)):
            if other != top and rows[other][column] == 1:
                rows[other] = list(map(add, rows[other], rows[top]))
        top += 1
    return rows, top


def clear(M, top, column):
    for row in range(len(M)):
        if row != top and M[row, column]:
            M[row] = M[row] ^ M[top]


def never_swaps(matrix):
    M, top = matrix.copy(), 0
    for column in range(M.shape[1]):
        if top < len(M) and M[top, column]:
            clear(M, top, column)
            top += 1
    return M, top


def down_the_diagonal(matrix):
    M, pivots = matrix.copy(), 0
    for i in range(min(M.shape)):
        if M[i:, i].any():
            j = i + M[i:, i].argmax()
            M[[i, j]] = M[[j, i]]
            clear(M, i, i)
            pivots += 1
    return M, pivots


def swaps_views(matrix, order=1):
    M, top = matrix.copy(), 0
    for column in range(M.shape[1]):
        if M[top:, column].any():
            found = top + M[top:, column].argmax()
            i, j = (top, found)[::order]
            M[i], M[j] = M[j], M[i]
            clear(M, top, column)
            top += 1
    return M, top


def with_fractions(matrix):
    M, top = matrix.astype(object) * Fraction(1), 0
    for column in range(M.shape[1]):
        found = [row for row in range(top, len(M)) if M[row, column] != 0]
        if found:
            M[[top, found[0]]] = M[[found[0], top]]
            M[top] = M[top] / M[top, column]
            for row in set(range(len(M))) - {top}:
                M[row] = M[row] - M[row, column] * M[top]
            top += 1
    return M.astype(float), top


def counts_the_sums(matrix):
    sums = {0}
    for row in matrix.tolist():
        number = int("".join(map(str, row)), 2)
        sums |= {number ^ other for other in sums}
    return len(sums).bit_length() - 1


MISTAKES = [
    (with_fractions, "real arithmetic"),
    (lambda M: with_lists(M, add=lambda a, b: a + b), "real arithmetic"),
    (lambda M: with_lists(M, add=lambda a, b: a - b), "real arithmetic"),
    (never_swaps, "no swap"),
    (lambda M: with_lists(M, stop=True), "stops"),
    (down_the_diagonal, "diagonal"),
    (swaps_views, "copied row"),
    (lambda M: swaps_views(M, order=-1), "copied row"),
]


@pytest.mark.parametrize("name, part", [("row_reduce", 0), ("gf2_rank", 1)])
@pytest.mark.parametrize("theirs, mistake", MISTAKES)
def test_a_mistake_gets_its_own_name_and_a_picture(name, part, theirs, mistake):
    result = getattr(exercises, name).check(lambda matrix: theirs(matrix)[part])
    assert not result.passed and result.mistake == mistake
    assert result.scene is not None


@pytest.mark.parametrize(
    "name, answer, mistake",
    [
        ("row_sum", [1, 1, 2, 2, 2], "real arithmetic"),
        ("row_sum", [1, 1, 0, 0], "b left"),
        ("row_sum", 11000, "text"),
        ("row_reduce", lambda M: with_lists(M, above=False)[0], "below only"),
        ("row_reduce", lambda M: with_lists(M)[0][::-1], "no swap"),
        ("row_reduce", lambda M: M, None),
        ("cancelling", "00000/00000", None),
        ("cancelling", "10100/10100", None),
        ("solvable_boards", 8, "free"),
        ("gf2_rank", lambda M: np.linalg.matrix_rank(M), "real arithmetic"),
        ("gf2_rank", lambda M: sum(any(row) for row in M), "not reduced"),
    ],
)
def test_other_wrong_answers(name, answer, mistake):
    result = getattr(exercises, name).check(answer)
    assert not result.passed and result.mistake == mistake


@pytest.mark.parametrize(
    "name, answer",
    [
        ("row_sum", (1, 1, 0, 0, 0)),
        ("row_reduce", lambda M: with_lists(M)[0]),
        ("row_reduce", lambda M: np.array(with_lists(M)[0], dtype=bool)),
        ("cancelling", [[1, 0, 1, 0, 1]] * 2),
        ("gf2_rank", counts_the_sums),
    ],
)
def test_another_right_answer_passes(name, answer):
    assert getattr(exercises, name).check(answer).passed


def test_the_presses_in_the_learners_matrix_are_played():
    right = exercises.row_reduce.check(lambda M: with_lists(M)[0])
    assert re.search("4 presses.* off", right.scene.caption)
    wrong = exercises.row_reduce.show(lambda M: never_swaps(M)[0], case=exercises.row_reduce.demo)
    assert not wrong.passed and wrong.scene.steps > 0
