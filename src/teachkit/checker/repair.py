"""Finding a slip by mending it: try each small change on a copy of the learner's code."""

import ast
import copy
import heapq
import inspect
import os
import textwrap
import warnings
from collections.abc import Iterator
from time import process_time
from types import CodeType
from typing import Any, NamedTuple

from teachkit.checker.apart import apart, uses
from teachkit.checker.cards import Code
from teachkit.checker.edits import MAKESHIFTS, SLIPS, edits
from teachkit.checker.guard import quoted
from teachkit.checker.source import definition
from teachkit.checker.traps import TRAPS
from teachkit.checker.trials import FEW_LINES, Functions, Task, trial
from teachkit.checker.values import table
from teachkit.checker.verdict import Finding
from teachkit.language import say

_SECONDS = 2.0  # to find a promising change, and as long again to try it on every case
_FRESH_CASES = 24  # so that a change which suits only the check's own cases is not offered


class Variant(NamedTuple):
    kind: str
    line: str  # as the learner wrote it, with its number
    before: str  # the whole function
    after: str
    functions: Functions


def mend(task: Task, functions: Functions, failed: Any, has_cause: bool) -> Finding | None:
    """The first change that makes the functions right on every case, if one is found in time."""
    cases = [*task._cases, *task.random_cases("repair", _FRESH_CASES)]
    hardest, deadline = [failed], process_time() + _SECONDS
    for variant in variants(functions):
        if process_time() > deadline or has_cause and variant.kind in MAKESHIFTS:
            break
        for number, case in enumerate([*hardest, *cases]):
            if not trial(task, variant.functions, case, FEW_LINES * (30 if number else 2)).right:
                hardest += [case] * (number >= len(hardest))
                break
            if process_time() > deadline + _SECONDS:
                return None
        else:
            if not uses(variant.functions, task.forbids):
                return _finding(variant)
    return None


def _finding(variant: Variant) -> Finding:
    """A trap is explained. Any other change is only shown, since it may not be the only cure."""
    opening = say("One small change, at this line, makes your code right on every case:")
    if variant.kind in TRAPS:
        return Finding(variant.kind, (opening, Code(variant.line), say(TRAPS[variant.kind])))
    old, new = variant.before.splitlines(), variant.after.splitlines()
    first = len(os.path.commonprefix([old, new]))
    last = len(os.path.commonprefix([old[first:][::-1], new[first:][::-1]]))
    first -= variant.kind == "indent"  # the line above shows the depth
    old, new = old[first : len(old) - last], new[first : len(new) - last]
    both = textwrap.dedent("\n".join(old + new)).splitlines()
    works = "\n".join(both[len(old) :])
    rows = [(say("you have"), "\n".join(both[: len(old)])), (say("this works"), works)]
    change = say("Take it out.") if works == "pass" else Code(table(rows))
    return Finding(variant.kind, (opening, Code(variant.line), change))


def variants(functions: Functions) -> Iterator[Variant]:
    """Copies of the functions with one change each: Python's traps first, then other slips.

    There are none for code that cannot be copied, or whose source cannot be read.
    """
    copies = apart(functions)
    trees = {it.__code__: definition(it.__code__) for it in (copies.own if copies else ())}
    texts = {code: ast.unparse(tree) for code, tree in trees.items() if tree}
    changes = [(code, tree, edit) for code, tree in trees.items() if tree for edit in edits(tree)]
    order = [*(kind for kind in TRAPS if kind not in SLIPS), *SLIPS, *MAKESHIFTS]
    changes.sort(key=lambda change: order.index(change[2][0]))
    for code, tree, (kind, line, parent, field, new) in changes:
        old = getattr(parent, field)
        setattr(parent, field, new)
        after = ast.unparse(ast.fix_missing_locations(tree))
        setattr(parent, field, old)
        if (changed := _compiled(after, code)) and (copies := apart(functions)):
            for function in copies.own:
                if function.__code__ is code:
                    function.__code__ = changed
                    function.__globals__.update(__copy=copy.deepcopy, __push=heapq.heappush)
            yield Variant(kind, quoted(code, line), texts[code], after, copies.functions)


def _compiled(source: str, old: CodeType) -> CodeType | None:
    """Code that can take the old code's place, so it shares the same outer variables."""
    shared = ", ".join(old.co_freevars)
    try:
        with warnings.catch_warnings(action="ignore"):
            outer: Any = ast.parse(f"def outer({shared}): pass")
            inner: Any = ast.parse(source).body[0]
            inner.name = "changed function"  # its own name still means the one in the notebook
            inner.body[:0] = [ast.Nonlocal(list(old.co_freevars))] if shared else []
            outer.body[0].body = [inner]
            code = compile(ast.fix_missing_locations(outer), "<changed>", "exec")
    except SyntaxError:  # such as a `break` that has left its loop
        return None
    for _ in "outer", "inner":
        code = [it for it in code.co_consts if isinstance(it, CodeType)][-1]
    same_kind = not (code.co_flags ^ old.co_flags) & inspect.CO_GENERATOR
    return code if same_kind and code.co_freevars == old.co_freevars else None
