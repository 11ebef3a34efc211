"""Something for the learner to build."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from teachkit.checker.cards import Code
from teachkit.checker.exercise import Exercise, ask, insist
from teachkit.checker.guard import guarded
from teachkit.checker.pictures import YOURS, side_by_side
from teachkit.checker.values import as_array, copied, drained, meant, same, shown
from teachkit.checker.verdict import Result
from teachkit.errors import InputError
from teachkit.language import say


@dataclass(eq=False, repr=False)
class Construction(Exercise):
    """Something to build, such as a maze or a board. Anything that the judge accepts passes.

    `read(answer)` makes the thing from the learner's text, `judge(thing)` returns True, False or
    the reason why not, and `draw(thing)` shows it. `example` is one answer that passes. `taken`
    lists those that the lesson shows, which do not.

    >>> even = Construction("even", "An even number", judge=lambda n: n % 2 == 0, example=2)
    >>> even.check(10).passed
    True
    """

    _: KW_ONLY
    judge: Callable[[Any], Any]
    example: Any
    read: Callable[[Any], Any] = drained
    draw: Callable[[Any], Any] | None = None
    taken: Sequence[Any] = ()

    @property
    def source(self) -> str:
        if isinstance(self.example, str) and "\n" in self.example:
            return f'{self.name} = """\n{inspect.cleandoc(self.example)}\n"""'
        return f"{self.name} = {self.example!r}"

    def check(self, answer: Any) -> Result:
        """Say whether the answer does what was asked, and draw it."""
        return self._record(self._verdict(answer))

    def _verdict(self, *answer: Any) -> Result:
        (given,) = answer
        if given is ... or (isinstance(given, str) and given.strip() in ("", "...")):
            return self._not_done()
        reading = guarded(lambda: self.read(copied(given)))
        if reading.problem and (folded := guarded(lambda: self._folded(given)).value):
            reading = guarded(lambda: self.read(folded))
        if reading.problem:
            cause = str(reading.error) if isinstance(reading.error, InputError) else ""
            yours = say("your answer: {answer}", answer=shown(given))
            blocks = (say("That could not be read."), Code(cause or yours))
            return Result("wrong", self.title, blocks)
        too_big = say("That is too big to judge. Try a smaller one.")
        judged = guarded(lambda: self._judged(reading.value)).value
        result = judged or Result("stopped", self.title, (too_big,))
        if not result.passed:
            insist(self, lambda: self.judge(self.read(copied(self.example))))
        return result

    def _judged(self, thing: Any) -> Result:
        def draw() -> Any:
            return side_by_side({YOURS: lambda: self.draw and self.draw(thing)}, say(self.title))

        right, reason = ask(self.judge, thing)
        if right and any(ask(same, thing, self.read(it))[0] for it in self.taken):
            words = "That works, but it is copied from the lesson. Make one of your own."
            return Result("wrong", self.title, (say(words),), "copied", draw)
        if right:
            return Result("passed", self.title, (self._why,), None, draw)
        for known in self.mistakes:
            if known.when and ask(known.when, thing)[0]:
                return Result("wrong", self.title, (reason, say(known.message)), known.name, draw)
        reason = reason or say("That does not do what the exercise asks.")
        return Result("wrong", self.title, (reason,), None, draw)

    def _folded(self, given: Any) -> list[list[int]] | None:
        """A flat list of a board's cells, in the shape of the example."""
        if not re.fullmatch(r"[\d/]+", self.example):
            return None
        rows = self.example.split("/")
        cells = list(map(int, given)) if isinstance(given, str) and given.isdecimal() else given
        return as_array(meant(cells), (len(rows), len(rows[0]))).tolist()
