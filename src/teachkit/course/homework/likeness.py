"""Work that is nearly the same as another student's, or as the key. Nothing here runs it.

A function is compared by its syntax tree and those of its helpers, so that new names, comments and
spacing hide nothing. An argument is compared by its words. Each becomes the set of its short runs,
and two are alike when they share nearly all of them. People who work alone write short things
alike, so a short function counts only with the same names and among few students, and the very
shortest work is not compared between students.
"""

import ast
import builtins
import re
import warnings
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from teachkit.course.homework import identity, written
from teachkit.course.homework.assignment import Assignment, Question
from teachkit.course.homework.photos import PHOTO
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.language import say

FEWEST_NODES, LONG_NODES = 45, 90  # about five plain lines of code, and ten
FEWEST_WORDS = 20
_CODE_RUN, _CODE_SHARE = 5, 0.85
_WORD_RUN, _WORD_SHARE = 3, 0.7
_LONGEST_CELL = 30_000
_NAMED = 5  # of the others, in one sentence
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)


def alike(assignment: Assignment, notebooks: Mapping[str, bytes]) -> dict[str, list[str]]:
    """Sentences for the teacher, by student. A student with none is left out."""
    questions = assignment.questions()
    asked = written.wording(questions)
    cells = {id: written.cells_of(notebooks[id]) or [] for id in sorted(notebooks)}
    words = {id: list(written.passages(asked, its)) for id, its in cells.items()}
    code = {id: _definitions(its) for id, its in cells.items()}
    flags: dict[str, list[str]] = {}
    for question in questions:
        if question.kind == "argument":
            found = _arguments(question, asked, words)
        elif question.worked:
            found = _functions(question, code)
        else:
            continue
        for id, others in found:
            flag = _likeness(list(map(assignment.who, others)))
            flags.setdefault(id, []).append(f"{say(question.column)}: {flag}")
    return flags


def _likeness(others: list[str]) -> str:
    names = ", ".join(others[:_NAMED])
    if not others:
        return say("nearly the same as the key.")
    if len(others) <= _NAMED:
        return say("nearly the same as that of {names}.", names=names)
    words = "nearly the same as that of {names} and {more} more, who may have a source in common."
    return say(words, names=names, more=len(others) - _NAMED)


Likenesses = Iterator[tuple[str, list[str]]]  # a student, and whose work is like theirs; [] the key


def _functions(question: Question, code: dict[str, dict[str, ast.AST]]) -> Likenesses:
    ours = _definitions([{"kind": "code", "source": question.exercise.source}])
    key = _nodes(question.names, ours)
    key_runs, long, short = _runs([kind for kind, _ in key], _CODE_RUN), {}, {}
    for id, definitions in code.items():
        nodes = _nodes(question.names, definitions)
        if len(nodes) >= LONG_NODES:
            long[id] = runs = _runs([kind for kind, _ in nodes], _CODE_RUN)
            if len(runs & key_runs) >= _CODE_SHARE * len(runs | key_runs):
                yield id, []
        elif nodes == key and len(nodes) >= LONG_NODES / 3:  # short, but even its names are ours
            yield id, []
        elif len(nodes) >= FEWEST_NODES:
            short[id] = _runs(nodes, _CODE_RUN)
    yield from _pairs(long, _CODE_SHARE)
    few = max(2, len(code) // 10)
    yield from (it for it in _pairs(short, _CODE_SHARE) if len(it[1]) < few)


def _arguments(question: Question, asked: list[written.Asked], words: dict[str, Any]) -> Likenesses:
    texts = written.in_each_language(lambda: " ".join(map(say, ARGUMENTS[question.lesson][1])))
    schemes = [_runs(_words(it), _WORD_RUN) for it in texts]
    statements = " ".join(it.statement for it in asked if it.question == question)
    given, long = _runs(_words(statements), _WORD_RUN), {}
    for id, found in words.items():
        parts, _ = written.argument(question, found)
        runs = _runs(_words(" ".join(part.text for part in parts)), _WORD_RUN) - given
        if any(len(runs & it) >= _WORD_SHARE * len(it) for it in schemes):
            yield id, []
        if len(runs) >= FEWEST_WORDS:
            long[id] = runs
    yield from _pairs(long, _WORD_SHARE)


def _words(text: str) -> list[str]:
    return identity.words(PHOTO.sub("", text)[: written.MOST_CHARACTERS])


def _runs(items: Sequence[Hashable], length: int) -> set[Hashable]:
    return set(zip(*(items[at:] for at in range(length)), strict=False))


def _pairs(runs: dict[str, set[Hashable]], share: float) -> Likenesses:
    others: dict[str, list[str]] = {id: [] for id in runs}
    hashes = {id: set(map(hash, its)) for id, its in runs.items()}  # which are quicker to compare
    for (a, first), (b, second) in combinations(hashes.items(), 2):
        both = len(first & second)
        if both >= share * (len(first) + len(second) - both):
            others[a].append(b)
            others[b].append(a)
    return ((id, its) for id, its in others.items() if its)


def _definitions(cells: list[dict[str, Any]]) -> dict[str, ast.AST]:
    """The functions and classes by name. An empty stub does not replace a function."""
    found: dict[str, ast.AST] = {}
    for cell in cells:
        if cell["kind"] == "code" and "def " in cell["source"]:
            for node in _parsed(cell["source"][:_LONGEST_CELL]):
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    if not all(map(_is_aside, node.body)):
                        found[node.name] = node
    return found


@lru_cache(64)
def _parsed(source: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(_MAGIC.sub(r"\1pass", source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _is_aside(node: ast.AST) -> bool:
    """A docstring, a `print` and the like, which can be added without changing anything."""
    if isinstance(node, ast.Expr):
        called = getattr(getattr(node.value, "func", None), "id", "")
        return isinstance(node.value, ast.Constant) or called == "print"
    return isinstance(node, ast.Pass | ast.expr_context | ast.Import | ast.ImportFrom)


def _nodes(names: list[str], definitions: dict[str, ast.AST]) -> list[tuple[str, str]]:
    """These functions and all that they call, as the kind of each node and the name it holds."""
    nodes, queue = [], [name for name in names if name in definitions]
    for function in queue:
        stack = [definitions[function]]
        while stack:
            node = stack.pop()
            name, kind = getattr(node, "id", ""), type(node).__name__
            if name in definitions and name not in queue:
                queue.append(name)
            is_known = name not in definitions and hasattr(builtins, name)
            nodes.append((name if is_known else getattr(node, "attr", kind), name))
            hints = getattr(node, "annotation", None), getattr(node, "returns", None)
            below = (it for it in ast.iter_child_nodes(node) if not (it in hints or _is_aside(it)))
            stack += reversed(list(below))
    return nodes
