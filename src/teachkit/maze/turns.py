"""A search over cells, recorded one turn at a time, with a queue or (wrongly) with a stack."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from teachkit.maze.bfs import Search
from teachkit.maze.model import Cell, Maze, only_start
from teachkit.search import cheapest_first
from teachkit.search.heap import Heap


class Turn(NamedTuple):
    """One cell leaves, and its new neighbours join."""

    cell: Cell
    joined: list[Cell]
    waiting: list[Cell]  # afterwards, starting with the next to leave


class Stack(Heap):
    """The newest entry leaves first. In a plain `Heap`, with every length 1, the oldest does."""

    def push(self, cost: Any, state: Any, estimate: Any = 0) -> None:
        super().push(cost, state, -cost - self.pushed)


def take_turns(maze: Maze, *, stack: bool = False) -> tuple[Search[Cell], list[Turn]]:
    """`grid_bfs` with its turns. With `stack`, the newest cell leaves instead of the oldest.

    >>> search, turns = take_turns(Maze.parse("S./.T"))
    >>> turns[0]
    Turn(cell=(0, 0), joined=[(1, 0), (0, 1)], waiting=[(1, 0), (0, 1)])
    """
    start = only_start(maze)
    waiting, seen, turns = Stack() if stack else Heap(), {start, *maze.doors}, []

    def turn(cell: Cell, joined: list[Cell]) -> Turn:
        return Turn(cell, joined, [entry[-1] for entry in sorted(waiting)])

    def edges(cell: Cell) -> Iterator[tuple[Cell, int]]:
        joined = [other for other in maze.neighbours(cell) if other not in seen]
        seen.update(joined)
        yield from ((other, 1) for other in joined)
        turns.append(turn(cell, joined))

    found = cheapest_first(start, edges, maze.is_target, heap=waiting)
    if found.path:
        turns.append(turn(found.end, []))
    return Search(found.distance, found.parents, found.end), turns


def copies_in_queue(maze: Maze, layers: int) -> list[Counter[Cell]]:
    """With no visited set: how many times each cell is in layer 0, 1, ... of the queue.

    >>> copies_in_queue(Maze.parse("S./.T"), 2)[2]
    Counter({(0, 0): 2, (1, 1): 2})
    """
    copies = [Counter([only_start(maze)])]
    for _ in range(layers):
        following: Counter[Cell] = Counter()
        for cell, count in copies[-1].items():
            for neighbour in maze.neighbours(cell):
                following[neighbour] += count
        copies.append(following)
    return copies
