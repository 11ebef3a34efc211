"""Lesson 8's exercises, answered as learners answer them."""

from itertools import product

import numpy as np
import pytest

from teachkit.exercises.lesson08 import exercises
from teachkit.lights import Game
from teachkit.lights.chasing import chase, chase_matrix
from teachkit.lights.elimination import solve


def weight(presses):
    return int(np.array(presses, dtype=int).sum())


def lightest(x, basis, length=weight, count=weight):
    best = x
    for choice in product([False, True], repeat=len(basis)):
        other = x
        for chosen, pattern in zip(choice, basis, strict=True):
            if chosen:
                other = other + pattern
        if length(other) < length(best):
            best = other
    return best, count(best)


def field_sum(presses):
    return presses.sum()


def one_at_a_time(x, basis):
    best = min([x] + [x + q for q in basis], key=weight)
    return best, weight(best)


def keeps_what_helps(x, basis):
    for q in basis:
        if weight(x + q) < weight(x):
            x = x + q
    return x, weight(x)


def adds_with_sum(x, basis):
    return lightest(x, basis, lambda presses: sum(presses.flatten()))


def one_pass(lights, down=1, looks_at=None, left=0, right=0, below=1):
    board, (rows, columns) = lights.tolist(), lights.shape
    presses = [[0] * columns for _ in board]
    for r, c in product(range(rows - down), range(columns)):
        if (board if looks_at is None else looks_at)[r][c]:
            r += down
            presses[r][c] = 1
            for i, j in (r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if 0 <= i < min(rows, r + 1 + below) and left <= j < columns + right:
                    board[i][j] = 1 - board[i][j]
    return presses


def same_row_but_the_last(lights):
    return [*one_pass(lights, down=0)[:-1], [0] * lights.shape[1]]


def tries_every_first_row(lights):
    for first_row in product([1, 0], repeat=lights.shape[1]):
        if not chase(lights, first_row).leftover.any():
            return chase(lights, first_row).presses.tolist()
    return None


def first_row(lights):
    return solve(chase_matrix(*lights.shape), chase(lights).leftover)


def gives_up(lights):
    return None if chase(lights).leftover.any() else chase(lights).presses


def chases_what_is_left(lights):
    if first_row(lights) is None:
        return None
    left = np.zeros_like(lights)
    left[-1] = chase(lights).leftover
    return chase(left, first_row(lights)).presses


@pytest.mark.parametrize(
    "name, answer, mistake",
    [
        ("fewest_presses", lambda x, basis: (x, weight(x)), "first solution"),
        ("fewest_presses", lambda x, basis: lightest(x, basis, field_sum, field_sum), "field sum"),
        ("fewest_presses", lambda x, basis: lightest(x, basis, count=field_sum), "field sum"),
        # Every solution of a board has the same parity, so comparing by it keeps the first.
        ("fewest_presses", lambda x, basis: lightest(x, basis, field_sum), "first solution"),
        ("fewest_presses", one_at_a_time, "basis alone"),
        ("fewest_presses", keeps_what_helps, "greedy"),
        ("fewest_presses", adds_with_sum, "mixed types"),
        ("fewest_presses", lambda x, basis: lightest(x, basis)[0], None),
        ("over_eight", 0.8, "fraction"),
        ("over_eight", 20, "claim"),
        ("over_eight", 89.5, "too many"),
        ("chase_down", lambda lights: one_pass(lights, down=0), "same row"),
        ("chase_down", same_row_but_the_last, "same row"),
        ("chase_down", lambda lights: one_pass(lights, looks_at=lights), "starting board"),
        ("chase_down", lambda lights: one_pass(lights, left=-1), "wraps"),
        ("chase_down", lambda lights: one_pass(lights, right=1), "edge"),
        ("chase_down", lambda lights: one_pass(lights, below=0), "row below"),
        ("chase_down", np.zeros_like, None),
        ("counterexample", "00000/00100/01110/00100/00000", None),
        ("counterexample", "10000/00000/00000/00000/00000", None),
        ("top_row", "100", "copies leftover"),
        ("top_row", "011", None),
        ("two_passes", gives_up, "gives up"),
        ("two_passes", chases_what_is_left, "second pass alone"),
        ("two_passes", lambda lights: chase(lights, first_row(lights)).presses, "no solution"),
    ],
)
def test_a_wrong_answer_gets_its_own_name_or_none(name, answer, mistake):
    result = getattr(exercises, name).check(answer)
    assert not result.passed and result.mistake == mistake
    assert name == "over_eight" or result.scene is not None


@pytest.mark.parametrize(
    "name, answer",
    [
        ("fewest_presses", lightest),
        ("fewest_presses", lambda x, basis: list(lightest(x, basis[::-1]))),
        ("chase_down", one_pass),
        ("counterexample", "00000/00000/00100/00000/00000"),
        ("top_row", [1, 1, 0]),
        ("two_passes", tries_every_first_row),
    ],
)
def test_another_right_answer_passes(name, answer):
    assert getattr(exercises, name).check(answer).passed


def test_a_sample_of_a_thousand_boards_passes():
    five = Game.grid(5, 5)
    over = sum(five.solve(five.scramble(seed)).minimum > 8 for seed in range(1000))
    assert exercises.over_eight.check(over / 10).passed


def test_the_learners_presses_are_played_right_or_wrong():
    board = Game.grid(3, 3).board("010/111/010")
    right = exercises.chase_down.show(one_pass, case=board)
    assert right.scene.steps == 1 and "all the lights are off" in right.scene.caption
    wrong = exercises.chase_down.show(lambda lights: one_pass(lights, down=0), case=board)
    assert not wrong.passed and wrong.scene.steps == weight(one_pass(board, down=0))
