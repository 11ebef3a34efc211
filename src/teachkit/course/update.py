"""Bringing a copy of the lessons up to date, with the reader's work carried over."""

import copy
import itertools
import re
import uuid
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.editions import (
    SETTINGS,
    Edition,
    Mark,
    closest,
    edition_of,
    known_editions,
    origins,
)
from teachkit.course.files import check_writable, contents, make_folder, remove_drafts
from teachkit.course.imports import rewritten
from teachkit.course.lessons import copy_lessons, give, notebooks_in, old_lessons, shipped_lessons
from teachkit.course.names import names_of
from teachkit.course.run import notebook_bytes, read_notebook
from teachkit.errors import InputError

_IMPORTS = re.compile(r"^from teachkit\b", re.MULTILINE)


def update(directory: Path) -> list[str]:
    """Replace each old lesson, keep the old file in a folder beside it, and say what was done."""
    places = [directory / lesson.name for lesson in notebooks_in(shipped_lessons())]
    if not any(place.exists() for place in places):
        raise InputError(f"{directory} holds no lessons: name the folder that you work in")
    seen = {path: contents(path) for path in notebooks_in(directory) if path.is_file()}
    report, files, given = [], {}, {}
    for lesson, edition in old_lessons(directory).items():
        place = directory / lesson.name
        notebook = read_notebook(lesson)
        given[lesson.name] = edition_of(notebook)
        carried = carry_over(read_notebook(place), edition, notebook)
        _rewrite_imports(notebook)
        files[place] = notebook_bytes(notebook) if carried else lesson.read_bytes()
        report.append(f"updated {lesson.name}" + f", with {carried} of your cells" * (carried > 0))
    report += _replace(directory, files, given, seen)
    for place in filter(Path.exists, places):
        try:
            read_notebook(place)
        except InputError as error:
            report.append(f"left alone: {error}; move it away to get a new copy")
    report += [f"added {place.name}" for place in copy_lessons(directory)]
    return report or [f"nothing to update: {directory} has the latest lessons"]


def update_imports(directory: Path) -> list[str]:
    """Only make the notebooks in a folder run again, and say what was done."""
    seen = {path: contents(path) for path in notebooks_in(directory) if path.is_file()}
    return _replace(directory, {}, {}, seen)


def _replace(
    directory: Path,
    files: dict[Path, bytes],
    given: dict[str, Edition],
    seen: dict[Path, bytes | None],
) -> list[str]:
    """Write these lessons, and today's imports into every other notebook. Keep the old files."""
    for folder in filter(Path.is_dir, directory.glob("before-update-*")):  # after a killed update
        remove_drafts(folder)
        with suppress(OSError):
            folder.rmdir()  # only if it is empty
    report, known = [], known_editions(directory)
    for path in [path for path in seen if path not in files]:
        try:
            before = read_notebook(path)
        except InputError:
            continue
        if not _rewrite_imports(after := copy.deepcopy(before)):
            continue
        try:
            check_writable(path)
        except InputError:
            report.append(f"left alone: {path.name} has imports that have moved, but is read-only")
            continue
        files[path] = notebook_bytes(after)
        report.append(f"rewrote the imports in {path.name}")
        if path.name in known and (edition := closest(before, known[path.name])):
            # Or the next update would take our rewriting for the reader's own edits.
            texts = {
                old.text: new.text
                for old, new in zip(edition_of(before), edition_of(after), strict=True)
            }
            given[path.name] = [it._replace(text=texts.get(it.text, it.text)) for it in edition]
    if not files:
        return report
    for path in files:
        check_writable(path)
    kept = next(
        folder
        for number in itertools.count(1)
        if not (folder := directory / f"before-update-{number}").exists()
    )
    make_folder(kept)
    old = {kept / path.name: seen.get(path) or b"" for path in files}
    give(directory, old | files, given, {path: seen.get(path) for path in files})
    return [
        *report,
        f"the old files are in {kept}",
        "if a lesson is open, choose File > Reload Notebook from Disk before you save",
    ]


def _rewrite_imports(notebook: NotebookNode) -> bool:
    """Returns whether any had moved."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    before = [cell.source for cell in code]
    for cell in code:
        cell.source = rewritten(cell.source)
    return before != [cell.source for cell in code]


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
    _find_retyped_answers(theirs, sources, edition, new)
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

    # Their code was written under the old lesson's imports.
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


def _find_retyped_answers(
    theirs: NotebookNode, sources: list[Mark | None], edition: Edition, new: NotebookNode
) -> None:
    """If an exercise's cell was deleted, the reader's cell that has its names takes its place.

    That is the last one above where the stub stood, which a new stub would override.
    """
    stubs = {Mark.of(cell).exercise: cell for cell in new.cells}
    for at, mark in enumerate(edition):
        if mark.exercise and mark.exercise in stubs and mark not in sources:
            wanted, below = names_of(stubs[mark.exercise])[0], edition[at + 1 :]
            end = next((n for n, it in enumerate(sources) if it in below), len(sources))
            for number in reversed(range(end)):
                cell, origin = theirs.cells[number], sources[number]
                is_theirs = not origin or (
                    not origin.exercise and Mark.of(cell).text != origin.text
                )
                if is_theirs and wanted & names_of(cell)[0]:
                    sources[number] = mark
                    break


def _as_own(cell: NotebookNode) -> NotebookNode:
    own = copy.deepcopy(cell)
    own.id = uuid.uuid4().hex[:8]
    own.metadata.pop("exercise", None)
    return own
