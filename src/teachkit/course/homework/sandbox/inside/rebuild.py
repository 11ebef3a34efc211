"""A teacher's own functions and classes, made again from their source as a parcel is opened."""

from typing import Any


def define(source: str, name: str, names: dict[str, Any]) -> Any:
    names["__name__"] = "teachkit.own_problems"  # the solvers that it calls are not the student's
    exec(source, names)
    return names.pop(name)


def complete(thing: Any, state: tuple[dict[str, Any], dict[str, Any], dict[str, Any]]) -> None:
    """What it uses comes afterwards, since that may use it in turn."""
    names, used, attributes = state
    names.update(used)
    for name, value in attributes.items():
        setattr(thing, name, value)
