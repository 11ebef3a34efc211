"""Push and pop a heap, and take the place of the heap in Dijkstra's algorithm."""

import random
from collections.abc import Iterable
from dataclasses import replace

from teachkit.draw import Scene, Spot
from teachkit.draw.search.dijkstra import (
    SEARCH_LEGEND,
    Roads,
    checked_moments,
    moment_note,
    moment_picture,
    popped,
)
from teachkit.draw.search.heaps import MOST_ENTRIES, heap_picture, pop_scene, push_scene
from teachkit.draw.words import counted
from teachkit.errors import InputError
from teachkit.maze import Event, path_to
from teachkit.search import heap_pop, heap_push
from teachkit.search.events import Node
from teachkit.widgets.explorer import Explorer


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


def _with_new_lengths(graph: Roads, seed: int) -> Roads:
    """The same edges with other lengths, which are the same in both directions."""

    def length(*ends: Node) -> int:
        return 1 + int(12 * random.Random(f"{seed} {sorted(map(str, ends))}").random())

    return {node: {other: length(node, other) for other in graph[node]} for node in graph}


class BeDijkstra(Explorer):
    """Click the entry that should leave the heap next. The slider deals new lengths."""

    hears_double_clicks = False
    remembers = ("graph", "_now", "_end", "pops", "_verdict")

    def __init__(self, graph: Roads, start: Node, *, seed: int = 0) -> None:
        super().__init__()
        self._given, self._start = graph, start
        self._seed = self.slider("seed", seed, 0, max(seed, 30), then=self.start_again)
        self.button("Start again", self.start_again)
        self.start_again()
        self.start(345)

    def start_again(self) -> None:
        """Go back to the first choice. Seed 0 keeps the graph's own lengths."""
        seed = self._seed.value
        self.graph = _with_new_lengths(self._given, seed) if seed else self._given
        history = checked_moments(self.graph, self._start)
        self._now, self._end = history[1], history[-1]
        self.pops, self.wrong = 1, 0
        self._verdict = ""

    def clicked(self, spot: Spot) -> None:
        heap = self._now.heap
        number = int(spot.name.removeprefix("entry "))
        if number >= len(heap):  # a second click, sent before the picture changed
            return
        picked, cheapest = heap[number], min(heap)
        if picked.cost == cheapest.cost:
            self.pops, self._now = self.pops + 1, popped(self.graph, self._now, picked)
            tie = f": it ties with {cheapest.node}, and either may go first"
            self._verdict = f"Right{tie * (picked != cheapest)}. {moment_note(self._now)}"
        else:
            self.wrong += 1
            self._verdict = self._why_not(picked, cheapest)

    def _why_not(self, picked: Event, cheapest: Event) -> str:
        now, end = self._now, self._end
        node, final = picked.node, end.costs[picked.node]
        words = f"Not {node} at {picked.cost}: an entry costing {cheapest.cost} is waiting. "
        if node in now.settled:
            return words + "Your pick is stale, but a heap cannot know that until its turn comes."
        if final < picked.cost:
            path = " ".join(map(str, path_to(node, end.parents)))
            return words + f"You would settle {node} too dearly, since {path} costs only {final}."
        return words + f"Until it is explored, a path through it might reach {node} for less."

    def scene(self) -> Scene:
        moment = self._now
        wrong = counted(self.wrong, "wrong pick")
        caption = f"Which entry leaves the heap next? Click it. {wrong.capitalize()} so far."
        if not moment.heap:
            caption = f"The heap is empty, and every cost is final. You made {wrong}."
        return Scene(
            moment_picture(self.graph, moment, choosing=True),
            caption,
            legend=SEARCH_LEGEND,
            notes={0: self._verdict or moment_note(moment)},
        )
