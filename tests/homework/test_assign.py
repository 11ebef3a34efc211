import pytest

from teachkit.cli import main
from teachkit.course.homework.assign import assign
from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.roster import read_roster
from teachkit.errors import InputError


@pytest.fixture
def roster(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return path

    return write


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Лена Ким\nb2,\n",
        "\ufeffID;Name\r\n007;Лена Ким\r\n;\r\n\r\nb2;\r\n",
        'Group 3, autumn\n\nName,Id,email\n"Лена  Ким", 007 ,a@b\n,b2,\n,,\n',
        "sep=;\nid ;ФИО\n007;Лена Ким\nb2\nИтого:;",
        "id\tname\r007\tЛена Ким\rb2\t\r",
    ],
)
def test_a_roster_is_read_as_it_was_saved(roster, text):
    students = read_roster(roster(text)).students({})
    assert {it.id: it.name for it in students} == {"007": "Лена Ким", "b2": ""}


@pytest.mark.parametrize(
    "text, encoding, cause",
    [
        ("id\na1\nA1", "utf-8", "twice"),
        ("name\nAda", "utf-8", "no column"),
        ("id,name\n,Ada", "utf-8", "no id"),
        ("id,name", "utf-8", "no students"),
        ("id;name\n1;Лена", "cp1251", "UTF-8"),
        ("id,name\n1,Ada", "utf-16-le", "UTF-8"),
        ('id,name\n1,"Ada\n2,Bo\n', "utf-8", "quote"),
    ],
)
def test_a_bad_roster_is_refused_and_nothing_is_written(
    roster, tmp_path, capsys, text, encoding, cause
):
    assert main(["assign", str(roster(text, encoding)), str(tmp_path / "hw"), "--lesson", "5"]) == 2
    assert cause in capsys.readouterr().err and not (tmp_path / "hw").exists()


def test_a_missing_roster_or_homework_is_one_line(tmp_path, capsys):
    assert main(["assign", str(tmp_path / "no.csv"), str(tmp_path), "--lesson", "5"]) == 2
    assert main(["mark", str(tmp_path), str(tmp_path)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 2


def test_an_id_is_one_folder_inside_and_a_name_stays_text(roster, tmp_path):
    ids = ["../../up", "/abs", "..", "a\\b", "C:x", "con", "a/b", "a%2Fb"]
    text = "id,name\n" + "".join(f"{id},<script>[x](y)\n" for id in ids)
    assign(roster(text), folder := tmp_path / "deep" / "hw", ["5"], paper=True)
    sheets = list(tmp_path.rglob("*.ipynb"))
    assert len(sheets) == 8 and {it.parents[1] for it in sheets} == {folder / "students"}
    pages = [data for path, data in files_in(folder).items() if path.suffix in (".html", ".ipynb")]
    assert len(pages) == 17 and not any(b"<script" in data for data in pages)


def test_a_late_joiner_changes_nobodys_files_and_no_sheet_has_an_answer(roster, tmp_path):
    assign(roster("id\na\nb"), folder := tmp_path / "hw", ["2", "8"], paper=True)
    (folder / "students/a/homework.ipynb").write_text("worked in")
    before = files_in(folder / "students")
    assert assign(roster("id\nc\nB\na"), folder, ["8,02"], paper=True) == [
        folder / "students/c/homework.ipynb"
    ]
    after = files_in(folder / "students")
    assert before.items() < after.items()
    record, key = Assignment.read(folder / "teacher"), (folder / "teacher/key.html").read_text()
    given = b"".join(after.values()).decode()
    assert record.secret not in given
    for student in record.students.values():
        for lesson, puzzle in student["puzzles"].items():
            answer = PUZZLES[lesson].solve(puzzle)
            assert puzzle in given and answer not in given and answer in key
    with pytest.raises(InputError, match="another homework"):
        assign(roster("id\na"), folder, ["5"])


def test_another_secret_gives_other_puzzles(roster, tmp_path):
    for name in "xy":
        assign(roster("id\na"), tmp_path / name, ["2"])
    first, second = (Assignment.read(tmp_path / name / "teacher").students for name in "xy")
    assert first != second
