"""Carrying a reader's cells from an old lesson to wherever its parts are now."""

import copy
import itertools
import re
import uuid
from collections import Counter
from typing import NamedTuple

from nbformat import NotebookNode

from teachkit.course.editions import SETTINGS, Edition, Mark, origins, released_editions
from teachkit.course.names import names_of
from teachkit.language import say

_IMPORTS = re.compile(r"^from teachkit\b", re.MULTILINE)

Traced = list[tuple[NotebookNode, Mark | None]]  # cells, each with the cell that it began as


class Home(NamedTuple):
    """A cell of today's course, and the name of its lesson's file."""

    lesson: str
    cell: NotebookNode


def homes_of(edition: Edition, name: str, course: dict[str, NotebookNode]) -> dict[Mark, Home]:
    """Where each cell of an old lesson is now, if it is anywhere.

    An exercise is known by its name, and any other cell by its id. Notebooks share some cells, so
    a cell has moved only if just one notebook has gained it.
    """

    def sign(mark: Mark) -> str:
        return mark.exercise.partition(".")[2] or mark.id

    released, gained = released_editions(), []
    for lesson, notebook in course.items():
        had = {sign(mark) for each in released.get(lesson, []) for mark in each}
        signed = ((sign(Mark.of(cell)), Home(lesson, cell)) for cell in notebook.cells)
        gained += [(key, home) for key, home in signed if key not in had]
    times = Counter(key for key, _ in gained)
    homes = {key: home for key, home in gained if times[key] == 1}
    homes |= {sign(Mark.of(cell)): Home(name, cell) for cell in course[name].cells}
    return {mark: homes[sign(mark)] for mark in edition if sign(mark) in homes}


def share_out(
    theirs: NotebookNode, edition: Edition, name: str, homes: dict[Mark, Home]
) -> dict[str, Traced]:
    """The reader's cells, by the lesson that each belongs in now.

    A cell with no home goes where the cell above it went.
    """
    sources = origins(theirs, edition)
    _find_retyped_answers(theirs, sources, edition, homes)
    shares: dict[str, Traced] = {name: []}
    lesson = name
    for cell, origin in zip(theirs.cells, sources, strict=True):
        if origin and origin in homes:
            lesson = homes[origin].lesson
        shares.setdefault(lesson, []).append((cell, origin))
    return shares


def carry_over(cells: Traced, homes: dict[Mark, Home], new: NotebookNode) -> list[NotebookNode]:
    """Put the reader's cells into the new lesson, and return them.

    An answer replaces its stub, and an edit replaces a cell that we have not changed. Any other
    cell of theirs goes after the last cell above it that is in the lesson.
    """
    places = {cell.id: at for at, cell in enumerate(new.cells)}
    groups = [[cell] for cell in new.cells]
    top: list[NotebookNode] = []
    group, carried = top, []
    for cell, origin in cells:
        mark, edited = Mark.of(cell), not origin or Mark.of(cell).text != origin.text
        if origin and origin in homes and homes[origin].cell.id in places:
            group = groups[places[homes[origin].cell.id]]
            ours = group[0]
            # If they have answered in both lessons, both answers are kept.
            untouched = Mark.of(homes[origin].cell).text if origin.exercise else origin.text
            if edited and Mark.of(ours).text == untouched:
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
            is_earlier_answer = origin and origin.exercise and origin in homes
            group.insert(0 if is_earlier_answer else len(group), _as_own(cell))
            carried.append(cell)
    new.cells = [*top, *itertools.chain(*groups)]
    return carried


def keep_imports(cells: Traced, carried: list[NotebookNode], new: NotebookNode) -> None:
    """Code that was carried over was written under the imports of the lesson of these `cells`."""
    code = (cell for cell, origin in cells if origin and cell.cell_type == "code")
    old = next((cell for cell in code if _IMPORTS.search(cell.source)), None)
    at = next((at for at, each in enumerate(new.cells) if _IMPORTS.search(each.source)), 0)
    has_code = any(cell.cell_type == "code" for cell in carried)
    if has_code and old and old not in carried and names_of(old)[0] - names_of(new.cells[at])[0]:
        new.cells.insert(at, _as_own(old))
        remark = say("Your cells may use these earlier imports.")
        new.cells[at].source = f"# {remark}\n{old.source}"
        new.cells[at].outputs = []


def _find_retyped_answers(
    theirs: NotebookNode, sources: list[Mark | None], edition: Edition, homes: dict[Mark, Home]
) -> None:
    """If an exercise's cell was deleted, the reader's cell that has its names takes its place.

    That is the last one above where the stub stood, which a new stub would override.
    """
    for at, mark in enumerate(edition):
        if mark.exercise and mark in homes and mark not in sources:
            wanted, below = names_of(homes[mark].cell)[0], edition[at + 1 :]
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
