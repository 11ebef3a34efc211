"""The two loops under every search in the course. A* is the second, given an estimate.

`guarded` words their errors, and stops them before they fill the memory.
"""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from teachkit.search._guard import guarded, negative_length
from teachkit.search.found import Found, State
from teachkit.search.heap import Heap

Moves = Callable[[Any], Iterable[Any]]  # gives the states one move on from a state
Edges = Callable[[Any], Iterable[tuple[Any, Any]]]  # gives (next state, length) pairs
Question = Callable[[Any], Any]  # something to ask of a state


@guarded
def breadth_first(start: State, moves: Moves, is_goal: Question | None = None) -> Found[State]:
    """The fewest moves from `start` to a goal. `moves(state)` gives the states one move on.

    With no `is_goal`, it visits every state that can be reached. Past a million states, or as many
    as you pass in `budget=`, it raises `TooLarge`.

    >>> breadth_first(0, lambda n: [(n + 2) % 6]).distance
    {0: 0, 2: 1, 4: 2}
    """
    distance = {start: 0}
    parents: dict = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        if is_goal and is_goal(state):
            return Found(distance, parents, state)
        for after in moves(state):
            if after not in distance:
                distance[after] = distance[state] + 1
                parents[after] = state
                queue.append(after)
    return Found(distance, parents)


@guarded
def cheapest_first(
    start: State,
    edges: Edges,
    is_goal: Question | None = None,
    estimate: Question | None = None,
    *,
    heap: Heap | None = None,
) -> Found[State]:
    """Dijkstra's algorithm. `edges(state)` gives (next state, length) pairs.

    With an `estimate` of the cost still to pay, which must never be too high, it is A*. A state
    that has been popped can then turn out cheaper, and is pushed again. `heap` is an empty `Heap`
    of another kind, such as one that takes notes for a replay. `budget=` is as in `breadth_first`.

    >>> roads = {"A": {"B": 5, "C": 1}, "B": {}, "C": {"B": 2}}
    >>> found = cheapest_first("A", lambda town: roads[town].items(), lambda town: town == "B")
    >>> found.path, found.cost
    (['A', 'C', 'B'], 3)
    """
    distance = {start: 0}
    parents: dict = {start: None}
    heap = Heap() if heap is None else heap
    heap.push(0, start)
    while heap:
        cost, state = heap.pop()
        if cost > distance[state]:  # stale: a cheaper way was found after this push
            continue
        if is_goal and is_goal(state):
            return Found(distance, parents, state)
        for after, length in edges(state):
            if not length >= 0:
                raise negative_length(state, length)
            if cost + length < distance.get(after, inf):  # relax the edge
                distance[after] = cost + length
                parents[after] = state
                heap.push(cost + length, after, estimate(after) if estimate else 0)
    return Found(distance, parents)
