"""`teachkit update`, on copies that the releases made."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from teachkit.cli import main
from teachkit.course import lessons
from teachkit.course.lessons import copy_lessons, notebooks_in, old_copy_notice, shipped_lessons
from teachkit.course.run import notebook_bytes, read_notebook, run_notebook
from teachkit.course.update import update, update_imports
from teachkit.errors import InputError
from tests.browser.lab import write_notebook
from tests.running import text_of

THIRD = "03_compress_then_dijkstra.ipynb"
FOURTH, A_STAR = "04_four_robots.ipynb", "04b_a_star.ipynb"
BOUND = "def steps_at_least(maze, positions, mask):\n    return 0  # mine"


@pytest.fixture
def old(tmp_path, release):
    return shutil.copytree(release / "notebooks", tmp_path / "мой курс")


def files(folder):
    return {path.name: path.read_bytes() for path in notebooks_in(folder)}


def test_an_untouched_copy_is_called_old_and_becomes_the_new_course(old, capsys):
    before = files(old)
    assert main(["copy", str(old)]) == 0
    assert capsys.readouterr().out.count("teachkit update") == 1
    assert main(["update", str(old)]) == 0
    kept = files(old / "before-update-1")
    assert THIRD in kept and kept.items() <= before.items()
    assert files(old).items() >= {name: files(shipped_lessons())[name] for name in kept}.items()
    assert not old_copy_notice(old) and "nothing to update" in update(old)[0]


def test_answers_edits_and_own_cells_come_over_and_still_run(old):
    theirs = read_notebook(old / THIRD)
    for cell in theirs.cells:
        if cell.metadata.get("exercise") == "lesson03.cheapest_cost":
            cell.source = "cheapest_cost = 11  # моё"
            at = theirs.cells.index(cell)
        cell.source = cell.source.replace("## Which key first?", "## Which key first, class?")
    own = [new_markdown_cell("My note"), new_code_cell("print(heap_pop([4]), Corridors.__name__)")]
    theirs.cells[at + 1 : at + 1] = own
    del theirs.cells[0]
    (old / THIRD).write_bytes(notebook_bytes(theirs))

    update(old)
    assert (old / "before-update-1" / THIRD).read_bytes() == notebook_bytes(theirs)
    new = read_notebook(old / THIRD)
    sources = [cell.source for cell in new.cells]
    at = sources.index("cheapest_cost = 11  # моё")
    assert sources[at + 1 : at + 3] == [cell.source for cell in own]
    assert any("first, class?" in source for source in sources)
    assert sources[0] == read_notebook(shipped_lessons() / THIRD).cells[0].source
    run_notebook(new, old / THIRD)
    assert new.cells[at + 2].outputs[0].text == "4 Corridors\n"
    assert text_of(new.cells[at + 3]).startswith("✓")
    assert not old_copy_notice(old)


def name_of(label):
    return label.partition(".")[2]


@pytest.mark.parametrize("commit, count", [("394a23a", 53), ("6a90f8a", 62)])
def test_every_answer_of_every_old_lesson_is_beside_its_exercise(released, tmp_path, commit, count):
    old = shutil.copytree(released(commit) / "notebooks", tmp_path / "old")
    answers = {}
    for path in notebooks_in(old):
        theirs = read_notebook(path)
        for cell in theirs.cells:
            if label := cell.metadata.get("exercise"):
                cell.source = answers[label] = f"# my answer to {label}"
        path.write_bytes(notebook_bytes(theirs))
    update(old)
    cells = [cell for path in notebooks_in(old) for cell in read_notebook(path).cells]
    now = {(name_of(cell.metadata.get("exercise", "")), cell.source) for cell in cells}
    assert len(answers) == count
    assert {(name_of(label), source) for label, source in answers.items()} <= now
    assert sum(cell.source in answers.values() for cell in cells) == count
    assert not old_copy_notice(old)


@pytest.fixture
def fourth(tmp_path, released):
    """A copy of 1.0's lesson 4, with an answer and a note at the exercise that is now in 4b."""
    theirs = read_notebook(released("6a90f8a") / "notebooks" / FOURTH)
    at = [cell.metadata.get("exercise") for cell in theirs.cells].index("lesson04.steps_at_least")
    theirs.cells[at].source = BOUND
    theirs.cells.insert(at + 2, new_markdown_cell("My note"))
    (tmp_path / FOURTH).write_bytes(notebook_bytes(theirs))
    return tmp_path


