"""What every exercise has, and the mistakes that its author foresees."""

import inspect
import keyword
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from teachkit.checker.cards import Card, Listing
from teachkit.checker.verdict import Result, Status
from teachkit.errors import InputError
from teachkit.language import later, say

Edit = Mapping[str, str]  # pieces of the worked solution's text, and what to put for each
_MISSHAPEN = later("That does not have the form that the exercise asks for.")


@dataclass(frozen=True)
class Mistake:
    """A misconception, what to say about it, and one way to recognise it.

    answer   a prediction equals this, or one of `answers`
    edit     a function behaves as the worked solution does after this edit, or one of a list
    like     a function behaves as this mistaken one does (a list, for several functions)
    when     `when(answer)` is true; for a function, `when(case, result)` on every case it fails
    raises   a function raises this on the smallest case that it fails
    endless  a function never finishes the smallest case that it fails
    """

    name: str
    message: str
    _: KW_ONLY
    answer: Any = ...
    answers: Sequence[Any] = ()
    edit: Edit | Sequence[Edit] = ()
    like: Callable[..., Any] | Sequence[Callable[..., Any]] | None = None
    when: Callable[..., Any] | None = None
    raises: type[BaseException] | tuple[type[BaseException], ...] | None = None
    endless: bool = False

    def __post_init__(self) -> None:
        signs = [self.answers, self.edit, self.like, self.when, self.raises, self.endless]
        if sum(map(bool, signs)) + (self.answer is not ...) != 1:
            words = (
                "Mistake {name!r} needs exactly one of answer, answers, edit, like, when, "
                "raises and endless. For a mistake that shows in two ways, list it twice."
            )
            raise InputError(say(words, name=self.name))


@dataclass(eq=False, repr=False)
class Exercise(ABC):
    """The part that `Prediction`, `Construction` and `Function` share."""

    name: str
    title: str
    _: KW_ONLY
    hints: Sequence[str] = ()
    reasoning: str = ""
    mistakes: Sequence[Mistake] = ()
    status: Status = field(default="todo", init=False)  # of the latest check
    _hints_given: int = field(default=0, init=False)
    _handle: str = field(default="", init=False)  # how a notebook spells this exercise

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or keyword.iskeyword(self.name):
            words = "An exercise's name must be a Python name, but got {name!r}."
            raise InputError(say(words, name=self.name))
        if isinstance(self.hints, str):
            self.hints = [self.hints]
        self._handle = self.name

    @property
    @abstractmethod
    def source(self) -> str:
        """The worked solution, as code that can stand in the learner's cell."""

    def hint(self) -> Card:
        """Show one more hint than last time."""
        self._hints_given = count = min(self._hints_given + 1, len(self.hints))
        given = [f"{n}. {say(hint)}" for n, hint in enumerate(self.hints[:count], 1)]
        after = "There are no more hints. `{handle}.solution()` shows a worked solution."
        if count < len(self.hints):
            after = "Run this again for the next hint."
        words = "Hint {count} of {all}: {title}" if self.hints else "Hints: {title}"
        heading = say(words, count=count, all=len(self.hints), title=say(self.title))
        return Card(heading, (*given, say(after, handle=self._handle)))

    def solution(self) -> Listing:
        """Show a worked solution and the reasoning behind it."""
        heading = say("Worked solution: {title}", title=say(self.title))
        return Listing(Card(heading, (self._why,)), self.source)

    def __repr__(self) -> str:
        return say("{title}: call .check(...), .hint() or .solution()", title=say(self.title))

    @property
    def _why(self) -> str:
        return inspect.cleandoc(say(self.reasoning))

    @abstractmethod
    def _verdict(self, *answer: Any) -> Result:
        """Is this answer right? It changes nothing, and shows nothing."""

    def _record(self, result: Result) -> Result:
        self.status = result.status
        return result

    def _not_done(self, what_to_do: str = "") -> Result:
        words = what_to_do or say("Put your answer in place of the `...`.")
        if self.hints:
            words += " " + say("For a hint, run `{handle}.hint()`.", handle=self._handle)
        return Result("todo", self.title, (words,))


def judge(exercise: Exercise, *answer: Any) -> Result:
    """The verdict on a value, or on the functions that the exercise asks for. Progress stays.

    >>> from teachkit.exercises import Prediction
    >>> states = Prediction("states", "Boards of 3×3", answer=512)
    >>> judge(states, 512).passed, states.status
    (True, 'todo')
    """
    return exercise._verdict(*answer)


def ask(judge: Callable[..., Any], *arguments: Any, broken: str = _MISSHAPEN) -> tuple[bool, str]:
    """Ask a judge, which returns True, False or the reason why not. Gives (right, reason).

    A judge need not defend itself: an answer that makes it raise is wrong, for the reason `broken`.
    """
    try:
        ruling = judge(*arguments)
        return (False, say(ruling)) if isinstance(ruling, str) else (bool(ruling), "")
    except InputError as error:
        return False, str(error)
    except Exception:
        return False, say(broken)


def insist(exercise: Exercise, ruling: Callable[[], Any]) -> None:
    """Before a learner is refused, see that the judge accepts the author's own answer."""
    try:
        said = ruling()
    except Exception as error:
        words = (
            "The exercise {name!r} has a fault, which is not in your answer: its judge raises "
            "{error!r} on its own solution."
        )
        raise InputError(say(words, name=exercise.name, error=error)) from error
    if isinstance(said, str) or not said:
        words = (
            "The exercise {name!r} has a fault, which is not in your answer: its judge refuses "
            "its own solution. {reason}"
        )
        raise InputError(say(words, name=exercise.name, reason=said or "").strip())
