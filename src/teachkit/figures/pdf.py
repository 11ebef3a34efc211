"""PDF by typst, which sets text and maths, and keeps SVG as lines and letters."""

from pathlib import Path
from typing import Any

from teachkit.figures.png import font_files


def typeset(source: str, **inputs: str) -> bytes:
    """The PDF of a typst document. It finds the inputs in `sys.inputs`, as plain text."""
    import typst  # a browser's Python has none

    fonts: Any = Path(font_files()[0]).parent  # without DejaVu Sans, SVG text is a serif
    return typst.compile(source.encode(), font_paths=[fonts], sys_inputs=inputs, pdf_tags=False)
