"""Opening the course in JupyterLab."""

import os
from pathlib import Path

from teachkit.course.lessons import DEFAULT_FOLDER, copy_lessons, old_copy_notice
from teachkit.course.update import update_imports

__all__ = ["open_lab"]

JUPYTER_FILES = Path(__file__).resolve().parent / "jupyter"


def open_lab(directory: Path | None, options: list[str]) -> int:
    """Copy any missing lessons to `directory` and serve it until JupyterLab is shut down.

    Imports that have moved are rewritten first, so that an old copy runs.
    `options` go to JupyterLab and take precedence over the course's own. The token and the
    loopback address are left as Jupyter sets them. Returns the exit status.
    """
    from jupyterlab.labapp import LabApp

    directory = (directory or DEFAULT_FOLDER).resolve()
    copy_lessons(directory)
    for line in update_imports(directory):
        print(line, flush=True)
    if notice := old_copy_notice(directory):
        print(notice, flush=True)

    # Jupyter finds our save hook, first page, settings and slide show on its own search paths.
    for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        folders = [os.environ.get(variable), str(JUPYTER_FILES)]
        os.environ[variable] = os.pathsep.join(filter(None, folders))
    # The "python3" kernel must be this Python, which has teachkit, and not the user's other one.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")

    LabApp.launch_instance([f"--ServerApp.root_dir={directory}", *options])
    return 0
