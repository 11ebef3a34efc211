"""Exercises that show a learner why an answer is wrong.

There are three kinds: a `Prediction`, a `Construction` and a `Function`. Each lesson keeps its own
in a file here, such as `lesson02`. `checker/` judges the answers. docs/exercises.md shows how to
add one.
"""

from teachkit.exercises.checker.guard import Outcome
from teachkit.exercises.checker.judge import judge
from teachkit.exercises.checker.kinds import Construction, Exercise, Function, Mistake, Prediction
from teachkit.exercises.checker.progress import Exercises, with_solutions
from teachkit.exercises.checker.values import as_array, plain, same, same_items
from teachkit.exercises.checker.verdict import Result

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
    "with_solutions",
]
