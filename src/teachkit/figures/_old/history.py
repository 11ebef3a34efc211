"""The one history behind every widget's Undo. A change gives a new history, as a move gives a new
state, so a handler that fails halfway leaves the old one as it was."""

from typing import Any, NamedTuple

import numpy as np

_DEPTH = 1000


class Snapshot(NamedTuple):
    """A widget at one moment."""

    values: dict[str, Any]  # the attributes that it remembers
    settings: dict[str, dict[str, Any]]  # by id, the controls that Undo moves
    views: dict[str, dict[str, Any]]  # the other controls, which only change how things are shown


class History(NamedTuple):
    """
    >>> def at(size):
    ...     return Snapshot({"size": size}, {}, {})
    >>> history = History(at(1)).after(at(2), "drag").after(at(3), "drag")
    >>> history.undone().present.values
    {'size': 1}
    """

    present: Snapshot
    past: tuple[Snapshot, ...] = ()
    gesture: object = None  # what made the last step, such as a slider or a stroke of the mouse

    def after(self, now: Snapshot, gesture: object) -> "History":
        """With one more step, unless nothing changed or the same gesture is still going on."""
        if gesture is self.gesture or _same(now[:2], self.present[:2]):
            return self._replace(present=now)
        return History(now, (*self.past, self.present)[-_DEPTH:], gesture)

    def undone(self) -> "History":
        """Without its last step."""
        past = self.past
        while past and _same(past[-1][:2], self.present[:2]):  # a slider came back to its start
            past = past[:-1]
        if not past:
            return History(self.present)
        return History(past[-1]._replace(views=self.present.views), past[:-1])


def copied(value: Any) -> Any:
    """A copy that later changes in place do not reach. Mazes and games never change."""
    if isinstance(value, dict):
        return {key: copied(each) for key, each in value.items()}
    if isinstance(value, list):
        return [copied(each) for each in value]
    return value.copy() if isinstance(value, set | np.ndarray) else value


def _same(one: Any, other: Any) -> bool:
    """`==`, for values that may have arrays in them."""
    if one is other:
        return True
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(one, other)
    if isinstance(one, dict) and isinstance(other, dict):
        return _same(list(one.items()), list(other.items()))
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return one == other
