"""Lesson 5's exercises, answered as learners answer them."""

import numpy as np
import pytest

from teachkit.exercises.lesson05 import exercises


def by_distance(lights, columns, button):
    for light, state in enumerate(lights):
        apart = abs(light // columns - button // columns) + abs(light % columns - button % columns)
        yield state != (apart <= 1)


def across_the_end(lights, columns, button):
    after = list(lights)
    for light in {button, button - 1, button + 1, button - columns, button + columns}:
        if 0 <= light < len(lights):
            after[light] = 1 - after[light]
    return after


def negative_index(lights, columns, button):
    grid = np.array(lights).reshape(-1, columns)
    row, column = divmod(button, columns)
    for r, c in (
        (row, column),
        (row - 1, column),
        (row + 1, column),
        (row, column - 1),
        (row, column + 1),
    ):
        if r < len(grid) and c < columns:
            grid[r, c] ^= 1
    return grid.ravel()


def neighbours_only(lights, columns, button):
    after = list(by_distance(lights, columns, button))
    after[button] = lights[button]
    return after


def switches_on(lights, columns, button):
    near = by_distance([0] * len(lights), columns, button)
    return [1 if hit else state for state, hit in zip(lights, near, strict=True)]


def adds_one(lights, columns, button):
    return np.array(lights) + list(by_distance([0] * len(lights), columns, button))


def matrix_by(place, own=True):
    def build_matrix(rows, columns, offsets):
        count = rows * columns
        A = [[0] * count for _ in range(count)]
        for button in range(count):
            for down, right in offsets + [(0, 0)] * own:
                light = place(rows, columns, button // columns + down, button % columns + right)
                if light is not None:
                    A[light][button] = 1
        return A

    return build_matrix


def inside(rows, columns, r, c):
    return r * columns + c if r in range(rows) and c in range(columns) else None


def by_number(rows, columns, r, c):
    return r * columns + c if 0 <= r * columns + c < rows * columns else None


def trying(accept):
    def find_presses(A, b):
        for number in range(2 ** len(b)):
            x = [int(bit) for bit in format(number, f"0{len(b)}b")]
            if accept(A.dot(x), b):
                return x

    return find_presses


def from_the_top(A, b):
    for number in reversed(range(2 ** len(b))):
        x = np.array([number >> bit & 1 for bit in range(len(b))], dtype=bool)
        if list(A[:, x].sum(axis=1) % 2) == list(b):
            return x


@pytest.mark.parametrize(
    "name, answer",
    [
        ("boards", "65536"),
        ("press", by_distance),
        ("same_effect", {7, 4, 2}),
        ("build_matrix", matrix_by(inside)),
        ("find_presses", from_the_top),
    ],
)
def test_another_right_answer_passes(name, answer):
    result = getattr(exercises, name).check(answer)
    assert result.passed
    assert result.scene is not None or not callable(answer)


@pytest.mark.parametrize(
    "name, answer, mistake",
    [
        ("boards", 256, "squared"),
        ("press", across_the_end, "wraps"),
        ("press", negative_index, "wraps"),
        ("press", neighbours_only, "own light"),
        ("press", switches_on, "only on"),
        ("press", adds_one, "beyond one"),
        ("press", lambda lights, columns, button: lights[button + columns], "edge"),
        ("press", lambda lights, columns, button: lights, None),
        ("same_effect", [4, 0, 7, 2], "kept once"),
        ("same_effect", [7, 2], "all repeats"),
        ("build_matrix", matrix_by(by_number), "wraps"),
        ("build_matrix", matrix_by(inside, own=False), "own light"),
        ("build_matrix", lambda *case: np.transpose(matrix_by(inside)(*case)), "transposed"),
        ("build_matrix", lambda rows, columns, offsets: np.eye(rows * columns), None),
        ("find_presses", trying(lambda counts, b: all(counts == b)), "no remainder"),
        ("find_presses", trying(lambda counts, b: any(counts % 2 == b)), "one row"),
        ("find_presses", trying(lambda counts, b: counts % 2 == b), "many answers"),
        ("find_presses", lambda A, b: None if any(b) else [0] * len(b), "gives up"),
        ("find_presses", lambda A, b: b, None),
    ],
)
def test_a_mistake_gets_its_own_name_and_a_picture(name, answer, mistake):
    result = getattr(exercises, name).check(answer)
    assert not result.passed and result.mistake == mistake
    assert result.scene is not None or not callable(answer)


def test_wrong_presses_are_played():
    assert (
        exercises.find_presses.show(lambda A, b: b, case=exercises.find_presses.demo).scene.steps
        == 5
    )
