"""A week that was marked by teachkit 1.0, which kept nothing but marks.csv and the pages."""

import base64
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup

from teachkit.course.files import contents
from teachkit.course.homework.assignment import Question, file_name
from teachkit.course.homework.gradebook import Gradebook, Line
from teachkit.course.homework.results import work_of
from teachkit.course.homework.scoring import Marked, Score
from teachkit.course.homework.tables import number
from teachkit.language import later


@dataclass
class Earlier:
    """A result that stands until the student's work comes again."""

    marked: Marked
    page: str  # their feedback, which stays as it is
    typed: dict[str, float]  # unless the teacher changes these


def recover(book: Gradebook, teacher: Path, id: str) -> tuple[Earlier, Line]:
    """The page says what the checks gave, and so which marks the teacher has changed since."""
    row, get = book.rows[id], book.table.get
    status, note = get(row, "status") or "missing", get(row, "note")
    page = (contents(teacher / "feedback" / f"{file_name(id)}.html") or b"").decode(
        errors="replace"
    )
    earlier = Earlier(Marked(status, [note] * bool(note)), page, {})
    if status.startswith(("marked", "several")):
        sections = BeautifulSoup(page, "html.parser").select("main > section")
        for at, question in enumerate(book.questions):
            if question.kind != "argument":
                mark = number(get(row, question.column)) or 0
                earlier.marked.scores[question.column] = Score(mark, "", "")
            with suppress(AttributeError, IndexError, TypeError):  # the page has been edited
                _read_section(earlier, question, sections[at])
    earned = {column: score.marks for column, score in earlier.marked.scores.items()}
    work = work_of(book.questions, {"earlier": earlier.marked} if earned else {})
    line = Line(status, note, earned, work)
    return earlier, replace(line, typed=earlier.typed, typed_for=work)


def _read_section(earlier: Earlier, question: Question, section: Any) -> None:
    found = re.search(r"Marks: (\d+(\.\d+)?)", section.p.text)
    column, text = question.column, section.pre.text
    if question.kind == "argument":
        earlier.marked.arguments[column] = text * (text != "No answer.")
        earlier.typed |= {column: float(found[1])} if found else {}
    elif found:
        picture = base64.b64decode(section.img["src"].partition(",")[2]) if section.img else b""
        mistake = later("marked earlier") if float(found[1]) < question.marks else ""
        earlier.marked.scores[column] = Score(float(found[1]), text, mistake, picture.decode())
