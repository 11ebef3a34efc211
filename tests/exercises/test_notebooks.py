"""Every lesson's exercises, in their real notebook: untouched, and with the worked solutions."""

import importlib
import re
from pathlib import Path

import nbformat
import pytest

from teachkit.course.run import read_notebook, run_notebook
from teachkit.exercises import with_solutions

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = [path for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")) if path.name[:2] != "00"]

pytestmark = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def exercises_of(path):
    return list(importlib.import_module(f"teachkit.exercises.lesson{path.name[:2]}").exercises)


def learner_cells(notebook):
    """Each cell tagged `exercise`, with the code cell after it, which checks it."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    pairs = zip(code, code[1:], strict=False)
    return [(cell, check) for cell, check in pairs if "exercise" in cell.metadata.get("tags", ())]


def text_of(cell):
    return "\n".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs)


def test_each_exercise_has_its_cells_its_hints_and_its_reasoning(path):
    exercises, cells = exercises_of(path), learner_cells(read_notebook(path))
    assert 3 <= len(exercises) <= 6
    labels = [f"lesson{path.name[:2]}.{exercise.name}" for exercise in exercises]
    assert [cell.metadata.get("exercise") for cell, _ in cells] == labels
    for exercise, (_, check) in zip(exercises, cells, strict=True):
        assert f"exercises.{exercise.name}.check(" in check.source
        assert exercise.hints and exercise.reasoning


def test_nothing_is_given_away(path):
    notebook = read_notebook(path)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert not re.search(r"^[^#\n]*\.(hint|solution)\(\)", cell.source, re.MULTILINE)
    for _, check in learner_cells(notebook):
        assert text_of(check).startswith("○ Not done yet")


def test_stubs_are_not_done_and_worked_solutions_pass(path):
    """One run serves for both: at each exercise, first the stub, then the solution."""
    notebook = read_notebook(path)
    solved = with_solutions(notebook)
    untouched, worked = [], []
    pairs = zip(learner_cells(notebook), learner_cells(solved), strict=True)
    for (stub, check), (solution, solved_check) in pairs:
        untouched.append(nbformat.v4.new_code_cell(check.source))
        worked.append(solved_check)
        at = solved.cells.index(solution)
        solved.cells[at:at] = [nbformat.v4.new_code_cell(stub.source), untouched[-1]]

    run_notebook(solved, path)

    for check in untouched:
        assert text_of(check).startswith("○ Not done yet")
    for exercise, check in zip(exercises_of(path), worked, strict=True):
        assert text_of(check).startswith("✓ Right")
        if getattr(exercise, "draw", None):
            assert len(check.outputs) >= 2, f"{exercise.name} drew nothing"
    everything = "\n".join(text_of(cell) for cell in solved.cells if cell.cell_type == "code")
    assert f"{len(worked)} of {len(worked)} exercises done" in everything
