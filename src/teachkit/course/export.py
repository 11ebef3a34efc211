"""The offline edition: a page for each lesson and an index, needing no Python and no network."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from teachkit.course.lessons import make_folder, notebooks_in, shipped_lessons, write_whole
from teachkit.course.pages import Page, index_html, lesson_html
from teachkit.course.pages.prose import page_name
from teachkit.course.run import read_notebook, run_notebook
from teachkit.errors import InputError
from teachkit.exercises import with_solutions

__all__ = ["export"]

INDEX = "index.html"


def export(
    directory: Path,
    *,
    answers: bool = False,
    lessons: Path | None = None,
    progress: Callable[[Path], object] | None = None,
) -> None:
    """Run the notebooks in `lessons` (the course's own by default) and write them as HTML.

    `answers` puts each worked solution in its exercise's cell. `progress` is called with each
    notebook before it runs. No page is written unless every notebook runs, and the only files
    replaced are pages from an earlier export that nobody has edited.
    """
    sources = _notebooks(lessons or shipped_lessons())
    names = [page_name(source.name) for source in sources]
    for name in [INDEX, *names]:
        _check_replaceable(directory / name)
    make_folder(directory)

    pages = []
    for source in sources:
        if progress:
            progress(source)
        notebook = read_notebook(source)
        if answers:
            notebook = with_solutions(notebook)
        run_notebook(notebook, source, TEACHKIT_EXPORT="1")
        pages.append(Page.of(notebook, source))

    _write(directory / INDEX, index_html(pages, answers=answers))
    for page in pages:
        _write(directory / page.name, lesson_html(page, pages, answers=answers))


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


def _seal(html: str) -> str:
    """A page's last line. It shows that we wrote the page, and that it is still as we wrote it."""
    return f"<!-- teachkit export {hashlib.sha256(html.encode()).hexdigest()} -->\n"


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    text = path.read_text(encoding="utf-8", errors="replace")
    length = len(_seal(""))
    return text[-length:] == _seal(text[:-length])


def _check_replaceable(path: Path) -> None:
    if (path.exists() or path.is_symlink()) and not _is_ours(path):
        raise InputError(
            f"{path} was not written by teachkit export, or has been edited since: "
            "move it, or choose another folder"
        )


def _write(path: Path, html: str) -> None:
    _check_replaceable(path)  # Again, since the lessons took minutes to run.
    write_whole(path, html + _seal(html))
