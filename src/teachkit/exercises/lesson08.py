"""The exercises of lesson 8: the fewest presses, and chasing the lights."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from teachkit.draw import Scene, board_picture, column, text
from teachkit.errors import InputError
from teachkit.exercises import Construction, Exercises, Function, Mistake, Prediction, as_array
from teachkit.exercises import _random_cases as random_case
from teachkit.figures.lights.chasing import chase_scene, digits
from teachkit.figures.lights.presses import presses_scene
from teachkit.language import say, say_n
from teachkit.lights import Game
from teachkit.lights.chasing import chase, chase_matrix
from teachkit.lights.elimination import solve

__all__ = ["exercises"]

Choice = tuple[Any, list[Any]]  # one solution and a basis of the quiet patterns, in galois arrays

_FIVE = Game.grid(5, 5)
_LAST_ROW_LIT = "000/000/100"


def fewest_presses(x: Any, basis: list[Any]) -> tuple[Any, int]:
    """The shortest solution, and its number of presses."""
    solutions = [x]
    for pattern in basis:
        solutions = solutions + [solution + pattern for solution in solutions]
    best = min(solutions, key=np.count_nonzero)
    return best, int(np.count_nonzero(best))


def chase_down(lights: np.ndarray) -> np.ndarray:
    """The presses of one pass, with none in row 0."""
    board = lights.copy()
    rows, columns = board.shape
    presses = np.zeros_like(board)
    for row in range(1, rows):
        for place in range(columns):
            if board[row - 1, place] == 1:
                presses[row, place] = 1
                for down, across in (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1):
                    if row + down < rows and 0 <= place + across < columns:
                        board[row + down, place + across] ^= 1
    return presses


def two_passes(lights: np.ndarray) -> np.ndarray | None:
    """Presses that clear the board, or None if there are none."""
    leftover = chase(lights).leftover
    first_row = solve(chase_matrix(*lights.shape), leftover)
    if first_row is None:
        return None
    return chase(lights, first_row).presses


# The fewest presses


def _choice(x: np.ndarray) -> Choice:
    import galois

    GF, game = galois.GF(2, compile="python-calculate"), Game.grid(*x.shape)
    return GF(x), [GF(game.press_board(pattern)) for pattern in game.null_space]


def _choices() -> Iterator[Choice]:
    chance = np.random.default_rng(8)
    for shape in (1, 2), (2, 2), (1, 5), (2, 3), (3, 2), (3, 3), (2, 5), (4, 4), (5, 5):
        yield from map(_choice, [np.ones(shape, dtype=int), *chance.integers(0, 2, (4, *shape))])


def _random_choice(dice: Random) -> Choice:
    return _choice(random_case.bits(dice, *dice.choice([(2, 3), (3, 5), (4, 4), (5, 3), (5, 5)])))


def _board_of(x: Any) -> tuple[Game, np.ndarray]:
    """The game, and the board that these presses clear."""
    game = Game.grid(*x.shape)
    return game, game.apply(0, as_array(x))


def _pair(case: Choice, result: Any) -> tuple[np.ndarray, int]:
    if not isinstance(result, tuple | list) or len(result) != 2 or np.ndim(result[1]) != 0:
        raise InputError(say("Expected a pair: the presses, and then their number."))
    return as_array(result[0], case[0].shape), int(result[1])


def _judge_fewest(case: Choice, result: Any) -> bool | str:
    presses, count = _pair(case, result)
    game, board = _board_of(case[0])
    if game.apply(board, presses).any():
        return say("These presses do not clear the board that x clears.")
    if count != presses.sum():
        return say_n(
            "You give the number as {yours}, but this is {n} press.",
            "You give the number as {yours}, but these are {n} presses.",
            presses.sum(),
            yours=count,
        )
    fewest = game.solve(board).minimum
    return count == fewest or say_n(
        "That is {n} press, and it can be done in {fewest}.",
        "That is {n} presses, and it can be done in {fewest}.",
        count,
        fewest=fewest,
    )


def _draw_fewest(case: Choice, result: Any) -> Scene:
    return presses_scene(*_board_of(case[0]), _pair(case, result)[0])


# Chasing


def _boards() -> Iterator[np.ndarray]:
    chance = np.random.default_rng(9)
    for shape in (2, 1), (2, 2), (3, 1), (2, 3), (3, 2), (3, 3), (3, 5), (4, 4), (6, 4), (5, 5):
        game = Game.grid(*shape)
        corner = game.board(0)
        corner[0, 0] = 1
        yield corner
        yield from chance.integers(0, 2, (2, *shape))
        yield from (game.scramble(seed) for seed in (1, 2))


def _same_presses(result: Any, other: Any) -> bool:
    if result is None or other is None:
        return result is other
    return np.array_equal(as_array(result).ravel(), as_array(other).ravel())


def _draw_played(lights: np.ndarray, result: Any) -> Scene:
    if result is None:
        picture = column(board_picture(lights, 44), text(say("no solution"), bold=True))
        return Scene(picture, say("This board is said to have no solution."))
    return presses_scene(Game.grid(*lights.shape), lights, as_array(result, lights.shape))


def _judge_clearing(lights: np.ndarray, result: Any) -> bool | str:
    game = Game.grid(*lights.shape)
    if result is None:
        return not game.solve(lights).solvable or say("This board can be solved.")
    left = game.apply(lights, as_array(result, lights.shape))
    return not left.any() or say("These presses leave lights on.")


def _judge_counterexample(board: np.ndarray) -> bool | str:
    if chase(board).solved:
        return say("One pass clears this board, so the claim says nothing about it.")
    return _FIVE.solve(board).solvable or say(
        "This board has no solution, so it agrees with the claim."
    )


def _judge_top_row(first_row: np.ndarray) -> bool | str:
    done = chase(_LAST_ROW_LIT, first_row)
    return done.solved or say("That leaves {leftover}.", leftover=digits(done.leftover))


exercises = Exercises(
    Function(
        "fewest_presses",
        "The shortest solution",
        worked=fewest_presses,
        cases=_choices,
        more=_random_choice,
        judge=_judge_fewest,
        draw=_draw_fewest,
        compare=lambda one, other: int(one[1]) == int(other[1]),
        mistakes=[
            Mistake(
                "field sum",
                "The sum of a galois array is worked out in GF(2), so it says only whether the "
                "number of presses is odd. Count the entries that are not 0.",
                edit={"np.count_nonzero": "np.sum"},
            ),
            Mistake(
                "first solution",
                "You return the solution that you were given, which need not be the shortest. If "
                "you did compare the others, print the lengths that you compared.",
                edit={"in basis": "in []"},
            ),
            Mistake(
                "basis alone",
                "You try each basis pattern on its own. The shortest solution may need several.",
                edit={"solution in solutions": "solution in [x]"},
            ),
            Mistake(
                "greedy",
                "You keep a pattern only if it helps at once. Two that each make things worse can "
                "make them better together.",
                edit={"in solutions]": "in [min(solutions, key=np.count_nonzero)]]"},
            ),
        ],
        hints=[
            "List every solution: each basis pattern doubles the list.",
            "`np.count_nonzero(solution)` counts presses, for galois arrays too.",
        ],
        reasoning="Every solution is x plus a sum of basis patterns, so the shortest of those is "
        "the shortest of all. `key=` tells `min` what to compare.",
    ),
    Prediction(
        "over_eight",
        "Test the claim of 7 or 8 presses",
        answer=80,
        compare=lambda guess, answer: abs(guess - answer) <= 4,  # a sample is allowed its error
        mistakes=[
            Mistake("fraction", "Give a percentage, from 0 to 100.", when=lambda it: 0 < it < 1),
            Mistake("comma", "Python writes 12.5 with a point.", when=lambda it: len(it) == 2),
            Mistake(
                "claim",
                "That would fit the claim. Measure it, and count the boards above 8.",
                when=lambda guess: 0 <= guess <= 50,
            ),
            Mistake(
                "too many",
                "That is too many. Use the shortest solution, not elimination's, and leave out "
                "the boards that take exactly 8.",
                when=lambda guess: 84 < guess <= 100,
            ),
        ],
        hints=[
            "`five.solve(five.scramble(seed)).minimum` measures one board.",
            "Count the seeds in `range(1000)` for which that is above 8, and divide by 10.",
        ],
        reasoning="In any large sample, about four boards in five need more presses than the "
        "claim allows.",
    ),
    Function(
        "chase_down",
        "One pass",
        worked=chase_down,
        cases=_boards,
        more=random_case.board,
        nouns=("row", "column"),
        compare=_same_presses,
        draw=_draw_played,
        forbids=("chase",),
        mistakes=[
            Mistake(
                "starting board",
                "You press below the lights that were on at the start. Each row of presses changes "
                "its own row and the next, so read the board as it is by then.",
                edit={"if board": "if lights"},
            ),
            Mistake(
                "row below",
                "A press also changes the light below it, and your board misses that change.",
                edit={" (1, 0),": ""},
            ),
            Mistake(
                "own light",
                "A press also changes its own light, and your board misses that change.",
                edit={"(0, 0), ": ""},
            ),
            Mistake(
                "same row",
                "You press the lit light itself. That changes its neighbours in the same row, and "
                "the row above, which was finished. Which button reaches only that one light of "
                "its row?",
                edit=[
                    {"(1, rows)": rows, "row - 1": "row", "if row": "if 0 <= row"}
                    for rows in ("(rows)", "(rows - 1)", "(1, rows)")
                ],
            ),
        ],
        hints=[
            "Keep two arrays: a copy of the lights, which changes, and the presses.",
            "For each row from 1 on, press wherever the row above is lit now.",
        ],
        reasoning="A press in row r changes one light of row r − 1, and none higher. So each "
        "row can be put out from below without disturbing the rows that are finished.",
    ),
    Construction(
        "counterexample",
        "Test the claim about a lit last row",
        read=_FIVE.board,
        judge=_judge_counterexample,
        example="11000/10000/00000/00000/00000",
        draw=lambda board: chase_scene(chase(board)),
        taken=["11000/10010/00111/00100/01001", "00111/00110/01100/10011/11010"],
        hints=[
            "A board that you make by pressing buttons on a dark board can always be solved.",
            "Which buttons does a pass never press?",
        ],
        reasoning="This board can be solved, yet one pass leaves the last row lit. A pass never "
        "presses row 0, and every solution of this board does.",
    ),
    Construction(
        "top_row",
        "One line of a table",
        read=lambda answer: Game.grid(1, 3).board(answer)[0],
        judge=_judge_top_row,
        example="110",
        draw=lambda first_row: chase_scene(chase(_LAST_ROW_LIT, first_row)),
        mistakes=[
            Mistake(
                "copies leftover",
                "The first row is not a copy of the leftover. Add up what each top button leaves.",
                when=lambda first_row: digits(first_row) == "100",
            )
        ],
        hints=["Find some of 011, 111 and 110 whose XOR is 100.", "Two of them are enough."],
        reasoning="011 + 111 = 100, so top buttons 0 and 1 together add 100 to the leftover, and "
        "100 + 100 = 000.",
    ),
    Function(
        "two_passes",
        "Solve any rectangle by chasing",
        worked=two_passes,
        cases=lambda: [*_boards(), *map(np.array, ([[1]], [[1, 0]], [[1, 0, 1]], [[0], [0]]))],
        demo=_FIVE.scramble(2),
        more=random_case.board,
        compare=_same_presses,
        judge=_judge_clearing,
        draw=_draw_played,
        forbids=("Game",),
        mistakes=[
            Mistake(
                "gives up",
                "You give up when one pass leaves lights on. Another first row may clear them.",
                edit={"first_row is None": "leftover.any()", ", first_row)": ")"},
            ),
            Mistake(
                "second pass alone",
                "These presses clear the leftover, but not the board that you were given. Chase "
                "that board, or add the presses of the two passes.",
                edit={"first_row).presses": "first_row).presses ^ chase(lights).presses"},
            ),
        ],
        hints=[
            "The first pass is only there to tell you r.",
            "Solve Mt = r, and chase the original board again, starting with t.",
        ],
        reasoning="Starting with t leaves Mt + r, which is 0 when Mt = r. Every solution is "
        "a pass with some first row, so if no t works there is no solution.",
    ),
)
