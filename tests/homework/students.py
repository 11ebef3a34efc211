"""Filling in a sheet, as a made-up student would."""

from pathlib import Path

import nbformat

from teachkit.course.homework.assignment import Assignment, file_name
from teachkit.course.homework.questions.puzzles import PUZZLES

BY_HAND = (Path(__file__).parent / "by_hand.py").read_text()


def solved(directory, id, answers=None):
    """That student's sheet, all right but for `answers`, which are sources by question."""
    notebook = nbformat.read(directory / "students" / file_name(id) / "homework.ipynb", 4)
    puzzles = Assignment.read(directory / "teacher").students[id]["puzzles"]
    right = {f"{lesson} function": BY_HAND for lesson in puzzles}
    for lesson, puzzle in puzzles.items():
        right[f"{lesson} puzzle"] = f"answer_{lesson} = {PUZZLES[lesson].solve(puzzle)!r}"
    for cell in notebook.cells:
        cell.source = (right | (answers or {})).get(cell.metadata.get("question"), cell.source)
    return notebook


def send(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook), encoding="utf-8")
    return path
