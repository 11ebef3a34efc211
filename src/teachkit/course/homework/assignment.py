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

from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.errors import InputError
from teachkit.exercises import Exercise, Exercises, Function

VERSION = 1
RECORD, EXTRA = "assignment.json", "extra.py"
CODE = re.compile(r"KL1-[0-9a-f]{16}")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows


class Question(NamedTuple):
    kind: str  # "puzzle", "function", "argument" or "extra"
    lesson: str
    column: str  # its heading in the gradebook
    marks: int
    exercise: Any = None

    @property
    def names(self) -> list[str]:
        """What the student's notebook must define."""
        if isinstance(self.exercise, Function):
            return [function.__name__ for function in self.exercise._worked]
        return [self.exercise.name if self.exercise else f"answer_{self.lesson}"]


@dataclass
class Assignment:
    secret: str
    lessons: list[str]
    students: dict[str, dict[str, Any]] = field(default_factory=dict)  # id: name and puzzles
    extra: str = ""  # the path of the teacher's own problems

    @classmethod
    def read(cls, teacher: Path) -> "Assignment":
        try:
            record = json.loads((teacher / RECORD).read_bytes())
            if record["version"] > VERSION:
                raise InputError(f"{teacher} was written by a later teachkit: install that version")
            extra = str((teacher / EXTRA).resolve()) if record["extra"] else ""
            return cls(record["secret"], record["lessons"], record["students"], extra)
        except FileNotFoundError:
            raise InputError(
                f"{teacher.parent} holds no homework: name the folder that assign made"
            ) from None
        except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError):
            raise InputError(f"{teacher / RECORD} is damaged: restore it from a copy") from None

    def record(self) -> bytes:
        fields = {"version": VERSION, **asdict(self), "extra": bool(self.extra)}
        return json.dumps(fields, ensure_ascii=False, indent=1).encode()

    def seed(self, *purpose: str) -> str:
        """What is drawn from one seed says nothing about the secret, or about any other."""
        return hmac.new(self.secret.encode(), json.dumps(purpose).encode(), "sha256").hexdigest()

    def code(self, id: str) -> str:
        return f"KL1-{self.seed('sheet', id)[:16]}"

    def who(self, id: str) -> str:
        name = self.students[id]["name"]
        return f"{name} ({id})" if name else id

    def questions(self) -> list[Question]:
        found = []
        for lesson in self.lessons:
            found += [
                Question("puzzle", lesson, f"{lesson} puzzle", 4),
                Question("function", lesson, f"{lesson} function", 4, FUNCTIONS[lesson].exercise),
                Question("argument", lesson, f"{lesson} argument", len(ARGUMENTS[lesson][1])),
            ]
        extras = own_problems(self.extra) if self.extra else []
        return found + [Question("extra", "", f"extra {it.name.lower()}", 4, it) for it in extras]


@cache
def own_problems(path: str) -> list[Exercise]:
    try:
        exercises = runpy.run_path(path).get("exercises")
    except Exception as error:
        raise InputError(f"{path} could not be run: {type(error).__name__}: {error}") from None
    if not isinstance(exercises, Exercises):
        raise InputError(f"{path} must define exercises = Exercises(...)")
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
