"""Shortest paths through any space of states: the one idea under every puzzle in the course.

A state is anything hashable. Say where to start, what can follow a state, and when to stop.

>>> breadth_first(1, lambda n: [n + 1, 2 * n], lambda n: n == 10).path
[1, 2, 4, 5, 10]
"""

from teachkit.search.events import Event, dijkstra, dijkstra_on, heaps
from teachkit.search.found import Found, path_to
from teachkit.search.heap import heap_pop, heap_push
from teachkit.search.loops import breadth_first, cheapest_first

__all__ = [
    "Event", "Found", "breadth_first", "cheapest_first", "dijkstra", "dijkstra_on", "heap_pop",
    "heap_push", "heaps", "path_to",
]  # fmt: skip
