"""Bringing a copy of the lessons up to date, with the reader's work carried over."""

import copy
import itertools
import os
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from teachkit.course.carrying import carry_over, homes_of, keep_imports, share_out
from teachkit.course.editions import (
    RECORD,
    Edition,
    closest,
    edition_of,
    known_editions,
    read_record,
)
from teachkit.course.files import check_writable, contents, make_folder, remove_drafts
from teachkit.course.imports import rewritten
from teachkit.course.lessons import (
    copy_lessons,
    give,
    language_of,
    notebooks_in,
    old_lessons,
    shipped_lessons,
)
from teachkit.course.run import notebook_bytes, read_notebook
from teachkit.errors import InputError
from teachkit.language import LANGUAGE_CALL, current_language, say, speaking

Lessons = dict[str, NotebookNode]  # by file name


def update(directory: Path) -> list[str]:
    """Replace each old lesson, keep the old file in a folder beside it, and say what was done.

    A lesson in another language than the reader's counts as old.
    """
    places = [directory / lesson.name for lesson in notebooks_in(shipped_lessons())]
    if not any(place.exists() for place in places):
        words = "{folder} holds no lessons: name the folder that you work in"
        raise InputError(say(words, folder=directory))
    theirs = language_of(directory) or current_language()
    if translating := theirs != current_language():
        _record_unrecorded(directory, theirs)
    seen = {path: contents(path) for path in notebooks_in(directory) if path.is_file()}
    old = {lesson.name: edition for lesson, edition in old_lessons(directory).items()}
    course, drafts = _drafts(directory, old) if old else ({}, {})
    carried = _carry(directory, old, course, drafts)
    report, files, given = [], {}, {}
    for name in sorted({*old, *carried}):
        place, count = directory / name, carried[name]
        given[name] = edition_of(course[name])
        _rewrite_imports(drafts[name])
        if translating:  # the reader may have edited the cell that sets the language
            for cell in drafts[name].cells:
                cell.source = re.sub(LANGUAGE_CALL, f'"{current_language()}"', cell.source)
        files[place] = (
            notebook_bytes(drafts[name]) if count else (shipped_lessons() / name).read_bytes()
        )
        words = "updated {name}" if place in seen else "added {name}"
        if count:
            words = (
                "updated {name}, with {count} of your cells"
                if place in seen
                else "added {name}, with {count} of your cells"
            )
        report.append(say(words, name=name, count=count))
    report += _replace(directory, files, given, seen)
    for place in filter(Path.exists, places):
        try:
            read_notebook(place)
        except InputError as error:
            report.append(say("left alone: {why}; move it away to get a new copy", why=error))
    report += [say("added {name}", name=place.name) for place in copy_lessons(directory)]
    return report or [say("nothing to update: {folder} has the latest lessons", folder=directory)]


def _record_unrecorded(directory: Path, language: str) -> None:
    """Downloaded lessons have no record, and may be today's edition in their own language."""
    recorded = read_record(directory / RECORD)
    with speaking(language):
        lessons = [it for it in notebooks_in(shipped_lessons()) if it.name not in recorded]
    give(directory, {}, {it.name: edition_of(read_notebook(it)) for it in lessons}, {})


def _drafts(directory: Path, old: dict[str, Edition]) -> tuple[Lessons, Lessons]:
    """Each lesson that can take the reader's cells: as we ship it, and a draft to put them in.

    If they already have today's edition, the draft is their own notebook.
    """
    course, drafts, known = {}, {}, known_editions(directory)
    for path in notebooks_in(shipped_lessons()):
        name, ours = path.name, read_notebook(path)
        if name in old or not os.path.lexists(directory / name):
            course[name], drafts[name] = ours, copy.deepcopy(ours)
            continue
        with suppress(InputError):
            theirs = read_notebook(directory / name)
            if closest(theirs, [edition_of(ours), *known.get(name, [])]):
                course[name], drafts[name] = ours, theirs
    return course, drafts


def _carry(
    directory: Path, old: dict[str, Edition], course: Lessons, drafts: Lessons
) -> Counter[str]:
    """Put the reader's cells from the old lessons into the drafts, and count what each gets."""
    counts: Counter[str] = Counter()
    for name, edition in old.items():
        homes = homes_of(edition, name, course)
        shares = share_out(read_notebook(directory / name), edition, name, homes)
        for lesson, cells in shares.items():
            if carried := carry_over(cells, homes, drafts[lesson]):
                keep_imports(shares[name], carried, drafts[lesson])
                counts[lesson] += len(carried)
    return counts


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
            words = "left alone: {name} has imports that have moved, but is read-only"
            report.append(say(words, name=path.name))
            continue
        files[path] = notebook_bytes(after)
        report.append(say("rewrote the imports in {name}", name=path.name))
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
    old = {kept / path.name: seen[path] or b"" for path in files if path in seen}
    give(directory, old | files, given, {path: seen.get(path) for path in files})
    return [
        *report,
        say("the old files are in {folder}", folder=kept),
        say("if a lesson is open, choose File > Reload Notebook from Disk before you save"),
    ]


def _rewrite_imports(notebook: NotebookNode) -> bool:
    """Returns whether any had moved."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    before = [cell.source for cell in code]
    for cell in code:
        cell.source = rewritten(cell.source)
    return before != [cell.source for cell in code]
