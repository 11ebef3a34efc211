"""Each LMS's list goes in as it was downloaded, and comes back with the totals. No LMS is run."""

import io
import zipfile

import openpyxl
import pytest

from teachkit.course.homework.assignment import Assignment
from tests.homework.week import ARGUMENT, table

MOODLE = """\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",\
"Last modified (grade)","Feedback comments"
"Participant 4711","Ada Byrne",ada@x.edu,Submitted,,11.00,-,"Late, but
excused"
"Participant 4712","Bo Chen",bo@x.edu,"No submission",,11.00,-,
"""
RUSSIAN = """\ufeffИдентификатор,"Полное имя","Адрес электронной почты",Оценка,"Максимальная оценка"
Участник4711,"Ada Byrne",ada@x.edu,,"11,00"
Участник4712,"Bo Chen",bo@x.edu,,"11,00"
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (881),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,11.00,(read only)
"Byrne, Ada",5101,007,ada,A,9.00,81.8
"Chen, Bo",5102,008,bo,A,,
"Student, Test",5199,,3f9c,A,,
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t\
"Week 3 [Total Pts: 11 Score] |90"
"Byrne"\t"Ada"\t"abyrne"\t"007"\t""
"Chen"\t"Bo"\t"bchen"\t""\t""
"""
EMAILS = ["ada@x.edu", "bo@x.edu"]
LISTS = {  # the file, its ids, and the heading that gets the totals
    "worksheet": (MOODLE, ["4711", "4712"], "Grade"),
    "russian worksheet": (RUSSIAN, ["4711", "4712"], "Оценка"),
    "participants": (
        '"First name","Last name","ID number","Email address"\n'
        "Ada,Byrne,,ada@x.edu\nBo,Chen,8,bo@x.edu",
        EMAILS,
        "week3",
    ),
    "russian participants": (
        "Имя,Фамилия,Адрес электронной почты,Группы\nAda,Byrne,ada@x.edu,\nBo,Chen,bo@x.edu,",
        EMAILS,
        "week3",
    ),
    "canvas": (CANVAS, ["5101", "5102"], "week3"),
    "blackboard": (BLACKBOARD, ["abyrne", "bchen"], "Week 3 [Total Pts: 11 Score] |90"),
    "gradescope": (
        "First Name,Last Name,SID,Email,Role\nAda,Byrne,007,ada@x.edu,Student\n"
        "Pat,Quinn,,pat@x.edu,Instructor\nBo,Chen,008,bo@x.edu,Student",
        ["007", "008"],
        "week3",
    ),
    "classroom": (
        "Last Name,First Name,Email Address,Essay\nDate,,,Sep 1\nPoints,,,100\n"
        "Byrne,Ada,ada@x.edu,88\nChen,Bo,bo@x.edu,",
        EMAILS,
        "week3",
    ),
    "emails alone": ("Email\nada@x.edu\nbo@x.edu", EMAILS, "week3"),
}


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(it) if it.isdigit() and it[0] != "0" else it or None for it in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def uploaded(week):
    return table((week.teacher / "upload.csv").read_bytes())


def ids(week):
    return list(Assignment.read(week.teacher).students)


@pytest.mark.parametrize("form", ["utf-8", "utf-16", "xlsx"])
@pytest.mark.parametrize("name", LISTS)
def test_the_teachers_own_file_comes_back_with_the_totals(week, name, form):
    text, (ada, bo), heading = LISTS[name]
    separator = "\t" if name == "blackboard" else ","
    before = table(text.encode(), separator)
    if form == "xlsx":
        week.assign(workbook(before), name="list.xlsx")
    else:
        week.assign(text.lstrip("\ufeff").encode(form), name="list.xls")
    assert ids(week) == [ada, bo]
    week.mark({"hw.ipynb": week.work(ada)})
    week.type(ada, {ARGUMENT: "2.5"})
    assert "maximum" not in week.mark()
    if form == "xlsx":
        sheet = openpyxl.load_workbook(week.teacher / "upload.xlsx").active
        after = [["" if it is None else str(it) for it in row] for row in sheet.values]
    else:
        after = table((week.teacher / "upload.csv").read_bytes().decode(form).encode(), separator)
    at = after[0].index(heading)
    totals = [row[at] for row in after if any(it in "|".join(row).lower() for it in ("ada", "bo"))]
    assert totals == ["10.5", ""]
    if name == "canvas":
        assert after[2][at] == "11" and not any("9.00" in row for row in after)
    assert [row[:at] for row in after] == [row[:at] for row in before]
    assert name == "canvas" or [row[at + 1 :] for row in after] == [it[at + 1 :] for it in before]


