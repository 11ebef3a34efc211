import random

import pytest

from teachkit.errors import InputError
from teachkit.figures.maze.queues import BeTheQueue, QueueTurns
from teachkit.maze import escape, escape_maze
from tests.figures.using import click, figures, note


def pick(widget, row, column, mask=0):
    click(widget, f"floor {mask}", (row, column))
    return note(widget)


def test_the_stack_and_the_queue_differ_on_a_ring():
    widget = QueueTurns("S../.#./T..", turn=1)
    scene = widget.player.shown
    assert scene.opening_step == 1 and "join: (1, 0), (0, 1)" in scene.note_at(1)
    assert "route has 2 steps" in scene.caption
    widget.by_id["cells_wait_in_a"].value = True
    assert figures(widget.player.shown.caption)[-2:] == [6, 2]


def test_an_empty_queue_means_no_route():
    assert "no route" in QueueTurns("S.#T").player.shown.caption
    assert "no route" in BeTheQueue("S.#T", turns=5).player.shown.caption


@pytest.mark.parametrize(
    "widget, maze, words",
    [
        (QueueTurns, "aSAT", "doors"),
        (QueueTurns, "@.a", "no robots"),
        (BeTheQueue, "S" + "." * 40 + "T", "40 columns"),
        (BeTheQueue, "cSCT", "keys a and b"),
    ],
)
def test_a_maze_that_does_not_suit_is_refused(widget, maze, words):
    with pytest.raises(InputError, match=words):
        widget(maze)


@pytest.mark.parametrize(
    "maze, turns, state, words",
    [
        ("S../.#./..T", 2, (2, 0), "(0, 1), at 1, is still waiting"),
        ("S../.#./..T", 2, (0, 0), "already left"),
        ("S../.#./..T", 2, (1, 1), "is a wall"),
        ("S../.#./..T", 2, (2, 2), "not waiting yet"),
        ("aSAT", 1, (0, 2, 0), "Door A is shut"),
        ("aSAT", 1, (0, 0, 0), "on floor 1"),
    ],
)
def test_a_wrong_pick_is_explained_and_changes_nothing(maze, turns, state, words):
    widget = BeTheQueue(maze, turns=turns)
    before = list(widget.queue)
    assert words in pick(widget, *state)
    assert widget.queue == before and "1 wrong pick" in widget.player.shown.caption


@pytest.mark.parametrize("keys", [0, 1, 2])
def test_any_accepted_picks_find_the_shortest_route(keys):
    dice = random.Random(keys)
    maze = escape_maze(5, keys=keys, loops=0.4, seed=keys)
    widget = BeTheQueue(maze)
    while not widget.goal:
        pick(widget, *dice.choice(widget.queue))
    assert f"T is {escape(maze).steps} steps" in widget.player.shown.caption
    widget.by_id["start_again"].click()
    assert (len(widget.queue), widget.slips, widget.goal) == (1, 0, None)


def test_a_letter_does_not_hide_that_its_cell_is_waiting():
    widget = BeTheQueue("aSAT", turns=1)
    svg = widget.player.shown.picture.svg
    assert svg.rindex(">?<") > svg.rindex(">a<")
    widget.by_id["show_the_queue"].value = True
    assert ">?<" not in widget.player.shown.picture.svg
