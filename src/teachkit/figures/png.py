"""SVG to PNG. Notebooks store PNG because JupyterLab hides SVG until a notebook has been run."""

import base64
import hashlib
import io
import re
import struct
import sys
import zlib
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from teachkit.figures.alt import alt_text
from teachkit.figures.colours import DARK, FLOOR, FRONT, SEEN, WALL

FONT = "DejaVu Sans, Verdana, sans-serif"
LAST_STEP = 2**31 - 2

# A raster holds the step at which each cell is reached, -1 for never and -2 for a wall.
RASTER_COLOURS = (WALL, FLOOR, SEEN, FRONT)

_MARGIN = 10
_WIDEST = 960
_SHARPNESS = 1.5


def freeze(svg: str, rasters: Sequence[np.ndarray], step: int, pointing: str = "") -> str:
    """The SVG as the player would show it at one step, with the pointer on one spot."""

    def timed(group: re.Match[str]) -> str:
        shown = int(group[1]) <= step <= int(group[2] or LAST_STEP)
        return "<g>" if shown else '<g display="none">'

    def pointed(group: re.Match[str]) -> str:
        return "<g>" if pointing in group[1].split("|") else '<g display="none">'

    waiting = iter(rasters)

    def painted(image: re.Match[str]) -> str:
        times = next(waiting)
        kinds = np.select(
            [times == -2, (times == -1) | (times > step), times <= step - int(image[1])],
            [0, 1, 2],
            3,
        )
        return f'<image href="{data_uri(kinds, RASTER_COLOURS)}"'

    svg = re.sub(r'<g data-from="(-?\d+)"(?: data-to="(-?\d+)")?>', timed, svg)
    svg = re.sub(r'<g data-when="([^"]*)">', pointed, svg)
    return re.sub(r'<image data-band="(\d+)"', painted, svg)


def data_uri(kinds: np.ndarray, colours: Sequence[str]) -> str:
    """An image with one pixel for each entry, which is an index into the colours."""
    height, width = kinds.shape
    rows = np.pad(kinds.astype(np.uint8), ((0, 0), (1, 0)))  # each opens with 0: no filter
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + bytes.fromhex("".join(colours).replace("#", "")),
        b"IDAT" + zlib.compress(rows.tobytes()),
        b"IEND",
    ]  # by hand, since a browser's Python has no Pillow
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
    return "data:image/png;base64," + base64.b64encode(png).decode()


def still(
    svg: str,
    width: float,
    height: float,
    rasters: Sequence[np.ndarray] = (),
    step: int = LAST_STEP,
    pointing: str = "",
) -> str:
    """A whole SVG file that shows one step, on white."""
    width, height = width + 2 * _MARGIN, height + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-_MARGIN} {-_MARGIN} {width} {height}"'
        f' width="{width}" height="{height}" font-family="{FONT}" color="{DARK}">'
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" fill="#fff"/>'
        f"{freeze(svg, rasters, step, pointing)}</svg>"
    )


def width_of(document: str) -> float:
    return float(re.findall(r' width="([^"]+)"', document[:400])[0])


def rendered(document: str, pixels: float) -> Any:
    """The document as a Pillow image of this width."""
    import resvg_py  # only here, so that drawing and judging need neither library
    from PIL import Image

    png = resvg_py.svg_to_bytes(
        svg_string=document,
        background="#ffffff",
        width=round(pixels),
        skip_system_fonts=True,
        font_files=font_files(),
    )
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


def bundle(document: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and metadata with which Jupyter shows a still: a PNG, or in a browser the SVG."""
    shown_width = round(min(width_of(document), _WIDEST))
    metadata = {"width": shown_width, "alt": alt_text(document)}
    if sys.platform == "emscripten":
        source = base64.b64encode(document.encode()).decode()
        size = f'width="{shown_width}" style="max-width: 100%"'
        alt = escape(str(metadata["alt"]))
        tag = f'<img src="data:image/svg+xml;base64,{source}" alt="{alt}" {size}>'
        return {"text/html": tag}, {}
    from PIL import Image

    small = rendered(document, shown_width * _SHARPNESS).quantize(128, Image.Quantize.FASTOCTREE)
    palette = np.reshape(small.getpalette() or [], (-1, 3))
    palette[np.asarray(small)[0, 0]] = 255  # the margin's white was averaged with paler greys
    small.putpalette(palette.ravel().tolist())
    return {"image/png": _encoded(small)}, {"image/png": metadata | {"drawing": _digest(document)}}


def _digest(svg: str) -> str:
    """Names what was drawn. Unlike the PNG's bytes, it is the same under any resvg or Pillow."""
    from PIL import Image

    digest = hashlib.sha256()
    for number, part in enumerate(re.split(r"data:image/png;base64,([\w+/=]+)", svg)):
        if number % 2:
            digest.update(Image.open(io.BytesIO(base64.b64decode(part))).convert("RGBA").tobytes())
        else:
            digest.update(part.encode())
    return digest.hexdigest()[:16]


def _encoded(image: Any) -> str:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=9)
    return base64.b64encode(file.getvalue()).decode()


def font_files() -> list[str]:
    """The fonts that matplotlib carries, so that a picture is the same on every machine."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    names = ["DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold"]
    return [str(folder / f"{name}.ttf") for name in names]
