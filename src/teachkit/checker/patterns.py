"""What can be told from the results alone: where one differs, and what all the wrong ones share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from teachkit.checker.exercise import ask
from teachkit.checker.trials import Task, Trial, assess, right_result
from teachkit.checker.values import as_array, brief, plain, same
from teachkit.checker.verdict import Finding
from teachkit.maze import Maze

# name: (what would turn every wrong result into a right one, the words)
_TURNS: dict[str, tuple[Callable[[Any], Any], str]] = {
    "one too many": (lambda it: it - 1, "Each wrong result is exactly 1 too high."),
    "one too few": (lambda it: it + 1, "Each wrong result is exactly 1 too low."),
    "opposite": (lambda it: not it if type(it) is bool else ..., "You give the opposite answer."),
    "odd or even": (
        lambda it: as_array(it) % 2,
        "Your numbers are right as to odd and even, but are not all 0 or 1. Take them `% 2`.",
    ),
    "swapped": (
        lambda it: as_array(it).T,
        "Your result would be right with its rows and columns exchanged.",
    ),
    "backwards": (lambda it: it[::-1], "Your result is right, but in reverse order."),
    "too much": (lambda it: it[0], "The first item of your result is the answer. Return it alone."),
    "too much after": (
        lambda it: it[-1],
        "The last item of your result is the answer. Return it alone.",
    ),
    "extra first": (lambda it: it[1:], "Your result would be right without its first item."),
    "extra last": (lambda it: it[:-1], "Your result would be right without its last item."),
}


def shared_fault(task: Task, trials: list[Trial]) -> Finding | None:
    failures = [trial for trial in trials if not trial.right]
    if any(trial.outcome.problem for trial in failures):
        return None
    if all(trial.outcome.value is None for trial in trials):
        return Finding(None, ("Your code returned None on every case.",))

    def mends(turn: Callable[[Any], Any], trial: Trial) -> bool:
        turned = replace(trial.outcome, value=turn(plain(trial.outcome.value)))
        return assess(task, trial.case, turned).right

    if ask(mends, plain, failures[0])[0]:
        return None  # only the type is wrong
    if len(failures) > 2 and 2 * len(failures) > len(trials):
        for name, (turn, words) in _TURNS.items():
            if all(ask(mends, turn, trial)[0] for trial in failures):
                return Finding(name, (words,))
    return None


def failing_kind(task: Task, trials: list[Trial]) -> Finding | None:
    """What sets the cases that fail apart from those that pass."""
    if len(trials) < len(task._cases) or not any(trial.right for trial in trials):
        return None
    hopeless = [right_result(task, trial.case) is None for trial in trials]
    if all(trial.right != none for trial, none in zip(trials, hopeless, strict=True)):
        words = "Your code is right if there is an answer. If there is none, it must return None."
        return Finding("no answer", (words,))
    shapes = [(_shape(trial.case), trial.right) for trial in trials]
    squares = [right for shape, right in shapes if shape and shape[0] == shape[1] > 1]
    oblongs = [right for shape, right in shapes if shape and shape[0] != shape[1]]
    if len(squares) > 2 and all(squares) and 3 * sum(oblongs) < 2 * len(oblongs):
        words = "Your code is right on every square case, and wrong on many that are not square."
        return Finding(None, (words,))
    return None


def _shape(case: Any) -> tuple[int, ...] | None:
    first = case[0] if isinstance(case, tuple) else case
    if isinstance(first, Maze | np.ndarray):
        return first.shape if len(first.shape) == 2 else None
    if isinstance(first, list) and first and isinstance(first[0], str):
        return len(first), len(first[0])
    if isinstance(case, tuple) and [type(part) for part in case[:2]] == [int, int]:
        return case[:2]
    if isinstance(case, tuple) and [type(part) for part in case[:2]] == [list, int] and case[1]:
        return len(first) // case[1], case[1]  # a flat board, and its width
    return None


def item_difference(mine: Any, right: Any) -> str:
    """One sentence, for results whose order does not matter.

    >>> item_difference([6], [30, 6]), item_difference([6, 6], [6])
    ('You lack 30.', 'You have 6 once too often.')
    """
    if not isinstance(plain(mine), tuple | frozenset):
        return first_difference(mine, right)
    have, need = Counter(plain(mine)), Counter(plain(right))
    if lacking := need - have:
        return f"You lack {next(iter(lacking))!r}."
    extra = next(iter(have - need))
    return (
        f"You have {extra!r} once too often." if need[extra] else f"You should not have {extra!r}."
    )


def first_difference(mine: Any, right: Any, nouns: tuple[str, ...] = ()) -> str:
    """One sentence. `nouns` names the levels of a nested result, such as ("row", "column").

    >>> first_difference([[1, 0], [0, 0]], [[1, 0], [0, 1]], ("row", "column"))
    'At row 1, column 1, you have 0, and it should be 1.'
    """
    whole, mine, right = (mine, right), plain(mine), plain(right)
    places: list[str] = []
    while True:
        where = f"At {', '.join(places)}, you" if places else "You"
        noun = nouns[len(places)] if len(places) < len(nouns) else "item"
        if isinstance(right, tuple) and isinstance(mine, tuple):
            if len(mine) != len(right):
                return (
                    f"{where} have {len(mine)} {noun}{'s' * (len(mine) != 1)}, and there "
                    f"should be {len(right)}."
                )
            keys: Any = range(len(right))
        elif isinstance(right, dict) and isinstance(mine, dict):
            for key in [*right, *mine]:
                if key not in mine or key not in right:
                    return f"{where} {'lack' if key in right else 'should not have'} {key!r}."
            keys = right
        else:
            mine, right = (mine, right) if places else whole
            return f"{where} have {brief(mine)}, and it should be {brief(right)}."
        key = next((key for key in keys if not same(mine[key], right[key])), None)
        if key is None:
            return ""
        places.append(f"`{key}`" if isinstance(key, str) else f"{noun} {key}")
        mine, right = mine[key], right[key]
