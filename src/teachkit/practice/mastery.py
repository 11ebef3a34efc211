"""What a student has mastered, and which topic needs work most.

A level is mastered by two questions in a row, at that level or above, with no slip and no help.
In Jupyter the standings are kept in `.teachkit/practice.json`; a live page keeps its whole widget.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from teachkit.errors import InputError
from teachkit.language import say
from teachkit.practice.protocol import EXAM_LEVEL, LEVELS
from teachkit.practice.topics import TOPICS

VERSION = 1


class Standing(NamedTuple):
    topic: str
    unseen: int = 0  # the first seed that has not counted. It only grows
    missed: int = 0  # the questions that had a slip, or needed help
    last: int = 0  # the level of the latest question that counted, or 0 if it was missed
    mastered: int = 0  # the highest such level

    def after(self, seed: int, level: int, *, clean: bool) -> Self:
        """A question counts once: at its first slip or help, or else at its end."""
        if seed < self.unseen:
            return self
        last = level if clean else 0
        mastered = max(self.mastered, min(self.last, last))
        missed = self.missed + (not clean)
        return self._replace(unseen=seed + 1, missed=missed, last=last, mastered=mastered)

    @property
    def level(self) -> int:
        """The one to work at."""
        return min(self.mastered + 1, LEVELS[-1])

    def check(self) -> None:
        numbers = all(type(it) is int and it >= 0 for it in self[1:])
        if not (isinstance(self.topic, str) and numbers and max(self[3:]) <= LEVELS[-1]):
            raise InputError(say("that record of practice is damaged"))


Standings = tuple[Standing, ...]


def standing_in(standings: Standings, topic: str) -> Standing:
    return next((it for it in standings if it.topic == topic), Standing(topic))


def latest(standings: Iterable[Standing]) -> Standings:
    """For each topic, the one that has seen most."""
    by_topic = {it.topic: it for it in sorted(standings, key=lambda it: it.unseen)}
    return tuple(sorted(by_topic.values()))


def weakest(standings: Standings) -> str:
    """A topic begun and not yet at an exam's level; else the next new one; else the most missed."""

    def strength(topic: str) -> tuple[bool, bool, int, int]:
        it = standing_in(standings, topic)
        return it.mastered >= EXAM_LEVEL, not it.unseen, it.mastered, -it.missed

    return min(TOPICS, key=strength)


def read(path: Path) -> Standings:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] != VERSION:
            raise ValueError
        standings = tuple(Standing(**it) for it in stored["topics"])
        for it in standings:
            it.check()
        return standings
    except FileNotFoundError:
        return ()
    except (ValueError, LookupError, TypeError):
        words = "Progress is not being saved: {path} is damaged, or is a later teachkit's."
        raise InputError(say(words, path=path)) from None


def keep(path: Path, standings: Standings) -> Standings:
    """Add these to the file, which another notebook may be adding to. Returns all that it has."""
    try:
        before = read(path)
        if (now := latest([*standings, *before])) != before:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(".part")
            stored = {"version": VERSION, "topics": [it._asdict() for it in now]}
            draft.write_text(json.dumps(stored, indent=1))
            draft.replace(path)
    except OSError as error:
        raise InputError(say("Progress is not being saved: {why}.", why=error.strerror)) from None
    return now
