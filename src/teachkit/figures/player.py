"""What is on the screen: a scene, with a widget's controls above it and its words below.

A player knows nothing of where it is shown. Its two hosts, `jupyter` and `page`, carry its `news`
to `browser/player.js`, and bring back the reader's events.
"""

import base64
import json
import os
import re
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from teachkit.figures.scene import Scene
from teachkit.language import say

SCENE_TYPE = "application/vnd.teachkit.scene+json"
BROWSER = Path(__file__).parent / "browser"
_PARTS = "say drawing timeline pointer keys controls kernel ahead player".split()

# One module, since a widget's script is sent as text and can import nothing beside it.
_SCRIPT = "\n".join((BROWSER / f"{part}.js").read_text(encoding="utf-8") for part in _PARTS)
STYLE = (BROWSER / "player.css").read_text(encoding="utf-8")

News = dict[str, Any]


def words_of(script: str) -> dict[str, str]:
    """The messages of a script that read differently in the reader's language. See say.js."""
    return {it: say(it) for it in re.findall(r'\bsay\("([^"]+)"', script) if say(it) != it}


def player_script() -> str:
    """The player, speaking the reader's language."""
    return f"const WORDS = {json.dumps(words_of(_SCRIPT), ensure_ascii=False)};\n{_SCRIPT}"


class Player:
    """Plays a scene. With a height in pixels, every scene is fitted to the same space."""

    def __init__(
        self, scene: Scene, *, height: int | None = None, events: Sequence[str] = ()
    ) -> None:
        """`events` are among "click", "drag", "point", "key", "arrow" and "paint"."""
        self.news: News = {"controls": None, "starts": {}, "error": "", "status": ""}
        self.hosts: list[Callable[[News], None]] = []  # each hears of every change to `news`
        self.receive: Callable[[list[News]], News] = lambda events: {}  # gives the reply
        self.nearby: Callable[[], list[tuple[int, str]]] = list  # scenes for a page to ship
        self._settings = {"stage": height, "events": list(events)}
        self._version = 0
        self._view: Any = None
        self.show(scene)

    def show(self, scene: Scene, **news: Any) -> None:
        """Replace the scene."""
        values, buffer = scene.for_player()
        self.shown = scene
        self._version += 1
        self.tell(scene=values | self._settings | {"version": self._version}, buffer=buffer, **news)

    def tell(self, **news: Any) -> None:
        """Change the `controls`, the `error` or the `status`."""
        self.news |= news
        for host in self.hosts:
            host(news)

    def save(
        self, path: str | os.PathLike[str], *, step: int | None = None, caption: bool = True
    ) -> Path:
        """Write one step of the scene as .svg, .png or .pdf, or its whole timeline as .gif."""
        return self.shown.save(path, step=step, caption=caption)

    def __repr__(self) -> str:
        return repr(self.shown)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """A cell's output: the live widget, and the still that stands in when there is none."""
        from teachkit.figures.jupyter import View

        self._view = self._view or View(self)
        live, live_metadata = self._view._repr_mimebundle_()
        notice = say("A stored picture. To bring it to life, choose Run ▸ Run All Cells.")
        data, metadata = self.shown._repr_mimebundle_(notice=notice)
        if os.environ.get("TEACHKIT_EXPORT"):
            plain, about = self.shown._repr_mimebundle_()  # a page has no cell to run
            data[SCENE_TYPE] = {
                "scene": self.news["scene"],
                "buffer": base64.b64encode(zlib.compress(self.news["buffer"])).decode(),
                "controls": self.news["controls"],
                "starts": self.news["starts"],
                "nearby": self.nearby(),
                "still": {"data": plain, "metadata": about},
            }
        return live | data | {"text/plain": repr(self)}, live_metadata | metadata
