"""A widget as a link: its name and its figure, as plain data. Never any code."""

import base64
import inspect
import json
import zlib
from importlib import import_module
from typing import TYPE_CHECKING, Any, get_args

from teachkit.errors import InputError
from teachkit.figures.figure import Figure
from teachkit.figures.settings import Settings
from teachkit.figures.storing import VERSION, code_in, from_data, to_data
from teachkit.language import say, say_n

if TYPE_CHECKING:
    from teachkit.figures.explorer import Explorer

MOST_BYTES = 200_000
_MARK = "play.html#"
_KINDS: dict[str, Any] = {}  # every subclass of Explorer so far, by name


def _name_of(kind: type) -> str:
    """A user's class never takes the place of one of the course's."""
    return kind.__name__ if kind.__module__.startswith("teachkit.") else f"own.{kind.__name__}"


def register(kind: type) -> None:
    _KINDS[_name_of(kind)] = kind


def _figure_kind(kind: type) -> type[Figure] | None:
    """The class between the brackets of `class KeyRing(Explorer[Ring])`."""
    named = [it for base in getattr(kind, "__orig_bases__", ()) for it in get_args(base)]
    return next((it for it in named if isinstance(it, type)), None)


def link_to(widget: "Explorer[Any]", site: str = "") -> str:
    kind, state = type(widget), widget.state
    if code_in(state) and not isinstance(state, Settings):
        raise InputError(say("this widget runs code of your own, which a link cannot hold"))
    if not _figure_kind(kind) and inspect.signature(kind).parameters:
        words = "a link cannot hold arguments: put them in a figure, and name its class"
        raise InputError(say(words))
    try:
        stored = {"widget": _name_of(kind), "state": to_data(state)}
    except TypeError as error:
        raise InputError(say("this widget has no link, since {error}", error=error)) from None
    data = json.dumps(stored, separators=(",", ":")).encode()
    if len(data) > MOST_BYTES:
        raise InputError(
            say_n(
                "a link holds {n:,} byte, and this puzzle takes {size:,}",
                "a link holds {n:,} bytes, and this puzzle takes {size:,}",
                MOST_BYTES,
                size=len(data),
            )
        )
    packed = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return f"{site.rstrip('/')}{'/' * bool(site)}{_MARK}v{VERSION}.{packed}"


def from_link(link: str) -> "Explorer[Any]":
    """The widget that `widget.link()`, or the Link button of a live page, stands for.

    >>> from teachkit.widgets import Play
    >>> from_link(Play("110/100").link("https://example.org/course"))
    <picture: 3 lights still on. It can be done in 1 press.>
    """
    from teachkit.figures import version1

    import_module("teachkit.widgets")  # which defines every widget of the course
    version, _, packed = link.strip().rpartition("#")[2].partition(".")
    if version not in ("v1", f"v{VERSION}"):
        raise InputError(say("this is not a link to a puzzle, or it was made by a later teachkit"))
    try:
        deflated = base64.urlsafe_b64decode(packed + "==")
        data = json.loads(zlib.decompressobj().decompress(deflated, MOST_BYTES))
        if data["widget"].startswith("own.") and data["widget"] not in _KINDS:
            raise InputError(say("this link is to a widget of someone's own: run its code first"))
        if data["widget"] not in _KINDS:
            import_module("teachkit.practice")  # which defines the one other
        kind = _KINDS[data["widget"]]
        if version == "v1":
            first = kind(**data["options"]).state
            return _showing(kind, version1.restored(first, data["settings"], data["puzzle"]))
        if figure_kind := _figure_kind(kind):
            return _showing(kind, from_data(figure_kind, data["state"]))
        widget = kind()
        if not widget.act(lambda first: from_data(type(first), data["state"], **code_in(first))):
            raise LookupError
        return widget
    except InputError:
        raise
    except Exception:
        words = "this link is damaged or cut short: copy the whole of it again"
        raise InputError(say(words)) from None


def _showing(kind: Any, figure: Figure) -> "Explorer[Any]":
    """A widget of this kind that starts from a figure, in place of its usual arguments."""
    from teachkit.figures.explorer import Explorer

    widget = kind.__new__(kind)
    Explorer.__init__(widget, figure)
    return widget
