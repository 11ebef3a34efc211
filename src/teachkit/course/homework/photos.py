"""The pictures that are pasted into a cell, written into its Markdown at a size to suit a page."""

import base64
import io
import re
from typing import Any
from urllib.parse import unquote

from PIL import Image, ImageOps

from teachkit.language import later, say_n

PHOTO = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
MOST_PHOTOS = 8
_MOST_PIXELS = 64_000_000
_SMALL_BYTES, _LONGEST_SIDE = 200_000, 1600
_ATTACHED = re.compile(r"\]\(<?attachment:((?:[^()\n]|\([^()\n]*\)){1,300}?)>?(?: \"[^\"\n]*\")?\)")
_TAG = re.compile(r"<img\s[^<>]*?src=[\"']([^\"'<>]+)[\"'][^<>]*>")
_DATA = re.compile(r"data:image/[\w.+-]+;base64,([A-Za-z0-9+/=]+)")


def with_photos(markdown: str, attachments: Any, characters: int) -> str:
    """The first `characters` of the text, with its pictures as `data:` addresses."""
    found: list[str] = []

    def mark(data: str) -> str:
        found.append(data)
        return f"\0{len(found) - 1}\0"

    def attached(link: re.Match[str]) -> str:
        try:
            bundle = attachments.get(link[1]) or attachments[unquote(link[1])]
            return f"]({mark(''.join(next(iter(bundle.values()))))})"
        except (AttributeError, LookupError, StopIteration, TypeError):
            return link[0]

    text = _DATA.sub(lambda it: mark(it[1]), markdown.replace("\0", ""))
    if len(text) > characters:
        cut = say_n(
            "The rest, past {n:,} character, is left out.",
            "The rest, past {n:,} characters, is left out.",
            characters,
        )
        text = f"{text[:characters]}\n\n*[{cut}]*"
    text = _ATTACHED.sub(attached, _TAG.sub(r"![](\1)", text))
    addresses = [_address(it) for it in found[:MOST_PHOTOS]] + [later("one-too-many")] * len(found)
    return re.sub("\0(\\d+)\0", lambda it: addresses[int(it[1])], text)


def _address(encoded: str) -> str:
    try:
        data = base64.b64decode(encoded)
        image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
        kind = "jpeg" if image.format == "MPO" else str(image.format).lower()
        if image.width * image.height > _MOST_PIXELS:
            return later("too-large")
        if len(data) > _SMALL_BYTES or kind == "bmp":
            data, kind = _smaller(image), "jpeg"
    except Exception:  # Pillow's errors have no common base
        return later("not-a-PNG-or-JPEG")
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _smaller(image: Image.Image) -> bytes:
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
    on_white.convert("RGB").save(data := io.BytesIO(), "JPEG", quality=80)
    return data.getvalue()
