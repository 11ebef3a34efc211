"""The searches as the textbook has them."""

import heapq
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from math import inf
from typing import Any

from teachkit.errors import InputError
from teachkit.search._budget import BUDGET, Budget
from teachkit.search.found import Found, State


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except TypeError as error:
        if "unhashable type" not in str(error):
            raise
        advice = "a state cannot be or hold a list, a set or an array; use a tuple or a frozenset"
        raise InputError(f"{error}: {advice}") from error


@_plain_errors()
def breadth_first(
    start: State,
    moves: Callable[[State], Iterable[State]],
    is_goal: Callable[[State], object] | None = None,
    *,
    budget: int | Budget = BUDGET,
) -> Found[State]:
    """The fewest moves from `start` to a goal. `moves(state)` gives the states one move on.

    With no `is_goal`, it visits every state that can be reached.

    >>> breadth_first(0, lambda n: [(n + 2) % 6]).distance
    {0: 0, 2: 1, 4: 2}
    """
    allowance = Budget.of(budget)
    distance = {start: 0}
    parents: dict[State, State | None] = {start: None}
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
                allowance.spend()
    return Found(distance, parents)


@_plain_errors()
def cheapest_first(
    start: State,
    edges: Callable[[State], Iterable[tuple[State, Any]]],
    is_goal: Callable[[State], object] | None = None,
    estimate: Callable[[State], Any] | None = None,
    *,
    budget: int | Budget = BUDGET,
) -> Found[State]:
    """Dijkstra's algorithm. `edges(state)` gives (next state, cost) pairs.

    With an `estimate` of the cost still to pay, which must never be too high, it is A*.

    >>> roads = {"A": {"B": 5, "C": 1}, "B": {}, "C": {"B": 2}}
    >>> found = cheapest_first("A", lambda town: roads[town].items(), lambda town: town == "B")
    >>> found.path, found.cost
    (['A', 'C', 'B'], 3)
    """
    allowance = Budget.of(budget)
    distance = {start: 0}
    parents: dict[State, State | None] = {start: None}
    ticket = count()  # breaks ties, so that states need not be comparable
    heap = [(0, next(ticket), 0, start)]
    while heap:
        _, _, cost, state = heapq.heappop(heap)
        if cost > distance[state]:  # a cheaper way was found after this entry was pushed
            continue
        if is_goal and is_goal(state):
            return Found(distance, parents, state)
        for after, length in edges(state):
            if not length >= 0:
                raise InputError(
                    f"a cost must be 0 or more, but a move from {state!r} costs {length}"
                )
            if cost + length < distance.get(after, inf):
                distance[after], parents[after] = cost + length, state
                hope = cost + length + (estimate(after) if estimate else 0)
                heapq.heappush(heap, (hope, next(ticket), cost + length, after))
                allowance.spend()
    return Found(distance, parents)
