"""No mark is lost, whatever the order of the batches and whatever a spreadsheet does."""

import itertools
import shutil
from pathlib import Path

import pytest

from teachkit.course.homework import mark, results
from teachkit.errors import InputError
from tests.homework.week import ARGUMENT, FUNCTION, PUZZLE, Week, table


@pytest.fixture
def week(week):
    """Ada and Bo have been marked, and Cy is late."""
    week.assign("id,name\n007,Ada Byrne\n123456789012,Bo Chen\ncy,=Cy")
    week.mark({"a.ipynb": week.work("007", 4, 0, "So."), "b.ipynb": week.work(BO, 2, 4)})
    return week


BO = "123456789012"


def test_a_late_file_or_none_changes_nobody_else(week, runs):
    before = week.rows, week.page("feedback/007")
    week.mark({})
    week.mark()
    assert (week.rows, week.page("feedback/007")) == before
    week.mark({"late.ipynb": week.work("cy")})
    assert week.standings == {"007": ("marked", 4), BO: ("marked", 6), "cy": ("marked", 8)}
    assert week.page("feedback/007") == before[1] and week.rows["cy"]["name"] == "'=Cy"
    files = week.files()
    week.mark({"late.ipynb": week.work("cy")})
    assert week.files() == files
    week.mark({"other name.ipynb": week.work("cy"), "a.ipynb": week.work("007", 4, 0, "So.")})
    assert sorted(runs) == ["007", BO, "cy"]


def test_the_order_and_the_batches_do_not_matter(week, tmp_path):
    files = [
        ("Bo Chen/hw.ipynb", week.work(BO, 4, 4)),
        ("Bo Chen/hw.ipynb", week.work(BO, 0, 0, "Last.")),
        ("cy/hw.ipynb", week.work("007")),
    ]
    books = set()
    for number, order in enumerate(itertools.permutations(files)):
        copy = Week(shutil.copytree(week.folder, tmp_path / f"copy{number}"), week.capsys)
        for path, data in order:
            copy.mark({path: data})
        books.add(copy.book.read_bytes())
    assert len(books) == 1 and "Last." in copy.page("arguments")
    assert list(copy.standings.values()) == [
        ("marked", 4),
        ("several versions", 8),
        ("wrong sheet", 0),
    ]


def test_what_the_teacher_types_is_theirs(week):
    typed = {FUNCTION: "3", ARGUMENT: "2", "comment": "-1 for <b>style</b>\nSee me"}
    typed |= {"Penalty": "-1", "Twice THAT": "=D2*2", "Nothing yet": ""}
    week.type("007", typed)
    week.type("cy", {PUZZLE: "4"})  # handed in on paper
    for _ in range(2):
        week.mark({})
        assert week.rows["007"].items() >= (typed | {"total": "9"}).items()
    assert "-1 for &lt;b&gt;style" in week.page("feedback/007")
    assert "9 of 11" in week.page("feedback/007") and "4 of 11" in week.page("feedback/cy")
    assert "3*" in week.page("class")
    week.type("007", {FUNCTION: "", "comment": ""})
    week.mark()
    assert week.rows["007"][FUNCTION] == "0" and "See me" not in week.page("feedback/007")


def test_new_work_for_a_typed_mark_is_reported_and_the_mark_stands(week):
    week.type("007", {FUNCTION: "1", ARGUMENT: "2"})
    assert "007" not in week.mark()
    said = week.mark({"again.ipynb": week.work("007", 4, 4, "So.")})
    assert FUNCTION in said and ARGUMENT not in said  # the argument is the same
    assert week.rows["007"][FUNCTION] == "1" and FUNCTION in week.rows["007"]["note"]
    week.type("007", {FUNCTION: "3"})
    assert FUNCTION not in week.mark() and week.rows["007"]["total"] == "9"


def test_a_spreadsheet_that_was_left_open_does_not_undo_a_late_batch(week):
    still_open = week.rows
    week.mark({"late.ipynb": week.work("cy"), "better.ipynb": week.work("007")})
    still_open[BO][PUZZLE] = "3"
    week.save(still_open)
    week.mark()
    assert week.standings == {
        "007": ("several versions", 8),
        BO: ("marked", 7),
        "cy": ("marked", 8),
    }
    still_open[BO][PUZZLE] = "2"
    week.save(still_open)
    week.mark()
    assert week.rows[BO]["total"] == "6"


