"""Notebooks that have been run, as HTML pages. Each page is one file that needs no other."""

import base64
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader, StrictUndefined
from nbformat import NotebookNode

from teachkit.course.pages.cells import cell_html
from teachkit.course.pages.prose import colour_rules, page_name
from teachkit.widgets.player import SCRIPT, STYLE

_TEMPLATES = Environment(
    loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined
)


@dataclass(frozen=True)
class Page:
    """One lesson, without the frame that links it to the others."""

    name: str
    title: str
    sections: list[tuple[str, str]]  # (anchor, heading)
    body: str

    @classmethod
    def of(cls, notebook: NotebookNode, source: Path) -> "Page":
        body = "\n".join(cell_html(cell, source.parent) for cell in notebook.cells)
        soup = BeautifulSoup(body, "html.parser")
        title = soup.select_one(".prose h1")
        sections = [(str(each["id"]), each.get_text()) for each in soup.select(".prose h2")]
        return cls(
            page_name(source.name), title.get_text() if title else source.stem, sections, body
        )


def index_html(pages: list[Page], *, answers: bool) -> str:
    """The table of contents."""
    return _TEMPLATES.get_template("index.html").render(pages=pages, answers=answers)


def lesson_html(page: Page, pages: list[Page], *, answers: bool) -> str:
    """A lesson, with the player and with links to its neighbours among `pages`."""
    number = pages.index(page)
    return _TEMPLATES.get_template("lesson.html").render(
        page=page,
        before=pages[number - 1] if number > 0 else None,
        after=pages[number + 1] if number + 1 < len(pages) else None,
        answers=answers,
        colour_rules=colour_rules(),
        player_css=STYLE,
        player_js=base64.b64encode(SCRIPT.encode()).decode(),
    )
