"""What is typed during a lecture stays out of the students' copy, and the teacher's is solved."""

import copy
import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from teachkit.course import answers
from teachkit.course.answers import reset_exercises, solve_exercises
from teachkit.course.modules import own_modules
from teachkit.course.pages.cells import cell_html
from teachkit.course.run import notebook_bytes, read_notebook
from teachkit.course.stages import STUDENTS, TEACHERS, run
from teachkit.errors import InputError
from tests.running import NOTEBOOKS, text_of, with_solutions

MANUAL = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
WEEK3 = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[0]
OURS, THEIRS = "from teachkit.exercises.lesson02 import exercises", "from week3 import exercises"
MASK, BOARDS = "exercises.mask_acd.check(mask_acd)", "exercises.boards.check(boards)"
MIRROR = 'def mirror(board):\n    """Flip it."""\n    '
NOTES = {"slideshow": {"slide_type": "notes"}}


def named(label, source):
    return new_code_cell(source, metadata={"exercise": label})


def notebook_of(cells):
    def cell(it):
        return (new_markdown_cell if it.startswith("#") else new_code_cell)(it)

    return new_notebook(cells=[cell(it) if isinstance(it, str) else it for it in cells])


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def for_students(notebook):
    for stage in STUDENTS:
        if stage is not run:
            stage(notebook, Path("a.ipynb"))
    return notebook


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson_is_solved_and_set_again_with_nothing_else_changed(path):
    lesson = read_notebook(path)
    solve_exercises(notebook := copy.deepcopy(lesson), path)
    assert notebook == with_solutions(lesson)
    reset_exercises(notebook, path)
    assert notebook == lesson


@pytest.mark.parametrize(
    "typed",
    [
        [named("lesson02.mask_acd", "mask_acd = 13"), MASK],
        [named("lesson02.mask_acd", "mask_acd = 13 and a half"), MASK],
        [named("lesson02.mask_acd", "mask_acd = ...  # 13"), MASK],
        [named("lesson02.mask_acd", "mask_acd = ..."), "%time mask_acd = 13", MASK],
        [named("lesson02.mask_acd", "mask_acd = ..."), MASK, "mask_acd = 13\nprint(mask_acd)"],
        [named("lesson02.mask_acd", "mask_acd = 12"), named("lesson02.mask_acd", "13"), MASK],
        [named("lesson02.mask_acd", "mask_acd = ..."), "exercises.mask_acd.check(13)"],
        [named("lesson02.mask_acd", ""), "guess = 13", "exercises.mask_acd.check(guess)"],
        [named("lesson02.mask_acd", ""), new_code_cell("mask_acd = 13", metadata=NOTES), MASK],
        ["mask_acd = 13", MASK, "exercises.mask_acd.solution()"],
        ["exercises.mask_acd.check(0b1101)"],
    ],
)
def test_wherever_a_lessons_answer_is_typed_it_is_taken_out(typed):
    notebook = for_students(notebook_of([OURS, "## Exercise", *typed, "## Next", "mask_acd = 0"]))
    assert sources(notebook) == [
        OURS,
        "## Exercise",
        "mask_acd = ...",
        MASK,
        "## Next",
        "mask_acd = 0",
    ]


@pytest.mark.parametrize(
    "typed, expected",
    [
        (["boards = ...  # a number", BOARDS], None),
        ([new_code_cell("boards = 12", metadata={"tags": ["publish"]}), BOARDS], None),
        ([named(3.1, "x = 1")], None),
        (["x = 1", "x.y.check(x)"], None),
        (["n = 6\nboards = 2**n", BOARDS], ["boards = ...", BOARDS]),
        ([named("week3.boards", "boards = 64")], ["boards = ..."]),
        ([f"boards = 64\n{BOARDS}"], [f"boards = ...\n{BOARDS}"]),
        (["exercises.boards.check(64)"], ["exercises.boards.check(...)"]),
        (
            [f"import math\n{MIRROR}return board\n    ...", "exercises.mirror.check(mirror)"],
            [f"import math\n\n{MIRROR}...", "exercises.mirror.check(mirror)"],
        ),
        (
            ["a = 64", "exercises.boards.check(a)", "a = 'S#T'", "exercises.locked_out.check(a)"],
            ["a = ...", "exercises.boards.check(a)", "a = ...", "exercises.locked_out.check(a)"],
        ),
        (
            ["boards = 64\na = 'S#T'", BOARDS, "exercises.locked_out.check(a)"],
            ["boards = ...\n\na = ...", BOARDS, "exercises.locked_out.check(a)"],
        ),
    ],
)
def test_a_teachers_own_exercise_is_made_a_stub(typed, expected):
    notebook = for_students(notebook_of([THEIRS, *typed]))
    assert sources(notebook)[1:] == (expected or sources(notebook_of(typed)))


