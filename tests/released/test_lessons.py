"""Each release's lessons still run once `teachkit lab` has met them, and its solutions pass."""

import ast
import json
import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from teachkit.course.imports import rewritten
from teachkit.course.lessons import notebooks_in
from teachkit.course.names import statements
from teachkit.course.run import notebook_bytes, read_notebook, run_notebook
from teachkit.course.update import update_imports
from tests.conftest import RELEASES
from tests.running import SMALL_STILLS, marks

FIRST = [*(f"{number:02}" for number in range(11)), "lecture", "primer"]
LESSONS = {"394a23a": FIRST, "6a90f8a": [*FIRST, "03b", "11"]}
SOLUTIONS = """
import importlib, json, pathlib
modules = [path.stem for path in pathlib.Path("teachkit/exercises").glob("lesson*.py")]
print(json.dumps({
    f"{name}.{exercise.name}": exercise.source
    for name in modules
    for exercise in importlib.import_module(f"teachkit.exercises.{name}").exercises
}))
"""


@pytest.fixture(scope="module")
def answered(released, once):
    """`answered(commit)` is a copy of that release's lessons, with its own solutions typed in."""

    def make(commit, folder):
        printed = subprocess.check_output(
            [sys.executable, "-c", SOLUTIONS], cwd=released(commit) / "src"
        )
        solutions = json.loads(printed)
        for path in notebooks_in(released(commit) / "notebooks"):
            notebook = read_notebook(path)
            for cell in notebook.cells:
                if "exercise" in cell.metadata:
                    cell.source = solutions[cell.metadata.exercise]
            (folder / path.name).write_bytes(notebook_bytes(notebook))
        return folder

    return lambda commit: once(f"answered-{commit}", lambda folder: make(commit, folder))


@pytest.mark.parametrize("commit", RELEASES)
def test_every_import_can_be_rewritten_to_one_that_works(answered, commit):
    """If this fails, put the name in a public module's `__all__`, or in `imports.RENAMED`."""
    for path in notebooks_in(answered(commit)):
        names = {}
        for cell in read_notebook(path).cells:
            cell.source = rewritten(cell.source)
            for node in ast.walk(ast.Module(statements(cell), [])):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("teachkit"):
                    exec(ast.unparse(node), names)
                if isinstance(node, ast.Attribute):
                    owner = ast.unparse(node.value)
                    if owner in ("draw", "widgets", "exercises"):
                        assert hasattr(names[owner], node.attr), (path.name, ast.unparse(node))


@pytest.mark.slow
@pytest.mark.parametrize(
    "commit, name",
    [  # Each goes to whichever worker is free, so that both finish together.
        pytest.param(it, name, marks=pytest.mark.xdist_group(f"{it}.{name}"))
        for it in RELEASES
        for name in LESSONS[it]
    ],
)
def test_a_released_lesson_runs_with_its_released_answers(answered, commit, name, tmp_path):
    (stored,) = (it for it in notebooks_in(answered(commit)) if it.stem.split("_")[0] == name)
    path = shutil.copyfile(stored, tmp_path / stored.name)
    update_imports(tmp_path)
    notebook = read_notebook(path)
    notebook.cells.insert(0, new_code_cell(SMALL_STILLS))
    run_notebook(notebook, path)
    labels = [cell.metadata.exercise for cell in notebook.cells if "exercise" in cell.metadata]
    assert marks(notebook) == dict.fromkeys(labels, "✓")
