"""A figure as JSON values and back, guided by the annotations of its fields.

A field may be an int, a float, a bool, a str, None or a `Maze`; or a tuple, frozenset, named tuple,
frozen dataclass or union of those. `Any` stands for plain values and tuples of them.

Links and saved work hold the fields by name. So a new field needs a default, and one that is
renamed or changes its meaning needs a new `VERSION` and a migration.
"""

import json
import math
import zlib
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

from teachkit.figures.figure import Figure
from teachkit.language import say
from teachkit.maze import Maze
from teachkit.maze._reader import read_cells

VERSION = 2  # of links, of the files in .teachkit/work, and of a live page's saved widgets

F = TypeVar("F", bound=Figure)


def to_data(value: Any) -> Any:
    """Raises `TypeError` for anything that is not plain data."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Maze):
        return str(value)
    if isinstance(value, tuple):
        return [to_data(each) for each in value]
    if isinstance(value, frozenset):
        return sorted(map(to_data, value), key=repr)
    if is_dataclass(value):
        stored = [it.name for it in fields(value) if "own code" not in it.metadata]
        return {name: to_data(getattr(value, name)) for name in stored}
    raise TypeError(say("a figure cannot store a {kind}", kind=type(value).__name__))


def from_data(kind: type[F], data: Any, **own: Any) -> F:
    """The figure that `to_data` stored, with this code of the user's. Raises if it is damaged."""
    figure = kind(**_fields_from(kind, data), **own)
    figure.check()
    return figure


def code_in(figure: Figure) -> dict[str, Any]:
    """The fields that hold a user's code, and so are not stored."""
    code = {it.name: getattr(figure, it.name) for it in fields(figure) if "own code" in it.metadata}
    return {name: value for name, value in code.items() if value is not None}


def fingerprint(figure: Figure) -> int:
    """Tells whether a cell's code still makes the figure that some saved work began from."""
    return zlib.crc32(json.dumps(to_data(figure.settled())).encode())


_hints = cache(get_type_hints)


def _fields_from(kind: Any, data: Any) -> dict[str, Any]:
    stored = {it.name for it in fields(kind) if "own code" not in it.metadata}
    if not (isinstance(data, dict) and data.keys() <= stored):
        raise TypeError(f"these are not the fields of {kind.__name__}")
    return {name: _read(_hints(kind)[name], value) for name, value in data.items()}


def _read(kind: Any, data: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for part in parts:
            try:
                return _read(part, data)
            except TypeError:
                continue
    elif kind is Maze:
        return Maze(read_cells(_read(str, data)))
    elif isinstance(kind, type) and is_dataclass(kind):
        return kind(**_fields_from(kind, data))
    elif isinstance(data, list):
        if kind is Any:
            return tuple(_read(Any, each) for each in data)
        if origin is frozenset or (origin is tuple and parts[-1] is ...):
            return origin(_read(parts[0], each) for each in data)
        if origin is tuple and len(parts) == len(data):
            return tuple(map(_read, parts, data))
        if hasattr(kind, "_fields") and len(data) <= len(kind._fields):
            return kind(*map(_read, _hints(kind).values(), data))
    elif type(data) in (NoneType, bool, int, str) or (type(data) is float and math.isfinite(data)):
        if kind in (Any, type(data)) or (kind, type(data)) == (float, int):
            return data
    raise TypeError(f"{data!r:.40} is not a {kind}")
