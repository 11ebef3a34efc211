"""Exercises whose answer is a function, which is run on many small cases."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from teachkit.errors import InputError
from teachkit.exercises._exercise import Exercise, Mistake, shown, verdict
from teachkit.exercises._guard import LINES, Outcome, guarded
from teachkit.exercises._pictures import RIGHT, YOURS, side_by_side
from teachkit.exercises._result import Code, Result, Status
from teachkit.exercises._source import is_untouched, standalone
from teachkit.exercises._values import Endless, copied, differs, drained, same

Functions = Sequence[Callable[..., Any]]

_EVIDENCE_SECONDS = 0.5  # of further cases after the first failure, to tell mistakes apart
_PATIENCE_SECONDS = 6.0  # for all the cases, while the code is right but slow


class _Trial(NamedTuple):
    case: Any
    outcome: Outcome
    right: bool
    reason: str = ""


@dataclass(eq=False, repr=False)
class Function(Exercise):
    """A function for the learner to write, or several that work together.

    worked    the worked solution: a function, or a list of them
    cases     smallest first, or a function that makes them when first needed. A tuple is the
              list of arguments; anything else is the one argument
    compare   `compare(result, other)`: do two results count as the same?
    judge     `judge(case, result)` returns True, False or the reason why not. Without one, a
              result is compared with the worked solution's
    run       `run(case, *functions)` gives the result, where one call is not enough
    draw      `draw(case, result)` gives a Picture or a Scene
    demo      the case to draw once the check passes; by default the last
    changes   if the code changes its arguments: "note" it, "allow" it or "refuse" it
    lines     how many lines the code may run on one case

    >>> def double(n): return 2 * n
    >>> doubling = Function("doubling", "Double it", worked=double, cases=range(10))
    >>> doubling.check(lambda n: n * n).status, doubling.case
    ('wrong', 1)
    """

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
    case: Any = field(default=None, init=False)  # the latest to fail, for the learner to study

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self._worked) > 1 and self.run is None:
            raise InputError("With several functions, give run(case, *functions) too.")
        if self.changes not in ("note", "allow", "refuse"):
            raise InputError(f'changes must be "note", "allow" or "refuse", not {self.changes!r}.')

    @property
    def source(self) -> str:
        return standalone(self._worked)

    def check(self, *functions: Any) -> Result:
        """Run the functions on every case, and explain the smallest that they get wrong."""
        return self._record(self._not_ready(functions) or self._checked(functions))

    def show(self, *functions: Any, case: Any = None) -> Result:
        """Run the functions on one case and draw what they do, right or wrong.

        By default that is the case that failed last. It does not count towards progress.
        """
        if case is None:
            case = self._demo if self.case is None else self.case
        return self._not_ready(functions) or self._shown(self._trial(functions, case))

    def attempt(self, *functions: Any, case: Any) -> Outcome:
        """Call the functions on a copy of the case, within the limits. For use in a widget."""
        used = copied(case)

        def job() -> Any:
            if self.run:
                return drained(self.run(used, *functions))
            return drained(functions[0](*_arguments(used)))

        outcome = guarded(job, lines=self.lines)
        if isinstance(outcome.error, Endless):
            return Outcome(stopped=str(outcome.error), endless=True, printed=outcome.printed)
        changed = not outcome.problem and verdict(differs, case, used)[0]
        return dataclasses.replace(outcome, changed=changed)

    # Judging

    @property
    def _worked(self) -> Functions:
        return _several(self.worked)

    @cached_property
    def _cases(self) -> list[Any]:
        cases = list(self.cases() if callable(self.cases) else self.cases)
        if not cases:
            raise InputError(f"Exercise {self.name!r} has no cases.")
        return cases

    @property
    def _demo(self) -> Any:
        return self._cases[-1] if self.demo is None else self.demo

    def _right_result(self, case: Any) -> Any:
        outcome = self.attempt(*self._worked, case=case)
        if outcome.problem:
            cause = outcome.problem.replace("Your code", "The worked solution", 1)
            raise InputError(f"This case does not suit the exercise: {shown(case)}. {cause}")
        return outcome.value

    def _trial(self, functions: Functions, case: Any) -> _Trial:
        outcome = self.attempt(*functions, case=case)
        if outcome.problem:
            return _Trial(case, outcome, False)
        if self.judge:
            right, reason = verdict(self.judge, case, outcome.value)
        else:
            right, reason = verdict(self.compare, outcome.value, self._right_result(case))
        if right and outcome.changed and self.changes == "refuse":
            right, reason = False, "The result is right, but the arguments must stay as they were."
        return _Trial(case, outcome, right, reason)

    def _checked(self, functions: Functions) -> Result:
        trials: list[_Trial] = []
        failed = False
        seconds_left = _PATIENCE_SECONDS
        for case in self._cases:
            trial = self._trial(functions, case)
            trials.append(trial)
            seconds_left -= trial.outcome.seconds
            if not trial.right and not failed:
                failed, seconds_left = True, _EVIDENCE_SECONDS
            if trial.outcome.stopped or seconds_left < 0:
                break
        if failed:
            return self._failed(trials)
        if len(trials) < len(self._cases):
            slow = (
                f"Your code was right on the first {len(trials)} cases of {len(self._cases)}, but "
                "too slow to finish the rest. Look for work that it does again and again."
            )
            return Result("stopped", self.title, (slow,))
        return self._passed(functions, trials)

    def _is_made(self, mistake: Mistake, trials: list[_Trial]) -> bool:
        failures = [trial for trial in trials if not trial.right]
        first = failures[0].outcome
        if mistake.like:
            failures_first = sorted(trials, key=lambda trial: trial.right)
            return all(self._agrees(_several(mistake.like), trial) for trial in failures_first)
        if mistake.when:
            returned = [trial for trial in failures if not trial.outcome.problem]
            signs = (verdict(mistake.when, it.case, it.outcome.value)[0] for it in returned)
            return not first.problem and all(signs)
        if mistake.raises:
            return isinstance(first.error, mistake.raises)
        return mistake.endless and first.endless

    def _agrees(self, mistaken: Functions, trial: _Trial) -> bool:
        """Do the mistaken functions do on this case what the learner's did?"""
        other = self._trial(mistaken, trial.case)
        if trial.right or other.right:
            return trial.right == other.right
        theirs, ours = trial.outcome, other.outcome
        if theirs.problem or ours.problem:
            return (type(theirs.error), theirs.endless) == (type(ours.error), ours.endless)
        return verdict(self.compare, theirs.value, ours.value)[0]

    # Explaining

    def _not_ready(self, functions: Functions) -> Result | None:
        names = [function.__name__ for function in self._worked]
        if len(functions) != len(names) or not all(callable(f) or f is ... for f in functions):
            usage = f"{self._handle}.check({', '.join(names)})"
            advice = "Give the check each function itself: its name, with no brackets after it."
            return Result("wrong", self.title, (advice, Code(usage)))
        pairs = zip(names, functions, strict=True)
        missing = " and ".join(f"`{name}`" for name, function in pairs if is_untouched(function))
        if missing:
            return self._not_done(f"Write the body of {missing}, run that cell, then this one.")
        return None

    def _passed(self, functions: Functions, trials: list[_Trial]) -> Result:
        def draw() -> Any:
            return self.draw and self._scene(self._trial(functions, self._demo))

        self.case = None
        blocks = [f"Your code is right on all {len(trials)} cases."]
        if any(trial.outcome.changed for trial in trials) and self.changes == "note":
            blocks.append(_CHANGED)
        if any(trial.outcome.printed for trial in trials):
            blocks.append("It also prints as it works; that output is left out here.")
        return Result("passed", self.title, tuple(blocks), None, draw)

    def _failed(self, trials: list[_Trial]) -> Result:
        smallest = next(trial for trial in trials if not trial.right)
        self.case = copied(smallest.case)
        mistake = None
        if all(trial.outcome.value is None and not trial.outcome.problem for trial in trials):
            advice = "Your code returned None on every case. Is a `return` missing?"
        else:
            mistake = next((it for it in self.mistakes if self._is_made(it, trials)), None)
            advice = mistake.message if mistake else _general_advice(smallest.outcome)
        blocks = (
            smallest.outcome.problem,
            Code(smallest.outcome.where),
            advice,
            "This is the smallest case that it fails:",
            *self._evidence(smallest),
            self._how_to_rerun(smallest.outcome),
        )
        status, name = _status(smallest), mistake.name if mistake else None
        return Result(status, self.title, blocks, name, lambda: self._scene(smallest))

    def _shown(self, trial: _Trial) -> Result:
        blocks = (trial.outcome.problem, Code(trial.outcome.where), *self._evidence(trial))
        title = f"{self.title}, on this one case"
        return Result(_status(trial), title, blocks, None, lambda: self._scene(trial))

    def _evidence(self, trial: _Trial) -> list[str]:
        outcome = trial.outcome
        facts = self._named(trial.case)
        if not outcome.problem:
            facts.append(("your result", outcome.value))
        if not trial.right:
            facts.append(("a right result", self._right_result(trial.case)))
        blocks = [Code(_table(facts)), trial.reason]
        if outcome.changed and self.changes != "allow":
            blocks.append(_CHANGED)
        if outcome.printed:
            blocks += ["Your code printed:", Code(outcome.printed)]
        return blocks

    def _named(self, case: Any) -> list[tuple[str, Any]]:
        """The parts of a case, under the names that the learner knows them by."""
        if hasattr(case, "_asdict"):
            return list(case._asdict().items())
        if self.run:
            return [("case", case)]
        names = inspect.signature(self._worked[0]).parameters
        return list(zip(names, _arguments(case), strict=False))

    def _how_to_rerun(self, outcome: Outcome) -> str:
        names = ", ".join(function.__name__ for function in self._worked)
        kept = f"The case is kept as `{self._handle}.case`."
        if self.run or outcome.stopped:
            return f"{kept} To study it, add a `print` and run `{self._handle}.show({names})`."
        star = "*" if isinstance(self.case, tuple) else ""
        return f"{kept} To try it yourself, run `{names}({star}{self._handle}.case)`."

    def _scene(self, trial: _Trial) -> Any:
        draw, case = self.draw, trial.case
        if draw is None:
            return None
        panels = {}
        if not trial.outcome.problem:
            panels[YOURS] = lambda: draw(case, trial.outcome.value)
        if trial.right:
            return side_by_side(panels, "Your code made this.")
        right = self._right_result(case)
        panels[RIGHT] = lambda: draw(case, right)
        return side_by_side(panels, "The case that your code fails.")


_CHANGED = (
    "Your code changes the arguments that it is given, which would surprise whoever calls it. "
    "Work on a copy."
)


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


def _status(trial: _Trial) -> Status:
    if trial.outcome.problem:
        return "stopped" if trial.outcome.stopped else "raised"
    return "passed" if trial.right else "wrong"


def _table(facts: list[tuple[str, Any]]) -> str:
    width = max(len(name) for name, _ in facts) + 2
    margin = "\n" + " " * width
    return "\n".join(
        f"{name}:".ljust(width) + shown(it).replace("\n", margin) for name, it in facts
    )


def _arguments(case: Any) -> tuple[Any, ...]:
    return case if isinstance(case, tuple) else (case,)


def _several(functions: Callable[..., Any] | Functions) -> Functions:
    return [functions] if callable(functions) else functions
