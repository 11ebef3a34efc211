"""Steps that are sure to remain, for a whole layer of states at once.

With every door open but a key's own, the robots' walks join each missing key to a robot, so they
are no shorter than the lightest forest that does so. A forest may branch where a walk may not. Held
and Karp's remedy is a toll on every link at each node, refunded twice for a key and once for a
robot: walks pay no more than before, but branches do. Any tolls of 0 or more give a true bound, and
good ones give nearly the answer.
"""

import numpy as np

from teachkit.maze._fast.grid import Grid, Network, Spot
from teachkit.search import cheapest_first
from teachkit.search._budget import UNLIMITED

FAR = 1_000_000  # steps to a key that is walled off; no maze has more cells
STEP = 512  # what a step weighs. Weights are whole numbers, so that no rounding can lose a route
LABEL = 31  # the low bits of a link's weight, which say what key it leads to
JOINED = np.iinfo(np.int32).max
BATCH = 4096  # states whose forests grow together


def open_distances(
    grid: Grid, network: Network, nodes: list[Spot], shut: dict[Spot, int]
) -> np.ndarray:
    """[node, kind of key]: the steps to the nearest such key, by any door but its own in `shut`."""
    table = np.full((len(nodes), grid.floors.bit_length() - 1), FAR)
    for kind in range(table.shape[1]):
        copies = [(spot, 0) for spot, key in grid.keys.items() if key == 1 << kind]
        links = {-1: dict(copies), **network.links}
        links.update({door: {} for door, key in shut.items() if key == 1 << kind})
        found = cheapest_first(-1, lambda node: links[node].items(), budget=UNLIMITED)  # noqa: B023
        table[:, kind] = [found.distance.get(node, FAR) for node in nodes]
    return table


class Bounds:
    """`nodes` are the starts and then the keys, numbered as in the states. Node -1 is nowhere."""

    def __init__(self, grid: Grid, network: Network, nodes: list[Spot]) -> None:
        reach = open_distances(grid, network, nodes, grid.doors)
        robots, kinds = len(grid.starts), reach.shape[1]
        kind = np.array([grid.keys[node].bit_length() - 1 for node in nodes[robots:]])
        gaps = np.array([reach[robots:][kind == each].min(axis=0) for each in range(kinds)])
        gaps = np.minimum(gaps, gaps.T)  # a link may be walked either way
        tolls = _find_tolls(np.concatenate([gaps, reach[:robots]]))
        tolls = (tolls.clip(0, FAR / 2) * STEP).astype(np.int32) & ~LABEL
        self.key_tolls = tolls[:kinds, None]
        self.node_tolls = np.concatenate([tolls[kinds:], tolls[kind], [0]])
        reach = np.concatenate([reach, np.full((1, kinds), FAR)])
        self.kinds = np.arange(kinds)[:, None]
        arriving = self.key_tolls + self.kinds
        self.from_key = (STEP * gaps + arriving + tolls[:kinds]).astype(np.int32)  # [to, from]
        self.from_node = (STEP * reach.T + arriving + self.node_tolls).astype(np.int32)

    def steps_left(self, masks: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """For states that hold equally many keys. `positions` is [robot, state]."""
        parts = [slice(at, at + BATCH) for at in range(0, len(masks), BATCH)]
        return np.concatenate([self._forests(masks[it], positions[:, it]) for it in parts]) / STEP

    def _forests(self, masks: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """Prim's algorithm, with a column for each state."""
        held = (masks >> self.kinds & 1).astype(np.int32)
        joined, states = held * JOINED, np.arange(len(masks))
        total = np.maximum(joined, self.key_tolls).min(axis=0).astype(np.int64)  # some walk ends
        total -= 2 * ((1 - held) * self.key_tolls).sum(axis=0)
        total -= self.node_tolls[positions].sum(axis=0)
        gaps = self.from_node.take(positions, axis=1).min(axis=1)
        for _ in range(len(held) - held[:, 0].sum()):
            link = np.maximum(gaps, joined).min(axis=0)
            key = link & LABEL
            total += link - key
            joined[key, states] = JOINED
            np.minimum(gaps, self.from_key.take(key, axis=1), out=gaps)
        return total


def _find_tolls(lengths: np.ndarray) -> np.ndarray:
    """Raise each toll where the forest branches, and lower it at a leaf.

    `lengths` is [from, to]: from each kind of key and then each robot, to each kind of key.
    """
    nodes, kinds = lengths.shape
    tolls = best = np.zeros(nodes)
    highest = stride = 0.0
    for _ in range(150):
        links = lengths + tolls[:, None] + tolls[:kinds]
        gaps, parents = links[kinds:].min(axis=0), kinds + links[kinds:].argmin(axis=0)
        for _ in range(kinds):
            key = gaps.argmin()
            gaps[key] = links[:, key] = np.inf
            parents[links[key] < gaps] = key
            gaps = np.minimum(gaps, links[key])
        branches = np.bincount(parents, minlength=nodes) - 1
        bound = lengths[parents, range(kinds)].sum() + tolls @ branches
        if bound > highest:
            highest, best = bound, tolls
        stride = 0.97 * stride or bound / kinds / 3
        tolls = np.maximum(0, tolls + stride * branches)
    return best
