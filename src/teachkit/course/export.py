"""The course as a site: a page for each lesson and an index, which ask nothing of any other."""

import hashlib
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.browser.lite import check_tools
from teachkit.course.browser.site import check_folders, live_files
from teachkit.course.files import check_writable, contents, make_folder, write_files
from teachkit.course.lessons import notebooks_in, shipped_lessons
from teachkit.course.modules import own_modules
from teachkit.course.outputs import drop_widgets
from teachkit.course.pages import Page, index_html, lesson_html, play_html
from teachkit.course.pages.prose import page_name
from teachkit.course.run import read_notebook
from teachkit.course.stages import STUDENTS, TEACHERS
from teachkit.errors import InputError

__all__ = ["export"]

INDEX, PLAY = "index.html", "play.html"
_SEAL = b"<!-- teachkit export "
_TEACHERS = b'<p class="edition">Teacher'  # How frame.html has always begun a teacher's page.


def export(
    directory: Path,
    *,
    answers: bool = False,
    live: bool = False,
    lessons: Path | None = None,
    progress: Callable[[Path], object] | None = None,
) -> None:
    """Run the notebooks in `lessons` (the course's own by default) and write them as HTML.

    `answers` puts each worked solution in its exercise's cell, and keeps the Notes cells.
    Without it, every exercise is as it was set, whatever has been typed into it.
    `live` adds Python for the browser, and JupyterLite.
    `progress` is called with each notebook before it runs. No page is written unless every
    notebook runs, and the only files replaced are pages of the same edition, teacher's or
    students', that nobody has edited.
    """
    if live:
        check_tools()
        check_folders(directory)
    sources = _notebooks(lessons or shipped_lessons())
    notebooks = [read_notebook(source) for source in sources]
    names = [INDEX, *(page_name(source.name) for source in sources), *[PLAY] * live]
    if names.count(PLAY) > 1:
        raise InputError(f"rename play.ipynb: its page would take the place of {PLAY}")
    _check_edition(directory, answers)
    seen = {directory / name: _replaceable(directory / name) for name in names}
    make_folder(directory)

    for source, notebook in zip(sources, notebooks, strict=True):
        if progress:
            progress(source)
        for stage in TEACHERS if answers else STUDENTS:
            stage(notebook, source)
    write_site(
        directory, dict(zip(sources, notebooks, strict=True)), seen, answers=answers, live=live
    )


def write_site(
    directory: Path,
    notebooks: dict[Path, NotebookNode],
    seen: dict[Path, bytes | None],
    *,
    answers: bool,
    live: bool,
) -> None:
    """Write notebooks that have been through their stages. They are used up."""
    pages = [Page.of(notebook, source, live=live) for source, notebook in notebooks.items()]
    html = {INDEX: index_html(pages, answers=answers, live=live)}
    html |= {page.name: lesson_html(page, pages, answers=answers, live=live) for page in pages}
    extras: AbstractContextManager[None] = nullcontext()
    if live:
        html[PLAY] = play_html(answers=answers)
        modules: dict[str, bytes] = {}
        for source, notebook in notebooks.items():
            drop_widgets(notebook)
            modules |= own_modules(notebook, source.parent)
        named = {source.name: notebook for source, notebook in notebooks.items()}
        extras = live_files(directory, named, modules, answers=answers)
    with extras:
        _check_edition(directory, answers)  # Again, since the lessons took minutes to run.
        write_files({directory / name: _sealed(text.encode()) for name, text in html.items()}, seen)


def _notebooks(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder: name the folder that holds your notebooks")
    sources = notebooks_in(folder)
    if not sources:
        raise InputError(f"there are no notebooks (.ipynb files) in {folder}")
    for source in sources:
        if page_name(source.name).lower() == INDEX:
            raise InputError(f"rename {source}: its page would take the place of {INDEX}")
    return sources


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
        raise InputError(
            f"{path} was not written by teachkit export, or has been edited since: "
            "move it, or choose another folder"
        )
    check_writable(path)
    return page


def _check_edition(directory: Path, answers: bool) -> None:
    """Refuse a folder with any page of the other edition, even one edited or renamed."""
    for path in sorted(filter(Path.is_file, directory.glob("*.html"))):
        page = contents(path) or b""
        if _SEAL in page and (_TEACHERS in page) != answers:
            theirs, ours = ("students'", "teacher's") if answers else ("teacher's", "students'")
            raise InputError(
                f"{directory} holds {theirs} pages, such as {path.name}: "
                f"export the {ours} pages to a folder of their own"
            )
