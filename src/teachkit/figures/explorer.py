"""The base of every widget: controls above a player, and a new scene after each change."""

import functools
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from threading import Timer
from typing import Any

from teachkit.errors import InputError, without_advice
from teachkit.figures import saved_work
from teachkit.figures.controls import Action, Controls, described
from teachkit.figures.history import History, Snapshot, copied
from teachkit.figures.saved_work import Puzzle, SavedWork
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot

_HANDLERS = {"click": "clicked", "drag": "dragged", "key": "typed", "point": "tip"}
_PATIENCE = 0.7  # seconds, after which a handler says that it is still at work
_WORKING = "Working. Kernel ▸ Interrupt stops it."


class Explorer(Controls):
    """A subclass makes its controls, calls `start`, and says in `scene` what to draw.

    Any control, click or key runs its handler and then draws the scene again. After an error in
    either, the widget and its controls go back to the last good picture, and the error is shown.
    """

    remembers: tuple[str, ...] = ()  # the attributes that Undo restores, besides a base class's
    hears_arrows = False  # True sends "ArrowUp" and the like to `typed`; the cursor stays put
    hears_double_clicks = True  # False takes a double click for one click

    _options: dict[str, Any]  # the arguments that it was made with, for a link

    def __init_subclass__(cls) -> None:
        """Have each subclass note its arguments."""
        make = cls.__init__

        @functools.wraps(make)
        def noting(self: "Explorer", *arguments: Any, **options: Any) -> None:
            if not hasattr(self, "_options"):
                names = list(inspect.signature(make).parameters)[1:]
                self._options = dict(zip(names, arguments, strict=False)) | options
            make(self, *arguments, **options)

        cls.__init__ = noting  # type: ignore[method-assign]

    def __init__(self) -> None:
        super().__init__()
        self.step = 0  # where the timeline stood at the last click or key
        self._busy = True  # while a handler runs, setting a control does not start another
        self._undo_history: History | None = None
        self._gesture: object = None  # of the change that is being made
        self._stroke: object = None  # a click and the drag that follows it are one gesture
        self._keep_step = False  # the next scene leaves the timeline where it is
        self._aside = ""  # words to put before the next caption
        self._saved_work: SavedWork | None = None

    # For subclasses to write.

    def scene(self) -> Scene:
        """The picture for the present board and controls."""
        raise NotImplementedError

    def clicked(self, spot: Spot) -> None:
        """The reader clicked a spot, or pressed Enter or Space on it."""

    def dragged(self, spot: Spot) -> None:
        """After a click, the reader moved on to this cell with the button still down."""

    def typed(self, key: str, spot: Spot | None) -> None:
        """The reader typed a character, "Backspace", "Delete", "Undo" (Ctrl+Z) or "Redo"."""
        if key.lower() in ("undo", "backspace", "u"):
            self.undo()
        else:
            self._keep_step = True

    def tip(self, spot: Spot) -> str:
        """Words for a spot that the scene has no tip for, when there are too many to send."""
        return ""

    def after_undo(self, before: dict[str, Any]) -> None:
        """Work out again what depends on the remembered attributes, which were as in `before`."""

    def puzzle_data(self) -> Puzzle:
        """All that the reader can paint or paste, as JSON values. It is kept over a restart."""
        return {}

    def load_puzzle_data(self, data: Puzzle) -> None:
        """Take back what `puzzle_data` gave. Check it as you would a pasted text."""

    # Running.

    def start(self, height: int = 380) -> None:
        """Draw the first scene, in a space of this many pixels that later scenes will fit."""
        import ipywidgets

        from teachkit.figures.player import Player

        events = [
            event
            for event, handler in _HANDLERS.items()
            if event == "key" or getattr(type(self), handler) is not getattr(Explorer, handler)
        ]
        if self.hears_arrows:
            events.append("arrow")
        self.player = Player(self.scene(), height=height, events=events)
        self.player.on_msg(lambda _player, events, _buffers: self._receive(events))
        controls = list(dict.fromkeys([*self.controls.values(), *self.by_id.values()]))
        self._labels = [getattr(control, "description", "") for control in controls]
        bar = ipywidgets.Box(controls + self._restore_button()).add_class("tk-controls")
        panels = [self._text_box.panel] if self._text_box else []
        self.view = ipywidgets.VBox([bar, *panels, self.player]).add_class("tk-widget")
        self._undo_history = History(self._snapshot())
        self._busy, self._aside = False, ""
        self._follow()

    def act(self, action: Action | None = None) -> bool:
        """Do something and draw the result. False if it raised, or a handler is running."""
        return self._run_handler(action)

    def save(self, path: str | PathLike[str], *, step: int | None = None) -> Path:
        """Write one step of the picture as .svg, .png or .pdf, or its whole timeline as .gif."""
        return self.player.save(path, step=step)

    def link(self, site: str = "") -> str:
        """The address of this puzzle, with these settings, on a site made by `export --live`."""
        from teachkit.figures.links import link_to

        return link_to(self, site)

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

    def _run_handler(
        self, action: Action | None, gesture: object = None, how: str = "made"
    ) -> bool:
        if self._busy:
            return False
        with self._guard():
            with self._undo_step(gesture):
                if action:
                    action()
                scene = self.scene()
            if self._aside:
                scene = replace(scene, caption=f"{self._aside} {scene.caption}")
            if self._keep_step:
                scene = replace(scene, keep_step=True, autoplay=False)
            self._aside, self._keep_step = "", False
            with self.player.hold_sync():
                self.player.error = ""
                self.player.show(scene)
            self._follow()
            self._keep_work(how)
        return not self.error

    def _follow(self) -> None:
        """Bring what stands round the picture into line with it."""
        if self._text_box:
            self._text_box.follow()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """ipywidgets would send a handler's error to a log that nobody reads."""
        self._busy = True
        slow = Timer(_PATIENCE, self._say_working)
        if sys.platform != "emscripten":  # a browser's Python has no threads
            slow.start()
        try:
            yield
        except InputError as error:
            self.player.error = without_advice(error)
        except KeyboardInterrupt:
            self.player.error = "Stopped. The picture is the last one that was finished."
        except Exception as error:
            self.player.error = f"{type(error).__name__}: {error}"
        finally:
            slow.cancel()
            if slow.is_alive():
                slow.join()
            self.player.status = ""
            self._busy = False

    def _say_working(self) -> None:
        self.player.status = self.player.status or _WORKING  # a handler may have said more

    # Clicks and keys.

    def _receive(self, events: list[dict[str, Any]]) -> None:
        """The browser holds back further events until it has the reply, so none pile up."""
        reply = {}
        edits = [event for event in events if event["type"] != "point"]
        if not self.hears_double_clicks:
            edits = [event for event in edits if not event.get("again")]
        if edits:
            refusals: list[str] = []
            if self._run_handler(lambda: refusals.extend(self._handle(edits)), how="edited"):
                self.player.error = refusals[-1] if refusals else ""
        if events[-1]["type"] == "point" and (spot := _spot_of(events[-1])):
            with self._guard():
                reply = {"spot": str(spot), "tip": self.tip(spot)}
        self.player.send(reply)

    def _handle(self, events: list[dict[str, Any]]) -> Iterator[str]:
        """Yields the reason for each event that is refused, which does not cost the others."""
        for event in events:
            self.step, spot = event["step"], _spot_of(event)
            if event["type"] != "drag":
                self._stroke = object()
            try:
                with self._undo_step(self._stroke):
                    if event["type"] == "key":
                        self.typed(event["key"], spot)
                    elif spot:
                        getattr(self, _HANDLERS[event["type"]])(spot)
            except InputError as error:
                yield without_advice(error)

    # Undo.

    def undo(self) -> None:
        """Take back the last change, whether a click, a key, a slider or a button made it."""
        if self._undo_history is None:
            return
        with self._undo_step():
            history = self._undo_history.after(self._snapshot(), object())
            self._undo_history = history.undone()
            if history.past:
                self._go_back_to(self._undo_history.present)
                self.after_undo(history.present.values)
                self._go_back_to(self._undo_history.present)  # whatever `after_undo` has reset

    @contextmanager
    def _undo_step(self, gesture: object = None) -> Iterator[None]:
        """What happens inside is one step for Undo or, if it raises, does not happen at all."""
        before = dict(vars(self))
        self._busy, self._gesture = True, gesture or self._gesture or object()
        try:
            yield
        except BaseException:
            vars(self).update(before, _busy=True)
            if self._undo_history:
                self._go_back_to(self._undo_history.present)
            raise
        else:
            if self._undo_history:
                self._undo_history = self._undo_history.after(self._snapshot(), self._gesture)
        finally:
            self._busy, self._gesture = before["_busy"], before["_gesture"]

    def _snapshot(self) -> Snapshot:
        names = [name for base in type(self).__mro__ for name in vars(base).get("remembers", ())]
        return Snapshot(
            {name: copied(getattr(self, name)) for name in names},
            self._control_settings(undoable=True),
            self._control_settings(undoable=False),
        )

    def _go_back_to(self, snapshot: Snapshot) -> None:
        vars(self).update(copied(snapshot.values))
        self._set_controls(snapshot.settings | snapshot.views)

    # Saved work.

    def _restore_button(self) -> list[Any]:
        """Start to keep the reader's work. If an earlier run kept some, a button offers it."""
        if not (saved_work.FOLDER and (first := self.puzzle_data())):
            return []
        self._saved_work = SavedWork(saved_work.FOLDER, type(self).__name__, first)
        earlier = self._saved_work.earlier
        if not earlier:
            return []

        def restore(_: object) -> None:
            earlier.append(earlier.pop(0))
            self.act(lambda: self.load_puzzle_data(earlier[-1]))
            if len(earlier) > 1:
                button.description, button.button_style = "Restore older work", ""

        import ipywidgets

        button = ipywidgets.Button(description="Restore my work", button_style="primary")
        button.tooltip = "Bring back what you painted or pasted before this cell was last run"
        button.on_click(restore)
        return [button]

    def _keep_work(self, how: str) -> None:
        try:
            if self._saved_work:
                self._saved_work.note(self.puzzle_data(), how)
        except OSError as error:
            self._saved_work = None
            self.player.error = f"Your work here will not outlast a restart: {error.strerror}."

    def __repr__(self) -> str:
        return repr(self.player)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.player.bundle(self.view.model_id, self._labels, described(self.view))


def _spot_of(event: dict[str, Any]) -> Spot | None:
    if event["name"] is None:
        return None
    return Spot(event["name"], tuple(event["cell"]) if event["cell"] else None)