def test_exercises_that_a_notebook_makes_are_run_but_not_shown():
    worked = f"{MIRROR}return board[::-1]"
    made = "exercises = Exercises(Function('mirror', 'Flip', worked=mirror, cases=[[1]]))"
    notebook = for_students(notebook_of([worked, made, worked, "exercises.mirror.check(mirror)"]))
    assert sources(notebook)[:3] == [worked, made, f"{MIRROR}..."]
    assert [bool(cell_html(cell, Path())) for cell in notebook.cells] == [False, False, True, True]


def test_an_answer_typed_into_the_original_lesson_is_taken_out_too(tmp_path, monkeypatch):
    notebook = notebook_of([OURS, named("lesson02.mask_acd", "mask_acd = 13"), MASK])
    (tmp_path / "a.ipynb").write_bytes(notebook_bytes(notebook))
    monkeypatch.setattr(answers, "shipped_lessons", lambda: tmp_path)
    monkeypatch.setattr(answers, "_course_stubs", answers._course_stubs.__wrapped__)
    assert sources(for_students(notebook)) == [OURS, "mask_acd = ...", MASK]


@pytest.fixture
def week3(tmp_path):
    (tmp_path / "week3.py").write_text(WEEK3, encoding="utf-8")
    return tmp_path / "a.ipynb"


def test_no_output_gives_an_answer_away_and_a_cell_that_needed_it_does_not_stop_the_rest(week3):
    notebook = notebook_of([THEIRS, "boards = 2**6", BOARDS, "print(boards * 1111)", "'end'"])
    for stage in STUDENTS:
        stage(notebook, week3)
    assert [text_of(cell)[:1] for cell in notebook.cells] == ["", "", "○", "", "'"]
    assert not re.search(rb"2\*\*6|71104", notebook_bytes(notebook))


@pytest.mark.parametrize("opening", [THEIRS, WEEK3], ids=["in a module", "in a cell"])
def test_a_teachers_own_exercises_are_solved(week3, opening):
    cells = [
        *(opening, named("week3.boards", "boards = ..."), BOARDS),
        *("mine = ...", "exercises.locked_out.check(mine)"),
        *(f"{MIRROR}...", "exercises.mirror.check(mirror)", "exercises.progress()"),
    ]
    notebook = notebook_of(cells)
    for stage in TEACHERS:
        stage(notebook, week3)
    assert text_of(notebook.cells[-1]).startswith("3 of 3")


def test_a_cell_that_names_no_exercise_is_reported(week3):
    with pytest.raises(InputError, match=r"a\.ipynb.*week3\.bords"):
        solve_exercises(notebook_of([named("week3.bords", "boards = ...")]), week3)


def test_the_modules_that_a_notebook_imports_are_found_and_no_others(tmp_path):
    used = {
        "week3.py": b"import numpy, kit.boards",
        "kit/__init__.py": b"",
        "kit/boards.py": b"def f():\n    from . import rules\n    import week3",
        "kit/rules.py": b"",
    }
    (tmp_path / "kit").mkdir()
    for name, data in {**used, "exam.py": b"", "kit/marks.py": b""}.items():
        (tmp_path / name).write_bytes(data)
    assert own_modules(notebook_of([f"%time 1\n{THEIRS}"]), tmp_path) == used
