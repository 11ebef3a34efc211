"""The figures that lesson 2 states in its prose."""

import re
from itertools import permutations

from teachkit.figures.maze.floors import Floors
from teachkit.maze import Maze, escape, key_bfs, next_states, visited_by_cell
from teachkit.maze.flood import flood_of


def test_the_best_route_fetches_the_farther_key_first(page):
    maze = page["maze"]
    drops = sorted((it.step, maze[it.cell], it.target) for it in Floors(maze).flood.drops())
    assert drops == [(4, "a", 0b01), (5, "b", 0b10), (13, "b", 0b11), (14, "a", 0b11)]
    letters = [maze[cell] for _, cell in escape(maze).moves if maze[cell] != "."]
    assert escape(maze).steps == 31 and "".join(letters) == "bSaABT"


def test_the_top_floor_is_still_once_the_first_attempt_has_died(page):
    maze = page["maze"]
    steps = key_bfs(maze, flood=True).distance
    last = max(steps[state] for state in steps if state[2] == 0)
    assert last == max(visited_by_cell(maze).distance.values()) < 20


def test_the_sliders_offer_what_the_reader_is_asked_to_find(page):
    widget = page.call("Floors", 1)()

    def some_seed(keys, test):
        widget.by_id["keys"].value = keys
        for seed in range(51):
            widget.by_id["seed"].value = seed
            if test():
                return True
        return False

    assert some_seed(1, lambda: "it reaches T" in widget.player.shown.caption)
    assert some_seed(3, lambda: any(times.max() < 0 for times in widget.flood.floors.values()))


def test_the_routes_use_7_floors_of_64_and_15_of_16384(page):
    flood = page.call("Floors", 2)().flood
    assert (len({state[2] for state in flood.path}), len(flood.floors)) == (7, 64)
    caption = page.call("Floors", 3)().player.shown.caption
    assert "16,384 masks" in caption and "15 floors" in caption


def test_each_thing_to_try_on_the_floors_shows_its_point(page):
    floors = page.call("Floors", 1)()

    def some_seed(shows):
        return any(setattr(floors.by_id["seed"], "value", seed) or shows() for seed in range(1, 51))

    floors.by_id["keys"].value = 3
    assert some_seed(lambda: any(it.max() < 0 for it in flood_of(floors.maze).floors.values()))
    floors.by_id["keys"].value = 1
    assert some_seed(lambda: "✓" in floors.player.shown.picture.svg)
    floors.by_id["text"].value = re.search(r"put in `(.*?)`", page.prose)[1]
    stopped = floors.flood.states
    floors.by_id["past_t"].value = True
    assert floors.flood.states > 2 * stopped


def test_the_first_attempt_is_right_only_if_some_shortest_route_repeats_no_cell(page):
    def simple_routes(maze, cells, mask):
        if maze.is_target(cells[-1]):
            yield len(cells) - 1
        for *cell, after in next_states(maze, (*cells[-1], mask)):
            if tuple(cell) not in cells:
                yield from simple_routes(maze, [*cells, tuple(cell)], after)

    for letters in set(permutations("STaA.#")):
        maze = Maze(("".join(letters[:3]), "".join(letters[3:])))
        steps = page["first_attempt"](maze)
        assert steps is None or steps in simple_routes(maze, [maze.starts[0]], 0)
    for maze in Maze.parse("SaAT"), Maze.parse("S.AT/.a.#"):
        assert page["first_attempt"](maze) == escape(maze).steps
