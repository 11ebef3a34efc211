"""Stands in for ipywidgets and anywidget on a live page, which draws the few controls itself."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

import traitlets


class Widget(traitlets.HasTraits):
    description = placeholder = button_style = tooltip = model_id = ""
    disabled = traitlets.Bool()

    def __init__(self, layout: Mapping[str, str] | None = None, **settings: Any) -> None:
        super().__init__()
        self.layout = SimpleNamespace(**{"display": None, **(layout or {})})
        self._dom_classes: tuple[str, ...] = ()
        self._listeners: list[Callable[..., Any]] = []
        for name, value in settings.items():
            setattr(self, name, value)

    def add_class(self, name: str) -> "Widget":
        self._dom_classes = (*self.remove_class(name)._dom_classes, name)
        return self

    def remove_class(self, name: str) -> "Widget":
        self._dom_classes = tuple(each for each in self._dom_classes if each != name)
        return self


class Box(Widget):
    def __init__(self, children: Any = (), **settings: Any) -> None:
        super().__init__(children=children, **settings)


class HBox(Box): ...


class VBox(Box): ...


class Button(Widget):
    def on_click(self, listener: Callable[..., Any]) -> None:
        self._listeners.append(listener)

    def click(self) -> None:
        for listener in self._listeners:
            listener(self)


class Checkbox(Widget):
    value = traitlets.Bool()

    def __init__(self, value: bool = False, **settings: Any) -> None:
        super().__init__(value=value, **settings)


class ToggleButton(Checkbox): ...


class Text(Widget):
    value = traitlets.Unicode()


class Textarea(Text): ...


class Label(Text): ...


class IntSlider(Widget):
    value, min, max = traitlets.CInt(), traitlets.CInt(), traitlets.CInt()
    continuous_update = True

    def __init__(self, value: int, low: int, high: int, step: int) -> None:
        super().__init__(min=low, max=high, value=value, step=step)

    @traitlets.validate("value")
    def _within_limits(self, proposal: Any) -> int:
        return max(self.min, min(self.max, proposal.value))

    @traitlets.observe("min", "max")
    def _follow_limits(self, _: Any) -> None:
        self.value = self.value


class Dropdown(Widget):
    value = traitlets.Any()

    def __init__(self, options: Any) -> None:
        named = options if isinstance(options, Mapping) else {str(it): it for it in options}
        self._options_labels, self._values = list(named), list(named.values())
        super().__init__(options=options, value=self._values[0])

    @traitlets.validate("value")
    def _is_an_option(self, proposal: Any) -> Any:
        return self._values[self._values.index(proposal.value)]

    @property
    def index(self) -> int:
        return self._values.index(self.value)

    @index.setter
    def index(self, number: int) -> None:
        self.value = self._values[number]


class AnyWidget(Widget):
    """`replies` collects what would be sent to the player."""

    hold_sync = staticmethod(nullcontext)

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.replies: list[Any] = []

    def on_msg(self, listener: Callable[..., Any]) -> None:
        self._listeners.append(listener)

    def send(self, reply: Any) -> None:
        self.replies.append(reply)
