"""Finding a slip by mending it: try each small change to the learner's own code."""

from __future__ import annotations

import ast
import copy
import heapq
import linecache
import time
import warnings
from collections.abc import Collection, Iterator
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple

from teachkit.checker.apart import apart
from teachkit.checker.edits import edits
from teachkit.checker.source import definition
from teachkit.checker.trials import Functions, assess, attempt

if TYPE_CHECKING:
    from teachkit.checker.kinds import Function

_SECONDS = 2.0
_FIRST_LINES = 20_000  # for a changed function on the smallest failing case


class Variant(NamedTuple):
    kind: str
    line: str  # as the learner wrote it
    functions: Functions


def variants(functions: Functions, kinds: Collection[str]) -> Iterator[Variant]:
    """Copies of the functions with one change each, in the order of `kinds`.

    There are none for code that cannot be copied, or whose source cannot be read.
    """
    copies = apart(functions)
    changes = [
        (function.__code__, tree, edit)
        for function in (copies.own if copies else ())
        if (tree := definition(function.__code__))
        for edit in edits(tree)
    ]
    for wanted in kinds:
        for code, tree, (kind, line, parent, field, new) in changes:
            if kind != wanted:
                continue
            old = getattr(parent, field)
            setattr(parent, field, new)
            changed = _compiled(tree, code)
            setattr(parent, field, old)
            if changed and (copies := apart(functions)):
                for function in copies.own:
                    if function.__code__ is code:
                        function.__code__ = changed
                        function.__globals__.update(__copy=copy.deepcopy, __push=heapq.heappush)
                text = linecache.getline(code.co_filename, line).strip()
                yield Variant(kind, text, copies.functions)


def _compiled(tree: ast.FunctionDef, old: CodeType) -> CodeType | None:
    """Code that can take the old code's place, so it shares the same outer variables."""
    shared = ", ".join(old.co_freevars)
    try:
        outer: Any = ast.parse(f"def outer({shared}):\n pass").body[0]
        inner = copy.copy(tree)
        inner.decorator_list = []
        inner.name = "__changed"  # so that its own name still means the function in the notebook
        inner.body = [ast.Nonlocal(list(old.co_freevars))] * bool(shared) + tree.body
        outer.body = [inner]
        source = ast.unparse(ast.fix_missing_locations(outer))
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, "<changed>", "exec")
    except (SyntaxError, ValueError):  # such as a `break` that has left its loop
        return None
    for _ in "outer", "inner":
        code = [it for it in code.co_consts if isinstance(it, CodeType)][-1]
    return code if code.co_freevars == old.co_freevars else None


def mend(
    exercise: Function, functions: Functions, failed: Any, kinds: Collection[str]
) -> Variant | None:
    """The first change that makes the functions right on every case, if one is found in time."""
    hardest, deadline = [failed], time.process_time() + _SECONDS
    for variant in variants(functions, kinds):
        if time.process_time() > deadline:
            break
        for number, case in enumerate([*hardest, *exercise._cases]):
            outcome = attempt(exercise, variant.functions, case, None if number else _FIRST_LINES)
            if not assess(exercise, case, outcome).right:
                hardest += [case] * (number >= len(hardest))
                break
            if time.process_time() > deadline + _SECONDS:
                return None
        else:
            return variant
    return None
