"""The reader's figures, kept in files so that a restart does not lose them.

Each is a JSON file in `.teachkit/work`, beside the notebook. It names the widget's class, and the
cell and the figure that the widget started with; a widget that matches on either is offered it.
"""

import json
import os
import sys
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Generic

from teachkit.figures.storing import VERSION, F, code_in, fingerprint, from_data, to_data

# Jupyter's server names the notebook of each kernel. A script or an export keeps nothing.
_IN_JUPYTER = "JPY_SESSION_NAME" in os.environ or "pyodide_kernel" in sys.modules
FOLDER = Path(".teachkit/work").absolute() if _IN_JUPYTER else None
# For each widget, the files kept of work by hand, and of what controls alone have made.
_KEPT = {True: 30, False: 3}


def files_for(kind: str, first: F) -> "Files[F] | None":
    try:
        return Files(FOLDER, kind, first) if FOLDER else None
    except TypeError:  # the figure holds something of the user's that is not plain data
        return None


class Files(Generic[F]):
    """One widget's files."""

    def __init__(self, folder: Path, kind: str, first: F) -> None:
        self._folder, self._kind, self._first = folder, kind, first
        start = None if code_in(first) and _cell_id() else fingerprint(first)  # it omits code
        self._owner = {"start": start, "cell": _cell_id()}
        self._file: Path | None = None
        self._by_hand = False  # does that file hold painting, moves or a pasted text?

    def note(self, figure: F, how: str) -> None:
        """Keep the figure, which the reader has "edited", "pasted", or "set" with a control.

        It replaces the one before, unless that was made by hand and this is no further edit of
        it: a slider that deals a new maze must not overwrite a painted one.
        """
        if not self._file or (self._by_hand and how in ("set", "pasted")):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._file = self._folder / f"{self._kind}-{uuid.uuid4().hex}.json"
            self._by_hand = False
        self._by_hand |= how in ("edited", "pasted")
        saved = {"version": VERSION, **self._owner, "by_hand": self._by_hand}
        draft = self._file.with_suffix(".part")
        draft.write_text(json.dumps(saved | {"state": to_data(figure)}))
        draft.replace(self._file)

    def earlier(self) -> list[Callable[[], F]]:
        """The figures of earlier runs, newest first. Each is made only when it is asked for."""
        from teachkit.figures import version1

        first, found = self._first, []
        starts = {VERSION: self._owner["start"], 1: version1.fingerprint(first)}
        for path in self._folder.glob(f"{self._kind}-*.json"):
            try:
                saved = json.loads(path.read_bytes())
                same_cell = saved["cell"] and saved["cell"] == self._owner["cell"]
                start = starts[saved["version"]]
                if same_cell or (start is not None and saved["start"] == start):
                    data = saved["puzzle" if saved["version"] == 1 else "state"]
                    found.append((path.stat().st_mtime_ns, path, saved, data))
            except (OSError, ValueError, LookupError, TypeError):
                continue  # a damaged file, or a later version's, stays where it is
        room, seen = dict(_KEPT), [to_data(first)]
        offers: list[Callable[[], Any]] = []
        for _, path, saved, data in sorted(found, key=lambda it: it[:2], reverse=True):
            if data in seen:
                continue
            seen.append(data)
            room[by_hand := bool(saved.get("by_hand", True))] -= 1
            if room[by_hand] < 0:
                path.unlink(missing_ok=True)
            elif saved["version"] == 1:
                offers.append(partial(version1.restored, first, {}, data))
            else:
                offers.append(partial(from_data, type(first), data, **code_in(first)))
        return offers


def _cell_id() -> str | None:
    """JupyterLab says which cell is running."""
    ipython = sys.modules.get("IPython")
    request = getattr(ipython and ipython.get_ipython(), "parent_header", None) or {}
    return request.get("metadata", {}).get("cellId")
