"""Send each question to the method that suits the maze. The costs are in rough nanoseconds.

Of equally short routes, each method finds its own, and `homework_maze` builds on the one that it
gets. So a change to the costs or to a tie can change a student's maze: tests/released/ will tell.
"""

import gc
from contextlib import suppress
from copy import copy
from itertools import pairwise
from math import inf
from string import ascii_lowercase

import numpy as np

from teachkit.errors import OverBudget, TooLarge
from teachkit.language import say
from teachkit.maze._fast.corridors import Corridors
from teachkit.maze._fast.doors import collect_by_doors
from teachkit.maze._fast.fields import REMADE, Fields
from teachkit.maze._fast.floors import Floors
from teachkit.maze._fast.grid import HEAVY, Grid, Network, Spot
from teachkit.maze._fast.hops import TooManyWays, all_hops
from teachkit.maze._fast.listed import ListedLayers
from teachkit.maze._fast.trees import TreeLayers, tree_paths
from teachkit.maze._fast.walker import arrivals, way_out
from teachkit.maze.masks import letters_of, mask_of
from teachkit.maze.model import Maze, Move, Route
from teachkit.maze.stuck import reach
from teachkit.search._budget import Budget

Legs = list[tuple[int, list[Spot]]]  # each hop's robot and nodes

FIRST_TRY = 1 / 40  # the share of a budget after which a team's doors may prove not to matter
MOST_WAYS = 200  # unbeaten ways to one node, above which they are not listed
LIGHT = 4  # this many entries in a table of floors take the memory of one state of a search


def escape(maze: Maze, allowance: Budget) -> Route | None:
    text = "".join(maze.rows)
    doors = text.replace("S", "").replace("T", "")
    useful = [key for key in ascii_lowercase if key in text and key.upper() in doors]
    grid = Grid(maze, "".join(useful))  # a key that opens nothing is plain floor
    costs = _costs(grid, grid.floors, allowance.limit)
    method = min(costs, key=costs.__getitem__)
    if costs[method] > 1e9 and reach(maze).cells.isdisjoint(maze.targets):
        return None  # a long search would only find out the same
    if method is Floors:
        goals = np.zeros(grid.size, bool)
        goals[grid.targets] = True
        return _by_floors(grid, goals, allowance)
    network = method(grid, allowance)
    way = way_out(grid, network, allowance)
    return None if way is None else _route(grid, network, [(0, way)])


def distances(maze: Maze, allowance: Budget) -> np.ndarray:
    budget = allowance.limit
    text = "".join(maze.rows)
    kinds = mask_of("".join(key for key in ascii_lowercase if key in text)).bit_length()
    grid = Grid(maze, ascii_lowercase[:kinds])
    grid.targets.clear()
    if grid.floors * grid.size > budget:
        reason = say(
            "a table of {masks:,} masks of {shape} cells is over "
            "the budget of {budget:,} states; use fewer keys, lettered from a",
            masks=grid.floors,
            shape="{}x{}".format(*maze.shape),
            budget=budget,
        )
        raise OverBudget(reason, f"{grid.floors * grid.size:_}")
    costs = _costs(grid, grid.floors, budget)
    all_kept = len(grid.points()) * grid.size <= budget
    if (
        all_kept
        and costs[Fields] + len(grid.points()) * grid.floors * grid.size / 4 < costs[Floors]
    ):
        fields = Fields(grid, allowance)
        return fields.table(arrivals(grid, fields))
    return Floors(grid, allowance).table()


def collect(maze: Maze, allowance: Budget, seeded: bool = False) -> Route | None:
    grid = Grid(maze, letters_of(maze.all_keys), seeded)
    grid.targets.clear()
    if not grid.keys:
        return Route(())
    costs = _costs(grid, len(grid.keys), allowance.limit)
    method = min(costs, key=costs.__getitem__)
    if method is Floors and len(grid.starts) == 1:
        goals = np.zeros((grid.floors, grid.size), bool)
        goals[-1] = True
        return _by_floors(grid, goals, allowance)
    try:
        network = (Fields if costs[Fields] < costs[Corridors] else Corridors)(grid, allowance)
        legs = _legs(grid, network, allowance)
    except TooLarge:
        if reach(maze).missing:  # no budget would have been enough
            return None
        raise
    return None if legs is None else _route(grid, network, legs)


