"""One run of a learner's function on one case, and whether its result is right."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from teachkit.checker.guard import Outcome, guarded
from teachkit.checker.values import Endless, copied, differs, drained, shown
from teachkit.errors import InputError

if TYPE_CHECKING:
    from teachkit.checker.kinds import Function

Functions = Sequence[Callable[..., Any]]

_BAD_FORM = "That does not have the form that the exercise asks for."


class Trial(NamedTuple):
    case: Any
    outcome: Outcome
    right: bool
    reason: str = ""


def attempt(
    exercise: Function, functions: Functions, case: Any, lines: int | None = None
) -> Outcome:
    """Call the functions on a copy of the case, within the limits."""
    used = copied(case)

    def job() -> Any:
        if exercise.run:
            return drained(exercise.run(used, *functions))
        return drained(functions[0](*arguments(used)))

    outcome = guarded(job, lines=lines or exercise.lines)
    if isinstance(outcome.error, Endless):
        return Outcome(stopped=str(outcome.error), endless=True, printed=outcome.printed)
    return replace(outcome, changed=not outcome.problem and ask(differs, case, used)[0])


def assess(exercise: Function, case: Any, outcome: Outcome) -> Trial:
    """Is this outcome right for this case? It may have been made anywhere."""
    if outcome.problem:
        return Trial(case, outcome, False)
    if exercise.judge:
        right, reason = ask(exercise.judge, case, outcome.value)
    else:
        right, reason = ask(exercise.compare, outcome.value, right_result(exercise, case))
        reason = "" if reason == _BAD_FORM else reason  # the first difference says more
    if right and outcome.changed and exercise.changes == "refuse":
        right, reason = False, "The result is right, but the arguments must stay as they were."
    return Trial(case, outcome, right, reason)


def trial(exercise: Function, functions: Functions, case: Any) -> Trial:
    return assess(exercise, case, attempt(exercise, functions, case))


def right_result(exercise: Function, case: Any) -> Any:
    outcome = attempt(exercise, exercise._worked, case)
    if outcome.problem:
        cause = outcome.problem.replace("Your code", "The worked solution", 1)
        raise InputError(f"This case does not suit the exercise: {shown(case)}. {cause}")
    return outcome.value


def ask(judge: Callable[..., Any], *arguments: Any) -> tuple[bool, str]:
    """Ask a judge, which returns True, False or the reason why not. Gives (right, reason).

    A judge need not defend itself: an answer that makes it raise is a wrong answer.
    """
    try:
        ruling = judge(*arguments)
        return (False, ruling) if isinstance(ruling, str) else (bool(ruling), "")
    except InputError as error:
        return False, str(error)
    except Exception:
        return False, _BAD_FORM


def arguments(case: Any) -> tuple[Any, ...]:
    return case if isinstance(case, tuple) else (case,)


def several(functions: Callable[..., Any] | Functions) -> Functions:
    return [functions] if callable(functions) else functions
