"""For A*: a number of steps that the rest of a collection is sure to need."""

from collections.abc import Iterable
from math import inf

from teachkit.maze.masks import Keys, letters_of
from teachkit.maze.model import Cell, Maze
from teachkit.search import breadth_first
from teachkit.search._budget import UNLIMITED, Budget
from teachkit.search.trees import lightest_tree


def steps_from(maze: Maze, sources: list[Cell]) -> dict[Cell, int]:
    """Steps from the nearest source to each cell, as if every door were open."""

    def moves(cell: Cell | None) -> list[Cell]:  # None is a start one step from every source
        return maze.neighbours(cell) if cell else sources

    found = breadth_first(None, moves, budget=UNLIMITED)
    return {cell: steps - 1 for cell, steps in found.distance.items() if cell}


class TreeBound:
    """The lightest set of links that joins each missing key to a robot, ignoring doors.

    The robots' remaining walks are one such set of links, so they cannot be shorter.

    >>> maze = Maze.parse("a.@b.c")
    >>> TreeBound(maze).steps_left(maze.starts, mask=0)
    5
    """

    def __init__(self, maze: Maze, allowance: Budget | None = None) -> None:
        self.all_keys = maze.all_keys
        letters = letters_of(maze.all_keys)
        copies = {key: [cell for cell in maze.keys if maze[cell] == key] for key in letters}
        self.to_key = {}
        for key, cells in copies.items():
            self.to_key[key] = steps_from(maze, cells)
            if allowance:
                allowance.spend(len(self.to_key[key]) // 4)
        self._links = {a: {b: self._gap(a, copies[b]) for b in copies} for a in copies}

    def _gap(self, key: str, cells: Iterable[Cell]) -> float:
        return min(self.to_key[key].get(cell, inf) for cell in cells)

    def steps_left(self, positions: tuple[Cell, ...], mask: Keys) -> int:
        """The length of those links. A key that is walled in adds nothing."""
        gaps = {key: self._gap(key, positions) for key in letters_of(self.all_keys & ~mask)}
        return lightest_tree(gaps, self._links.__getitem__)
