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
from teachkit.figures.listings import translated
from teachkit.language import and_list, current_language, later, say, say_n

TITLE = later("# Homework\n\nFor {who}.")
WRITE_HERE = later("*Click this line, press Enter, and write your argument in its place.*")
_HEADINGS = {
    "puzzle": later("Lesson {lesson}: puzzle"),
    "function": later("Lesson {lesson}: function"),
    "argument": later("Lesson {lesson}: argument"),
    "extra": later("Another problem"),
}
_HOW = later(
    "Run the cells from the top, and put each answer in the cell that is made for it. The checks "
    "say whether an answer can be read, and try each function on a few open cases. Marking runs "
    "your notebook afresh and uses other cases, so keep your imports and helpers in it. An "
    "argument may hold maths between `$` signs, and a photo pasted into its cell. Save the "
    "notebook, and hand in this one file."
)
_LIMITS = later(
    "Marking has no files, network or `input()`, and its Python is about three times slower than "
    "a laptop's. It has {memory:g} GB of memory. It stops any line or loop of a cell after "
    "{seconds} seconds, and allows {minutes} minutes for all the cells.",
    memory=MEMORY_BYTES / 1e9,
    seconds=STATEMENT_SECONDS,
    minutes=ALL_CELLS_SECONDS // 60,
)


def opening(assignment: Assignment, id: str, language: str) -> str:
    """The first cell: whose sheet this is, in which language, and what its functions may use."""
    helpers: dict[str, list[str]] = {}
    for name in sorted({name for lesson in assignment.lessons for name in TASKS[lesson].allowed}):
        helpers.setdefault(HELPERS[name], []).append(name)
    imports = [
        "from teachkit import set_language",
        "from teachkit.exercises.homework import Sheet",
        "from teachkit.maze import Maze",
        *(f"from teachkit.{home} import {', '.join(names)}" for home, names in helpers.items()),
    ]
    code = f'set_language("{language}")\nsheet = Sheet("{assignment.code(id)}")'
    return "\n".join(["import numpy as np", "", *sorted(imports), "", code])


def stubs(question: Question) -> str:
    return translated("\n\n\n".join(map(_stub, question.worked)))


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
        say("{call} gives {result!r}", call=call, result=right_result(exercise, it))
        for call, it in zip(calls, open_cases, strict=True)
    ]


def statement(question: Question) -> str:
    """The question in Markdown, as the notebook and the printed sheet both have it."""
    lesson = question.lesson
    if question.kind == "puzzle":
        form = say("The form is `{example}`.", example=PUZZLES[lesson].example)
        return f"{say(PUZZLES[lesson].task)} {form}"
    if question.kind == "argument":
        return f"{say(ARGUMENTS[lesson][0])} {say('Answer in a few sentences.')}"
    words = say(question.exercise.title)
    if question.kind == "function":
        words = say(
            "Write `{name}`. It may use Python's own modules, {helpers}. It earns nothing if it "
            "calls galois or any other solver of `teachkit`.",
            name=question.names[0],
            helpers=and_list(["numpy", *(f"`{it}`" for it in (*TASKS[lesson].allowed, "Maze"))]),
        )
    if question.worked:
        limit = say_n(
            "In marking it has {n} second for each case.",
            "In marking it has {n} seconds for each case.",
            case_seconds(question),
        )
        words += f"\n\n{limit} {say('Full marks need every case, and half marks three in four.')}"
    shown = "\n".join(examples(question))
    return words + f"\n\n```text\n{shown}\n```" * bool(shown)


def heading(question: Question) -> str:
    name = say(_HEADINGS[question.kind], lesson=question.lesson)
    return f"{name} ({say_n('{n} mark', '{n} marks', question.marks)})"


def sheet(assignment: Assignment, id: str) -> NotebookNode:
    student = assignment.students[id]
    who = re.sub(r"[^\w ]|_", lambda it: f"&#{ord(it[0])};", assignment.who(id))
    cells = [
        new_markdown_cell(f"{say(TITLE, who=who)}\n\n{say(_HOW)}\n\n{say(_LIMITS)}"),
        new_code_cell(opening(assignment, id, current_language())),
    ]
    for question in assignment.questions():
        lesson, name = question.lesson, question.names[0]
        cells.append(new_markdown_cell(f"## {heading(question)}\n\n{statement(question)}"))
        mine = {"question": str(question.column)}
        if question.kind == "argument":
            cells.append(new_markdown_cell(say(WRITE_HERE), metadata=mine))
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
