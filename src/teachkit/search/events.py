"""What the pictures replay: all that goes into and out of the heap of `cheapest_first`."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from teachkit.search._budget import UNLIMITED
from teachkit.search.heap import OrderedHeap
from teachkit.search.loops import Edges, cheapest_first

Node = Any  # anything that can be hashed and sorted: a letter, a cell, a (positions, mask) pair


class Event(NamedTuple):
    """A node joins the heap ("push"), or leaves it, settled ("pop") or too late ("stale")."""

    kind: Literal["push", "pop", "stale"]
    cost: int
    node: Node
    parent: Node = None  # for a push, the node that it was reached from


class Recorder(OrderedHeap):
    """A heap that notes an event for each push and pop. Its cost includes any estimate."""

    def __init__(self) -> None:
        super().__init__()
        self.events: list[Event] = []
        self._best: dict[Node, Any] = {}
        self._last: Node = None

    def push(self, cost: Any, state: Node, estimate: Any = 0) -> None:
        super().push(cost, state, estimate)
        self._best[state] = cost
        self.events.append(Event("push", cost + estimate, state, self._last))

    def pop(self) -> tuple[Any, Node]:  # type: ignore[override]
        total, _, cost, state = heapq.heappop(self)
        self._last = state
        self.events.append(Event("stale" if cost > self._best[state] else "pop", total, state))
        return cost, state


def dijkstra_on(graph: Mapping[Node, Mapping[Node, int]], start: Node) -> list[Event]:
    """All the events of Dijkstra's algorithm on a graph written as `{node: {neighbour: length}}`.

    >>> dijkstra_on({"A": {"B": 5}}, "A")[-1]
    Event(kind='pop', cost=5, node='B', parent=None)
    """
    heap = Recorder()
    cheapest_first(start, lambda node: graph.get(node, {}).items(), budget=UNLIMITED, heap=heap)
    return heap.events


def dijkstra(start: Node, edges: Edges) -> Iterator[Event]:
    """The events of Dijkstra's algorithm, for as long as the caller listens, on any graph.

    A function cannot pause, so each batch of events comes from a fresh search that goes twice as
    far. `edges` is asked once for each node, which may be before that node's event is given.

    >>> events = dijkstra(1, lambda n: [(n + 1, 1), (2 * n, 3)])
    >>> next(event.cost for event in events if event.kind == "pop" and event.node == 10)
    7
    """
    known_edges = cache(lambda node: list(edges(node)))
    told, stopped = 0, True
    while stopped:
        heap = Recorder()

        def far_enough(node: Node) -> bool:
            return len(heap.events) > 2 * told + 50  # noqa: B023

        try:
            found = cheapest_first(start, known_edges, far_enough, budget=UNLIMITED, heap=heap)
            stopped = found.cost is not None
        except Exception:
            if len(heap.events) == told:  # otherwise the caller may stop listening before the fault
                raise
        yield from heap.events[told:]
        told = len(heap.events)


def heaps(events: Iterable[Event]) -> Iterator[list[tuple[int, Node]]]:
    """The heap just after each event: its (cost, node) entries, laid out as `heapq` has them.

    >>> list(heaps(dijkstra_on({"A": {"B": 5, "C": 1}}, "A")))
    [[(0, 'A')], [], [(5, 'B')], [(1, 'C'), (5, 'B')], [(5, 'B')], []]
    """
    heap: list[tuple[int, Node]] = []
    for event in events:
        if event.kind == "push":
            heapq.heappush(heap, (event.cost, event.node))
        else:
            heapq.heappop(heap)
        yield list(heap)
