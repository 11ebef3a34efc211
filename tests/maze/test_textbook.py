"""The forms that the lessons show, and the records that the pictures replay."""

import random
import re
from itertools import product

import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.maze import (
    Maze,
    compress,
    dijkstra_on,
    grid_bfs,
    heaps,
    key_bfs,
    key_dijkstra,
    letters_of,
    nearest_first,
    one_edge_graph,
    pack,
    reach,
    unpack,
    visited_by_cell,
)
from tests.maze.brute import (
    brute_collect,
    brute_escape,
    collect_steps,
    escape_steps,
    every_state,
    random_rows,
)

SWITCHES = ("compressed", "packed", "sort", "stop_at_keys", "astar")
SETTINGS = [dict(zip(SWITCHES, on, strict=True)) for on in product((False, True), repeat=5)]


def test_key_bfs_reaches_the_same_states_as_brute_force():
    for seed in range(500):
        rows = random_rows(seed)
        flooded = key_bfs(Maze(rows), flood=True).distance
        found = {((r, c), frozenset(letters_of(m))): n for (r, c, m), n in flooded.items()}
        assert found == {(cell, keys): n for n, (cell,), keys in every_state(rows)}
        assert escape_steps(rows, key_bfs(Maze(rows)).route) == brute_escape(rows)


def test_grid_bfs_is_shortest_and_treats_doors_as_walls():
    for seed in range(500):
        rows = random_rows(seed)
        keyless = [row.translate(str.maketrans("abcd", "....")) for row in rows]
        assert escape_steps(rows, grid_bfs(Maze(rows)).route) == brute_escape(keyless)


def test_a_search_with_no_target_records_its_order_and_no_route():
    search = grid_bfs(Maze(("S..", "...")))
    assert search.order == [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (1, 2)]
    assert (search.route, search.path) == (None, [])


@pytest.mark.parametrize(("robots", "cells"), [(1, 30), (2, 16), (3, 10), (4, 8)])
def test_every_setting_of_the_switches_is_exact(robots, cells):
    for seed in range(320):
        rows = random_rows(seed, robots=robots, cells=cells, letters="abst")
        route = key_dijkstra(Maze(rows), **SETTINGS[seed % 32]).route
        assert collect_steps(rows, route) == brute_collect(rows), rows


def test_what_each_switch_saves():
    shared = Maze.parse("a.b..c/..@@../d..e.f")
    plain = key_dijkstra(shared)
    assert key_dijkstra(shared, packed=True) == plain
    assert key_dijkstra(shared, compressed=False).states > plain.states
    for switch in ("sort", "stop_at_keys", "astar"):
        assert key_dijkstra(shared, **{switch: True}).popped < plain.popped
    sealed = Maze.parse("a@.b#c.@d")
    assert key_dijkstra(sealed, sort=True).states == key_dijkstra(sealed).states


def test_a_trace_holds_unpacked_states_and_matches_the_counts():
    maze = Maze.parse("aB@..c#@Cb")
    result = key_dijkstra(maze, packed=True, trace=True)
    assert result.events[0].node == (maze.starts, 0)
    assert (result.events[-1].cost, result.events[-1].node[1]) == (10, 0b111)
    assert sum(event.kind == "push" for event in result.events) == result.pushed
    assert [(robot, maze[edge.target]) for robot, edge in result.legs] == [
        (0, "c"),
        (1, "b"),
        (0, "a"),
    ]


def test_no_edge_beats_another_and_each_follows_its_corridor():
    for seed in range(200):
        maze = Maze(random_rows(seed, robots=1))
        for source, edges in compress(maze).items():
            for edge in edges:
                path = (source, *edge.cells)
                assert all(b in maze.neighbours(a) for a, b in zip(path, path[1:], strict=False))
                assert (len(edge.cells), path[-1]) == (edge.length, edge.target)
                assert set(letters_of(edge.doors).upper()) == {
                    maze[cell] for cell in edge.cells if maze[cell].isupper()
                }
                for other in edges:
                    if other is not edge and other.target == edge.target:
                        assert other.length > edge.length or other.doors & ~edge.doors


def test_dijkstra_agrees_with_relaxing_every_edge():
    kinds = set()
    for seed in range(200):
        rng = random.Random(seed)
        graph = {a: {b: rng.randint(0, 9) for b in rng.sample("ABCDEF", 3)} for a in "ABCDEF"}
        best = {"A": 0}
        for _, a in product(range(6), graph):
            for b, length in graph[a].items() if a in best else ():
                best[b] = min(best.get(b, 99), best[a] + length)
        events = dijkstra_on(graph, "A")
        assert sorted((e.node, e.cost) for e in events if e.kind == "pop") == sorted(best.items())
        for heap, event in zip(heaps(events), events[1:], strict=False):
            assert event.kind == "push" or heap[0] == (event.cost, event.node)
        kinds.update(event.kind for event in events)
    assert kinds == {"push", "pop", "stale"}


def test_the_wrong_ideas_give_their_wrong_answers():
    assert visited_by_cell(Maze.parse("aSAT")).route is None
    assert visited_by_cell(Maze.parse("SaAT")).route.steps == 3
    loop, longer = Maze.parse("@Aa/..."), Maze.parse("..C.a/bc.@B")
    assert key_dijkstra(loop, graph=one_edge_graph(loop)).route is None
    assert key_dijkstra(longer, graph=one_edge_graph(longer)).route.steps == 8
    assert nearest_first(Maze.parse("a.@b.c")).steps == 8


def test_reach_and_nearest_first_know_when_there_is_a_route():
    for seed in range(300):
        rows = random_rows(seed, robots=1 + seed % 2, cells=16)
        states = list(every_state(rows))
        found = reach(Maze(rows))
        assert found.cells == {cell for _, cells, _ in states for cell in cells}
        assert set(letters_of(found.held)) == set().union(*(keys for _, _, keys in states))
        greedy = collect_steps(rows, nearest_first(Maze(rows)))
        assert (greedy is None) == (brute_collect(rows) is None) == bool(found.missing)


def test_reach_names_the_doors_and_their_keys():
    deadlock = reach(Maze.parse("@Ba#@Ab"))
    assert (deadlock.shut, deadlock.wanted) == (((0, 1), (0, 5)), 0b11)
    assert re.search("Door A .*key a .*reach", str(deadlock))
    assert "key q is not in the maze" in str(reach(Maze.parse("SQT")))
    assert "Walls cut off T." in str(reach(Maze.parse("S#T")))


def test_packing_round_trips_and_never_overflows():
    for positions in product(range(4), repeat=3):
        assert unpack(pack(positions, 2), 3, 2) == positions
    with pytest.raises(InputError, match="4 does not fit in 2 bits"):
        pack((1, 4), 2)
    with pytest.raises(InputError):
        unpack(64, 3, 2)


@pytest.mark.parametrize("search", [key_bfs, key_dijkstra, compress])
def test_a_budget_stops_the_search_and_can_be_raised(search):
    maze = Maze.parse("a.b.c/..S../d.e.f/####T")
    with pytest.raises(TooLarge, match="budget of 10 states|budget of 40 states"):
        search(maze, budget=10)
    assert search(maze, budget=10_000)
