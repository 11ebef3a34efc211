"""The exercises of lesson 7: span, the null space, every solution, and proofs of none."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from teachkit.draw import (
    Picture,
    Scene,
    board_picture,
    column,
    matrix_picture,
    row,
    text,
    tiles,
    titled,
)
from teachkit.errors import InputError
from teachkit.exercises import (
    Construction,
    Exercises,
    Function,
    Mistake,
    Prediction,
    plain,
    same_items,
)
from teachkit.exercises import _random_cases as random_case
from teachkit.exercises._systems import bits_of, grid_of
from teachkit.figures.lights.boards import LIGHTS_LEGEND, PARITY_LEGEND, PRESS_LEGEND
from teachkit.figures.lights.parity import parity_picture
from teachkit.figures.lights.presses import presses_scene
from teachkit.figures.lights.solutions import solutions_scene
from teachkit.figures.shapes import cell_size
from teachkit.language import later, say, say_n
from teachkit.lights import Game
from teachkit.lights.elimination import eliminate, null_space, solve

__all__ = ["exercises"]

System = tuple[np.ndarray, np.ndarray]

_FOUR = Game.grid(4, 4)
_MOST_DRAWN = 16


def quiet_basis(A: np.ndarray) -> list[np.ndarray]:
    """A basis of the null space of A."""
    done = eliminate(A)
    basis = []
    for free in done.free:
        pattern = np.zeros(A.shape[1], dtype=int)
        pattern[free] = 1
        for at, pivot in enumerate(done.pivots):
            pattern[pivot] = done.reduced[at, free]
        basis.append(pattern)
    return basis


def all_solutions(A: np.ndarray, b: np.ndarray) -> list[np.ndarray]:
    """Every x with Ax = b."""
    first = solve(A, b)
    if first is None:
        return []
    solutions = [first]
    for pattern in null_space(A):
        solutions = solutions + [x ^ pattern for x in solutions]
    return solutions


def is_solvable(A: np.ndarray, b: np.ndarray) -> bool:
    """Does Ax = b have a solution?"""
    return all(y @ b % 2 == 0 for y in null_space(A.T))


# Cases. Boards come first, since they can be drawn; then matrices that no plus rule gives.


def _matrices() -> Iterator[np.ndarray]:
    for shape in (1, 2), (1, 3), (2, 2), (1, 5), (2, 3), (3, 2), (3, 3), (2, 5), (4, 4), (5, 5):
        yield Game.grid(*shape).matrix.copy()
    chance = np.random.default_rng(7)
    for shape in (2, 2), (3, 3), (4, 4), (2, 3), (3, 2), (3, 5), (5, 3), (5, 5), (4, 6):
        for _ in range(3):
            yield chance.integers(0, 2, shape)


def _systems() -> Iterator[System]:
    chance = np.random.default_rng(8)
    for A in _matrices():
        if len(A) > 16:
            continue
        yield A, A @ chance.integers(0, 2, A.shape[1]) % 2
        yield A, A[:, 0].copy()
        for _ in range(2):
            yield A, chance.integers(0, 2, len(A))


def _vectors(result: Any, length: int) -> np.ndarray:
    """A result as one vector in each row."""
    items = plain(result)
    if not isinstance(items, tuple | frozenset):
        words = "Expected a list of vectors. If there are none, return an empty list."
        raise InputError(say(words))
    return np.array([bits_of(item, length) for item in items], dtype=int).reshape(-1, length)


def _rank(vectors: np.ndarray) -> int:
    return eliminate(vectors).rank if len(vectors) else 0


def _judge_basis(A: np.ndarray, result: Any) -> bool | str:
    basis = _vectors(result, A.shape[1])
    for pattern in basis:
        if (A @ pattern % 2).any():
            return say("{x} is not quiet: it changes the lights {b}.", x=pattern, b=A @ pattern % 2)
    if _rank(basis) < len(basis):
        return say("These patterns are quiet, but they are not independent.")
    nullity = A.shape[1] - _rank(A)
    return len(basis) == nullity or say(
        "The nullity is {nullity}, but you have {yours}.", nullity=nullity, yours=len(basis)
    )


def _judge_solutions(case: System, result: Any) -> bool | str:
    A, b = case
    found = _vectors(result, A.shape[1])
    for x in found:
        if not np.array_equal(A @ x % 2, b):
            return say("{x} is not a solution.", x=x)
    if len(set(map(tuple, found))) < len(found):
        return say("Some solution is listed twice.")
    count = Game.from_matrix(A).solve(b).count
    return len(found) == count or say_n(
        "There is {n} solution, but you have {yours}.",
        "There are {n} solutions, but you have {yours}.",
        count,
        yours=len(found),
    )


# Pictures


def _draw_presses(A: np.ndarray, b: np.ndarray, result: Any) -> Scene:
    """Each set of presses, over the lights that it leaves on."""
    vectors = _vectors(result, A.shape[1])[:_MOST_DRAWN]
    game = grid_of(A)
    if not len(vectors):
        return Scene(text(say("an empty list")), say("There are none."))
    if game is None:
        matrices = (
            titled("A", matrix_picture(A, 26)),
            titled(say("vectors"), matrix_picture(vectors, 20)),
        )
        return Scene(row(*matrices), say("One vector in each row."))
    side = 190 if len(vectors) <= 4 else 90
    size = cell_size(game.shape, side, side)
    boards = [
        board_picture(game.light_board((b + A @ x) % 2), size, presses=x.reshape(game.shape))
        for x in vectors
    ]
    picture = tiles(boards, 2 if len(boards) <= 4 else 4)
    if b.any():
        picture = column(
            titled(say("the board"), board_picture(game.light_board(b), size)), picture
        )
    return Scene(
        picture,
        say("Each set of presses, over the lights that it leaves on."),
        legend=[*LIGHTS_LEGEND, PRESS_LEGEND],
    )


def _draw_verdict(case: System, result: Any) -> Scene:
    """The claim above the evidence: presses that clear the board, or a parity pattern."""
    A, b = case
    claim = text(say("solvable" if result else "not solvable"), 18, bold=True)
    game = grid_of(A)
    if game is None:
        system = row(
            titled("A", matrix_picture(A, 26)), titled("b", matrix_picture(b[:, None], 26))
        )
        return Scene(column(claim, system), say("The verdict on this system."))
    board = game.light_board(b)
    answer, size = game.solve(board), cell_size(game.shape, 200, 200, largest=56)
    evidence: Picture = board_picture(board, size)
    if result and answer.solvable:
        evidence = presses_scene(game, board, answer.best, size=size).picture
    elif not result and not answer.solvable:
        evidence = parity_picture(game, board, answer.witness, size)
    return Scene(
        column(claim, evidence),
        say("The verdict on this board, with any evidence for it."),
        legend=[*LIGHTS_LEGEND, PRESS_LEGEND, PARITY_LEGEND],
        steps=(answer.minimum or 0) if result else 0,
        step_name=later("press"),
    )


def _judge_unsolvable(board: np.ndarray) -> bool | str:
    if _FOUR.solve(board).solvable:
        return say("This board can be solved. Its solutions are drawn below.")
    lit = int(board.sum())
    return lit % 2 == 0 or say(
        "It cannot be solved, but the number of lights on, {lit}, is odd.", lit=lit
    )


exercises = Exercises(
    Prediction(
        "span_size",
        "The size of a span",
        answer=8,
        mistakes=[
            Mistake(
                "dependent",
                "Four vectors can be summed in 16 ways, but are all of those sums different?",
                answer=16,
            ),
            Mistake("vectors", "The span holds the sums of the vectors too.", answer=4),
            Mistake(
                "no zero", "The sum of none of them, 0000, belongs to the span.", answers=[7, 15]
            ),
        ],
        hints=["Add the first two.", "Only a vector that is not yet in the span doubles it."],
        reasoning="1100 + 0110 = 1010, so the third vector adds nothing. The other three are "
        "independent, and have 2 × 2 × 2 = 8 different sums.",
    ),
    Function(
        "quiet_basis",
        "A basis of the null space",
        worked=quiet_basis,
        cases=_matrices,
        more=random_case.matrix,
        compare=same_items,
        judge=_judge_basis,
        draw=lambda A, result: _draw_presses(A, np.zeros(len(A), dtype=int), result),
        demo=_FOUR.matrix,
        forbids=("null_space",),
        mistakes=[
            Mistake(
                "no free button",
                "These pivot buttons copy what the free button does. To cancel, the free button "
                "itself has to be pressed as well.",
                edit={"pattern[free] = 1": "pass"},
            ),
            Mistake(
                "free button alone",
                "A free button on its own still changes lights. Its column of the reduced matrix "
                "says which pivot buttons undo that.",
                edit={"done.reduced[at, free]": "0"},
            ),
            Mistake(
                "row for pivot",
                "A 1 in row i points to the button whose pivot is in row i. After a free column, "
                "that is no longer button i.",
                edit=[{"pattern[pivot] =": f"pattern[at] {sign}"} for sign in ("=", "|=")],
            ),
            Mistake(
                "pivot for row",
                "You read row p for the pivot in column p. After a free column they differ: the "
                "pivot `done.pivots[i]` is in row i.",
                edit={"[at, free]": "[pivot, free]"},
            ),
            Mistake(
                "not reduced",
                "You read the free column of A itself. Read that of the reduced matrix.",
                edit={"done.reduced": "A"},
            ),
        ],
        hints=[
            "Make one pattern for each column in `done.free`. Start it as `A.shape[1]` zeros.",
            "Row i of `done.reduced` says: button `done.pivots[i]`, plus the free buttons with a "
            "1 in this row, makes 0. Only one free button is pressed.",
        ],
        reasoning="With one free variable at 1 and the others at 0, each row of the reduced matrix "
        "says that its pivot's unknown equals the row's entry in that free column.",
    ),
    Function(
        "all_solutions",
        "Every solution",
        worked=all_solutions,
        cases=_systems,
        more=random_case.system,
        compare=same_items,
        judge=_judge_solutions,
        draw=lambda case, result: _draw_presses(case[0], case[1], result),
        demo=(_FOUR.matrix, np.ones(16, dtype=int)),
        mistakes=[
            Mistake(
                "basis alone",
                "You add the basis patterns one at a time. A sum of several is quiet too, and so "
                "is the sum of none, and each gives another solution.",
                edit=[
                    {"x in solutions": "x in [first]"} | start
                    for start in ({}, {"= [first]": "= []"})
                ],
            ),
            Mistake(
                "quiet patterns",
                "These are quiet patterns: they solve Ax = 0. Each has to be added to a solution.",
                edit={"[first]": "[0 * first]"},
            ),
            Mistake(
                "no solution",
                "`solve` returns None when there is no solution. Test for that before you use it.",
                edit=[{"first is None": "False"}, {"return []": "return first ^ b"}],
            ),
        ],
        hints=[
            "Start with a list that holds the one solution from `solve`.",
            "Each basis pattern doubles the list: every solution so far, with and without it.",
        ],
        reasoning="After k patterns the list holds the first solution plus every sum of those k. "
        "The patterns are independent, so nothing is listed twice.",
    ),
    Prediction(
        "impossible",
        "Test two claims",
        answer=tuple(2 ** (n * n) - 2 ** Game.grid(n, n).rank for n in (3, 5)),
        mistakes=[
            Mistake(
                "claims",
                "That follows from a claim. Compute both ranks, and believe what you get.",
                when=lambda guess: guess[0] in (4, 2**9 - 2**7) or guess[1] == 0,
            ),
            Mistake(
                "ranks", "Those are the ranks. How many boards do they leave out?", answer=(9, 23)
            ),
            Mistake("solvable", "Those are the boards that can be solved.", answer=(2**9, 2**23)),
            Mistake(
                "nullity",
                "2 to the nullity counts the solutions of one board. It does not count boards.",
                when=lambda guess: guess[1] == 4,
            ),
        ],
        hints=[
            "Use `eliminate(A).rank`, and check it with `np.linalg.matrix_rank(GF(A))`.",
            "With N lights there are `2**N` boards, and `2**rank` of them can be solved.",
        ],
        reasoning="3×3 has rank 9, so none of its 2⁹ boards is left out. 5×5 has rank 23, which "
        "leaves out 2²⁵ − 2²³. Both claims are false.",
    ),
    Construction(
        "unsolvable",
        "An unsolvable 4×4 board",
        read=_FOUR.board,
        judge=_judge_unsolvable,
        example="1100/0000/0000/0000",
        draw=lambda board: solutions_scene(_FOUR, board),
        hints=[
            "On 4×4 every quiet pattern is a parity pattern. One is 0110/1001/1001/0110.",
            "Turn on one light under the pattern, and one that is not under it.",
        ],
        reasoning="An odd number of lights are on under some parity pattern, and no press can make "
        "that number even. The total number of lights that are on decides nothing.",
    ),
    Function(
        "is_solvable",
        "Solvable or not, without solving",
        worked=is_solvable,
        cases=_systems,
        more=random_case.system,
        draw=_draw_verdict,
        demo=(_FOUR.matrix, _FOUR.light_vector("1001/0110/0100/0011")),
        forbids=("solve", "eliminate"),
        mistakes=[
            Mistake(
                "full rank",
                "Your answer does not depend on b. Even when some boards cannot be solved, others "
                "can.",
                edit=[{"y @ b % 2 == 0": "False"}, {"y @ b % 2 == 0": "False", "A.T": "A"}],
            ),
            Mistake(
                "no transpose",
                "You test b against quiet patterns, which are sets of buttons. Parity patterns "
                "are sets of lights, and this matrix is not symmetric.",
                edit=[
                    {"A.T": "A"},
                    {"y @ b % 2 == 0 for y in null_space(A.T)": "null_space(A) @ b % 2 == 0"},
                ],
            ),
            Mistake(
                "one pattern",
                "One even count is not enough. The board must pass the test of every pattern in "
                "the basis.",
                edit=[{"(A.T)": f"(A.T)[{part}]"} for part in (":1", "-1:")],
            ),
        ],
        hints=[
            "The parity patterns are the null space of one particular matrix.",
            "For each y in `null_space(A.T)`, look at `y @ b % 2`. One odd count settles it.",
        ],
        reasoning="An odd count under any parity pattern proves it impossible. Counts that "
        "are even for a basis are even for all its sums, so elimination cannot reach 0 = 1.",
    ),
)
