"""Telling a reader's work from the lesson that they were given.

An edition is one version of one lesson, as a fingerprint of each cell. A copy of the lessons keeps
a record of the editions that were put in it. A copy may have none, if the first release made it or
its lessons were downloaded, so the releases' editions are in `released_editions.json`.
"""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from teachkit.course.files import contents
from teachkit.errors import InputError
from teachkit.language import say

RECORD = ".lessons.json"
VERSION = 1
SETTINGS = ("slideshow", "tags")  # The metadata that a lecturer sets on purpose.


class Mark(NamedTuple):
    """Enough to know a cell again."""

    id: str
    text: str
    settings: str
    exercise: str

    @classmethod
    def of(cls, cell: NotebookNode) -> "Mark":
        lines = [line.rstrip() for line in cell.source.strip().splitlines()]
        slide = cell.metadata.get("slideshow", {}).get("slide_type")
        settings = [None if slide == "-" else slide or None, sorted(cell.metadata.get("tags", []))]
        exercise = str(cell.metadata.get("exercise", ""))
        return cls(cell.id, _digest([cell.cell_type, *lines]), _digest(settings), exercise)


Edition = list[Mark]
Record = dict[str, list[Edition]]  # For each lesson's file name, oldest first.


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]


def edition_of(notebook: NotebookNode) -> Edition:
    return [Mark.of(cell) for cell in notebook.cells]


def read_record(path: Path) -> Record:
    data = contents(path)
    if data is None:
        return {}
    try:
        record = json.loads(data)
        newer = record["version"] > VERSION
        if not newer:
            return {
                name: [[Mark(*map(str, mark)) for mark in edition] for edition in editions]
                for name, editions in record["lessons"].items()
            }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        words = "{path} is damaged: restore it, or delete it and try again"
        raise InputError(say(words, path=path)) from None
    raise InputError(say("{path} was written by a later teachkit: install that version", path=path))


def record_bytes(record: Record, given: dict[str, Edition]) -> bytes:
    """The record's file, with the editions now `given` as the latest."""
    record = dict(record)
    for name, edition in given.items():
        record[name] = [*(old for old in record.get(name, []) if old != edition), edition]
    return json.dumps({"version": VERSION, "lessons": record}, sort_keys=True).encode() + b"\n"


def released_editions() -> Record:
    return read_record(Path(__file__).with_name("released_editions.json"))


def known_editions(directory: Path) -> Record:
    """Every edition that a lesson in this folder may have come from."""
    known = released_editions()
    for name, editions in read_record(directory / RECORD).items():
        known.setdefault(name, []).extend(editions)
    return known


def closest(notebook: NotebookNode, editions: list[Edition]) -> Edition | None:
    """The edition that differs least from the notebook, and the last of those that tie.

    None if the notebook has no cell of any: it is somebody's own, under a lesson's name.
    """
    texts = {mark.text for mark in edition_of(notebook)}
    best = min(reversed(editions), key=lambda each: len(texts ^ {mark.text for mark in each}))
    return best if any(origins(notebook, best)) else None


def origins(notebook: NotebookNode, edition: Edition) -> list[Mark | None]:
    """For each cell, the lesson's cell that it began as, or None if the reader added it.

    Some editors lose ids, and a pasted cell has the text and the exercise of another, so the
    surest signs are tried first, and each of the lesson's cells is claimed once.
    """
    marks = edition_of(notebook)
    found: list[Mark | None] = [None] * len(marks)
    unclaimed = list(edition)
    for sign in (
        lambda mark: (mark.id, mark.text),
        lambda mark: mark.exercise and (mark.id, mark.exercise),
        lambda mark: mark.text,
        lambda mark: mark.id,
        lambda mark: mark.exercise,
    ):
        for number, mark in enumerate(marks):
            if found[number] is None and (wanted := sign(mark)):
                if origin := next((each for each in unclaimed if sign(each) == wanted), None):
                    found[number] = origin
                    unclaimed.remove(origin)
    return found
