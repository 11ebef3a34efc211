"""A binary heap as a tree and as a list, and the swaps of one push or pop."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.explorer import Explorer
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Point, box, disc, label, line, swatch
from teachkit.figures.words import counted
from teachkit.search import heap_pop, heap_push

MOST_ENTRIES = 15  # four full levels

_WIDTH, _LEVEL, _BOX = 780, 62, 48
_Frame = tuple[list[int], set[int], str]  # the list, the indices to mark, and what happened


def _place(index: int) -> Point:
    level = (index + 1).bit_length() - 1
    across = index + 1 - 2**level
    return 50 + (_WIDTH - 50) * (across + 0.5) / 2**level, 26 + level * _LEVEL


def heap_picture(heap: Sequence[int], marked: Collection[int] = ()) -> Picture:
    """The tree above the list. Pointing at an entry in either rings it and its children."""
    top = 4 * _LEVEL + 16
    parts = [
        label("tree", (0, 26), anchor="start"),
        label("list", (0, top + 22), anchor="start"),
        label("index", (0, top + 58), 15, colours.MUTED, anchor="start"),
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
        note = reason.format(mover=heap[here], other=heap[there])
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
    swaps = _swaps(before, way, "{mover} is smaller than its parent {other}, so they swap.")
    opening = [
        (list(heap), set(), "No entry is smaller than its parent."),
        (before, {last}, f"{entry} joins the end of the list, at index {last}."),
    ]
    return _scene(f"Pushing {entry} takes {counted(len(swaps), 'swap')}.", opening + swaps)


def pop_scene(heap: Sequence[int]) -> Scene:
    """What `heap_pop` does to a copy of this heap, a swap at a time."""
    after = list(heap)
    smallest = heap_pop(after)
    before = [heap[-1], *heap[1:-1]][: len(after)]
    way = _way_down(max(_changed(before, after), default=0))
    swaps = _swaps(before, way, "{mover} is larger than its smaller child {other}, so they swap.")
    moved = f", and the last entry, {heap[-1]}, takes its place" if after else ""
    opening = [
        (list(heap), {0}, f"The smallest entry, {smallest}, is at the root."),
        (before, {0}, f"{smallest} leaves{moved}."),
    ]
    return _scene(f"Popping {smallest} takes {counted(len(swaps), 'swap')}.", opening + swaps)


def _scene(caption: str, shots: list[_Frame]) -> Scene:
    notes = {step: note for step, (_, _, note) in enumerate(shots)}
    notes[len(shots) - 1] += " The list is a heap again."
    tips = {
        f"index {at}": f"The children of index {at} belong at {2 * at + 1} and {2 * at + 2}."
        for at in range(MOST_ENTRIES)
    }
    return Scene(
        frames(heap_picture(heap, marked) for heap, marked, _ in shots),
        caption,
        legend=[(swatch(colours.HIGHLIGHT), "the entry on the move")],
        steps=len(shots) - 1,
        notes=notes,
        tips=tips,
    )


class HeapPlay(Explorer):
    """A heap of these numbers, as a tree and as a list. `.heap` is the list."""

    remembers = ("heap", "_latest")

    def __init__(self, entries: Iterable[int] = ()) -> None:
        super().__init__()
        self.heap: list[int] = []
        self._latest = Scene(heap_picture([]), "The heap is empty.")
        for entry in entries:
            self.push(entry)
        self._latest = replace(self._latest, autoplay=False, step=None)
        self._number = self.slider("number", 4, 1, 30, then=self._offer)
        self.button("Push", lambda: self.push(self._number.value))
        self.button("Pop", self.pop)
        self.start(340)

    def _offer(self) -> None:
        caption = f"Where will {self._number.value} come to rest? Press Push."
        waiting = heap_picture([*self.heap, self._number.value][:MOST_ENTRIES], {len(self.heap)})
        self._latest = Scene(waiting, caption, legend=self._latest.legend)

    def push(self, entry: int) -> None:
        """Add a number."""
        if len(self.heap) == MOST_ENTRIES:
            raise InputError(f"The picture has room for {MOST_ENTRIES} entries. Pop one first.")
        self._latest = replace(push_scene(self.heap, entry), autoplay=True, step=1)
        heap_push(self.heap, entry)

    def pop(self) -> None:
        """Take out the smallest number."""
        if not self.heap:
            raise InputError("The heap is empty. Push a number first.")
        self._latest = replace(pop_scene(self.heap), autoplay=True, step=0)
        heap_pop(self.heap)

    def scene(self) -> Scene:
        return self._latest
