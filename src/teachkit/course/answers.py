"""Putting the stub, or the worked solution, in place of whatever was typed into an exercise."""

import ast
import copy
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from teachkit.checker.progress import worked_solution
from teachkit.course.lessons import notebooks_in, shipped_lessons
from teachkit.course.names import names_in, names_of, statements
from teachkit.course.places import OURS, Place, calls, owners, places
from teachkit.course.run import MAY_FAIL, read_notebook, run_notebook
from teachkit.errors import InputError
from teachkit.language import language_in, say, speaking

PUBLISH = "publish"  # the tag of a cell that goes to students as it stands
Filling = tuple[str, list[str]]  # the code for an exercise's cell, and what its check is passed


def reset_exercises(notebook: NotebookNode, path: Path) -> None:
    """Every exercise as it was set: a lesson's from the lesson, and a teacher's with `...`."""
    cells = notebook.cells
    found = [
        it for it in places(cells) if not any(is_published(cells[at]) for at in it.answers[:1])
    ]
    fillings, language = [], language_in(notebook)
    for place in found:
        names = _names(place, cells)
        if _is_ours(place, cells):
            fillings.append((_course_stubs("en") | _course_stubs(language))[place.label])
        elif not place.answers:
            fillings.append(("", names))
        else:
            sharing = [it for it in found if it.answers[:1] == place.answers[:1]]
            every = [name for it in sharing for name in _names(it, cells)]
            fillings.append((_stub(every, [cells[at] for at in place.answers]), names))
    _fill(notebook, zip(found, fillings, strict=True))


def solve_exercises(notebook: NotebookNode, path: Path) -> None:
    """Every exercise with its worked solution."""
    cells = notebook.cells
    found = places(cells)
    own = _own_solutions([it for it in found if not _is_ours(it, cells)], cells, path)
    fillings = []
    for place in found:
        if _is_ours(place, cells):
            source = worked_solution(place.label, language_in(notebook))
            fillings.append((source, _course_stubs("en")[place.label][1]))
            continue
        source, names = own.pop(0), _names(place, cells)
        # The solution ends with what is checked, which the learner's cell may call otherwise.
        worked = [name for it in ast.parse(source).body for name in sorted(names_in(it)[0])]
        for name, ours in zip(reversed(names), reversed(worked), strict=False):
            source += f"\n{name} = {ours}" * (name not in worked)
        fillings.append((source, names or worked[-1:]))
    _fill(notebook, zip(found, fillings, strict=True))


def is_published(cell: NotebookNode) -> bool:
    return PUBLISH in cell.metadata.get("tags", ())


def is_answered(cell: NotebookNode) -> bool:
    """Does it define anything but stubs?"""
    own = [it for it in statements(cell) if not isinstance(it, ast.Import | ast.ImportFrom)]
    return any(names_in(it)[0] and not _is_stub(it) for it in own)


@cache
def _course_stubs(language: str) -> dict[str, Filling]:
    with speaking(language):
        lessons, stubs = notebooks_in(shipped_lessons()), {}
    for path in lessons:
        cells = read_notebook(path).cells
        for place in places(cells):
            if place.answers:
                names = _names(place, cells)  # In a clone, one can lecture from the originals.
                stubs[place.label] = _stub(names, [cells[at] for at in place.answers]), names
    return stubs


def _is_ours(place: Place, cells: list[NotebookNode]) -> bool:
    """Is it one of the lessons' exercises, asked as the lesson asks it?"""
    if place.label not in _course_stubs("en") or (
        place.checks and not place.module.startswith(OURS)
    ):
        return False
    names = {*_names(place, cells)}
    named = any("exercise" in cells[at].metadata for at in place.answers)
    return named or names <= {*_course_stubs("en")[place.label][1]}


def _names(place: Place, cells: list[NotebookNode]) -> list[str]:
    """What the learner has to define."""
    if passed := next(filter(None, place.checks.values()), None):
        return passed
    if not place.answers:
        return []
    home = cells[place.answers[0]]
    functions = [it.name for it in statements(home) if isinstance(it, ast.FunctionDef)]
    return [place.name] if place.name in names_of(home)[0] else functions or [place.name]


