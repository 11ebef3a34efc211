"""Pushes and pops on a binary heap.

At each level the heap has the same size, and the same operations take the same number of swaps in
all. Some push rises two levels, and some pop must choose the right child. No two entries are equal.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from teachkit.figures import colours
from teachkit.figures.layout import column
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import Point, disc, label, line, text
from teachkit.language import later, say
from teachkit.maze._carving import Dice
from teachkit.practice._reading import NUMBERS, commas, numbers
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong
from teachkit.search import heap_pop, heap_push

SIZES = {1: (5, "++-", 4), 2: (6, "++-+-", 8), 3: (8, "++-+-+-", 14)}  # entries, operations, swaps


class Change(NamedTuple):
    pushed: int | None  # None is a pop
    before: list[int]
    after: list[int]
    passed: list[int]  # the entries that the moving one swaps with, in turn


@dataclass(frozen=True)
class Heap(Question):
    start: tuple[int, ...]
    operations: tuple[int | None, ...]  # an entry to push, or None to pop

    topic, lesson, times = "heap", "3b", (3, 6, 9)
    title = later("Heap pushes and pops")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        size, signs, swaps = SIZES[level]
        entries, start = dice.shuffled(range(1, 40)), list[int]()
        for _ in range(size):
            heap_push(start, entries.pop())
        operations = tuple(entries.pop() if sign == "+" else None for sign in signs)
        question = cls(level, tuple(start), operations)
        changes = list(question.changes())
        rises = any(it.pushed and len(it.passed) > 1 for it in changes)
        goes_right = any(not it.pushed and it.passed[:1] == [it.before[2]] for it in changes)
        fits = rises and goes_right and sum(len(it.passed) for it in changes) == swaps
        return question if fits else None

    def changes(self) -> Iterator[Change]:
        heap = list(self.start)
        for pushed in self.operations:
            before = list(heap)
            if pushed is None:
                heap_pop(heap)
            else:
                heap_push(heap, pushed)
            moved = [it for it in before[:-1] if it in heap and heap.index(it) != before.index(it)]
            yield Change(pushed, before, list(heap), moved[::-1] if pushed else moved)

    def text(self) -> str:
        return say(
            "This binary heap keeps its smallest entry on top, and is stored as a list, level by "
            "level. A push adds an entry at the end and lets it rise. A pop takes the top away, "
            "moves the last entry there, and lets it sink."
        )

    def picture(self) -> Picture:
        return _tree(list(self.start))

    def steps(self) -> Steps:
        shown = list(self.start)
        for change in self.changes():
            yield _step(change, shown)
            shown[:] = change.after

    def parts(self) -> list[Part]:
        rows = [[step.name, line, step.why] for step, line in self.worked()]
        head = [say("operation"), say("the list afterwards"), say("working")]
        return [
            Part(
                say("Do these operations one after another, and write the list after each."),
                10,
                say(
                    "Take off 2 for each list that does not follow from the one above. A tree "
                    "with the same entries in the same places is right. The working is not marked."
                ),
                Table(head, rows, given=1, wide=[1, 2]),
            )
        ]

    def given(self) -> dict[str, Any]:
        return {"heap": list(self.start), "operations": list(self.operations)}

    def answer(self) -> dict[str, Any]:
        return {"heaps": [it.after for it in self.changes()]}


def _step(change: Change, shown: list[int]) -> Step:
    pushed, before, after, passed = change
    if pushed:
        name = say("push {entry}", entry=pushed)
        ask = say("Push {entry}. Write the list afterwards.", entry=pushed)
        why = "{entry} joins the end, and rises past {passed}."
        if not passed:
            why = "{entry} joins the end, and stays: its parent is smaller."
    else:
        name, ask = say("pop"), say("Pop. Write the list afterwards.")
        why = "{top} leaves. {entry} moves to the top, and sinks past the smaller child: {passed}."
    why = say(why, top=before[0], entry=pushed or before[-1], passed=commas(passed))

    def take(line: str) -> None:
        theirs = numbers(line)
        if sorted(theirs) != sorted(after):
            words = "The heap should now hold just these entries, in some order: {entries}."
            raise Wrong(say(words, entries=commas(sorted(after))))
        for index, child in enumerate(theirs[1:], 1):
            if child < (parent := theirs[(index - 1) // 2]):
                words = "That is no heap: {child}, at index {index}, is below {parent}. {why}"
                raise Wrong(say(words, child=child, index=index, parent=parent, why=why))
        if theirs != after:
            raise Wrong(say("That is a heap, but not the one that the swaps give. {why}", why=why))

    return Step(name, ask, commas(after), why, take, NUMBERS, lambda: _tree(shown))


def _place(index: int) -> Point:
    level = (index + 1).bit_length() - 1
    return 320 * (index + 1.5 - 2**level) / 2**level, 18 + 44 * level


def _tree(heap: list[int]) -> Picture:
    parts = [line([_place(it), _place((it - 1) // 2)], thickness=1.5) for it in range(1, len(heap))]
    for index, entry in enumerate(heap):
        parts.append(disc(_place(index), 16, colours.WHITE, stroke=colours.MUTED))
        parts.append(label(entry, _place(index), 16, colours.DARK))
    return column(overlay(parts), text(f"[{commas(heap)}]", 15), gap=8, align="middle")
