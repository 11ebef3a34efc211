"""Why an answer was refused: the mistake behind it, and the evidence."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

from teachkit.checker.cards import Code
from teachkit.checker.guard import Outcome
from teachkit.checker.patterns import failing_kind, first_difference, shared_fault
from teachkit.checker.repair import mend
from teachkit.checker.traps import SLIPS, TRAPS, in_plain_words
from teachkit.checker.trials import (
    Functions,
    Trial,
    arguments,
    ask,
    assess,
    attempt,
    right_result,
    several,
)
from teachkit.checker.values import meant, plain, same, same_items, shown

if TYPE_CHECKING:
    from teachkit.checker.kinds import Construction, Function, Mistake, Prediction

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
    name, words = _near_miss(plain(meant(guess)), plain(meant(exercise.answer)))
    return name, f"{words} Try again, or run `{exercise._handle}.hint()`.".strip()


def _near_miss(guess: Any, answer: Any) -> Cause:
    """Where a guess first goes wrong, without the answer."""
    if isinstance(answer, tuple):
        if not isinstance(guess, tuple) or len(guess) != len(answer):
            return None, f"The answer is a list of {len(answer)} items."
        if same_items(guess, answer):
            return "order", "Those are the right items, in another order."
        at = next(at for at, item in enumerate(guess) if not same(item, answer[at]))
        return None, f"The first item that is wrong is {shown(guess[at])}, at index {at}."
    if type(answer) is not int:
        return None, ""
    if not isinstance(guess, int | float):
        return None, "The answer is one number."
    exponent = answer.bit_length() - 1
    if answer == 1 << exponent and exponent > 3 and guess == 2 ^ exponent:
        return "power", f"That is too low. If you typed `^`: {TRAPS['power']}"
    return None, "That is too high." if guess > answer else "That is too low."


def construction(exercise: Construction, thing: Any) -> Cause:
    made = (it for it in exercise.mistakes if it.when and ask(it.when, thing)[0])
    return next(((it.name, it.message) for it in made), (None, ""))


def function(exercise: Function, functions: Functions, trials: list[Trial]) -> Cause:
    """The surest explanation first. One that the behaviour does not prove says so."""
    smallest = next(trial for trial in trials if not trial.right)

    def foreseen(*signs: str) -> Cause | None:
        listed = (it for it in exercise.mistakes if any(getattr(it, sign) for sign in signs))
        made = (it for it in listed if _is_made(exercise, it, trials))
        return next(((it.name, it.message) for it in made), None)

    def mended(words: dict[str, str]) -> Cause | None:
        found = mend(exercise, functions, smallest.case, words)
        return found and (
            found.kind,
            f"One small change to `{found.line}` would make your code right on every case. "
            + words[found.kind],
        )

    if all(trial.outcome.value is None and not trial.outcome.problem for trial in trials):
        return mended(TRAPS) or (
            "no return",
            "Your code returned None on every case. Is a `return` missing?",
        )
    if sure := foreseen("like"):
        return sure
    seen, trap = foreseen("when"), mended(TRAPS)
    if trap:
        return (seen or trap)[0], trap[1]
    if sure := seen or shared_fault(exercise, trials):
        return sure
    guess, slip = foreseen("raises", "endless"), mended(SLIPS)
    if slip:
        return (guess or slip)[0], slip[1]
    meaning = _general_advice(smallest.outcome)
    if guess:
        return guess[0], f"{meaning} One common cause: {guess[1]}".strip()
    name, words = failing_kind(exercise, trials) or (None, "")
    return name, f"{meaning} {words}".strip()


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
        ways = {(type(it.error), it.endless, bool(it.stopped)) for it in (theirs, ours)}
        return len(ways) == 1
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
    return in_plain_words(outcome.error) if outcome.error else ""


def evidence(exercise: Function, trial: Trial) -> list[str]:
    outcome = trial.outcome
    facts = _named(exercise, trial.case)
    if not outcome.problem:
        facts.append(("your result", outcome.value))
    reason = trial.reason
    if not trial.right:
        facts.append(("a right result", right := right_result(exercise, trial.case)))
        if not (reason or outcome.problem):
            reason = ask(first_difference, outcome.value, right, exercise.nouns)[1]
    blocks = [Code(_table(facts)), reason]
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
