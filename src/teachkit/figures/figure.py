"""A figure is all that there is to know about a widget at one moment. It never changes.

`after(figure, action)` is the next figure, and `figure.scene()` is what it looks like. Both are
pure, which is why undo, links and saved work need no code in any widget.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, Self

from teachkit.figures.controls import Control
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot
from teachkit.language import say, say_n


def passing(default: Any) -> Any:
    """A field that lasts until the next action, such as a hint. Changing it is no step to undo.

    A drag is not a new action, so what a click puts here is still there as the mouse moves on.
    """
    return field(default=default, compare=False, metadata={"passing": True})


def own_code() -> Any:
    """A field for a user's function. It is never stored, so a figure that has one has no link."""
    return field(default=None, metadata={"own code": True})


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A subclass is a frozen dataclass whose fields `storing` can store."""

    height: ClassVar[int] = 380  # pixels, into which every scene is fitted
    hears_arrows: ClassVar[bool] = False  # True sends "ArrowUp" and the like to `typed`
    hears_double_clicks: ClassVar[bool] = True  # False takes a double click for one click
    paints: ClassVar[bool] = False  # True keeps "b" and "." on a cell from blanking a slide
    undo_keys: ClassVar[tuple[str, ...]] = ("u", "U", "Backspace")  # besides Ctrl+Z

    def scene(self) -> Scene:
        """The picture, with its words and its timeline."""
        raise NotImplementedError

    def controls(self) -> Iterable[Control]:
        """The sliders, lists, tick boxes and buttons above the picture, as they now stand."""
        return ()

    def clicked(self, spot: Spot) -> Self:
        """The figure after a click on a spot, or Enter or Space there."""
        return self

    def dragged(self, spot: Spot) -> Self:
        """The figure after the mouse, still down from a click, has moved on to this cell."""
        return self

    def typed(self, key: str, spot: Spot | None) -> Self:
        """The figure after a character, "Backspace" or "Delete"."""
        return self

    def tip(self, spot: Spot) -> str:
        """Words for a spot that the scene has no tip for, when there are too many to send."""
        return ""

    def check(self) -> None:
        """Raise `InputError` if this cannot be shown. It may have come from a link or a file."""

    def stage_height(self) -> int:
        """Asked of a widget's first figure only, so that the page never shifts."""
        return self.height

    def but(self, **changes: Any) -> Self:
        """The same figure, but for these fields."""
        return replace(self, **changes)

    def settled(self) -> Self:
        """The figure with its passing fields back at their defaults."""
        usual = {it.name: it.default for it in fields(self) if "passing" in it.metadata}
        return self if usual.items() <= vars(self).items() else self.but(**usual)


class Action(NamedTuple):
    """One thing that the reader did."""

    kind: str  # "click", "drag", "key" or "control"
    spot: Spot | None = None
    name: str = ""  # the key, or the control's id
    value: Any = None  # the control's new value; for a list, the number of the option


def after(figure: Figure, action: Action) -> Figure:
    """The next figure, or the very same one if the action means nothing here."""
    start = moved = figure if action.kind == "drag" else figure.settled()
    if action.kind == "control":
        for control in start.controls():
            if control.id == action.name and not control.disabled:
                moved = control.used(start, action.value)
    elif action.kind == "key":
        moved = start.typed(action.name, action.spot)
    elif action.spot:
        moved = start.clicked(action.spot) if action.kind == "click" else start.dragged(action.spot)
    if not isinstance(moved, type(figure)):
        raise TypeError(f"an action must return the next {type(figure).__name__}, not {moved!r}")
    return figure if moved is start else moved


on_status: ContextVar[Callable[[str], None]] = ContextVar("on_status", default=lambda words: None)


def working(words: str) -> None:
    """Say, in whichever widget is waiting for this code, what is taking the time.

    A scene that is being made ahead is given up here.
    """
    on_status.get()(words + " " + say("Kernel ▸ Interrupt stops it."))


def progress(states: int) -> None:
    """Pass this as `progress=` to a search that may take seconds."""
    working(say_n("Searching: {n:,} state so far.", "Searching: {n:,} states so far.", states))
