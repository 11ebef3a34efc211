"""What a refused function does, said only where its behaviour on the cases proves it."""

import math
from collections import deque
from collections.abc import Collection, Mapping
from typing import Any

from teachkit.checker.apart import Apart, apart
from teachkit.checker.exercise import Mistake, ask
from teachkit.checker.patterns import failing_kind, shared_fault
from teachkit.checker.trials import FEW_LINES, Functions, Task, Trial, edited, several, trial
from teachkit.checker.values import shown
from teachkit.checker.verdict import Finding
from teachkit.language import later, say

_HARD_WORK = 2_000  # lines on one case


def what_it_does(task: Task, functions: Functions, trials: list[Trial]) -> Finding | None:
    return (
        _known_mistake(task, trials)
        or _too_slow(trials)
        or _remembers(task, functions, trials)
        or shared_fault(task, trials)
        or failing_kind(task, trials)
    )


def programs(task: Task, mistake: Mistake) -> list[Functions]:
    """The wrong programs that stand for a mistake."""
    if mistake.like:
        return [several(mistake.like)]
    edits = [mistake.edit] if isinstance(mistake.edit, Mapping) else mistake.edit
    return [edited(task, {**edit, **way}) for edit in edits for way in ({}, *task.ways)]


def _known_mistake(task: Task, trials: list[Trial]) -> Finding | None:
    """The first that fits every case; failing that, the one that comes closest."""
    failures = [it for it in trials if not it.right]
    first, returned = failures[0].outcome, [it for it in failures if not it.outcome.problem]
    # A second, rarer fault need not hide the first. But two numbers can be equal by chance.
    allowed = sum(isinstance(it.outcome.value, Collection) for it in returned) // 5
    found = None
    for mistake in task.mistakes:
        finding = Finding(mistake.name, (message := say(mistake.message),))
        if mistake.when:
            signs = (ask(mistake.when, it.case, it.outcome.value)[0] for it in returned)
            if not first.problem and all(signs):
                return finding
        elif mistake.raises or mistake.endless:  # these signs prove nothing, and say so
            if isinstance(first.error, mistake.raises) if mistake.raises else first.endless:
                return Finding(mistake.name, (say("One common cause: {cause}", cause=message),))
        elif (misses := _misses(task, programs(task, mistake), trials, allowed)) <= allowed:
            if not misses:
                return finding
            words = say("This explains most of the cases that it fails: {cause}", cause=message)
            found, allowed = Finding(mistake.name, (words,)), int(misses) - 1
    return found


def _misses(task: Task, wrong: list[Functions], trials: list[Trial], most: int) -> float:
    """On how many cases does none of these wrong programs do what the learner's code did?"""
    smallest, *others = sorted(trials, key=lambda it: it.right)
    wrong = [program for program in wrong if _agrees(task, program, smallest)]
    if not wrong or all(it.outcome.problem for it in trials):  # then many faults look alike
        return math.inf
    misses = 0
    for theirs in others:
        misses += not any(_agrees(task, program, theirs) for program in wrong)
        if misses > most:
            break
    return misses


def _agrees(task: Task, program: Functions, theirs: Trial) -> bool:
    ours = trial(task, program, theirs.case, FEW_LINES * (1 if theirs.outcome.stopped else 10))
    if theirs.right or ours.right:
        return theirs.right == ours.right
    if theirs.outcome.problem or ours.outcome.problem:
        return len({(type(it.outcome.error), it.outcome.endless) for it in (theirs, ours)}) == 1
    return ask(task.compare, theirs.outcome.value, ours.outcome.value)[0]


def _too_slow(trials: list[Trial]) -> Finding | None:
    """It is never wrong, but its work grows until it is stopped on its largest case so far."""
    count = next(at for at, it in enumerate(trials) if not it.right)
    if not count or not all(it.right or it.outcome.endless for it in trials):
        return None
    work = max(it.outcome.lines for it in trials[:count])
    sizes = [len(shown(it.case)) for it in trials[: count + 1]]
    if work < _HARD_WORK or sizes[-1] < max(sizes):
        words = "Your code is right on the earlier cases. Here it is too slow, or it never ends."
        return Finding(None, (say(words),))
    words = (
        "Your code is right on the earlier cases, but it is too slow for a case of this "
        "size. On a smaller one, the lines that it ran already came to {work:,}. It needs a "
        "method that has less to try."
    )
    return Finding(later("too slow"), (say(words, work=work),), is_all=True)


def _remembers(task: Task, functions: Functions, trials: list[Trial]) -> Finding | None:
    """It is right if a collection outside it is emptied before each call."""
    cases = [next(it.case for it in trials if not it.right), *task._cases]
    for name in _collections(apart(functions)):
        copies = apart(functions)
        assert copies
        for case in cases:
            _collections(copies)[name].clear()
            if not trial(task, copies.functions, case, 10 * FEW_LINES).right:
                break
        else:
            words = (
                "`{name}` is made only once, so each call finds in it what the last call left. "
                "Your code is right when it starts empty: make `{name}` in the function's body."
            )
            return Finding("remembers", (say(words, name=name),), is_all=True)
    return None


def _collections(copies: Apart | None) -> dict[str, Any]:
    """Those that outlive a call: the notebook's variables, and default arguments."""
    found: dict[str, Any] = {}
    for function in copies.own if copies else ():
        code, defaults = function.__code__, function.__defaults__ or ()
        names = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
        found |= function.__globals__ | dict(zip(names, defaults, strict=True))
    kinds = list | set | dict | deque
    return {name: it for name, it in found.items() if isinstance(it, kinds) and name[:2] != "__"}
