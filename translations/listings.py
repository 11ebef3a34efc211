"""Finding the docstrings and comments of the code that a reader is shown."""

import ast
import importlib
import json
import pkgutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from teachkit import exercises
from teachkit.course.homework.questions.functions import FUNCTIONS
from teachkit.figures.listings import translated
from teachkit.language import speaking
from translations import ROOT


def remarks() -> list[tuple[str, str]]:
    """Each as (a file, its text). The site and the sandbox get a message if they get its file."""
    with speaking("en"):
        return [(place, text) for place, code in shown() for text in remarks_in(code)]


def remarks_in(code: str) -> list[str]:
    texts: list[str] = []
    translated(code, lambda text: texts.append(text) or text)
    return texts


def shown() -> Iterator[tuple[str, str]]:
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        yield from (("figures/listings.py", code) for code in _listed(path))
    for module in pkgutil.iter_modules(exercises.__path__):
        if module.name.startswith("lesson"):
            lesson = importlib.import_module(f"teachkit.exercises.{module.name}")
            yield from ((f"exercises/{module.name}.py", it.source) for it in lesson.exercises)
    answers = "course/homework/questions/functions.py"
    yield from ((answers, it.exercise.source) for it in FUNCTIONS.values())


def _listed(notebook: Path) -> Iterator[str]:
    """What each call of `listing` shows, with its names as the notebook imports them."""
    modules: dict[str, str] = {}
    cells = json.loads(notebook.read_bytes())["cells"]
    for cell in (it for it in cells if it["cell_type"] == "code"):
        for statement in ast.parse("".join(cell["source"])).body:
            match statement:
                case ast.ImportFrom(str(module), names):
                    modules |= {it.name: module for it in names}
                case ast.Expr(ast.Call(ast.Name("listing") | ast.Attribute(_, "listing")) as call):
                    scope: dict[str, Any] = {}
                    for name in (it.id for it in ast.walk(call) if isinstance(it, ast.Name)):
                        exec(f"from {modules[name]} import {name}", scope)
                    yield eval(ast.unparse(call), scope).data
