"""The layers of a maze with no loops, in which each robot has a tree to itself.

A robot has opened the way back to its start. So a key needs only what lies between it and that
start, wherever the robot now is, and one walk of each tree gives every hop.

A key's twig is the dead end that holds it and nothing else. A robot that passes the twig of an open
key may as well fetch it now: later it would cost no less, unless the robot could stop there for
good. Leaving out the hops that pass one keeps some shortest route, and about a tenth of the states.
"""

from functools import cached_property
from itertools import pairwise

import numpy as np

from teachkit.maze._fast.bounds import FAR
from teachkit.maze._fast.grid import Grid, Network, Spot
from teachkit.maze._fast.layers import Layers, first_in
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

        self.owners = np.array([grid.starts.index(path[0]) for path in paths[robots:]])
        self.keys = np.array([*grid.keys.values()], np.int32)
        self.needs = np.array(needs[robots:], np.int32)[:, None]
        self.tested = self.needs | self.keys[:, None]
        self.owner_shifts = self.shifts[self.owners]
        nodes = np.arange(len(paths))
        moved = (nodes[robots:, None] - nodes) << self.owner_shifts[:, None]
        self.changes = (self.keys.astype(self.dtype)[:, None] << self.mask_shift) + moved + length

    @cached_property
    def passed(self) -> np.ndarray:
        """[key, node]: the keys whose twigs lie on that hop, and which are never a robot's last."""
        lengths, keys = self.lengths.astype(np.int32), np.arange(self.kinds)
        to_key = lengths[self.robots :]
        detours = to_key[:, :, None] + to_key[:, None] - lengths  # [key, node, node]
        detours[keys, keys + self.robots] = detours[keys, :, keys + self.robots] = 4 * FAR
        together = self.owners[:, None] == self.owners
        passes = detours[:, self.robots :] == detours.min(axis=(1, 2), keepdims=True)
        passes &= together[:, :, None]
        passes &= ~(passes.swapaxes(0, 1) & (keys[:, None] > keys)[:, :, None])  # twins go in order

        after = (self.needs & self.keys != 0).astype(
            np.float32
        )  # [key, a key that comes before it]
        for _ in range(self.kinds.bit_length()):
            after = np.sign(after + after @ after)
        followed = (after * together).any(axis=0)
        return np.einsum("k,kvu->vu", self.keys * followed, passes)

    def expand(self, states: np.ndarray) -> np.ndarray:
        opened = (states >> self.mask_shift).astype(np.int32) & self.tested == self.needs
        if self.in_turn:
            opened &= ~self._stopped(self._positions(states))[self.owners]
        key, state = np.divmod(opened.ravel().nonzero()[0], len(states))
        found = states.take(state)
        hops = self._position(found, self.owner_shifts.take(key)).astype(np.intp, copy=False)
        hops += key * len(self.nodes)
        found += self.changes.take(hops)
        if self.any_route:
            open_keys = np.bincount(state, self.keys.take(key)).astype(np.int32)
            return found.compress(self.passed.take(hops) & open_keys.take(state) == 0)
        return found

    def step_back(self, state: int, layer: np.ndarray) -> tuple[int, int, int]:
        nodes = [self._position(state, shift) for shift in self.shifts.tolist()]
        targets = [node for node in nodes if node >= self.robots]
        earlier = state - self.changes.take([it - self.robots for it in targets], axis=0)
        earlier[self.lengths.take(targets, axis=0) > state & (1 << self.step_bits) - 1] = -1
        robot, source = divmod(first_in(layer, earlier), len(self.nodes))
        return int(earlier[robot, source]), source, targets[robot]

    def way(self, source: int, target: int, mask: Keys) -> list[Spot]:
        back, on = self.paths[source], self.paths[target]
        common = len({*back} & {*on})
        return back[common:][::-1] + on[common - 1 :]
