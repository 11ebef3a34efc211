"""What a student's sheet can check before it is handed in. It never says if a puzzle is solved."""

import inspect
from contextlib import suppress
from typing import Any

from teachkit.checker.cards import GREY, ORANGE, Card
from teachkit.draw import Picture
from teachkit.errors import InputError
from teachkit.exercises import Function, Result
from teachkit.exercises.homework.borrowing import borrowed_calls
from teachkit.exercises.homework.forms import FORMS
from teachkit.exercises.homework.tasks import TASKS, calls_a_solver
from teachkit.language import say


class Sheet:
    """`code` says whose sheet this is. A lesson is named by its number, as text."""

    def __init__(self, code: str) -> None:
        self.code = code

    def show(self, lesson: str, puzzle: str) -> Picture:
        """The puzzle's picture."""
        return FORMS[lesson].draw(puzzle)

    def check_form(self, lesson: str, answer: Any) -> Card:
        """Can the answer be read?"""
        if answer is ...:
            return Card(
                say("○ Not done yet"), (say("Put your answer in place of the `...`."),), GREY
            )
        try:
            FORMS[lesson].read(answer)
        except InputError as error:
            return Card(say("✗ That cannot be read"), (str(error),), ORANGE)
        unsettled = say("Whether it is right is settled when it is marked.")
        return Card(say("✓ That can be read"), (unsettled,))

    def check_open_cases(self, lesson: str, function: Any) -> Result:
        """Try the function on the few cases that everyone sees. It is marked on others."""
        task = TASKS[lesson]

        def look_up(*arguments: Any) -> Any:
            return next(result for case, result in task.examples if case == arguments)

        look_up.__name__ = task.name
        with suppress(TypeError, ValueError):  # a failing case is shown under these names
            vars(look_up)["__signature__"] = inspect.signature(function)
        title = say("{name}, on the open cases alone", name=task.name)
        cases = [case for case, _ in task.examples]
        self.exercise = Function(task.name, title, worked=look_up, cases=cases, **task.options)
        self.exercise._handle = "sheet.exercise"
        with borrowed_calls(task.allowed) as solvers:
            for case in cases:
                if self.exercise.attempt(function, case=case).stopped:
                    break
        if solvers:
            return Result("wrong", title, (calls_a_solver(solvers[0]),), "calls a solver")
        return self.exercise.check(function)
