"""The base of every widget: controls above a player, and a new scene after each change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Timer
from typing import Any

import ipywidgets

from teachkit.draw import Scene, Spot
from teachkit.errors import InputError
from teachkit.widgets.player import Player
from teachkit.widgets.text_box import TextBox

Action = Callable[[], object]

_HANDLERS = {"click": "clicked", "drag": "dragged", "key": "typed", "point": "tip"}
_PATIENCE = 0.7  # seconds, after which a handler says that it is still at work
_WORKING = "Working. Kernel ▸ Interrupt stops it."


class Explorer:
    """A subclass makes its controls, calls `start`, and says in `scene` what to draw.

    Any control, click or key runs its handler and then draws the scene again. An error in
    either is shown in the widget, under the last good picture.
    """

    hears_arrows = False  # True sends "ArrowUp" and the like to `typed`; the cursor stays put

    def __init__(self) -> None:
        self.controls: dict[str, Any] = {}  # by label
        self.step = 0  # where the timeline stood at the last click or key
        self._text_box: TextBox | None = None
        self._busy = True  # while a handler runs, setting a control does not start another

    # For subclasses to write.

    def scene(self) -> Scene:
        """The picture for the present board and controls."""
        raise NotImplementedError

    def clicked(self, spot: Spot) -> None:
        """The reader clicked a spot, or pressed Enter or Space on it."""

    def dragged(self, spot: Spot) -> None:
        """After a click, the reader moved on to this cell with the button still down."""

    def typed(self, key: str, spot: Spot | None) -> None:
        """The reader typed a character, "Backspace", "Delete", or Ctrl+Z ("Undo")."""

    def tip(self, spot: Spot) -> str:
        """Words for a spot that the scene has no tip for, when there are too many to send."""
        return ""

    # Controls appear in the order in which they are made.

    def slider(
        self,
        label: str,
        value: int,
        low: int,
        high: int,
        *,
        by: int = 1,
        then: Action | None = None,
    ) -> Any:
        """A slider over whole numbers. `then` runs after each change, before the redraw."""
        return self._watch(label, ipywidgets.IntSlider(value, low, high, by), then)

    def choice(
        self,
        label: str,
        options: Sequence[Any] | Mapping[str, Any],
        value: Any = None,
        *,
        then: Action | None = None,
    ) -> Any:
        """A drop-down list of values, or of labels for values."""
        control = ipywidgets.Dropdown(options=options)
        if value is not None:
            control.value = value
        return self._watch(label, control, then)

    def switch(self, label: str, value: bool = False, *, then: Action | None = None) -> Any:
        """A tick box."""
        return self._watch(label, ipywidgets.Checkbox(value, indent=False), then)

    def button(self, label: str, action: Action) -> Any:
        """A button."""
        control = self.controls[label] = ipywidgets.Button(description=label)
        control.on_click(lambda _: self.act(action))
        return control

    def text_box(self, label: str, read: Callable[[], str], load: Callable[[str], object]) -> Any:
        """A button that opens the board as text, to copy out or to paste over and load."""
        self._text_box = TextBox(label, read, lambda text: self.act(lambda: load(text)))
        self.controls[label] = self._text_box.toggle
        return self._text_box

    def _watch(self, label: str, control: Any, then: Action | None) -> Any:
        control.description = label
        control.observe(lambda _: self.act(then), "value")
        self.controls[label] = control
        return control

    # Running.

    def start(self, height: int = 380) -> None:
        """Draw the first scene, in a space of this many pixels that later scenes will fit."""
        events = [
            event
            for event, handler in _HANDLERS.items()
            if getattr(type(self), handler) is not getattr(Explorer, handler)
        ]
        if self.hears_arrows:
            events.append("arrow")
        self.player = Player(self.scene(), height=height, events=events)
        self.player.on_msg(lambda _player, events, _buffers: self._receive(events))
        bar = ipywidgets.Box(list(self.controls.values())).add_class("tk-controls")
        panels = [self._text_box.panel] if self._text_box else []
        self.view = ipywidgets.VBox([bar, *panels, self.player]).add_class("tk-widget")
        self._busy = False

    def act(self, action: Action | None = None) -> bool:
        """Do something and draw the result. False if it raised, or a handler is running."""
        if self._busy:
            return False
        with self._guard():
            if action:
                action()
            scene = self.scene()
            with self.player.hold_sync():
                self.player.error = ""
                self.player.show(scene)
            if self._text_box:
                self._text_box.follow()
        return not self.error

    def progress(self, states: int) -> None:
        """Pass this as `progress=` to a search that may take seconds."""
        if hasattr(self, "player"):
            self.player.status = (
                f"Searching: {states:,} states so far. Kernel ▸ Interrupt stops it."
            )

    @property
    def error(self) -> str:
        """What went wrong in the last handler, if anything did."""
        return self.player.error

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """ipywidgets would send a handler's error to a log that nobody reads."""
        self._busy = True
        slow = Timer(_PATIENCE, self._say_working)
        slow.start()
        try:
            yield
        except InputError as error:
            self.player.error = str(error)
        except KeyboardInterrupt:
            self.player.error = "Stopped. The picture is the last one that was finished."
        except Exception as error:
            self.player.error = f"{type(error).__name__}: {error}"
        finally:
            slow.cancel()
            slow.join()
            self.player.status = ""
            self._busy = False

    def _say_working(self) -> None:
        self.player.status = self.player.status or _WORKING  # a handler may have said more

    def _receive(self, events: list[dict[str, Any]]) -> None:
        """The browser holds back further events until it has the reply, so none pile up."""
        reply = {}
        if edits := [event for event in events if event["type"] != "point"]:
            self.act(lambda: self._handle(edits))
        if events[-1]["type"] == "point" and (spot := _spot_of(events[-1])):
            with self._guard():
                reply = {"spot": str(spot), "tip": self.tip(spot)}
        self.player.send(reply)

    def _handle(self, events: list[dict[str, Any]]) -> None:
        for event in events:
            self.step, spot = event["step"], _spot_of(event)
            if event["type"] == "key":
                self.typed(event["key"], spot)
            elif spot:
                getattr(self, _HANDLERS[event["type"]])(spot)

    def __repr__(self) -> str:
        return repr(self.player)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.player.bundle(self.view.model_id, list(self.controls))


def _spot_of(event: dict[str, Any]) -> Spot | None:
    if event["name"] is None:
        return None
    return Spot(event["name"], tuple(event["cell"]) if event["cell"] else None)
