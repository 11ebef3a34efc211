"""Where the lessons are, and how a reader gets a copy to work in."""

import os
from pathlib import Path

from teachkit.course.files import make_folder, write_files

__all__ = ["copy_lessons"]


def shipped_lessons() -> Path:
    """The folder of original lessons: inside the package, or beside `src` in a checkout."""
    here = Path(__file__).resolve().parent
    packaged = here / "notebooks"
    return packaged if packaged.is_dir() else here.parents[2] / "notebooks"


def notebooks_in(directory: Path) -> list[Path]:
    """The notebooks directly inside a folder, by name, without hidden ones."""
    return sorted(directory.glob("[!.]*.ipynb"))


def copy_lessons(directory: Path) -> list[Path]:
    """Copy into `directory` each lesson that it lacks, and return the files newly written.

    Whatever already has a lesson's name is left alone, even a link that leads nowhere.
    """
    make_folder(directory)
    missing = {
        directory / lesson.name: lesson.read_bytes()
        for lesson in notebooks_in(shipped_lessons())
        if not os.path.lexists(directory / lesson.name)
    }
    write_files(missing, seen={})
    return list(missing)
