"""Which names a cell defines, and which it uses."""

from __future__ import annotations

import ast
import re
import symtable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # A live page uses this module, and has no nbformat.
    from nbformat import NotebookNode

_MAGIC = re.compile(r"^([ \t]*)(?:%time +(.*)|[%!].*)", re.MULTILINE)
_IN_PLACE = set(
    "add append appendleft clear discard extend insert pop popleft remove reverse setdefault sort "
    "update".split()
)


def statements(cell: NotebookNode) -> list[ast.stmt]:
    """A cell's Python, on the lines where it stands, without magics. Empty if it cannot be read."""
    if cell.cell_type == "code":
        for source in cell.source, _MAGIC.sub(lambda it: it[1] + (it[2] or "pass"), cell.source):
            with suppress(SyntaxError, ValueError):
                return ast.parse(source).body
    return []


def names_in(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The global names that a statement binds, and those that it or its functions read."""
    try:
        scopes = [symtable.symtable(ast.unparse(statement), "cell", "exec")]
    except SyntaxError:  # such as a `return` outside a function
        return set(), set()
    bound = {it.get_name() for it in scopes[0].get_symbols() if it.is_local()}
    read = set()
    for scope in scopes:
        scopes += scope.get_children()
        read |= {
            it.get_name() for it in scope.get_symbols() if it.is_global() and it.is_referenced()
        }
    for node in ast.walk(statement):
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            read |= {node.target.id} & bound
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        read -= {statement.name}
    if isinstance(statement, ast.For):
        read -= (_names(statement.target) - _names(statement.iter)) & bound
    return bound, read


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def names_of(cell: NotebookNode) -> tuple[set[str], set[str]]:
    """The global names that a cell defines, and those that it needs from the cells above."""
    defined: set[str] = set()
    needed: set[str] = set()
    for bound, read in map(names_in, statements(cell)):
        needed |= read - defined
        defined |= bound
    return defined, needed


def _altered(cell: NotebookNode) -> set[str]:
    """The names whose objects it may change in place, as `xs[0] = 1` and `xs.append(1)` do."""
    found, nodes = set(), list[ast.AST](statements(cell))
    for node in nodes:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            nodes += ast.iter_child_nodes(node)
        target: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            target = node
        if isinstance(node, ast.Attribute) and node.attr in _IN_PLACE:
            target = node
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            found.add(target.id)
    return found


def followers(cells: list[NotebookNode]) -> list[list[int]]:
    """For each cell, the later ones whose results depend on it."""
    names, altered, found = list(map(names_of, cells)), list(map(_altered, cells)), []
    for number, cell in enumerate(cells):
        changed, later = names[number][0] | altered[number], []
        for other in range(number + 1, len(cells)):
            defined, needed = names[other]
            shows_progress = (
                "exercise" in cell.metadata and "exercises.progress()" in cells[other].source
            )
            if changed & needed or shows_progress and cells[other].cell_type == "code":
                later.append(other)
                changed |= defined | altered[other]
            else:
                changed -= defined
        found.append(later)
    return found
