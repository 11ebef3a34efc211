"""The compressed graph, found on a network and not a cell at a time."""

from functools import partial
from heapq import heappop, heappush
from math import inf
from typing import Any, NamedTuple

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

    def spots(self, network: Network) -> list[Spot]:
        """The steps of the hop."""
        spots: list[Spot] = []
        node, before = self.trail
        while before:
            spots[:0] = network.between(before[0], node)
            node, before = before
        return spots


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
    search: Any = partial(_hops, most_ways=most_ways) if _has_loop(network.links) else _tree_hops
    return {node: search(node, exits, grid.keys, allowance) for node in [*grid.starts, *grid.keys]}


def _has_loop(links: dict[Spot, dict[Spot, int]]) -> bool:
    """Strip off the nodes with one link, again and again. Only loops are left."""
    left = {node: len(others) for node, others in links.items()}
    ends = [node for node in links if left[node] <= 1]
    for node in ends:
        for other in links[node]:
            left[other] -= 1
            if left[other] == 1:
                ends.append(other)
    return len(ends) < len(links)


def _tree_hops(source: Spot, exits: dict, keys: dict[Spot, Keys], allowance: Budget) -> list[Hop]:
    """With no loops there is one way to each node, so the order of the search does not matter."""
    hops = []
    walks: list[tuple] = [(source, None, 0, keys.get(source, 0), (source, ()))]
    for node, behind, length, needs, trail in walks:
        for other, extra, door in exits[node]:
            if other != behind:
                key, onward = keys.get(other, 0), (other, trail)
                if key and not key & needs:
                    hops.append(Hop(other, length + extra, needs, onward))
                walks.append((other, node, length + extra, needs | door | key, onward))
    allowance.spend(HEAVY * len(walks))
    return hops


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