def test_a_round_trip_through_a_russian_excel(week):
    rows = dict(reversed(week.rows.items()))
    rows["007"] |= {"id": "7", ARGUMENT: "2,5"}
    rows[BO] |= {"id": "1,23457E+11", PUZZLE: "3,00"}
    rows["mean"] = {"name": "Среднее", "total": "=AVERAGE(D2:D4)"}
    week.save(rows, ";")
    week.mark()
    assert [(id, row["total"]) for id, row in week.rows.items()] == [
        ("cy", "0"),
        (BO, "7"),
        ("007", "6.5"),
        ("", "=AVERAGE(D2:D4)"),
    ]


@pytest.mark.parametrize("what", ["row", "column", "file"])
def test_what_is_deleted_comes_back(week, what):
    week.type("007", {FUNCTION: "3", "comment": "Good"})
    week.mark()
    before, rows = week.rows, week.rows
    if what == "row":
        del rows["007"]
    for row in rows.values() if what == "column" else ():
        del row[FUNCTION], row["comment"]
    week.save(rows) if what != "file" else week.book.unlink()
    week.mark()
    assert week.rows == before


@pytest.mark.parametrize(
    "cells, cause",
    [
        ({ARGUMENT: "30"}, "30"),
        ({PUZZLE: "02.май"}, "02.май"),
        ({"total": "11"}, "total"),
        ({"note": "was ill"}, "note"),
        ({"id": "8", "name": ""}, "'8'"),
        ({"name": "Bo Chen"}, "sorted"),
        ({"id": "cy", "name": ""}, "twice"),
    ],
)
def test_a_slip_in_the_file_is_named_and_nothing_is_written(week, cells, cause):
    week.type("007", cells)
    files = week.files()
    assert cause in week.mark({"late.ipynb": week.work("cy")}, status=2)
    assert week.files() == files


def test_an_open_quote_does_not_put_other_rows_in_a_comment(week):
    week.book.write_bytes(week.book.read_bytes().replace(b",\r\n1234", b',"Good\r\n1234'))
    assert "quote" in week.mark(status=2)


@pytest.mark.parametrize("failure", [PermissionError(13, "it is locked"), SystemExit()])
def test_a_locked_file_or_a_kill_at_any_moment_loses_nothing(week, tmp_path, monkeypatch, failure):
    week.type("007", {FUNCTION: "3", "Mine": "x"})
    (late := tmp_path / "late.ipynb").write_bytes(week.work("cy"))
    rename = Path.replace
    for moment in itertools.count():
        copy = Week(shutil.copytree(week.folder, tmp_path / f"copy{moment}"), week.capsys)
        renames = itertools.count()

        def failing(path, target, renames=renames, moment=moment):
            if next(renames) >= moment:
                raise failure
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", failing)
            try:
                mark.mark(copy.folder, late)
                break
            except (InputError, SystemExit):
                pass
        copy.command("mark", copy.folder, late)
        assert [it[1] for it in copy.standings.values()] == [7, 6, 8]
        assert copy.rows["007"]["Mine"] == "x" and "8 of 11" in copy.page("feedback/cy")
    assert moment > 8


def test_a_failure_of_the_computer_is_no_mark_and_is_tried_again(week, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(results, "mark_notebook", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in week.mark({"late.ipynb": week.work("cy")})
    assert week.rows["cy"]["status"] == "could not be run"
    assert table((week.teacher / "upload.csv").read_bytes())[-1][-1] == ""
    week.mark()
    assert week.standings["cy"] == ("marked", 8)


def test_without_a_runtime_nothing_changes(week, monkeypatch):
    def prepare():
        raise InputError("no network")

    monkeypatch.setattr(mark, "prepare", prepare)
    files = week.files()
    assert "network" in week.mark({"late.ipynb": week.work("cy")}, status=2)
    assert week.files() == files
