"""The exercises of lesson 5: from a press to A·x = b."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from teachkit.draw import Scene, row, text, titled
from teachkit.exercises import (
    Exercises,
    Function,
    Mistake,
    Prediction,
    as_array,
    plain,
    same,
    same_items,
)
from teachkit.exercises import _random_cases as random_case
from teachkit.exercises._systems import bits_of, grid_of
from teachkit.figures.lights.boards import LIGHTS_LEGEND
from teachkit.figures.lights.equations import building_scene, numbered_board
from teachkit.figures.lights.presses import frame_legend, framed, presses_scene
from teachkit.figures.shapes import cell_size
from teachkit.language import say
from teachkit.lights import Game, Stencil
from teachkit.lights.elimination import solve

__all__ = ["exercises"]

Offsets = list[tuple[int, int]]

_PLUS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
_SHAPES = [(1, 2), (1, 3), (2, 2), (2, 3), (3, 2), (3, 4), (3, 3)]


# One press


def press(lights: list[int], columns: int, button: int) -> list[int]:
    """The lights after one press."""
    rows = len(lights) // columns
    row, column = divmod(button, columns)
    after = list(lights)
    for down, right in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]:
        r, c = row + down, column + right
        if 0 <= r < rows and 0 <= c < columns:
            after[r * columns + c] ^= 1
    return after


def _press_cases() -> Iterator[tuple[list[int], int, int]]:
    for rows, columns in _SHAPES:
        for button in range(rows * columns):
            yield [0] * (rows * columns), columns, button
            yield [int(light % 3 != 1) for light in range(rows * columns)], columns, button


def _draw_press(case: Any, result: Any) -> Scene:
    lights, columns, button = case
    game = Game.grid(len(lights) // columns, columns)
    size = cell_size(game.shape, 190, 190, largest=56)
    before, after = (as_array(each, game.shape) != 0 for each in (lights, result))
    start = numbered_board(game, before, size) + framed([game.buttons[button]], size)
    return Scene(
        row(titled(say("before"), start), titled(say("after"), numbered_board(game, after, size))),
        say("Button {button}, pressed by your function.", button=button),
        legend=[*LIGHTS_LEGEND, frame_legend(say("the button"))],
    )


# The matrix


def build_matrix(rows: int, columns: int, offsets: list[tuple[int, int]]) -> np.ndarray:
    """A[light, button] is 1 if the button changes the light."""
    count = rows * columns
    A = np.zeros((count, count), dtype=int)
    for button in range(count):
        row, column = divmod(button, columns)
        for down, right in [(0, 0), *offsets]:
            r, c = row + down, column + right
            if 0 <= r < rows and 0 <= c < columns:
                A[r * columns + c, button] = 1
    return A


def _matrix_cases() -> Iterator[tuple[int, int, Offsets]]:
    diagonal = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
    for shape in _SHAPES:
        for offsets in _PLUS, diagonal, [(0, -1)], [(0, 1), (1, 0)]:
            yield *shape, offsets


def _draw_matrix(case: Any, result: Any) -> Scene:
    rows, columns, offsets = case
    game = Game.grid(rows, columns, Stencil(tuple(sorted({(0, 0), *offsets}))))
    return building_scene(game, as_array(result, game.matrix.shape), side=215)


# Trying every x


def find_presses(A: np.ndarray, b: np.ndarray) -> tuple[int, ...] | None:
    """Some x with A·x = b over GF(2), or None."""
    for x in product([0, 1], repeat=A.shape[1]):
        if np.array_equal(A @ x % 2, b):
            return x
    return None


def _systems() -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for shape, every in ((1, 2), 1), ((1, 3), 1), ((2, 2), 1), ((2, 3), 7), ((3, 3), 170):
        A = Game.grid(*shape).matrix
        for b in list(product([0, 1], repeat=len(A)))[::every]:
            yield np.array(A), np.array(b)
    for A in np.array([[1, 0], [1, 1]]), np.array([[0, 1]]), np.array([[1], [1]]):
        yield from ((A, np.array(b)) for b in product([0, 1], repeat=len(A)))


def _solves(case: Any, x: Any) -> bool | str:
    A, b = case
    if solve(A, b) is None:
        return x is None or say("No x solves this system, so the answer is None.")
    if x is None:
        return say("This system has a solution.")
    change = A @ bits_of(x, A.shape[1]) % 2
    return same(change, b) or say("For your x, A·x is {change}, which is not b.", change=change)


def _draw_presses(case: Any, x: Any) -> Scene:
    A, b = case
    game = grid_of(A) or Game.grid(1, len(b))
    lights = game.light_board(b)
    if x is None or not same(game.matrix, A):
        board = numbered_board(game, lights, cell_size(game.shape, 190, 190, largest=56))
        answer = say("no solution") if x is None else f"x = {list(plain(x))}"
        caption = say("Your answer: {answer}.", answer=answer)
        return Scene(row(board, text(answer), align="middle"), caption)
    return presses_scene(game, lights, game.press_board(as_array(x, (len(b),)) % 2))


_ON_BOARD = "0 <= r < rows and 0 <= c < columns"
_EDGES = [
    Mistake(
        "wraps",
        "A step off the edge of the board comes back in somewhere else. The light after the last "
        "of a row is the first of the next row, and a negative index counts from the end. Test the "
        "row and the column, not the light's number.",
        edit=[
            {_ON_BOARD: "0 <= r * columns + c < rows * columns"},
            {"0 <= ": ""},
            {"0 <= ": "", "r * columns + c": "r % rows * columns + c % columns"},
        ],
    ),
    Mistake(
        "edge",
        "A button at the edge has fewer neighbours. Test each one before you use it as an index.",
        edit=[{_ON_BOARD: "True"}, {_ON_BOARD: "0 <= r and 0 <= c"}],
    ),
    Mistake(
        "own light",
        "The neighbours are right, but a press also changes the button's own light.",
        edit={"[(0, 0), ": "["},
    ),
]

exercises = Exercises(
    Prediction(
        "boards",
        "Count the boards",
        answer=2**16,
        mistakes=[
            Mistake("lights", "That is the number of lights. Each can be on or off.", answer=16),
            Mistake("added", "The choices multiply: each light doubles the count.", answer=32),
            Mistake(
                "squared", "That is 16². One light gives 2 boards, and three give 8.", answer=256
            ),
        ],
        hints=["Count the boards of one light, then of two, then of three."],
        reasoning="Each of the 16 lights doubles the count, so there are 2 ** 16 = 65,536 boards.",
    ),
    Function(
        "press",
        "Press a button",
        worked=press,
        cases=_press_cases,
        more=random_case.press,
        nouns=("light",),
        demo=([1, 1, 0, 0, 0, 1, 0, 1, 1], 3, 5),
        draw=_draw_press,
        changes="refuse",
        mistakes=[
            *_EDGES,
            Mistake(
                "square",
                "Your code takes the board to have as many rows as columns. It has "
                "`len(lights) // columns` rows.",
                edit={"len(lights) // columns": "columns"},
            ),
        ],
        hints=[
            "`row, column = divmod(button, columns)` finds the button, and there are "
            "`len(lights) // columns` rows.",
            "Loop over five (row, column) places. Skip any that is off the board.",
            "The light at (r, c) is number `r * columns + c`, and `1 - light` changes it.",
        ],
        reasoning="Rows and columns show where the edges are, and light numbers do not. So turn "
        "the number into a cell, test each of the five cells, and turn it back. `^= 1` changes "
        "0 to 1 and 1 to 0.",
    ),
    Prediction(
        "same_effect",
        "Shorten a list of presses",
        answer=[2, 4, 7],
        compare=same_items,
        mistakes=[
            Mistake(
                "kept once", "Button 0 is pressed twice. What does that do?", answer=[0, 2, 4, 7]
            ),
            Mistake("all repeats", "Button 4 is pressed three times. Two cancel.", answer=[2, 7]),
        ],
        hints=["Sort the list, so that equal buttons stand together.", "Cross out pairs."],
        reasoning="Sorted, the list is 0, 0, 2, 4, 4, 4, 7. Each pair cancels, which leaves the "
        "buttons that were pressed an odd number of times.",
    ),
    Function(
        "build_matrix",
        "Build A for any rule",
        worked=build_matrix,
        cases=_matrix_cases,
        more=random_case.rule,
        nouns=("row", "column"),
        draw=_draw_matrix,
        mistakes=[
            *_EDGES,
            Mistake(
                "transposed",
                "Your matrix is the transpose of A: each button fills a row, where it should fill "
                "a column. The plus rule hides this, but a lopsided rule does not.",
                edit={"return A": "return A.T"},
            ),
            Mistake(
                "plus rule",
                "Your code builds the plus rule, whatever the offsets are.",
                edit={"*offsets": str(_PLUS)[1:-1]},
            ),
        ],
        hints=[
            "Start from `np.zeros((count, count), dtype=int)`, where count is rows × columns.",
            "For each button, find its row and column, then the cell at each offset and at (0, 0).",
            "If that cell is on the board, set `A[light, button] = 1`: the light comes first.",
        ],
        reasoning="Each pass of the outer loop fills one column: the lights that one button "
        "changes. The offset (0, 0) puts the 1s on the diagonal.",
    ),
    Function(
        "find_presses",
        "Try every x",
        worked=find_presses,
        cases=_systems,
        more=random_case.system,
        judge=_solves,
        demo=(np.array(Game.grid(3, 3).matrix), np.array([1, 1, 0, 0, 0, 1, 0, 1, 1])),
        draw=_draw_presses,
        hints=[
            "`for x in product([0, 1], repeat=A.shape[1]):` visits every x.",
            "`A @ x % 2` is the change that x makes. `np.array_equal` compares two whole arrays.",
        ],
        reasoning="Order and repeats do not matter, so the 2 ** N vectors x are all the ways to "
        "play. If none of them works, nothing does. That needs no memory of visited boards, but "
        "the time still doubles with each light.",
    ),
)
