"""Copies of a learner's functions, with their own copy of all that they can reach.

A check runs these, so that it cannot change the learner's variables. Pickling copies data, but
not functions or classes. So each of those that the learner wrote is first rebuilt, empty, and the
pickle refers to the rebuilt one. (`copy.deepcopy` cannot be told that from Python 3.14 on.)
"""

import dis
import functools
import gc
import io
import operator
import pickle
import sys
import types
from collections.abc import Callable, Iterator, Sequence
from types import CellType, CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any, NamedTuple

from teachkit.checker.guard import IN_VIEW
from teachkit.checker.watch import is_library

_MOST_OBJECTS = 100_000
_CACHE = type(functools.cache(len))
_SHARED = type | FunctionType | ModuleType | MappingProxyType | CodeType
_NAMING = "LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_NAME", "IMPORT_FROM"
_UNSEEN_REACH = {"globals", "eval", "exec", "__import__", "get_ipython"}


class Apart(NamedTuple):
    functions: Sequence[Callable[..., Any]]
    own: list[FunctionType]  # each copied function that the learner wrote, helpers and methods too


class _CannotCopy(Exception):
    pass


class _Module:
    """Stands for a module of the learner's own. Unlike a real one, it can be given its names."""


def apart(functions: Sequence[Callable[..., Any]]) -> Apart | None:
    """None if they reach something that cannot be copied, such as a widget or an open file."""
    try:
        copier = _Copier()
        return Apart(copier.copy(functions), copier.own)
    except Exception:  # each kind of object refuses in its own way
        return None


def copies_of(functions: Sequence[Callable[..., Any]]) -> Sequence[Callable[..., Any]]:
    """For a run that the learner asked for: their own functions, if there can be no copies."""
    copies = apart(functions)
    return copies.functions if copies else functions


def uses(functions: Sequence[Any], tools: Sequence[str]) -> str | None:
    """The first of these tools that the functions name, unless the learner wrote it."""
    named = {getattr(it, "__name__", "") for it in functions if not is_own(it)}
    for function in (it for it in functions if isinstance(it, FunctionType) and is_own(it)):
        for name in names_in(function.__code__, *_NAMING):
            if not is_own(value := function.__globals__.get(name)):
                named |= {name, str(getattr(value, "__name__", ""))}
    return next((tool for tool in tools if tool in named), None)


@functools.lru_cache(256)
def names_in(code: CodeType, *uses: str) -> tuple[str, ...]:
    """The names in this code's instructions of these kinds, and in those of the code inside it."""
    names = [it.argval for it in dis.get_instructions(code) if it.opname in uses]
    inner = (it for it in code.co_consts if isinstance(it, CodeType))
    return (*names, *(name for it in inner for name in names_in(it, *uses)))


def is_own(thing: Any) -> bool:
    """Did the learner write this function, class or module?"""
    if isinstance(thing, FunctionType):
        return not is_library(thing.__code__.co_filename)
    if isinstance(thing, type):
        module = sys.modules.get(thing.__module__)
        return module is None or is_own(module)
    if not isinstance(thing, ModuleType):
        return False
    file = vars(thing).get("__file__")
    return thing.__name__ == "__main__" or bool(file and not is_library(file))


