"""The compressed graph, found on a network and not a cell at a time."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from teachkit.maze._fast.grid import HEAVY, Grid, Network, Spot
from teachkit.maze.masks import Keys
from teachkit.search._budget import Budget

Trail = tuple  # (the last node, the trail before it), ending in ()


class Hop(NamedTuple):
    """A way to a key that can be taken once `needs` is held."""

    target: Spot
    length: int
    needs: Keys  # the doors on the way, and the keys too: a missing key is never walked past
    trail: Trail

    def way(self) -> list[Spot]:
        """The nodes of the hop, with both of its ends."""
        nodes, trail = [], self.trail
        while trail:
            node, trail = trail
            nodes.append(node)
        return nodes[::-1]


class TooManyWays(Exception):
    """So many doors have a way round that the hops are not worth listing."""


def all_hops(
    grid: Grid, network: Network, allowance: Budget, most_ways: float = inf
) -> dict[Spot, list[Hop]]:
    """From each start and key, the hops that no other beats on both length and doors."""
    exits = {
        node: [(other, length, grid.doors.get(other, 0)) for other, length in links.items()]
        for node, links in network.links.items()
    }
    nodes = [*grid.starts, *grid.keys]
    return {node: _hops(node, exits, grid.keys, allowance, most_ways) for node in nodes}


def _hops(
    source: Spot, exits: dict, keys: dict[Spot, Keys], allowance: Budget, most_ways: float
) -> list[Hop]:
    """Dijkstra that may settle a node again, if that avoids a door of each earlier arrival.

    Of two walks of equal length, one whose doors are a subset of the other's has the smaller
    mask, so it leaves the heap first.
    """
    hops = []
    held = keys.get(source, 0)
    earlier: dict[Spot, list[Keys]] = {}
    heap: list[tuple] = [(0, 0, source, 0, ())]
    while heap:
        length, doors, node, passes, before = heappop(heap)
        if node not in earlier:
            earlier[node] = [doors]
        elif _beaten(doors, earlier[node], allowance):
            continue
        else:
            earlier[node].append(doors)
            allowance.spend(HEAVY)
            if len(earlier[node]) > most_ways:
                raise TooManyWays
        trail = (node, before)
        if node in keys:
            if not keys[node] & (doors | passes | held):
                hops.append(Hop(node, length, doors | passes, trail))
            passes |= keys[node]
        behind = before and before[0]
        for other, extra, door in exits[node]:
            if other != behind:
                heappush(heap, (length + extra, doors | door, other, passes, trail))
    allowance.spend(HEAVY * len(earlier))
    return hops


def _beaten(doors: Keys, arrivals: list[Keys], allowance: Budget) -> bool:
    """Did an earlier walk need only doors that this one needs too?"""
    if len(arrivals) > 4:
        allowance.spend(len(arrivals) // 4)
    for needed in arrivals:
        if doors & needed == needed:
            return True
    return False
