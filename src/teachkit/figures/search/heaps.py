"""A binary heap as a tree and as a list, and the swaps of one push or pop."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import Any, Self

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, Slider
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure, passing
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Point, box, disc, label, line, swatch
from teachkit.language import later, say, say_n
from teachkit.search import heap_pop, heap_push

MOST_ENTRIES = 15  # four full levels

_WIDTH, _LEVEL, _BOX = 780, 62, 48
_LEGEND = [(swatch(colours.HIGHLIGHT), later("the entry on the move"))]
_Frame = tuple[list[int], set[int], str]  # the list, the indices to mark, and what happened


def _place(index: int) -> Point:
    level = (index + 1).bit_length() - 1
    across = index + 1 - 2**level
    return 50 + (_WIDTH - 50) * (across + 0.5) / 2**level, 26 + level * _LEVEL


def heap_picture(heap: Sequence[int], marked: Collection[int] = ()) -> Picture:
    """The tree above the list. Pointing at an entry in either rings it and its children."""
    top = 4 * _LEVEL + 16
    parts = [
        label(say("tree"), (0, 26), 14, anchor="start"),
        label(say("list"), (0, top + 22), 14, anchor="start"),
        label(say("index"), (0, top + 58), 14, colours.MUTED, anchor="start"),
    ]
    for child in range(1, len(heap)):
        parts.append(line([_place(child), _place((child - 1) // 2)], colours.MUTED))
    for index, entry in enumerate(heap):
        (x, y), left = _place(index), 56 + index * _BOX
        bold = index in marked
        fill, thickness = (colours.HIGHLIGHT, 4) if bold else (colours.FLOOR, 1.5)
        shapes = disc((x, y), 22, fill, stroke=colours.MUTED, thickness=thickness)
        shapes += box(44, 44, fill, stroke=colours.MUTED, thickness=thickness).at(left, top)
        for centre in (x, y), (left + 22, top + 22):
            shapes += label(entry, centre, 20, colours.DARK, bold=bold)
        ring = disc((x, y), 23, stroke=colours.ACCENT, thickness=4)
        ring += box(44, 44, stroke=colours.ACCENT, thickness=4).at(left, top)
        parts += [
            shapes.spot(f"index {index}"),
            ring.when(f"index {index}", f"index {(index - 1) // 2}"),
            label(index, (x, y + 33), 14, colours.MUTED),
            label(index, (left + 22, top + 58), 15, colours.MUTED),
        ]
    return overlay(parts).sized(_WIDTH, top + 68)


def _way_down(index: int) -> list[int]:
    """The indices from the root to this one."""
    return [*_way_down((index - 1) // 2), index] if index else [0]


def _swaps(heap: list[int], way: list[int], reason: str) -> list[_Frame]:
    """A frame for each swap that moves one entry along these indices."""
    heap, shots = list(heap), []
    for here, there in pairwise(way):
        note = say(reason, mover=heap[here], other=heap[there])
        heap[here], heap[there] = heap[there], heap[here]
        shots.append((list(heap), {there}, note))
    return shots


def _changed(before: list[int], after: list[int]) -> list[int]:
    return [index for index, entry in enumerate(after) if entry != before[index]]


def push_scene(heap: Sequence[int], entry: int) -> Scene:
    """What `heap_push` does to a copy of this heap, a swap at a time."""
    before, after, last = [*heap, entry], list(heap), len(heap)
    heap_push(after, entry)
    highest = min(_changed(before, after), default=last)
    way = [index for index in reversed(_way_down(last)) if index >= highest]
    swaps = _swaps(before, way, later("{mover} is smaller than its parent {other}, so they swap."))
    opening = [
        (list(heap), set(), say("No entry is smaller than its parent.")),
        (
            before,
            {last},
            say("{entry} joins the end of the list, at index {last}.", entry=entry, last=last),
        ),
    ]
    return _scene(
        say_n(
            "Pushing {entry} takes {n} swap.",
            "Pushing {entry} takes {n} swaps.",
            len(swaps),
            entry=entry,
        ),
        opening + swaps,
    )


def pop_scene(heap: Sequence[int]) -> Scene:
    """What `heap_pop` does to a copy of this heap, a swap at a time."""
    after = list(heap)
    smallest = heap_pop(after)
    before = [heap[-1], *heap[1:-1]][: len(after)]
    way = _way_down(max(_changed(before, after), default=0))
    swaps = _swaps(
        before, way, later("{mover} is larger than its smaller child {other}, so they swap.")
    )
    moved = say(
        "{entry} leaves, and the last entry, {last}, takes its place."
        if after
        else "{entry} leaves.",
        entry=smallest,
        last=heap[-1],
    )
    opening = [
        (
            list(heap),
            {0},
            say("The smallest entry, {smallest}, is at the root.", smallest=smallest),
        ),
        (before, {0}, moved),
    ]
    return _scene(
        say_n(
            "Popping {entry} takes {n} swap.",
            "Popping {entry} takes {n} swaps.",
            len(swaps),
            entry=smallest,
        ),
        opening + swaps,
    )


def _scene(caption: str, shots: list[_Frame]) -> Scene:
    notes = {step: note for step, (_, _, note) in enumerate(shots)}
    notes[len(shots) - 1] += " " + say("The list is a heap again.")
    tips = {
        f"index {at}": say(
            "The children of index {at} belong at {left} and {right}.",
            at=at,
            left=2 * at + 1,
            right=2 * at + 2,
        )
        for at in range(MOST_ENTRIES)
    }
    return Scene(
        frames(heap_picture(heap, marked) for heap, marked, _ in shots),
        caption,
        legend=_LEGEND,
        steps=len(shots) - 1,
        notes=notes,
        tips=tips,
    )


@dataclass(frozen=True, kw_only=True)
class Heap(Figure):
    before: tuple[Any, ...] = ()  # the heap before the latest change
    change: str = ""  # "push", "pop", or "" when there is none to show
    entry: Any = None  # that was pushed
    number: int = 4
    offered: bool = passing(False)  # show where the slider's number would start
    playing: bool = passing(False)

    height = 340

    @property
    def heap(self) -> list[Any]:
        heap = list(self.before)
        if self.change == "push":
            heap_push(heap, self.entry)
        elif self.change == "pop":
            heap_pop(heap)
        return heap

    def controls(self) -> Iterator[Control]:
        yield Slider(
            later("number"), self.number, 1, 30, lambda it: self.but(number=it, offered=True)
        )
        yield Button(later("Push"), lambda: self.pushed(self.number))
        yield Button(later("Pop"), self.popped)

    def pushed(self, entry: Any) -> Self:
        if len(self.heap) >= MOST_ENTRIES:
            raise InputError(
                say_n(
                    "The picture has room for {n} entry. Pop one first.",
                    "The picture has room for {n} entries. Pop one first.",
                    MOST_ENTRIES,
                )
            )
        return self.but(before=tuple(self.heap), change="push", entry=entry, playing=True)

    def popped(self) -> Self:
        if not self.heap:
            raise InputError(say("The heap is empty. Push a number first."))
        return self.but(before=tuple(self.heap), change="pop", entry=None, playing=True)

    def check(self) -> None:
        if len(self.before) > MOST_ENTRIES:
            raise InputError(
                say_n(
                    "the picture has room for {n} entry",
                    "the picture has room for {n} entries",
                    MOST_ENTRIES,
                )
            )

    def scene(self) -> Scene:
        if self.offered:
            waiting = heap_picture([*self.heap, self.number][:MOST_ENTRIES], {len(self.heap)})
            caption = say("Where will {entry} come to rest? Press Push.", entry=self.number)
            return Scene(waiting, caption, legend=_LEGEND)
        if not self.change:
            return Scene(heap_picture([]), say("The heap is empty."))
        pushing = self.change == "push"
        scene = push_scene(self.before, self.entry) if pushing else pop_scene(self.before)
        return replace(scene, autoplay=True, step=1 if pushing else 0) if self.playing else scene


class HeapPlay(Explorer[Heap]):
    """A heap of these numbers, as a tree and as a list. `.heap` is the list."""

    def __init__(self, entries: Iterable[int] = ()) -> None:
        super().__init__(reduce(Heap.pushed, entries, Heap()).settled())
