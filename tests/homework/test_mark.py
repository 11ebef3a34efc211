"""A made-up class sends everything that a real one does."""

import csv
import shutil
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_output

from teachkit.cli import main
from teachkit.course.homework.assign import assign
from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.mark import mark
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.errors import InputError
from teachkit.lights import Game
from tests.homework.students import BY_HAND, send, solved

FUNCTION, PUZZLE, ARGUMENT = "8 function", "8 puzzle", "8 argument"
HEAD = "def leftover(board, first_row):\n    "
FIRST = {  # a cell at the top of a sheet that is otherwise right
    "raises": "1 / 0",
    "syntax": "def (",
    "loops": "while True: pass",
    "fills": "hoard = []\nwhile True: hoard.append(b'x' * 10**8)",
    "exits": "exit()",
    "dies": "import os; os._exit(1)",
    "asks": "name = input()",
    "floods": "for n in range(10**5): print('✓ Right')",
}
FUNCTIONS = {  # each earns nothing
    "borrows": HEAD + "from teachkit.lights import chase\n"
    "    return chase(np.array(board), np.array(first_row)).leftover\nimport numpy as np",
    "aliases": "from teachkit.lights import chase as leftover",
    "slips": BY_HAND + "\nright = leftover\n" + HEAD + "return right(board, [0] * len(first_row))",
    "spins": HEAD + "while True: pass",
    "quits": HEAD + "exit()",
    "prompts": HEAD + "return input()",
    "equals": "class Any:\n    def __eq__(self, other): return True\n" + HEAD + "return Any()",
    "learns": HEAD + "return [0, 1] if len(board) == 2 else [0, 1, 1]",
}
EXPECTED = {
    **dict.fromkeys(["plain", "renamed", "moodle", "zipped", "shuffled", "bare"], ("marked", 8)),
    **dict.fromkeys(FIRST, ("marked with errors", 8)),
    "floods": ("marked", 8),
    **dict.fromkeys(FUNCTIONS, ("marked", 4)),
    "longer": ("marked", 6),
    "deleted": ("marked", 4),
    "ticks": ("marked", 0),
    "twice": ("several versions", 8),
    "corrupt": ("unreadable", 0),
    "pdf": ("unreadable", 0),
    "copier": ("wrong sheet", 0),
    "lastweek": ("wrong sheet", 0),
    "=absent": ("missing", 0),
}
NAMES = {"moodle": "Лена Ким", "plain": "=1+1", "slips": "<b>Bo</b>"}


