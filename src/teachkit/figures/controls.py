"""Controls as data. A figure lists them, and `browser/controls.js` draws them.

Each has an `id`, which is its label in the form "past_t" unless another is given. `then` gives the
next figure from the new value. Without one, the value goes in the field that the id names.

A label that is written as `later("…")` is translated for the browser, and stays English here.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from teachkit._text import split_grid
from teachkit._text.cells import unquote
from teachkit._text.symbols import pair_symbols
from teachkit.errors import InputError
from teachkit.language import say
from teachkit.maze._reader import maze_form


@dataclass(frozen=True)
class Control:
    label: str
    _: KW_ONLY
    id: str = ""
    disabled: bool = False

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", "_".join(re.findall(r"\w+", self.label.lower())))

    def used(self, figure: Any, sent: Any) -> Any:
        """The figure after the browser has sent this for the control."""
        raise NotImplementedError

    def to_send(self, value: Any) -> Any:
        """What the browser would send to give the control this value."""
        return value

    def described(self) -> dict[str, Any]:
        """As JSON values, for the browser."""
        shown = {name: value for name, value in vars(self).items() if name != "then"}
        return shown | {"kind": type(self).__name__, "label": say(self.label)}


def _set(control: "Slider | Choice | Switch", figure: Any, value: Any) -> Any:
    if value == control.value:
        return figure
    return control.then(value) if control.then else figure.but(**{control.id: value})


@dataclass(frozen=True)
class Slider(Control):
    """A slider over whole numbers."""

    value: int
    min: int
    max: int
    then: Callable[[int], Any] | None = None
    _: KW_ONLY
    by: int = 1
    slow: bool = False  # True acts when the slider is let go, and not while it is dragged
    unused: bool = False  # True shows no number, for a slider that does not describe the picture

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.min <= self.value <= self.max:
            raise InputError(say("{label} runs from {min} to {max}, not {value}", **vars(self)))

    def used(self, figure: Any, sent: Any) -> Any:
        return _set(self, figure, max(self.min, min(self.max, int(sent))))

    def described(self) -> dict[str, Any]:
        return super().described() | {it: int(getattr(self, it)) for it in ("value", "min", "max")}


@dataclass(frozen=True)
class Choice(Control):
    """A drop-down list of values, or of labels for values."""

    value: Any
    options: Sequence[Any] | Mapping[Any, Any]
    then: Callable[[Any], Any] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.to_send(self.value)

    @property
    def values(self) -> list[Any]:
        return list(self.options.values() if isinstance(self.options, Mapping) else self.options)

    def used(self, figure: Any, sent: Any) -> Any:
        return _set(self, figure, self.values[sent])

    def to_send(self, value: Any) -> int:
        if value not in self.values:
            words = "{label} is one of {values}, not {value!r}"
            raise InputError(say(words, label=self.label, values=self.values, value=value))
        return self.values.index(value)

    def described(self) -> dict[str, Any]:
        labels = [say(it) if isinstance(it, str) else str(it) for it in self.options]
        return super().described() | {"options": labels, "value": self.to_send(self.value)}


@dataclass(frozen=True)
class Switch(Control):
    """A tick box."""

    value: bool
    then: Callable[[bool], Any] | None = None

    def used(self, figure: Any, sent: Any) -> Any:
        return _set(self, figure, bool(sent))

    def described(self) -> dict[str, Any]:
        return super().described() | {"value": bool(self.value)}


@dataclass(frozen=True)
class Button(Control):
    """A button."""

    then: Callable[[], Any]

    def used(self, figure: Any, sent: Any) -> Any:
        return self.then()


@dataclass(frozen=True)
class TextBox(Control):
    """A button that opens the puzzle as text, to copy out or to paste over and load."""

    value: str
    then: Callable[[str], Any]
    _: KW_ONLY
    id: str = "text"

    def used(self, figure: Any, sent: Any) -> Any:
        return self.then(_in_our_symbols(*sent))

    def to_send(self, value: Any) -> tuple[str, str]:
        if not isinstance(value, str):
            words = "the value of {label} is the text to load, not {value!r}"
            raise InputError(say(words, label=self.label, value=value))
        return value, ""


@dataclass(frozen=True)
class Entry(Control):
    """A line to fill in, below the picture, with keys that a finger can tap. The label asks."""

    button: str
    then: Callable[[str], Any]
    _: KW_ONLY
    keys: Sequence[str] = ()  # with none, there is only the button
    turn: str = ""  # a new turn empties the line, and a line sent for an older one is dropped
    value: str = ""

    def used(self, figure: Any, sent: Any) -> Any:
        line, turn = sent
        return self.then(str(line)) if turn == self.turn else figure

    def to_send(self, value: Any) -> tuple[str, str]:
        return value, self.turn

    def described(self) -> dict[str, Any]:
        return super().described() | {"keys": list(self.keys), "button": say(self.button)}


def _in_our_symbols(text: str, symbols: str) -> str:
    """`symbols` is as on the command line: the text's characters, a space, and ours for them."""
    theirs, _, ours = symbols.removeprefix("--symbols ").rstrip().rpartition(" ")
    if not ours:
        return text
    form = replace(maze_form(), fault=_no_fault)
    rows = split_grid(text, form, pair_symbols(unquote(theirs), unquote(ours)))
    return "\n".join(map("".join, rows))


def _no_fault(token: str) -> str | None:
    """The figure checks the cells. Here they need only be told from a title."""
    return (
        None if len(token) == 1 and token != ":" else say("{token!r} is not one cell", token=token)
    )
