"""A lesson's exercises as its notebook sees them."""

import importlib
from collections.abc import Iterator
from typing import Any

from teachkit.checker.cards import BLUE, GREEN, LOOKS, Card
from teachkit.checker.exercise import Exercise
from teachkit.errors import InputError
from teachkit.language import say, speaking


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
                words = "The name {name!r} is taken. Choose another."
                raise InputError(say(words, name=exercise.name))
            setattr(self, exercise.name, exercise)
            exercise._handle = f"exercises.{exercise.name}"

    def __getattr__(self, name: str) -> Any:
        names = ", ".join(exercise.name for exercise in vars(self).get("_exercises", ()))
        words = "There is no exercise {name!r}. This lesson has: {names}."
        raise AttributeError(say(words, name=name, names=names))

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self._exercises)

    def __repr__(self) -> str:
        return repr(self.progress())

    def progress(self, *names: str) -> Card:
        """Show how the latest check of each exercise went, or of just the named ones."""
        shown = [getattr(self, name) for name in names] or list(self)
        done = sum(exercise.status == "passed" for exercise in shown)
        lines = tuple(say(LOOKS[it.status][0], title=say(it.title)) for it in shown)
        heading = say("{done} of {all} exercises done", done=done, all=len(lines))
        return Card(heading, lines, GREEN if done == len(lines) else BLUE)


def worked_solution(label: str, language: str) -> str:
    """That of one of the lessons' exercises, by a label such as "lesson02.has_key"."""
    lesson, _, name = label.partition(".")
    try:
        exercise = getattr(importlib.import_module(f"teachkit.exercises.{lesson}").exercises, name)
    except (ModuleNotFoundError, AttributeError) as error:
        words = "A cell names the unknown exercise {label!r}: {error}"
        raise InputError(say(words, label=label, error=error)) from None
    with speaking(language):
        return str(exercise.source)
