"""The offline edition: a page for each lesson and an index, needing no Python and no network."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.files import check_writable, contents, make_folder, write_files
from teachkit.course.lessons import notebooks_in, shipped_lessons
from teachkit.course.pages import Page, index_html, lesson_html
from teachkit.course.pages.prose import page_name
from teachkit.course.run import read_notebook, run_notebook
from teachkit.errors import InputError
from teachkit.exercises import with_solutions

__all__ = ["export"]

INDEX = "index.html"
_SEAL = b"<!-- teachkit export "
_TEACHERS = b'<p class="edition">Teacher'  # How frame.html has always begun a teacher's page.


def export(
    directory: Path,
    *,
    answers: bool = False,
    lessons: Path | None = None,
    progress: Callable[[Path], object] | None = None,
) -> None:
    """Run the notebooks in `lessons` (the course's own by default) and write them as HTML.

    `answers` puts each worked solution in its exercise's cell, and keeps the Notes cells.
    `progress` is called with each notebook before it runs. No page is written unless every
    notebook runs, and the only files replaced are pages of the same edition, teacher's or
    students', that nobody has edited.
    """
    sources = _notebooks(lessons or shipped_lessons())
    notebooks = [read_notebook(source) for source in sources]
    if answers:
        notebooks = [with_solutions(notebook) for notebook in notebooks]
    paths = [directory / INDEX, *(directory / page_name(source.name) for source in sources)]
    _check_edition(directory, answers)
    seen = {path: _replaceable(path) for path in paths}
    make_folder(directory)

    pages = []
    for source, notebook in zip(sources, notebooks, strict=True):
        if progress:
            progress(source)
        run_notebook(notebook, source, TEACHKIT_EXPORT="1")
        if not answers:  # After the run, since later cells may need what these define.
            notebook.cells = [cell for cell in notebook.cells if not _is_note(cell)]
        pages.append(Page.of(notebook, source))

    html = [index_html(pages, answers=answers)]
    html += [lesson_html(page, pages, answers=answers) for page in pages]
    _check_edition(directory, answers)  # Again, since the lessons took minutes to run.
    write_files(
        {path: _sealed(text.encode()) for path, text in zip(paths, html, strict=True)}, seen
    )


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


def _is_note(cell: NotebookNode) -> bool:
    return cell.metadata.get("slideshow", {}).get("slide_type") == "notes"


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
