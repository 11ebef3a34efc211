"""What lesson 3 says without computing it on the page."""

from collections import deque
from itertools import product

import pytest

from teachkit.errors import TooLarge
from teachkit.figures.maze.teams import errands
from teachkit.maze import (
    Maze,
    collect,
    collect_maze,
    compress,
    dijkstra_on,
    edges_from,
    heaps,
    key_dijkstra,
    nearest_first,
    one_edge_graph,
    path_to,
)
from teachkit.search import heap_push


def order(maze, route):
    return "".join(errand.key for errand in errands(maze, route))


def test_the_states_of_bfs(page):
    assert key_dijkstra(page["maze"], compressed=False).states == 264
    assert round(81 * 81 * 2**26, -9) == 440 * 10**9


def test_size_leaves_five_nodes_and_keys_add_more(page):
    widget = page.call("Corridors")()
    size, keys = widget.by_id["size"], widget.by_id["keys"]
    size.value = size.max
    assert len(widget.graph) == 5 and widget.maze.shape == (21, 21)
    keys.value = keys.max
    assert len(widget.graph) > 5


def test_the_edges_from_the_start_are_those_of_the_picture(page):
    maze = page["maze"]
    ours = page["graph"][maze.starts[0]]
    assert ours == [(it.target, it.length, it.doors) for it in compress(maze)[maze.starts[0]]]
    assert {maze[cell]: doors for cell, _, doors in ours} == {"c": 0, "b": 4, "a": 8, "d": 0}


def test_the_pushes_and_pops_of_roads(page):
    events = dijkstra_on(page["roads"], "A")
    pushes = [(it.node, it.cost, it.parent) for it in events if it.kind == "push"]
    assert [push for push in pushes if push[0] == "B"] == [("B", 9, "A"), ("B", 5, "C")]
    assert [cost for node, cost, _ in pushes if node == "F"] == [14, 11]
    assert ("stale", 9, "B", None) in events
    fifth = [at for at, event in enumerate(events) if event.kind != "push"][4]
    assert min(list(heaps(events))[fifth - 1]) == (8, "E")


def test_be_the_algorithm_opens_on_an_improved_cost_and_a_stale_entry(page):
    events = dijkstra_on(page.call("BeDijkstra")().graph, "A")
    left = [it.kind for it in events if it.kind != "push"]
    assert "stale" in left[:4] and left.count("stale") == 2


def test_the_skeleton_of_the_last_exercise_passes_once_it_is_filled_in(page):
    source = page.prose.split("```python\n")[1].split("```")[0]
    found = "if cell in maze.keys and cell != source: edges.append((maze[cell], length, doors)) #"
    step = (
        "if (pair := (neighbour, doors | maze.door_at(neighbour))) not in visited: "
        "visited.add(pair); queue.append((neighbour, length + 1, pair[1]))"
    )
    names = {"deque": deque}
    exec(source.replace("# If the cell", found).replace("...", step), names)
    assert page["exercises"].all_edges.check(names["all_edges"]).passed


def test_a_shorter_road_from_c_to_e_changes_the_path(page):
    def path(roads):
        parents = {it.node: it.parent for it in dijkstra_on(roads, "A") if it.kind == "push"}
        return "".join(path_to("F", parents))

    roads = {node: dict(edges) for node, edges in page["roads"].items()}
    assert path(roads) == "ACBDEF"
    roads["C"]["E"] = roads["E"]["C"] = 4
    assert path(roads) == "ACEF"


def test_the_push_by_hand(page):
    heap = [3, 5, 4, 9, 7, 8]
    heap_push(heap, 2)
    assert page["exercises"].after_push.check(heap).passed


def test_a_million_entries_fill_twenty_levels():
    index, levels = 10**6 - 1, 1
    while index:
        index, levels = (index - 1) // 2, levels + 1
    assert levels == 20


