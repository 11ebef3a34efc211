"""A function for the learner to write: how it is tried, and what its verdict says."""

import inspect
from dataclasses import dataclass, field
from functools import partial
from time import process_time
from typing import Any

from teachkit.checker import pictures
from teachkit.checker.apart import copies_of, uses
from teachkit.checker.cards import Code
from teachkit.checker.causes import what_it_does
from teachkit.checker.exercise import ask, insist
from teachkit.checker.guard import Outcome
from teachkit.checker.patterns import first_difference, item_difference
from teachkit.checker.repair import mend
from teachkit.checker.source import is_untouched
from teachkit.checker.steps import follow
from teachkit.checker.traps import in_plain_words
from teachkit.checker.trials import (
    FEW_LINES,
    Functions,
    Task,
    Trial,
    arguments,
    assess,
    attempt,
    right_result,
    trial,
)
from teachkit.checker.values import copied, same_items, shown, table
from teachkit.checker.verdict import Finding, Result, Status
from teachkit.language import and_list, later, say, say_n

_EVIDENCE_SECONDS = 1.0  # to run and judge more cases after a failure, to tell mistakes apart
_PATIENCE_SECONDS = 6.0  # for all the cases, while the code is right but slow
_CHANGED = later(
    "Your code changes the arguments that it is given, which would surprise whoever calls it. "
    "Work on a copy."
)


@dataclass(eq=False, repr=False)
class Function(Task):
    """A function for the learner to write, or several that work together.

    worked    the worked solution: a function, or a list of them
    cases     smallest first, or a function that makes them when first needed. A tuple is the
              list of arguments; anything else is the one argument
    more      `more(dice)` makes a random case from a `random.Random`. Some follow the `cases`
    nouns     what the levels of a result are called, such as ("row", "column")
    compare   `compare(result, other)`: do two results count as the same?
    judge     `judge(case, result)` returns True, False or the reason why not. Without one, a
              result is compared with the worked solution's
    run       `run(case, *functions)` gives the result, where one call is not enough
    draw      `draw(case, result)` gives a Picture or a Scene
    demo      the case to draw once the check passes; by default the last
    changes   if the code changes its arguments: "note" it, "allow" it or "refuse" it
    forbids   the names of functions, methods and modules that the code must do without
    ways      edits that leave the worked solution right, such as another order of neighbours.
              Each mistake's `edit` is tried with each of them too
    lines     how many lines the code may run on one case

    >>> def double(n): return 2 * n
    >>> doubling = Function("doubling", "Double it", worked=double, cases=range(10))
    >>> doubling.check(lambda n: n * n).status, doubling.case
    ('wrong', 1)
    """

    case: Any = field(default=None, init=False)  # the latest to fail, for the learner to study

    def check(self, *functions: Any) -> Result:
        """Run the functions on every case, and explain the smallest that they get wrong."""
        result = self._verdict(*functions)
        if result.passed or result.case is not None:
            self.case = result.case
        return self._record(result)

    def show(self, *functions: Any, case: Any = None) -> Result:
        """Run the functions on one case and draw what they do, right or wrong.

        By default that is the case that failed last. It does not count towards progress.
        """
        if not_ready := self._not_ready(functions):
            return not_ready
        if case is None:
            case = self._demo if self.case is None else self.case
        only = trial(self, copies_of(functions), case)
        blocks = (only.outcome.problem, Code(only.outcome.where), *_evidence(self, only))
        draw = partial(pictures.of_trial, self, only)
        title = say("{title}, on this one case", title=say(self.title))
        return Result(_status(only), title, blocks, None, draw)

    def attempt(self, *functions: Any, case: Any) -> Outcome:
        """Call the functions on a copy of the case, within the limits. For use in a widget."""
        return attempt(self, copies_of(functions), case)

    @property
    def _demo(self) -> Any:
        return self._listed[-1] if self.demo is None else self.demo

    def _verdict(self, *functions: Any) -> Result:
        if not_ready := self._not_ready(functions):
            return not_ready
        if forbidden := uses(functions, self.forbids):
            words = "Your code uses `{tool}`. This exercise asks you to do without it."
            return Result("wrong", self.title, (say(words, tool=forbidden),), "forbidden")
        running = copies_of(functions)
        trials = self._try(running)
        if not all(it.right for it in trials):
            return _refusal(self, functions, trials)
        if len(trials) < len(self._cases):
            words = "Your code is right so far, but too slow: it finished {done} of {all} cases."
            slow = say(words, done=len(trials), all=len(self._cases))
            return Result("stopped", self.title, (slow,), "too slow")
        blocks = [_all_right(trials)]
        if any(it.outcome.changed for it in trials) and self.changes == "note":
            blocks.append(say(_CHANGED))
        if any(it.outcome.printed for it in trials):
            blocks.append(say("It also prints as it works; that output is left out here."))

        def draw() -> Any:
            return self.draw and pictures.of_trial(self, trial(self, running, self._demo))

        return Result("passed", self.title, tuple(blocks), None, draw)

    def _not_ready(self, functions: Functions) -> Result | None:
        names = [function.__name__ for function in self._worked]
        if len(functions) != len(names) or not all(callable(f) or f is ... for f in functions):
            usage = f"{self._handle}.check({', '.join(names)})"
            advice = "Give the check each function itself: its name, with no brackets after it."
            return Result("wrong", self.title, (say(advice), Code(usage)))
        pairs = zip(names, functions, strict=True)
        if missing := and_list(f"`{name}`" for name, it in pairs if is_untouched(it)):
            words = "Write the body of {names}, run that cell, then this one."
            return self._not_done(say(words, names=missing))
        return None

    def _try(self, functions: Functions) -> list[Trial]:
        """A trial for each case, or for as many as there is time for."""
        trials: list[Trial] = []
        failed, lines, seconds_left = False, self.lines, _PATIENCE_SECONDS
        for case in self._cases:
            started = process_time()
            trials.append(latest := trial(self, functions, case, lines))
            # A huge wrong result can take longer to judge than to make.
            seconds_left -= process_time() - started if failed else latest.outcome.seconds
            if not latest.right and not failed:
                failed, seconds_left = True, _EVIDENCE_SECONDS
            if latest.outcome.stopped:
                if latest.outcome.lines < lines:  # by a clock, which would take as long again
                    break
                lines = min(lines, FEW_LINES)
            if seconds_left < 0:
                break
        return trials


