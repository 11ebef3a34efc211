"""Exercises that show a learner why an answer is wrong.

There are three kinds: a `Prediction`, a `Construction` and a `Function`. Each lesson keeps its own
in a file here, such as `lesson02`. `teachkit.checker` judges the answers. docs/exercises.md shows
how to add one.
"""

from teachkit.checker.construction import Construction
from teachkit.checker.exercise import Exercise, Mistake, judge
from teachkit.checker.function import Function
from teachkit.checker.guard import Outcome
from teachkit.checker.prediction import Prediction
from teachkit.checker.progress import Exercises
from teachkit.checker.values import as_array, plain, same, same_items
from teachkit.checker.verdict import Result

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
    "judge",
    "plain",
    "same",
    "same_items",
]
