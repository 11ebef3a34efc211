"""Whole weeks in the real sandbox: from Moodle's worksheet to its upload, and after an upgrade."""

import io
import os
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from teachkit.course.homework.assignment import Assignment
from teachkit.lights import Game
from tests.homework.students import BY_HAND, send, solved
from tests.homework.week import Week, table, zipped

pytestmark = pytest.mark.slow

PUZZLE, FUNCTION, ARGUMENT = "8 puzzle", "8 function", "8 argument"
SLIP = BY_HAND + "\nright = leftover\ndef leftover(b, first_row): return right(b, [0] * len(b[0]))"
NAMES = {
    "11": "Ada Byrne",
    "12": "Лена Ким",
    "13": "<b>Cy</b> Dale",
    "14": "Di Eze",
    "15": "Ed Fox",
}


def work(week, id, answers=None):
    return nbformat.writes(solved(week.folder, id, answers)).encode()


def test_a_week_from_moodle_and_back(tmp_path, capsys):
    week = Week(tmp_path / "week8", capsys)
    rows = "".join(f"Participant {id},{name},,11.00,-\n" for id, name in NAMES.items())
    week.assign(
        f"Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n{rows}", lesson="8"
    )
    puzzle = Assignment.read(week.teacher).students["12"]["puzzles"]["8"]
    longer = f"answer_8 = {Game.grid(5, 5).solve(puzzle).solution.tolist()}"
    ada = work(week, "11", {ARGUMENT: "The top row forces <script>x</script> the *rest*."})
    sent = {
        "Ada Byrne_11_assignsubmission_file/Untitled (3).ipynb.txt": ada,
        "Лена Ким_12_assignsubmission_file/a.zip": zipped(
            {"../../a/hw.ipynb": work(week, "12", {PUZZLE: longer, FUNCTION: SLIP})}
        ),
        "Cy Dale_13_assignsubmission_file/Ada Byrne.ipynb": ada,
        "stranger.ipynb": b'{"cells": [], "nbformat": 4}',
    }
    assert "stranger.ipynb" in week.mark(sent, "11.zip")
    assert list(week.standings.values()) == [
        ("marked", 8),
        ("marked", 2),
        ("wrong sheet", 0),
        ("missing", 0),
        ("missing", 0),
    ]
    assert week.page("feedback/12").count("<img") >= 2 and "<b>Cy" not in week.page("class")
    assert "<em>rest</em>" in week.page("arguments") and "<script" not in week.page("arguments")
    assert "The first row decides everything" in week.page("class")

    rows = dict(reversed(week.rows.items()))
    rows["11"] |= {ARGUMENT: "2,5", "comment": "Well put"}
    rows["12"][FUNCTION] = "1"
    week.save(rows, ";")
    bare = solved(week.folder, "14")  # the two answers, typed into a new notebook
    bare.cells = [new_code_cell(it.source) for it in bare.cells if "question" in it.metadata][:2]
    bare.metadata = {}
    week.mark({"2026-11-14/eze di.ipynb": nbformat.writes(bare).encode()}, "late")
    upload = table((week.teacher / "upload.csv").read_bytes())
    assert [row[2] for row in upload] == ["Grade", "10.5", "3", "", "8", ""]
    feedback = zipfile.ZipFile(io.BytesIO((week.teacher / "feedback.zip").read_bytes()))
    assert [it.split("_")[1] for it in feedback.namelist()] == ["11", "12", "13", "14"]
    assert b"Well put" in feedback.read(feedback.namelist()[0])


def test_a_week_that_the_last_release_marked_keeps_its_marks(released, tmp_path, capsys):
    def old(*words):
        command = [sys.executable, "-m", "teachkit", *map(str, words)]
        its_own = os.environ | {"PYTHONPATH": str(released("6a90f8a") / "src")}
        subprocess.run(command, env=its_own, check=True, capture_output=True)

    week = Week(tmp_path / "week8", capsys)
    (roster := tmp_path / "roster.csv").write_text("id\nada\nbo\ncy")
    old("assign", roster, week.folder, "--lesson", "8")
    send(solved(week.folder, "ada", {ARGUMENT: "Row by row."}), tmp_path / "in/ada.ipynb")
    send(solved(week.folder, "bo", {FUNCTION: SLIP}), tmp_path / "in/bo.ipynb")
    old("mark", week.folder, tmp_path / "in")
    assert not (week.teacher / "handed-in").exists()
    page = week.page("feedback/bo")
    week.type("ada", {ARGUMENT: "3", PUZZLE: "2", "Late?": "yes"})

    week.mark({"cy.ipynb": work(week, "cy"), "bo.pdf": b"%PDF"})
    assert week.standings == {"ada": ("marked", 9), "bo": ("marked", 4), "cy": ("marked", 8)}
    assert week.page("feedback/bo") == page and week.rows["ada"]["Late?"] == "yes"
    assert "Row by row." in week.page("arguments") and "9 of 11" in week.page("feedback/ada")
    week.type("bo", {"comment": "Try again"})
    week.mark()
    assert "Try again" in week.page("feedback/bo")
    assert week.page("feedback/bo").count("<img") == page.count("<img") == 2

    week.command("mark", week.folder, tmp_path / "in/ada.ipynb")
    week.mark({"bo.ipynb": work(week, "bo")})
    assert week.standings == {"ada": ("marked", 9), "bo": ("marked", 8), "cy": ("marked", 8)}
    assert [row[-1] for row in table((week.teacher / "upload.csv").read_bytes())[1:]] == list("988")
