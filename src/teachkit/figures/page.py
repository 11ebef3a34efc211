"""The host for a live page, whose worker passes JSON values between this and `page/widget.js`.

The page saves a record of each widget: its `version`, its `state`, the `first` figure that it
began from, its `link`, and up to 30 `earlier` records from before the cell's code was changed,
or from before a control or a pasted text replaced a puzzle that was made `by_hand`.
"""

import base64
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from teachkit.errors import InputError
from teachkit.figures import version1
from teachkit.figures.explorer import Explorer
from teachkit.figures.player import News, Player
from teachkit.figures.storing import VERSION, code_in, fingerprint, from_data, to_data
from teachkit.language import say

_EARLIER = 30


class View:
    """A widget, or a player on its own. `on_status` hears its words while Python is at work."""

    def __init__(self, shown: Explorer[Any] | Player, on_status: Callable[[str], None]) -> None:
        self._widget = shown if isinstance(shown, Explorer) else None
        self._player = shown.player if isinstance(shown, Explorer) else shown
        self._player.hosts.append(lambda it: on_status(it["status"]) if "status" in it else None)
        self._sent: Any = None  # the scene that the page has
        self._earlier: list[News] = []
        self._by_hand: News | None = None  # the latest record, if it is painted, played or pasted
        self._start: News | None = None
        if self._widget:
            self._first = self._widget.first
            with suppress(TypeError):  # it holds something that is not plain data
                self._start = {"widget": type(shown).__name__, "first": fingerprint(self._first)}

    def resume(self, saved: News | None, edited: bool) -> None:
        """Go on from saved work if the code still starts where that did. Otherwise offer it."""
        widget = self._widget
        if not (widget and self._start and isinstance(saved, dict)):
            return
        records = [saved, *saved.pop("earlier", [])]
        for record in records:
            if "version" not in record and record.get("first") == version1.fingerprint(self._first):
                # Version 1 did not note its first settings, and edited code may give others.
                resumed = (
                    self._resumed(record | {"settings": {}} if edited else record) and not edited
                )
            else:
                resumed = self._start.items() <= record.items() and self._resumed(record)
            if resumed:
                records.remove(record)
                self._by_hand = record if record.get("by_hand", True) else None
                break
        self._earlier = records[:_EARLIER]
        name = self._start["widget"]
        widget.offer(
            [partial(self._figure, it) for it in records if it.get("widget", name) == name]
        )

    def _resumed(self, record: News) -> bool:
        assert self._widget
        resumed = self._widget.act(lambda _: self._figure(record))
        self._player.tell(error="")  # the lesson's own puzzle is better than none
        return resumed

    def _figure(self, record: News) -> Any:
        if "version" not in record:
            return version1.restored(self._first, record["settings"], record["puzzle"])
        if record["version"] != VERSION:
            raise InputError(say("that work was saved by a later teachkit"))
        return from_data(type(self._first), record["state"], **code_in(self._first))

    def answer(self, events: list[News]) -> News:
        """The news after these events, with the record to save if they changed anything."""
        widget, before = self._widget, self._widget and self._widget.state
        reply = self._player.receive(events)
        if "ahead" in reply:
            return {"reply": reply}
        news = self.news() | {"reply": reply}
        if widget and self._start and widget.state is not before:
            record = {"version": VERSION, "state": to_data(widget.state), "link": news["link"]}
            if self._by_hand and widget._how in ("set", "pasted"):
                self._earlier, self._by_hand = [self._by_hand, *self._earlier][:_EARLIER], None
            by_hand = bool(self._by_hand) or widget._how in ("edited", "pasted")
            record |= self._start | {"by_hand": by_hand}
            self._by_hand = record if by_hand else None
            news["record"] = record | {"earlier": self._earlier}
        return news

    def news(self) -> News:
        """All that the page shows, but for a scene that it has already."""
        news: News = self._player.news | {"link": None}
        if news["scene"] is self._sent:
            del news["scene"], news["buffer"]
        else:
            self._sent, news["buffer"] = news["scene"], base64.b64encode(news["buffer"]).decode()
        # The site's page for links knows only the course's own widgets.
        if self._widget and type(self._widget).__module__.startswith("teachkit."):
            with suppress(InputError):
                news["link"] = self._widget.link()
        return news
