"""Puzzles that the reader painted or pasted, kept in files so that a restart does not lose them.

Each is a JSON file in `.teachkit/work`, beside the notebook. It names the widget's class, and the
cell and the puzzle that the widget started with; a widget that matches on either is offered it.
"""

import json
import os
import sys
import uuid
import zlib
from pathlib import Path
from typing import Any

VERSION = 1
# Jupyter's server names the notebook of each kernel. A script or an export keeps nothing.
_IN_JUPYTER = "JPY_SESSION_NAME" in os.environ or "pyodide_kernel" in sys.modules
FOLDER = Path(".teachkit/work").absolute() if _IN_JUPYTER else None
_KEPT = 30  # for each widget

Puzzle = dict[str, Any]  # JSON values


class SavedWork:
    """One widget's files. `earlier` holds the puzzles of earlier runs, newest first."""

    def __init__(self, folder: Path, kind: str, first: Puzzle) -> None:
        self._folder, self._kind = folder, kind
        self._owner = {"start": zlib.crc32(json.dumps(first).encode()), "cell": _cell_id()}
        self._latest = first
        self._file: Path | None = None
        found = self._read()
        for path in list(found)[_KEPT:]:
            path.unlink(missing_ok=True)
        distinct = {json.dumps(puzzle): puzzle for puzzle in found.values() if puzzle != first}
        self.earlier = list(distinct.values())

    def note(self, puzzle: Puzzle, how: str) -> None:
        """Hear of a change: one "edited" or "pasted" by the reader, or "made" by a control.

        Edits in a row share a file. After any other change the next edit starts a new one, so
        painting on a second maze does not overwrite the first.
        """
        if puzzle == self._latest:
            return
        self._latest = puzzle
        if how != "edited":
            self._file = None
        if how != "made":
            if not self._file:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._file = self._folder / f"{self._kind}-{uuid.uuid4().hex}.json"
            draft = self._file.with_suffix(".part")
            draft.write_text(json.dumps({"version": VERSION, **self._owner, "puzzle": puzzle}))
            draft.replace(self._file)

    def _read(self) -> dict[Path, Puzzle]:
        found = {}
        for path in self._folder.glob(f"{self._kind}-*.json"):
            try:
                saved = json.loads(path.read_bytes())
                ours = any(value and saved[name] == value for name, value in self._owner.items())
                if ours and saved["version"] == VERSION:
                    found[path.stat().st_mtime_ns, path] = saved["puzzle"]
            except (OSError, ValueError, LookupError, TypeError):
                continue  # a damaged file stays where it is
        return {path: found[time, path] for time, path in sorted(found, reverse=True)}


def _cell_id() -> str | None:
    """JupyterLab says which cell is running."""
    ipython = sys.modules.get("IPython")
    request = getattr(ipython and ipython.get_ipython(), "parent_header", None) or {}
    return request.get("metadata", {}).get("cellId")