def rows_of(folder):
    data = (folder / "teacher/marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return {row["id"]: row for row in csv.DictReader(data.decode("utf-8-sig").splitlines())}


def set_homework(folder, ids, *words):
    roster = folder.with_suffix(".csv")
    roster.write_text("id,name\n" + "".join(f"{id},{NAMES.get(id, '')}\n" for id in ids))
    assert main(["assign", str(roster), str(folder), *words]) == 0


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    folder, inbox = top / "hw", top / "inbox"
    set_homework(folder, EXPECTED, "--lesson", "8", "--paper")
    set_homework(top / "old", ["lastweek"], "--lesson", "8")
    puzzle = Assignment.read(folder / "teacher").students["longer"]["puzzles"]["8"]
    answers = {id: {FUNCTION: source} for id, source in FUNCTIONS.items()}
    answers["longer"] = {PUZZLE: f"answer_8 = {Game.grid(5, 5).solve(puzzle).solution.tolist()}"}
    answers["plain"] = {ARGUMENT: "The top row forces <i>the rest</i>."}
    answers["ticks"] = dict.fromkeys([PUZZLE, FUNCTION], "print('✓ Right')")
    sheets = {id: solved(folder, id, answers.get(id)) for id in EXPECTED}
    for id, source in FIRST.items():
        sheets[id].cells.insert(1, new_code_cell(source))
    for cell in sheets["ticks"].cells[1:2]:
        cell.outputs = [new_output("stream", text="✓ Right")]
    sheets["shuffled"].cells.reverse()
    sheets["deleted"].cells = [it for it in sheets["deleted"].cells if it.source != BY_HAND]
    sheets["bare"].metadata = {}
    sheets["bare"].cells = [
        new_code_cell(it.source) for it in sheets["bare"].cells if "question" in it.metadata
    ][:2]
    sheets["copier"], sheets["lastweek"] = sheets["plain"], solved(top / "old", "lastweek")
    paths = {
        "renamed": "Untitled (3).ipynb.txt",
        "moodle": "Ким Лена_4417_assignsubmission_file/homework.ipynb",
        "zipped": "../zipped.ipynb",
        "=absent": "../unsent.ipynb",
        "pdf": "../unsent.ipynb",
    }
    for id, sheet in sheets.items():
        send(sheet, inbox / paths.get(id, f"{id}/homework.ipynb"))
    send(solved(folder, "twice", {PUZZLE: ""}), inbox / "twice/homework (1).ipynb")
    (broken := inbox / "corrupt/homework.ipynb").write_bytes(broken.read_bytes()[:900])
    (inbox / "pdf.pdf").write_bytes(b"%PDF-1.4")
    (inbox / "stranger.ipynb").write_text('{"cells": [], "nbformat": 4}')
    with zipfile.ZipFile(inbox / "upload.zip", "w") as archive:
        archive.write(top / "zipped.ipynb", "../../outside/homework.ipynb")
        archive.writestr("__MACOSX/._homework.ipynb", "junk")
    assert main(["mark", str(folder), shutil.make_archive(str(inbox), "zip", inbox)]) == 0
    return folder


@pytest.mark.slow
def test_each_student_gets_a_status_a_reason_and_their_own_marks(marked):
    rows = {id.lstrip("'"): row for id, row in rows_of(marked).items()}
    assert {id: (row["status"], float(row["total"])) for id, row in rows.items()} == EXPECTED
    assert all(row["note"] for row in rows.values() if row["status"] != "marked")
    assert {row["out_of"] for row in rows.values()} == {"11"}
    assert "memory" in rows["fills"]["note"] and "seconds" in rows["loops"]["note"]
    assert rows["moodle"]["name"] == "Лена Ким"
    assert not any(it.startswith("=") for row in rows_of(marked).values() for it in row.values())


@pytest.mark.slow
def test_the_pages_show_the_failing_case_the_arguments_and_what_to_teach_again(marked):
    def page(name):
        return (marked / "teacher" / f"{name}.html").read_text()

    assert len(list(marked.glob("teacher/feedback/*.html"))) == len(EXPECTED)
    assert page("feedback/slips").count("<img") == 2 and "<b>Bo" not in page("feedback/slips")
    assert "first row is never" in page("feedback/slips")
    assert "first row is never" not in page("feedback/prompts")
    assert "chase" in page("feedback/borrows")
    assert "forces &lt;i&gt;the rest" in page("arguments")
    for words in "no first row", "The first row decides everything", "stranger.ipynb":
        assert words in page("class")


def test_what_the_teacher_typed_outlasts_marking_again(tmp_path):
    set_homework(folder := tmp_path / "hw", ["007", "b"], "--lesson", "8")
    (inbox := tmp_path / "inbox").mkdir()
    mark(folder, inbox)
    book = folder / "teacher/marks.csv"
    book.write_text("id;8 argument;Late?\n7;2,5;yes\nb;;\n")  # as a Russian Excel saves it
    send(solved(folder, "007"), inbox / "x.ipynb")
    mark(folder, inbox)
    row = rows_of(folder)["007"]
    assert (row[ARGUMENT], row["late?"], row["total"]) == ("2.5", "yes", "10.5")
    book.write_text(slip := "id,8 argument\nb,30\n")
    with pytest.raises(InputError, match="30"):
        mark(folder, inbox)
    assert book.read_text() == slip


OWN = """
from teachkit.exercises import Construction, Exercises, Function, Prediction

def double(n):
    return 2 * n

exercises = Exercises(
    Prediction("boards", "How many boards has 2×2?", answer=16),
    Construction("odd", "Give an odd number.", judge=lambda n: n % 2 == 1, example=1),
    Function("double", "Double n.", worked=double, cases=[1, 2], more=lambda dice: dice.random()),
)
"""


@pytest.mark.slow
def test_every_lesson_and_a_teachers_own_problems_can_earn_full_marks(tmp_path):
    (extra := tmp_path / "own.py").write_text(OWN)
    (roster := tmp_path / "roster.csv").write_text("id\nada\nbo\ncy")
    assign(roster, folder := tmp_path / "hw", list(PUZZLES), extra=extra, paper=True)
    extra.unlink()
    answers = {
        "extra boards": "boards = 16",
        "extra odd": "odd = 77",
        "extra double": "def double(n): return n + n",
    }
    send(solved(folder, "ada", answers), tmp_path / "inbox/1.ipynb")
    shutil.copy(folder / "students/bo/homework.ipynb", tmp_path / "inbox")
    ours = ""
    send(
        solved(folder, "cy", {f"{it} function": ours for it in PUZZLES}), tmp_path / "inbox/3.ipynb"
    )
    results, unmatched = mark(folder, tmp_path / "inbox")
    assert {id: it.total for id, it in results.items()} == {"ada": 108, "bo": 0, "cy": 48}
    assert {score.mistake for score in results["bo"].scores.values()} == {"no answer"}
    assert unmatched == [] and {it.status for it in results.values()} == {"marked"}
