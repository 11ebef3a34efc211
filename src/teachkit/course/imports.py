"""Rewriting the imports in a stored notebook, after the package's modules have moved.

A name that its module no longer has is imported from the public module that does.

>>> print(rewritten("from teachkit.widgets.play import Play  # a module of the first release"))
from teachkit.widgets import Play  # a module of the first release
"""

import ast
import re
from importlib import import_module
from importlib.util import find_spec

PUBLIC = [f"teachkit.{it}" for it in "search maze lights draw widgets exercises errors".split()]
RENAMED = {"teachkit.lights.search.search": "search_boards"}  # the old path: today's name

# Not by parsing the whole cell, which may hold a magic or a half-typed line.
_STATEMENT = re.compile(
    r"^([ \t]*)(from +teachkit\b(?:\((?:#.*\n|[^)#])*\)|\\\n|[^\n#;(])*?)(?=[ \t]*(?:[#;]|$))",
    re.MULTILINE,
)


def rewritten(source: str) -> str:
    """The code with today's imports. Every name stays bound, and all else stays as it was typed."""
    return _STATEMENT.sub(_statement, source)


def _statement(match: re.Match[str]) -> str:
    indent, text = match.groups()
    try:
        (old,) = ast.parse(text).body
    except (SyntaxError, ValueError):
        return match[0]
    assert isinstance(old, ast.ImportFrom) and old.module
    new: dict[str, list[ast.alias]] = {}
    for alias in old.names:
        module, name = _home(old.module, alias.name)
        bound = alias.asname or alias.name
        new.setdefault(module, []).append(ast.alias(name, bound if bound != name else None))
    lines = [ast.unparse(ast.ImportFrom(module, names, 0)) for module, names in new.items()]
    if lines == [ast.unparse(old)]:
        return match[0]
    return "\n".join(indent + line for line in [*re.findall("#.*", text), *lines])


def _home(module: str, name: str) -> tuple[str, str]:
    """Where to import it from now, and its name there. One that we never had is left to fail."""
    if _has(module, name):
        return module, name
    today = RENAMED.get(f"{module}.{name}", name)
    # Its own subject comes first, since both `maze` and `lights` have a `next_states`.
    own = [it for it in PUBLIC if f"{module}.".startswith(f"{it}.")]
    for public in own if name == "*" else [*own, *PUBLIC]:
        if name == "*" or today in import_module(public).__all__:
            return public, today
    return module, name


def _has(module: str, name: str) -> bool:
    try:
        found = import_module(module)
    except ImportError:
        return False
    is_submodule = hasattr(found, "__path__") and find_spec(f"{module}.{name}")
    return bool(name == "*" or hasattr(found, name) or is_submodule)
