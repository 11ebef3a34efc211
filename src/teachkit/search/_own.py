"""A search through a reader's own states, with their slips put into words, and a record of it."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from numbers import Real
from typing import Any

from teachkit.errors import InputError, OverBudget
from teachkit.language import say
from teachkit.search._budget import BUDGET, UNLIMITED, Budget
from teachkit.search._guard import one_number
from teachkit.search.events import Event, Recorder, heaps
from teachkit.search.found import Found, path_to
from teachkit.search.loops import cheapest_first

MOST_MOVES = 10_000  # from one state


@dataclass
class Record:
    """States go by their numbers, which are in the order of their being reached."""

    states: list[Any]
    events: list[Event] = field(default_factory=list)
    moves: list[tuple[int, int]] = field(default_factory=list)
    costs: dict[int, Any] = field(default_factory=dict)
    parents: dict[int, int | None] = field(default_factory=dict)
    goal: int | None = None
    cut_short: bool = False  # at the budget

    @property
    def path(self) -> list[int]:
        return [] if self.goal is None else path_to(self.goal, self.parents)

    @property
    def found(self) -> Found[Any]:
        """The same search, with the states themselves in place of their numbers."""
        states = self.states
        distance = {states[number]: cost for number, cost in self.costs.items()}
        parents = {states[n]: None if up is None else states[up] for n, up in self.parents.items()}
        end = ... if self.goal is None else states[self.goal]
        return Found(distance, parents, end, self.cut_short)

    def pops(self) -> Iterator[tuple[Event, list[tuple[Any, int]]]]:
        """Each entry that left the heap, with the heap once that entry's moves had been tried."""
        last: Any = None
        for event, heap in zip(self.events, heaps(self.events), strict=True):
            if event.kind != "push" and last:
                yield last
            last = (event, heap) if event.kind != "push" else last and (last[0], heap)
        if last:
            yield last


def called(name: str, function: Callable[[Any], Any], state: Any) -> Any:
    try:
        result = function(state)
        return list(islice(result, MOST_MOVES + 1)) if isinstance(result, Iterator) else result
    except Exception as error:
        line = traceback.extract_tb(error.__traceback__)[-1].line
        fault = f"{type(error).__name__}: {error}"
        words = say("{call} raised {error}", call=f"{name}({state!r})", error=fault)
        if line and "function(state)" not in line:
            words = say("{error}, at the line: {line}", error=words, line=line)
        raise InputError(words) from None


def _check_state(state: Any, origin: Callable[[Any], str]) -> None:
    try:
        hash(state)
    except TypeError:
        cause = say(
            "That cannot be a state: it is or holds a list, a set, a "
            "dictionary or an array. Use a tuple or a frozenset"
        )
        raise InputError(f"{origin(state)}. {cause}") from None


def _edges(moves: Callable[[Any], Any], state: Any, costs: bool) -> Iterator[tuple[Any, Any]]:
    def gave(value: Any) -> str:
        return say("moves({state!r}) gave {value!r}", state=state, value=value)

    found = called("moves", moves, state)
    if isinstance(found, str) or not hasattr(found, "__len__"):
        raise InputError(f"{gave(found)}: " + say("return a list of states, or yield each of them"))
    if len(found) > MOST_MOVES:
        cause = "moves({state!r}) gave over {n:,} states: does its loop ever end?"
        raise InputError(say(cause, state=state, n=MOST_MOVES))
    for move in found.items() if costs and isinstance(found, dict) else found:
        is_pair = isinstance(move, tuple | list) and len(move) == 2
        is_number = is_pair and isinstance(move[1], Real)
        if costs and not (is_number and move[1] >= 0):
            advice = say("with costs, give (state, a cost of 0 or more)")
            if is_pair and isinstance(move[1], tuple):
                advice += f"; {one_number()}"
            raise InputError(f"{gave(move)}: {advice}")
        after, cost = move if costs else (move, 1)
        _check_state(after, gave)
        yield after, cost


def explore(
    start: Any,
    moves: Callable[[Any], Any],
    is_goal: Callable[[Any], Any] | None,
    *,
    costs: bool,
    budget: int,
    past_goal: bool = False,
) -> Record:
    """Dijkstra's algorithm on the states' numbers. With every cost 1, its order is that of BFS."""
    if not callable(moves) or not (is_goal is None or callable(is_goal)):
        cause = "moves and is_goal must be functions of a state, with no brackets after them"
        raise InputError(say(cause))
    _check_state(start, lambda it: say("the start is {state!r}", state=it))
    numbers = {start: 0}
    heap, memory = Recorder(), Budget(max(BUDGET, budget + MOST_MOVES))
    record = Record([start], heap.events)

    def edges(number: int) -> Iterator[tuple[int, Any]]:
        for after, cost in _edges(moves, record.states[number], costs):
            if after not in numbers:
                memory.store(after, record.states[number])
                numbers[after] = len(record.states)
                record.states.append(after)
            record.moves.append((number, numbers[after]))
            yield numbers[after], cost

    def stops_at(number: int) -> bool:
        if len(record.states) > budget:
            record.events.pop()  # this state was never looked at
            record.cut_short = True
        elif is_goal and record.goal is None and called("is_goal", is_goal, record.states[number]):
            record.goal = number
        return record.cut_short or record.goal is not None and not past_goal

    try:
        cheapest_first(0, edges, stops_at, budget=UNLIMITED, heap=heap)
    except OverBudget:  # the states are so large that they would fill the memory
        record.cut_short = True
    for event in record.events:
        if event.kind == "push":
            record.costs[event.node], record.parents[event.node] = event.cost, event.parent
    return record
