"""Where the lessons are, and how a reader gets a copy to work in."""

import os
import re
from collections import Counter
from pathlib import Path

from teachkit.course.editions import (
    RECORD,
    Edition,
    closest,
    edition_of,
    known_editions,
    read_record,
    record_bytes,
)
from teachkit.course.files import contents, make_folder, remove_drafts, write_files
from teachkit.course.run import read_notebook
from teachkit.errors import InputError
from teachkit.language import LANGUAGE_CALL, current_language, languages, say_n

__all__ = ["copy_lessons"]

DEFAULT_FOLDER = Path("keys-and-lights")


def shipped_lessons() -> Path:
    """The original lessons in the reader's language: in the package, or beside `src`."""
    here = Path(__file__).resolve().parent
    english = here / "notebooks" if (here / "notebooks").is_dir() else here.parents[2] / "notebooks"
    return english if current_language() == "en" else english / current_language()


def notebooks_in(directory: Path) -> list[Path]:
    """The notebooks directly inside a folder, by name, without hidden ones."""
    return sorted(directory.glob("[!.]*.ipynb"))


def language_of(directory: Path) -> str | None:
    """The language that most of a copy's lessons set. None if the folder has no lessons."""
    votes: Counter[str] = Counter()
    for lesson in notebooks_in(shipped_lessons()):
        if (place := directory / lesson.name).is_file() and os.access(place, os.R_OK):
            call = re.search(LANGUAGE_CALL.encode(), place.read_bytes())
            code = call[1].decode() if call else "en"  # the first releases' had no call
            votes[code if code in languages() else "en"] += 1 if call else 0
    return max(votes, key=votes.__getitem__, default=None)


def copy_lessons(directory: Path) -> list[Path]:
    """Copy into `directory` each lesson that it lacks, and return the files newly written.

    Whatever already has a lesson's name is left alone, even a link that leads nowhere.
    """
    make_folder(directory)
    remove_drafts(directory)
    missing = [
        lesson
        for lesson in notebooks_in(shipped_lessons())
        if not os.path.lexists(directory / lesson.name)
    ]
    files = {directory / lesson.name: lesson.read_bytes() for lesson in missing}
    if missing:
        given = {lesson.name: edition_of(read_notebook(lesson)) for lesson in missing}
        give(directory, files, given, seen={})
    return list(files)


def give(
    directory: Path,
    files: dict[Path, bytes],
    given: dict[str, Edition],
    seen: dict[Path, bytes | None],
) -> None:
    """Write the files, and record that the copy now has these editions of these lessons."""
    record = directory / RECORD
    seen = {**seen, record: contents(record)}
    write_files({**files, record: record_bytes(read_record(record), given)}, seen)


def old_lessons(directory: Path) -> dict[Path, Edition]:
    """Each shipped lesson of which `directory` has another edition, with that edition."""
    known, old = known_editions(directory), {}
    for lesson in notebooks_in(shipped_lessons()):
        try:
            theirs = read_notebook(directory / lesson.name)
        except InputError:
            continue
        latest = edition_of(read_notebook(lesson))
        edition = closest(theirs, [latest, *known.get(lesson.name, [])])
        if edition and edition != latest:
            old[lesson] = edition
    return old


def old_copy_notice(directory: Path) -> str:
    """One line if any lesson in `directory` has been corrected since it was copied."""
    count = len(old_lessons(directory))
    return (count > 0) * say_n(
        "{n} of the lessons here has a newer version. To get it, with your work carried over, "
        'run: teachkit update "{folder}"',
        "{n} of the lessons here have a newer version. To get it, with your work carried over, "
        'run: teachkit update "{folder}"',
        count,
        folder=directory,
    )