def sources_of(path):
    return [cell.source for cell in read_notebook(path).cells]


@pytest.mark.parametrize("has_new_lesson", [False, True])
@pytest.mark.parametrize("is_retyped", [False, True])
def test_an_answer_follows_its_exercise_to_another_lesson(fourth, has_new_lesson, is_retyped):
    if is_retyped:
        theirs = read_notebook(fourth / FOURTH)
        theirs.cells[sources_of(fourth / FOURTH).index(BOUND)] = new_code_cell(BOUND)
        (fourth / FOURTH).write_bytes(notebook_bytes(theirs))
    if has_new_lesson:  # as `teachkit lab` leaves it
        shutil.copy(shipped_lessons() / A_STAR, fourth)
    assert any(f"{A_STAR}, with 2 of your cells" in line for line in update(fourth))
    sources = sources_of(fourth / A_STAR)
    at = sources.index(BOUND)
    assert read_notebook(fourth / A_STAR).cells[at].metadata.exercise == "lesson04b.steps_at_least"
    assert "steps_at_least.check" in sources[at + 1] and sources[at + 2] == "My note"
    imports = [source for source in sources if "import exercises" in source]
    assert "pack, unpack" in imports[0] and "lesson04b" in imports[1]
    assert sources_of(fourth / FOURTH) == sources_of(shipped_lessons() / FOURTH)
    assert (fourth / "before-update-1" / A_STAR).exists() == has_new_lesson
    assert "nothing to update" in update(fourth)[0]


def test_a_moved_answer_does_not_override_a_newer_one(fourth):
    theirs = read_notebook(shipped_lessons() / A_STAR)
    at = [cell.metadata.get("exercise") for cell in theirs.cells].index("lesson04b.steps_at_least")
    theirs.cells[at].source = "# newer"
    (fourth / A_STAR).write_bytes(notebook_bytes(theirs))
    update(fourth)
    sources = sources_of(fourth / A_STAR)
    assert sources[sources.index(BOUND) + 1] == "# newer"


def test_an_answer_stays_where_it_was_if_its_new_lesson_cannot_be_read(fourth):
    (fourth / A_STAR).write_text("damaged")
    update(fourth)
    assert {BOUND, "My note"} <= set(sources_of(fourth / FOURTH))
    assert (fourth / A_STAR).read_text() == "damaged"


def test_a_later_correction_arrives_beside_the_readers_edit_of_that_cell(tmp_path, monkeypatch):
    def write(folder, *sources):
        notebook = read_notebook(shipped_lessons() / THIRD)
        notebook.cells = [new_markdown_cell(each, id=f"c{n}") for n, each in enumerate(sources)]
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "a.ipynb").write_bytes(notebook_bytes(notebook))

    write("shipped", "# A", "wrong")
    monkeypatch.setattr(lessons, "shipped_lessons", lambda: tmp_path / "shipped")
    monkeypatch.setattr("teachkit.course.update.shipped_lessons", lessons.shipped_lessons)
    copy_lessons(tmp_path / "mine")
    write("mine", "# A", "wrong, I think")
    assert not old_copy_notice(tmp_path / "mine")
    write("shipped", "# A", "right")
    update(tmp_path / "mine")
    cells = read_notebook(tmp_path / "mine" / "a.ipynb").cells
    assert [cell.source for cell in cells] == ["# A", "right", "wrong, I think"]


def test_a_damaged_or_read_only_file_loses_nothing(old, tmp_path):
    (old / "primer.ipynb").write_text("{")
    (old / THIRD).chmod(0o444)
    before = files(old)
    with pytest.raises(InputError, match="read-only"):
        update(old)
    assert files(old) == before
    (old / THIRD).chmod(0o644)
    assert any("primer.ipynb" in line for line in update(old))
    assert (old / "primer.ipynb").read_text() == "{"
    with pytest.raises(InputError, match="no lessons"):
        update(tmp_path)


