"""The scenes of a slider's nearby values, made before the reader asks for them.

All the moves of one slider in a row are a *slide*, and each is applied to the figure that the slide
started from. So a value has one scene, whichever way the slider came to it, until anything else
changes. `browser/ahead.js` asks for those scenes and keeps them, and an export ships them.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from teachkit.figures.controls import Slider
from teachkit.figures.figure import Action, Figure, after, on_status
from teachkit.figures.storing import code_in, to_data

REACH = 3  # notches each way, here and in browser/ahead.js
SLICE = 0.1  # seconds. After a scene that took longer, nothing is made ahead
LARGEST = 500_000  # bytes of a scene that is made ahead


class Slide(NamedTuple):
    id: str
    start: Figure
    now: Figure


def sliders_of(figure: Figure) -> dict[str, Slider]:
    """Those that may be tried unasked. A user's code may print, count or never end, so has none."""
    if not type(figure).__module__.startswith("teachkit.") or code_in(figure):
        return {}
    sliders = (it for it in figure.controls() if isinstance(it, Slider))
    return {it.id: it for it in sliders if not (it.slow or it.disabled)}


def name_of(start: Figure) -> int:
    """The same in any Python, so that a page knows whether the scenes that it shipped still fit."""
    return zlib.crc32(json.dumps(to_data(start)).encode())


def _give_up(words: str) -> None:
    raise TimeoutError(words)


def foreseen(start: Figure, id: str, value: int) -> dict[str, Any]:
    """What the player would show at this value.

    It has no "scene" if that is refused, is too large, or is slow enough to call `working`.
    """
    made: dict[str, Any] = {"id": id, "value": value, "start": name_of(start)}
    token = on_status.set(_give_up)
    try:
        figure = after(start, Action("control", name=id, value=value))
        scene, buffer = figure.scene().for_player()
        if len(scene["svg"]) + len(buffer) <= LARGEST:
            controls = [control.described() for control in figure.controls()]
            made |= {"scene": scene, "buffer": _text(buffer), "controls": controls}
    except (Exception, KeyboardInterrupt):
        pass  # if the reader does go there, the real step will say what is wrong
    finally:
        on_status.reset(token)
    return made


def for_a_page(start: Figure, slider: Slider) -> Iterator[tuple[int, str]]:
    """Each nearby scene's distance in notches, and the scene as deflated JSON."""
    by = 1 if (slider.value - slider.min) % slider.by else slider.by
    for way in by, -by:
        for notches in range(1, REACH + 1):
            value = slider.value + way * notches
            if not slider.min <= value <= slider.max:
                break
            if "scene" not in (made := foreseen(start, slider.id, value)):
                break
            yield notches, _text(zlib.compress(json.dumps(made).encode(), 9))


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()
