"""Pictures as files, for slides and for paper."""

import io
import sys
import zlib
from collections.abc import Callable
from itertools import count
from os import PathLike
from pathlib import Path

import numpy as np

from teachkit.errors import InputError
from teachkit.figures.pdf import typeset
from teachkit.figures.png import rendered, width_of
from teachkit.language import say

MOST_FRAMES = 150
_written: dict[Path, int] = {}  # the checksum of each file that this Python has saved
_ONE_PICTURE = """
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg")
"""


def save(path: str | PathLike[str], still_at: Callable[[int], str], step: int, steps: int) -> Path:
    """Write the SVG document of one step, or for a GIF of all, in the form that the name asks."""
    path, data = Path(path), io.BytesIO()
    kind = path.suffix.lower()
    if kind not in (".svg", ".png", ".pdf", ".gif"):
        words = "cannot save {name}: end the name with .svg, .png, .pdf or .gif"
        raise InputError(say(words, name=path.name))
    if kind != ".svg" and sys.platform == "emscripten":
        words = "in a browser, pictures save as .svg; the others need the installed course"
        raise InputError(say(words))
    if not 0 <= step <= steps:
        words = "the timeline runs from step 0 to {steps}, so there is no step {step}"
        raise InputError(say(words, steps=steps, step=step))
    document = still_at(step)
    if kind == ".svg":
        data.write(document.encode())
    elif kind == ".png":
        rendered(document, 2 * width_of(document)).save(data, "PNG")
    elif kind == ".pdf":
        data.write(typeset(_ONE_PICTURE, svg=document))
    else:
        from PIL import Image

        chosen = np.unique(np.linspace(0, steps, MOST_FRAMES).round().astype(int)).tolist()
        stills = [rendered(each, width_of(each)) for each in map(still_at, chosen)]
        size = max(each.width for each in stills), max(each.height for each in stills)
        frames = [Image.new("RGB", size, "white") for _ in stills]  # a note may take another line
        for frame, each in zip(frames, stills, strict=True):
            frame.paste(each)
        times = [min(700, 12_000 // len(frames))] * (len(frames) - 1) + [2000]
        frames[0].save(data, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    _write(path, data.getvalue())
    return path


def _write(path: Path, data: bytes) -> None:
    """A different file of that name is renamed first, unless it is as we last wrote it."""
    if path.is_file() and (old := path.read_bytes()) != data:
        if _written.get(path.resolve()) != zlib.crc32(old):
            names = (path.with_stem(f"{path.stem}.{n}") for n in count(1))
            kept = path.rename(next(it for it in names if not it.exists()))
            print(say("The earlier {name} is kept as {kept}.", name=path.name, kept=kept.name))
    path.write_bytes(data)
    _written[path.resolve()] = zlib.crc32(data)
