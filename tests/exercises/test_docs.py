"""The example in docs/exercises.md runs as printed, and draws what the page says."""

import doctest
import re
import runpy
from pathlib import Path

import nbformat
import pytest

from teachkit.course.run import run_notebook
from teachkit.errors import InputError
from tests.running import with_solutions

PAGE = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")
EXAMPLE = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[0]


@pytest.fixture
def exercises(tmp_path):
    (tmp_path / "week3.py").write_text(EXAMPLE, encoding="utf-8")
    return runpy.run_path(str(tmp_path / "week3.py"))["exercises"]


def test_the_session_is_as_printed(exercises):
    session = doctest.DocTestParser().get_doctest(PAGE, {"exercises": exercises}, "page", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted and not failed


def test_a_wrong_result_is_drawn_beside_a_right_one(exercises):
    scene = exercises.mirror.check(lambda board: board).scene
    assert "Yours" in scene.picture.svg and "A right one" in scene.picture.svg
    assert scene.png().startswith(b"\x89PNG")


@pytest.mark.parametrize("theirs", [lambda board: object(), lambda board: 1 / 0])
def test_a_result_that_cannot_be_drawn_leaves_the_right_one(exercises, theirs):
    svg = exercises.mirror.check(theirs).scene.picture.svg
    assert "Yours" not in svg and "A right one" in svg


def test_it_works_in_a_notebook_which_survives_endless_code(tmp_path):
    sources = [
        EXAMPLE,
        "exercises.mirror.solution()",
        "def mirror(board):\n    ...\nexercises.mirror.check(mirror)",
        "def mirror(board):\n    while True: pass\nexercises.mirror.check(mirror)",
        "def mirror(board):\n    return input()\nexercises.mirror.check(mirror)",
        "def mirror(board):\n    return board[9]\nexercises.mirror.check(mirror)",
        "import numpy\nexercises.mirror.check(numpy.fliplr)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    run_notebook(notebook, tmp_path / "week3.ipynb")
    said = [cell.outputs[0].data["text/plain"] for cell in notebook.cells[1:]]
    expected = [
        "return [row[::-1] for row in board]",
        "Not done yet",
        "line 2, in mirror:  while True: pass",
        "it called `input()`",
        "line 2, in mirror:  return board[9]",
        "right on all 3 cases",
    ]
    for words, text in zip(expected, said, strict=True):
        assert words in text
    assert "image/png" in notebook.cells[-1].outputs[1].data


def test_a_cell_that_names_no_exercise_is_reported():
    cell = nbformat.v4.new_code_cell("x = ...", metadata={"exercise": "lesson00.x"})
    with pytest.raises(InputError, match="lesson00.x"):
        with_solutions(nbformat.v4.new_notebook(cells=[cell]))