class _Copier:
    def __init__(self) -> None:
        self.own: list[FunctionType] = []
        self._rebuilt: dict[int, Any] = {id(real): stand_in for real, stand_in in IN_VIEW.items()}
        self._namespaces: dict[int, dict[str, Any]] = {}
        self._gaps: list[tuple[Callable[[Any], Any], Any]] = []  # a setter, and what to copy for it

    def copy(self, functions: Sequence[Any]) -> Any:
        things, seen = list(functions), set()
        for thing in things:
            if id(thing) not in seen:
                seen.add(id(thing))
                things.extend(self._parts(thing))
            if len(things) > _MOST_OBJECTS or hasattr(type(thing), "__del__"):
                raise _CannotCopy  # a copy of a widget would close the real one as it went
        for fill, value in self._gaps:  # to make an instance, its class must work already
            if isinstance(value, _SHARED | types.BuiltinFunctionType):
                fill(self._shell(value))
        copies, values = self._pickled([list(functions), [value for _, value in self._gaps]])
        for (fill, _), value in zip(self._gaps, values, strict=True):
            fill(value)
        return copies

    def _pickled(self, data: Any) -> Any:
        table = self._rebuilt

        class Writer(pickle.Pickler):
            def persistent_id(self, thing: Any) -> int | None:
                if isinstance(thing, _SHARED | _CACHE):
                    table.setdefault(id(thing), thing)
                return id(thing) if id(thing) in table else None

        class Reader(pickle.Unpickler):
            def persistent_load(self, key: int) -> Any:
                return table[key]

        Writer(file := io.BytesIO()).dump(data)
        return Reader(io.BytesIO(file.getvalue())).load()

    def _parts(self, thing: Any) -> Iterator[Any]:
        """What this thing holds, after seeing to its own copy if pickle would not."""
        self._shell(thing)
        if isinstance(thing, FunctionType) and is_own(thing):
            imported = map(sys.modules.get, names_in(thing.__code__, "IMPORT_NAME"))
            names = names_in(thing.__code__, "LOAD_GLOBAL", "LOAD_NAME")
            if _UNSEEN_REACH.intersection(names) or any(map(is_own, imported)):
                raise _CannotCopy
            yield from self._later(self._namespace(thing.__globals__), thing.__globals__, names)
            for name in "__defaults__", "__kwdefaults__", "__dict__":
                yield self._set_later(thing, name, getattr(thing, name))
            yield from thing.__closure__ or ()
        elif isinstance(thing, CellType):
            for content in gc.get_referents(thing):  # one thing, or none
                yield self._set_later(thing, "cell_contents", content)
        elif isinstance(thing, type) and is_own(thing):
            yield from thing.__bases__
            for name, value in _attributes(thing).items():
                if callable(value) or not name.startswith("__"):  # those are Python's own records
                    yield self._set_later(thing, name, value)
        elif isinstance(thing, ModuleType) and is_own(thing):
            names = tuple(name for name in vars(thing) if not name.startswith("__"))
            yield from self._later(vars(self._rebuilt[id(thing)]), vars(thing), names)
        elif isinstance(thing, _CACHE | FunctionType):
            wrapped = getattr(thing, "__wrapped__", None)
            if is_own(wrapped) and type(thing) is not _CACHE and thing.__name__ != "__repr__":
                raise _CannotCopy  # a library's decorator holds it. A dataclass's repr is harmless
            yield wrapped
        elif not isinstance(thing, _SHARED):
            yield from gc.get_referents(thing)

    def _shell(self, thing: Any) -> Any:
        """The copy, still to be filled, of something that pickle cannot copy."""
        if id(thing) in self._rebuilt:
            return self._rebuilt[id(thing)]
        new: Any
        if isinstance(thing, FunctionType) and is_own(thing):
            cells = tuple(map(self._shell, thing.__closure__ or ()))
            names = self._namespace(thing.__globals__)
            self.own.append(new := FunctionType(thing.__code__, names, thing.__name__, None, cells))
        elif isinstance(thing, CellType):
            new = CellType()
        elif isinstance(thing, _CACHE) and is_own(thing.__wrapped__):
            new = functools.lru_cache(**thing.cache_parameters())(self._shell(thing.__wrapped__))
        elif isinstance(thing, property):
            new = property(*map(self._shell, (thing.fget, thing.fset, thing.fdel)))
        elif isinstance(thing, staticmethod | classmethod):
            new = type(thing)(self._shell(thing.__func__))
        elif isinstance(thing, type) and is_own(thing):
            if type(thing) is not type:
                raise _CannotCopy
            body = {name: self._shell(it) for name, it in _attributes(thing).items()}
            new = type(thing.__name__, tuple(map(self._shell, thing.__bases__)), body)
        elif isinstance(thing, ModuleType) and is_own(thing):
            new = _Module()
            new.__dict__ = self._namespace(vars(thing))
        else:
            return thing
        self._rebuilt[id(thing)] = new
        return new

    def _namespace(self, names: dict[str, Any]) -> dict[str, Any]:
        """It starts with no variables: only those that the code names are copied in."""
        bare = {key: it for key, it in names.items() if key in ("__builtins__", "__name__")}
        return self._namespaces.setdefault(id(names), bare)

    def _later(self, new: dict[str, Any], old: dict[str, Any], names: Sequence[str]) -> list[Any]:
        used = {name: old[name] for name in names if name in old}
        self._gaps += [(functools.partial(operator.setitem, new, n), it) for n, it in used.items()]
        return list(used.values())

    def _set_later(self, owner: Any, name: str, value: Any) -> Any:
        self._gaps.append((functools.partial(setattr, self._rebuilt[id(owner)], name), value))
        return value


def _attributes(kind: type) -> dict[str, Any]:
    made_by_python = types.GetSetDescriptorType | types.MemberDescriptorType
    return {name: it for name, it in vars(kind).items() if not isinstance(it, made_by_python)}
