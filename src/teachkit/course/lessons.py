"""Where the lessons are, and how a reader gets a copy to work in."""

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
        try:
            if _create(target, lesson.read_bytes()):
                written.append(target)
        except OSError as error:
            raise InputError(f"cannot write {target}: {error.strerror}") from None
    return written


def _create(path: Path, content: bytes) -> bool:
    """Write a new file whole or not at all. False if the name is taken."""
    if path.is_symlink() or path.exists():
        return False
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # Half a lesson would pass for the reader's own work next time.
        raise
    return True
