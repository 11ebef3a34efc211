"""What lesson 4b says without computing it on the page, and its claims on small graphs."""

import re
from itertools import permutations, product
from math import inf
from random import Random

import pytest

from teachkit.draw import astar_scene
from teachkit.exercises.lesson04b import steep_edges
from teachkit.maze import Maze, TreeBound, collect, collect_maze, compress, key_dijkstra
from teachkit.maze.robots import corridors, next_teams
from teachkit.search import breadth_first, cheapest_first


def true_costs(graph):
    """Between every two nodes, by Floyd and Warshall's method."""
    cost = {(a, b): 0 if a == b else graph[a].get(b, inf) for a in graph for b in graph}
    for middle, a, b in product(graph, repeat=3):
        cost[a, b] = min(cost[a, b], cost[a, middle] + cost[middle, b])
    return cost


@pytest.fixture(scope="module")
def graphs():
    """Each with its true costs, and with bounds that are 0 at G but may be too high."""
    dice, made = Random(0), []
    for _ in range(3000):
        graph = {node: {} for node in "SABCG"}
        for a, b in dice.sample(list(permutations(graph, 2)), 9):
            graph[a][b] = dice.choice([0, 1, 1, 3, 6])
        cost = true_costs(graph)
        bounds = {it: dice.randint(0, min(cost[it, "G"], 9) + (it == "C")) for it in graph}
        if cost["S", "G"] < inf:
            made.append((graph, cost, bounds))
    return made


def search(page, graph, bounds):
    return page["a_star"]("S", lambda node: graph[node].items(), "G".__eq__, bounds.get)


def test_with_a_bound_that_is_never_too_high_only_reopening_is_always_right(page, graphs):
    wrong = 0
    for graph, cost, bounds in graphs:
        if all(bounds[node] <= cost[node, "G"] for node in graph):
            edges = {node: ends.items() for node, ends in graph.items()}
            ours = cheapest_first("S", edges.get, "G".__eq__, bounds.get)
            assert search(page, graph, bounds)[0] == ours.cost == cost["S", "G"]
            wrong += page["pop_once"](graph, "S", "G", bounds) != cost["S", "G"]
    assert wrong


def test_a_consistent_bound_is_never_too_high_and_decides_what_is_popped_once(page, graphs):
    consistent = [it for it in graphs if not steep_edges(it[0], it[2])]
    assert len(consistent) > 300
    for graph, cost, bounds in consistent:
        answer, popped = search(page, graph, bounds)
        assert all(bounds[node] <= cost[node, "G"] for node in graph)
        assert page["pop_once"](graph, "S", "G", bounds) == answer == cost["S", "G"]
        assert len(set(popped)) == len(popped)
        for node in graph:
            total = cost["S", node] + bounds[node]
            assert total == answer or (node in popped) == (total < answer)


def test_the_four_nodes(page):
    roads, bounds = page["roads"], page["bounds"]
    assert page["pop_once"](roads, "S", "G", bounds) == 6
    assert search(page, roads, bounds) == (5, list("SBABG"))
    assert search(page, roads, dict.fromkeys(roads, 0)) == (5, list("SABG"))
    assert search(page, roads, page["gentle"]) == (5, list("SABG"))
    (only,) = [b for b in range(10) if not steep_edges(roads, bounds | {"B": b})]
    assert page["exercises"].bound_at_b.check(only).passed


def test_the_opening_picture_shows_the_searches_on_the_page(page):
    field, bound = page["field"], page["rows_plus_columns"]
    runs = [
        page["a_star"](field.starts[0], page["steps_from"], field.is_target, page[name])
        for name in ("zero", "columns_only", "rows_plus_columns")
    ]
    most, middle, fewest = (len(popped) for _, popped in runs)
    assert {cost for cost, _ in runs} == {14} and most > middle > fewest
    assert f"{fewest} pops instead of {most}" in astar_scene(field).caption
    assert runs[2][1][:4] == [(4, 6), (4, 7), (4, 8), (4, 9)]
    steps = breadth_first(field.starts[0], field.neighbours).distance
    assert steps[runs[2][1][4]] + bound(runs[2][1][4]) == 10
    assert page["exercises"].total.check(steps[6, 3] + bound((6, 3))).passed


def test_the_door_lures_a_star(page):
    room = page["open_room"]
    (door,) = room.doors
    found = key_dijkstra(room, compressed=False, astar=True, trace=True)
    popped = [event.node[0][0] for event in found.events if event.kind == "pop"]
    assert popped[:4] == [(4, 6), (4, 7), (4, 8), (4, 9)] and door == (4, 10)
    assert found.route.steps == key_dijkstra(room, compressed=False).route.steps


@pytest.mark.parametrize("text", [".S.T", ".@.a"])
def test_a_waiting_cell_shows_its_cost_and_then_its_total(text):
    numbers = re.findall(r">(\d+)</text>", astar_scene(Maze.parse(text)).picture.svg)
    assert numbers == ["1", "1", "2", "2", "2", "4"]


def test_the_tree_falls_short_of_the_truth_and_saves_most_in_the_shared_room(page):
    street = page["street"]
    assert (TreeBound(street).steps_left(street.starts, 0), collect(street).steps) == (5, 7)
    sealed, shared = (plain / guided for *_, plain, guided in page["rows"])
    assert 1 <= sealed < shared


def test_the_tree_is_consistent_from_key_to_key_but_not_from_step_to_step():
    left = TreeBound(Maze.parse("a.b/#@#")).steps_left
    assert (left(((1, 1),), 0), left(((0, 1),), 0)) == (4, 2)
    for seed in range(12):
        maze = collect_maze(7, keys=4, robots=1 + seed % 3, sealed=False, seed=seed)
        left, ways = TreeBound(maze).steps_left, corridors(maze, compress(maze), False)
        for team in (teams := [(maze.starts, 0)]):
            for after, length in next_teams(maze, team, ways, sort=True):
                assert left(*team) <= length + left(*after)
                teams += [after] * (after not in teams)
