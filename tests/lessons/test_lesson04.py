"""What lesson 4 says without computing it on the page."""

from itertools import permutations, product

from teachkit.figures.maze.teams import errands
from teachkit.maze import Maze, collect, compress, key_dijkstra


def test_two_rooms_force_the_order(page):
    maze = page["two_rooms"]
    walks = errands(maze, key_dijkstra(maze, compressed=False).route)
    assert [(it.robot, it.key) for it in walks] == [(0, "c"), (1, "b"), (0, "a")]


def test_the_plan_is_often_right(page):
    rows = {f"{''.join(room)}#@Cb" for room in permutations("aB@..c")}
    solved = [(row, route) for row in rows if (route := collect(Maze.parse(row)))]
    right = sum(page["each_room_alone"](row) == route.steps for row, route in solved)
    assert len(solved) / 2 < right < len(solved)


def test_the_search_on_the_page_agrees_with_the_solver(page):
    assert page["cheapest"].cost == collect(page["maze"]).steps == 64


def test_in_a_shared_room_some_robots_may_never_move(page):
    widget = page.call("Teamwork")()
    widget.by_id["sealed"].value = False
    assert len({robot for robot, _ in collect(widget.maze).moves}) < 4


def test_the_first_move_and_the_places_at_the_end(page):
    maze = page["maze"]
    assert page["moves"]((maze.starts, 0))[0] == ((((2, 0), *maze.starts[1:]), 1), 5)
    assert page["places"] == [0, 5, 10, 11]


def test_the_bits_of_a_packed_state(page):
    assert (len(page["nodes"]), page["bits"]) == (12, 4)
    nodes = len(compress(page["big"]))
    assert (nodes, (nodes - 1).bit_length()) == (30, 5)


def test_sorting_saves_far_less_than_twenty_four_times(page):
    assert 2 < page["before"] / page["after"] < 6


def test_no_robot_stops_on_the_start_of_another(page):
    maze = page["shared"]
    for event in key_dijkstra(maze, trace=True).events:
        for cell, own in zip(event.node[0], maze.starts, strict=True):
            assert cell == own or cell not in maze.starts


def test_the_corridor_has_one_move_from_each_state(page):
    found = key_dijkstra(page["corridor"], stop_at_keys=True)
    assert found.pushed == found.popped == 1 + len(page["corridor"].keys)


def test_the_table_is_about_the_mazes_of_the_widget(page):
    assert list(page.call("Switches")().mazes.values()) == page["pair"]


def test_no_switch_changes_the_steps_and_packing_changes_no_count(page):
    for maze in page["pair"]:
        for sort, stop_at_keys, astar in product([False, True], repeat=3):
            options = {"sort": sort, "stop_at_keys": stop_at_keys, "astar": astar}
            plain, packed = (key_dijkstra(maze, packed=on, **options) for on in (False, True))
            assert plain.states == packed.states
            assert plain.route.steps == packed.route.steps == collect(maze).steps


def test_sorting_helps_only_in_the_shared_room(page):
    sealed, shared = (
        key_dijkstra(maze).states - key_dijkstra(maze, sort=True).states for maze in page["pair"]
    )
    assert sealed == 0 < shared


def test_the_switches_without_compression(page):
    def states(**options):
        return key_dijkstra(page["pair"][0], compressed=False, **options).states

    plain = states()
    assert states(stop_at_keys=True) == plain
    assert states(astar=True) < plain / 10
    assert 0 < abs(states(sort=True) - plain) < plain / 50


def test_the_full_size_maze(page):
    big, found = page["big"], page["found"]
    assert (big.shape, len(big.starts), big.all_keys.bit_count()) == ((81, 81), 4, 26)
    assert 850 < page["open_cells"] / 4 < 900 and len(str(900**4 * 2**26)) == 20
    assert found.states < 60_000
    assert found.route.steps == collect(big).steps


def test_sorting_can_raise_a_count_by_breaking_ties_another_way(page):
    options = {"compressed": False, "astar": True}
    counts = [key_dijkstra(page["pair"][0], sort=sort, **options).states for sort in (False, True)]
    assert counts[0] < counts[1]
