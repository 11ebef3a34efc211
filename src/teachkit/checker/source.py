"""Read functions' source: is this stub untouched, and what does that solution need to run?"""

import ast
import functools
import inspect
import linecache
import symtable
import textwrap
import warnings
from collections.abc import Callable, Iterator
from tokenize import TokenError
from types import CodeType
from typing import Any


def is_untouched(function: Any) -> bool:
    """Is the body still no more than a docstring and `...`, `pass` or NotImplementedError?"""
    if function is ...:
        return True
    code = getattr(inspect.unwrap(function), "__code__", None)
    tree = definition(code) if isinstance(code, CodeType) else None
    return tree is not None and all(map(_is_filler, tree.body))


def definition(code: CodeType) -> ast.FunctionDef | None:
    """The `def` that this code came from, with the line numbers of its cell."""
    try:
        lines, first = inspect.getsourcelines(code)
        indented = lines[0][0].isspace()
        with warnings.catch_warnings(action="ignore"):
            tree: Any = ast.parse("if 1:\n" * indented + "".join(lines)).body[0]
    except (OSError, SyntaxError, IndexError, TokenError):
        return None
    tree = ast.increment_lineno(tree.body[0] if indented else tree, first - 1 - indented)
    return tree if isinstance(tree, ast.FunctionDef) and tree.name == code.co_name else None


def _is_filler(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return ast.unparse(statement).startswith(("pass", "return ...", "raise NotImplementedError"))


@functools.lru_cache(64)
def standalone(functions: tuple[Callable[..., Any], ...]) -> str:
    """The functions' source, after the imports, aliases and helpers that they use from their file.

    The result runs in an empty cell.
    """
    file = "".join(linecache.getlines(inspect.unwrap(functions[0]).__code__.co_filename))
    sources = [textwrap.dedent(inspect.getsource(function)).strip() for function in functions]
    own = {function.__name__ for function in functions}
    others = [it for it in _definitions(file) if it[0] not in own]
    needed = list(sources)
    for source in needed:  # which grows, since a helper may need another
        names = set(_global_names(source))
        needed += [text for name, text in others if name in names and text not in needed]
    used = list(dict.fromkeys(text for _, text in others if text in needed))
    helpers = [text for text in used if not text.startswith(("import ", "from "))]
    return "\n\n\n".join(filter(None, [_imports(used), *helpers, *sources]))


def _imports(statements: list[str]) -> str:
    """The imports among them, with all the names from one module on one line."""
    names_from: dict[str, list[str]] = {}
    for module, name in (it.split(" import ") for it in statements if it.startswith("from ")):
        names_from.setdefault(module, []).append(name)
    lines = [it for it in statements if it.startswith("import ")]
    lines += [f"{module} import {', '.join(names)}" for module, names in names_from.items()]
    return "\n".join(lines)


def _definitions(file: str) -> Iterator[tuple[str, str]]:
    """Each name that a file defines or imports, with the source that does it."""
    lines = file.splitlines()
    for statement in ast.parse(file).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in list(statement.names):
                statement.names = [alias]
                yield alias.asname or alias.name.split(".")[0], ast.unparse(statement)
            continue
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        source = "\n".join(lines[first - 1 : statement.end_lineno])
        for symbol in symtable.symtable(source, "", "exec").get_symbols():
            if symbol.is_assigned():
                yield symbol.get_name(), source


def _global_names(source: str) -> Iterator[str]:
    scopes = [symtable.symtable(source, "", "exec")]
    for scope in scopes:
        scopes.extend(scope.get_children())
        for symbol in scope.get_symbols():
            if symbol.is_global() and symbol.is_referenced():
                yield symbol.get_name()
