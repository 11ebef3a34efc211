"""The figures that lesson 2 states in its prose."""

import re

from teachkit import widgets
from teachkit.maze import Maze, collect_maze, escape, key_bfs, visited_by_cell
from teachkit.widgets.maze.floors import Floors
from tests.lessons.reading import cells_of

CELLS = cells_of("02_keys_change_the_state")
MAZE = Maze.parse(re.search(r'parse\("""(.*?)"""', "".join(it.source for it in CELLS), re.S)[1])


def shown_by(start):
    """The widget that the lesson makes in the cell that starts like this."""
    source = next(cell.source for cell in CELLS if cell.source.startswith(f"widgets.{start}"))
    return eval(source, {"widgets": widgets, "maze": MAZE, "collect_maze": collect_maze})


def test_the_best_route_fetches_the_farther_key_first():
    drops = sorted((it.step, MAZE[it.cell], it.target) for it in Floors(MAZE).flood.drops())
    assert drops == [(4, "a", 0b01), (5, "b", 0b10), (13, "b", 0b11), (14, "a", 0b11)]
    letters = [MAZE[cell] for _, cell in escape(MAZE).moves if MAZE[cell] != "."]
    assert escape(MAZE).steps == 31 and "".join(letters) == "bSaABT"


def test_the_top_floor_is_still_once_the_first_attempt_has_died():
    steps = key_bfs(MAZE, flood=True).distance
    last = max(steps[state] for state in steps if state[2] == 0)
    assert last == max(visited_by_cell(MAZE).distance.values()) < 20


def test_the_sliders_offer_what_the_reader_is_asked_to_find():
    widget = shown_by("Floors(maze")

    def some_seed(keys, test):
        widget.controls["keys"].value = keys
        for seed in range(51):
            widget.controls["seed"].value = seed
            if test():
                return True
        return False

    assert some_seed(1, lambda: "it reaches T" in widget.player.shown.caption)
    assert some_seed(3, lambda: any(times.max() < 0 for times in widget.flood.floors.values()))


def test_the_routes_use_7_floors_of_64_and_15_of_16384():
    flood = shown_by("Floors(size=200").flood
    assert (len({state[2] for state in flood.path}), len(flood.floors)) == (7, 64)
    caption = shown_by("Floors(collect_maze").player.shown.caption
    assert "16,384 masks" in caption and "15 floors" in caption
