"""The homework's pages: printed sheets, the key, feedback, arguments and the class's mistakes."""

import base64
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from teachkit.course.homework.assignment import Assignment, Question, file_name
from teachkit.course.homework.gradebook import Line
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.scoring import Marked
from teachkit.course.homework.sheets import heading, statement, stubs
from teachkit.course.homework.submissions import Handed
from teachkit.course.homework.typeset import argument_html
from teachkit.course.pages.prose import prose_html
from teachkit.exercises.homework.forms import FORMS
from teachkit.figures.alt import alt_text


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
    sections: Any = {"puzzle": PUZZLES, "function": FUNCTIONS}.get(question.kind)
    return f"lesson {question.lesson}, “{sections[question.lesson].section}”" if sections else ""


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
    statement=lambda question: Markup(prose_html(statement(question), Path())),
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
