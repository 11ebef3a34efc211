"""What a student wrote in words, found without running anything."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from teachkit.course.homework.assignment import Question
from teachkit.course.homework.photos import with_photos
from teachkit.course.homework.sheets import TITLE, WRITE_HERE, heading, statement
from teachkit.language import languages, say, speaking

MOST_CHARACTERS = 10_000  # of one cell of an argument
MOST_CELLS = 20  # of one argument

_OLD_PROMPTS = (  # on sheets that are already handed out
    "*Double-click here, and write your argument in place of this line.*",
    "Two bounds for A* are both never too high. Is the larger of the two safe to use? Is their "
    "sum? Answer in a few sentences.",
)
_SENTENCE = re.compile(r"(?:\b[^\W\d]{1,30},? ){4}\w")
_CODE = re.compile(r"^[ \t]*(?:def |import |from \S+ import |sheet\.|print\(|\w+ *=)", re.MULTILINE)


class Asked(NamedTuple):
    question: Question
    heading: str
    statement: str


class Passage(NamedTuple):
    """A cell's words, less the sheet's own, and the question that they stand under."""

    number: int
    question: Question | None
    text: str
    cell: dict[str, Any]


def cells_of(data: bytes) -> list[dict[str, Any]] | None:
    """Read leniently: only the cells' kinds, sources, labels and pictures matter."""
    try:
        return [
            {
                "kind": it["cell_type"],
                "source": "".join(it.get("source", "")),
                "question": it.get("metadata", {}).get("question"),
                "attachments": it.get("attachments"),
            }
            for it in json.loads(data)["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def in_each_language(make: Callable[[], Any]) -> list[Any]:
    made = []
    for language in languages():
        with speaking(language):
            made.append(make())
    return made


def wording(questions: list[Question]) -> list[Asked]:
    """The sheet's own text for each question, in every language: a notebook may mix two sheets."""
    each = in_each_language(lambda: [Asked(it, heading(it), statement(it)) for it in questions])
    return [it for some in each for it in some]


def passages(asked: list[Asked], cells: list[dict[str, Any]]) -> Iterator[Passage]:
    """A cell belongs to the question on its label or, with none, to the heading above it.

    A stray key in JupyterLab can change a heading's level or a cell's kind, so neither matters.
    """
    titles = tuple(in_each_language(lambda: say(TITLE, who="").strip("# .")))
    prompts, above = [*in_each_language(lambda: say(WRITE_HERE)), *_OLD_PROMPTS], None
    for number, cell in enumerate(cells, 1):
        text = cell["source"]
        first, _, rest = text.lstrip("# \n").partition("\n")
        if titled := [it for it in asked if first.strip() == it.heading]:
            above, _, own = next((it for it in titled if it.statement in rest), titled[0])
            text = _without(own, rest)
        elif text.lstrip("# \n").startswith(titles):
            continue
        question = next((it for it, *_ in asked if it.column == cell["question"]), above)
        for prompt in prompts:
            text = text.replace(prompt, "").replace(prompt.strip("*"), "")
        under_argument = question and question.kind == "argument"
        is_words = (
            cell["kind"] != "code"
            or (under_argument and (cell["question"] or not text.lstrip().startswith("def ")))
            or (not _CODE.search(text) and _SENTENCE.search(text))
        )
        if is_words and text.strip("#* \n"):
            yield Passage(number, question, text.strip(), cell)


def _without(asked: str, text: str) -> str:
    """An older sheet may word a paragraph otherwise, after the same opening."""
    for paragraph in asked.split("\n\n"):
        if paragraph in text:
            text = text.replace(paragraph, "")
        else:
            text = re.sub(f"(?m)^{re.escape(paragraph[:20])}.*", "", text)
    return text


def argument(question: Question, found: list[Passage]) -> tuple[list[Passage], bool]:
    """Its passages, and whether they stand in its place.

    A cell that was remade may be above the question, so with nothing in its place, the argument
    is whatever else is written under this lesson's function, or failing that under no question.
    """
    if own := [it for it in found if it.question == question]:
        return own[:MOST_CELLS], True
    stray = [it for it in found if not it.cell["question"] and not _CODE.search(it.text)]
    near = [it for it in stray if it.question and it.question[:2] == ("function", question.lesson)]
    return (near or [it for it in stray if not it.question])[:MOST_CELLS], False


def markdown(parts: list[Passage]) -> str:
    """The passages as one text, with their pictures. What was not Markdown keeps its layout."""
    texts = []
    for part in parts:
        text = with_photos(part.text, part.cell["attachments"], MOST_CHARACTERS)
        is_verbatim = part.cell["kind"] != "markdown" and "![" not in text and "$" not in text
        texts.append(f"~~~~~~\n{text}\n~~~~~~" if is_verbatim else text)
    return "\n\n".join(dict.fromkeys(texts))  # a stray v pastes a cell again


def not_run(question: Question, found: list[Passage], *, answered: bool) -> list[Passage]:
    """The text cells that look like an answer to a question that is marked by running it."""
    names = "|".join(question.names)
    defines = re.compile(rf"\bdef ({names})\b|\b({names}) *=")
    return [
        it
        for it in found
        if it.cell["kind"] != "code"
        and (defines.search(it.text) or (it.question == question and not answered))
    ]
