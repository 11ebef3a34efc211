"""One walker on a network: Dijkstra over (point, mask) in place of BFS over (cell, mask)."""

from collections.abc import Iterator

from teachkit.maze._fast.grid import HEAVY, Grid, Network, Spot
from teachkit.maze.masks import Keys
from teachkit.search import cheapest_first
from teachkit.search._budget import UNLIMITED, Budget
from teachkit.search.heap import OrderedHeap
from teachkit.search.loops import Edges

Stop = tuple[Spot, Keys]


def _edges(grid: Grid, network: Network) -> Edges:
    exits = {
        point: [
            (other, length, grid.doors.get(other, 0), grid.keys.get(other, 0))
            for other, length in links.items()
        ]
        for point, links in network.links.items()
    }

    def edges(stop: Stop) -> Iterator[tuple[Stop, int]]:
        point, mask = stop
        for other, length, door, key in exits[point]:
            if mask & door == door:
                yield (other, mask | key), length

    return edges


def arrivals(grid: Grid, network: Network) -> dict[Stop, int]:
    """The fewest steps to each (point, mask) that can be reached."""
    return cheapest_first((grid.starts[0], 0), _edges(grid, network), budget=UNLIMITED).distance


def way_out(grid: Grid, network: Network, allowance: Budget) -> list[Spot] | None:
    """The nodes to the nearest target, by A*. The bound is the distance with every door open."""
    outside = -1  # a node next to every target
    links = {**network.links, outside: dict.fromkeys(grid.targets, 0)}
    bound = cheapest_first(outside, lambda point: links[point].items(), budget=UNLIMITED).distance
    if grid.starts[0] not in bound:
        return None

    def steps_left(stop: Stop) -> int:  # asked at each push
        allowance.spend(HEAVY)
        return bound[stop[0]]

    def is_target(stop: Stop) -> bool:  # asked at each pop
        allowance.spend(2 * len(links[stop[0]]))
        return bound[stop[0]] == 0

    start, edges = (grid.starts[0], 0), _edges(grid, network)
    found = cheapest_first(
        start, edges, is_target, steps_left, budget=UNLIMITED, heap=OrderedHeap()
    )
    return [point for point, _ in found.path] or None
