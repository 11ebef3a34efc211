"""The exercises of lesson 6: row operations, elimination and rank."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from teachkit.draw import Scene, matrix_picture, text, titled
from teachkit.exercises import Construction, Exercises, Function, Mistake, Prediction
from teachkit.exercises import _random_cases as random_case
from teachkit.exercises._systems import grid_of
from teachkit.figures import colours, layout
from teachkit.figures.lights.elimination import PIVOT_LEGEND, pivot_ring
from teachkit.figures.lights.equations import band
from teachkit.figures.lights.presses import frame_legend, presses_scene
from teachkit.figures.shapes import cell_size
from teachkit.language import say, say_as, say_n
from teachkit.lights import Game
from teachkit.lights._reader import read_board

__all__ = ["exercises"]


def row_reduce(matrix: np.ndarray) -> np.ndarray:
    """The reduced form of a matrix over GF(2)."""
    M = matrix.copy()
    height, width = M.shape
    top = 0
    for column in range(width):
        below = [row for row in range(top, height) if M[row, column] == 1]
        if below:
            M[[top, below[0]]] = M[[below[0], top]]
            for row in range(height):
                if row != top and M[row, column] == 1:
                    M[row] ^= M[top]
            top += 1
    return M


def gf2_rank(matrix: np.ndarray) -> int:
    """The number of pivots over GF(2)."""
    M = matrix.copy()
    height, width = M.shape
    top = 0
    for column in range(width):
        below = [row for row in range(top, height) if M[row, column] == 1]
        if below:
            M[[top, below[0]]] = M[[below[0], top]]
            for row in range(top + 1, height):
                if M[row, column] == 1:
                    M[row] ^= M[top]
            top += 1
    return top


def _system(board: str) -> np.ndarray:
    game = Game.outline(board)
    return np.column_stack([game.matrix, game.light_vector(board)])


def _matrices() -> Iterator[np.ndarray]:
    small = "1 0 11/01 10/11 11/10 11/11 01/10 01/11 01/00 01/01 00/01 110/001 011/110 110/111"
    larger = "110/011/101 110/101/011 111/110/011 110/111/011 001/010/100 110/110/001 10/01/11"
    largest = "1100/1110/0011 0110/0101/0011 1111/1100/1010/1001"
    for rows in f"{small} 001/001 00/01/01 {larger} {largest}".split():
        yield read_board(rows)
    for board in "11 10 101 10/00 11/01 110/001 100/000 101/011/110 110/001/011".split():
        yield _system(board)
    yield np.array(Game.grid(4, 4).matrix)


# Elimination as it goes wrong, in either function

_SWAP = "M[[top, below[0]]] = M[[below[0], top]]"
_LAST_PIVOT = {"if below:": "if below := below[::-1]:"}
_NO_SEARCH = {"range(top, height)": "range(top, height)[:1]"}
_STOPS = {"top += 1": "top += 1\n        else: break"}
_DIAGONAL = {
    "below = ": "pivots, top = top, column; below = ",
    "top += 1": "top = pivots + 1\n        else: top = pivots",
}
_MISTAKES = [
    Mistake(
        "no swap",
        "When the top unused row has a 0 in the column, a row below it may still have a 1. Look "
        "for one, and swap it up.",
        edit=[_NO_SEARCH, _NO_SEARCH | _STOPS, _NO_SEARCH | _DIAGONAL, {_SWAP: "pass"}],
    ),
    Mistake(
        "stops",
        "Your code stops at a column with no pivot. That column is free, but the columns after it "
        "may still have pivots.",
        edit=_STOPS,
    ),
    Mistake(
        "diagonal",
        "After a free column your code moves down a row too. The pivots need not lie on the "
        "diagonal: that row is still unused, and may lead the next column.",
        edit=_DIAGONAL,
    ),
    Mistake(
        "copied row",
        "Your swap loses a row. In numpy, `M[i], M[j] = M[j], M[i]` leaves two copies of row j, "
        "because `M[i]` is a view of the array. Use `M[[i, j]] = M[[j, i]]`.",
        edit=[{_SWAP: "M[top] = M[below[0]]"}, {_SWAP: "M[below[0]] = M[top]"}],
    ),
    Mistake(
        "pivot stays",
        "Your code finds a pivot, but leaves its row where it is. Swap it up, or the row that "
        "counts as used will be the wrong one.",
        edit={_SWAP: "pivot = below[0]", "^= M[top]": "^= M[pivot] * (row != pivot)"},
    ),
]


# Pictures


def _draw_reduced(matrix: np.ndarray, result: Any) -> Scene:
    """The learner's matrix. If it came from a board, the presses that it gives are played."""
    reduced = np.rint(np.array([np.asarray(each) for each in result], float)).astype(int)
    size = cell_size(matrix.shape, 200, 200, largest=34)
    leaders = {r: int(np.flatnonzero(each)[0]) for r, each in enumerate(reduced) if each.any()}
    picture = matrix_picture(reduced, size)
    for leader in leaders.items():
        picture += pivot_ring(leader, size)
    picture = layout.row(
        titled(say_as("matrix", "given"), matrix_picture(matrix, size)),
        titled(say_as("matrix", "returned"), picture),
    )
    legend = [(PIVOT_LEGEND[0], say("first entry of its row"))]
    game = grid_of(matrix[:, :-1])
    if game is None or reduced.shape != matrix.shape or len(matrix) in leaders.values():
        return Scene(picture, say("The matrix that your function returned."), legend=legend)
    x = np.zeros(len(matrix), dtype=int)
    for r, lead in leaders.items():
        x[lead] = reduced[r, -1] % 2
    lights, cell = game.light_board(matrix[:, -1]), cell_size(game.shape, 200, 130)
    played = presses_scene(game, lights, game.press_board(x), size=cell)
    return replace(
        played,
        picture=layout.column(picture, played.picture, align="middle"),
        caption=say("The presses read from your matrix.") + f" {played.caption}",
        legend=[*legend, *played.legend],
    )


