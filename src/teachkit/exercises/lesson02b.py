"""The exercises of lesson 2b: the moves of a puzzle that is no maze."""

from typing import Any

from teachkit.draw import Picture, text
from teachkit.exercises import Exercises, Function, Mistake, Prediction, plain, same_items
from teachkit.language import say

__all__ = ["exercises"]


def two_digit_moves(n: int) -> list[int]:
    """The numbers from 0 to 99 that one press can make from n: times 3, or minus 4."""
    following = []
    for after in 3 * n, n - 4:
        if 0 <= after <= 99:
            following.append(after)
    return following


def worn_moves(state: tuple[int, int]) -> list[tuple[int, int]]:
    """The (n, left) states one press on. A doubling uses up one of those that are left."""
    n, left = state
    following = [(n + 1, left)]
    if left > 0:
        following.append((2 * n, left - 1))
    return following


def _judge_worn(case: Any, result: Any) -> bool | str:
    if any(isinstance(state, list) for state in result):
        return say("A state must be a tuple, in round brackets: a search cannot store a list.")
    return same_items(result, worn_moves(*case))


def _draw_moves(case: Any, result: Any) -> Picture:
    state = case[0] if isinstance(case, tuple) else case
    return text(f"{state} → {', '.join(map(str, plain(result)))}"[:60], 20)


exercises = Exercises(
    Prediction(
        "to_hundred",
        "From 1 to 100",
        answer=8,
        mistakes=[
            Mistake("states", "Count the presses, not the numbers on the path.", answer=9),
            Mistake("doubles first", "Doubling up to 64 leaves a long way to add.", answer=42),
        ],
        hints=[
            "Write `is_100(n)`, which returns `n == 100`.",
            "Then run `fewest_moves(1, number_moves, is_100)`.",
        ],
        reasoning="The path is 1, 2, 3, 6, 12, 24, 25, 50, 100. Only the goal had to change.",
    ),
    Function(
        "two_digit_moves",
        "Other buttons",
        worked=two_digit_moves,
        cases=[10, *range(10), *range(11, 100)],
        more=lambda dice: dice.randrange(100),
        compare=same_items,
        draw=_draw_moves,
        demo=10,
        mistakes=[
            Mistake(
                "no range",
                "Your moves leave the display. Keep only the numbers from 0 to 99.",
                edit=[{"0 <= after <= 99": it} for it in ("True", "0 <= after", "after <= 99")],
            ),
            Mistake(
                "ends left out",
                "Your range is too narrow: the display can show both 0 and 99.",
                edit=[
                    {"0 <= after <= 99": it}
                    for it in ("0 < after <= 99", "0 <= after < 99", "0 < after < 99")
                ],
            ),
        ],
        hints=[
            "Start with an empty list, and try each of the two buttons.",
            "Append a button's result only if `0 <= result <= 99`.",
        ],
        reasoning="A move that the rules forbid is left out of the list. With only 100 states, "
        "every search on this calculator ends.",
    ),
    Function(
        "worn_moves",
        "A button that wears out",
        worked=worn_moves,
        cases=[((n, left),) for n in (5, 1, 2, 12) for left in (2, 0, 1, 3)],
        more=lambda dice: ((dice.randint(1, 200), dice.randint(0, 6)),),
        judge=_judge_worn,
        compare=same_items,
        draw=_draw_moves,
        demo=((5, 2),),
        mistakes=[
            Mistake(
                "never wears",
                "Your doubling leaves `left` as it was. It uses one up.",
                edit={"left - 1": "left"},
            ),
            Mistake(
                "doubles with none left",
                "Your code doubles even when no doublings are left.",
                edit=[{"left > 0": "True"}, {"left > 0": "left >= 0"}],
            ),
            Mistake(
                "one or the other",
                "While a doubling is left, your code offers nothing else. Adding 1 always works.",
                edit={"following.append(": "following[0] = ("},
            ),
        ],
        hints=[
            "Take the state apart with `n, left = state`.",
            "Adding 1 gives `(n + 1, left)`. When may you double, and what is left then?",
        ],
        reasoning="Two arrivals at one number have different futures if they have different "
        "numbers of doublings left, so that count is part of the state.",
    ),
)