def _legs(grid: Grid, network: Network, allowance: Budget) -> Legs | None:
    if paths := tree_paths(grid, network):
        return TreeLayers(grid, network, paths, allowance).solve()
    try:
        hops = all_hops(grid, network, allowance, most_ways=MOST_WAYS)
    except TooManyWays:
        with suppress(OverBudget):
            return collect_by_doors(grid, network, allowance.part(1 / 3))
        hops = all_hops(grid, network, allowance)
    search = ListedLayers(grid, network, hops, allowance)
    if search.any_route and grid.doors and len(grid.starts) > 1:
        with suppress(OverBudget):
            return ListedLayers(grid, network, hops, allowance.part(FIRST_TRY)).solve()
        with suppress(OverBudget):
            if legs := _without_waiting(grid, network, hops, allowance.part(1 / 5)):
                return legs
    return search.solve()


def _without_waiting(grid: Grid, network: Network, hops: dict, allowance: Budget) -> Legs | None:
    """The best that the robots can do in turn, if they could do no better with every hop open."""
    doorless = copy(grid)
    doorless.doors = {}  # so the robots go in turn

    def steps(legs: Legs | None) -> int:
        return sum(network.links[a][b] for _, way in legs or [] for a, b in pairwise(way))

    if legs := ListedLayers(doorless, network, hops, allowance).solve():
        hops = {node: [hop._replace(needs=0) for hop in hops[node]] for node in hops}
        if steps(legs) == steps(ListedLayers(doorless, network, hops, allowance).solve()):
            return legs
    return None


def _by_floors(grid: Grid, goals: np.ndarray, allowance: Budget) -> Route | None:
    allowance.limit *= LIGHT
    way = Floors(grid, allowance, np.broadcast_to(goals, (grid.floors, grid.size))).way()
    return None if way is None else Route(tuple(grid.moves(0, way)))


def _costs(grid: Grid, searches: int, budget: int) -> dict[type, float]:
    """What each method would take, if a network is searched this many times; inf if too large."""
    points, loops = len(grid.points()), grid.loops()
    cells = int(np.count_nonzero(grid.open))
    flooding = cells * (30 if 20 * loops > cells else 500)  # a narrow frontier is a slow one
    costs: dict[type, float] = {
        Corridors: 250 * cells + 3000 * min(cells, 2 * loops + points) * (searches + 1),
        Fields: points * flooding + 200 * points * points * searches,
        Floors: grid.floors * flooding,
    }
    if points * (grid.size + 20 * points) > budget:
        junctions = min(cells, 2 * loops + points)
        too_many = HEAVY * junctions * searches > budget  # for the corridors to be searched
        can_remake = points * grid.size <= REMADE * budget and 20 * points * points < budget / 2
        costs[Fields] = min(costs[Fields], costs[Corridors] - 1) if too_many and can_remake else inf
    if grid.floors * grid.size > LIGHT * budget:
        costs[Floors] = inf
    return costs


def _route(grid: Grid, network: Network, legs: Legs) -> Route:
    """The moves along each (robot, nodes). A link that is walked again is not worked out again."""
    known: dict[tuple[int, Spot, Spot], list[Move]] = {}
    moves: list[Move] = []
    collecting = gc.isenabled()
    gc.disable()  # else it inspects a long route's tuples again and again while they are made
    try:
        for robot, way in legs:
            for source, target in pairwise(way):
                if (robot, source, target) not in known:
                    steps = grid.moves(robot, [source, *network.between(source, target)])
                    known[robot, source, target] = steps[1:]
                    if isinstance(network, Corridors):  # a room may be crossed back another way
                        known[robot, target, source] = steps[-2::-1]
                moves += known[robot, source, target]
    finally:
        if collecting:
            gc.enable()
    return Route(tuple(moves))
