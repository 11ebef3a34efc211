"""The one history behind every widget's Undo and Redo."""

from typing import Any, NamedTuple

_DEPTH = 1000


class History(NamedTuple):
    """A change gives a new history, as a move gives a new state.

    >>> history = History(1).after(2, "a drag").after(3, "a drag").after(4, "another")
    >>> history.undone().present, history.undone().undone().present
    (3, 1)
    >>> history.undone().redone().present
    4
    """

    present: Any
    past: tuple[Any, ...] = ()
    future: tuple[Any, ...] = ()
    gesture: object = None  # what made the last step: one drag of a slider, or one stroke

    def after(self, now: Any, gesture: object = None) -> "History":
        """With one more step, unless nothing has changed or the same gesture is still going on."""
        if now == self.present:
            return self
        if gesture is not None and gesture == self.gesture:
            return History(self.past[-1], self.past[:-1]).after(now, gesture)
        return History(now, (*self.past, self.present)[-_DEPTH:], (), gesture)

    def undone(self) -> "History":
        if not self.past:
            return self
        return History(self.past[-1], self.past[:-1], (self.present, *self.future))

    def redone(self) -> "History":
        if not self.future:
            return self
        return History(self.future[0], (*self.past, self.present), self.future[1:])
