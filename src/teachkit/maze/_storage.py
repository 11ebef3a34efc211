"""The bookkeeping of `key_dijkstra`: states packed for storing, and bounds kept for reuse."""

from collections.abc import Callable
from functools import cache
from itertools import product

from teachkit.maze.bound import TreeBound
from teachkit.maze.graph import Graph
from teachkit.maze.model import Maze, Team
from teachkit.maze.packing import pack, unpack
from teachkit.search._budget import Budget
from teachkit.search.events import Event, Node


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

    def loaded(self, event: Event) -> Event:
        parent = event.parent and self.load(event.parent)
        return Event(event.kind, event.cost, self.load(event.node), parent)


def tree_estimate(maze: Maze, storage: Storage, allowance: Budget) -> Callable[[Node], int]:
    """The tree bound of a stored state, less that of the start: a replay's costs begin at 0."""
    bound = TreeBound(maze, allowance)
    at_start = bound.steps_left(maze.starts, 0)

    @cache
    def estimate(node: Node) -> int:
        positions, mask = storage.load(node)
        allowance.spend((maze.all_keys & ~mask).bit_count() // 4)  # as slow as storing this many
        return bound.steps_left(positions, mask) - at_start

    return estimate
