"""For A*: a number of steps that the rest of a collection is sure to need."""

from collections.abc import Iterable
from math import inf

from teachkit.maze.budget import Budget
from teachkit.maze.masks import Keys, letters_of
from teachkit.maze.model import Cell, Maze

__all__ = ["TreeBound"]


def flood(maze: Maze, sources: Iterable[Cell]) -> dict[Cell, int]:
    """Steps from the nearest source to each cell, as if every door were open."""
    distance = dict.fromkeys(sources, 0)
    queue = list(distance)
    for cell in queue:
        for neighbour in maze.neighbours(cell):
            if neighbour not in distance:
                distance[neighbour] = distance[cell] + 1
                queue.append(neighbour)
    return distance


class TreeBound:
    """The lightest set of links that joins each missing key to a robot, ignoring doors.

    The robots' remaining walks are one such set of links, so they cannot be shorter.

    >>> maze = Maze.parse("a.@b.c")
    >>> TreeBound(maze).steps_left(maze.starts, mask=0)
    5
    """

    def __init__(self, maze: Maze, allowance: Budget | None = None) -> None:
        self.all_keys = maze.all_keys
        self.to_key: dict[str, dict[Cell, int]] = {}
        self.between: dict[tuple[str, str], float] = {}
        letters = letters_of(maze.all_keys)
        copies = {key: [cell for cell in maze.keys if maze[cell] == key] for key in letters}
        for key in letters:
            self.to_key[key] = flood(maze, copies[key])
            if allowance:
                allowance.spend(len(self.to_key[key]) // 4)
            for other in letters:
                self.between[key, other] = self._gap(key, copies[other])

    def _gap(self, key: str, cells: Iterable[Cell]) -> float:
        return min(self.to_key[key].get(cell, inf) for cell in cells)

    def steps_left(self, positions: tuple[Cell, ...], mask: Keys) -> int:
        """Prim's algorithm: keep joining the key that is nearest to what is joined already."""
        gaps = {key: self._gap(key, positions) for key in letters_of(self.all_keys & ~mask)}
        total = 0
        while gaps:
            nearest = min(gaps, key=gaps.__getitem__)
            gap = gaps.pop(nearest)
            if gap == inf:  # walled in; the search will find that out
                break
            total += int(gap)
            for key in gaps:
                gaps[key] = min(gaps[key], self.between[nearest, key])
        return total
