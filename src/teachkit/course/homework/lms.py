"""What goes back to the LMS: the teacher's own list with totals in it, and Moodle's zips.

The formats here and in `roster` and `senders` follow Moodle's importgradeslib.php, importziplib.php
and Russian language pack, Canvas's gradebook_importer.rb and content_zipper.rb, and Blackboard's
help pages. Gradescope's, Classroom's and Blackboard's file names follow public programs.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.identity import could_be, words
from teachkit.course.homework.roster import GRADE, Roster, read_roster
from teachkit.course.homework.tables import Row, Table, number, simple
from teachkit.language import say

_MOST = ("maximum grade", "максимальная оценка", "max points")
_COLUMN_ID = re.compile(r"\s*(\(\d+\)|\[[^][]*\]\s*\|\s*\d+)\s*$")  # Canvas's, and Blackboard's


def kept_roster(assignment: Assignment, teacher: Path) -> Roster | None:
    kept = assignment.roster
    if kept and (teacher / kept["file"]).exists():
        return read_roster(teacher / kept["file"], kept["id_column"])
    return None


def roster_to_keep(assignment: Assignment, new: Roster, old: Roster | None) -> Roster:
    """The new list, and below it anyone whom only the old one has: it may be of late joiners."""
    if old is None:
        return new
    if old.lms and not new.lms:  # a typed list is no file for the LMS
        return old
    if (old.lms, simple(old.id_column)) == (new.lms, simple(new.id_column)):
        listed = {it.id for it in new.students(assignment.students)}
        for entry in old.students(assignment.students):
            if entry.id not in listed:
                row: Row = []
                new.table.rows.append(row)
                for heading in filter(str.strip, old.table.headings):
                    if cell := old.table.get(entry.row, heading):
                        new.table.put(row, heading, cell)
    return new


def grade_column(roster: Roster, title: str) -> str:
    """The heading for the totals: Moodle's own, one with this title, or a new one."""
    table = roster.table
    if roster.lms == "moodle":
        return table.headings[table.column(*GRADE) or 0]
    for heading in table.headings:
        titles = {"".join(words(it)) for it in (heading, _COLUMN_ID.sub("", heading))}
        if "".join(words(title)) in titles - {""}:
            return heading
    return title.lstrip("=+-@") or "homework"


def upload(
    assignment: Assignment, teacher: Path, totals: Mapping[str, float]
) -> tuple[Path, bytes, list[str]]:
    """The file, and what to know before uploading it. `totals` leaves out who has no marks."""
    roster = kept_roster(assignment, teacher)
    if roster is None:
        rows = [[as_text(id), as_text(it["name"])] for id, it in assignment.students.items()]
        roster = Roster(teacher, Table([["id", "name"], *rows]), "", "id", "id")
    table, out_of = roster.table, assignment.out_of
    column = grade_column(roster, assignment.roster.get("title") or teacher.resolve().parent.name)
    entries, notices = roster.students(assignment.students), []
    if other := _maxima(table, column) - {out_of}:
        notices.append(
            say(
                "the roster's maximum grade is {theirs:g}, but the sheet is out of {ours}. "
                "The totals are not scaled: set the maximum to {ours} in the LMS",
                theirs=min(other),
                ours=out_of,
            )
        )
    if table.column(column) is None:
        table.put([], column, "")
        for row in _points_rows(table):
            table.put(row, column, str(out_of))
    for entry in entries:
        if entry.id in totals:
            table.put(entry.row, column, f"{totals[entry.id]:g}")
        given = table.get(entry.row, roster.id_column)
        if entry.id.isdigit() and given != entry.id and could_be(given, entry.id):
            table.put(entry.row, roster.id_column, entry.id)  # 007 again, for a spreadsheet's 7
    if roster.lms == "canvas":  # it would take last week's grades back from the other columns
        kept = [*range((table.column("section") or 0) + 1), table.column(column) or 0]
        table.rows = [[row[at] if at < len(row) else "" for at in kept] for row in table.rows]
    path = teacher / f"upload{table.suffix}"
    if absent := sorted(totals.keys() - {it.id for it in entries}):
        notices.append(
            say(
                "{file} has no row for {ids}: download the list from the LMS, "
                "and give it to assign again",
                file=path.name,
                ids=", ".join(absent),
            )
        )
    return path, table.saved(), notices


def _points_rows(table: Table) -> list[Row]:
    return [row for row in table.body() if simple(row[0]) in ("points possible", "points")]


def _maxima(table: Table, column: str) -> set[float]:
    cells = [table.get(row, *_MOST) for row in table.body()]
    cells += [table.get(row, column) for row in _points_rows(table)]
    cells += re.findall(r"\[[^]\d]*([\d.,]+)[^]]*\]\s*\|", column)
    return {most for cell in cells if (most := number(cell))}


def as_text(cell: str) -> str:
    """A spreadsheet would take these for the start of a formula."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell


def moodle_zip(
    assignment: Assignment, numbers: Mapping[str, str], files: Mapping[str, Mapping[str, bytes]]
) -> bytes:
    """Each student's files, for "Upload multiple feedback files". Moodle goes by the number."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for id in filter(numbers.__contains__, files):
            who = " ".join(re.findall(r"[^\W_]+", assignment.students[id]["name"])) or "Participant"
            for name, data in files[id].items():
                member = zipfile.ZipInfo(f"{who}_{numbers[id]}_assignsubmission_file_{name}")
                member.external_attr = 0o644 << 16
                archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
