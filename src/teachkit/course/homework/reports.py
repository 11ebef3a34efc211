"""The homework's pages: printed sheets, the key, feedback, arguments and the class's mistakes."""

import base64
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from teachkit import language
from teachkit.course.homework.assignment import Assignment, Question, file_name
from teachkit.course.homework.gradebook import Line
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.scoring import Marked
from teachkit.course.homework.sheets import heading, statement, stubs
from teachkit.course.homework.submissions import Handed
from teachkit.course.homework.typeset import argument_html
from teachkit.course.homework.written import cells_of
from teachkit.course.lessons import shipped_lessons
from teachkit.course.pages.prose import prose_html
from teachkit.exercises.homework.forms import FORMS
from teachkit.figures.alt import alt_text
from teachkit.language import say, speaking


class Student(NamedTuple):
    marked: Marked  # the result that counts
    line: Line  # with what the teacher has typed
    flags: list[str]
    versions: list[Marked]
    was_run: bool  # as against a result that an earlier teachkit left


def _image(svg: str) -> Markup:
    source = base64.b64encode(svg.encode(errors="replace")).decode()
    return Markup('<img src="data:image/svg+xml;base64,{}" alt="{}">').format(source, alt_text(svg))


def _section(question: Question) -> str:
    """The part of its lesson that a question rests on, under the heading that the reader sees."""
    if question.kind not in ("puzzle", "function"):
        return ""
    lesson = question.lesson
    title = PUZZLES[lesson].section if question.kind == "puzzle" else FUNCTIONS[lesson].section
    with speaking("en"):
        english = _headings(shipped_lessons(), lesson)
    title = dict(zip(english, _headings(shipped_lessons(), lesson), strict=False)).get(title, title)
    return say("lesson {lesson}, “{title}”", lesson=lesson, title=title)


@cache
def _headings(edition: Path, lesson: str) -> list[str]:
    paths = edition.glob(f"{lesson.zfill(2 + lesson.endswith('b'))}_*.ipynb")
    cells = (cell for path in paths for cell in cells_of(path.read_bytes()) or [])
    prose = "\n".join(cell["source"] for cell in cells if cell["kind"] == "markdown")
    return re.findall(r"(?m)^##+ (.*)", prose)


_TEMPLATES = Environment(
    loader=PackageLoader("teachkit.course.homework", "pages"),
    autoescape=True,
    undefined=StrictUndefined,
)
_TEMPLATES.globals.update(
    ARGUMENTS=ARGUMENTS,
    FORMS=FORMS,
    PUZZLES=PUZZLES,
    argument_html=argument_html,
    heading=heading,
    image=_image,
    section=_section,
    statement=statement,
    prose=lambda markdown: Markup(prose_html(markdown, Path())),
    say=say,
    number=language.number,
    language=language.current_language,
    stubs=stubs,
)


def page(name: str, assignment: Assignment, **values: Any) -> bytes:
    """One of pages/, filled in."""
    values |= {"students": assignment.students, "who": assignment.who}
    html = _TEMPLATES.get_template(f"{name}.html").render(values, questions=assignment.questions())
    return html.encode(errors="replace")


def summary(
    assignment: Assignment, results: dict[str, Student], notices: list[str], left_out: list[Handed]
) -> bytes:
    questions = {question.column: question for question in assignment.questions()}
    scores = (pair for student in results.values() for pair in student.marked.scores.items())
    counts = Counter((column, score.mistake) for column, score in scores if score.mistake)
    return page(
        "class",
        assignment,
        results=results,
        notices=notices,
        left_out=left_out,
        mistakes=[(n, questions[column], name) for (column, name), n in counts.most_common()],
        statuses=Counter(student.line.status for student in results.values()).most_common(),
        page_of=lambda id: f"feedback/{quote(file_name(id))}.html",
    )
