"""The package's public surface as data. To freeze a release, run this file at its commit:

python tests/released/surface.py > tests/released/COMMIT.json
"""

import importlib
import inspect
import json
import pkgutil

import teachkit
from teachkit.widgets import Explorer


def parameters(function):
    """[name, kind, default] for each. A default that is no plain value is only said to exist."""

    def default(value):
        if value is inspect.Parameter.empty:
            return None
        return repr(value) if isinstance(value, int | float | str | tuple | None) else "..."

    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # an exception class with no __init__ of its own
        return []
    return [[each.name, each.kind.name, default(each.default)] for each in found]


def members(cls):
    """The public names that our own classes give to `cls` and, for a widget, to an instance."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("teachkit")]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    if issubclass(cls, Explorer):
        try:
            names |= set(vars(cls()))
        except TypeError:  # it needs arguments
            pass
    public = {name: getattr(cls, name, None) for name in sorted(names) if name[0] != "_"}
    return {name: parameters(each) if is_function(each) else None for name, each in public.items()}


def is_function(value):
    return callable(value) and inspect.isroutine(value)


def describe(value):
    if inspect.isclass(value):
        return {"": parameters(value)} | members(value)
    return {"": parameters(value)} if is_function(value) else {}


def surface():
    found = {}
    for info in pkgutil.walk_packages(teachkit.__path__, "teachkit."):
        if info.name != "teachkit.__main__":
            module = importlib.import_module(info.name)
            for name in getattr(module, "__all__", []):
                found[f"{info.name}:{name}"] = describe(getattr(module, name))
    return found


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in surface().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