def _draw_rank(matrix: np.ndarray, rank: Any) -> Scene:
    """The rank as a claim: that so many rows survive elimination."""
    size = cell_size(matrix.shape, 200, 220, largest=34)
    height, width = matrix.shape
    reduced = matrix_picture(row_reduce(matrix), size)
    reduced += band(0, 0, max(0, min(int(rank), height)), width, size, colours.ROUTE)
    both = layout.row(
        titled(say_as("matrix", "given"), matrix_picture(matrix, size)),
        titled(say_as("matrix", "reduced"), reduced),
    )
    return Scene(
        layout.column(both, text(say("rank {rank}", rank=rank), bold=True), align="middle"),
        say_n(
            "Your function says that {n} row will be left with a pivot.",
            "Your function says that {n} rows will be left with a pivot.",
            int(rank),
        ),
        legend=[frame_legend(say("as many rows as the rank returned"), colours.ROUTE)],
    )


_TWO_BY_FIVE = Game.grid(2, 5)


def _cancels(presses: np.ndarray) -> bool | str:
    if not presses.any():
        return say("Choose at least one button.")
    lit = int(_TWO_BY_FIVE.apply(0, presses).sum())
    return lit == 0 or say_n(
        "These presses leave {n} light changed.", "These presses leave {n} lights changed.", lit
    )


