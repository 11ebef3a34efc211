"""Every lesson's exercises, in their real notebook: untouched, and with the worked solutions."""

import importlib
import re
from pathlib import Path

import pytest

from teachkit.course.run import read_notebook
from teachkit.exercises import Construction, judge
from tests.running import OPTIONAL, learner_cells, marks, text_of

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = [
    path
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
    if path.name[:2] != "00" and (path.name not in OPTIONAL or learner_cells(read_notebook(path)))
]

pytestmark = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def module_of(path):
    return "lesson" + (path.name[:2] if path.name in OPTIONAL else path.name.split("_")[0])


def exercises_of(path):
    """The exercises in a notebook's file, but for those that another notebook sets."""
    others = [other for other in LESSONS if other != path and module_of(other) == module_of(path)]
    cells = [cell for other in others for cell, _ in learner_cells(read_notebook(other))]
    taken = {cell.metadata.exercise.partition(".")[2] for cell in cells}
    exercises = importlib.import_module(f"teachkit.exercises.{module_of(path)}").exercises
    return [exercise for exercise in exercises if exercise.name not in taken]


def test_each_exercise_has_its_cells_its_hints_and_its_reasoning(path):
    exercises, cells = exercises_of(path), learner_cells(read_notebook(path))
    assert 3 <= len(exercises) <= 6 or path.name in OPTIONAL
    labels = [f"{module_of(path)}.{exercise.name}" for exercise in exercises]
    assert [cell.metadata.get("exercise") for cell, _ in cells] == labels
    for exercise, (_, check) in zip(exercises, cells, strict=True):
        assert f"exercises.{exercise.name}.check(" in check.source
        assert exercise.hints and exercise.reasoning


def test_nothing_is_given_away(path):
    notebook = read_notebook(path)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert not re.search(r"^[^#\n]*\.(hint|solution)\(\)", cell.source, re.MULTILINE)
    assert set(marks(notebook).values()) == {"○"}


def test_no_puzzle_on_the_page_is_accepted_as_the_learners_own(path):
    texts = set()
    for cell in read_notebook(path).cells:
        texts |= set(re.findall(r'(?<=""")[^"]+(?=""")|(?<=["`])[^"`\s]+(?=["`])', cell.source))
    puzzles = [text for text in texts if re.search(r"[@S].*[a-zT.#]|[01]{4}", text, re.DOTALL)]
    for exercise in exercises_of(path):
        if isinstance(exercise, Construction):
            assert [text for text in puzzles if judge(exercise, text).passed] == [], exercise.name


def test_stubs_are_not_done_and_worked_solutions_pass(path, run_of):
    run = run_of(path)
    assert set(marks(run.fresh).values()) == {"○"} and set(marks(run.solved).values()) == {"✓"}
    for exercise, (_, check) in zip(exercises_of(path), learner_cells(run.solved), strict=True):
        if getattr(exercise, "draw", None):
            assert len(check.outputs) >= 2, f"{exercise.name} drew nothing"
    everything = "\n".join(text_of(cell) for cell in run.solved.cells if cell.cell_type == "code")
    assert "{0} of {0}".format(len(exercises_of(path))) in everything
