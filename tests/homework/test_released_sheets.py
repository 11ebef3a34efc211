"""A homework that 6a90f8a set keeps its sheets, its puzzles and its marking cases."""

import json
import subprocess
import sys

import nbformat
import pytest

from teachkit.course.homework.assign import assign
from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.scoring import _cases, _puzzle
from teachkit.course.homework.written import cells_of, passages, wording
from tests.homework.students import solved

pytestmark = pytest.mark.slow

SET_IT = """
import json, sys
from pathlib import Path
from teachkit.course.homework.assign import PUZZLES, Assignment, assign
from teachkit.course.homework.scoring import _cases, _puzzle
folder = Path(sys.argv[1])
(folder / "roster.csv").write_text("id\\nada\\nbo")
assign(folder / "roster.csv", folder, list(PUZZLES))
it = Assignment.read(folder / "teacher")
texts = [student["puzzles"] for student in it.students.values()]
print(json.dumps({
    "cases": {q.column: repr(_cases(it, q)) for q in it.questions() if q.kind == "function"},
    "marks": [
        [q.column, own[q.lesson], answer, _puzzle(q, own[q.lesson], answer).marks]
        for q in it.questions() if q.kind == "puzzle"
        for own in texts
        for answer in [PUZZLES[q.lesson].solve(other[q.lesson]) for other in texts]
    ],
}))
"""


@pytest.fixture(scope="module")
def handed_out(released, tmp_path_factory):
    """The homework's folder, and the cases and marks that the release gives in it."""
    code, folder = released("6a90f8a"), tmp_path_factory.mktemp("week")
    said = subprocess.check_output([sys.executable, "-c", SET_IT, folder], cwd=code / "src")
    return folder, json.loads(said)


def checks(notebook):
    """The first sign of what each of a sheet's checks says."""
    names, signs = {}, ""
    for source in (cell.source for cell in notebook.cells if cell.cell_type == "code"):
        if source.startswith("sheet.check"):
            signs += repr(eval(source, names))[0]
        else:
            exec(source, names)
    return signs


def test_its_cases_and_marks_are_as_they_were(handed_out):
    folder, then = handed_out
    assignment = Assignment.read(folder / "teacher")
    questions = {question.column: question for question in assignment.questions()}
    assert {it: repr(_cases(assignment, questions[it])) for it in then["cases"]} == then["cases"]
    for column, puzzle, answer, marks in then["marks"]:
        assert _puzzle(questions[column], puzzle, answer).marks == marks


def test_none_of_its_own_wording_is_taken_for_a_students(handed_out):
    folder, _ = handed_out
    asked = wording(Assignment.read(folder / "teacher").questions())
    cells = cells_of((folder / "students/ada/homework.ipynb").read_bytes())
    assert len(cells) > 100 and list(passages(asked, cells)) == []


def test_its_sheets_run_and_so_does_a_late_joiners(handed_out):
    folder, _ = handed_out
    before = Assignment.read(folder / "teacher").students
    sheet = nbformat.read(folder / "students/ada/homework.ipynb", 4)
    (folder / "roster.csv").write_text("id\nada\nbo\ncy")
    assign(folder / "roster.csv", folder, list(before["ada"]["puzzles"]))
    after = Assignment.read(folder / "teacher").students
    assert all(after[id]["puzzles"] == before[id]["puzzles"] for id in before)
    assert nbformat.read(folder / "students/ada/homework.ipynb", 4) == sheet
    assert checks(solved(folder, "ada")) == checks(solved(folder, "cy")) == "✓" * 24
