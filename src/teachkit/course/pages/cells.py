"""A cell and its outputs as HTML."""

import base64
import copy
import json
import re
from html import escape
from pathlib import Path
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from nbformat import NotebookNode

from teachkit.course.advice import for_a_page
from teachkit.course.outputs import NEEDS_MATPLOTLIB, NEEDS_PROCESSES, WIDGET_VIEW
from teachkit.course.pages.prose import coloured, prose_html, with_linked_files
from teachkit.figures.player import SCENE_TYPE
from teachkit.language import say

NEARBY_BYTES = 200_000  # of each page, for the scenes of its sliders' nearby values
LARGEST_BUFFER = 100_000  # a live page shows the still of a larger scene, until Python makes it
_CANNOT_RUN = {"matplotlib": NEEDS_MATPLOTLIB, "processes": NEEDS_PROCESSES}  # by a cell's tag
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def within_budget(cells: list[NotebookNode]) -> list[NotebookNode]:
    """A copy whose sliders keep `NEARBY_BYTES` of scenes: all first notches, then all second..."""
    cells = copy.deepcopy(cells)
    outputs = (output.get("data", {}) for cell in cells for output in cell.get("outputs", []))
    players = [data[SCENE_TYPE] for data in outputs if SCENE_TYPE in data]
    offered = [(far, packed, it) for it in players for far, packed in it["nearby"]]
    for player in players:
        player["nearby"] = []
    room = NEARBY_BYTES
    for _, packed, player in sorted(offered, key=lambda it: (it[0], len(it[1]))):
        room -= len(packed) * 3 // 4  # a host's gzip takes back what base64 adds
        if room < 0:
            break
        player["nearby"].append(packed)
    return cells


def cell_html(cell: NotebookNode, folder: Path, live: dict[str, Any] | None = None) -> str:
    """A cell of a notebook in `folder`, with what a `live` page must know. Not a raw cell."""
    about = f' data-cell="{escape(json.dumps(live))}"'
    if is_note(cell) and cell.metadata.get("unseen"):
        return f"<div{about}></div>" if live else ""
    if cell.cell_type == "markdown":
        text = for_a_page(cell.source, live=live is not None)
        html = with_linked_files(prose_html(text, folder, cell.get("attachments")), folder)
        return f'<div class="prose">{html}</div>'
    if cell.cell_type != "code" or not cell.source.strip():
        return ""
    code = f'<pre class="code" tabindex="0">{coloured(cell.source, "ipython3")}</pre>'
    tags, alt = cell.metadata.get("tags", ()), cell.metadata.get("alt", "")
    why_not = [_aside(say(words)) for tag, words in _CANNOT_RUN.items() if live and tag in tags]
    runs = bool(live) and not why_not
    shown = "".join(
        f'<div class="output">{_output(each, folder, alt, runs)}</div>' for each in cell.outputs
    )
    if not runs:
        return "\n".join([code, *why_not[:1], shown])
    return f'<div class="cell"{about}>{code}<div class="outputs">{shown}</div></div>'


def is_note(cell: NotebookNode) -> bool:
    return cell.metadata.get("slideshow", {}).get("slide_type") == "notes"


def _output(output: NotebookNode, folder: Path, alt: str, live: bool) -> str:
    """The richest form of an output that works with no kernel."""
    if output.output_type == "stream":
        return _text(output.text)
    if output.output_type == "error":
        return _text(f"{output.ename}: {output.evalue}")
    data = output.data
    if SCENE_TYPE in data:
        exported = dict(data[SCENE_TYPE])
        return _player(exported, _image(exported.pop("still"), "image/png"), live)
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return prose_html(data["text/markdown"], folder)
    if "text/latex" in data:  # Markdown spells the delimiters \( and \[ with a second backslash.
        return prose_html(re.sub(r"(?<!\\)\\[][()]", r"\\\g<0>", data["text/latex"]), folder)
    for kind in ("image/png", "image/jpeg", "image/gif", "image/svg+xml"):
        if kind in data:
            return _image(output, kind, alt)
    if WIDGET_VIEW in data:
        return _aside(
            say("The control here needs Python: open this lesson in JupyterLab to use it.")
        )
    return _text(data.get("text/plain", ""))


def _text(text: str) -> str:
    # A browser drops a line break straight after <pre>, so give it one that is not the text's.
    return f'<pre tabindex="0">\n{escape(_TERMINAL_COLOUR.sub("", text))}</pre>'


def _aside(words: str) -> str:
    return f'<p class="needs-python">{escape(words)}</p>'


def _image(output: NotebookNode, kind: str, alt: str = "") -> str:
    content = output.data[kind]
    if kind == "image/svg+xml":
        content = base64.b64encode(content.encode()).decode()
    width = output.metadata.get(kind, {}).get("width")
    size = f' width="{escape(str(width))}"' if width else ""
    words = (
        alt
        or output.metadata.get(kind, {}).get("alt")
        or output.data.get("text/plain", "").strip("<>")
    )
    return f'<img src="data:{kind};base64,{escape(content)}" alt="{escape(words)}"{size}>'


def _player(exported: dict[str, Any], still: str, live: bool) -> str:
    """The still, the scene that lesson.js plays in its place, and what only Python can add."""
    scene = f'<script type="application/json">{htmlsafe_json_dumps(exported)}</script>'
    if live and len(exported["buffer"]) > LARGEST_BUFFER:
        scene = ""
    notes = []
    clicks = {"click", "drag", "key"} & set(exported["scene"]["events"])
    if labels := ", ".join(it["label"] for it in exported["controls"] or ()):
        notes.append(
            say(
                "In JupyterLab, with Python running, this also responds to clicks and has "
                "controls ({labels})."
                if clicks
                else "In JupyterLab, with Python running, this also has controls ({labels}).",
                labels=labels,
            )
        )
    elif clicks:
        notes.append(say("In JupyterLab, with Python running, this also responds to clicks."))
    if exported["nearby"]:
        notes.append(say("Here the sliders reach a few values, one slider at a time."))
    note = _aside(" ".join(notes)) if notes and not live else ""
    return f'<figure class="scene">{still}{scene}</figure>{note}'