exercises = Exercises(
    Prediction(
        "row_sum",
        "Add two rows",
        answer=[1, 1, 0, 0, 0],
        mistakes=[
            Mistake("real arithmetic", "Over GF(2), 1 + 1 = 0.", answer=[1, 1, 2, 2, 2]),
            Mistake("or", "That is OR. In XOR, two 1s give 0.", answer=[1, 1, 1, 1, 1]),
            Mistake("b left", "The right-hand sides are added too.", answer=[1, 1, 0, 0, 1]),
            Mistake("b left", "Give the entry of b too, as a fifth number.", answer=[1, 1, 0, 0]),
        ],
        hints=["Go entry by entry: equal entries give 0, and different ones give 1."],
        reasoning="x₂ and x₃ are in both equations, so they cancel. What is left says x₀ + x₁ = 0: "
        "press both of buttons 0 and 1, or neither.",
    ),
    Function(
        "row_reduce",
        "Eliminate",
        worked=row_reduce,
        ways=[_LAST_PIVOT],
        cases=_matrices,
        more=random_case.matrix,
        nouns=("row", "column"),
        demo=_system("110/001/011"),
        draw=_draw_reduced,
        mistakes=[
            *_MISTAKES,
            Mistake(
                "below only",
                "Your code clears the 1s below each pivot. Clear those above it too.",
                edit={"row != top": "row > top"},
            ),
            Mistake(
                "own row",
                "Your code adds the pivot's row to itself, which leaves it all 0.",
                edit={"row != top and ": ""},
            ),
        ],
        hints=[
            "Loop over the columns. Keep a variable `top`, the first row that has no pivot yet.",
            "List the rows from `top` down that have a 1 in this column. If there are none, go on "
            "to the next column and leave `top` alone.",
            "Swap the first of them with row `top`. Then do `M[row] ^= M[top]` for every other "
            "row with a 1 in this column, and add 1 to `top`.",
        ],
        reasoning="The row and the column advance separately: the column on every pass, and `top` "
        "only when a pivot is found. The pivot's row has 0 in every earlier column, so adding it "
        "spoils none of the earlier work.",
    ),
    Construction(
        "cancelling",
        "Buttons that cancel",
        read=lambda answer: _TWO_BY_FIVE.board(answer),
        judge=_cancels,
        example="10101/10101",
        draw=lambda presses: presses_scene(_TWO_BY_FIVE, 0, presses),
        hints=[
            "Press both buttons of one column of the board. Which lights change?",
            "Those two change the columns on either side, and leave their own as it was. Which "
            "other column undoes that?",
        ],
        reasoning="Pressing both buttons of a column changes only the columns beside it. Column 0 "
        "changes column 1, column 2 changes 1 and 3, and column 4 changes 3.",
    ),
    Prediction(
        "solvable_boards",
        "Count the solvable boards",
        answer=2**7,
        mistakes=[
            Mistake("all", "That is every board. How many of the buttons double?", answer=2**10),
            Mistake("rank", "That is the rank. Each pivot button doubles the count.", answer=7),
            Mistake("free", "That counts the choices for the free buttons.", answer=2**3),
            Mistake("squared", "That is 7². Doubling seven times gives more.", answer=49),
        ],
        hints=["Start from 1 board, all off. Which buttons double the count?"],
        reasoning="Seven buttons double the count and three add nothing: 2 ** 7 = 128 of the 1,024 "
        "boards, or one in eight.",
    ),
    Function(
        "gf2_rank",
        "Rank over GF(2)",
        worked=gf2_rank,
        ways=[_LAST_PIVOT],
        cases=_matrices,
        more=random_case.matrix,
        demo=np.array(Game.grid(2, 3).matrix),
        draw=_draw_rank,
        forbids=("eliminate", "galois", "GF", "GF2"),
        mistakes=[
            Mistake(
                "not reduced",
                "You count the rows that are not all 0 as they are given. Eliminate first, so that "
                "a row that is a sum of others becomes all 0.",
                like=lambda matrix: int(matrix.any(axis=1).sum()),
            ),
            Mistake(
                "real arithmetic",
                "That is the rank in ordinary arithmetic. Over GF(2), 1 + 1 = 0.",
                like=np.linalg.matrix_rank,
            ),
            *_MISTAKES,
        ],
        hints=[
            "Eliminate, and count each pivot as you find it.",
            "A row that has had its pivot is never needed again, so there is no need to clear "
            "above a pivot.",
        ],
        reasoning="A pivot is looked for only from `top` down, so the rows above it never matter "
        "again, and need not be cleared. `top` goes up by one for each pivot.",
    ),
)
