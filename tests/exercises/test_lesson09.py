"""Lesson 9's exercises, answered as learners answer them."""

from itertools import product

import numpy as np
import pytest

from teachkit.exercises.lesson09 import exercises
from teachkit.lights.elimination import solve


def by_trying(buttons, lights, target):
    for x in product([True, False], repeat=len(buttons)):
        on = {light for light, state in enumerate(lights) if state}
        for pressed, changed in zip(x, buttons, strict=True):
            on ^= set(changed) if pressed else set()
        if on == {light for light, state in enumerate(target) if state}:
            return x
    return None


def rows_of(buttons, lights):
    return np.array([[int(n in changed) for n in range(len(lights))] for changed in buttons])


def a_row_for_each_button(buttons, lights, target):
    return solve(rows_of(buttons, lights), np.array(lights) ^ target)


def indices_swapped(buttons, lights, target):
    A = np.zeros((len(lights), len(lights)), dtype=int)
    for button, changed in enumerate(buttons):
        A[button, changed] = 1
    return solve(A, np.array(lights) ^ target)


def always_square(buttons, lights, target):
    A = np.zeros((len(lights), len(lights)), dtype=int)
    for button, changed in enumerate(buttons):
        A[changed, button] = 1
    return solve(A, np.array(lights) ^ target)


def clears(buttons, lights, target):
    return solve(rows_of(buttons, lights).T, np.array(lights))


def draws(buttons, lights, target):
    return solve(rows_of(buttons, lights).T, np.array(target))


def subtracts(buttons, lights, target):
    return solve(rows_of(buttons, lights).T, [t - on for t, on in zip(target, lights, strict=True)])


def windows(bits, size):
    return np.array([bits[start : start + size] for start in range(size)])


def taps_from_the_last_tick(bits, size):
    return solve(windows(bits, size)[::-1], bits[: size - 1 : -1]).tolist()


def taps_one_early(bits, size):
    return solve(windows(bits, size), bits[size - 1 : -1])


def taps_newest_first(bits, size):
    return solve(windows(bits, size)[:, ::-1], bits[size:])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("domino_solutions", "64"),
        ("reach", by_trying),
        ("stubborn", [[1, 0, 1], [0, 1, 0], [1, 0, 0]]),
        ("undoing", np.array([[2, 1, 0], [0, 0, 0], [0, 2, 0]])),
        ("find_taps", taps_from_the_last_tick),
    ],
)
def test_another_right_answer_passes(name, answer):
    result = getattr(exercises, name).check(answer)
    assert result.passed, result.message
    assert result.scene or name == "domino_solutions"


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("domino_solutions", 2 ** (12 - 11), "lights"),
        ("domino_solutions", 17 - 11, "nullity"),
        ("domino_solutions", 2048, "boards"),
        ("reach", a_row_for_each_button, "transposed"),
        ("reach", indices_swapped, "transposed"),
        ("reach", always_square, "square"),
        ("reach", clears, "no target"),
        ("reach", draws, "no start"),
        ("reach", lambda buttons, lights, target: [1] * len(buttons), None),
        ("stubborn", "101/010/101", "symmetric"),
        ("stubborn", "000/011/010", "full rank"),
        ("stubborn", "000/000/000", None),
        ("stubborn", "01110", None),
        ("undoing", "120/000/010", "same again"),
        ("undoing", "110/000/010", None),
        ("find_taps", taps_one_early, "one early"),
        ("find_taps", taps_newest_first, "backwards"),
        ("find_taps", lambda bits, size: [0] * size, None),
    ],
)
def test_each_mistake_gets_its_own_message(name, answer, mistake):
    result = getattr(exercises, name).check(answer)
    assert (result.status, result.mistake) == ("wrong", mistake), result.message


def test_a_transposed_matrix_fails_first_on_a_lopsided_rule_and_its_presses_play():
    result = exercises.reach.check(a_row_for_each_button)
    buttons, lights, _ = exercises.reach.case
    A = rows_of(buttons, lights)
    assert A.shape == A.T.shape and not np.array_equal(A, A.T)
    assert result.scene.steps > 0 and "Yours" in result.scene.picture.svg


def test_stubborn_agrees_with_trying_every_set_of_presses():
    for arms in list(product((0, 1), repeat=8))[::11]:
        stencil = np.insert(arms, 4, 1).reshape(3, 3)
        boards = {0}
        for r, c in np.ndindex(4, 4):
            cells = np.argwhere(stencil) + (r - 1, c - 1)
            change = sum(1 << int(4 * y + x) for y, x in cells if 0 <= y < 4 and 0 <= x < 4)
            boards |= {board ^ change for board in boards}
        assert exercises.stubborn.check(stencil).passed == (2**16 - 1 not in boards)


def test_a_change_of_minus_one_is_named():
    result = exercises.reach.check(subtracts)
    assert (result.status, result.mistake) == ("raised", "minus one")
