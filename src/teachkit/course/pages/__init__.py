"""Notebooks that have been run, as HTML pages. Each page is one file that needs no other."""

import base64
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from babel import Locale
from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader, StrictUndefined
from nbformat import NotebookNode

from teachkit.course.browser.lite import app_for
from teachkit.course.browser.runtime import import_map, page_words
from teachkit.course.names import followers
from teachkit.course.pages.cells import cell_html, within_budget
from teachkit.course.pages.prose import colour_rules, page_name
from teachkit.figures.player import STYLE, player_script
from teachkit.language import current_language, say

INDEX, PLAY = "index.html", "play.html"  # the contents, and the page that opens a link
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


def site_html(
    pages: list[Page], *, answers: bool, live: bool = False, folders: dict[str, str] | None = None
) -> dict[str, str]:
    """The edition in the reader's language, each page under its path in the site.

    `folders` says where each language's edition is, such as {"en": "", "ru": "ru/"}.
    """
    language = current_language()
    folders = folders or {language: ""}
    folder = folders[language]
    root = "../" if folder else "./"
    shared = {
        "say": say,
        "language": language,
        "answers": answers,
        "live": live,
        "folder": folder,
        "root": root,
        "lite": f"{root}lab/{app_for(folder)}index.html?path={folder}",
        "words": page_words(),
        "import_map": import_map(root),
        "colour_rules": colour_rules(),
        "player_css": STYLE,
        "player_js": base64.b64encode(player_script().encode()).decode(),
    }

    def html(template: str, name: str, **values: Any) -> tuple[str, str]:
        others = [
            (code, str(Locale.parse(code).display_name).capitalize(), root + there + name)
            for code, there in folders.items()
            if code != language
        ]
        text = _TEMPLATES.get_template(template).render(others=others, **shared, **values)
        return folder + name, text

    made = [html(name, name, pages=pages) for name in [INDEX, *[PLAY] * live]]
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        made.append(html("lesson.html", page.name, page=page, before=before, after=after))
    return dict(made)
