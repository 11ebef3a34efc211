"""The layers of a maze with no loops, in which each robot has a tree to itself.

A robot has opened the way back to its start. So a key needs only what lies between it and that
start, wherever the robot now is, and one walk of each tree gives every hop.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from teachkit.maze._fast.grid import Grid, Network, Spot
from teachkit.maze._fast.layers import Layers
from teachkit.maze.masks import Keys
from teachkit.search import path_to
from teachkit.search._budget import Budget

Paths = list[list[Spot]]  # to each start and then each key, from the start of its tree


def tree_paths(grid: Grid, network: Network) -> Paths | None:
    """None unless there is just one way from the starts to each node, and just one of each key."""
    if len(grid.keys) >= grid.floors.bit_length():
        return None
    parents: dict[Spot, Spot | None] = dict.fromkeys(grid.starts)
    nodes = list(parents)
    for node in nodes:
        for other in network.links[node]:
            if other != parents[node]:
                if other in parents:
                    return None
                parents[other] = node
                nodes.append(other)
    if not all(key in parents for key in grid.keys):
        return None
    return [path_to(node, parents) for node in [*grid.starts, *grid.keys]]


class TreeLayers(Layers):
    """The hops are tables with a row for each key."""

    def __init__(self, grid: Grid, network: Network, paths: Paths, allowance: Budget) -> None:
        self.paths, robots = paths, len(grid.starts)
        number = {node: n for n, node in enumerate(set().union(*paths))}
        walked = np.zeros((len(paths), len(number)), int)  # the link to each node of each path
        needs = [0] * len(paths)
        for row, path in enumerate(paths):
            for node, onward in pairwise(path):
                walked[row, number[onward]] = network.links[node][onward]
                needs[row] |= grid.doors.get(node, 0) | grid.keys.get(node, 0)
        common = walked @ (walked.T > 0)  # the steps before two paths part
        self.lengths = common.diagonal() + common.diagonal()[:, None] - 2 * common
        length = self.lengths[robots:]
        super().__init__(grid, network, allowance, int(length.max(axis=1).sum()), shared=False)

        self.trees: dict[Spot, list[int]] = {start: [] for start in grid.starts}
        for row, path in enumerate(paths):
            self.trees[path[0]].append(row)
        self.owners = np.array([grid.starts.index(path[0]) for path in paths[robots:]])
        keys = np.array([*grid.keys.values()])[:, None]
        self.needs = np.array(needs[robots:], np.int32)[:, None]
        self.tested = self.needs | keys.astype(np.int32)
        nodes = np.arange(len(paths))
        self.rows = len(paths) * np.arange(self.kinds)
        self.owner_shifts = self.shifts[self.owners]
        moved = (nodes[robots:, None] - nodes) << self.owner_shifts[:, None]
        self.changes = ((keys.astype(self.dtype) << self.mask_shift) + moved + length).ravel()

    def expand(self, states: np.ndarray) -> np.ndarray:
        opened = (states >> self.mask_shift).astype(np.int32) & self.tested == self.needs
        if self.in_turn:
            opened &= ~self._stopped(self._positions(states))[self.owners]
        pairs = opened.ravel().nonzero()[0]
        firsts = np.arange(self.kinds + 1) * len(states)
        cuts = pairs.searchsorted(firsts)
        counts = cuts[1:] - cuts[:-1]  # for each key, the states from which it can be fetched
        found = states.take(pairs - firsts[:-1].repeat(counts))
        hops = self._position(found, self.owner_shifts.repeat(counts)).astype(np.intp, copy=False)
        hops += self.rows.repeat(counts)
        found += self.changes.take(hops)
        return found

    def hops_to(self, target: int, mask: Keys) -> Iterable[tuple[int, int]]:
        lengths = self.lengths[target].tolist()
        return [(source, lengths[source]) for source in self.trees[self.paths[target][0]]]

    def way(self, source: int, target: int, mask: Keys) -> list[Spot]:
        back, on = self.paths[source], self.paths[target]
        common = len({*back} & {*on})
        return back[common:][::-1] + on[common - 1 :]
