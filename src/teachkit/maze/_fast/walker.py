"""One walker on a network: Dijkstra over (point, mask) in place of BFS over (cell, mask)."""

from collections.abc import Iterator
from itertools import pairwise

from teachkit.maze._fast.grid import HEAVY, Grid, Network, Spot
from teachkit.maze.masks import Keys
from teachkit.search import path_to
from teachkit.search._budget import Budget
from teachkit.search.events import Edges, dijkstra, guided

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
    events = dijkstra((grid.starts[0], 0), _edges(grid, network))
    return {event.node: event.cost for event in events if event.kind == "pop"}


def way_out(grid: Grid, network: Network, allowance: Budget) -> list[Spot] | None:
    """The steps to the nearest target, by A*. The bound is the distance with every door open."""
    outside = -1  # a node next to every target
    links = {**network.links, outside: dict.fromkeys(grid.targets, 0)}
    events = dijkstra(outside, lambda point: links[point].items())
    bound = {event.node: event.cost for event in events if event.kind == "pop"}
    if grid.starts[0] not in bound:
        return None

    parents: dict[Stop, Stop | None] = {}
    edges = guided(_edges(grid, network), lambda stop: bound[stop[0]])
    for event in dijkstra((grid.starts[0], 0), edges):
        if event.kind == "push":
            parents[event.node] = event.parent
            allowance.spend(HEAVY)
        elif bound[event.node[0]] > 0:
            allowance.spend(2 * len(links[event.node[0]]))
        else:
            points = [point for point, _ in path_to(event.node, parents)]
            return [spot for link in pairwise(points) for spot in network.between(*link)]
    return None
