"""Why an answer was refused: the mistake behind it, and the evidence."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

from teachkit.exercises.checker.cards import Code
from teachkit.exercises.checker.guard import Outcome
from teachkit.exercises.checker.trials import (
    Functions,
    Trial,
    arguments,
    ask,
    assess,
    attempt,
    right_result,
    several,
)
from teachkit.exercises.checker.values import meant, shown

if TYPE_CHECKING:
    from teachkit.exercises.checker.kinds import Construction, Function, Mistake, Prediction

Cause = tuple[str | None, str]  # the mistake's name, if it has one, and the words

CHANGED = (
    "Your code changes the arguments that it is given, which would surprise whoever calls it. "
    "Work on a copy."
)


def prediction(exercise: Prediction, guess: Any) -> Cause:
    for known in exercise.mistakes:
        sign = (known.when,) if known.when else (exercise.compare, meant(known.answer))
        if ask(sign[0], meant(guess), *sign[1:])[0]:
            return known.name, known.message
    return None, f"Try again, or run `{exercise._handle}.hint()`."


def construction(exercise: Construction, thing: Any) -> Cause:
    made = (it for it in exercise.mistakes if it.when and ask(it.when, thing)[0])
    return next(((it.name, it.message) for it in made), (None, ""))


def function(exercise: Function, trials: list[Trial]) -> Cause:
    if all(trial.outcome.value is None and not trial.outcome.problem for trial in trials):
        return None, "Your code returned None on every case. Is a `return` missing?"
    for known in exercise.mistakes:
        if _is_made(exercise, known, trials):
            return known.name, known.message
    return None, _general_advice(next(trial.outcome for trial in trials if not trial.right))


def _is_made(exercise: Function, mistake: Mistake, trials: list[Trial]) -> bool:
    failures = [trial for trial in trials if not trial.right]
    first = failures[0].outcome
    if mistake.like:
        failures_first = sorted(trials, key=lambda trial: trial.right)
        return all(_agrees(exercise, several(mistake.like), trial) for trial in failures_first)
    if mistake.when:
        returned = [trial for trial in failures if not trial.outcome.problem]
        signs = (ask(mistake.when, it.case, it.outcome.value)[0] for it in returned)
        return not first.problem and all(signs)
    if mistake.raises:
        return isinstance(first.error, mistake.raises)
    return mistake.endless and first.endless


def _agrees(exercise: Function, mistaken: Functions, trial: Trial) -> bool:
    """Do the mistaken functions do on this case what the learner's did?"""
    other = assess(exercise, trial.case, attempt(exercise, mistaken, trial.case))
    if trial.right or other.right:
        return trial.right == other.right
    theirs, ours = trial.outcome, other.outcome
    if theirs.problem or ours.problem:
        return (type(theirs.error), theirs.endless) == (type(ours.error), ours.endless)
    return ask(exercise.compare, theirs.value, ours.value)[0]


def _general_advice(outcome: Outcome) -> str:
    if outcome.endless:
        return "Either it never ends, or it does far more work than so small a case needs."
    if isinstance(outcome.error, RecursionError):
        return "It calls itself without end. What should make it stop?"
    if outcome.error and not outcome.where:
        return (
            "That happened as the check called your code or used its result. Does it take the "
            "arguments, and return the kind of value, that the exercise describes?"
        )
    if outcome.value is None and not outcome.problem:
        return "Your code returned None here. Does every way through it reach a `return`?"
    return ""


def evidence(exercise: Function, trial: Trial) -> list[str]:
    outcome = trial.outcome
    facts = _named(exercise, trial.case)
    if not outcome.problem:
        facts.append(("your result", outcome.value))
    if not trial.right:
        facts.append(("a right result", right_result(exercise, trial.case)))
    blocks = [Code(_table(facts)), trial.reason]
    if outcome.changed and exercise.changes != "allow":
        blocks.append(CHANGED)
    if outcome.printed:
        blocks += ["Your code printed:", Code(outcome.printed)]
    return blocks


def _named(exercise: Function, case: Any) -> list[tuple[str, Any]]:
    """The parts of a case, under the names that the learner knows them by."""
    if hasattr(case, "_asdict"):
        return list(case._asdict().items())
    if exercise.run:
        return [("case", case)]
    names = inspect.signature(exercise._worked[0]).parameters
    return list(zip(names, arguments(case), strict=False))


def how_to_rerun(exercise: Function, trial: Trial) -> str:
    names = ", ".join(function.__name__ for function in exercise._worked)
    kept = f"The case is kept as `{exercise._handle}.case`."
    if exercise.run or trial.outcome.stopped:
        return f"{kept} To study it, add a `print` and run `{exercise._handle}.show({names})`."
    star = "*" if isinstance(trial.case, tuple) else ""
    return f"{kept} To try it yourself, run `{names}({star}{exercise._handle}.case)`."


def _table(facts: list[tuple[str, Any]]) -> str:
    width = max(len(name) for name, _ in facts) + 2
    margin = "\n" + " " * width
    return "\n".join(
        f"{name}:".ljust(width) + shown(it).replace("\n", margin) for name, it in facts
    )
