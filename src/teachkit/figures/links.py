"""A widget as a link: its name, options, settings and puzzle, as plain data. Never any code."""

import base64
import json
import zlib
from typing import Any

from teachkit.errors import InputError
from teachkit.figures.explorer import Explorer
from teachkit.maze import Maze

VERSION = 1
MOST_BYTES = 200_000
_MARK = "play.html#"


def state_of(widget: Explorer) -> dict[str, Any]:
    """What the reader has changed in a widget."""
    controls = widget.by_id.items()
    settings = {id: it.value for id, it in controls if id != "text" and hasattr(it, "value")}
    return {"settings": settings, "puzzle": widget.puzzle_data()}


def restore(widget: Explorer, state: dict[str, Any]) -> None:
    """Set the controls as a reader would, one by one, and then load the puzzle."""
    for id, value in state["settings"].items():
        control = widget.by_id.get(id)
        if control is not None and id != "text" and control.value != value:
            control.value = value
    if state["puzzle"] and state["puzzle"] != widget.puzzle_data():
        if not widget.act(lambda: widget.load_puzzle_data(state["puzzle"])):
            raise InputError(widget.error)
    if widget.error and state["puzzle"]:  # a setting that did not suit the first puzzle
        widget.act()


def link_to(widget: Explorer, site: str = "") -> str:
    from teachkit import widgets

    name, state = type(widget).__name__, state_of(widget)
    options = {
        option: str(value) if isinstance(value, Maze) else value
        for option, value in widget._options.items()
        if option not in state["puzzle"] or option == "maze"
    }
    if state["puzzle"]:
        options.pop("game", None)
    try:
        if getattr(widgets, name, None) is not type(widget):
            raise TypeError
        data = json.dumps({"widget": name, "options": options, **state}, separators=(",", ":"))
    except TypeError:
        raise InputError("this widget runs code of its own, which a link cannot hold") from None
    packed = base64.urlsafe_b64encode(zlib.compress(data.encode(), 9)).decode().rstrip("=")
    return f"{site.rstrip('/')}{'/' * bool(site)}{_MARK}v{VERSION}.{packed}"


def from_link(link: str) -> Explorer:
    """The widget that `widget.link()`, or the Link button of a live page, stands for.

    >>> from teachkit import widgets
    >>> from_link(widgets.Play("110/100").link("https://example.org/course"))
    <picture: 3 lights still on. It can be done in 1 press.>
    """
    from teachkit import widgets

    version, _, packed = link.strip().rpartition("#")[2].partition(".")
    if version != f"v{VERSION}":
        raise InputError("this is not a link to a puzzle, or it was made by a later teachkit")
    try:
        deflated = base64.urlsafe_b64decode(packed + "==")
        data = json.loads(zlib.decompressobj().decompress(deflated, MOST_BYTES))
        kind = getattr(widgets, data["widget"]) if data["widget"] in widgets.__all__ else None
        if not (isinstance(kind, type) and issubclass(kind, Explorer)):
            raise LookupError
        widget = kind(**data["options"])
        restore(widget, data)
    except InputError:
        raise
    except Exception:
        raise InputError("this link is damaged or cut short: copy the whole of it again") from None
    return widget
