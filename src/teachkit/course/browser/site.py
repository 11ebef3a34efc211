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
from teachkit.course.browser.stamp import stamped
from teachkit.course.built import check_built, check_room, move_in
from teachkit.course.files import contents
from teachkit.course.run import notebook_bytes
from teachkit.errors import InputError

_PAGE = Path(__file__).parent / "page"
_FOLDERS = ("live", "lab")
WORKER = "offline.js"  # a service worker serves only the folder that it lies in
_FIRST = ("pyodide", "python_stdlib", "numpy", "teachkit")


def check_folders(directory: Path) -> None:
    for folder in _FOLDERS:
        check_built(directory / folder)
    if not (contents(worker := directory / WORKER) or b"// teachkit").startswith(b"// teachkit"):
        raise InputError(
            f"{worker} was not written by teachkit export: move it, or choose another folder"
        )


@contextmanager
def live_files(
    directory: Path, notebooks: dict[str, NotebookNode], modules: dict[str, bytes], *, answers: bool
) -> Iterator[None]:
    """Build everything out of sight, and put it in place if the block succeeds."""
    runtime = runtime_files(modules)
    files = {path.name: path.read_bytes() for path in _PAGE.glob("*.*") if path.name != WORKER}
    files |= {f"editor/{name}": data for name, data in editor_files().items()}
    first = [name for name in files if not name.endswith("LICENSE")]  # to keep for use offline
    first += [f"runtime/{name}" for name in runtime if name.startswith(_FIRST)]
    files |= {f"runtime/{name}": data for name, data in runtime.items()}
    files |= {f"notebooks/{name}": notebook_bytes(stamped(it)) for name, it in notebooks.items()}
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
        for folder in _FOLDERS:
            check_room(scratch / folder, directory / folder)
        yield
        for folder in _FOLDERS:
            move_in(scratch / folder, directory / folder)
        shutil.copyfile(_PAGE / WORKER, directory / WORKER)
