"""The teacher's and the students' notebooks, each made from the author's by a row of stages.

A stage changes a notebook in place. It is also given the file that the notebook came from.
"""

import ast
from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.answers import is_answered, is_published, reset_exercises, solve_exercises
from teachkit.course.names import followers, names_of, statements
from teachkit.course.pages.cells import is_note
from teachkit.course.places import calls, places
from teachkit.course.run import MAY_FAIL, run_notebook

Stage = Callable[[NotebookNode, Path], None]


def run(notebook: NotebookNode, path: Path) -> None:
    run_notebook(notebook, path, TEACHKIT_EXPORT="1")


def drop_shown_solutions(notebook: NotebookNode, path: Path) -> None:
    """Take out each line that calls an exercise's `solution()`."""
    for cell in [cell for cell in notebook.cells if not is_published(cell)]:
        body = statements(cell)
        kept = [
            statement
            for statement in body
            if not any("exercises" in owner for owner, _, _ in calls(statement, "solution"))
        ]
        if kept != body:
            cell.source = "\n".join(map(ast.unparse, kept))
            if not kept:
                notebook.cells = [other for other in notebook.cells if other is not cell]


def hide_made_exercises(notebook: NotebookNode, path: Path) -> None:
    """A cell that makes exercises holds their answers, so it becomes a note, with its `worked`."""
    cells = notebook.cells
    found = places(cells)
    hidden = {place.made for place in found if place.owner and not place.module}
    for made in list(hidden):
        nodes = (node for statement in statements(cells[made]) for node in ast.walk(statement))
        worked = [it.value for it in nodes if isinstance(it, ast.keyword) and it.arg == "worked"]
        for name in {it.id for each in worked for it in ast.walk(each) if isinstance(it, ast.Name)}:
            hidden.update([at for at in range(made + 1) if name in names_of(cells[at])[0]][-1:])
    for at in hidden - {at for place in found for at in place.checks}:
        if not is_published(cells[at]):
            cells[at].metadata.slideshow = {"slide_type": "notes"}


def excuse_uses_of_answers(notebook: NotebookNode, path: Path) -> None:
    """A cell that builds on an answer may fail once the answer has gone. A check may not."""
    cells = notebook.cells
    found, later = places(cells), followers(cells)
    typed = [at for place in found for at in place.answers if is_answered(cells[at])]
    users = {other for at in typed for other in later[at]}
    for at in users - {at for place in found for at in [*place.answers, *place.checks]}:
        if MAY_FAIL not in (tags := cells[at].metadata.get("tags", [])):
            cells[at].metadata.update(tags=[*tags, MAY_FAIL], excused=True)


def drop_excused_failures(notebook: NotebookNode, path: Path) -> None:
    for cell in notebook.cells:
        if cell.metadata.pop("excused", False):
            if any(output.output_type == "error" for output in cell.outputs):
                cell.outputs = []
            else:
                cell.metadata.tags.remove(MAY_FAIL)


def drop_notes(notebook: NotebookNode, path: Path) -> None:
    """A Notes cell stays, unseen and without its outputs, only if other cells need its code."""
    kept: list[NotebookNode] = []
    for cell in reversed(notebook.cells):
        if is_note(cell):
            if cell.cell_type != "code" or not followers([cell, *kept])[0]:
                continue
            cell.update(outputs=[])
            cell.metadata.update(unseen=True, jupyter={"source_hidden": True})
        kept.insert(0, cell)
    notebook.cells = kept


def drop_tracebacks(notebook: NotebookNode, path: Path) -> None:
    """They hold the paths of this computer, and lines of an exercise's module."""
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if output.output_type == "error":
            output.traceback = [f"{output.ename}: {output.evalue}"]


TEACHERS: list[Stage] = [
    excuse_uses_of_answers,
    solve_exercises,
    run,
    drop_excused_failures,
    drop_tracebacks,
]
STUDENTS: list[Stage] = [
    drop_shown_solutions,
    hide_made_exercises,
    excuse_uses_of_answers,
    reset_exercises,
    run,
    drop_excused_failures,
    drop_tracebacks,
    drop_notes,
]
