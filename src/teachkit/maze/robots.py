"""Collecting every key: Dijkstra over (positions, mask), with a switch for each optimisation."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product

from teachkit.maze.bound import TreeBound
from teachkit.maze.graph import Edge, Graph, compress
from teachkit.maze.masks import Keys, has_all
from teachkit.maze.model import Cell, Maze, Route, key_budget
from teachkit.maze.packing import pack, unpack
from teachkit.search import path_to
from teachkit.search._budget import Budget, Progress
from teachkit.search.events import Event, Node, dijkstra, guided

Team = tuple[tuple[Cell, ...], Keys]  # (where each robot stands, the keys that they share)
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


class Storage:
    """How the search stores a state: as it is, or with its positions packed in one integer."""

    def __init__(self, maze: Maze, graph: Graph | None, packed: bool) -> None:
        self.packed = packed
        self.robots = len(maze.starts)
        floor = ((r, c) for r, c in product(*map(range, maze.shape)) if maze[r, c] != "#")
        self.cells: list[Node] = sorted(graph or floor) if packed else []
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        self.bits = (len(self.cells) - 1).bit_length()

    def store(self, team: Team) -> Node:
        if not self.packed:
            return team
        positions, mask = team
        return pack([self.numbers[cell] for cell in positions], self.bits), mask

    def load(self, node: Node) -> Team:
        if not self.packed:
            return node
        positions, mask = node
        return tuple(self.cells[n] for n in unpack(positions, self.robots, self.bits)), mask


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
    budget: int = 500_000,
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

    def edges(node: Node) -> Iterator[tuple[Node, int]]:
        for team, length in next_teams(maze, storage.load(node), ways, sort):
            yield storage.store(team), length

    start = storage.store((maze.starts, 0))
    steps_left = _estimate(maze, storage, allowance) if astar else None
    parents: dict[Node, Node] = {}
    counts: Counter[str] = Counter()
    events = []
    legs = None
    for event in dijkstra(start, guided(edges, steps_left) if steps_left else edges):
        counts[event.kind] += 1
        if trace:
            parent = event.parent and storage.load(event.parent)
            events.append(Event(event.kind, event.cost, storage.load(event.node), parent))
        if event.kind == "push":
            parents[event.node] = event.parent
            allowance.spend()
        elif event.kind == "pop" and event.node[1] == maze.all_keys:
            teams = [storage.load(node) for node in path_to(event.node, parents)]
            legs = legs_of(maze, teams, ways)
            break
    route = None if legs is None else route_of(legs)
    return Collection(route, len(parents), counts["pop"], counts["push"], legs or (), tuple(events))


def _estimate(maze: Maze, storage: Storage, allowance: Budget) -> Callable[[Node], int]:
    """The tree bound of a stored state, worked out once for each."""
    bound = TreeBound(maze, allowance)

    @cache
    def steps_left(node: Node) -> int:
        positions, mask = storage.load(node)
        allowance.spend((maze.all_keys & ~mask).bit_count() // 4)  # as slow as storing this many
        return bound.steps_left(positions, mask)

    return steps_left
