"""Bringing a notebook's stored outputs up to date, the same way on every run."""

import copy
import re
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.files import check_writable, contents, write_files
from teachkit.course.outputs import drop_widgets
from teachkit.course.run import notebook_bytes, read_notebook, run_notebook

__all__ = ["refresh"]

TIMING_TAG = "timing"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_EDITOR_STATE = ("execution", "collapsed", "scrolled", "trusted", "lines_to_next_cell")


def refresh(path: Path) -> bool:
    """Run the notebook and store its outputs, with a picture for each widget.

    Returns whether the file changed. It is left as it is if a cell fails, if it is read-only,
    or if it is saved again while the cells run.
    """
    before = contents(path)
    check_writable(path)
    after = notebook_bytes(refreshed(path))
    if after == (before or b"").replace(b"\r\n", b"\n"):
        return False
    write_files({path: after}, seen={path: before})
    return True


def refreshed(path: Path) -> NotebookNode:
    """The notebook as `refresh` would store it.

    A cell tagged "timing" measures the machine, so it keeps its stored outputs for as long as
    the new ones differ from them only in their numbers.
    """
    stored = read_notebook(path)
    notebook = copy.deepcopy(stored)
    run_notebook(notebook, path)

    for cell, before in zip(notebook.cells, stored.cells, strict=True):
        for key in _EDITOR_STATE:
            cell.metadata.pop(key, None)
        if TIMING_TAG in cell.metadata.get("tags", []) and _wording(cell) == _wording(before):
            _keep_outputs(cell, before)

    drop_widgets(notebook)
    notebook.metadata.pop("jupytext", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    return notebook


def _wording(cell: NotebookNode) -> list[list[str]]:
    """The words of each output, without numbers and units of time."""
    wording = []
    for output in cell.get("outputs", []):
        data = output.get("data", {"text/plain": output.get("text", "")})
        text = " ".join(data[kind] for kind in sorted(data) if kind.startswith("text/"))
        wording.append(re.sub(r"\d[\d.,]*( ?[nµμm]?s\b)?", " ", text).split())
    return wording


def _keep_outputs(cell: NotebookNode, before: NotebookNode) -> None:
    for number, output in enumerate(before.get("outputs", [])):
        if "execution_count" in output:
            output.execution_count = cell.execution_count
        cell.outputs[number] = output
