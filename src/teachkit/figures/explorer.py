"""Every widget is an explorer: it holds a figure, and moves on to the next when the reader acts."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from threading import Timer
from time import perf_counter
from typing import Any, Generic, cast

from teachkit.errors import InputError, without_advice
from teachkit.figures import ahead, links, saved_work
from teachkit.figures.controls import Button, Choice, Control, Slider, Switch, TextBox
from teachkit.figures.figure import Action, Figure, after, on_status, working
from teachkit.figures.history import History
from teachkit.figures.player import News, Player
from teachkit.figures.scene import Scene
from teachkit.figures.settings import Settings
from teachkit.figures.shapes import Spot
from teachkit.figures.storing import F
from teachkit.language import later, say

_HANDLERS = {"click": "clicked", "drag": "dragged", "point": "tip"}
_PATIENCE = 0.7  # seconds, after which a widget says that it is still at work


class Explorer(Generic[F]):
    """Shows the figure that is its `state`, whose attributes can be read as the widget's own.

    A subclass of `Explorer[ItsFigure]` only turns its arguments into the first figure. One whose
    controls are its whole state needs no `Figure`: it makes them with `slider`, `choice` and
    `switch`, calls `start`, and reads their values in `scene`.

    After an error in an action or in a scene, the last good figure stays and the error is shown.
    """

    state: F

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if misplaced := vars(cls).keys() & {"clicked", "dragged", "typed", "tip", "controls"}:
            raise TypeError(f"{min(misplaced)} belongs on the widget's Figure: see help(Explorer)")
        links.register(cls)

    def __init__(self, first: F | None = None) -> None:
        self._offers: list[Callable[[], F]] = []  # earlier work, newest first
        self._restored = False
        if first is None:
            self.state = cast(F, Settings(widget=self))
        else:
            self.state = first
            self.start(first.stage_height())

    # For a widget with no figure of its own.

    def slider(
        self, label: str, value: int, low: int, high: int, *, by: int = 1, id: str = ""
    ) -> "Handle":
        """A slider over whole numbers."""
        return self._add(Slider(label, value, low, high, by=by, id=id))

    def choice(
        self,
        label: str,
        options: Sequence[Any] | Mapping[str, Any],
        value: Any = None,
        *,
        id: str = "",
    ) -> "Handle":
        """A drop-down list of values, or of labels for values."""
        first = next(iter(options.values() if isinstance(options, Mapping) else options))
        return self._add(Choice(label, first if value is None else value, options, id=id))

    def switch(self, label: str, value: bool = False, *, id: str = "") -> "Handle":
        """A tick box."""
        return self._add(Switch(label, value, id=id))

    def _add(self, control: Slider | Choice | Switch) -> "Handle":
        self.state = cast(F, cast(Settings, self.state).adding(control))
        return Handle(self, control.id)

    def scene(self) -> Scene:
        """The picture as it now is. A widget with no figure writes this from its controls."""
        if isinstance(self.state, Settings):
            raise NotImplementedError("pass Explorer a first figure, or write the method scene")
        return self.state.scene()

    def start(self, height: int = 380) -> None:
        """Draw the first scene, in a space of this many pixels that later scenes will fit."""
        kind = type(self.state)
        self.state.check()
        heard = [it for it, to in _HANDLERS.items() if getattr(kind, to) is not getattr(Figure, to)]
        self.first, self._history = self.state, History(self.state)
        self._stroke: object = None  # a click and the drag that follows it are one gesture
        self._slide: ahead.Slide | None = None
        self._how = ""  # the last change: "edited", "pasted", or "set" with a control
        self._files = saved_work.files_for(type(self).__name__, self.state)
        self._offers = self._files.earlier() if self._files else []
        controls = self._described()
        events = [*heard, "key", *["arrow"] * kind.hears_arrows, *["paint"] * kind.paints]
        began = perf_counter()
        self.player = Player(self.scene(), height=height, events=events)
        self._took = perf_counter() - began  # to make the latest scene
        self.player.tell(controls=controls, starts=self._starts())
        self.player.receive, self.player.nearby = self.receive, self._nearby

    # For a user's code.

    @property
    def by_id(self) -> dict[str, "Handle"]:
        """Each control. Set its `value` or call its `click()`, as the reader would."""
        return {control.id: Handle(self, control.id) for control in self._controls()}

    @property
    def error(self) -> str:
        """What went wrong in the last action, if anything did."""
        return self.player.news["error"]

    def act(self, move: Callable[[F], F]) -> bool:
        """Go on to `move(state)`, as one step to undo. False if that raised: see `error`."""
        with self._changing():
            self._move_to(move(self.state.settled()))
        return not self.error

    def undo(self) -> None:
        """Take back the last change, whether a click, a key, a slider or a button made it."""
        self.receive([{"type": "key", "key": "Undo"}])

    def redo(self) -> None:
        """Make again the last change that was taken back."""
        self.receive([{"type": "key", "key": "Redo"}])

    def save(
        self, path: str | PathLike[str], *, step: int | None = None, caption: bool = True
    ) -> Path:
        """Write one step of the picture as .svg, .png or .pdf, or its whole timeline as .gif."""
        return self.player.save(path, step=step, caption=caption)

    def link(self, site: str = "") -> str:
        """The address of this widget, as it now stands, on a site made by `export --live`."""
        return links.link_to(self, site)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "state" not in vars(self):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return getattr(self.state, name)

    def __setattr__(self, name: str, value: Any) -> None:
        state = vars(self).get("state")
        if state and not isinstance(state, Settings) and name in vars(state):
            raise AttributeError(f"to change {name}, use act(lambda state: state.but({name}=...))")
        super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *vars(self.state)]

    def __repr__(self) -> str:
        return repr(self.player)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.player._repr_mimebundle_()

    # For the hosts.

    def receive(self, events: list[News]) -> News:
        """Act on a batch of the browser's events, and draw once. Returns the reply."""
        if events[0]["type"] == "ahead":
            return {"ahead": self._foreseen(events[0]["id"], events[0]["value"])}
        reply = {}
        if actions := [event for event in events if event["type"] != "point"]:
            with self._changing() as refusals:
                for event in actions:
                    try:
                        self._take(event)
                    except InputError as error:  # which does not cost the other events
                        refusals.append(without_advice(error))
        if events[-1]["type"] == "point" and (spot := _spot_of(events[-1])):
            with self._guard():
                reply = {"spot": str(spot), "tip": self.state.tip(spot)}
        return reply | {"error": self.error}

    def offer(self, earlier: list[Callable[[], F]]) -> None:
        """Show a button that brings back these figures, one after another."""
        self._offers = earlier
        self.player.tell(controls=self._described())

    def _take(self, event: News) -> None:
        kind, name = event["type"], event.get("key") or event.get("id", "")
        if kind == "key" and (name in ("Undo", "Redo") or name in self.state.undo_keys):
            self._travel(self._history.redone() if name == "Redo" else self._history.undone())
        elif kind == "control" and name in (own := {it.id: it for it in self._own_buttons()}):
            own[name].then()
        elif kind == "control" and (slider := self._sliders().get(name)):
            if event["value"] != slider.value:
                start = self._start_of(name)
                moved = after(start, Action(kind, name=name, value=event["value"]))
                self._move_to(cast(F, moved), event.get("gesture"))
                self._slide = ahead.Slide(name, start, moved)
        elif self.state.hears_double_clicks or not event.get("again"):
            if kind == "click":
                self._stroke = object()
            gesture = self._stroke if kind in ("click", "drag") else event.get("gesture")
            moved = after(self.state, Action(kind, _spot_of(event), name, event.get("value")))
            how = "pasted" if name == "text" else "set" if kind == "control" else "edited"
            self._move_to(cast(F, moved), gesture, how)

    def _sliders(self) -> dict[str, Slider]:
        """Those whose scenes may be made ahead."""
        return ahead.sliders_of(self.state) if type(self).scene is Explorer.scene else {}

    def _start_of(self, id: str) -> Figure:
        slide = self._slide
        return slide.start if slide and slide.id == id and slide.now is self.state else self.state

    def _starts(self) -> dict[str, int]:
        starts = {id: self._start_of(id) for id in self._sliders()}
        try:
            here = ahead.name_of(self.state) if starts else 0
            return {
                id: here if it is self.state else ahead.name_of(it) for id, it in starts.items()
            }
        except TypeError:  # the figure holds something of the user's that is not plain data
            return {}

    def _foreseen(self, id: str, value: int) -> News:
        if id not in self.player.news["starts"] or self._took > ahead.SLICE:
            return {}
        began = perf_counter()
        made = ahead.foreseen(self._start_of(id), id, value)
        self._took = perf_counter() - began
        return made

    def _nearby(self) -> list[tuple[int, str]]:
        sliders = [it for id, it in self._sliders().items() if id in self.player.news["starts"]]
        return [made for it in sliders for made in ahead.for_a_page(self._start_of(it.id), it)]

    def _move_to(self, state: F, gesture: object = None, how: str = "set") -> None:
        if state != self.state:
            # An edit of what this same batch has dealt is a new puzzle, as a pasted one is.
            is_new = how == "edited" and self._how in ("set", "pasted")
            self._how = "pasted" if is_new else how
        self.state, self._history = state, self._history.after(state, gesture)

    def _travel(self, history: History) -> None:
        self.state, self._history = history.present, history

    def _restore(self) -> None:
        self._offers, self._restored = [*self._offers[1:], self._offers[0]], True
        try:
            earlier = self._offers[-1]()
        except (LookupError, TypeError):
            raise InputError(say("that work is damaged, and cannot be brought back")) from None
        self._move_to(earlier)

    def _own_buttons(self) -> list[Button]:
        now = self._history
        buttons = [
            Button(later("Undo"), lambda: self._travel(now.undone()), disabled=not now.past),
            Button(later("Redo"), lambda: self._travel(now.redone()), disabled=not now.future),
        ]
        if self._offers:
            older = self._restored and len(self._offers) > 1
            label = later("Restore older work") if older else later("Restore my work")
            buttons.append(Button(label, self._restore, id="restore"))
        return buttons

    def _controls(self) -> list[Control]:
        """Undo and Redo get buttons unless every change can be seen, and put back, in a control."""
        controls, kind = list(self.state.controls()), type(self.state)
        moves = (kind.clicked, kind.typed) != (Figure.clicked, Figure.typed)
        moves |= any(isinstance(control, Button | TextBox) for control in controls)
        return controls + [it for it in self._own_buttons() if moves or it.id == "restore"]

    def _described(self) -> list[News]:
        return [control.described() for control in self._controls()]

    @contextmanager
    def _changing(self) -> Iterator[list[str]]:
        """What happens inside is drawn and saved or, if anything raises, has not happened."""
        before, history, slide, self._how = self.state, self._history, self._slide, ""
        began = perf_counter()
        refusals: list[str] = []
        with self._guard():
            try:
                yield refusals
                news = {"controls": self._described(), "error": refusals[-1] if refusals else ""}
                if self.state is before:
                    self.player.tell(**news)
                    return
                scene = self.scene()
                self._took = perf_counter() - began
                self.player.show(scene, starts=self._starts(), **news)
            except BaseException:
                self.state, self._history, self._slide = before, history, slide
                raise
            if self._files:
                try:
                    self._files.note(self.state, self._how)
                except OSError as error:
                    self._files = None
                    words = say(
                        "Your work here will not outlast a restart: {why}.", why=error.strerror
                    )
                    self.player.tell(error=words)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Jupyter would send an error to a log that nobody reads."""
        player = self.player

        def say_working() -> None:
            on_status.set(lambda words: player.tell(status=player.news["status"] or words))
            working(say("Working."))

        token = on_status.set(lambda words: player.tell(status=words))
        slow = Timer(_PATIENCE, say_working)
        if sys.platform != "emscripten":  # a browser's Python has no threads
            slow.start()
        try:
            yield
        except InputError as error:
            player.tell(error=without_advice(error))
        except KeyboardInterrupt:
            player.tell(error=say("Stopped. The picture is the last one that was finished."))
        except Exception as error:
            player.tell(error=f"{type(error).__name__}: {error}")
        finally:
            slow.cancel()
            if slow.is_alive():
                slow.join()
            on_status.reset(token)
            if player.news["status"]:
                player.tell(status="")


class Handle:
    """A widget's control as it now stands: its `value`, `options`, `min`, `max` and `click()`."""

    def __init__(self, widget: Explorer[Any], id: str) -> None:
        vars(self).update(_widget=widget, _id=id)

    def _control(self) -> Control:
        controls = [*self._widget.state.controls()]
        if all(control.id != self._id for control in controls):
            controls = self._widget._own_buttons()
        return next(control for control in controls if control.id == self._id)

    def _send(self, value: Any = None) -> None:
        self._widget.receive([{"type": "control", "id": self._id, "value": value}])

    def __getattr__(self, name: str) -> Any:
        if name == "click" and isinstance(self._control(), Button):
            return self._send
        return getattr(self._control(), name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "value" or not hasattr(self, "value"):
            raise AttributeError(f"{self._id}.{name} follows from the widget, and cannot be set")
        self._send(self._control().to_send(value))

    def __repr__(self) -> str:
        return f"<control: {self.label}>"


def _spot_of(event: News) -> Spot | None:
    if event.get("name") is None:
        return None
    return Spot(event["name"], tuple(event["cell"]) if event.get("cell") else None)
