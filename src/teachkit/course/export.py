"""The course as a site: a page for each lesson and an index, which ask nothing of any other."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from pathlib import Path
from statistics import mode
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode

from teachkit.course.browser.lite import check_tools
from teachkit.course.browser.site import check_folders, live_files
from teachkit.course.built import in_the_way
from teachkit.course.files import check_writable, contents, make_folder, write_files
from teachkit.course.lessons import notebooks_in, shipped_lessons
from teachkit.course.modules import own_modules
from teachkit.course.outputs import drop_widgets
from teachkit.course.pages import INDEX, PLAY, Page, site_html
from teachkit.course.pages.prose import page_name
from teachkit.course.run import read_notebook
from teachkit.course.stages import STUDENTS, TEACHERS, run
from teachkit.errors import InputError
from teachkit.language import current_language, language_in, languages, later, say, speaking

__all__ = ["export"]

_SEAL = b"<!-- teachkit export "
_TEACHERS = b'<p class="edition">'  # How frame.html has always begun a teacher's page.
_TAKEN = later("rename {notebook}: its page would take the place of {page}")
_AT_ONCE = min(4, os.cpu_count() or 1)

Notebooks = dict[Path, NotebookNode]


def export(
    directory: Path,
    *,
    answers: bool = False,
    live: bool = False,
    lessons: Path | None = None,
    language: str | None = None,
    progress: Callable[[Path], object] = lambda notebook: None,
) -> None:
    """Run the notebooks in `lessons` (the course's own by default) and write them as HTML.

    `answers` puts each worked solution in its exercise's cell, and keeps the Notes cells.
    Without it, every exercise is as it was set, whatever has been typed into it.
    `live` adds Python for the browser, JupyterLite, and the course's other languages.
    `language` is by default the one that `lessons` set, or else the reader's.
    `progress` is called with each notebook before it runs. No page is written unless every
    notebook runs, and the only files replaced are pages of the same edition, teacher's or
    students', that nobody has edited.
    """
    if live:
        check_tools()
        check_folders(directory)
    editions = _editions(lessons, language, live)
    folders = _folders(editions)
    pages = []
    for code, notebooks in editions.items():
        names = [INDEX, *(page_name(source.name) for source in notebooks), *[PLAY] * live]
        if names.count(PLAY) > 1:
            raise InputError(say(_TAKEN, notebook="play.ipynb", page=PLAY))
        pages += [directory / folders[code] / name for name in names]
        _check_edition(directory / folders[code], answers)
    seen = {page: _replaceable(page) for page in pages}
    make_folder(directory)

    def announce_and_run(notebook: NotebookNode, source: Path) -> None:
        progress(source)
        run(notebook, source)

    for code, notebooks in editions.items():
        with speaking(code), ThreadPoolExecutor(_AT_ONCE) as threads:
            for stage in TEACHERS if answers else STUDENTS:
                # Each of our lessons stands alone. A teacher's may need a file that another writes.
                each: Any = threads.map if stage is run and not lessons else map
                step = announce_and_run if stage is run else stage
                list(each(step, notebooks.values(), notebooks))
    write_site(directory, editions, seen, answers=answers, live=live)


def write_site(
    directory: Path,
    editions: dict[str, Notebooks],
    seen: dict[Path, bytes | None],
    *,
    answers: bool,
    live: bool,
) -> None:
    """Write each language's notebooks, which have been through their stages. They are used up."""
    folders, named = _folders(editions), {}
    files: dict[Path, bytes] = {}
    modules: dict[str, bytes] = {}
    for code, notebooks in editions.items():
        with speaking(code):
            pages = [Page.of(it, source, live=live) for source, it in notebooks.items()]
            html = site_html(pages, answers=answers, live=live, folders=folders)
        files |= {directory / name: _sealed(text.encode()) for name, text in html.items()}
        for source, notebook in notebooks.items() if live else ():
            drop_widgets(notebook)
            named[folders[code] + source.name] = notebook
            modules |= own_modules(notebook, source.parent)
    with live_files(directory, named, modules, folders, answers=answers) if live else nullcontext():
        for folder in folders.values():
            _check_edition(directory / folder, answers)  # Again: the lessons took minutes to run.
            make_folder(directory / folder)
        stale = set(_listed_pages(directory)) - files.keys()
        write_files(files, seen)
    for page in stale:
        with suppress(InputError, OSError):  # at a page that has been edited, or a folder in use
            if _replaceable(page) and not any(
                map(page.samefile, files)
            ):  # a name's case may differ
                page.unlink()
                page.parent.rmdir()


def _editions(lessons: Path | None, language: str | None, live: bool) -> dict[str, Notebooks]:
    """Each language's notebooks, beginning with those for the root of the site."""
    if lessons:
        notebooks = _notebooks(lessons)
        translated = [code for code in map(language_in, notebooks.values()) if code != "en"]
        return {language or mode(translated or [current_language()]): notebooks}
    editions: dict[str, Notebooks] = {}
    for code in dict.fromkeys([language or current_language(), *languages() * live]):
        with speaking(code):
            folder = shipped_lessons()
        if folder.is_dir() or not editions:  # a language may have its messages, and no lessons yet
            editions[code] = _notebooks(folder)
    return editions


def _folders(editions: dict[str, Notebooks]) -> dict[str, str]:
    return {code: f"{code}/" if number else "" for number, code in enumerate(editions)}


def _listed_pages(directory: Path, nested: bool = False) -> Iterator[Path]:
    """The pages of the last export, by its index. A copy under another name is not among them."""
    index = (contents(directory / INDEX) or b"").decode(errors="replace")
    if _SEAL.decode() in index:
        names = re.findall(r'<h2><a href="([^"/]+)"', index)
        yield from (directory / unquote(name) for name in [*names, INDEX, *[PLAY] * nested])
        for folder in re.findall(r'<a href="\./(\w+)/index.html" lang=', index):
            yield from _listed_pages(directory / folder, True)


def _notebooks(folder: Path) -> Notebooks:
    if not folder.is_dir():
        raise InputError(
            say(
                "{folder} is not a folder: name the folder that holds your notebooks", folder=folder
            )
        )
    if not (sources := notebooks_in(folder)):
        raise InputError(say("there are no notebooks (.ipynb files) in {folder}", folder=folder))
    for source in sources:
        if page_name(source.name).lower() == INDEX:
            raise InputError(say(_TAKEN, notebook=source, page=INDEX))
    return {source: read_notebook(source) for source in sources}


def _sealed(html: bytes) -> bytes:
    """Add a last line, which shows that we wrote the page and that it is still as we wrote it."""
    return html + _SEAL + hashlib.sha256(html).hexdigest().encode() + b" -->\n"


def _replaceable(path: Path) -> bytes | None:
    """The earlier page at `path`, if there is one. Anything else there is refused."""
    if not os.path.lexists(path):
        return None
    page = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    as_written = page.replace(b"\r\n", b"\n")  # Git on Windows changes the ends of lines.
    if as_written != _sealed(as_written.rpartition(_SEAL)[0]):
        raise in_the_way(path)
    check_writable(path)
    return page


def _check_edition(directory: Path, answers: bool) -> None:
    """Refuse a folder with any page of the other edition, even one edited or renamed."""
    for path in sorted(filter(Path.is_file, directory.glob("*.html"))):
        page = contents(path) or b""
        if _SEAL in page and (_TEACHERS in page) != answers:
            message = say(
                "{directory} holds students' pages, such as {name}: "
                "export the teacher's pages to a folder of their own"
                if answers
                else "{directory} holds teacher's pages, such as {name}: "
                "export the students' pages to a folder of their own",
                directory=directory,
                name=path.name,
            )
            raise InputError(message)
