"""Opening the course in JupyterLab."""

import json
import os
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

from teachkit.course.lessons import copy_lessons, language_of, old_copy_notice
from teachkit.course.update import update, update_imports
from teachkit.language import current_language

__all__ = ["open_lab"]

JUPYTER_FILES = Path(__file__).resolve().parent / "jupyter"


def open_lab(directory: Path, options: list[str]) -> int:
    """Copy any missing lessons to `directory` and serve it until JupyterLab is shut down.

    Imports that have moved are rewritten first, so that an old copy runs, and a copy in another
    language than the reader's is updated to theirs.
    `options` go to JupyterLab and take precedence over the course's own. The token and the
    loopback address are left as Jupyter sets them. Returns the exit status.
    """
    from jupyterlab.labapp import LabApp

    directory = directory.resolve()
    if language_of(directory) not in (None, current_language()):
        print(*update(directory), sep="\n", flush=True)
    copy_lessons(directory)
    for line in update_imports(directory):
        print(line, flush=True)
    if notice := old_copy_notice(directory):
        print(notice, flush=True)

    with tempfile.TemporaryDirectory(prefix="teachkit-") as menus:
        write_menu_language(Path(menus))
        # Jupyter finds our save hook, first page, settings and slide show on its own search paths.
        for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
            folders = [os.environ.get(variable), str(JUPYTER_FILES), menus]
            os.environ[variable] = os.pathsep.join(filter(None, folders))
        # The "python3" kernel must be this Python, which has teachkit, and no other.
        os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
        LabApp.launch_instance([f"--ServerApp.root_dir={directory}", *options])
    return 0


def menu_language() -> dict[str, dict[str, str]]:
    """JupyterLab's setting for the language pack of the reader's language, if there is one."""
    packs = entry_points(group="jupyterlab.languagepack").names
    locale = min((it for it in packs if it.startswith(f"{current_language()}_")), default="")
    return {"@jupyterlab/translation-extension:plugin": {"locale": locale}} if locale else {}


def write_menu_language(config: Path) -> None:
    """Put that setting in a folder of Jupyter's settings."""
    if setting := menu_language():
        (config / "labconfig").mkdir(parents=True, exist_ok=True)
        (config / "labconfig" / "default_setting_overrides.json").write_text(json.dumps(setting))
