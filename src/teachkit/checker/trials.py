"""One run of a learner's function on one case, and whether its result is right."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from teachkit.checker.exercise import Edit, Exercise, ask
from teachkit.checker.guard import LINES, Outcome, guarded
from teachkit.checker.source import standalone
from teachkit.checker.values import Endless, copied, differs, drained, same, shown
from teachkit.checker.watch import Observer
from teachkit.errors import InputError
from teachkit.figures.listings import translated
from teachkit.language import say

Functions = Sequence[Callable[..., Any]]

FEW_LINES = 10_000  # enough for a small case, and soon over if the code never ends
_RANDOM_CASES = 24


@dataclass(eq=False, repr=False)
class Task(Exercise):
    """What a `Function` asks for. Its docstring says what each of these means."""

    _: KW_ONLY
    worked: Callable[..., Any] | Functions
    cases: Iterable[Any] | Callable[[], Iterable[Any]]
    compare: Callable[[Any, Any], Any] = same
    judge: Callable[[Any, Any], Any] | None = None
    run: Callable[..., Any] | None = None
    draw: Callable[[Any, Any], Any] | None = None
    demo: Any = None
    changes: str = "note"
    lines: int = LINES
    more: Callable[[random.Random], Any] | None = None
    nouns: tuple[str, ...] = ()
    forbids: Sequence[str] = ()
    ways: Sequence[Edit] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self._worked) > 1 and self.run is None:
            raise InputError(say("With several functions, give `run(case, *functions)` too."))
        if self.changes not in ("note", "allow", "refuse"):
            words = '`changes` must be "note", "allow" or "refuse", not {changes!r}.'
            raise InputError(say(words, changes=self.changes))
        if isinstance(self.forbids, str):
            self.forbids = [self.forbids]

    @property
    def source(self) -> str:
        return translated(standalone(tuple(self._worked)))

    def random_cases(self, seed: str, count: int) -> list[Any]:
        """The same seed always gives the same cases."""
        dice = random.Random(seed)
        return [self.more(dice) for _ in range(count)] if self.more else []

    @property
    def _worked(self) -> Functions:
        return several(self.worked)

    @cached_property
    def _cases(self) -> list[Any]:
        return self._listed + self.random_cases(self.name, _RANDOM_CASES)

    @cached_property
    def _listed(self) -> list[Any]:
        cases = list(self.cases() if callable(self.cases) else self.cases)
        if not cases:
            raise InputError(say("Exercise {name!r} has no cases.", name=self.name))
        return cases


class Trial(NamedTuple):
    case: Any
    outcome: Outcome
    right: bool
    reason: str = ""


def attempt(
    task: Task, functions: Functions, case: Any, lines: int = 0, observer: Observer | None = None
) -> Outcome:
    """Call the functions on a copy of the case, within the limits."""
    used = copied(case)

    def job() -> Any:
        if task.run:
            return drained(task.run(used, *functions))
        return drained(functions[0](*arguments(used)))

    outcome = guarded(job, lines=min(lines or task.lines, task.lines), observer=observer)
    if isinstance(outcome.error, Endless):
        return Outcome(stopped=str(outcome.error), endless=True, printed=outcome.printed)
    return replace(outcome, changed=not outcome.problem and ask(differs, case, used)[0])


def assess(task: Task, case: Any, outcome: Outcome) -> Trial:
    """Is this outcome right for this case? It may have been made anywhere."""
    if outcome.problem:
        return Trial(case, outcome, False)
    if task.judge:
        right, reason = ask(task.judge, case, outcome.value)
    else:
        right, reason = ask(task.compare, outcome.value, right_result(task, case), broken="")
    if right and outcome.changed and task.changes == "refuse":
        right, reason = False, say("The result is right, but the arguments must stay as they were.")
    return Trial(case, outcome, right, reason)


def trial(task: Task, functions: Functions, case: Any, lines: int = 0) -> Trial:
    return assess(task, case, attempt(task, functions, case, lines))


def right_result(task: Task, case: Any) -> Any:
    outcome = attempt(task, task._worked, case)
    if outcome.problem:
        cause = outcome.stopped or repr(outcome.error)
        words = "This case does not suit the exercise: {case}. The worked solution fails: {cause}"
        raise InputError(say(words, case=shown(case), cause=cause))
    return outcome.value


def edited(task: Task, edit: Edit) -> Functions:
    """The worked solution, run afresh with these pieces of its text replaced."""
    source = standalone(tuple(task._worked))
    for old, new in edit.items():
        if old not in source:
            words = "An edit needs {old!r}, which the worked {name} does not hold."
            raise InputError(say(words, old=old, name=task.name))
        source = source.replace(old, new)
    names: dict[str, Any] = {}
    exec(compile(source, "<worked>", "exec"), names)
    return [names[function.__name__] for function in task._worked]


def arguments(case: Any) -> tuple[Any, ...]:
    return case if isinstance(case, tuple) else (case,)


def several(functions: Callable[..., Any] | Functions) -> Functions:
    return [functions] if callable(functions) else functions