def test_the_heap_of_the_key_search(page):
    maze = page["maze"]
    events = key_dijkstra(maze, trace=True).events
    full = [(it.kind, it.cost, it.node) for it in events if it.node[1] == maze.all_keys]
    assert full[0][:2] == ("push", 98) and full[-1] == ("pop", 70, full[0][2])
    assert any(
        len({node[0] for _, node in heap}) < len({node for _, node in heap})
        for heap in heaps(events)
    ), "no two entries at the same key have different masks"


def test_the_orders_of_nearest_first_and_of_the_best_route(page):
    maze = page["maze"]
    assert order(maze, nearest_first(maze)) == "cbda"
    assert order(maze, collect(maze)) == "dcba"


def test_the_loop_breaks_one_edge_a_pair(page):
    looped = page["looped"]
    nodes = [*looped.starts, *looped.keys]
    ours = {node: page["shortest_edges"](looped, node) for node in nodes}
    assert page["fewest_steps"](looped, ours) is None
    edges = edges_from(looped, looped.starts[0])
    assert [(it.length, it.doors) for it in edges if looped[it.target] == "a"] == [(4, 1), (8, 0)]
    assert key_dijkstra(looped).route.steps == 16
    assert key_dijkstra(looped, compressed=False).route.steps == 16


def test_the_example_of_the_last_exercise():
    edges = edges_from(Maze.parse("@Aa/..."), (0, 0))
    assert [(edge.length, edge.doors) for edge in edges] == [(2, 1), (4, 0)]


def test_how_often_the_shortcuts_fail(page):
    widget = page.call("Shortcuts")()

    def failures():
        one_edge = nearest = 0
        for seed in range(51):
            widget.by_id["seed"].value = seed
            maze = widget.maze
            best = key_dijkstra(maze, compressed=False).route.steps
            route = key_dijkstra(maze, graph=one_edge_graph(maze)).route
            one_edge += route is None or route.steps > best
            nearest += nearest_first(maze).steps > best
        return one_edge, nearest

    assert failures() == (3, 12)
    widget.by_id["walls"].value = 10
    one_edge, nearest = failures()
    assert one_edge == 0 < nearest


def test_each_key_of_an_open_room_doubles_the_states():
    for k, states in (8, 1_025), (9, 2_305), (10, 5_121):
        room = Maze.parse(["@" + "." * (k - 1), "abcdefghij"[:k]])
        assert key_dijkstra(room).states == states <= k * 2**k + 1


def test_twenty_six_keys_in_an_open_room_need_more_than_dijkstra():
    room = Maze.parse("a.b.c.d.e.f.g.h.i/j.k.l.m.@.n.o.p.q/r.s.t.u.v.w.x.y.z")
    with pytest.raises(TooLarge, match="budget"):
        key_dijkstra(room, budget=100_000)
    assert collect(room).steps >= 26


def test_compressed_states_do_not_grow_with_the_maze(page):
    counts = page["counts"]
    assert all(counts[f"{n}×{n}, compressed"] <= 6 * 2**6 + 1 for n in (11, 21, 41))
    assert counts["41×41, cell by cell"] > 9 * counts["11×11, cell by cell"]


def test_removing_one_wall_can_change_the_order(page):
    maze = page["maze"]
    opened = [maze.with_cell(at, ".") for at in product(range(9), repeat=2) if maze[at] == "#"]
    assert any(order(each, collect(each)) != "dcba" for each in opened)


def test_homework_a_best_round_trip_need_not_begin_with_a_best_route():
    def differs(maze):
        home = {edge.target: edge.length for edge in compress(maze)[maze.starts[0]]}
        graph = compress(maze)

        def trips(at, mask, cost):
            if mask == maze.all_keys:
                yield cost, cost + home[at]
            for edge in graph[at]:
                key = maze.key_at(edge.target)
                if not mask & key and mask & edge.doors == edge.doors:
                    yield from trips(edge.target, mask | key, cost + edge.length)

        every = list(trips(maze.starts[0], 0, 0))
        return min(every)[1] > min(whole for _, whole in every)

    assert any(differs(collect_maze(9, keys=5, loops=0, seed=seed)) for seed in range(200))
