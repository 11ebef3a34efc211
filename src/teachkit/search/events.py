"""Dijkstra's algorithm on any graph, telling each thing that it does."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import inf
from typing import Any, Literal, NamedTuple

Node = Any  # anything that can be hashed and sorted: a letter, a cell, a (positions, mask) pair
Edges = Callable[[Node], Iterable[tuple[Node, int]]]  # gives each (neighbour, length) of a node


class Event(NamedTuple):
    """A node joins the heap ("push"), or leaves it, settled ("pop") or too late ("stale")."""

    kind: Literal["push", "pop", "stale"]
    cost: int
    node: Node
    parent: Node = None  # for a push, the node that it was reached from


def dijkstra(start: Node, edges: Edges) -> Iterator[Event]:
    """Settle nodes in order of cost. Stop listening when the goal is popped.

    >>> roads = {"A": {"B": 5, "C": 1}, "B": {}, "C": {"B": 2}}
    >>> events = dijkstra("A", lambda node: roads[node].items())
    >>> [(event.node, event.cost) for event in events if event.kind == "pop"]
    [('A', 0), ('C', 1), ('B', 3)]
    """
    best = {start: 0}
    heap = [(0, start)]
    yield Event("push", 0, start)
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > best[node]:  # a cheaper way was found after this entry was pushed
            yield Event("stale", cost, node)
            continue
        yield Event("pop", cost, node)
        for neighbour, length in edges(node):
            if cost + length < best.get(neighbour, inf):
                best[neighbour] = cost + length
                heapq.heappush(heap, (cost + length, neighbour))
                yield Event("push", cost + length, neighbour, parent=node)


def guided(edges: Edges, steps_left: Callable[[Node], int]) -> Edges:
    """A* is Dijkstra with each edge made cheaper by the progress that it makes.

    Every path from the start to a goal changes by the same amount, so the best stays the best.
    """

    def guided_edges(node: Node) -> Iterator[tuple[Node, int]]:
        before = steps_left(node)
        for neighbour, length in edges(node):
            yield neighbour, length + steps_left(neighbour) - before

    return guided_edges


def dijkstra_on(graph: Mapping[Node, Mapping[Node, int]], start: Node) -> list[Event]:
    """All the events of `dijkstra` on a graph written as `{node: {neighbour: length}}`.

    >>> dijkstra_on({"A": {"B": 5}}, "A")[-1]
    Event(kind='pop', cost=5, node='B', parent=None)
    """
    return list(dijkstra(start, lambda node: graph.get(node, {}).items()))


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
