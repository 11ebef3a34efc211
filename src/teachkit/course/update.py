"""Bringing a copy of the lessons up to date, with the reader's work carried over."""

import copy
import itertools
import re
import uuid
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.editions import SETTINGS, Edition, Mark, origins
from teachkit.course.files import check_writable, contents, make_folder
from teachkit.course.lessons import copy_lessons, give, notebooks_in, old_lessons, shipped_lessons
from teachkit.course.run import notebook_bytes, read_notebook
from teachkit.errors import InputError

_IMPORTS = re.compile(r"^from teachkit\b", re.MULTILINE)


def update(directory: Path) -> list[str]:
    """Replace each old lesson, keep the old file in a folder beside it, and say what was done."""
    places = [directory / lesson.name for lesson in notebooks_in(shipped_lessons())]
    if not any(place.exists() for place in places):
        raise InputError(f"{directory} holds no lessons: name the folder that you work in")
    seen = {place: contents(place) for place in places}
    kept = next(
        folder
        for number in itertools.count(1)
        if not (folder := directory / f"before-update-{number}").exists()
    )
    report, files = [], {}
    old = old_lessons(directory)
    for lesson, edition in old.items():
        place = directory / lesson.name
        check_writable(place)
        notebook = read_notebook(lesson)
        carried = carry_over(read_notebook(place), edition, notebook)
        files[kept / lesson.name] = seen[place] or b""
        files[place] = notebook_bytes(notebook) if carried else lesson.read_bytes()
        report.append(f"updated {lesson.name}" + f", with {carried} of your cells" * (carried > 0))
    if old:
        make_folder(kept)
        give(directory, files, list(old), seen)
        report.append(f"the old files are in {kept}")
        report.append(
            "if a lesson is open, choose File > Reload Notebook from Disk before you save"
        )
    for place in filter(Path.exists, places):
        try:
            read_notebook(place)
        except InputError as error:
            report.append(f"left alone: {error}; move it away to get a new copy")
    report += [f"added {place.name}" for place in copy_lessons(directory)]
    return report or [f"nothing to update: {directory} has the latest lessons"]


def carry_over(theirs: NotebookNode, edition: Edition, new: NotebookNode) -> int:
    """Put the reader's cells into the new lesson, and count them.

    An answer replaces its stub, and an edit replaces a cell that we have not changed. Any other
    cell of theirs goes after the last cell above it that is still in the lesson.
    """
    places = {mark.exercise or mark.id: at for at, mark in enumerate(map(Mark.of, new.cells))}
    groups = [[cell] for cell in new.cells]
    top: list[NotebookNode] = []
    group, carried = top, []
    sources = origins(theirs, edition)
    for cell, origin in zip(theirs.cells, sources, strict=True):
        at = places.get(origin.exercise or origin.id) if origin else None
        mark, edited = Mark.of(cell), not origin or Mark.of(cell).text != origin.text
        if origin and at is not None:
            group = groups[at]
            ours = group[0]
            if edited and (origin.exercise or Mark.of(ours).text == origin.text):
                group[0] = copy.deepcopy(cell)
                group[0].id = ours.id
                if cell.cell_type == ours.cell_type:
                    group[0].metadata = ours.metadata
            if mark.settings != origin.settings:
                group[0].metadata.update(
                    {n: cell.metadata[n] for n in SETTINGS if n in cell.metadata}
                )
            if group[0] is not ours or (not edited and mark.settings != origin.settings):
                carried.append(cell)
                continue
        if edited and cell.source.strip():
            group.append(_as_own(cell))
            carried.append(cell)

    # Their code was written under the old lesson's imports, which all still work.
    if any(cell.cell_type == "code" for cell in carried):
        opening = (
            cell
            for cell, origin in zip(theirs.cells, sources, strict=True)
            if origin and cell.cell_type == "code" and _IMPORTS.search(cell.source)
        )
        old = next(opening, None)
        at = next((at for at, each in enumerate(new.cells) if _IMPORTS.search(each.source)), 0)
        if old and old not in carried and old.source != new.cells[at].source:
            groups[at].insert(0, _as_own(old))
            groups[at][0].source = f"# Your cells may use these earlier imports.\n{old.source}"
            groups[at][0].outputs = []
    new.cells = [*top, *itertools.chain(*groups)]
    return len(carried)


def _as_own(cell: NotebookNode) -> NotebookNode:
    own = copy.deepcopy(cell)
    own.id = uuid.uuid4().hex[:8]
    own.metadata.pop("exercise", None)
    return own
