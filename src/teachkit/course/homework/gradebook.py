"""marks.csv. What the teacher has typed into it is read back, and kept."""

import csv
import io
import re
from pathlib import Path

from teachkit.course.homework.assignment import Assignment
from teachkit.course.homework.roster import folded, read_table
from teachkit.course.homework.scoring import Marked
from teachkit.errors import InputError

Typed = dict[str, dict[str, str]]  # id: {column: what the teacher put there}

_FIXED = ["id", "name", "status", "total", "out_of"]


def _as_text(cell: str) -> str:
    """A spreadsheet would take these for the start of a formula."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell


def read_typed(path: Path, assignment: Assignment) -> Typed:
    """The marks for the arguments, and any column that the teacher has added."""
    if not path.exists():
        return {}
    questions = assignment.questions()
    ours = {*_FIXED, "note", "", *(it.column for it in questions if it.kind != "argument")}
    typed: Typed = {}
    for row in read_table(path):
        theirs = {column: cell for column, cell in row.items() if cell and column not in ours}
        if not theirs:
            continue
        given = folded(row.get("id", ""))
        ids = [id for id in assignment.students if given in (folded(id), folded(_as_text(id)))]
        # Excel saves 007 as 7, and rounds a long number, so then go by the digits or the name.
        ids = ids or [id for id in assignment.students if folded(id).lstrip("0") == given]
        ids = ids or [
            id
            for id, it in assignment.students.items()
            if it["name"] and it["name"] == row.get("name")
        ]
        if len(ids) != 1 or ids[0] in typed:
            raise InputError(
                f"{path}: the row with the id {given!r} is not one student's: correct it"
            )
        for question in questions:
            if mark := theirs.get(question.column, "").replace(",", "."):
                if not re.fullmatch(r"\d*\.?\d+", mark) or float(mark) > question.marks:
                    raise InputError(
                        f"{path}: {ids[0]} has {mark!r} for {question.column}; "
                        f"give a number from 0 to {question.marks}, or nothing"
                    )
                theirs[question.column] = mark
        typed[ids[0]] = theirs
    return typed


def total(assignment: Assignment, marked: Marked, typed: dict[str, str]) -> float:
    columns = [it.column for it in assignment.questions() if it.kind == "argument"]
    return marked.total + sum(float(typed.get(column, 0)) for column in columns)


def gradebook(assignment: Assignment, results: dict[str, Marked], typed: Typed) -> bytes:
    questions = assignment.questions()
    columns = [*_FIXED, *(it.column for it in questions), "note"]
    columns += dict.fromkeys(it for row in typed.values() for it in row if it not in columns)
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    for id, student in assignment.students.items():
        marked, theirs = results[id], typed.get(id, {})
        row = {it.column: "0" for it in questions if it.kind != "argument"}
        row |= {column: f"{score.marks:g}" for column, score in marked.scores.items()} | theirs
        row |= {
            "id": id,
            "name": student["name"],
            "status": marked.status,
            "note": "; ".join(marked.notes),
        }
        row |= {
            "total": f"{total(assignment, marked, theirs):g}",
            "out_of": str(sum(it.marks for it in questions)),
        }
        writer.writerow({column: _as_text(cell) for column, cell in row.items()})
    return text.getvalue().encode("utf-8-sig", "replace")
