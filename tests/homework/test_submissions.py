"""Every file goes to the right student, or is listed with its reason."""

import tracemalloc
import zipfile
from pathlib import Path

import pytest

from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.senders import Senders
from teachkit.course.homework.submissions import handed_in, take_in
from tests.homework.week import Week, zipped

NAMES = {"3": "Ada Byrne", "2026": "Bo Chen", "5102": "Ким Лена Ивановна", "j_doe": "Jo Doe"}
ROSTER = "id,name\n" + "\n".join(map(",".join, NAMES.items()))


@pytest.fixture
def week(week):
    week.assign(ROSTER)
    return week


@pytest.mark.parametrize(
    "path, sender",
    [
        ("3.zip/homework.ipynb", None),
        ("in/3/homework (3).ipynb", None),
        ("in/2026-10-05/homework.ipynb", None),
        ("autumn 2026/hw_2026_10_05.ipynb", None),
        ("3.zip/2026/Ada Byrne/hw.ipynb", "3"),
        ("in/surname_LATE_5102_90002_homework-1.ipynb", "5102"),
        ("in/byrneada_77001_90002_Jo Doe.ipynb", "3"),
        ("in/chenbo_2026_90002_Jo Doe_4_assignsubmission_file.ipynb", "2026"),
        ("in/Лена Ким_4417_assignsubmission_file/Jo Doe.ipynb", "5102"),
        ("in/An Auditor_3_assignsubmission_file_/Bo Chen.ipynb", None),
        ("in/Week 3_j_doe_attempt_2026-10-05-10-52-33_5102.ipynb", "j_doe"),
        ("in/bo chen/j_doe.ipynb", "2026"),
        ("in/homework_5102.ipynb", "5102"),
        ("in/J_DOE.ipynb.txt", "j_doe"),
        ("in/" + "Ким Лена".encode().decode("cp866") + "/hw.ipynb", "5102"),  # zipped on a Mac
    ],
)
def test_who_a_path_says_sent_it(path, sender):
    students = {id: {"name": name} for id, name in NAMES.items()}
    assert Senders(students, [(path, "j_doe")]).of(path, "j_doe") == sender


@pytest.mark.parametrize("name, folder", [("3.zip", ""), ("in", "2026/"), ("Jo Doe.zip", "3/")])
def test_a_batch_is_not_from_the_student_whom_its_name_resembles(week, name, folder):
    week.mark({f"{folder}{n}0.ipynb": week.work(id) for n, id in enumerate(NAMES, 1)}, name)
    assert set(week.standings.values()) == {("marked", 8)}


def test_anothers_sheet_counts_for_neither(week):
    said = week.mark({"2026/hw.ipynb": week.work("2026", 2, 0), "3/hw.ipynb": week.work("2026")})
    assert (week.standings["2026"], week.standings["3"]) == (("marked", 2), ("wrong sheet", 0))
    assert "inbox/3/hw.ipynb" in said and "2026" not in week.page("feedback/3").split("<main>")[1]


def test_russian_names_in_a_zip_from_windows(week):
    packed = zipped({"########\\hw.ipynb": week.work("3"), "ada.ipynb": week.work("3", 0, 0)})
    said = week.mark(packed.replace(b"########", "Ким Лена".encode("cp866")), "in.zip")
    assert (week.standings["3"], week.standings["5102"]) == (("marked", 0), ("wrong sheet", 0))
    assert "Ким Лена/hw.ipynb" in said


def test_of_two_files_from_nobody_knows_whom_the_better_counts_until_it_is_withdrawn(week):
    said = week.mark({"one.ipynb": week.work("3", 2, 0), "two.ipynb": week.work("3")})
    assert week.standings["3"] == ("several versions", 8)
    assert all("one.ipynb" in it and "two.ipynb" in it for it in (said, week.rows["3"]["note"]))
    (week.teacher / said.split("kept as ")[1].split(")")[0]).unlink()
    week.mark()
    assert week.standings["3"] == ("marked", 2)


def test_neither_a_venv_nor_a_damaged_member_hides_later_students(week):
    files = {f"Ada Byrne/.venv/lib/{n}.py": "" for n in range(10_100)}
    files |= {"Ada Byrne/hw.ipynb": week.work("3"), "Bo Chen/hw.ipynb": week.work("2026", 4, 3)}
    files |= {"Jo Doe/hw.zip": b"PK", "Jo Doe/hw.pdf": b"%PDF", "z.ipynb": week.work("5102")}
    packed = zipped(files, zipfile.ZIP_STORED).replace(b"(4, 3, ", b"(4, 4, ")
    said = week.mark(packed, "in.zip")
    statuses = [it[0] for it in week.standings.values()]
    assert statuses == ["marked", "unreadable", "marked", "unreadable"]
    for path in "Bo Chen/hw.ipynb", "Jo Doe/hw.zip", "Jo Doe/hw.pdf":
        assert path in said and path in week.page("class")
    assert week.page("class").count(".venv") == 1


@pytest.mark.slow
def test_a_zip_that_unpacks_to_a_gigabyte_costs_little_and_starves_nobody(week):
    three = zipped({f"{n}.ipynb": b" " * 29_000_000 for n in range(3)})
    bomb = zipped({"all.zip": zipped({f"{n}.zip": three for n in range(12)})})
    tracemalloc.start()
    said = week.mark(
        {"Ada Byrne.zip": bomb, "z.zip": zipped({"z.ipynb": week.work("2026")})}, "a.zip"
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000_000 and "all.zip" in said
    assert (week.standings["3"], week.standings["2026"]) == (("unreadable", 0), ("marked", 8))


def test_a_lesson_sent_by_mistake_is_not_the_homework(week, tmp_path):
    lessons = Path(__file__).parents[2] / "notebooks"
    week.mark({"Ada Byrne/hw.ipynb": next(lessons.glob("05_*")).read_bytes()})
    assert week.rows["3"]["status"] == "wrong sheet"
    take_in(Assignment("secret", list(PUZZLES)), tmp_path / "all", lessons)
    files = handed_in(tmp_path / "all")
    assert len(files) > 12 and [it.path for it in files if it.digest] == []


def test_the_wrong_folder_is_refused_and_a_link_is_not_followed(week, tmp_path):
    (other := Week(tmp_path / "week4", week.capsys)).assign("id\na\nb\nc\nd\ne")
    files = week.files()
    week.mark({f"{id}.ipynb": other.work(id) for id in "abcde"}, status=2)
    week.mark(b"PK, and then the download stopped", "in.zip", status=2)
    for top in tmp_path, week.folder, tmp_path / "nothing":
        week.command("mark", week.folder, top, status=2)
    assert week.files() == files
    (tmp_path / "real.ipynb").write_bytes(week.work("3"))
    (inbox := tmp_path / "in").mkdir()
    (inbox / "x\x1b[2J.ipynb").symlink_to(tmp_path / "real.ipynb")
    said = week.command("mark", week.folder, inbox)
    assert "link" in said and "\x1b" not in said and week.rows["3"]["status"] == "missing"