def judge_outcomes(task: Task, outcomes: list[tuple[Any, Outcome]]) -> tuple[int, Result]:
    """The number right, and the verdict, for (case, outcome) pairs made by another process."""
    trials = [assess(task, case, outcome) for case, outcome in outcomes]
    right = sum(it.right for it in trials)
    if right == len(trials):
        return right, Result("passed", task.title, (_all_right(trials),))
    return right, _refusal(task, (), trials)


def _all_right(trials: list[Trial]) -> str:
    count = len(trials)
    return say_n("Your code is right on {n} case.", "Your code is right on all {n} cases.", count)


def _refusal(task: Task, functions: Functions, trials: list[Trial]) -> Result:
    """Three things, each true by itself: what the code does, the smallest case, and a line."""
    smallest = next(it for it in trials if not it.right)
    outcome = smallest.outcome
    what = what_it_does(task, functions, trials) or Finding()
    where = Finding()
    if functions and not what.is_all:
        mended = mend(task, functions, smallest.case, has_cause=bool(what.name))
        where = mended or follow(task, functions, smallest) or where
    blocks = (
        outcome.problem,
        Code(outcome.where),
        "" if what.name or where.name else in_plain_words(outcome),
        *what.blocks,
        say("This is the smallest case that it fails:"),
        *_evidence(task, smallest),
        *where.blocks,
    )
    draw = partial(pictures.of_trial, task, smallest, where.moment)
    name, rerun = what.name or where.name, _how_to_rerun(task, smallest) if functions else ""
    return Result(_status(smallest), task.title, blocks, name, draw, copied(smallest.case), rerun)


def _evidence(task: Task, tried: Trial) -> list[str]:
    outcome, reason = tried.outcome, tried.reason
    facts = _named(task, tried.case)
    if not outcome.problem:
        facts.append((say("your result"), outcome.value))
    if not tried.right:
        facts.append((say("a right result"), right := right_result(task, tried.case)))
        if task.judge:
            insist(task, partial(task.judge, tried.case, right))
        if not (reason or outcome.problem) and task.compare is same_items:
            reason = ask(item_difference, outcome.value, right)[1]
        elif not (reason or outcome.problem):
            reason = ask(first_difference, outcome.value, right, task.nouns)[1]
    blocks = [Code(table([(name, shown(it)) for name, it in facts])), reason]
    if outcome.changed and task.changes != "allow":
        blocks.append(say(_CHANGED))
    if outcome.printed:
        blocks += [say("Your code printed:"), Code(outcome.printed)]
    return blocks


def _named(task: Task, case: Any) -> list[tuple[str, Any]]:
    """The parts of a case, under the names that the learner knows them by."""
    if hasattr(case, "_asdict"):
        return list(case._asdict().items())
    if task.run:
        return list(case.items()) if isinstance(case, dict) else [(say("the case"), case)]
    names = inspect.signature(task._worked[0]).parameters
    return list(zip(names, arguments(case), strict=False))


def _how_to_rerun(task: Task, tried: Trial) -> str:
    names = ", ".join(function.__name__ for function in task._worked)
    case = f"{task._handle}.case"
    kept = say("The case is kept as `{name}`.", name=case)
    words = "To try it yourself, run `{call}`."
    call = f"{names}(*{case})" if isinstance(tried.case, tuple) else f"{names}({case})"
    if task.run or tried.outcome.stopped:
        words = "To study it, add a `print` and run `{call}`."
        call = f"{task._handle}.show({names})"
    return f"{kept} {say(words, call=call)}"


def _status(tried: Trial) -> Status:
    if tried.outcome.problem:
        return "stopped" if tried.outcome.stopped else "raised"
    return "passed" if tried.right else "wrong"
