"""The figure of a widget whose controls are its whole state, and which writes `scene` itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from teachkit.figures.controls import Choice, Control, Slider, Switch
from teachkit.figures.figure import Figure, own_code
from teachkit.figures.scene import Scene


@dataclass(frozen=True, kw_only=True)
class Settings(Figure):
    values: tuple[int, ...] = ()  # of each control; for a list, the number of the option
    declared: Any = own_code()  # the controls as the widget made them
    widget: Any = own_code()

    def adding(self, control: Slider | Choice | Switch) -> Self:
        values = (*self.values, int(control.to_send(control.value)))
        return self.but(values=values, declared=(*(self.declared or ()), control))

    def controls(self) -> Iterator[Control]:
        for number, (control, sent) in enumerate(
            zip(self.declared or (), self.values, strict=True)
        ):
            value = control.values[sent] if isinstance(control, Choice) else sent
            value = bool(value) if isinstance(control, Switch) else value
            yield replace(control, value=value, then=partial(self._set, number))

    def _set(self, number: int, value: Any) -> Self:
        sent = int(self.declared[number].to_send(value))
        return self.but(values=(*self.values[:number], sent, *self.values[number + 1 :]))

    def scene(self) -> Scene:
        shown, self.widget.state = self.widget.state, self
        try:
            return self.widget.scene()
        finally:
            self.widget.state = shown