def _stub(names: list[str], answers: list[NotebookNode]) -> str:
    """The exercise's cell if it is unanswered, or else its imports and a stub of each name."""
    body = [it for cell in reversed(answers) for it in statements(cell)]
    last = {name: it for it in body for name in names_in(it)[0]}  # the exercise's own cell wins
    home = statements(answers[0])
    answering = [it for it in home if names_in(it)[0] & {*names}]
    if {*names} <= names_of(answers[0])[0] and all(map(_is_stub, answering)):
        return str(answers[0].source)
    imports = [it for it in home if isinstance(it, ast.Import | ast.ImportFrom)]
    blocks = ["\n".join(ast.unparse(it) for it in imports if it not in answering)]
    for name in dict.fromkeys(names):
        definition = last.get(name)
        if isinstance(definition, ast.FunctionDef):
            kept = definition.body[:1] if ast.get_docstring(definition) else []
            definition.body, definition.decorator_list = [*kept, ast.Expr(ast.Constant(...))], []
            blocks.append(ast.unparse(definition))
        else:
            blocks.append(f"{name} = ...")
    return "\n\n".join(filter(None, blocks))


def _is_stub(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef):
        body = statement.body[1:] if ast.get_docstring(statement) else statement.body
        fillers = "...", "pass", "return ...", "raise NotImplementedError"
        return all(ast.unparse(it).startswith(fillers) for it in body)
    return ast.unparse(statement).endswith(("= ...", "= None"))


def _own_solutions(found: list[Place], cells: list[NotebookNode], path: Path) -> list[str]:
    """A teacher's exercises are made by the notebook's own code, so a kernel has to be asked."""
    if not found:
        return []
    asks = [
        new_code_cell(
            f"print({it.owner}.{it.name}.source)"
            if it.owner
            else f"import {it.module}\nprint({it.module}.exercises.{it.name}.source)"
        )
        for it in found
    ]
    run = copy.deepcopy(cells[: max(it.made for it in found) + 1])
    for place, ask in sorted(zip(found, asks, strict=True), key=lambda it: -it[0].made):
        run.insert(place.made + 1, ask)
    for cell in run:
        cell.metadata.tags = [MAY_FAIL]
    asking = new_notebook()
    asking.cells = run
    run_notebook(asking, path, TEACHKIT_EXPORT="1")
    for place, ask in zip(found, asks, strict=True):
        if (said := ask.outputs[-1]).output_type == "error":
            words = "{file}: the exercise {name!r} cannot be found: {error}"
            name, error = place.label.lstrip("."), f"{said.ename}: {said.evalue}"
            raise InputError(say(words, file=path.name, name=name, error=error))
    return [ask.outputs[-1].text.strip() for ask in asks]


def _fill(notebook: NotebookNode, fillings: Iterable[tuple[Place, Filling]]) -> None:
    """Give each exercise one cell with this code, and checks that pass on what that defines."""
    cells = notebook.cells
    texts: dict[int, list[str]] = {}  # for each cell that held an answer
    added: dict[int, list[NotebookNode]] = {}  # before a check that had no such cell
    for place, (text, names) in fillings:
        for at in place.checks:
            if not is_published(cells[at]):
                _pass_names(cells[at], place, names)
        for at in place.answers:
            if at == place.answers[0] or not is_published(cells[at]):
                texts.setdefault(at, [])
        if place.answers:
            home = cells[place.answers[0]]
            texts[place.answers[0]].append(text)
        elif text:
            home = new_code_cell(text)
            added.setdefault(min(place.checks), []).append(home)
        else:
            continue
        if place.module:  # for a live page's Check, Hint and Solution
            home.metadata.setdefault("exercise", place.label)
    for at, text_list in texts.items():
        if text_list[:1] != [cells[at].source]:
            cells[at].source = _around_checks(cells[at], "\n\n".join(dict.fromkeys(text_list)))
        if not text_list:
            cells[at].metadata.pop("exercise", None)
    notebook.cells = [
        each
        for at, cell in enumerate(cells)
        for each in [*added.get(at, []), cell]
        if each.source or at not in texts
    ]


def _around_checks(cell: NotebookNode, text: str) -> str:
    """The text in place of a cell's code, but for the lines that get exercises or check them."""
    body = statements(cell)
    before = [ast.unparse(it) for it in body if "exercises" in owners(it)]
    after = [ast.unparse(it) for it in body if isinstance(it, ast.Expr) and any(calls(it, "check"))]
    return "\n".join(filter(None, [*(it for it in before if it not in text), text, *after]))


def _pass_names(cell: NotebookNode, place: Place, names: list[str]) -> None:
    """An answer may be typed straight into a check, as in `exercises.boards.check(64)`."""
    body, changed = statements(cell), False
    for statement in body:
        for owner, name, call in calls(statement, "check"):
            read = {it.id for it in ast.walk(call) if isinstance(it, ast.Name)}
            if (owner, name) == (place.owner, place.name) and not (names and {*names} <= read):
                call.args = [ast.Name(it) for it in names] or [ast.Constant(...)] * len(call.args)
                call.keywords, changed = [], True
    if changed:
        cell.source = "\n".join(map(ast.unparse, body))
