import re

import pytest

from teachkit.figures.maze.corridors import Corridors, Shortcuts
from teachkit.figures.maze.key_search import KeySearch
from teachkit.maze import collect_maze
from tests.figures.using import click, figures

each_widget = pytest.mark.parametrize("kind", [Corridors, KeySearch, Shortcuts])


@each_widget
def test_every_slider_goes_to_both_ends(kind):
    widget = kind()
    for end in "max", "min":
        for name in "keys", "size", "seed", "walls":
            slider = widget.by_id[name]
            slider.value = getattr(slider, end)
            assert not widget.error
            assert len(widget.maze.keys) >= 2
            assert widget.player.shown.picture.width <= 920


@each_widget
@pytest.mark.parametrize("text", ["@Aa", "@#a", "a@.a", "Sa", "@Aa/..."])
def test_odd_mazes_are_drawn(kind, text):
    widget = kind()
    assert widget.act(lambda state: state.loaded(text))


@each_widget
def test_a_maze_with_no_key_is_refused_and_the_old_one_kept(kind):
    widget = kind("a@b")
    widget.act(lambda state: state.loaded("S.T"))
    assert "no key" in widget.error and str(widget.maze) == "a@b"


def test_both_ways_round_a_door_are_edges():
    assert [(figures(tip), "A" in tip) for tip in Corridors("@Aa/...").player.shown.tips.values()][
        :2
    ] == [([2], True), ([4], False)]


def test_clicking_a_node_or_an_edge_lists_its_edges():
    widget = Corridors("a.@b.c")
    click(widget, "node 3")
    assert widget.player.shown.tips["edge 1"].startswith("From c to a: 5 steps")
    click(widget, "edge 2")
    assert widget.source == (0, 2)


def test_a_large_graph_says_what_is_left_out():
    assert "Too many to draw" in Corridors(collect_maze(21, keys=26)).player.shown.caption


def test_the_search_ends_on_the_answer():
    scene = KeySearch("a.@b.c").player.shown
    assert "7 steps" in scene.caption and scene.note_at(scene.steps).endswith("Stop.")


def test_shortcuts_are_judged():
    caption = Shortcuts("a.@b.c").player.shown.caption
    assert re.search("nearest-first .*wrong.*one-edge .*right", caption)
