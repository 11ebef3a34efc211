"""Which names a cell defines, and which it uses."""

import ast
import symtable
from contextlib import suppress

from nbformat import NotebookNode


def names_of(cell: NotebookNode) -> tuple[set[str], set[str]]:
    """The global names that it defines, and those that it uses. None, if it is not plain Python."""
    defined, used = set(), set()
    with suppress(SyntaxError, ValueError):
        source = cell.source if cell.cell_type == "code" else ""
        symbols = symtable.symtable(source, "cell", "exec").get_symbols()
        defined = {symbol.get_name() for symbol in symbols if symbol.is_local()}
        used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    return defined, used


def followers(cells: list[NotebookNode]) -> list[list[int]]:
    """For each cell, the later ones whose results depend on it."""
    names, found = list(map(names_of, cells)), []
    for number, cell in enumerate(cells):
        changed, later = set(names[number][0]), []
        for other in range(number + 1, len(cells)):
            defined, used = names[other]
            shows_progress = (
                "exercise" in cell.metadata and "exercises.progress()" in cells[other].source
            )
            if changed & (used - defined) or shows_progress and cells[other].cell_type == "code":
                later.append(other)
                changed |= defined
            else:
                changed -= defined
        found.append(later)
    return found
