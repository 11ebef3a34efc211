"""Collecting every key: Dijkstra over (positions, mask), with a switch for each optimisation."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from teachkit.maze._budgets import DIJKSTRA_BUDGET, key_budget
from teachkit.maze._storage import Storage, tree_estimate
from teachkit.maze.graph import Edge, Graph, compress
from teachkit.maze.masks import Keys, has_all
from teachkit.maze.model import Cell, Maze, Route, Team
from teachkit.search import cheapest_first
from teachkit.search._budget import Progress
from teachkit.search.events import Event, Node, Recorder
from teachkit.search.heap import OrderedHeap

Ways = Callable[[Cell, Keys], Iterator[Edge]]  # the edges that a robot with these keys may take
Leg = tuple[int, Edge]  # (robot, the edge that it walks)


@dataclass(frozen=True)
class Collection:
    """What a search for every key found, and what that cost."""

    route: Route | None
    states: int  # different states stored
    popped: int  # states taken from the heap and expanded
    pushed: int  # entries put on the heap
    legs: tuple[Leg, ...] = field(repr=False)  # the route, an edge at a time
    events: tuple[Event, ...] = field(repr=False)  # if traced; each node is (positions, mask)


def single_steps(maze: Maze) -> Ways:
    """Without compression, an edge is one step."""

    def ways(cell: Cell, mask: Keys) -> Iterator[Edge]:
        for neighbour in maze.neighbours(cell):
            if maze.can_enter(neighbour, mask):
                yield Edge(cell, neighbour, 1, maze.door_at(neighbour), 0, (neighbour,))

    return ways


def corridors(maze: Maze, graph: Graph, stop_at_keys: bool) -> Ways:
    """With compression, an edge leads through open doors to a key that is not yet held.

    Walking past a missing key is never better than stopping for it, so such edges can be left out.
    """
    bits = {cell: maze.key_at(cell) for cell in maze.keys}

    def ways(cell: Cell, mask: Keys) -> Iterator[Edge]:
        for edge in graph[cell]:
            if mask & bits[edge.target] or not has_all(mask, edge.doors):
                continue
            if not stop_at_keys or has_all(mask, edge.passes):
                yield edge

    return ways


def next_teams(maze: Maze, team: Team, ways: Ways, sort: bool) -> Iterator[tuple[Team, int]]:
    """Each state in which one robot has walked one edge, with that edge's length.

    Robots are alike, so sorting their positions merges states that differ only in who is where.
    """
    positions, mask = team
    for robot, cell in enumerate(positions):
        for edge in ways(cell, mask):
            moved = list(positions)
            moved[robot] = edge.target
            if sort:
                moved.sort()
            yield (tuple(moved), mask | maze.key_at(edge.target)), edge.length


def legs_of(maze: Maze, teams: list[Team], ways: Ways) -> tuple[Leg, ...]:
    """Who walked which edge between each state and the next. Sorted states do not say who."""
    robots = list(maze.starts)
    legs = []
    for (before, mask), (after, _) in pairwise(teams):
        (source,) = Counter(before) - Counter(after)
        (target,) = Counter(after) - Counter(before)
        edge = next(edge for edge in ways(source, mask) if edge.target == target)
        robot = robots.index(source)
        robots[robot] = target
        legs.append((robot, edge))
    return tuple(legs)


def route_of(legs: tuple[Leg, ...]) -> Route:
    """The legs, a step at a time."""
    return Route(tuple((robot, cell) for robot, edge in legs for cell in edge.cells))


def key_dijkstra(
    maze: Maze,
    *,
    compressed: bool = True,
    packed: bool = False,
    sort: bool = False,
    stop_at_keys: bool = False,
    astar: bool = False,
    graph: Graph | None = None,
    trace: bool = False,
    budget: int = DIJKSTRA_BUDGET,
    progress: Progress | None = None,
) -> Collection:
    """The fewest steps to hold every key. The five switches change the work, never the answer.

    `graph` is searched in place of `compress(maze)`. `trace` keeps the events, for replaying.

    >>> maze = Maze.parse("a.@b.c")
    >>> key_dijkstra(maze)
    Collection(route=<Route of 7 steps>, states=13, popped=10, pushed=14)
    >>> key_dijkstra(maze, stop_at_keys=True).states
    8
    """
    allowance = key_budget(budget, progress)
    if graph is None and compressed:
        graph = compress(maze, budget=4 * budget, progress=progress)
    ways = single_steps(maze) if graph is None else corridors(maze, graph, stop_at_keys)
    storage = Storage(maze, graph, packed)
    popped = 0

    def edges(node: Node) -> Iterator[tuple[Node, int]]:
        for team, length in next_teams(maze, storage.load(node), ways, sort):
            yield storage.store(team), length

    def has_every_key(node: Node) -> bool:
        nonlocal popped
        popped += 1
        return node[1] == maze.all_keys

    start = storage.store((maze.starts, 0))
    estimate = tree_estimate(maze, storage, allowance) if astar else None
    heap = Recorder() if trace else OrderedHeap()
    found = cheapest_first(start, edges, has_every_key, estimate, budget=allowance, heap=heap)
    legs = legs_of(maze, [storage.load(node) for node in found.path], ways)
    route = route_of(legs) if found.path else None
    events = map(storage.loaded, heap.events) if isinstance(heap, Recorder) else ()
    return Collection(route, len(found.distance), popped, heap.pushed, legs, tuple(events))
