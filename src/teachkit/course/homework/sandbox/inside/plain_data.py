"""A result as JSON, which is all that leaves the sandbox."""

from typing import Any

from teachkit.checker.values import plain, shown


def encoded(value: Any) -> Any:
    return _encoded(plain(value))


def _encoded(value: Any) -> Any:
    if isinstance(value, dict):
        return {"dict": [[_encoded(key), _encoded(item)] for key, item in value.items()]}
    if isinstance(value, tuple | frozenset):
        return {type(value).__name__: list(map(_encoded, value))}
    if isinstance(value, int) and value.bit_length() > 10_000:  # too long for JSON's decimals
        return {"int": hex(value)}
    if isinstance(value, int | float | str | None):
        return value
    return str(value) if type(value).__name__ == "Maze" else shown(value)


def decoded(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    ((kind, items),) = data.items()
    if kind == "int":
        return int(items, 16)
    if kind == "dict":
        return {plain(decoded(key)): decoded(item) for key, item in items}
    return list(map(decoded, items)) if kind == "tuple" else {plain(decoded(it)) for it in items}
