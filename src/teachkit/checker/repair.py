"""Finding a slip by mending it: try each small change to the learner's own code."""

from __future__ import annotations

import ast
import copy
import heapq
import inspect
import textwrap
import time
import warnings
from collections.abc import Collection, Iterator
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

from teachkit.checker.edits import edits
from teachkit.checker.trials import Functions, assess, attempt

if TYPE_CHECKING:
    from teachkit.checker.kinds import Function

_SECONDS = 2.0
_FIRST_LINES = 20_000  # for a changed function on the smallest failing case


class Variant(NamedTuple):
    kind: str
    line: str  # as the learner wrote it
    functions: Functions


def _with_helpers(functions: Functions) -> list[Any]:
    found = [each for each in functions if isinstance(each, FunctionType)]
    for function in found:
        for name in function.__code__.co_names:
            helper = function.__globals__.get(name)
            if isinstance(helper, FunctionType) and helper.__globals__ is function.__globals__:
                found += [helper] * (helper not in found)
    return found


def variants(functions: Functions, kinds: Collection[str]) -> Iterator[Variant]:
    """The functions with one change each, in the order of `kinds`. None, without their source."""
    found = _with_helpers(functions)
    try:
        sources = [textwrap.dedent(inspect.getsource(function)) for function in found]
        trees: list[Any] = [ast.parse(source).body[0] for source in sources]
    except (OSError, SyntaxError, IndexError):
        return
    if len(found) < len(functions) or not all(isinstance(it, ast.FunctionDef) for it in trees):
        return
    changes = [
        (edit, text) for tree, text in zip(trees, sources, strict=True) for edit in edits(tree)
    ]
    for wanted in kinds:
        for (kind, line, parent, field, new), source in changes:
            if kind != wanted:
                continue
            old = getattr(parent, field)
            setattr(parent, field, new)
            names = {**found[0].__globals__, **inspect.getclosurevars(found[0]).nonlocals}
            names |= {"__copy": copy.deepcopy, "__push": heapq.heappush}
            try:
                with warnings.catch_warnings(action="ignore"):
                    module = ast.fix_missing_locations(ast.Module(trees, []))
                    exec(compile(ast.unparse(module), "<changed>", "exec"), names)
            except Exception:  # such as a `break` that has left its loop
                continue
            finally:
                setattr(parent, field, old)
            changed = [names[tree.name] for tree in trees[: len(functions)]]
            yield Variant(kind, source.splitlines()[line - 1].strip(), changed)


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
