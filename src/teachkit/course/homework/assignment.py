"""The teacher's record of one homework: its secret, its lessons, and each student's puzzles."""

import hmac
import json
import re
import runpy
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from teachkit.course.files import contents
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.errors import InputError
from teachkit.exercises import Exercise, Exercises, Function
from teachkit.language import later, say

VERSION = 2  # 1 had no languages, and was in English
RECORD, EXTRA = "assignment.json", "extra.py"
CODE = re.compile(r"[KК]L1-[0-9a-fасе]{16}")  # with Cyrillic look-alikes, in case it was retyped
_DAMAGED = later("{file} is damaged: restore it from a copy")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows


class Question(NamedTuple):
    kind: str  # "puzzle", "function", "argument" or "extra"
    lesson: str
    column: str  # its heading in the gradebook, which `say` makes a name for the reader
    marks: int
    exercise: Any = None

    @property
    def worked(self) -> list[Any]:
        """The functions that it asks for. There are none if its answer is a value."""
        return list(self.exercise._worked) if isinstance(self.exercise, Function) else []

    @property
    def names(self) -> list[str]:
        """What the student's notebook must define."""
        if self.worked:
            return [function.__name__ for function in self.worked]
        return [self.exercise.name if self.exercise else f"answer_{self.lesson}"]


@dataclass
class Assignment:
    secret: str
    lessons: list[str]
    students: dict[str, dict[str, Any]] = field(default_factory=dict)  # id: name, puzzles, known_as
    extra: str = ""  # the path of the teacher's own problems
    roster: dict[str, str] = field(default_factory=dict)  # its copy's file, id_column and title
    language: str = "en"  # the teacher's

    @classmethod
    def read(cls, teacher: Path) -> "Assignment":
        if not (record := read_record(teacher / RECORD)):
            message = "{folder} holds no homework: name the folder that assign made"
            raise InputError(say(message, folder=teacher.parent))
        try:
            extra = str((teacher / EXTRA).resolve()) if record["extra"] else ""
            fields = record["secret"], record["lessons"], record["students"]
        except KeyError:
            raise InputError(say(_DAMAGED, file=teacher / RECORD)) from None
        return cls(*fields, extra, record.get("roster", {}), record.get("language", "en"))

    def record(self) -> bytes:
        return record_bytes(**asdict(self) | {"extra": bool(self.extra)})

    @property
    def out_of(self) -> int:
        return sum(question.marks for question in self.questions())

    @property
    def moodle_numbers(self) -> dict[str, str]:
        known = {id: student.get("known_as", {}) for id, student in self.students.items()}
        return {id: keys["moodle"] for id, keys in known.items() if "moodle" in keys}

    def seed(self, *purpose: str) -> str:
        """What is drawn from one seed says nothing about the secret, or about any other."""
        return hmac.new(self.secret.encode(), json.dumps(purpose).encode(), "sha256").hexdigest()

    def code(self, id: str) -> str:
        return f"KL1-{self.seed('sheet', id)[:16]}"

    def who(self, id: str) -> str:
        name = self.students[id]["name"]
        return f"{name} ({id})" if name else id

    def languages_of(self, id: str) -> list[str]:
        """Those in which the student was given the sheet, the latest last."""
        return list(self.students[id].get("languages", ["en"]))

    def questions(self) -> list[Question]:
        found = []
        for it in self.lessons:
            function, marks = FUNCTIONS[it].exercise, len(ARGUMENTS[it][1])
            found += [
                Question("puzzle", it, later("{lesson} puzzle", lesson=it), 4),
                Question("function", it, later("{lesson} function", lesson=it), 4, function),
                Question("argument", it, later("{lesson} argument", lesson=it), marks),
            ]
        for own in own_problems(self.extra) if self.extra else []:
            column = later("extra {name}", name=own.name.lower())
            found.append(Question("extra", "", column, 4, own))
        return found


def record_bytes(**fields: Any) -> bytes:
    """Each of the JSON files under teacher/ says which version of its format it has."""
    text = json.dumps({"version": VERSION, **_stored(fields)}, ensure_ascii=False, indent=1)
    return text.encode(errors="backslashreplace")  # which is JSON's own escape for a lone surrogate


def _stored(value: Any) -> Any:
    """A message is kept apart from its places, under the key "", to be said in any language."""
    if isinstance(value, later):
        value = {"": value.message, **value.places}
    if isinstance(value, dict):
        return {key: _stored(it) for key, it in value.items()}
    return list(map(_stored, value)) if isinstance(value, list | tuple) else value


def _restored(fields: dict[str, Any]) -> Any:
    return later(fields.pop(""), **fields) if "" in fields else fields


def read_record(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    if (data := contents(path)) is None:
        return {}
    try:
        record: dict[str, Any] = json.loads(data, object_hook=_restored)
        is_later = record["version"] > VERSION
    except (ValueError, KeyError, TypeError):
        raise InputError(say(_DAMAGED, file=path)) from None
    if is_later:
        message = "{file} was written by a later teachkit: install that version"
        raise InputError(say(message, file=path))
    return record


@cache
def own_problems(path: str) -> list[Exercise]:
    try:
        exercises = runpy.run_path(path).get("exercises")
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(say("{file} could not be run: {cause}", file=path, cause=cause)) from None
    if not isinstance(exercises, Exercises):
        raise InputError(say("{file} must define exercises = Exercises(...)", file=path))
    return list(exercises)


def file_name(id: str) -> str:
    """An id as one plain name, whatever it holds.

    >>> [file_name(id) for id in ("Лена_7", "a.b@c.edu", "../x", "24/015", "nul")]
    ['Лена_7', 'a.b@c.edu', '%2E.%2Fx', '24%2F015', '%6Eul']
    """
    name = re.sub(r"[^\w@+. -]", lambda it: quote(it[0], safe="").replace("~", "%7E"), id)
    if name[0] == "." or _RESERVED.fullmatch(name):
        name = f"%{ord(name[0]):02X}{name[1:]}"
    return re.sub(r"\.$", "%2E", name)
