"""What `export --live` writes beside the pages: `live/`, `lab/` and a service worker."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.browser.lite import build_lite
from teachkit.course.browser.runtime import FIRST, PAGE, editor_files, runtime_files
from teachkit.course.browser.stamp import stamped
from teachkit.course.built import check_built, check_room, in_the_way, move_in
from teachkit.course.files import contents
from teachkit.course.run import notebook_bytes
from teachkit.figures.player import BROWSER

_FOLDERS = ("live", "lab")
WORKER = "offline.js"  # a service worker serves only the folder that it lies in


def check_folders(directory: Path) -> None:
    for folder in _FOLDERS:
        check_built(directory / folder)
    if not (contents(worker := directory / WORKER) or b"// teachkit").startswith(b"// teachkit"):
        raise in_the_way(worker)


@contextmanager
def live_files(
    directory: Path,
    notebooks: dict[str, NotebookNode],
    modules: dict[str, bytes],
    folders: dict[str, str],
    *,
    answers: bool,
) -> Iterator[None]:
    """Build everything out of sight, and put it in place if the block succeeds.

    `folders` has each language's, which also begins the names of its notebooks.
    """
    runtime = runtime_files(modules)
    files = {path.name: path.read_bytes() for path in PAGE.glob("*.*") if path.name != WORKER}
    files["say.js"] = (BROWSER / "say.js").read_bytes()
    files |= {f"editor/{name}": data for name, data in editor_files().items()}
    first = [name for name in files if not name.endswith("LICENSE")]  # to keep for use offline
    first += [f"runtime/{name}" for name in runtime if name.startswith(FIRST)]
    files |= {f"runtime/{name}": data for name, data in runtime.items()}
    files |= {f"notebooks/{name}": notebook_bytes(stamped(it)) for name, it in notebooks.items()}
    files["first.json"] = json.dumps(first).encode()
    with tempfile.TemporaryDirectory(prefix=".building-", dir=directory) as name:
        scratch = Path(name).resolve()
        for path, data in files.items():
            (scratch / "live" / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "live" / path).write_bytes(data)
        site = "teacher" if answers else "students"
        build_lite(notebooks, folders, scratch / "lab", scratch / "source", site)
        check_folders(directory)
        for folder in _FOLDERS:
            check_room(scratch / folder, directory / folder)
        yield
        for folder in _FOLDERS:
            move_in(scratch / folder, directory / folder)
        shutil.copyfile(PAGE / WORKER, directory / WORKER)
