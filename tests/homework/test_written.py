"""Arguments, photos, and answers in cells that are not run."""

import base64
import io
import json
from dataclasses import asdict

import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from PIL import Image

from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.scoring import (
    Marked,
    Score,
    _read_words,
    _solver_flags,
    cells_of,
    mark_notebook,
)
from teachkit.course.homework.sheets import sheet
from teachkit.course.homework.typeset import argument_html

PUZZLES = {"5": "1100/1000/0000", "8": "00000/00100/01110/00100/00000"}
ASSIGNMENT = Assignment("secret", ["5", "8"], {"ada": {"name": "Ada", "puzzles": PUZZLES}})
WHY = "The two presses cancel, so leave both out."


@pytest.fixture
def cells():
    return sheet(ASSIGNMENT, "ada").cells


def place(cells, column):
    return next(at for at, it in enumerate(cells) if it.metadata.get("question") == column)


def read(cells):
    questions = ASSIGNMENT.questions()
    marked = Marked("marked", [], {it.column: Score() for it in questions})
    _read_words(marked, questions, cells_of(json.dumps({"cells": cells}).encode()))
    return marked


def page(markdown):
    return BeautifulSoup(argument_html(markdown), "html.parser")


def test_an_untouched_sheet_has_no_words_of_the_students(cells):
    marked = read(cells)
    assert marked.flags == [] and set(marked.arguments.values()) == {""}


@pytest.mark.parametrize("kind", [new_markdown_cell, new_raw_cell, new_code_cell])
@pytest.mark.parametrize("where", ["in place", "below", "above", "no heading", "other heading"])
def test_an_argument_is_found_when_its_cell_was_remade(cells, kind, where):
    at = place(cells, "5 argument")
    if where != "below":
        del cells[at]
    if where == "other heading":
        cells[at - 1].source = "#" + cells[at - 1].source
    cells.insert(at + {"above": -1, "below": 1}.get(where, 0), kind(WHY))
    if where == "no heading":
        del cells[at - 1]
    arguments = read(cells).arguments
    assert page(arguments["5 argument"]).text.strip() == WHY and arguments["8 argument"] == ""


@pytest.mark.parametrize("kind", [new_markdown_cell, new_raw_cell])
@pytest.mark.parametrize(
    "column, text, above",
    [
        ("8 puzzle", 'answer_8 = "00100"', "5 puzzle"),
        ("8 puzzle", "00000/00000/00100/00000/00000", "8 puzzle"),
        ("5 function", "def after_presses(board, presses):\n    return board", "5 function"),
    ],
)
def test_an_answer_in_a_text_cell_is_shown_to_the_teacher(cells, kind, column, text, above):
    cells.insert(place(cells, above), kind(text))
    marked = read(cells)
    assert any(flag.startswith(column) and text in flag for flag in marked.flags)
    assert "text cell" in marked.scores[column].words and not any(marked.arguments.values())


def test_a_puzzle_answered_by_a_solver_is_reported():
    question = ASSIGNMENT.questions()[0]
    assert "Game.solve" in _solver_flags(question, {"value": 1, "borrowed": ["Game.solve"]})[0]
    assert _solver_flags(question, {"value": 1, "borrowed": ["Game.grid", "Game.matrix"]}) == []


@pytest.mark.parametrize("side", [20, 1800])
@pytest.mark.parametrize(
    "link",
    [
        "![my proof (1).png](attachment:my%20proof%20(1).png)",
        '<img width=300 src="attachment:my proof (1).png">',
        "![image.png](data:image/png;base64,{})",  # as Colab pastes it
    ],
)
def test_a_photo_reaches_the_page_at_a_size_that_suits_it(cells, link, side):
    noise = np.random.default_rng(0).integers(256, size=(side // 10, side), dtype=np.uint8)
    Image.fromarray(noise).save(file := io.BytesIO(), "PNG")
    data, cell = base64.b64encode(file.getvalue()).decode(), cells[place(cells, "8 argument")]
    cell.source = f"{link.format(data)}\n\nSo **$2^w$** at most."
    cell.attachments = {"my proof (1).png": {"image/png": data}}
    shown = page(read(cells).arguments["8 argument"])
    photo = Image.open(io.BytesIO(base64.b64decode(shown.img["src"].partition(",")[2])))
    assert photo.width == min(side, 1600) and shown.select("strong math msup")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <style>*{display:none}</style>",
        "[a](javascript:alert(1)) <https://example.org> ![b](https://example.org/b.png)",
        "![a](photo.png) ![b](file:photo.png) ![c](attachment:gone.png)",
        "![a](data:image/svg+xml;base64,AAAA) ![b](data:text/html,x)",
        r"$\href{javascript:alert(1)}{x} \style{background:url(x)}{y} \class{a}{z}$",
        r"$\text{<script>x</script>} \includegraphics{photo.png} \color{url(x)}{y}$",
        r"$\def\a{\a\a\a\a}\a$ $$\frac{$$ </div></td></table>",
        "half of an emoji: \ud83d",
        '```"><script>\nx\n```',
    ],
)
def test_nothing_in_an_argument_runs_loads_or_reads_a_file(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("L", (1, 1)).save("photo.png")
    (box,) = page(text).contents
    assert box.text.strip() and not box.select("script, style, img, a, mglyph")
    assert {name for tag in box.find_all() for name in tag.attrs} <= {"display", "mathvariant"}


@pytest.mark.slow
def test_marking_reports_a_solver_call_and_has_none_of_the_teachers_answers(cells):
    answers = {
        "5 puzzle": "from teachkit.lights import Game\n"
        "answer_5 = Game.grid(3, 4).solve(puzzle_5).best",
        "8 puzzle": "from teachkit.course.homework.questions.puzzles import PUZZLES\n"
        "answer_8 = PUZZLES['8'].solve(puzzle_8)",
    }
    for column, source in answers.items():
        cells[place(cells, column)].source = source
    marked = mark_notebook(ASSIGNMENT, "ada", json.dumps({"cells": cells}).encode())
    (flag,) = marked.flags
    assert flag.startswith("5 puzzle") and "solve" in flag
    assert [marked.scores[column].marks for column in answers] == [4, 0]
    assert json.loads(json.dumps(asdict(marked)))["flags"] == [flag]
