"""Where each exercise stands in a notebook: the cells that answer it, and those that check it.

A cell may name its exercise in its metadata, as `"exercise": "week3.boards"`. If none does, the
check tells: `exercises.boards.check(boards)` is answered by the cell above that defines `boards`.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

from teachkit.course.names import names_of, statements

OURS = "teachkit.exercises."
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)


@dataclass
class Place:
    """One exercise. Cells are given by their numbers."""

    name: str
    module: str  # empty if the notebook itself makes the exercise
    owner: str = ""  # how the notebook spells its `Exercises`, if it checks this one
    made: int = -1  # the cell that imports or makes those
    checks: dict[int, list[str]] = field(default_factory=dict)  # each with the names that it passes
    answers: list[int] = field(default_factory=list)  # the exercise's own cell is first

    @property
    def label(self) -> str:
        return f"{self.module.removeprefix(OURS)}.{self.name}"


def calls(statement: ast.stmt, method: str) -> Iterator[tuple[str, str, ast.Call]]:
    """Each `owner.name.method(...)` in a statement, with its owner and its name."""
    for node in ast.walk(statement):
        match node:
            case ast.Call(ast.Attribute(ast.Attribute(owner, name), called)) if called == method:
                yield ast.unparse(owner), name, node


def owners(statement: ast.stmt) -> dict[str, str]:
    """The ways to spell an `Exercises` that a statement may bring, each with its module."""
    match statement:
        case ast.ImportFrom(str(module), aliases):
            found = {f"{it.asname or it.name}.exercises": f"{module}.{it.name}" for it in aliases}
            for it in aliases:
                if it.name == "exercises" or (it.name == "*" and not module.startswith("teachkit")):
                    found[it.asname or "exercises"] = module
            return found
        case ast.Import(aliases):
            return {f"{it.asname or it.name}.exercises": it.name for it in aliases}
        case ast.Assign([target], ast.Call(maker)) if ast.unparse(maker).endswith("Exercises"):
            return {ast.unparse(target): ""}
    return {}


def places(cells: list[NotebookNode]) -> list[Place]:
    """Every exercise that a cell names or checks."""
    found = _named_or_checked(cells)
    defined = [names_of(cell)[0] for cell in cells]
    for place in found:
        if not place.answers:
            first, names = next(iter(place.checks.items()))
            wanted = {*names} or {place.name}
            above = range(first, -1 if place.module else place.made, -1)
            place.answers = [at for at in above if wanted & defined[at]][:1]
    taken = {place.answers[0] for place in found if place.answers}
    for place in found:
        passed = {name for names in place.checks.values() for name in names}
        wanted = {place.name, *passed} if passed or not place.answers else defined[place.answers[0]]
        place.answers += [
            at
            for at in _around(place, cells, taken)
            if wanted & defined[at] and at not in {*taken, *place.answers, place.made}
        ]
    return found


def _named_or_checked(cells: list[NotebookNode]) -> list[Place]:
    found: list[Place] = []
    known: dict[str, tuple[str, int]] = {}

    def place_of(name: str, module: str) -> Place:
        for it in reversed(found):
            same = it.module.removeprefix(OURS) == module.removeprefix(OURS)
            if it.name == name and (same or not (it.checks and it.module)):
                return it
        found.append(Place(name, module))
        return found[-1]

    for at, cell in enumerate(cells):
        module, _, name = str(cell.metadata.get("exercise")).rpartition(".")
        if module and name.isidentifier() and cell.cell_type == "code":
            place_of(name, module).answers.append(at)
        for statement in statements(cell):
            known |= {owner: (module, at) for owner, module in owners(statement).items()}
            for owner, name, call in calls(statement, "check"):
                if owner in known:
                    place = place_of(name, known[owner][0])
                    place.owner, (place.module, place.made) = owner, known[owner]
                    passed = [it.id for it in call.args if isinstance(it, ast.Name)]
                    place.checks.setdefault(at, passed)
    return found


def _around(place: Place, cells: list[NotebookNode], taken: set[int]) -> range:
    """From the question down to the next heading or exercise that follows the last check."""
    start = min([*place.answers[:1], *place.checks])
    while start and cells[start - 1].cell_type == "code" and start - 1 not in {*taken, place.made}:
        start -= 1
    end = max([*place.answers, *place.checks]) + 1
    while end < len(cells) and end not in taken:
        if cells[end].cell_type == "markdown" and _HEADING.search(cells[end].source):
            break
        end += 1
    return range(start, end)
