"""A lesson's exercises as its notebook sees them."""

import copy
import importlib
from collections.abc import Iterator
from typing import Any

from teachkit.checker.cards import BLUE, GREEN, LOOKS, Card
from teachkit.checker.exercise import Exercise
from teachkit.errors import InputError


class Exercises:
    """The exercises of one lesson, each an attribute under its name.

    >>> from teachkit.exercises import Prediction
    >>> exercises = Exercises(Prediction("states", "Boards of 3×3", answer=512))
    >>> exercises.states.check(512).passed
    True
    >>> exercises.progress()
    1 of 1 exercises done
    ✓ Right: Boards of 3×3
    """

    def __init__(self, *exercises: Exercise) -> None:
        self._exercises = exercises
        for exercise in exercises:
            if exercise.name in dir(self):
                raise InputError(f"The name {exercise.name!r} is taken. Choose another.")
            setattr(self, exercise.name, exercise)
            exercise._handle = f"exercises.{exercise.name}"

    def __getattr__(self, name: str) -> Any:
        names = ", ".join(exercise.name for exercise in vars(self).get("_exercises", ()))
        raise AttributeError(f"There is no exercise {name!r}. This lesson has: {names}.")

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self._exercises)

    def __repr__(self) -> str:
        return repr(self.progress())

    def progress(self, *names: str) -> Card:
        """Show how the latest check of each exercise went, or of just the named ones."""
        shown = [getattr(self, name) for name in names] or list(self)
        done = sum(exercise.status == "passed" for exercise in shown)
        lines = tuple(f"{LOOKS[exercise.status][0]}: {exercise.title}" for exercise in shown)
        heading = f"{done} of {len(lines)} exercises done"
        return Card(heading, lines, GREEN if done == len(lines) else BLUE)


def with_solutions(notebook: Any) -> Any:
    """A copy of an nbformat notebook with the worked solution in each exercise's cell.

    A cell names its exercise in its metadata: `"exercise": "lesson02.has_key"`.
    """
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if "exercise" in cell.metadata:
            cell.source = _find(str(cell.metadata["exercise"])).source
    return notebook


def _find(label: str) -> Exercise:
    lesson, _, name = label.partition(".")
    try:
        return getattr(importlib.import_module(f"teachkit.exercises.{lesson}").exercises, name)
    except (ModuleNotFoundError, AttributeError) as error:
        raise InputError(f"A cell names the unknown exercise {label!r}: {error}") from None
