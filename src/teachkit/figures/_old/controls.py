"""A widget's sliders, lists, tick boxes and buttons. Each is known by an id."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from teachkit.figures._old.text_box import TextBox

Action = Callable[[], object]

_SETTINGS = ("min", "max", "disabled", "value")


class Controls:
    """Makes controls, which appear in the order in which they are made.

    `by_id` finds one by its `id`, which is its label in the form "past_t" unless another is given.
    Links store ids, so when you reword a label, pass the id that it had.
    """

    def __init__(self) -> None:
        self.by_id: dict[str, Any] = {}
        self.controls: dict[str, Any] = {}  # by label
        self._undoable: set[str] = set()
        self._text_box: TextBox | None = None

    def slider(
        self,
        label: str,
        value: int,
        low: int,
        high: int,
        *,
        by: int = 1,
        then: Action | None = None,
        id: str = "",
    ) -> Any:
        """A slider over whole numbers. `then` runs after each change, before the redraw."""
        import ipywidgets

        return self._watch(label, id, ipywidgets.IntSlider(value, low, high, by), then, slides=True)

    def choice(
        self,
        label: str,
        options: Sequence[Any] | Mapping[str, Any],
        value: Any = None,
        *,
        then: Action | None = None,
        id: str = "",
    ) -> Any:
        """A drop-down list of values, or of labels for values."""
        import ipywidgets

        control = ipywidgets.Dropdown(options=options)
        if value is not None:
            control.value = value
        return self._watch(label, id, control, then)

    def switch(
        self, label: str, value: bool = False, *, then: Action | None = None, id: str = ""
    ) -> Any:
        """A tick box."""
        import ipywidgets

        return self._watch(label, id, ipywidgets.Checkbox(value, indent=False), then)

    def button(self, label: str, action: Action, *, id: str = "") -> Any:
        """A button."""
        import ipywidgets

        control = ipywidgets.Button()
        control.on_click(lambda _: self._run_handler(action))
        self._add_control(label, id, control)
        return control

    def text_box(self, label: str, read: Callable[[], str], load: Callable[[str], object]) -> Any:
        """A button that opens the board as text, to copy out or to paste over and load."""
        from teachkit.figures._old.text_box import TextBox

        def paste(text: str) -> bool:
            return self._run_handler(lambda: load(box.in_our_symbols(text)), how="pasted")

        box = self._text_box = TextBox(read, paste)
        self._add_control(label, "text", self._text_box.toggle)
        return self._text_box

    def _run_handler(
        self, action: Action | None, gesture: object = None, how: str = "made"
    ) -> bool:
        raise NotImplementedError

    def _add_control(self, label: str, id: str, control: Any) -> str:
        id = id or "_".join(re.findall(r"\w+", label.lower()))
        while id in self.by_id:
            id += "_"
        control.description = label
        self.by_id[id] = self.controls[label] = control
        return id

    def _watch(
        self, label: str, id: str, control: Any, then: Action | None, slides: bool = False
    ) -> Any:
        id = self._add_control(label, id, control)
        if slides or then:  # any other control changes the view, and not the puzzle
            self._undoable.add(id)
        # However far a slider is dragged, it is one gesture, and one Undo takes it back.
        control.observe(lambda _: self._run_handler(then, control if slides else None), "value")
        return control

    def _control_settings(self, *, undoable: bool) -> dict[str, dict[str, Any]]:
        return {
            id: {name: getattr(control, name) for name in _SETTINGS if hasattr(control, name)}
            for id, control in self.by_id.items()
            if (id in self._undoable) == undoable and id != "text"
        }

    def _set_controls(self, settings: Mapping[str, Mapping[str, Any]]) -> None:
        for id, values in settings.items():
            with self.by_id[id].hold_trait_notifications():  # limits and value go in together
                for name, value in values.items():
                    setattr(self.by_id[id], name, value)


def show_on(slider: Any, value: int) -> None:
    """Move a slider to a value that it did not choose, and stretch it if need be."""
    slider.min, slider.max = min(slider.min, value), max(slider.max, value)
    slider.value = value


def described(control: Any) -> dict[str, Any]:
    """A control and all that is in it, as JSON values from which a page can draw it."""
    names = "description disabled min max step continuous_update index placeholder button_style"
    found = {name: getattr(control, name) for name in names.split() if hasattr(control, name)}
    if "index" in found:
        found["options"] = list(control._options_labels)
    elif hasattr(control, "value"):
        found["value"] = control.value
    children = [each for each in getattr(control, "children", ()) if not hasattr(each, "scene")]
    return found | {
        "kind": type(control).__name__,
        "classes": list(control._dom_classes),
        "hidden": control.layout.display == "none",
        "children": list(map(described, children)),
    }
