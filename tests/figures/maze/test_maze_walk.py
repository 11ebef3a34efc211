import re

from teachkit.figures.maze.maze_walk import MazeWalk
from tests.figures.using import click, figures, words


def visit(walk, *cells):
    for cell in cells:
        click(walk, "maze", cell)
    return words(walk)


def test_a_click_walks_in_a_line_as_far_as_the_rules_allow():
    walk = MazeWalk("S.#./...T")
    assert "wall or the edge" in visit(walk, (0, 3)) and walk.positions == [(0, 1)]
    assert "in line" in visit(walk, (1, 3)) and walk.positions == [(0, 1)]
    assert re.search("4 steps.* best", visit(walk, (1, 1), (1, 3)))


def test_a_door_needs_its_key_and_stepping_back_drops_it():
    walk = MazeWalk("aS.AT")
    assert "you need key a" in visit(walk, (0, 4))
    assert "Keys held: a" in visit(walk, (0, 0))
    walk.by_id["step_back"].click()
    assert walk.held == 0
    assert figures(visit(walk, (0, 0), (0, 4)))[:2] == [7, 5]


def test_robots_share_their_keys():
    walk = MazeWalk("a@#@Ab")
    assert re.search("3 steps.* best", visit(walk, (0, 0), (0, 3), (0, 5)))


def test_a_new_maze_starts_the_walk_again():
    walk = MazeWalk("S..T")
    visit(walk, (0, 1))
    walk.act(lambda state: state.loaded("S#T"))
    assert walk.moves == [] and "cannot be solved" in walk.player.shown.caption
