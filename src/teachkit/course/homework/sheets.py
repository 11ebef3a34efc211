"""A student's notebook. It holds the questions, and nothing from which an answer follows."""

import ast
import inspect
import re
import textwrap
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from teachkit.checker.trials import arguments, right_result
from teachkit.course.homework.assignment import VERSION, Assignment, Question
from teachkit.course.homework.questions.arguments import ARGUMENTS
from teachkit.course.homework.questions.puzzles import PUZZLES
from teachkit.course.homework.running import ALL_CELLS_SECONDS, STATEMENT_SECONDS, case_seconds
from teachkit.course.homework.sandbox.process import MEMORY_BYTES
from teachkit.course.refresh import KERNEL
from teachkit.exercises.homework.tasks import HELPERS, TASKS

WRITE_HERE = "*Click this line, press Enter, and write your argument in its place.*"
_HOW = """\
Run the cells from the top, and put each answer in the cell that is made for it. The checks say \
whether an answer can be read, and try each function on a few open cases. Marking runs your \
notebook afresh and uses other cases, so keep your imports and helpers in it. An argument may \
hold maths between `$` signs, and a photo pasted into its cell. Save the notebook, and hand in \
this one file."""
_LIMITS = f"""\
Marking has no files, network or `input()`, and its Python is about three times slower than a \
laptop's. It has {MEMORY_BYTES / 1e9:g} GB of memory. It stops any line or loop of a cell after \
{STATEMENT_SECONDS} seconds, and allows {ALL_CELLS_SECONDS // 60} minutes for all the cells."""


def opening(assignment: Assignment, id: str) -> str:
    """The first cell: whose sheet this is, and all that its functions may use."""
    helpers: dict[str, list[str]] = {}
    for name in sorted({name for lesson in assignment.lessons for name in TASKS[lesson].allowed}):
        helpers.setdefault(HELPERS[name], []).append(name)
    imports = [
        "from teachkit.exercises.homework import Sheet",
        "from teachkit.maze import Maze",
        *(f"from teachkit.{home} import {', '.join(names)}" for home, names in helpers.items()),
    ]
    code = f'sheet = Sheet("{assignment.code(id)}")'
    return "\n".join(["import numpy as np", "", *sorted(imports), "", code])


def stubs(question: Question) -> str:
    return "\n\n\n".join(map(_stub, question.worked))


def _stub(function: Any) -> str:
    node: Any = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    words = (inspect.getdoc(function) or "").replace('"""', "")
    docstring = f'"""{words}{chr(10) * (chr(10) in words)}"""\n' * bool(words)
    names = ", ".join(argument.arg for argument in node.args.args)
    return f"def {node.name}({names}):\n" + textwrap.indent(f"{docstring}...", "    ")


def examples(question: Question) -> list[str]:
    exercise = question.exercise
    if not question.worked or exercise.run:
        return []
    open_cases = exercise._listed if question.kind == "function" else exercise._listed[:1]
    calls = (f"{question.names[0]}({', '.join(map(repr, arguments(it)))})" for it in open_cases)
    return [
        f"{call} gives {right_result(exercise, it)!r}"
        for call, it in zip(calls, open_cases, strict=True)
    ]


def statement(question: Question) -> str:
    """The question in Markdown, as the notebook and the printed sheet both have it."""
    lesson = question.lesson
    if question.kind == "puzzle":
        return f"{PUZZLES[lesson].task} The form is `{PUZZLES[lesson].example}`."
    if question.kind == "argument":
        return f"{ARGUMENTS[lesson][0]} Answer in a few sentences."
    words = question.exercise.title
    if question.kind == "function":
        allowed = "".join(f", `{name}`" for name in TASKS[lesson].allowed)
        words = (
            f"Write `{question.names[0]}`. It may use Python's own modules, numpy{allowed} and "
            "`Maze`. It earns nothing if it calls galois or any other solver of `teachkit`."
        )
    if question.worked:
        words += (
            f"\n\nIn marking it has {case_seconds(question)} seconds for each case. Full marks "
            "need every case, and half marks three in four."
        )
    shown = "\n".join(examples(question))
    return words + f"\n\n```text\n{shown}\n```" * bool(shown)


def heading(question: Question) -> str:
    name = f"Lesson {question.lesson}: {question.kind}" if question.lesson else "Another problem"
    return f"{name} ({question.marks} marks)"


def sheet(assignment: Assignment, id: str) -> NotebookNode:
    student = assignment.students[id]
    who = re.sub(r"[^\w ]|_", lambda it: f"&#{ord(it[0])};", assignment.who(id))
    cells = [
        new_markdown_cell(f"# Homework\n\nFor {who}.\n\n{_HOW}\n\n{_LIMITS}"),
        new_code_cell(opening(assignment, id)),
    ]
    for question in assignment.questions():
        lesson, name = question.lesson, question.names[0]
        cells.append(new_markdown_cell(f"## {heading(question)}\n\n{statement(question)}"))
        mine = {"question": question.column}
        if question.kind == "argument":
            cells.append(new_markdown_cell(WRITE_HERE, metadata=mine))
            continue
        if question.kind == "puzzle":
            puzzle = student["puzzles"][lesson]
            literal = repr(puzzle) if '"' in puzzle else f'"{puzzle}"'
            cells.append(new_code_cell(f"puzzle_{lesson} = {literal}"))
            cells.append(new_code_cell(f'sheet.show("{lesson}", puzzle_{lesson})'))
        cells.append(new_code_cell(stubs(question) or f"{name} = ...", metadata=mine))
        if lesson:
            check = "check_open_cases" if question.worked else "check_form"
            cells.append(new_code_cell(f'sheet.{check}("{lesson}", {name})'))
    for number, cell in enumerate(cells):
        cell.id = f"sheet-{number}"
        cell.metadata.deletable = False  # typing outside a cell runs shortcuts, and x cuts it
    about = {"version": VERSION, "code": assignment.code(id)}
    kernel = {"kernelspec": KERNEL, "language_info": {"name": "python"}}  # JupyterLite goes by that
    return new_notebook(cells=cells, metadata={**kernel, "teachkit_homework": about})
