"""The practice widget: one question, a step at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from teachkit.errors import InputError
from teachkit.figures import colours, saved_work
from teachkit.figures.controls import Button, Choice, Control, Entry
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure, passing
from teachkit.figures.layout import column
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.player import News
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import text
from teachkit.language import later, say
from teachkit.practice import mastery
from teachkit.practice.mastery import Standing, latest, standing_in, weakest
from teachkit.practice.protocol import LEVELS, Progress, Question, Step
from teachkit.practice.topics import TOPICS, question, topic_named

MOST_STEPS = 200
_WIDTH, _LINE, _RECENT = 370, 20, 4

_question = lru_cache(8)(question)


@dataclass(frozen=True, kw_only=True)
class Attempt(Figure):
    topic: str
    level: int = 1
    seed: int = 0
    lines: tuple[str, ...] = ()  # the steps so far, all of them right
    revealed: bool = False  # the rest of the solution is on show
    standings: tuple[Standing, ...] = ()
    remark: str = passing("")

    height = 380
    undo_keys = ()

    def check(self) -> None:
        for it in self.standings:
            it.check()
        if len(self.lines) > MOST_STEPS or self.progress.fault:
            raise InputError(say("those steps do not belong to this question"))

    @property
    def question(self) -> Question:
        return _question(self.topic, self.seed, self.level)

    @property
    def progress(self) -> Progress:
        return self.question.judge(self.lines)

    @property
    def standing(self) -> Standing:
        return standing_in(self.standings, self.topic)

    # Actions

    def dealt(self, topic: str, level: int | None = None) -> Self:
        """A new question. With no level, at the first that is not mastered."""
        standing = standing_in(self.standings, topic)
        seed = max(standing.unseen, (self.seed + 1) * (topic == self.topic))
        level = level or standing.level
        return self.but(topic=topic, level=level, seed=seed, lines=(), revealed=False)

    def another(self) -> Self:
        """The same level again, unless this question has just mastered it."""
        solved = not self.progress.next and self.standing.last == self.standing.mastered
        return self.dealt(self.topic, None if solved and self.standing.last else self.level)

    def _counted(self, *, clean: bool) -> Self:
        now = self.standing.after(self.seed, self.level, clean=clean)
        return self.but(standings=latest([now, *self.standings]))

    def entered(self, line: str) -> Self:
        if self.revealed or not self.progress.next:
            return self.another()
        if len(self.lines) == MOST_STEPS:
            words = "That is too many steps. Ask for the solution, or a new question."
            raise InputError(say(words))
        line = " ".join(line.split())
        after = self.question.judge([*self.lines, line])
        if after.fault:
            remark = say("✗ {line} is wrong. {fault}", line=line, fault=after.fault)
            return self._counted(clean=False).but(remark=remark)
        moved = self.but(lines=(*self.lines, line), remark=say("✓ Right."))
        return moved if after.next else moved._counted(clean=True)

    def helped(self) -> Self:
        step = self.progress.next
        assert step
        lines = (*self.lines, step.right)
        return self._counted(clean=False).but(lines=lines, remark=_explained(step, step.right))

    def controls(self) -> Iterator[Control]:
        step = None if self.revealed else self.progress.next
        topics = {self._label(it): it for it in TOPICS}
        yield Choice(later("topic"), self.topic, topics, self.dealt, id="topic")
        yield Choice(
            later("level"), self.level, LEVELS, lambda it: self.dealt(self.topic, it), id="level"
        )
        yield Button(later("New question"), self.another, id="new")
        yield Button(
            later("Weakest topic"), lambda: self.dealt(weakest(self.standings)), id="weakest"
        )
        yield Button(later("Next step"), self.helped, id="help", disabled=not step)
        yield Button(
            later("Solution"),
            lambda: self._counted(clean=False).but(revealed=True),
            id="solution",
            disabled=not step,
        )
        yield Entry(
            _plain(step.ask) if step else self._outlook(),
            say("Check") if step else say("Next question"),
            self.entered,
            keys=step.keys if step else (),
            turn=f"{self.topic} {self.level} {self.seed} {len(self.lines)} {self.revealed}",
            id="step",
        )

    # Words and pictures

    def _label(self, topic: str) -> str:
        mastered, kind = standing_in(self.standings, topic).mastered, TOPICS[topic]
        dots = "●" * mastered + "○" * (len(LEVELS) - mastered)
        return f"{dots} {kind.lesson} · {say(kind.title)}"

    def _outlook(self) -> str:
        standing = self.standing
        words = "Two questions in a row with no slip and no help master a level."
        if standing.last >= self.level > standing.mastered:
            words = "Finished with no slip. One more like that masters level {level}."
        elif standing.last and standing.mastered >= self.level:
            words = "Finished with no slip. You have mastered level {level}."
        offer = say(
            "Your weakest topic is now: {title}.", title=TOPICS[weakest(self.standings)].title
        )
        return f"{say(words, level=self.level)} {offer}"

    def scene(self) -> Scene:
        it, done = self.question, len(self.lines)
        caption = _plain(say("{text} (About {minutes} min.)", text=it.text(), minutes=it.minutes))
        if not self.revealed:
            progress = self.progress
            recent = _working(progress.done[-_RECENT:]).sized(_WIDTH, _RECENT * _LINE)
            picture = column(self._picture(progress), recent, gap=10)
            return Scene(picture, caption, legend=it.legend(), notes={0: _plain(self.remark)})
        worked = it.worked(self.lines)
        lines = [line for _, line in worked]
        pictures = [self._picture(it.judge(lines[:at])) for at in range(len(lines) + 1)]
        top = max(each.height for each in pictures) + 10
        shots = [each + _working(worked, at - 1).at(0, top) for at, each in enumerate(pictures)]
        notes = {at: _plain(_explained(*each)) for at, each in enumerate(worked, 1)}
        return Scene(
            frames(shots),
            caption,
            legend=it.legend(),
            steps=len(worked),
            step=min(done + 1, len(worked)),
            step_name=say("step"),
            notes={0: say("The question, as it was given."), **notes},
        )

    def _picture(self, progress: Progress) -> Picture:
        step = progress.next or progress.done[-1][0]
        picture = step.picture() if step.picture else self.question.picture()
        return picture.sized(max(picture.width, _WIDTH), picture.height)


def _plain(words: str) -> str:
    """Maths and code lose their marks, and are not broken across lines."""
    return re.sub(r"[$`](.*?)[$`]", lambda found: found[1].replace(" ", "\u00a0"), words)


def _explained(step: Step, line: str) -> str:
    """A student's own line may be another right one, which the solver's reason does not fit."""
    return f"{step.name}: {line}. {step.why if line == step.right else say('✓ Right.')}"


def _working(done: Sequence[tuple[Step, str]], current: int | None = None) -> Picture:
    """The steps as lines of text, in two columns if they are many."""
    across = 2 if len(done) > 2 * _RECENT else 1
    down, room, lines = -(-len(done) // across), _WIDTH / across, []
    for at, (step, line) in enumerate(done):
        ink = colours.ACCENT if at == current else colours.INK
        shown = text(f"{step.name}: {line}", 14, ink, bold=at == current)
        shown = shown.scaled(min(1, (room - 6) / shown.width))
        lines.append(shown.at(at // down * room, at % down * _LINE))
    return overlay(lines)


class Practice(Explorer[Attempt]):
    """Endless questions to do by hand, judged a step at a time. With no topic, the weakest.

    `standings` has what has been mastered, which outlasts Undo and a restart.
    """

    def __init__(self, topic: str | None = None, level: int | None = None) -> None:
        self._path = saved_work.FOLDER and saved_work.FOLDER.with_name("practice.json")
        standings, trouble = self._kept(())
        topic = weakest(standings) if topic is None else topic_named(topic).topic
        standing = standing_in(standings, topic)
        level = standing.level if level is None else level
        super().__init__(
            Attempt(topic=topic, level=level, seed=standing.unseen, standings=standings)
        )
        self.player.tell(error=trouble)

    def receive(self, events: list[News]) -> News:
        before = self.state.standings
        reply = super().receive(events)
        standings, trouble = self._kept(latest([*before, *self.state.standings]))
        if standings != self.state.standings:
            self.state = self.state.but(standings=standings)
            self.player.tell(controls=self._described())
        if trouble and standings != before:
            self.player.tell(error=trouble)
        return reply

    def _kept(self, standings: mastery.Standings) -> tuple[mastery.Standings, str]:
        try:
            return mastery.keep(self._path, standings) if self._path else standings, ""
        except InputError as error:
            return standings, str(error)
