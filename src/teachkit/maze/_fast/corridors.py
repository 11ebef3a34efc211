"""A network made by filling in dead ends and following what is left. Best with few loops.

Each cell keeps the XOR of its neighbours' numbers. At a dead end that is the one way out, and in
a corridor, XOR with the cell behind gives the cell ahead: no direction ever has to be tried.
"""

from itertools import permutations

import numpy as np

from teachkit.maze._fast.grid import HEAVY, Grid, Spot
from teachkit.search._budget import Budget


class Corridors:
    """A network whose nodes are the points, and the junctions on the ways between them.

    >>> from teachkit.maze import Maze
    >>> Corridors(Grid(Maze.parse("S..T/#.##"), ""), Budget(99)).links
    {5: {8: 3}, 8: {5: 3}}
    """

    def __init__(self, grid: Grid, allowance: Budget) -> None:
        inside, numbers = grid.open.view(np.uint8), np.arange(grid.size) * grid.open
        exits, neighbours = np.zeros_like(inside), np.zeros_like(numbers)
        for step in 1, grid.width:
            for here, there in permutations([slice(step, None), slice(-step)]):
                exits[here] += inside[there]
                neighbours[here] ^= numbers[there]
        exits, neighbours = exits * inside, neighbours * inside
        exits[[*grid.starts, *grid.keys, *grid.targets]] += 8  # never a dead end or a corridor

        self.exits, self.xor = exits.tolist(), neighbours.tolist()
        self._fill_dead_ends(np.flatnonzero(exits == 1).tolist())
        for door in grid.doors:
            if self.exits[door]:
                self.exits[door] += 8
        nodes = [spot for spot in np.flatnonzero(exits > 2).tolist() if self.exits[spot] > 2]
        nodes += [door for door in grid.doors if self.exits[door] and exits[door] <= 2]
        allowance.spend(HEAVY * len(nodes) + 4 * HEAVY * max(0, len(nodes) - 200_000))  # 1 kB each

        self.links: dict[Spot, dict[Spot, int]] = {node: {} for node in nodes}
        self.ways: dict[tuple[Spot, Spot], list[Spot]] = {}
        walked = set()
        for node in nodes:
            for step in grid.steps:
                if self.exits[node + step] and (node, node + step) not in walked:
                    way = self._follow(node, node + step)
                    walked.add((way[-1], way[-2]))
                    self._link(way)

    def _fill_dead_ends(self, dead_ends: list[Spot]) -> None:
        exits, xor = self.exits, self.xor
        for spot in dead_ends:
            while exits[spot] == 1:
                way_out = xor[spot]
                exits[spot] = 0
                exits[way_out] -= 1
                xor[way_out] ^= spot
                spot = way_out

    def _follow(self, behind: Spot, spot: Spot) -> list[Spot]:
        """The corridor that starts with these two cells, up to the next node."""
        exits, xor = self.exits, self.xor
        way = [behind, spot]
        while exits[spot] == 2:
            behind, spot = spot, xor[spot] ^ behind
            way.append(spot)
        return way

    def _link(self, way: list[Spot]) -> None:
        """Join the two ends, unless a corridor as short joins them already."""
        source, target, length = way[0], way[-1], len(way) - 1
        if source != target and length < self.links[source].get(target, length + 1):
            self.links[source][target] = self.links[target][source] = length
            self.ways[source, target] = way[1:]
            self.ways[target, source] = way[-2::-1]

    def between(self, source: Spot, target: Spot) -> list[Spot]:
        """The corridor that was followed."""
        return self.ways[source, target]
