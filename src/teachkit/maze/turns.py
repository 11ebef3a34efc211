"""A search over cells, recorded one turn at a time, with a queue or (wrongly) with a stack."""

from collections import Counter, deque
from typing import NamedTuple

from teachkit.maze.bfs import Search
from teachkit.maze.model import Cell, Maze, only_start


class Turn(NamedTuple):
    """One cell leaves, and its new neighbours join."""

    cell: Cell
    joined: list[Cell]
    waiting: list[Cell]  # afterwards, starting with the next to leave


def take_turns(maze: Maze, *, stack: bool = False) -> tuple[Search[Cell], list[Turn]]:
    """`grid_bfs` with its turns. With `stack`, the newest cell leaves instead of the oldest.

    >>> search, turns = take_turns(Maze.parse("S./.T"))
    >>> turns[0]
    Turn(cell=(0, 0), joined=[(1, 0), (0, 1)], waiting=[(1, 0), (0, 1)])
    """
    start = only_start(maze)
    distance = {start: 0}
    parents: dict[Cell, Cell | None] = {start: None}
    waiting = deque([start])
    turns = []
    while waiting:
        cell = waiting.pop() if stack else waiting.popleft()
        found = maze.is_target(cell)
        joined = []
        for neighbour in [] if found else maze.neighbours(cell):
            if neighbour not in distance and neighbour not in maze.doors:
                distance[neighbour] = distance[cell] + 1
                parents[neighbour] = cell
                joined.append(neighbour)
        waiting.extend(joined)
        turns.append(Turn(cell, joined, list(reversed(waiting) if stack else waiting)))
        if found:
            return Search(distance, parents, cell), turns
    return Search(distance, parents), turns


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
