"""The host for Jupyter, and the only file that needs ipywidgets."""

import uuid
from typing import Any

import anywidget
import traitlets

from teachkit.figures.player import STYLE, News, Player, player_script


class View(anywidget.AnyWidget):
    """Keeps the browser's copy of a player's news up to date."""

    _css = STYLE

    scene: Any = traitlets.Dict().tag(sync=True)
    buffer = traitlets.Bytes().tag(sync=True)
    controls: Any = traitlets.List(None, allow_none=True).tag(sync=True)
    starts: Any = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    status = traitlets.Unicode().tag(sync=True)
    live = traitlets.Bool(True).tag(sync=True)
    comm_id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell a script its own id
    ping = traitlets.Int().tag(sync=True)  # the browser counts up, and `pong` shows that we heard
    pong = traitlets.Int().tag(sync=True)

    def __init__(self, player: Player) -> None:
        name = uuid.uuid4().hex
        self._esm = player_script()
        super().__init__(model_id=name, comm_id=name, **player.news)
        player.hosts.append(self._take)
        self.on_msg(lambda _view, events, _buffers: self.send(player.receive(events)))

    def _take(self, news: News) -> None:
        with self.hold_sync():
            for name, value in news.items():
                setattr(self, name, value)

    @traitlets.observe("ping")
    def _answer(self, _: Any) -> None:
        self.pong = self.ping
