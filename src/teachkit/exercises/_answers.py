"""Exercises whose answer is a value: something to predict, or something to build."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from teachkit.errors import InputError
from teachkit.exercises._exercise import Exercise, Mistake, shown, verdict
from teachkit.exercises._guard import guarded
from teachkit.exercises._pictures import YOURS, side_by_side
from teachkit.exercises._result import Code, Result
from teachkit.exercises._values import drained, same

_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}


@dataclass(eq=False, repr=False)
class Prediction(Exercise):
    """A question with a short answer. A wrong guess is never told the right one.

    `compare(guess, answer)` says whether two answers count as the same.

    >>> states = Prediction("states", "Boards of 3×3", answer=2**9)
    >>> states.check(...).status, states.check(81).status, states.check(512).status
    ('todo', 'wrong', 'passed')
    """

    _: KW_ONLY
    answer: Any
    compare: Callable[[Any, Any], Any] = same

    @property
    def source(self) -> str:
        return f"{self.name} = {self.answer!r}"

    def check(self, guess: Any) -> Result:
        """Say whether the guess is right."""
        if guess is ...:
            return self._record(self._not_done("Put your answer in place of the `...`."))
        guess = guarded(lambda: drained(guess)).value
        if self._matches(guess, self.answer):
            return self._record(Result("passed", self.title, (inspect.cleandoc(self.reasoning),)))
        mistake = next((known for known in self.mistakes if self._shows(known, guess)), None)
        advice = mistake.message if mistake else f"Try again, or run `{self._handle}.hint()`."
        blocks = (Code(f"your answer: {shown(guess)}"), advice)
        return self._record(Result("wrong", self.title, blocks, mistake.name if mistake else None))

    def _matches(self, guess: Any, answer: Any) -> bool:
        return verdict(self.compare, _meant(guess), _meant(answer))[0]

    def _shows(self, mistake: Mistake, guess: Any) -> bool:
        if mistake.when:
            return verdict(mistake.when, _meant(guess))[0]
        return self._matches(guess, mistake.answer)


def _meant(answer: Any) -> Any:
    """What a typed answer stands for: "4" for 4, "Yes" for True, " Queue" for "queue"."""
    if not isinstance(answer, str):
        return answer
    text = answer.strip()
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return _YES_OR_NO.get(text.lower(), text.lower())


@dataclass(eq=False, repr=False)
class Construction(Exercise):
    """Something to build, such as a maze or a board. Anything that the judge accepts passes.

    `read(answer)` makes the thing from the learner's text, `judge(thing)` returns True, False or
    the reason why not, and `draw(thing)` shows it. `example` is one answer that passes.

    >>> even = Construction("even", "An even number", judge=lambda n: n % 2 == 0, example=2)
    >>> even.check(10).passed
    True
    """

    _: KW_ONLY
    judge: Callable[[Any], Any]
    example: Any
    read: Callable[[Any], Any] = drained
    draw: Callable[[Any], Any] | None = None

    @property
    def source(self) -> str:
        if isinstance(self.example, str) and "\n" in self.example:
            return f'{self.name} = """\n{inspect.cleandoc(self.example)}\n"""'
        return f"{self.name} = {self.example!r}"

    def check(self, answer: Any) -> Result:
        """Say whether the answer does what was asked, and draw it."""
        if answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...")):
            return self._record(self._not_done("Put your answer in place of the `...`."))
        reading = guarded(lambda: self.read(answer))
        if not reading.problem:
            return self._record(self._judged(reading.value))
        cause = str(reading.error) if isinstance(reading.error, InputError) else ""
        blocks = ("That could not be read.", Code(cause or f"your answer: {shown(answer)}"))
        return self._record(Result("wrong", self.title, blocks))

    def _judged(self, thing: Any) -> Result:
        def draw() -> Any:
            return side_by_side({YOURS: lambda: self.draw and self.draw(thing)}, self.title)

        judging = guarded(lambda: verdict(self.judge, thing))
        if judging.problem:
            return Result("stopped", self.title, ("That is too big to judge. Try a smaller one.",))
        right, reason = judging.value
        if right:
            return Result("passed", self.title, (inspect.cleandoc(self.reasoning),), None, draw)
        for mistake in self.mistakes:
            if mistake.when and verdict(mistake.when, thing)[0]:
                return Result("wrong", self.title, (reason, mistake.message), mistake.name, draw)
        blocks = (reason or "That does not do what the exercise asks.",)
        return Result("wrong", self.title, blocks, None, draw)
