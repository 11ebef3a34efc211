"""One distance field for each point, all flooded together. Best for rooms and many loops.

A field spreads over plain floor only, so it is the same whichever keys are held.
"""

import numpy as np

from teachkit.maze._fast.flood import flood
from teachkit.maze._fast.grid import Grid, Spot
from teachkit.maze.masks import Keys
from teachkit.search._budget import Budget

REMADE = 20  # budgets' worth of fields that may be made, a few at a time, and let go


class Fields:
    """A network in which two points are linked if one's field comes up to the other.

    >>> from teachkit.maze import Maze
    >>> Fields(Grid(Maze.parse("S..a.T"), "a"), Budget(99)).links
    {7: {10: 3}, 10: {7: 3, 12: 2}, 12: {10: 2}}
    """

    def __init__(self, grid: Grid, allowance: Budget) -> None:
        self.grid = grid
        points = grid.points()
        self.number = {point: number for number, point in enumerate(points)}
        self._points, self._plain = points, grid.open.copy()
        self._plain[points] = False
        self._allowance = allowance
        at_once = len(points)
        if len(points) * grid.size > allowance.limit:  # then fields are made again when needed
            at_once = max(1, allowance.limit // grid.size)
            self._allowance = allowance.part(REMADE * 2)
        beside = []  # [source, target, direction]
        for first in range(0, len(points), at_once):
            self._flood(first, at_once)
            beside.append(self.fields[:, np.add.outer(points, grid.steps)])
        nearest = np.concatenate(beside).view(np.uint32).min(axis=2)  # unsigned, -1 is largest
        lengths = nearest.view(np.int32) + 1
        np.fill_diagonal(lengths, 0)
        self.links = {
            source: {target: length for target, length in zip(points, row, strict=True) if length}
            for source, row in zip(points, lengths.tolist(), strict=True)
        }

    def _flood(self, first: int, count: int) -> None:
        """Keep the fields of so many points, in place of any others."""
        points, size = self._points[first : first + count], self.grid.size
        sources = [number * size + point for number, point in enumerate(points)]
        free = np.tile(self._plain, len(points))
        self.fields = flood(free, sources, self.grid.steps, self._allowance).reshape(-1, size)
        self._kept = range(first, first + len(points))

    def between(self, source: Spot, target: Spot) -> list[Spot]:
        """Walk downhill in the target's field."""
        if self.number[target] not in self._kept:
            self._flood(self.number[target], 1)
        field = self.fields[self.number[target] - self._kept.start].data
        spot, way = source, []
        for left in reversed(range(self.links[source][target])):
            for step in self.grid.steps:
                if field[spot + step] == left:
                    break
            spot += step
            way.append(spot)
        return way

    def table(self, arrivals: dict[tuple[Spot, Keys], int]) -> np.ndarray:
        """The distance to every [mask, row, column], given that to every (point, mask).

        A cell is reached from some last point, so a floor is the least of arrival + field.
        """
        longest = max(arrivals.values()) + int(self.fields.max())
        signed, unsigned = (np.int16, np.uint16) if longest < 2**15 else (np.int32, np.uint32)
        # "Never" is the top bit alone. Adding to it keeps it: largest unsigned, negative signed.
        never = unsigned(np.iinfo(signed).max + 1)
        fields = np.minimum(self.grid.unflatten(self.fields).astype(unsigned), never)
        entrances: dict[Keys, list[tuple[int, int]]] = {}
        for (point, mask), steps in arrivals.items():
            entrances.setdefault(mask, []).append((self.number[point], steps))

        table = np.empty((self.grid.floors, *self.grid.shape), np.int32)
        for mask in range(self.grid.floors):
            floor = np.full(self.grid.shape, never)
            for number, steps in entrances.get(mask, ()):
                np.minimum(floor, fields[number] + unsigned(steps), out=floor)
            table[mask] = np.maximum(floor.view(signed), -1)
        return table
