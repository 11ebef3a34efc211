"""The class list, as an LMS gives it or a teacher types it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from teachkit.course.homework.identity import ROUNDED, Students, folded, recognise, words
from teachkit.course.homework.tables import MOST_BYTES, Row, Table, read_table, simple
from teachkit.errors import InputError
from teachkit.language import say

GRADE = ("grade", "оценка")
_IDENTIFIER = ("identifier", "идентификатор")
_EMAIL = ("email address", "email", "e-mail", "адрес электронной почты")
_NAME = ("name", "full name", "student", "фио", "полное имя", "полное имя пользователя")
_FIRST, _LAST = ("first name", "firstname", "имя"), ("last name", "lastname", "surname", "фамилия")
_OTHER_IDS = ("student id", "student number", "username", "login", "логин", "id number")
_IDS = ("id", "sid", *_IDENTIFIER, *_EMAIL, *_OTHER_IDS)
_FOOTERS = ("total", "итого", "всего", "```")
_NOBODY = ("points possible", "student, test", "test student")  # rows of Canvas's


class Entry(NamedTuple):
    id: str
    name: str
    known_as: dict[str, str]  # "email", and the LMS's own key, which it puts in files' names
    row: Row


@dataclass
class Roster:
    path: Path
    table: Table
    lms: str  # "moodle" is its grading worksheet. Empty for any list that is taken as it stands
    key: str  # the heading of the LMS's own ids
    id_column: str

    def entries(self) -> list[Entry]:
        table, found = self.table, []
        for row in table.body():
            first, last = table.get(row, *_FIRST), table.get(row, *_LAST)
            name = table.get(row, *_NAME) or f"{first} {last}".strip()
            id, key = table.get(row, self.id_column), table.get(row, self.key)
            if self.lms == "moodle":
                key = re.sub(r"^\D+(?=\d)", "", key)  # "Participant 4711"
            id = key if simple(self.id_column) == simple(self.key) else id
            if not self._is_nobody(row, id, name):
                known_as = {"email": folded(table.get(row, *_EMAIL)), self.lms: folded(key)}
                known_as = {kind: it for kind, it in known_as.items() if kind and it}
                found.append(Entry(id, name, known_as, row))
        return found

    def _is_nobody(self, row: Row, id: str, name: str) -> bool:
        if self.lms == "canvas":  # a row with no name says which grades are posted by hand
            return simple(name) in _NOBODY or not (id or name)
        if self.lms == "gradescope":
            return simple(self.table.get(row, "role")) not in ("", "student")
        if not id:  # Classroom has two rows about the assignments
            return simple(row[0]) in ("date", "points", "дата", "баллы", *_FOOTERS)
        return not name and id.lower().rstrip(":") in _FOOTERS

    def students(self, known: Students) -> list[Entry]:
        """Its entries, checked. One who is `known` already has the id that they were given then."""
        entries = self.entries()
        try:
            for entry in entries:
                self._check(entry)
            if not entries:
                raise InputError(say("it lists no students"))
            meant = recognise(known, [(it.id, it.name) for it in entries])
            absent = {id: known[id] for id in known.keys() - meant}
            seen, found = set(), []
            for id, entry in zip(meant, entries, strict=True):
                id = id or _under_another_id(entry, absent) or entry.id
                if folded(id) in seen:
                    raise InputError(say("the id {id!r} is there twice", id=id))
                seen.add(folded(id))
                found.append(entry._replace(id=id, name=" ".join(entry.name.split())))
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from None
        return found

    def _check(self, entry: Entry) -> None:
        id, name = entry.id, entry.name
        if not id:
            raise InputError(
                say(
                    "the row of {name!r} has no id in the column {column!r}: "
                    "fill it in, or name another column with --id-column",
                    name=name or " ".join(entry.row)[:40],
                    column=self.id_column,
                )
            )
        if re.search(r"[\r\n].*[,;\t]", name) or not id.isprintable():
            raise InputError(say("the row of {id!r} runs on; is a quote left open?", id=id[:20]))
        if len(id.encode()) > 80:
            raise InputError(say("the id {id!r}... is too long: the limit is 80 bytes", id=id[:20]))


def _under_another_id(entry: Entry, absent: Students) -> str | None:
    """An email shows that two ids are one student's. A name alone only suggests it."""
    email = entry.known_as.get("email")
    emails = {id: it.get("known_as", {}).get("email") for id, it in absent.items()}
    if same := [id for id in absent if email and email in (emails[id], folded(id))]:
        return same[0]
    if ROUNDED.fullmatch(entry.id):
        message = "a spreadsheet has rounded the id {id!r}: use the list as it came"
        raise InputError(say(message, id=entry.id))
    for id, student in absent.items():
        is_namesake = entry.name and set(words(entry.name)) == set(words(student["name"]))
        if is_namesake and not (email and emails[id]):
            message = (
                "{name!r} has the id {id!r} here, but has a sheet as {old!r}: "
                "use that id, or list both if they are two students"
            )
            raise InputError(say(message, name=entry.name, id=entry.id, old=id))
    return None


def read_roster(path: Path, id_column: str = "", usual: str = "") -> Roster:
    """`usual` is the column that had the ids last time. It is taken again, if it is there."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    wanted = [simple(id_column)] if id_column else [*_IDS, *filter(None, [simple(usual)])]
    table = read_table(path, data, lambda cell: simple(cell) in wanted)
    lms, key = _layout(table)
    headings = [it.strip() for it in table.headings if it.strip()]
    candidates = [it for it in headings if simple(it) in _IDS]
    usual = usual if table.column(usual) is not None else ""
    id_column = id_column or usual or key or (candidates[0] if len(candidates) == 1 else "")
    if not id_column or table.column(id_column) is None:
        choice = [repr(it[:30]) for it in (headings if id_column else candidates or headings)[:12]]
        fault = say(
            "{file} has no column called {name}: say with --id-column which one holds the ids",
            file=path,
            name=id_column or "id",
        )
        raise InputError(f"{fault} ({', '.join(choice)})" if choice else fault)
    if list(map(simple, headings)).count(simple(id_column)) > 1:
        message = "{file} has two columns called {name}: keep one"
        raise InputError(say(message, file=path, name=id_column))
    return Roster(path, table, lms, key, id_column)


def _layout(table: Table) -> tuple[str, str]:
    """Whose list it is, and the heading of its ids; either is empty where that is in doubt."""

    def heading(*names: str) -> str:
        at = table.column(*names)
        return "" if at is None else table.headings[at].strip()

    starts = [simple(it) for it in table.headings[:3]]
    is_canvas = starts[:2] == ["student", "id"] or starts == ["lastname", "firstname", "id"]
    if is_canvas and heading("section"):
        return "canvas", heading("id")
    if heading("id"):
        return "", heading("id")
    if heading(*_IDENTIFIER) and heading(*GRADE):
        return "moodle", heading(*_IDENTIFIER)
    if heading("sid") and heading(*_EMAIL):
        return "gradescope", heading("sid")
    if heading(*_LAST) and heading("username") and not heading(*_EMAIL):
        return "blackboard", heading("username")
    if heading(*_LAST) and not heading("student id", "student number", "sid"):
        return "", heading(*_EMAIL)  # Moodle's participants, or Classroom
    return "", ""
