"""Follow a refused function line by line on its smallest case. This helps with any bug."""

import linecache
from collections import Counter, deque
from collections.abc import Iterator
from itertools import pairwise
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from teachkit.checker.apart import apart
from teachkit.checker.cards import Code
from teachkit.checker.guard import guarded, quoted
from teachkit.checker.traps import Place, place_in_words
from teachkit.checker.trials import FEW_LINES, Functions, Task, Trial, attempt, edited, right_result
from teachkit.checker.values import brief, copied, plain, same, shown, table
from teachkit.checker.verdict import Finding
from teachkit.language import say

_MOST_STEPS = 1_000
_ROUNDS = 4
_DATA = int | float | str | tuple | list | dict | set | frozenset | deque | np.ndarray | np.generic


class Step(NamedTuple):
    frame: FrameType
    line: int  # about to run
    values: dict[str, Any]  # the function's variables at that moment


def follow(task: Task, functions: Functions, failed: Trial) -> Finding | None:
    """What the run shows, if anything. Variables too odd or too large to compare show nothing."""
    copies, outcome = apart(functions), failed.outcome
    if copies and outcome.endless:
        return guarded(lambda: _rounds(_steps(task, copies.functions, failed.case))).value
    one_right_result = task.nouns or not task.judge and task.compare is same
    if copies and one_right_result and not outcome.problem:
        return guarded(lambda: _parting(task, copies.functions, failed)).value
    return None


def _steps(task: Task, functions: Functions, case: Any) -> list[Step]:
    steps: list[Step] = []

    def observe(frame: FrameType) -> None:
        if len(steps) < _MOST_STEPS and frame.f_code.co_name.isidentifier():
            values = {name: it for name, it in frame.f_locals.items() if isinstance(it, _DATA)}
            steps.append(Step(frame, frame.f_lineno, {n: copied(it) for n, it in values.items()}))

    attempt(task, functions, case, FEW_LINES, observe)
    return steps


def _rounds(steps: list[Step]) -> Finding | None:
    """The first rounds of the outermost `while` loop that is still going at the end."""
    visits = Counter((it.frame, it.line) for it in steps[len(steps) // 2 :])
    loops = [
        (frame, line)
        for (frame, line), count in visits.items()
        if count > 2 and linecache.getline(frame.f_code.co_filename, line).lstrip()[:6] == "while "
    ]
    if not loops:
        return None
    frame, line = min(loops, key=lambda loop: loop[1])
    rounds = [
        {name: shown(it) for name, it in step.values.items()}
        for step in steps
        if (step.frame, step.line) == (frame, line)
    ][:_ROUNDS]
    blocks = say("On that case, this loop goes round and round:"), Code(quoted(frame.f_code, line))
    changing = [name for name in rounds[-1] if len({it.get(name) for it in rounds[1:]}) > 1]
    rows = []
    for number, values in enumerate(rounds if changing else (), 1):
        lines = [f"{name} = {values[name]}" for name in changing if name in values]
        rows.append((say("round {number}", number=number), "\n".join(lines)))
    if steady := [f"{name} = {it}" for name, it in rounds[-1].items() if name not in changing]:
        rows.append((say("unchanged"), "\n".join(steady)))
    heading = say("Its variables, as its first rounds begin:")
    return Finding(None, (*blocks, heading, Code(table(rows))))


def _parting(task: Task, functions: Functions, failed: Trial) -> Finding | None:
    """The first step that a right run never takes, or the one at which this run stops short."""
    mine, right = failed.outcome.value, right_result(task, failed.case)
    part = None  # of a result that `run` has put together, such as a heap beside what was popped
    if task.run and isinstance(mine, dict):
        part = next((key for key in mine if isinstance(right[key], list)), None)
    whole, (mine, right) = mine, (mine, right) if part is None else (mine[part], right[part])
    is_alike = type(plain(mine)) is type(plain(right))
    if not (is_alike and isinstance(right, list | dict | np.ndarray)):
        return None
    worked = guarded(lambda: edited(task, {})).value  # run afresh, so that its lines are followed
    path = [state for _, _, state in _history(_steps(task, worked or (), failed.case), right)]
    on_the_way = [dict(_entries(state)) for state in [*path, right]]
    final, wanted = dict(_entries(mine)), on_the_way[-1]
    for step, values, state in _history(_steps(task, functions, failed.case), mine):
        for place, entry in _entries(state):
            stays = same(final.get(place), entry)
            if step and stays and not any(same(it.get(place), entry) for it in on_the_way):
                words = "It puts {entry} at {place}, where a right result has nothing."
                if place in wanted:
                    words = "It puts {entry} at {place}, where a right result has {right}."
                where, instead = place_in_words(place, task.nouns), brief(wanted.get(place))
                blocks = (
                    say("On that case, this line writes the first wrong entry:"),
                    Code(quoted(step.frame.f_code, step.line, values)),
                    say(words, entry=brief(entry), place=where, right=instead),
                )
                return Finding(None, blocks, (step.line, whole | {part: state} if part else state))
    for state, following in pairwise(path):
        if same(state, mine) and not same(mine, right):
            words = "A right run passes through what you have, but yours stops there. Next comes:"
            return Finding(None, (say(words), Code(shown(following))))
    return None


def _history(steps: list[Step], result: Any) -> Iterator[tuple[Step | None, dict[str, Any], Any]]:
    """Each value of the variable that ends as the result: (step, variables then, new value)."""
    own = [step for step in steps if step.frame is steps[0].frame]
    ends = own[-1].values if own else {}
    name = next((name for name, it in ends.items() if same(it, result)), None)
    if name and name in own[0].values:
        yield None, {}, own[0].values[name]
    for step, after in pairwise(own):
        if name and name in after.values and not same(step.values.get(name), after.values[name]):
            yield step, {n: it for n, it in step.values.items() if n != name}, after.values[name]


def _entries(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    value = plain(value)
    if isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _entries(item, (*place, key))
    elif place:
        yield place, value
