"""What every topic is: a way to deal a question, and the steps that solve it.

A topic's `steps` is the algorithm, written as a generator in which the student takes each decision:
it yields a `Step` and is sent what the student chose. So any valid way is followed to its end, and
the worked solution is the same generator, sent the solver's choice each time.

In a sentence, maths stands between dollar signs.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from teachkit.errors import InputError
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Legend
from teachkit.language import say
from teachkit.maze._carving import Dice
from teachkit.practice.paper import Matrices, Part

LEVELS = (1, 2, 3)
EXAM_LEVEL = 2
LONGEST_STEP = 200  # characters


class Wrong(Exception):
    """A step that can be read but is not valid. The message says why."""


class Step(NamedTuple):
    """One thing that the student must decide or work out."""

    name: str  # a few words, to stand before the answer in the working
    ask: str
    right: str  # one right answer, as it is typed
    why: str  # how that answer comes about
    take: Callable[[str], Any]  # what a line means; raises Wrong, or InputError if it is unreadable
    keys: Sequence[str]  # enough to type any answer
    picture: Callable[[], Picture] | None = None  # the working as it stands when this is called


Steps = Generator[Step, Any, None]


class Progress(NamedTuple):
    """How far some lines get."""

    done: list[tuple[Step, str]]  # each step that was answered rightly, with its line
    next: Step | None  # None once the question is finished
    fault: str  # why the line given for `next` is wrong, if one was given


@dataclass(frozen=True)
class Question:
    """A subclass is a topic, and its fields are what the student is given."""

    level: int

    topic: ClassVar[str]  # its name on the command line
    title: ClassVar[str]
    lesson: ClassVar[str]
    times: ClassVar[tuple[int, int, int]]  # minutes by hand, at each level

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        """One try at a question. None if it lacks a property that all of this level must have."""
        raise NotImplementedError

    def text(self) -> str:
        """What is given, and the conventions that the answer depends on."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """What is given, no wider than a phone."""
        raise NotImplementedError

    def printed(self) -> Picture | Matrices:
        """What is given, for paper."""
        return self.picture()

    def legend(self) -> Legend:
        """What the marks mean that the steps' pictures add."""
        return ()

    def steps(self) -> Steps:
        raise NotImplementedError

    def parts(self) -> list[Part]:
        """The tasks on paper, with their worked answers. They are worth 10 marks in all."""
        raise NotImplementedError

    def given(self) -> dict[str, Any]:
        """As JSON values."""
        raise NotImplementedError

    def answer(self) -> dict[str, Any]:
        """As JSON values."""
        raise NotImplementedError

    @property
    def minutes(self) -> int:
        return self.times[self.level - 1]

    @classmethod
    def deal(cls, seed: int | str, level: int = EXAM_LEVEL) -> Self:
        """The question of this seed, which is the same on any Python."""
        if type(level) is not int or level not in LEVELS:
            raise InputError(say("the level is 1, 2 or 3, not {level}", level=repr(level)))
        dice = Dice(f"{cls.topic} {level} {seed}")
        while (question := cls.draw(dice, level)) is None:
            pass
        return question

    def judge(self, lines: Sequence[str]) -> Progress:
        """Follow a student's lines as far as the first wrong one."""
        steps, done = self.steps(), list[tuple[Step, str]]()
        step: Step | None = next(steps)
        for line in lines:
            if step is None:
                raise InputError(say("The question is finished, so there is no further step."))
            if len(line) > LONGEST_STEP:
                raise InputError(say("That is too long for one step."))
            try:
                choice = step.take(line)
            except Wrong as fault:
                return Progress(done, step, str(fault))
            done.append((step, line))
            step = _next_step(steps, choice)
        return Progress(done, step, "")

    def worked(self, lines: Sequence[str] = ()) -> list[tuple[Step, str]]:
        """A whole solution: these right lines, and then the solver's."""
        steps, done = self.steps(), list[tuple[Step, str]]()
        step: Step | None = next(steps)
        while step:
            line = lines[len(done)] if len(done) < len(lines) else step.right
            done.append((step, line))
            step = _next_step(steps, step.take(line))
        return done


def _next_step(steps: Steps, choice: Any) -> Step | None:
    try:
        return steps.send(choice)
    except StopIteration:
        return None
