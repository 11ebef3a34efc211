"""A teacher's own modules, which lie beside the notebooks and must reach the live site."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.names import statements


def own_modules(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """The files in `folder` that the notebook imports, and that those import. No other is read."""
    found: dict[str, bytes] = {}
    wanted = [name for cell in notebook.cells for name in _imported(statements(cell), "")]
    for module in wanted:
        stem = module.replace(".", "/")
        for name in f"{stem}.py", f"{stem}/__init__.py":
            if name not in found and (folder / name).is_file():
                found[name] = (folder / name).read_bytes()
                package = name.rpartition("/")[0].replace("/", ".")
                with suppress(SyntaxError, ValueError, ImportError):
                    wanted += _imported(ast.parse(found[name]).body, package)
    return found


def _imported(body: Iterable[ast.stmt], package: str) -> Iterator[str]:
    """Each module that the code may import, after the packages that hold it."""
    for node in (node for statement in body for node in ast.walk(statement)):
        names = []
        if isinstance(node, ast.Import):
            names = [it.name for it in node.names]
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{it.name}" for it in node.names]
        for parts in (name.split(".") for name in names):
            if parts[0] != "teachkit":
                yield from (".".join(parts[: end + 1]) for end in range(len(parts)))
