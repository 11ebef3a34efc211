"""The searches as the textbook has them."""

from collections import deque
from collections.abc import Callable, Iterable

from teachkit.search.budget import BUDGET, Budget
from teachkit.search.found import Found, State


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
            return Found(distance, parents, goal=state)
        for after in moves(state):
            if after not in distance:
                distance[after] = distance[state] + 1
                parents[after] = state
                queue.append(after)
                allowance.spend()
    return Found(distance, parents, goal=None)
