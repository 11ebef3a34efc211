"""What lesson 1 says without computing it on the page."""

from itertools import pairwise

from teachkit.maze import Maze, escape, grid_bfs
from teachkit.maze.turns import copies_in_queue, take_turns


def test_the_wave_splits_and_the_bottom_half_wins(page):
    search = grid_bfs(page["maze"])
    assert sorted(search.layers[7]) == [(0, 1), (8, 1)]
    assert search.route.steps == 24 and (8, 1) in search.path
    assert escape(page["maze"].with_cell((8, 1), "#")).steps > 24


def test_the_queue_holds_two_layers_at_most_and_the_stack_buries_the_best_step(page):
    search, turns = take_turns(page["small"])
    for turn in turns:
        steps = [search.distance[cell] for cell in turn.waiting]
        assert steps == sorted(steps) and len(set(steps)) <= 2
    assert search.path[1] == (1, 2)
    search, turns = take_turns(page["small"], stack=True)
    assert search.route.steps == 9
    assert {turn.waiting[-1] for turn in turns} == {(1, 2)}


def test_the_walks_in_the_room(page):
    room = page["room"]
    assert len(grid_bfs(room).distance) == 45 and escape(room) is None
    copies = copies_in_queue(room, 10)
    assert (copies[2].total(), copies[2][room.starts[0]]) == (16, 4)
    assert 600_000 < copies[10].total() < 700_000
    assert all(after.total() > 3 * before.total() for before, after in pairwise(copies))


def test_the_way_out_of_the_locked_maze_repeats_cells(page):
    cells = [cell for _, cell in escape(page["locked"]).moves]
    assert len(set(cells)) < len(cells)


def test_homework_six_routes_cross_a_three_by_three_room():
    assert copies_in_queue(Maze.parse("S../.../..T"), 4)[4][2, 2] == 6
