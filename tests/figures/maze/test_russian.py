"""The scenes that no widget shows are in Russian too. test_every_widget.py has the widgets."""

from teachkit import draw, widgets
from teachkit.figures.maze.floors import table_scene
from teachkit.figures.maze.queues import flood_scene
from teachkit.maze import Maze, escape
from tests.figures.using import words_in
from tests.russian import english_in


def test_no_scene_shows_english(russian):
    plain, locked = Maze.parse("S../.#T"), Maze.parse("aSAT")
    scenes = [
        *(it(plain) for it in (draw.astar_scene, draw.cells_scene, draw.parents_scene)),
        draw.copies_scene(plain, 3),
        draw.cell_only_scene(locked),
        draw.cell_sets(plain, {"1": [(0, 0)]}),
        draw.waiting_lines({"1": [[], [2]]}),
        draw.route_scene(locked, escape(locked)),
        draw.dijkstra_scene({"A": {"B": 9, "C": 1}, "C": {"B": 1}}, "A"),
        draw.Scene(draw.packing_picture([1, 2], 2)),
        flood_scene(plain, {(0, 0): 0, (0, 1): 2}, 30),
        table_scene(locked, {(0, 1, 0): 0, (0, 2, 0): 1}),
        widgets.StateSpace(1, lambda n: [(n + 1, 1.5)], lambda n: n == 6, costs=True).scene(),
        widgets.Floors("hgSabcT").scene(),
    ]
    assert not english_in("\n".join(words_in(it.for_player()[0]) for it in scenes))


def test_a_table_writes_numbers_as_russian_does(russian):
    assert (
        "<td>65\xa0536</td><td>2,5</td><td>1.5</td>"
        in draw.table("abc", [[65536, 2.5, "1.5"]]).data
    )
