"""Steps that are sure to remain, for a whole layer of states at once.

With every door open, the robots' walks join up the missing keys, so they are no shorter than the
lightest tree that does so. A tree may branch where a walk may not. Held and Karp's remedy is a toll
on every link at each key, refunded twice: a walk pays the same as before, and a tree with branches
pays more. Any tolls give a true bound, and good ones give nearly the answer.
"""

import numpy as np

from teachkit.maze._fast.grid import Grid, Network, Spot
from teachkit.search import cheapest_first
from teachkit.search._budget import UNLIMITED

FAR = np.float32(1e7)
BATCH = 4096  # masks whose trees grow together


def open_distances(grid: Grid, network: Network, nodes: list[Spot]) -> np.ndarray:
    """[node, kind of key]: the steps to the nearest such key, with every door open."""
    table = np.full((len(nodes), grid.floors.bit_length() - 1), FAR)
    for kind in range(table.shape[1]):
        copies = [(spot, 0) for spot, key in grid.keys.items() if key == 1 << kind]
        links = {-1: dict(copies), **network.links}
        found = cheapest_first(-1, lambda node: links[node].items(), budget=UNLIMITED)  # noqa: B023
        table[:, kind] = [found.distance.get(node, FAR) for node in nodes]
    return table


class Bounds:
    """`nodes` are the starts and then the keys, numbered as in the states."""

    def __init__(self, grid: Grid, network: Network, nodes: list[Spot]) -> None:
        self.reach = open_distances(grid, network, nodes)
        self.robots, kinds = len(grid.starts), self.reach.shape[1]
        self.bits = 1 << np.arange(kinds)
        keys = np.array([grid.keys.get(node, 0) for node in nodes])
        self.gaps = np.array([self.reach[keys == bit].min(axis=0) for bit in self.bits])
        self.tolls = np.zeros(kinds, np.float32)
        self._find_tolls()

    def _find_tolls(self) -> None:
        """Raise the toll where the tree branches, and lower it at its leaves."""
        kinds = len(self.tolls)
        best, stride = (-1.0, self.tolls), float(np.median(self.gaps)) / 8
        for _ in range(150):
            links = self.gaps + self.tolls + self.tolls[:, None]
            joined, gap, parent = np.zeros(kinds, bool), links[0].copy(), np.zeros(kinds, int)
            joined[0], tree = True, []
            for _ in range(kinds - 1):
                joined[key := int(np.where(joined, np.inf, gap).argmin())] = True
                tree.append((float(gap[key]), key, int(parent[key])))
                parent[links[key] < gap] = key
                gap = np.minimum(gap, links[key])
            tree.sort()
            entries = self.reach[: self.robots] + self.tolls
            ends = self.tolls.argsort().tolist()
            firsts = sorted(
                zip(
                    entries.min(axis=1).tolist(),
                    entries.argmin(axis=1).tolist(),
                    ends,
                    strict=False,
                )
            )
            options = []
            for movers in range(1, len(firsts) + 1):
                used = tree[: kinds - movers] + [
                    (cost, key, end)
                    for (cost, key, _), end in zip(firsts[:movers], ends, strict=False)
                ]
                options.append(
                    (sum(link[0] for link in used) + self.tolls[ends[:movers]].sum(), used)
                )
            total, used = min(options)
            if (bound := float(total - 2 * self.tolls.sum())) > best[0]:
                best = bound, self.tolls
            degrees = np.bincount([end for link in used for end in link[1:]], minlength=kinds)
            self.tolls = (self.tolls + stride * (degrees - 2)).astype(np.float32)
            stride *= 0.97
        self.tolls = best[1]

    def steps_left(self, masks: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """For states whose `positions` are [robot, state]. Equal masks should be side by side."""
        distinct, which = np.unique(masks, return_inverse=True)
        parts = [self._forests(distinct[at : at + BATCH]) for at in range(0, len(distinct), BATCH)]
        forests = np.concatenate(parts, axis=1)
        held = np.where(distinct[:, None] & self.bits, FAR, self.tolls)[which]
        entries = np.sort([(self.reach[nodes] + held).min(axis=1) for nodes in positions], axis=0)
        return (entries.cumsum(axis=0) + forests[:, which]).min(axis=0) - 0.05  # less any rounding

    def _forests(self, masks: np.ndarray) -> np.ndarray:
        """[robots that move - 1, mask]: all of the bound but the robots' first walks.

        Each further robot lets the tree lose its heaviest link, and ends one more walk.
        """
        links = self.gaps + self.tolls + self.tolls[:, None]
        done = np.where(masks[:, None] & self.bits, FAR * 10, np.float32(0))
        tolls = np.where(done, 0, self.tolls)
        ends = np.sort(tolls + done, axis=1)[:, : self.robots].T.cumsum(axis=0)
        missing = len(self.bits) - int(masks[0]).bit_count()
        each, key = np.arange(len(masks)), done.argmin(axis=1)
        gap = np.full(done.shape, FAR * 2)
        tree = np.zeros((missing, len(masks)), np.float32)
        for number in range(1, missing):
            done[each, key] = FAR * 10
            gap = np.minimum(gap, links[key])
            key = (gap + done).argmin(axis=1)
            tree[number] = gap[each, key]
        tree[1:].sort(axis=0)
        forests = np.full((self.robots, len(masks)), FAR, np.float64)
        movers = min(self.robots, missing)
        forests[:movers] = tree.cumsum(axis=0, dtype=np.float64)[::-1][:movers] + ends[:movers]
        return forests - 2 * tolls.sum(axis=1)
