"""A page's global names. Each cell sees what the cells above it define, and nothing else.

So a name lasts only as long as the code that defines it, and a page gives the same results after
any edits as after a reload.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_DELETED = object()


class Layers:
    """`names`, as a layer for each cell.

    >>> layers = Layers(names := {})
    >>> def run(cell, source):
    ...     with layers.running(cell, ["a", "b"], set()):
    ...         exec(source, names)
    >>> run("a", "m = 1"), run("b", "m = m + 1; old = 0"), run("b", "m = m + 1")
    (None, None, None)
    >>> names["m"], "old" in names
    (2, False)
    """

    def __init__(self, names: dict[str, Any]) -> None:
        self._names, self._base = names, dict(names)
        self._by_cell: dict[str, dict[str, Any]] = {}

    @contextmanager
    def running(self, cell: str, order: list[str], assigned: set[str]) -> Iterator[None]:
        """`assigned` names belong to the cell even if it gives them the values that they had."""
        self._show(order[: order.index(cell)])
        before = dict(self._names)
        yield
        self._by_cell[cell] = dict.fromkeys(before.keys() - self._names.keys(), _DELETED) | {
            name: value
            for name, value in self._names.items()
            if name in assigned or before.get(name, _DELETED) is not value
        }
        self._show(order)

    def _show(self, cells: list[str]) -> None:
        names = dict(self._base)
        for cell in cells:
            names |= self._by_cell.get(cell, {})
        self._names.clear()
        self._names.update({name: it for name, it in names.items() if it is not _DELETED})
