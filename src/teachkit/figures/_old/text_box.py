"""A maze or board as text, to copy out of a widget or paste into it."""

from collections.abc import Callable
from dataclasses import replace

import ipywidgets

from teachkit._text import split_grid
from teachkit._text.cells import unquote
from teachkit._text.symbols import pair_symbols
from teachkit.maze._reader import maze_form


def _no_fault(token: str) -> str | None:
    """The widget checks the cells. Here they need only be told from a title."""
    return None if len(token) == 1 and token != ":" else f"{token!r} is not one cell"


class TextBox:
    """A button that opens a text area. The text follows the board until the reader edits it."""

    def __init__(self, read: Callable[[], str], load: Callable[[str], bool]) -> None:
        self._read, self._load = read, load
        self._written = ""
        self.toggle = ipywidgets.ToggleButton()
        self.area = ipywidgets.Textarea(rows=7, placeholder="Paste here, then press Load.")
        self.symbols = ipywidgets.Text(placeholder="--symbols, as 01 ST", layout={"width": "11em"})
        # Sent once, on leaving the box. A click on Load can overtake text that is sent key by key.
        self.area.continuous_update = self.symbols.continuous_update = False
        load_button = ipywidgets.Button(description="Load", button_style="primary")
        reset_button = ipywidgets.Button(description="Show current")
        self.notice = ipywidgets.Label()
        self.symbols.tooltip = "The characters in your text, a space, and ours for the same cells"
        buttons = ipywidgets.VBox([load_button, reset_button, self.symbols, self.notice])
        self.panel = ipywidgets.HBox([self.area, buttons], layout={"display": "none"})
        self.panel.add_class("tk-text-box")
        self.toggle.observe(lambda _: self._open_or_close(), "value")
        self.area.observe(lambda _: self._say_if_edited(), "value")
        load_button.on_click(lambda _: self.load())
        reset_button.on_click(lambda _: self._write())

    def load(self) -> None:
        """Hand the text to the widget. Text that is refused stays, to be corrected."""
        if self._load(self.area.value):
            self.symbols.value = ""
            self._write()

    def in_our_symbols(self, text: str) -> str:
        theirs, _, ours = self.symbols.value.removeprefix("--symbols ").rstrip().rpartition(" ")
        if not ours:
            return text
        symbols = pair_symbols(unquote(theirs), unquote(ours))
        rows = split_grid(text, replace(maze_form(), noun="text", fault=_no_fault), symbols)
        return "\n".join(map("".join, rows))

    def follow(self) -> None:
        """Show the present board, unless that would wipe out something the reader typed."""
        if self.toggle.value and self.area.value == self._written:
            self._write()

    def _write(self) -> None:
        self.area.value = self._written = self._read()
        self._say_if_edited()

    def _say_if_edited(self) -> None:
        self.notice.value = "" if self.area.value == self._written else "Not loaded yet."

    def _open_or_close(self) -> None:
        self.panel.layout.display = "flex" if self.toggle.value else "none"
        self.follow()
