"""Exercises that show a learner why an answer is wrong.

There are three kinds: a `Prediction`, a `Construction` and a `Function`. Each lesson keeps its own
in a file here, such as `lesson02`. docs/exercises.md shows how to add one.
"""

from teachkit.exercises._answers import Construction, Prediction
from teachkit.exercises._exercise import Exercise, Mistake
from teachkit.exercises._function import Function
from teachkit.exercises._guard import Outcome
from teachkit.exercises._notebook import Exercises, with_solutions
from teachkit.exercises._result import Result
from teachkit.exercises._values import as_array, plain, same, same_items

__all__ = [
    "Construction",
    "Exercise",
    "Exercises",
    "Function",
    "Mistake",
    "Outcome",
    "Prediction",
    "Result",
    "as_array",
    "plain",
    "same",
    "same_items",
    "with_solutions",
]
