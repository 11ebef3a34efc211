"""Where the lessons are, and how a reader gets a copy to work in."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from teachkit.errors import InputError

__all__ = ["copy_lessons"]


def shipped_lessons() -> Path:
    """The folder of original lessons: inside the package, or beside `src` in a checkout."""
    here = Path(__file__).resolve().parent
    packaged = here / "notebooks"
    return packaged if packaged.is_dir() else here.parents[2] / "notebooks"


def notebooks_in(directory: Path) -> list[Path]:
    """The notebooks directly inside a folder, by name, without hidden ones."""
    return sorted(directory.glob("[!.]*.ipynb"))


def make_folder(directory: Path) -> None:
    """Create a folder and its parents, unless it is there already."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"{directory} is not a folder; choose another name") from None
    except OSError as error:
        raise InputError(f"cannot create the folder {directory}: {error.strerror}") from None


def copy_lessons(directory: Path) -> list[Path]:
    """Copy into `directory` each lesson that it lacks, and return the files newly written.

    Whatever already has a lesson's name is left alone, even a link that leads nowhere.
    """
    make_folder(directory)
    written = []
    for lesson in notebooks_in(shipped_lessons()):
        target = directory / lesson.name
        if not target.exists() and not target.is_symlink():
            write_whole(target, lesson.read_text(encoding="utf-8"))
            written.append(target)
    return written


def write_whole(path: Path, text: str) -> None:
    """Write beside the file and then rename, so that a full disk cannot leave half of it."""
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
