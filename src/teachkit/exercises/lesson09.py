"""The exercises of lesson 9: other rules, other targets, and other uses for the same algebra."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import Any

import numpy as np

from teachkit.draw import Picture, Scene, board_picture, column, row, text, titled
from teachkit.errors import InputError
from teachkit.exercises import (
    Construction,
    Exercises,
    Function,
    Mistake,
    Prediction,
    as_array,
    same,
)
from teachkit.exercises import _random_cases as random_case
from teachkit.figures.lights.boards import PARITY_LEGEND, PRESS_LEGEND
from teachkit.figures.lights.parity import parity_picture
from teachkit.figures.lights.presses import outcome, presses_scene
from teachkit.figures.lights.registers import bits_picture
from teachkit.language import say
from teachkit.lights import Game, Stencil
from teachkit.lights._reader import read_board
from teachkit.lights.elimination import solve

__all__ = ["exercises"]

# Any buttons, any target


def reach(buttons: list[list[int]], lights: list[int], target: list[int]) -> np.ndarray | None:
    """Presses that turn the lights into the target, or None if there are none."""
    A = np.zeros((len(lights), len(buttons)), dtype=int)
    for button, changed in enumerate(buttons):
        for light in changed:
            A[light, button] = 1
    b = (np.array(target) - np.array(lights)) % 2
    return solve(A, b)


@cache
def _grids() -> list[Game]:
    """Symmetric games first, then lopsided ones, then those with fewer buttons than lights."""
    return [
        Game.grid(1, 2),
        Game.grid(2, 2),
        Game.grid(1, 2, "011"),
        Game.grid(3, 2, "010/111/000"),
        Game.outline("000/_0_/_0_"),
        Game.grid(3, 3, "010/111/000"),
        Game.grid(3, 3, "square"),
        Game.grid(2, 4, "1x2"),
    ]


def _listed(game: Game) -> list[list[int]]:
    return [np.flatnonzero(changed).tolist() for changed in game.matrix.T]


def _reach_cases() -> Iterator[tuple[list[list[int]], list[int], list[int]]]:
    chance = np.random.default_rng(9)
    for game in _grids():
        count = len(game.lights)
        for target in [0] * count, [1] * count, chance.integers(0, 2, count).tolist():
            solvable = [(target + changed) % 2 for changed in game.matrix.T[:2]]
            solvable.append((target + game.matrix.sum(axis=1)) % 2)
            for lights in *solvable, chance.integers(0, 2, count):
                yield _listed(game), lights.tolist(), target


def _reaches(case: Any, x: Any) -> bool | str:
    buttons, lights, target = case
    A, b = Game.from_buttons(buttons, lights=len(lights)).matrix, np.bitwise_xor(lights, target)
    if solve(A, b) is None:
        return x is None or say("No presses reach this target, so the answer is None.")
    if x is None:
        return say("This target can be reached.")
    presses = as_array(x)
    if presses.shape != (A.shape[1],) or not np.isin(presses, (0, 1)).all():
        return say("Expected one 0 or 1 for each button, {n} in all.", n=A.shape[1])
    wrong = np.flatnonzero((A @ presses + b) % 2).tolist()
    return not wrong or say(
        "After your presses, these lights differ from the target: {lights}.", lights=wrong
    )


def _draw_reach(case: Any, x: Any) -> Scene:
    buttons, lights, target = case
    game = next(game for game in _grids() if same(_listed(game), buttons))
    start, goal = game.light_board(lights), game.light_board(target)
    wanted = titled(say("target"), board_picture(goal, 36, game=game))
    if x is None:
        before = titled(say("start"), board_picture(start, 36, game=game))
        return Scene(column(row(before, wanted), text(say("no solution"))), say("No solution."))
    presses = game.press_board(as_array(x, (len(buttons),)) % 2)
    scene = presses_scene(game, start, presses, target=goal, size=36)
    return replace(scene, picture=row(scene.picture, wanted))


# A rule that cannot light everything


def _four_by_four(drawing: Any) -> Game:
    cells = read_board(drawing)
    if cells.shape != (3, 3) or cells.min() < 0:
        raise InputError(say("expected three rows of three 0s and 1s, such as 010/111/010"))
    return Game.grid(4, 4, Stencil.drawn(cells))


def _forbids_all_on(game: Game) -> bool | str:
    if not game.matrix.diagonal().all():
        return say("The centre of the stencil must be 1.")
    answer = game.solve(0, target=1)
    return not answer.solvable or say("Your rule can light the whole board, as the picture shows.")


def _draw_all_on(game: Game) -> Scene:
    answer = game.solve(0, target=1)
    if answer.solvable:
        return presses_scene(game, 0, answer.best, target=1)
    one = game.press_board(np.arange(16) == 5)
    rule = titled(say("one press"), board_picture(game.apply(0, one), 50, presses=one))
    proof = titled(say("the proof"), parity_picture(game, 1, answer.witness, 50, name="proof"))
    return Scene(
        row(rule, proof),
        say(
            "Each press changes an even number of the marked lights, but all on needs {n}.",
            n=game.board(answer.witness).sum(),
        ),
        legend=[PRESS_LEGEND, PARITY_LEGEND],
    )


# Three states

_THREE = Game.grid(3, 3, states=3)
_SCRAMBLE = "120/000/010"
_SCRAMBLED = _THREE.apply(0, _SCRAMBLE)


def _clears(presses: np.ndarray) -> bool | str:
    after = _THREE.apply(_SCRAMBLED, presses)
    return not after.any() or outcome(_THREE, after)


# A register's taps


def find_taps(bits: list[int], size: int) -> np.ndarray | None:
    """x, where x[j] is 1 if place j is a tap."""
    ticks = len(bits) - size
    A = np.array([bits[tick : tick + size] for tick in range(ticks)])
    b = np.array(bits[size:])
    return solve(A, b)


def _continued(seed: list[int], x: Any, length: int) -> list[int]:
    bits = list(seed)
    while len(bits) < length:
        bits.append(int(np.dot(bits[-len(seed) :], x)) % 2)
    return bits


def _tap_cases() -> Iterator[tuple[list[int], int]]:
    for size in 2, 3, 4:
        for x in product((0, 1), repeat=size - 1):
            yield _continued([0] * (size - 1) + [1], (1, *x), 2 * size), size
    chance = np.random.default_rng(9)
    for size in 5, 8, 24, 40:
        seed, x = chance.integers(0, 2, (2, size)).tolist()
        yield _continued(seed, [1, *x[1:]], 2 * size), size


def _random_stream(dice: Random) -> tuple[list[int], int]:
    size = dice.randint(3, 8)
    seed, x = random_case.bits(dice, 2, size).tolist()
    return _continued([1, *seed[1:]], [1, *x[1:]], 2 * size), size


def _explains(case: Any, x: Any) -> bool | str:
    bits, size = case
    taps = as_array([] if x is None else x)
    if taps.shape != (size,) or not np.isin(taps, (0, 1)).all():
        return say("Expected one 0 or 1 for each place, {n} in all.", n=size)
    made = _continued(bits[:size], taps, len(bits))
    return made == bits or say("From the same seed, your taps give {bits}.", bits=made)


def _draw_taps(case: Any, x: Any) -> Picture:
    bits, size = case
    cell = min(36, 400 / len(bits))
    made = _continued(bits[:size], as_array(x, (size,)), len(bits))
    heard = text(say("the output")), bits_picture(bits, cell)
    return column(*heard, text(say("from these taps")), bits_picture(made, cell), gap=5)


_TRANSPOSED = {"A[light, button]": "A[button, light]"}
_SQUARE = {"len(buttons)": "len(lights)"}

exercises = Exercises(
    Prediction(
        "domino_solutions",
        "Count the solutions",
        answer=2 ** (17 - 11),
        mistakes=[
            Mistake(
                "lights",
                "That is 2^(lights − rank), which tells you that one board in 2 is solvable. "
                "A solution is a choice of buttons.",
                answer=2,
            ),
            Mistake(
                "nullity", "That is the nullity. Each free button doubles the count.", answer=6
            ),
            Mistake("boards", "That is 2^rank, the number of solvable boards.", answer=2**11),
        ],
        hints=["A has a column for each button. How many columns have no pivot?"],
        reasoning="Of the 17 columns, 11 have a pivot and 6 are free, so there are 2 ** 6 = 64 "
        "solutions. With more buttons than lights, some column is always free.",
    ),
    Function(
        "reach",
        "Any buttons, any target",
        worked=reach,
        cases=_reach_cases,
        more=random_case.wiring,
        judge=_reaches,
        demo=(_listed(_grids()[5]), [1, 0, 0, 0, 1, 0, 0, 1, 0], [1, 1, 1, 1, 0, 1, 1, 1, 1]),
        draw=_draw_reach,
        forbids=("Game",),
        mistakes=[
            Mistake(
                "square",
                "Your code is right while there are as many buttons as lights. A needs a row for "
                "each light and a column for each button.",
                edit=[_SQUARE, {"len(lights)": "len(buttons)"}],
            ),
            Mistake(
                "transposed",
                "You have solved the transpose of A: each button fills a row, where it should "
                "fill a column. Symmetric rules hide that, but a lopsided rule does not.",
                edit=[{"(A, b)": "(A.T, b)"}, _TRANSPOSED, _TRANSPOSED | _SQUARE],
            ),
            Mistake(
                "no target",
                "Your presses turn the lights off, whatever the target. b is the change needed.",
                edit={"np.array(target)": "0"},
            ),
            Mistake(
                "no start",
                "Your presses would draw the target on a dark board, but some lights start on. "
                "b is the change needed.",
                edit={"np.array(lights)": "0"},
            ),
        ],
        hints=[
            "Start from `np.zeros((len(lights), len(buttons)), dtype=int)`.",
            "`buttons[j]` lists the rows in which column j has a 1.",
            "b has a 1 wherever `lights` and `target` differ.",
        ],
        reasoning="The buttons give A, one column each, and the two boards give b. Nothing after "
        "that knows about grids, so these few lines solve every two-state game in the lesson.",
    ),
    Construction(
        "stubborn",
        "A rule that cannot light everything",
        read=_four_by_four,
        judge=_forbids_all_on,
        example="001/011/100",
        draw=_draw_all_on,
        mistakes=[
            Mistake(
                "symmetric",
                "Your stencil looks the same after a half turn, so its matrix is symmetric and "
                "the proof applies. No such rule can work.",
                when=lambda game: game.matrix.diagonal().all() and same(game.matrix, game.matrix.T),
            ),
            Mistake(
                "full rank",
                "It is lopsided, but its rank is 16, so it can reach every target. You need a "
                "rule that has a parity pattern.",
                when=lambda game: game.matrix.diagonal().all() and game.rank == 16,
            ),
        ],
        hints=[
            "The proof used two facts about the rule. You must keep one, so break the other.",
            "In the sandbox, set 4×4, press Clear and choose the target all on. Then draw.",
            "Four cells are enough, if some of them are corners of the stencil.",
        ],
        reasoning="With a lopsided rule, one light can change another without being changed by "
        "it. The counts no longer come in pairs, so a parity pattern can have an odd size.",
    ),
    Construction(
        "undoing",
        "Undo a scramble with three states",
        read=_THREE.board,
        judge=_clears,
        example="210/000/020",
        draw=lambda presses: presses_scene(_THREE, _SCRAMBLED, presses),
        mistakes=[
            Mistake(
                "same again",
                "The same presses again undo a scramble only when 1 + 1 = 0. Here they double it.",
                when=lambda presses: same(presses, _THREE.board(_SCRAMBLE)),
            )
        ],
        hints=["How many presses of one button, in all, change nothing?"],
        reasoning="Three presses of a button change nothing, so bring each count up to 3. That is "
        "−x mod 3: if Ax is the board, then A(−x) is the change that clears it.",
    ),
    Function(
        "find_taps",
        "Find the taps",
        worked=find_taps,
        cases=_tap_cases,
        more=_random_stream,
        judge=_explains,
        demo=([1, 0, 0, 1, 1, 1, 1, 1, 0, 0], 5),
        draw=_draw_taps,
        mistakes=[
            Mistake(
                "one early",
                "Each of your equations asks for the last bit that is in the register. The taps "
                "make the bit after that.",
                edit={"[size:]": "[size - 1 : -1]"},
            )
        ],
        hints=[
            "At tick t the register holds `bits[t : t + size]`. Which bit comes in next?",
            "That bit is the dot product of the register with x: one equation for each tick.",
        ],
        reasoning="The bits are known and the taps are not, so each tick is a linear equation in "
        "the taps. Twice as many bits as places give as many equations as unknowns.",
    ),
)
