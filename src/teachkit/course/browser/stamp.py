"""A site's notebook lists the cells that it was given with, so a reader's own can be told apart.

page/notebook.js reads the list, and makes the same digests.
"""

import copy
import zlib

from nbformat import NotebookNode

VERSION = 1


def digest(cell: NotebookNode) -> int:
    slide = cell.metadata.get("slideshow", {}).get("slide_type") or ""
    parts = [cell.cell_type, slide, *cell.metadata.get("tags", ()), cell.source]
    return zlib.crc32("\n".join(parts).encode())


def stamped(notebook: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(notebook)
    given = [digest(cell) for cell in notebook.cells]
    notebook.metadata["teachkit_site"] = {"version": VERSION, "given": given}
    return notebook
