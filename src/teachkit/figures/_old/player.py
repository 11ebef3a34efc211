"""The one browser-side widget: it shows a scene, runs its timeline and reports the pointer."""

import base64
import os
import uuid
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from teachkit.figures.scene import Scene

SCENE_TYPE = "application/vnd.teachkit.scene+json"
_VIEW_TYPE = "application/vnd.jupyter.widget-view+json"
_BROWSER = Path(__file__).parent.parent / "browser"
_PARTS = ("drawing", "timeline", "pointer", "keys", "kernel", "player")

# One module, since a widget's script is sent as text and can import nothing beside it.
SCRIPT = "\n".join((_BROWSER / f"{part}.js").read_text(encoding="utf-8") for part in _PARTS)
STYLE = (_BROWSER / "player.css").read_text(encoding="utf-8")


class Player(anywidget.AnyWidget):
    """Plays a scene. With a height in pixels, every scene is fitted to the same space."""

    _esm = SCRIPT
    _css = STYLE

    scene: Any = traitlets.Dict().tag(sync=True)
    buffer = traitlets.Bytes().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    status = traitlets.Unicode().tag(sync=True)
    live = traitlets.Bool(True).tag(sync=True)
    comm_id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell a script its own id
    ping = traitlets.Int().tag(sync=True)  # the browser counts up, and `pong` shows that we heard
    pong = traitlets.Int().tag(sync=True)

    def __init__(
        self, scene: Scene, *, height: int | None = None, events: Sequence[str] = ()
    ) -> None:
        """`events` names what the browser reports: "click", "drag", "key", "arrow" and "point"."""
        self._settings = {"stage": height, "events": list(events)}
        self._version = 0
        name = uuid.uuid4().hex
        super().__init__(model_id=name, comm_id=name, **self._state_for(scene))

    @traitlets.observe("ping")
    def _answer(self, _: Any) -> None:
        self.pong = self.ping

    def show(self, scene: Scene) -> None:
        """Replace the scene."""
        with self.hold_sync():
            for name, value in self._state_for(scene).items():
                setattr(self, name, value)

    def save(self, path: str | os.PathLike[str], *, step: int | None = None) -> Path:
        """Write one step of the scene as .svg, .png or .pdf, or its whole timeline as .gif."""
        return self.shown.save(path, step=step)

    def _state_for(self, scene: Scene) -> dict[str, Any]:
        self.shown = scene
        self._version += 1
        values, buffer = scene.for_player()
        return {"scene": values | self._settings | {"version": self._version}, "buffer": buffer}

    def bundle(
        self, model_id: str, controls: Sequence[str] = (), tree: Any = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """A cell's output: the live widget, and the still that stands in when there is none."""
        data, metadata = self.shown._repr_mimebundle_()
        data["text/plain"] = repr(self.shown)
        data[_VIEW_TYPE] = {"version_major": 2, "version_minor": 0, "model_id": model_id}
        if os.environ.get("TEACHKIT_EXPORT"):
            packed = base64.b64encode(zlib.compress(self.buffer)).decode()
            data[SCENE_TYPE] = {
                "scene": self.scene,
                "buffer": packed,
                "controls": list(controls),
                "tree": tree,
            }
        return data, metadata

    def __repr__(self) -> str:
        return repr(self.shown)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.bundle(self.model_id)
