"""What the maze lessons say is always so, tried on every arrangement of a few cells."""

from functools import partial
from itertools import permutations, product

from teachkit.maze import (
    Maze,
    compress,
    grid_bfs,
    key_bfs,
    key_dijkstra,
    next_states,
    one_edge_graph,
)
from teachkit.search import breadth_first


def arrangements(letters, width, every=1):
    for cells in sorted(set(map("".join, permutations(letters))))[::every]:
        yield Maze(tuple(cells[at : at + width] for at in range(0, len(cells), width)))


def steps(found):
    return found.route.steps if found.route else None


def test_cells_leave_layer_by_layer_and_a_parent_is_one_layer_nearer():
    for walls in product(".#", repeat=7):
        cells = "S" + "".join(walls) + "T"
        found = grid_bfs(Maze((cells[:3], cells[3:6], cells[6:])), flood=True)
        numbers = list(found.distance.values())
        assert numbers == sorted(numbers)
        for cell, parent in found.parents.items():
            assert parent is None or found.distance[cell] == found.distance[parent] + 1


def test_a_key_is_held_on_its_cell_and_never_lost():
    for maze in arrangements("STabAB", 3):
        for row, column, mask in key_bfs(maze, flood=True).distance:
            assert maze.key_at((row, column)) & ~mask == 0
            assert all(mask & ~it[2] == 0 for it in next_states(maze, (row, column, mask)))


def test_the_repaired_graph_is_always_exact_and_one_edge_is_enough_without_loops():
    wrong = {3: 0, 6: 0}
    for width in wrong:
        for maze in arrangements("@abAB.", width):
            start, full = (*maze.starts[0], 0), maze.all_keys
            walked = breadth_first(start, partial(next_states, maze)).distance
            best = min((cost for state, cost in walked.items() if state[2] == full), default=None)
            found = key_dijkstra(maze, graph=compress(maze))
            assert steps(found) == best and found.states <= 2 * 2**2 + 1
            wrong[width] += steps(key_dijkstra(maze, graph=one_edge_graph(maze))) != best
    assert wrong[6] == 0 < wrong[3]


def test_whole_edges_sorting_and_stopping_at_keys_never_change_the_robots_steps():
    for maze in arrangements("@@abcAB#", 4, every=101):
        best = steps(key_dijkstra(maze, compressed=False))
        for sort, stop in product([False, True], repeat=2):
            assert steps(key_dijkstra(maze, sort=sort, stop_at_keys=stop)) == best
