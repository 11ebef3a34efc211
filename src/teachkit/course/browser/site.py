"""What `export --live` writes beside the pages: `live/`, `lab/` and a service worker."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.browser.lite import build_lite
from teachkit.course.browser.runtime import editor_files, runtime_files
from teachkit.course.files import contents
from teachkit.course.run import notebook_bytes
from teachkit.errors import InputError

_PAGE = Path(__file__).parent / "page"
_FOLDERS = ("live", "lab")
_MARK = "written-by-teachkit.txt"
WORKER = "offline.js"  # a service worker serves only the folder that it lies in
_FIRST = ("pyodide", "python_stdlib", "numpy", "traitlets", "teachkit")


def check_folders(directory: Path) -> None:
    theirs = [
        directory / it
        for it in _FOLDERS
        if (directory / it).exists() and not (directory / it / _MARK).exists()
    ]
    if not (contents(directory / WORKER) or b"// teachkit").startswith(b"// teachkit"):
        theirs.append(directory / WORKER)
    if theirs:
        raise InputError(
            f"{theirs[0]} was not written by teachkit export: move it, or choose another folder"
        )


@contextmanager
def live_files(
    directory: Path, notebooks: dict[str, NotebookNode], *, answers: bool
) -> Iterator[None]:
    """Build everything out of sight, and put it in place if the block succeeds."""
    runtime = runtime_files()
    files = {path.name: path.read_bytes() for path in _PAGE.glob("*.*") if path.name != WORKER}
    first = [*files, *(f"runtime/{name}" for name in runtime if name.startswith(_FIRST))]
    files |= {f"runtime/{name}": data for name, data in runtime.items()}
    files |= {f"editor/{name}": data for name, data in editor_files().items()}
    files |= {f"notebooks/{name}": notebook_bytes(each) for name, each in notebooks.items()}
    files["first.json"] = json.dumps(first).encode()
    with tempfile.TemporaryDirectory(prefix=".building-", dir=directory) as name:
        scratch = Path(name).resolve()
        for path, data in files.items():
            (scratch / "live" / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "live" / path).write_bytes(data)
        build_lite(
            notebooks, scratch / "lab", scratch / "source", "teacher" if answers else "students"
        )
        check_folders(directory)
        yield
        for folder in _FOLDERS:
            (scratch / folder / _MARK).write_text("The next export replaces this whole folder.\n")
            if (directory / folder).exists():
                (directory / folder).rename(scratch / f"old {folder}")
            (scratch / folder).rename(directory / folder)
        shutil.copyfile(_PAGE / WORKER, directory / WORKER)
