"""Collecting keys when the ways between them are too many to list.

A row of n doors, each with a way round, gives 2^n ways that no other beats. With the keys held
known, only one of them matters. So this search finds a state's hops when it gets there, on the
network, where doors are nodes.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from teachkit.maze._fast.bounds import open_distances
from teachkit.maze._fast.grid import HEAVY, Grid, Network, Spot
from teachkit.maze.masks import Keys
from teachkit.search import Found, cheapest_first, path_to
from teachkit.search._budget import Budget
from teachkit.search.trees import lightest_tree

Team = tuple[tuple[Spot, ...], Keys]


def collect_by_doors(
    grid: Grid, network: Network, allowance: Budget
) -> list[tuple[int, list[Spot]]] | None:
    """The (robot, nodes) of each walk to a key, by A* over (positions, mask); None if none."""
    nodes = [*grid.starts, *grid.keys]
    reach = dict(zip(nodes, open_distances(grid, network, nodes, {}).tolist(), strict=True))
    kinds = range(grid.floors.bit_length() - 1)
    gaps = [
        {
            other: min(reach[spot][other] for spot, key in grid.keys.items() if key == 1 << kind)
            for other in kinds
        }
        for kind in kinds
    ]

    def walks(source: Spot, mask: Keys) -> Found[Spot]:
        def exits(node: Spot) -> Iterator[tuple[Spot, int]]:
            if not grid.keys.get(node, 0) & ~mask:  # a missing key is never walked past
                allowance.spend(2 * len(network.links[node]))
                for other, length in network.links[node].items():
                    if not grid.doors.get(other, 0) & ~mask:
                        yield other, length

        return cheapest_first(source, exits, budget=allowance)

    @cache
    def hops(source: Spot, mask: Keys) -> list[tuple[Spot, int]]:
        reached = walks(source, mask).distance.items()
        return [(node, steps) for node, steps in reached if grid.keys.get(node, 0) & ~mask]

    def moves(team: Team) -> Iterator[tuple[Team, int]]:
        positions, mask = team
        for robot, source in enumerate(positions):
            for target, steps in hops(source, mask):
                allowance.spend(HEAVY)
                moved = (*positions[:robot], target, *positions[robot + 1 :])
                yield (moved, mask | grid.keys[target]), steps

    def steps_left(team: Team) -> int:
        missing = (kind for kind in kinds if not team[1] >> kind & 1)
        nearest = {kind: min(reach[node][kind] for node in team[0]) for kind in missing}
        allowance.spend(len(nearest) ** 2 // 8)
        return lightest_tree(nearest, gaps.__getitem__)

    start = (tuple(grid.starts), 0)
    found = cheapest_first(
        start, moves, lambda team: team[1] == grid.floors - 1, steps_left, budget=allowance
    )
    legs = []
    for (before, mask), (after, _) in pairwise(found.path):
        robot = next(robot for robot, node in enumerate(before) if node != after[robot])
        way = path_to(after[robot], walks(before[robot], mask).parents)
        legs.append((robot, way))
    return legs or None
