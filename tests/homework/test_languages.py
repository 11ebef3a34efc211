"""A Russian class, and one that mixes languages."""

import re
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from teachkit.checker.function import judge_outcomes
from teachkit.checker.trials import right_result
from teachkit.course.homework import reports
from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.likeness import alike
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.sheets import sheet, stubs
from teachkit.course.homework.written import cells_of, passages, wording
from teachkit.errors import InputError
from teachkit.exercises import Outcome
from teachkit.exercises.homework.forms import FORMS
from teachkit.language import say, speaking
from tests.homework.students import solved
from tests.homework.week import ARGUMENT, FUNCTION, PUZZLE, Week
from tests.russian import english_in

MOODLE = "Идентификатор,Полное имя,Оценка\nУчастник 11,Лена Ким,\nУчастник 12,Пётр Орлов,\n"
PETR = "Идентификатор,Полное имя,Оценка\nУчастник 12,Пётр Орлов,\n"


def language(page):
    return BeautifulSoup(page, "html.parser").html["lang"]


def test_every_question_is_in_russian_and_is_not_taken_for_an_answer(russian):
    student = {"name": "Лена", "puzzles": dict.fromkeys(PUZZLES, "")}
    assignment = Assignment("", list(PUZZLES), {"1": student})
    notebook, questions = sheet(assignment, "1"), assignment.questions()
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    prose += [say(point) for _, scheme in ARGUMENTS.values() for point in scheme]
    prose += [say(it.properties) for it in PUZZLES.values()]
    prose += [FORMS["2b"].draw("[2, 100, 3, 4, 5]").svg]
    assert english_in(" ".join(prose)) == []
    for head, docstring, _ in (stubs(it).split('"""') for it in questions if it.worked):
        assert set(english_in(docstring)) <= set(re.findall(r"\w+", head))
    assert list(passages(wording(questions), cells_of(nbformat.writes(notebook).encode()))) == []


def test_a_folder_remembers_its_language(week):
    said = week.assign(MOODLE, "--lang", "ru", "--paper")
    said += week.assign(MOODLE + "Участник 13,Ия Ро,\n")
    said += week.mark({"1.ipynb": week.work("11", 2, 4, "Так."), "2.pdf": b"%PDF"})
    week.type("11", {ARGUMENT: "2,5"})
    said += week.mark()
    assert week.standings == {"11": ("marked", 8.5), "12": ("missing", 0), "13": ("missing", 0)}
    pages = [path.read_text() for path in week.folder.rglob("*.html")]
    assert len(pages) == 8 and set(map(language, pages)) == {"ru"}
    shown = " ".join([said, *pages, *(row["note"] for row in week.rows.values())])
    assert english_in(re.sub(r"урок 5, «.*?»|\S*/\S+ ?:", "", shown.replace("</", " </"))) == []
    assert "8,5" in week.page("feedback/11")


def test_a_sheet_in_a_second_language_disturbs_nothing(week):
    week.assign(MOODLE)
    week.mark({"1.ipynb": week.work("11")})
    week.type("11", {FUNCTION: "1"})
    before = week.files()
    week.assign(PETR, "--lang", "ru")
    (new,) = week.files().keys() - before.keys()
    changed = {path.name for path, data in before.items() if path.read_bytes() != data}
    assert changed == {"assignment.json", "roster-as-assigned.csv", "sheets.zip"}
    first = week.folder / "students/12/homework.ipynb"
    assert new == first.parent / "ru" / first.name
    english, russian = (nbformat.read(it, 4) for it in (first, new))
    assert english.metadata == russian.metadata and english.cells[3] == russian.cells[3]
    week.assign(MOODLE)
    zipped = zipfile.ZipFile(week.teacher / "sheets.zip")
    assert zipped.read(zipped.namelist()[1]) == new.read_bytes()
    for words in (), ("--lang", "ru"), ():
        week.command("mark", week.folder, *words)
        pages = map(week.page, ("class", "feedback/11", "feedback/12"))
        assert list(map(language, pages)) == ["ru" if words else "en", "en", "ru"]
        assert week.standings["11"] == ("marked", 5)


def test_a_copied_scheme_is_seen_in_either_language():
    assignment = Assignment("", ["5"], {"1": {"name": "", "puzzles": {"5": ""}}})
    with speaking("ru"):
        notebook = sheet(assignment, "1")
        notebook.cells[-1].source = " ".join(map(say, ARGUMENTS["5"][1])).replace("ё", "е")
    assert list(alike(assignment, {"1": nbformat.writes(notebook).encode()})) == ["1"]


def test_cyrillic_letters_are_read_as_they_look_or_are_named(week):
    assert FORMS["2b"].read("АвС") == "ABC" and FORMS["3"].read("аbСе") == "abce"
    with pytest.raises(InputError, match="Г is a Cyrillic"):
        FORMS["1"].read("RRГ")
    week.assign(MOODLE)
    code = Assignment.read(week.teacher).code("12")
    retyped = code.translate(str.maketrans("Kace", "Касе"))
    week.mark({"1.ipynb": week.work("12").replace(code.encode(), retyped.encode())})
    assert week.standings["12"] == ("marked", 8)


def test_a_section_goes_by_its_heading_in_the_readers_edition(russian, tmp_path, monkeypatch):
    question = Assignment("", ["6"]).questions()[0]
    for code, title in ("en", PUZZLES["6"].section), ("ru", "Ведущие элементы"):
        cells = [nbformat.v4.new_markdown_cell(it) for it in ("## 1", f"### {title}\n\n.")]
        (tmp_path / code).mkdir()
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / code / "06_a.ipynb")
    monkeypatch.setattr(
        reports, "shipped_lessons", lambda: tmp_path / reports.language.current_language()
    )
    assert "Ведущие элементы" in reports._section(question)


@pytest.mark.slow
def test_the_same_work_earns_the_same_in_either_language(tmp_path, capsys):
    week = Week(tmp_path / "week", capsys)
    week.assign(PETR)
    week.assign(MOODLE, "--lang", "ru")  # Пётр gets both, and hands in the English one
    answers = {
        PUZZLE: "1 / 0\nanswer_5 = '1000/0000/0000'",
        FUNCTION: "from teachkit.exercises.homework.forms import FORMS\n"
        "def after_presses(board, presses): return FORMS['1'].read('?')",
    }
    week.mark(
        {
            f"{id}.ipynb": nbformat.writes(solved(week.folder, id, answers)).encode()
            for id in ("11", "12")
        }
    )
    assert set(week.standings.values()) == {("marked with errors", 0)}
    week.mark()  # from the results that were kept
    assert week.rows["11"]["note"] == week.rows["12"]["note"] != ""
    lena, petr = (BeautifulSoup(week.page(f"feedback/{id}"), "html.parser") for id in ("11", "12"))
    assert (lena.html["lang"], petr.html["lang"]) == ("ru", "en")
    assert set(english_in(lena.li.text)) == {"ZeroDivisionError"}
    errors = [re.search("InputError: (.*)", it.text)[1] for it in (lena, petr)]
    assert [bool(re.search("[а-я]", it)) for it in errors] == [True, False]


def test_the_class_page_names_a_general_mistake_in_russian(russian):
    task = FUNCTIONS["1"].exercise
    outcomes = [(case, Outcome(right_result(task, case) - 1)) for case in task._cases]
    name = judge_outcomes(task, outcomes)[1].mistake
    assert name and not english_in(say(str(name)))