@pytest.mark.parametrize(
    "text, words",
    [
        (MOODLE.replace("11.00", "100.00"), []),
        (BLACKBOARD.replace("Pts: 11", "Pts: 100"), []),
        (CANVAS.replace("11.00", "100.00"), ["--grade-column", "week 2"]),
    ],
)
def test_another_maximum_is_reported_and_nothing_is_scaled(week, text, words):
    week.assign(text, *words)
    said = week.mark({"hw.ipynb": week.work(ids(week)[0])})
    assert "100" in said and "11" in said
    assert b"8" in (week.teacher / "upload.csv").read_bytes().replace(b'"', b",").translate(
        bytes.maketrans(b"\r\t", b",,")
    ).split(b",")


def test_moodles_zips_name_each_student_by_number(week):
    week.assign(MOODLE.replace("Ada Byrne", "../Ada_9 Byrne"), "--paper")
    week.mark({"Anyone_4711_assignsubmission_file/hw.ipynb": week.work("4711")})

    def members(name):
        with zipfile.ZipFile(week.teacher / name) as archive:
            return {tuple(it.split("_", 4)[1:]): archive.read(it) for it in archive.namelist()}

    assert members("sheets.zip") == {
        (it.parent.name, "assignsubmission", "file", it.name): it.read_bytes()
        for it in week.folder.glob("students/*/*")
    }
    page = week.page("feedback/4711").encode()
    assert members("feedback.zip") == {("4711", "assignsubmission", "file", "feedback.html"): page}


def test_last_weeks_worksheet_is_noticed_and_this_weeks_mends_it(week):
    week.assign(MOODLE)
    said = week.mark({"Ada Byrne_4811_assignsubmission_file/hw.ipynb": week.work("4711")})
    assert "worksheet" in said
    week.assign(MOODLE.replace(" 47", " 48"))
    assert "worksheet" not in week.mark() and ids(week) == ["4711", "4712"]
    assert [(row[0], row[4]) for row in uploaded(week)[1:]] == [
        ("Participant 4811", "8"),
        ("Participant 4812", ""),
    ]


def test_a_list_of_late_joiners_takes_nobody_out_of_the_upload(week):
    week.assign(MOODLE)
    week.assign(MOODLE.splitlines()[0] + '\n"Participant 4713",Cy,cy@x.edu,,,11.00,-,')
    week.assign("id,name\ndi,Di")
    said = week.mark({f"{n}.ipynb": week.work(id) for n, id in enumerate(ids(week))})
    assert [row[4] for row in uploaded(week)] == ["Grade", "8", "8", "8"]
    assert "for di" in said


def test_a_roster_that_a_spreadsheet_has_saved_adds_nobody(week):
    week.assign("id,name\n007,Ada\n123456789012,Bo\n123456789013,Cy")
    week.assign("id;name\n1,23457E+11;Cy\n7;Ada\n1,23457E+11;Bo")
    assert len(ids(week)) == 3
    assert "rounded" in week.assign("id,name\n9.8E+11,Di", status=2)
    assert "007" in week.assign("id,name\nada,Ada", status=2)
    week.assign("id,name\n7,Di\n007,Ada")
    assert ids(week)[3:] == ["7"]


def test_where_the_ids_are_in_doubt_the_candidates_are_named(week):
    text = "Name,Student number,Email,Room\nAda,007,ada@x.edu,1"
    said = week.assign(text, status=2)
    assert "'Student number', 'Email'" in said and "--id-column" in said and "Room" not in said
    assert "Room" in week.assign(text, "--id-column", "Badge", status=2)
    week.assign(text, "--id-column", "student number")
    week.assign(f"{text}\nBo,008,bo@x.edu,1")
    assert ids(week) == ["007", "008"]
