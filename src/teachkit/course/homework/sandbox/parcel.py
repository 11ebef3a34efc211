"""Cases and a teacher's own `run`, packed for a Python of another version.

Data is pickled. Compiled code does not cross, so a function or class of the teacher's goes as its
own source, with only the values that it uses. The rest of their file, with its answers, stays out.
"""

import ast
import base64
import dis
import functools
import importlib
import inspect
import io
import linecache
import pickle
import sys
from collections import namedtuple
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from teachkit.course.homework.sandbox.inside.rebuild import complete, define
from teachkit.errors import InputError
from teachkit.exercises import Exercise
from teachkit.language import later, say

_NO_SOURCE = later("the source of {name} cannot be found")
_INSIDE = {*sys.stdlib_module_names, "numpy", "galois", "teachkit"}


def packed(thing: Any, worked: Sequence[Any] = ()) -> str:
    """`worked` are the functions that must stay out. Classes are looked for in their file."""
    try:
        _Packer(data := io.BytesIO(), worked).dump(thing)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        message = "its cases or its `run` cannot go into the sandbox: {cause}"
        raise InputError(say(message, cause=error)) from None
    return base64.b64encode(data.getvalue()).decode()


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, worked: Sequence[Any]) -> None:
        super().__init__(file, 4)
        self._worked = [inspect.unwrap(it) for it in worked]

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Exercise) or any(thing is it for it in self._worked):
            raise pickle.PicklingError(say("they use a worked solution. Do that in `judge`"))
        if isinstance(thing, ModuleType):
            if thing.__name__.partition(".")[0] not in _INSIDE:
                raise pickle.PicklingError(say("there is no {name} there", name=thing.__name__))
            return importlib.import_module, (thing.__name__,)
        if isinstance(thing, MappingProxyType):
            return dict, (dict(thing),)
        if isinstance(thing, functools._lru_cache_wrapper) and not _is_inside(thing):
            return functools.cache, (thing.__wrapped__,)
        if isinstance(thing, FunctionType) and not _is_inside(thing):
            return _function(thing)
        if isinstance(thing, type) and thing.__module__.partition(".")[0] not in _INSIDE:
            module = sys.modules.get(thing.__module__)
            return _class(thing, vars(module) if module else self._worked[0].__globals__)
        return NotImplemented


def _is_inside(function: Any) -> bool:
    return function.__module__.partition(".")[0] in _INSIDE and "<" not in function.__qualname__


def _nodes(file: str) -> Iterator[Any]:
    return ast.walk(ast.parse("".join(linecache.getlines(file))))


def _function(function: FunctionType) -> Any:
    code = function.__code__
    spots = [((it[0], it[2]), (it[1], it[3])) for it in code.co_positions() if it[3]]

    def is_it(node: Any) -> bool:
        if isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(it.lineno for it in node.decorator_list)])
            return (node.name, first) == (code.co_name, code.co_firstlineno)
        if not isinstance(node, ast.Lambda) or node.lineno != code.co_firstlineno:
            return False
        span: Any = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        body: Any = node.body.lineno, node.body.col_offset
        inside = all(span[0] <= start and end <= span[1] for start, end in spots)
        return code.co_name == "<lambda>" and inside and any(it[0] >= body for it in spots)

    if not (found := list(filter(is_it, _nodes(code.co_filename)))):
        raise pickle.PicklingError(say(_NO_SOURCE, name=function.__name__))
    node = found[-1]  # the innermost. Its defaults go as values, and its decorators have been run
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    node.decorator_list = []
    source = ast.unparse(node).replace("nonlocal ", "global ") if code.co_freevars else ""
    source = source or ast.unparse(node)
    name = getattr(node, "name", "_")
    cells = (cell.cell_contents for cell in function.__closure__ or ())
    used = _used(code, "LOAD_GLOBAL", function.__globals__)
    used |= dict(zip(code.co_freevars, cells, strict=True))
    attributes = {it: getattr(function, it) for it in ("__defaults__", "__kwdefaults__")}
    names: dict[str, Any] = {}
    source = f"_ = {source}" if isinstance(node, ast.Lambda) else source
    return define, (source, name, names), (names, used, attributes), None, None, complete


def _class(kind: Any, names: dict[str, Any]) -> Any:
    for node in _nodes(names.get("__file__", "")):
        if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
            code = compile(source := ast.unparse(node), "", "exec")
            early = _used(code, "LOAD_NAME", names)
            early = {name: it for name, it in early.items() if it is not kind}
            state: Any = early, _used(code, "LOAD_GLOBAL", names), {}
            return define, (source, node.name, early), state, None, None, complete
    if hasattr(kind, "_fields"):
        return namedtuple, (kind.__name__, kind._fields)
    raise pickle.PicklingError(say(_NO_SOURCE, name=kind.__name__))


def _used(code: CodeType, operation: str, names: dict[str, Any]) -> dict[str, Any]:
    used: dict[str, Any] = {}
    for it in dis.get_instructions(code):
        if isinstance(it.argval, CodeType):
            used |= _used(it.argval, operation, names)
        elif it.opname == operation and it.argval in names:
            used[it.argval] = names[it.argval]
    return used
