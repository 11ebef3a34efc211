"""The compressed graph: starts and keys are the nodes, and whole corridors are the edges."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from teachkit.maze._budgets import GRAPH_BUDGET, key_budget
from teachkit.maze.masks import Keys, has_all
from teachkit.maze.model import Cell, Maze
from teachkit.search import breadth_first, path_to
from teachkit.search._budget import UNLIMITED, Budget, Progress

Walk = tuple[Cell, Keys]  # where a walk has got to, and the doors that it went through


@dataclass(frozen=True, slots=True)
class Edge:
    """One way from a start or a key to a key."""

    source: Cell
    target: Cell
    length: int
    doors: Keys  # the keys needed to walk it
    passes: Keys  # the keys that lie on the way, not counting its two ends
    cells: tuple[Cell, ...] = field(repr=False)  # one for each step: the target, but no source

    @classmethod
    def along(cls, maze: Maze, path: list[Cell]) -> "Edge":
        """The edge that follows a path, given with both of its ends."""
        doors = passes = 0
        for cell in path[1:-1]:
            doors |= maze.door_at(cell)
            passes |= maze.key_at(cell)
        return cls(path[0], path[-1], len(path) - 1, doors, passes, tuple(path[1:]))


Graph = dict[Cell, list[Edge]]  # the edges that leave each start and key, shortest first


def edges_from(maze: Maze, source: Cell, *, allowance: Budget | None = None) -> list[Edge]:
    """Every way from `source` to a key that no other way beats on both length and doors.

    This is a BFS that walks through doors and notes them. A walk ends where another has come as
    soon, needing only some of its doors.

    >>> [(edge.length, edge.doors) for edge in edges_from(Maze.parse("@Aa/..."), (0, 0))]
    [(2, 1), (4, 0)]
    """
    allowance = allowance or key_budget(GRAPH_BUDGET)
    arrivals: dict[Cell, dict[Keys, int]] = defaultdict(dict)  # the steps, for each set of doors
    arrivals[source][0] = 0
    ends = []

    def moves(walk: Walk) -> Iterator[Walk]:
        cell, doors = walk
        steps = arrivals[cell][doors]
        allowance.spend(1 + len(arrivals[cell]) // 16)
        for other, its_steps in arrivals[cell].items():
            if other != doors and has_all(doors, other) and its_steps <= steps:
                return
        if cell in maze.keys and cell != source:
            ends.append(walk)
            allowance.spend(steps // 4)
        for neighbour in maze.neighbours(cell):
            needed = doors | maze.door_at(neighbour)
            arrivals[neighbour].setdefault(needed, steps + 1)
            yield neighbour, needed

    parents = breadth_first((source, 0), moves, budget=UNLIMITED).parents
    edges = [Edge.along(maze, [cell for cell, _ in path_to(end, parents)]) for end in ends]
    return sorted(edges, key=lambda edge: (edge.length, edge.doors.bit_count()))


def compress(maze: Maze, *, budget: int = GRAPH_BUDGET, progress: Progress | None = None) -> Graph:
    """The edges from each start and each key. No route is lost, even in a maze with loops.

    >>> compress(Maze.parse("a.@"))[0, 2]
    [Edge(source=(0, 2), target=(0, 0), length=2, doors=0, passes=0)]
    """
    allowance = key_budget(budget, progress)
    nodes = [*maze.starts, *maze.keys]
    return {node: edges_from(maze, node, allowance=allowance) for node in nodes}
