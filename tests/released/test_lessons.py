"""The lessons of the first release still run, and its worked solutions still pass."""

import json
import subprocess
import sys

import pytest

from teachkit.course.run import read_notebook, run_notebook
from tests.running import marks

SOLUTIONS = """
import importlib, json
modules = [f"lesson{number:02}" for number in range(1, 11)]
print(json.dumps({
    f"{name}.{exercise.name}": exercise.source
    for name in modules
    for exercise in importlib.import_module(f"teachkit.exercises.{name}").exercises
}))
"""


@pytest.fixture(scope="module")
def solutions(release):
    return json.loads(
        subprocess.check_output([sys.executable, "-c", SOLUTIONS], cwd=release / "src")
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", [*(f"{number:02}" for number in range(11)), "lecture", "primer"])
def test_a_released_lesson_runs_with_its_released_answers(release, solutions, name):
    (path,) = (release / "notebooks").glob(f"{name}*.ipynb")
    notebook = read_notebook(path)
    for cell in notebook.cells:
        cell.source = solutions.get(cell.metadata.get("exercise"), cell.source)
    run_notebook(notebook, path)
    assert set(marks(notebook).values()) <= {"✓"}
    assert len(marks(notebook)) == sum(label.startswith(f"lesson{name}") for label in solutions)
