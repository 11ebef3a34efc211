"""What can be told from the results alone: where one differs, and what all the wrong ones share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from teachkit.checker.exercise import ask
from teachkit.checker.traps import RESULTS, Place, place_in_words
from teachkit.checker.trials import Task, Trial, assess, right_result
from teachkit.checker.values import as_array, brief, plain, same
from teachkit.checker.verdict import Finding
from teachkit.language import later, say
from teachkit.maze import Maze

# What would turn every wrong result into a right one. `traps` has the words for each.
_TURNS: dict[str, Callable[[Any], Any]] = {
    later("one too many"): lambda it: it - 1,
    later("one too few"): lambda it: it + 1,
    later("opposite"): lambda it: not it if type(it) is bool else ...,
    later("odd or even"): lambda it: as_array(it) % 2,
    later("swapped"): lambda it: as_array(it).T,
    later("backwards"): lambda it: it[::-1],
    later("too much"): lambda it: it[0],
    later("too much after"): lambda it: it[-1],
    later("extra first"): lambda it: it[1:],
    later("extra last"): lambda it: it[:-1],
}


def shared_fault(task: Task, trials: list[Trial]) -> Finding | None:
    failures = [trial for trial in trials if not trial.right]
    if any(trial.outcome.problem for trial in failures):
        return None
    if all(trial.outcome.value is None for trial in trials):
        return Finding(None, (say("Your code returned None on every case."),))

    def mends(turn: Callable[[Any], Any], trial: Trial) -> bool:
        turned = replace(trial.outcome, value=turn(plain(trial.outcome.value)))
        return assess(task, trial.case, turned).right

    if ask(mends, plain, failures[0])[0]:
        return None  # only the type is wrong
    if len(failures) > 2 and 2 * len(failures) > len(trials):
        for name, turn in _TURNS.items():
            if all(ask(mends, turn, trial)[0] for trial in failures):
                return Finding(name, (say(RESULTS[name]),))
    return None


def failing_kind(task: Task, trials: list[Trial]) -> Finding | None:
    """What sets the cases that fail apart from those that pass."""
    if len(trials) < len(task._cases) or not any(trial.right for trial in trials):
        return None
    hopeless = [right_result(task, trial.case) is None for trial in trials]
    if all(trial.right != none for trial, none in zip(trials, hopeless, strict=True)):
        words = "Your code is right if there is an answer. If there is none, it must return None."
        return Finding("no answer", (say(words),))
    shapes = [(_shape(trial.case), trial.right) for trial in trials]
    squares = [right for shape, right in shapes if shape and shape[0] == shape[1] > 1]
    oblongs = [right for shape, right in shapes if shape and shape[0] != shape[1]]
    if len(squares) > 2 and all(squares) and 3 * sum(oblongs) < 2 * len(oblongs):
        words = "Your code is right on every square case, and wrong on many that are not square."
        return Finding(None, (say(words),))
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
        return say("You lack {item!r}.", item=next(iter(lacking)))
    extra = next(iter(have - need))
    words = "You have {item!r} once too often." if need[extra] else "You should not have {item!r}."
    return say(words, item=extra)


def first_difference(mine: Any, right: Any, nouns: tuple[str, ...] = (), place: Place = ()) -> str:
    """`nouns` names the levels of a nested result, such as ("row", "column").

    >>> first_difference([[1, 0], [0, 0]], [[1, 0], [0, 1]], ("row", "column"))
    'Look at row 1, column 1. You have 0, and it should be 1.'
    """
    words = say("You have {mine}, and it should be {right}.", mine=brief(mine), right=brief(right))
    mine, right, keys = plain(mine), plain(right), None
    if isinstance(right, tuple) and isinstance(mine, tuple):
        lengths = "The length is {mine}, and it should be {right}."
        words = say(lengths, mine=len(mine), right=len(right))
        keys = list(range(len(right))) if len(mine) == len(right) else None
    elif isinstance(right, dict) and isinstance(mine, dict):
        if mine.keys() == right.keys():
            keys = list(right)
        else:
            words = item_difference(list(mine), list(right))
    if keys is not None:
        key = next((key for key in keys if not same(mine[key], right[key])), ...)
        return "" if key is ... else first_difference(mine[key], right[key], nouns, (*place, key))
    where = say("Look at {place}.", place=place_in_words(place, nouns))
    return f"{where} {words}" if place else words
