"""marks.csv, which the teacher and the marking both write.

Every row that was ever written is remembered. A mark that differs from the row it came from was
typed by the teacher, even if their spreadsheet held on to an old copy while more work was marked.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path

from teachkit.course.homework.assignment import Assignment, Question
from teachkit.course.homework.identity import recognise, words
from teachkit.course.homework.lms import as_text
from teachkit.course.homework.scoring import Marked
from teachkit.course.homework.tables import Row, Table, number, read_table, simple
from teachkit.errors import InputError
from teachkit.language import say


@dataclass(frozen=True)
class Line:
    """One student's row. Each dictionary goes by the questions' columns."""

    status: str = "missing"
    note: str = ""
    earned: dict[str, float] = field(default_factory=dict)  # by the checks
    work: dict[str, str] = field(default_factory=dict)  # a digest of what there was to mark
    typed: dict[str, float] = field(default_factory=dict)  # by the teacher
    typed_for: dict[str, str] = field(default_factory=dict)  # `work`, when each was typed
    comment: str = ""

    @property
    def marks(self) -> dict[str, float]:
        return self.earned | self.typed

    @property
    def total(self) -> float:
        return round(sum(self.marks.values()), 6)


History = dict[str, list[Line]]  # by student, the newest last


class Gradebook:
    """The teacher's rows, columns and headings stay as they are, and where they are."""

    def __init__(self, assignment: Assignment, path: Path, data: bytes | None) -> None:
        self.assignment, self.path = assignment, path
        self.questions = assignment.questions()
        self.table = Table([[]])
        self.rows: dict[str, Row] = {}
        if data and data.strip():
            read = read_table(path, data, lambda cell: simple(cell) == "id", strict=True)
            self.table = Table(read.rows, read.top)  # it is always written with commas, in UTF-8
            try:
                self.rows = self._students_rows()
            except InputError as error:
                raise InputError(f"{path}: {error}") from None

    def _students_rows(self) -> dict[str, Row]:
        table, students = self.table, self.assignment.students
        if table.column("id") is None:
            raise InputError(say("it has no column called id: put that heading back"))
        for column in ("id", "comment", *(it.column for it in self.questions)):
            if table.headings.count(column) > 1:
                raise InputError(say("it has two columns called {name!s}: rename one", name=column))
        rows = list(table.body())
        given = [(table.get(row, "id"), table.get(row, "name")) for row in rows]
        found: dict[str, Row] = {}
        for row, (shown, name), id in zip(rows, given, recognise(students, given), strict=True):
            if id is None and name:  # a spreadsheet may take an id such as 24/01 for a date
                ids = [id for id, it in students.items() if as_text(it["name"]) == name]
                id = ids[0] if len(ids) == 1 else None
            if id in found or id is None and self._is_meant_for_a_student(row, shown):
                message = "the row with the id {id!r} is not one student's: correct it"
                raise InputError(say(message, id=shown))
            if id and "".join(row[len(table.headings) :]).strip():
                message = "the row of {id} has more cells than there are headings"
                raise InputError(say(message, id=id))
            if id:
                found[id] = row
        return found

    def _is_meant_for_a_student(self, row: Row, id: str) -> bool:
        """As against a row of the teacher's own, such as one of averages."""
        return bool(self.table.get(row, "status")) or any(map(str.isdigit, id))

    def read(self, id: str, history: list[Line]) -> Line:
        """The newest line, with what the teacher has typed since. A deleted row changes nothing."""
        newest = history[-1] if history else Line()
        if id not in self.rows:
            return newest
        row, get = self.rows[id], self.table.get
        status, note, total = get(row, "status"), words(get(row, "note")), number(get(row, "total"))
        source = max(
            reversed(history),
            key=lambda it: (words(it.note) == note, it.status == status, it.total == total),
            default=newest,
        )
        typed, typed_for = {}, {}
        for question in self.questions:
            column = question.column
            is_there = self.table.column(column) is not None
            known = source if is_there else newest
            mark = self._mark(id, question) if is_there else newest.typed.get(column)
            is_old = mark == known.typed.get(column)
            is_earned = question.kind != "argument" and mark == known.earned.get(column, 0)
            if mark is not None and (is_old or not is_earned):
                typed[column] = mark
                typed_for[column] = (known.typed_for if is_old else known.work).get(column, "")
        comment = newest.comment if self.table.column("comment") is None else get(row, "comment")

        totals = [it.total for it in (*history, replace(source, typed=typed))]
        if total is not None and all(abs(total - it) > 0.01 for it in totals):
            message = (
                "{file}: the total of {id} is not the sum of the marks: "
                "empty that cell, and change a question's mark"
            )
            raise InputError(say(message, file=self.path, id=id))
        if note and note != words(source.note):
            message = (
                "{file}: marking would write over your note on {id}: "
                "move it to comment, which the student sees, or to a column of your own"
            )
            raise InputError(say(message, file=self.path, id=id))
        return replace(newest, typed=typed, typed_for=typed_for, comment=comment)

    def _mark(self, id: str, question: Question) -> float | None:
        cell = self.table.get(self.rows[id], question.column)
        mark = number(cell)
        if cell and (mark is None or mark > question.marks):
            fault = say(
                "{id} has {cell!r} for {column!s}", id=id, cell=cell, column=question.column
            )
            advice = say("give a number from 0 to {most}, or nothing", most=question.marks)
            raise InputError(f"{self.path}: {fault}; {advice}")
        return mark

    def write(self, id: str, line: Line) -> None:
        if id not in self.rows:
            self.rows[id] = []
            self.table.rows.append(self.rows[id])
        cells = {
            "id": as_text(id),
            "name": as_text(self.assignment.students[id]["name"]),
            "status": line.status,
            "total": f"{line.total:g}",
            "out_of": str(self.assignment.out_of),
        }
        for question in self.questions:
            mark = line.marks.get(question.column, None if question.kind == "argument" else 0)
            cells[question.column] = "" if mark is None else f"{mark:g}"
        for column, cell in (cells | {"note": as_text(line.note), "comment": line.comment}).items():
            self.table.put(self.rows[id], column, cell)


def with_result(line: Line, marked: Marked, work: dict[str, str]) -> tuple[Line, list[str]]:
    """The line for this result, and all that the teacher should be told of it."""
    earned = {column: score.marks for column, score in marked.scores.items()}
    flags = list(map(say, marked.flags))
    for column, mark in line.typed.items():
        if work.get(column, "") not in ("", line.typed_for[column]):
            flag = say(
                "new work came after you gave {mark:g} for {column!s}, which stands",
                mark=mark,
                column=column,
            )
            if column in earned:
                flag += f" ({say('the checks now give {mark:g}', mark=earned[column])})"
            flags.append(flag)
    note = "; ".join([*map(say, marked.notes), *flags])[:30_000].encode(errors="replace").decode()
    return replace(line, status=str(marked.status), note=note, earned=earned, work=work), flags
