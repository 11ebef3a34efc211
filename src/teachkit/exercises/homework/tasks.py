"""What a student may know of each lesson's function: its open cases, and what it may call."""

from typing import Any, NamedTuple

from teachkit.draw import (
    board_picture,
    column,
    graph_picture,
    matrix_picture,
    maze_picture,
    overlay,
    row,
    titled,
)
from teachkit.exercises import as_array
from teachkit.figures.shapes import label
from teachkit.language import say, say_as

HELPERS = {"eliminate": "lights", "null_space": "lights", "breadth_first": "search"}  # their homes


class Task(NamedTuple):
    name: str
    examples: list[tuple[tuple[Any, ...], Any]]  # the arguments, and a right result
    options: dict[str, Any] = {}  # of a `Function`, alike on the sheet and in marking
    allowed: tuple[str, ...] = ()  # what it may call in teachkit, besides a maze's own methods


def calls_a_solver(name: str) -> str:
    return say("Your function hands its job to `{name}`, so it earns nothing.", name=name)


def judge_proof(A: Any, b: list[int], result: Any, *, has_proof: bool) -> bool | str:
    """Any parity pattern that proves it will do."""
    if not has_proof:
        return result is None or say("This has a solution.")
    if result is None:
        return say("There is a proof.")
    y = as_array(result, (len(b),))
    if len(odd := (y @ A % 2).nonzero()[0]):
        words = "Button {at}, which is that column of A, changes an odd number of your marks."
        return say(words, at=odd[0])
    return bool(y @ b % 2) or say("An even number of the lights that you mark are on in b.")


def _grid(case: Any, _: Any) -> Any:
    return maze_picture(case[0], 30)


def _system(case: Any, _: Any) -> Any:
    b = [[entry] for entry in case[1]]
    return row(titled("A", matrix_picture(case[0])), titled("b", matrix_picture(b)))


def _free_columns(case: Any, columns: Any) -> Any:
    """The matrix, with a mark under each of these columns."""
    free = say_as("under a narrow column", "free")
    marks = [label(free, (30 * at + 15, 10), 12) for at in columns if 0 <= at < len(case[0][0])]
    return column(matrix_picture(case[0], 30), overlay(marks).sized(0, 20), gap=2)


_TRIANGLE = {"A": {"B": 4, "C": 1}, "B": {"A": 4, "C": 2}, "C": {"A": 1, "B": 2}}
_SOLVABLE = ([[1, 0], [1, 1]], [1, 0])

TASKS = {
    "1": Task(
        "farthest",
        [((["S.."],), 2), ((["S.#.", "..#."],), 2), ((["...", "S#.", "..."],), 4)],
        {"draw": _grid},
    ),
    "2": Task(
        "masks_at_target",
        [((["aSAT"],), 1), ((["aS.T"],), 2), ((["bS.Ta"],), 4), ((["SBT"],), 0)],
        {"draw": _grid},
    ),
    "2b": Task(
        "fewest_turns",
        [((10, [3], 9), 3), ((10, [3, 4], 1), 3), ((10, [2, 4], 5), None), ((5, [2], 0), 0)],
        allowed=("breadth_first",),
    ),
    "3": Task(
        "by_way_of",
        [
            ((_TRIANGLE, "A", "B", "C"), 5),
            (({"A": {"B": 1}, "B": {"A": 1}, "C": {}}, "A", "C", "B"), None),
        ],
        {"draw": lambda case, _: graph_picture(case[0], width=380, height=240)},
    ),
    "3b": Task("heap_fault", [(([1, 5, 2, 6],), None), (([1, 5, 2, 4],), 3), (([],), None)]),
    "4": Task(
        "share_keys",
        [(([(0, 0)], [(0, 3), (0, 1)]), 3), (([(0, 0), (0, 9)], [(0, 1), (1, 9)]), 2)],
    ),
    "4b": Task(
        "too_high",
        [
            ((_TRIANGLE, {"A": 3, "B": 0, "C": 2}, "B"), []),
            ((_TRIANGLE, {"A": 4, "B": 0, "C": 3}, "B"), ["A", "C"]),
            (({"A": {"B": 1}, "B": {"A": 1}, "C": {}}, {"A": 2, "B": 0, "C": 9}, "B"), ["A"]),
        ],
        {"draw": lambda case, _: graph_picture(case[0], costs=case[1], width=380, height=240)},
    ),
    "5": Task(
        "after_presses",
        [
            (([[0, 0, 0]], [[1, 0, 0]]), [[1, 1, 0]]),
            (([[1, 0], [0, 0]], [[1, 1], [0, 0]]), [[1, 0], [1, 1]]),
        ],
        {"draw": lambda _, board: board_picture(board, 30), "nouns": ("row", "column")},
    ),
    "6": Task(
        "free_columns",
        [
            (([[1, 1], [1, 1]],), [1]),
            (([[0, 1, 1], [0, 1, 0]],), [0]),
            (([[1, 1, 0], [0, 1, 1], [1, 0, 1]],), [2]),
        ],
        {"draw": _free_columns},
    ),
    "7": Task(
        "proof",
        [
            (([[1, 1], [1, 1]], [1, 0]), [1, 1]),
            (_SOLVABLE, None),
            (([[1, 0], [1, 1], [0, 1]], [1, 0, 0]), [1, 1, 1]),
        ],
        {
            "draw": _system,
            "judge": lambda case, y: judge_proof(case[0], case[1], y, has_proof=case != _SOLVABLE),
        },
        ("null_space", "eliminate"),
    ),
    "8": Task(
        "leftover",
        [(([[1, 0], [0, 0]], [0, 0]), [1, 1]), (([[0, 0, 0]] * 3, [1, 0, 0]), [0, 1, 1])],
        {"draw": lambda _, lights: board_picture([lights], 30), "nouns": ("light",)},
    ),
    "9": Task(
        "count_solutions",
        [(([[2]], [2], 4), 2), (([[2]], [1], 4), 0), (([[1, 1]], [0], 3), 3)],
        {"draw": _system},
    ),
    "10": Task("tour_cost", [(((0, 0), [(0, 2)]), 3), (((0, 2), [(0, 0), (0, 3), (0, 7)]), 12)]),
    "11": Task(
        "fewest_jumps",
        [(([1, 1, 0],), 2), (([2, 1, 2, 0],), None), (([3, 3, 4, 2, 2, 4, 1, 0],), 5)],
        allowed=("breadth_first",),
    ),
}
