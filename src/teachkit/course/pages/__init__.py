"""Notebooks that have been run, as HTML pages. Each page is one file that needs no other."""

import base64
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader, StrictUndefined
from nbformat import NotebookNode

from teachkit.course.browser.runtime import import_map
from teachkit.course.names import followers
from teachkit.course.pages.cells import cell_html, within_budget
from teachkit.course.pages.prose import colour_rules, page_name
from teachkit.figures.player import SCRIPT, STYLE

_TEMPLATES = Environment(
    loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined
)
_PLAYER = {"player_css": STYLE, "player_js": base64.b64encode(SCRIPT.encode()).decode()}


@dataclass(frozen=True)
class Page:
    """One lesson, without the frame that links it to the others."""

    name: str
    title: str
    sections: list[tuple[str, str]]  # (anchor, heading)
    body: str
    notebook: str  # the file's name
    exercises: list[str]

    @classmethod
    def of(cls, notebook: NotebookNode, source: Path, *, live: bool = False) -> "Page":
        about = _for_live_cells(notebook.cells) if live else [None] * len(notebook.cells)
        body = "\n".join(
            cell_html(cell, source.parent, facts)
            for cell, facts in zip(within_budget(notebook.cells), about, strict=True)
        )
        exercises = list(filter(None, map(_exercise_of, notebook.cells)))
        soup = BeautifulSoup(body, "html.parser")
        title = soup.select_one(".prose h1")
        sections = [(str(each["id"]), each.get_text()) for each in soup.select(".prose h2")]
        return cls(
            page_name(source.name),
            title.get_text() if title else source.stem,
            sections,
            body,
            source.name,
            exercises,
        )


def _exercise_of(cell: NotebookNode) -> str:
    return str(cell.metadata.get("exercise", "")).rpartition(".")[2]


def _for_live_cells(cells: list[NotebookNode]) -> list[Any]:
    """An answer is kept under its exercise's name, so that it outlasts a change to the lesson."""
    keys = [str(cell.metadata.get("exercise", cell.id)) for cell in cells]
    galois = [cell.cell_type == "markdown" and "galois" in cell.source for cell in cells]
    return [
        {
            "key": keys[number],
            "source": cell.source,
            "exercise": _exercise_of(cell),
            "then": [keys[other] for other in later],
            "galois": bool(_exercise_of(cell)) and number > 0 and galois[number - 1],
        }
        for number, (cell, later) in enumerate(zip(cells, followers(cells), strict=True))
    ]


def index_html(pages: list[Page], *, answers: bool, live: bool = False) -> str:
    """The table of contents."""
    return _TEMPLATES.get_template("index.html").render(pages=pages, answers=answers, live=live)


def play_html(*, answers: bool) -> str:
    """The page that opens one puzzle from a link."""
    return _TEMPLATES.get_template("play.html").render(answers=answers, live=True, **_PLAYER)


def lesson_html(page: Page, pages: list[Page], *, answers: bool, live: bool = False) -> str:
    """A lesson, with the player and with links to its neighbours among `pages`."""
    number = pages.index(page)
    return _TEMPLATES.get_template("lesson.html").render(
        page=page,
        before=pages[number - 1] if number > 0 else None,
        after=pages[number + 1] if number + 1 < len(pages) else None,
        answers=answers,
        colour_rules=colour_rules(),
        live=live,
        import_map=import_map(),
        **_PLAYER,
    )
