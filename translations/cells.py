"""A translated notebook has the English one's cells, each with a record of its English text."""

import ast
import hashlib
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from translations import ROOT

LESSONS = ROOT / "notebooks"
ORIGIN = "translated_from"  # in a cell's metadata: the digest of the English cell's source


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def skeleton(source: str) -> list[str]:
    """The code without its comments and the words of its strings."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):  # a translation may move the places of an f-string
            places = [it for it in node.values if isinstance(it, ast.FormattedValue)]
            node.values = [*sorted(places, key=ast.unparse)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value, node.kind = "", None
    return [ast.dump(statement) for statement in tree.body]


def _settings(cell: NotebookNode) -> tuple[str, dict]:
    return cell.cell_type, {name: it for name, it in cell.metadata.items() if name != ORIGIN}


def faults(english: NotebookNode, translated: NotebookNode) -> Iterator[str]:
    if [it.id for it in english.cells] != [it.id for it in translated.cells]:
        yield "its cells are not the English ones, in their order"
        return
    for theirs, ours in zip(english.cells, translated.cells, strict=True):
        if ours.metadata.get(ORIGIN) != digest(theirs.source):
            yield f"cell {ours.id} is {'stale' if ORIGIN in ours.metadata else 'not translated'}"
        elif _settings(ours) != _settings(theirs):
            yield f"cell {ours.id} has other metadata"
        elif ours.cell_type == "code" and skeleton(ours.source) != skeleton(theirs.source):
            yield f"cell {ours.id} has other code"


def follow(english: NotebookNode, path: Path, done: bool = False) -> NotebookNode:
    """Give the notebook at `path` the English one's cells, keeping each that it has translated.

    `done` records that every cell now says what the English one says.
    """
    had = {it.id: it for it in nbformat.read(path, 4).cells} if path.exists() else {}
    notebook = deepcopy(english)
    for cell in notebook.cells:
        ours = had.get(cell.id, cell)
        if origin := digest(cell.source) if done else ours.metadata.get(ORIGIN):
            cell.metadata[ORIGIN] = origin
        if ours.cell_type == cell.cell_type:
            cell.update({name: it for name, it in ours.items() if name != "metadata"})
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)
    return notebook
