"""The three kinds of exercise, and the mistakes that their authors foresee."""

import inspect
import keyword
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from teachkit.checker import trials
from teachkit.checker.cards import Card, Listing
from teachkit.checker.guard import LINES, Outcome
from teachkit.checker.judge import judge, judge_one_case
from teachkit.checker.source import standalone
from teachkit.checker.values import drained, same
from teachkit.checker.verdict import Result, Status
from teachkit.errors import InputError

_RANDOM_CASES = 24


@dataclass(frozen=True)
class Mistake:
    """A misconception, what to say about it, and one way to recognise it.

    answer   a prediction equals this
    when     `when(answer)` is true; for a function, `when(case, result)` on every case it fails
    like     a function behaves as this mistaken one does (a list, for several functions)
    raises   a function raises this on the smallest case that it fails
    endless  a function never finishes the smallest case that it fails
    """

    name: str
    message: str
    _: KW_ONLY
    answer: Any = ...
    when: Callable[..., Any] | None = None
    like: Callable[..., Any] | Sequence[Callable[..., Any]] | None = None
    raises: type[BaseException] | tuple[type[BaseException], ...] | None = None
    endless: bool = False

    def __post_init__(self) -> None:
        signs = [self.answer is not ..., self.when, self.like, self.raises, self.endless]
        if sum(map(bool, signs)) != 1:
            raise InputError(
                f"Mistake {self.name!r} needs exactly one of answer, when, like, raises and "
                "endless. For a mistake that shows in two ways, list it twice."
            )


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
    _kind: ClassVar[str]
    _hints_given: int = field(default=0, init=False)
    _handle: str = field(default="", init=False)  # how a notebook spells this exercise

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or keyword.iskeyword(self.name):
            raise InputError(f"An exercise's name must be a Python name, but got {self.name!r}.")
        if isinstance(self.hints, str):
            self.hints = [self.hints]
        self._handle = self.name

    @property
    @abstractmethod
    def source(self) -> str:
        """The worked solution, as code that can stand in the learner's cell."""

    def hint(self) -> Card:
        """Show one more hint than last time."""
        self._hints_given = min(self._hints_given + 1, len(self.hints))
        given = [f"{n}. {hint}" for n, hint in enumerate(self.hints[: self._hints_given], 1)]
        if self._hints_given < len(self.hints):
            after = "Run this again for the next hint."
        else:
            after = f"There are no more hints. `{self._handle}.solution()` shows a worked solution."
        count = f" {self._hints_given} of {len(self.hints)}" if self.hints else "s"
        return Card(f"Hint{count}: {self.title}", (*given, after))

    def solution(self) -> Listing:
        """Show a worked solution and the reasoning behind it."""
        card = Card(f"Worked solution: {self.title}", (inspect.cleandoc(self.reasoning),))
        return Listing(card, self.source)

    def __repr__(self) -> str:
        return f"{self.title}: call .check(...), .hint() or .solution()"

    def _record(self, result: Result) -> Result:
        self.status = result.status
        return result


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
    _kind = "prediction"

    @property
    def source(self) -> str:
        return f"{self.name} = {self.answer!r}"

    def check(self, guess: Any) -> Result:
        """Say whether the guess is right."""
        return self._record(judge(self, guess))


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
    _kind = "construction"

    @property
    def source(self) -> str:
        if isinstance(self.example, str) and "\n" in self.example:
            return f'{self.name} = """\n{inspect.cleandoc(self.example)}\n"""'
        return f"{self.name} = {self.example!r}"

    def check(self, answer: Any) -> Result:
        """Say whether the answer does what was asked, and draw it."""
        return self._record(judge(self, answer))


@dataclass(eq=False, repr=False)
class Function(Exercise):
    """A function for the learner to write, or several that work together.

    worked    the worked solution: a function, or a list of them
    cases     smallest first, or a function that makes them when first needed. A tuple is the
              list of arguments; anything else is the one argument
    more      `more(dice)` makes a random case from a `random.Random`. Some follow the `cases`
    nouns     what the levels of a result are called, such as ("row", "column")
    compare   `compare(result, other)`: do two results count as the same?
    judge     `judge(case, result)` returns True, False or the reason why not. Without one, a
              result is compared with the worked solution's
    run       `run(case, *functions)` gives the result, where one call is not enough
    draw      `draw(case, result)` gives a Picture or a Scene
    demo      the case to draw once the check passes; by default the last
    changes   if the code changes its arguments: "note" it, "allow" it or "refuse" it
    lines     how many lines the code may run on one case

    >>> def double(n): return 2 * n
    >>> doubling = Function("doubling", "Double it", worked=double, cases=range(10))
    >>> doubling.check(lambda n: n * n).status, doubling.case
    ('wrong', 1)
    """

    _: KW_ONLY
    worked: Callable[..., Any] | Sequence[Callable[..., Any]]
    cases: Iterable[Any] | Callable[[], Iterable[Any]]
    compare: Callable[[Any, Any], Any] = same
    judge: Callable[[Any, Any], Any] | None = None
    run: Callable[..., Any] | None = None
    draw: Callable[[Any, Any], Any] | None = None
    demo: Any = None
    changes: str = "note"
    lines: int = LINES
    more: Callable[[random.Random], Any] | None = None
    nouns: tuple[str, ...] = ()
    case: Any = field(default=None, init=False)  # the latest to fail, for the learner to study
    _kind = "function"

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self._worked) > 1 and self.run is None:
            raise InputError("With several functions, give run(case, *functions) too.")
        if self.changes not in ("note", "allow", "refuse"):
            raise InputError(f'changes must be "note", "allow" or "refuse", not {self.changes!r}.')

    @property
    def source(self) -> str:
        return standalone(self._worked)

    def check(self, *functions: Any) -> Result:
        """Run the functions on every case, and explain the smallest that they get wrong."""
        result = judge(self, *functions)
        if result.passed or result.case is not None:
            self.case = result.case
        return self._record(result)

    def show(self, *functions: Any, case: Any = None) -> Result:
        """Run the functions on one case and draw what they do, right or wrong.

        By default that is the case that failed last. It does not count towards progress.
        """
        if case is None:
            case = self._demo if self.case is None else self.case
        return judge_one_case(self, functions, case)

    def attempt(self, *functions: Any, case: Any) -> Outcome:
        """Call the functions on a copy of the case, within the limits. For use in a widget."""
        return trials.attempt(self, functions, case)

    @property
    def _worked(self) -> trials.Functions:
        return trials.several(self.worked)

    def random_cases(self, seed: str, count: int) -> list[Any]:
        """The same seed always gives the same cases."""
        dice = random.Random(seed)
        return [self.more(dice) for _ in range(count)] if self.more else []

    @cached_property
    def _cases(self) -> list[Any]:
        return self._listed + self.random_cases(self.name, _RANDOM_CASES)

    @cached_property
    def _listed(self) -> list[Any]:
        cases = list(self.cases() if callable(self.cases) else self.cases)
        if not cases:
            raise InputError(f"Exercise {self.name!r} has no cases.")
        return cases

    @property
    def _demo(self) -> Any:
        return self._listed[-1] if self.demo is None else self.demo
