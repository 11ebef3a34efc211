"""A lesson is run once, in a fresh kernel, and every test that needs it reads that run.

The kernel first runs the notebook as it is stored. It then runs the worked solutions, and once
more each cell that uses an answer, which gives the teacher's copy at little further cost.
"""

import ast
import copy
import hashlib
import json
import pickle
import re
import sys
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from teachkit.checker.progress import worked_solution
from teachkit.course.lessons import notebooks_in, shipped_lessons
from teachkit.course.run import read_notebook, run_notebook
from teachkit.course.stages import drop_notes
from teachkit.language import language_in

NOTEBOOKS = notebooks_in(shipped_lessons())
TRANSLATED = sorted(shipped_lessons().glob("[a-z][a-z]/[!.]*.ipynb"))
# An optional notebook has no homework, and keeps any exercises in the file of its main lesson.
OPTIONAL = [path.name for path in NOTEBOOKS if "(optional)" in read_notebook(path).cells[0].source]

# A first cell for a notebook whose stored pictures nobody reads. They are still drawn, but small.
SMALL_STILLS = "from teachkit.figures import png as _png\n_png._SHARPNESS = 0.1"

SAVE_NAMES = """
def _save(path):
    import cloudpickle, pickle

    saved = {}
    for name in get_ipython().run_line_magic("who_ls", ""):
        try:
            saved[name] = cloudpickle.dumps(globals()[name])
        except Exception:  # A generator or a live widget stays in the kernel.
            pass
    with open(path, "wb") as file:
        pickle.dump(saved, file)
"""

TRY_SUGGESTIONS = """
def _try(sources, path):
    import json

    errors = {}
    for source in sources:
        try:
            eval(source, globals())
        except Exception as error:
            errors[source] = repr(error)
    with open(path, "w") as file:
        json.dump(errors, file)
"""


def language_of(path):
    return path.parent.name if path in TRANSLATED else "en"


def name_of(path):
    """As in a test's id: "03b_the_heap", or "ru/03b_the_heap"."""
    return f"{path.parent.name}/{path.stem}" if path in TRANSLATED else path.stem


def fingerprint(path):
    """It changes with anything that the notebook's run depends on."""
    return hashlib.sha256(_surroundings() + path.read_bytes()).digest()


@cache
def _surroundings():
    source = (Path(__file__).parents[1] / "src").rglob("*.*")
    files = sorted(it for it in [Path(__file__), *source] if it.is_file() and it.suffix != ".pyc")
    installed = sorted(f"{it.name} {it.version}" for it in distributions())
    everything = [sys.version, installed, [(str(it), it.read_bytes()) for it in files]]
    return hashlib.sha256(repr(everything).encode()).digest()


@dataclass
class Run:
    fresh: NotebookNode  # the notebook with no exercise done
    solved: NotebookNode  # and with the worked solutions
    names: dict[str, bytes]  # the variables at the end of `fresh`, each pickled
    suggestion_errors: dict[str, str]  # what each of `suggestions` raised, if anything


def run_lesson(notebook, solved, path, scratch):
    """Run `notebook`, which is stored at `path`, and then what differs in its copy `solved`."""
    names = scratch / f"{path.stem}.names"
    save = new_code_cell(f"{SAVE_NAMES}\n_save({str(names)!r})")
    whole = copy.copy(notebook)
    whole.cells = [*notebook.cells, save]
    again = _cells_that_use_answers(notebook)
    whole.cells += [solved.cells[number] for number in again]
    errors = scratch / f"{path.stem}.errors"
    tries = f"{TRY_SUGGESTIONS}\n_try({suggestions(notebook)!r}, {str(errors)!r})"
    whole.cells.append(new_code_cell(tries))
    run_notebook(whole, path, TEACHKIT_EXPORT="1")
    for number, cell in enumerate(notebook.cells):
        if number not in again:
            solved.cells[number] = cell
    return Run(notebook, solved, pickle.loads(names.read_bytes()), json.loads(errors.read_bytes()))


def as_exported(runs):
    """The students' notebook from each run, by its path."""
    for path, run in runs.items():
        drop_notes(run.fresh, path)
    return {path: run.fresh for path, run in runs.items()}


def suggestions(notebook):
    """The calls that the prose, or a comment, invites the reader to run.

    Those are the calls of a widget, a drawing or an exercise, those that use the editor, and any
    that is to go "in a new cell".
    """
    found = []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            comments = " ".join(re.findall("# .*", cell.source))
            found += re.findall(r"[\w.]+\([^()]*\beditor\.[^()]*\)", comments)
            continue
        for code, is_for_a_cell in re.findall(r"`([^`\n]+)`( in a new)?", cell.source):
            is_ours = re.match(r"(widgets|draw|exercises)\.", code) or "editor." in code
            if re.match(r"[\w.]+\(", code) and "..." not in code and (is_ours or is_for_a_cell):
                found.append(code)
    return found


def _cells_that_use_answers(notebook):
    answers, numbers = {"exercises"}, []
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            continue
        tree = ast.parse(cell.source)
        if "exercise" in cell.metadata or answers & _names(tree, ast.Load):
            numbers.append(number)
        if "exercise" in cell.metadata:
            for statement in tree.body:
                is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
                answers |= {statement.name} if is_definition else _names(statement, ast.Store)
    return numbers


def _names(tree, use):
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node.id for node in found if isinstance(node.ctx, use)}


def learner_cells(notebook):
    """Each cell tagged `exercise`, with the code cell after it, which checks it."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    pairs = zip(code, code[1:], strict=False)
    return [(cell, check) for cell, check in pairs if "exercise" in cell.metadata.get("tags", ())]


def text_of(cell):
    return "\n".join(output.get("data", {}).get("text/plain", "") for output in cell.outputs)


def marks(notebook):
    """The sign that opens each check's verdict: ○ for not done, ✓ for right and ✗ for wrong."""
    return {cell.metadata.exercise: text_of(check)[:1] for cell, check in learner_cells(notebook)}


def with_solutions(notebook):
    """A copy of an nbformat notebook with the worked solution in each exercise's cell.

    A cell names its exercise in its metadata: `"exercise": "lesson02.has_key"`.
    """
    notebook, language = copy.deepcopy(notebook), language_in(notebook)
    for cell in notebook.cells:
        if "exercise" in cell.metadata:
            cell.source = worked_solution(str(cell.metadata["exercise"]), language)
    return notebook
