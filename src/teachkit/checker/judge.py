"""Is this answer right? Nothing here changes an exercise or shows anything."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import process_time
from typing import TYPE_CHECKING, Any

from teachkit.checker import pictures, why_refused
from teachkit.checker.apart import apart
from teachkit.checker.cards import Code
from teachkit.checker.guard import Outcome, guarded
from teachkit.checker.source import is_untouched
from teachkit.checker.trials import Functions, Trial, ask, assess, attempt, trial
from teachkit.checker.values import as_array, copied, drained, meant, shown
from teachkit.checker.verdict import Result, Status
from teachkit.errors import InputError

if TYPE_CHECKING:
    from teachkit.checker.kinds import Construction, Exercise, Function, Prediction

_EVIDENCE_SECONDS = 1.0  # to run and judge more cases after a failure, to tell mistakes apart
_PATIENCE_SECONDS = 6.0  # for all the cases, while the code is right but slow
_FILL_IN = "Put your answer in place of the `...`."


def judge(exercise: Exercise, *answer: Any) -> Result:
    """The verdict on an answer: a value, or the functions that the exercise asks for.

    >>> from teachkit.exercises import Prediction
    >>> states = Prediction("states", "Boards of 3×3", answer=512)
    >>> judge(states, 512).passed, states.status
    (True, 'todo')
    """
    return _JUDGES[exercise._kind](exercise, *answer)


def _prediction(exercise: Prediction, guess: Any) -> Result:
    if guess is ...:
        return _not_done(exercise, _FILL_IN)
    guess = guarded(lambda: drained(guess)).value
    if isinstance(exercise.answer, list) and isinstance(guess, str) and guess.strip().isdecimal():
        guess = [int(digit) for digit in guess.strip()]  # "11000" for a row of bits
    if type(exercise.answer) is int and type(guess) is tuple and ask(_in_thousands, guess)[0]:
        guess = int("".join(f"{group:03}" for group in guess))  # Python reads 65,536 as a pair
    if ask(exercise.compare, meant(guess), meant(exercise.answer))[0]:
        return Result("passed", exercise.title, (inspect.cleandoc(exercise.reasoning),))
    name, words = guarded(lambda: why_refused.prediction(exercise, guess)).value or (None, "")
    return Result("wrong", exercise.title, (Code(f"your answer: {shown(guess)}"), words), name)


def _in_thousands(groups: tuple[Any, ...]) -> bool:
    return (
        len(groups) > 1
        and all(type(it) is int and 99 < it < 1000 for it in groups[1:])
        and 0 < groups[0] < 1000
    )


def _construction(exercise: Construction, answer: Any) -> Result:
    if answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...")):
        return _not_done(exercise, _FILL_IN)
    reading = guarded(lambda: exercise.read(answer))
    if reading.problem and (folded := _folded(answer, exercise.example)):
        reading = guarded(lambda: exercise.read(folded))
    if reading.problem:
        cause = str(reading.error) if isinstance(reading.error, InputError) else ""
        blocks = ("That could not be read.", Code(cause or f"your answer: {shown(answer)}"))
        return Result("wrong", exercise.title, blocks)
    judging = guarded(lambda: ask(exercise.judge, reading.value))
    if judging.problem:
        return Result("stopped", exercise.title, ("That is too big to judge. Try a smaller one.",))
    right, reason = judging.value
    draw = partial(pictures.of_construction, exercise, reading.value)
    if right:
        return Result("passed", exercise.title, (inspect.cleandoc(exercise.reasoning),), None, draw)
    name, words = why_refused.construction(exercise, reading.value)
    reason = reason or ("" if name else "That does not do what the exercise asks.")
    return Result("wrong", exercise.title, (reason, words), name, draw)


def _folded(answer: Any, example: Any) -> list[list[int]] | None:
    """A flat list of a board's cells, in the shape of the exercise's own example."""
    if not isinstance(example, str) or not re.fullmatch(r"[\d/]+", example):
        return None
    rows = example.split("/")
    cells = list(map(int, answer)) if isinstance(answer, str) and answer.isdecimal() else answer
    try:
        return as_array(meant(cells), (len(rows), len(rows[0]))).tolist()
    except InputError:
        return None


def _function(exercise: Function, *functions: Any) -> Result:
    if not_ready := _not_ready(exercise, functions):
        return not_ready
    copies = apart(functions)
    running = copies.functions if copies else functions
    trials: list[Trial] = []
    failed, seconds_left = False, _PATIENCE_SECONDS
    for case in exercise._cases:
        outcome = attempt(exercise, running, case)
        started = process_time()
        trials.append(latest := assess(exercise, case, outcome))
        seconds_left -= outcome.seconds
        if failed:  # a huge result can take longer to judge than to make
            seconds_left -= process_time() - started
        if not latest.right and not failed:
            failed, seconds_left = True, _EVIDENCE_SECONDS
        if outcome.stopped or seconds_left < 0:
            break
    if failed:
        return _failed(exercise, functions, trials)
    if len(trials) < len(exercise._cases):
        slow = (
            f"Your code was right on the first {len(trials)} cases of {len(exercise._cases)}, but "
            "too slow to finish the rest. Look for work that it does again and again."
        )
        return Result("stopped", exercise.title, (slow,))
    blocks = [f"Your code is right on all {len(trials)} cases."]
    if any(it.outcome.changed for it in trials) and exercise.changes == "note":
        blocks.append(why_refused.CHANGED)
    if any(it.outcome.printed for it in trials):
        blocks.append("It also prints as it works; that output is left out here.")
    draw = partial(pictures.of_demo, exercise, running)
    return Result("passed", exercise.title, tuple(blocks), None, draw)


_JUDGES: dict[str, Callable[..., Result]] = {
    "prediction": _prediction,
    "construction": _construction,
    "function": _function,
}


def judge_one_case(exercise: Function, functions: Functions, case: Any) -> Result:
    """The verdict on this case alone, with its evidence whether it is right or wrong."""
    if not_ready := _not_ready(exercise, functions):
        return not_ready
    copies = apart(functions)
    only = trial(exercise, copies.functions if copies else functions, case)
    blocks = (only.outcome.problem, Code(only.outcome.where), *why_refused.evidence(exercise, only))
    draw = partial(pictures.of_trial, exercise, only)
    return Result(_status(only), f"{exercise.title}, on this one case", blocks, None, draw)


def judge_outcomes(exercise: Function, outcomes: list[tuple[Any, Outcome]]) -> tuple[int, Result]:
    """The number right, and the verdict, for (case, outcome) pairs made by another process."""
    trials = [assess(exercise, case, outcome) for case, outcome in outcomes]
    right = sum(trial.right for trial in trials)
    if right == len(trials):
        return right, Result("passed", exercise.title, (f"Right on all {right} cases.",))
    failed = _failed(exercise, (), trials)
    return right, replace(failed, _blocks=failed._blocks[:-1])  # there is no notebook to try it in


def _failed(exercise: Function, functions: Functions, trials: list[Trial]) -> Result:
    smallest = next(it for it in trials if not it.right)
    name, words = why_refused.function(exercise, functions, trials)
    blocks = (
        smallest.outcome.problem,
        Code(smallest.outcome.where),
        words,
        "This is the smallest case that it fails:",
        *why_refused.evidence(exercise, smallest),
        why_refused.how_to_rerun(exercise, smallest),
    )
    draw = partial(pictures.of_trial, exercise, smallest)
    return Result(_status(smallest), exercise.title, blocks, name, draw, copied(smallest.case))


def _not_ready(exercise: Function, functions: Functions) -> Result | None:
    names = [function.__name__ for function in exercise._worked]
    if len(functions) != len(names) or not all(callable(f) or f is ... for f in functions):
        usage = f"{exercise._handle}.check({', '.join(names)})"
        advice = "Give the check each function itself: its name, with no brackets after it."
        return Result("wrong", exercise.title, (advice, Code(usage)))
    pairs = zip(names, functions, strict=True)
    missing = " and ".join(f"`{name}`" for name, function in pairs if is_untouched(function))
    if missing:
        return _not_done(exercise, f"Write the body of {missing}, run it, and check again.")
    return None


def _not_done(exercise: Exercise, what_to_do: str) -> Result:
    help_ = f"For a hint, run `{exercise._handle}.hint()`." if exercise.hints else ""
    return Result("todo", exercise.title, (f"{what_to_do} {help_}".strip(),))


def _status(trial: Trial) -> Status:
    if trial.outcome.problem:
        return "stopped" if trial.outcome.stopped else "raised"
    return "passed" if trial.right else "wrong"