@pytest.fixture
def third(tmp_path, release, monkeypatch):
    """A copy of the first release's third lesson, in a course that has no other."""
    for name, source in ("shipped", shipped_lessons()), ("mine", release / "notebooks"):
        (tmp_path / name).mkdir()
        shutil.copy(source / THIRD, tmp_path / name)
    for module in "lessons", "update":
        monkeypatch.setattr(
            f"teachkit.course.{module}.shipped_lessons", lambda: tmp_path / "shipped"
        )
    return tmp_path / "mine" / THIRD


@pytest.mark.parametrize("above", [0, 1], ids=["in its place", "above the question"])
def test_an_answer_in_a_new_cell_takes_the_place_of_the_deleted_stub(third, above):
    theirs, label = read_notebook(third), "lesson03.cheapest_cost"
    at = [cell.metadata.get("exercise") for cell in theirs.cells].index(label)
    del theirs.cells[at]
    typed = ["eleven = 11", "cheapest_cost = eleven", "print(cheapest_cost)"]
    theirs.cells[at - above : at - above] = map(new_code_cell, typed)
    third.write_bytes(notebook_bytes(theirs))
    update(third.parent)
    cells = read_notebook(third).cells
    assert [cell.source for cell in cells if cell.source in typed] == typed
    assert [it.source for it in cells if it.metadata.get("exercise") == label] == [typed[1]]
    assert not any("cheapest_cost = ..." in cell.source for cell in cells)


def test_rewritten_imports_are_not_taken_for_the_readers_edits(third):
    own = third.with_name("Untitled.ipynb")
    write_notebook(own, ["from teachkit.maze.heap import heap_pop"])
    before = files(third.parent)
    assert update_imports(third.parent) and not update_imports(third.parent)
    assert files(third.parent / "before-update-1") == before
    exec(read_notebook(own).cells[0].source, {})
    assert old_copy_notice(third.parent)
    update(third.parent)
    assert third.read_bytes() == (shipped_lessons() / THIRD).read_bytes()


def test_what_a_killed_update_left_is_cleared_away(third):
    (third.parent / "before-update-1").mkdir()
    for folder in third.parent, third.parent / "before-update-1":
        (folder / ".0123abcd.draft").write_text("half")
    update(third.parent)
    left = {path.name for path in third.parent.rglob("*")}
    assert left == {THIRD, ".lessons.json", "before-update-1"}


@pytest.mark.parametrize("recorded", [True, False])
def test_a_copy_changes_language_with_its_work_and_then_keeps_it(tmp_path, recorded):
    assert main(["copy", str(tmp_path)]) == 0
    if not recorded:  # as if the lessons had been downloaded
        (tmp_path / ".lessons.json").unlink()
    theirs = read_notebook(tmp_path / THIRD)
    answer = next(cell for cell in theirs.cells if "exercise" in cell.metadata)
    answer.source += "\n# mine"
    next(cell for cell in theirs.cells if cell.cell_type == "code").source += "\nimport math"
    (tmp_path / THIRD).write_bytes(notebook_bytes(theirs))
    english = files(tmp_path)

    assert main(["copy", str(tmp_path), "--lang", "ru"]) == 2 and files(tmp_path) == english
    assert main(["update", str(tmp_path), "--lang", "ru"]) == 0
    russian = files(shipped_lessons())
    assert files(tmp_path / "before-update-1") == english != russian
    assert {name for name, data in files(tmp_path).items() if data != russian[name]} == {THIRD}
    text = "\n".join(sources_of(tmp_path / THIRD))
    assert answer.source in text and "import math" in text and 'set_language("en")' not in text

    (tmp_path / FOURTH).unlink()
    assert main(["update", str(tmp_path)]) == 0
    assert (
        files(tmp_path)[FOURTH] == russian[FOURTH] and not (tmp_path / "before-update-2").exists()
    )


def test_a_released_copy_becomes_russian(old):
    assert main(["update", str(old), "--lang", "ru"]) == 0
    assert files(old) == files(shipped_lessons()) and shipped_lessons().name == "ru"
