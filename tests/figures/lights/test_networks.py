"""Lights Out on a graph, Merlin, and the shift register's picture."""

from itertools import combinations, product
from math import dist

import pytest

from teachkit.errors import InputError
from teachkit.figures.lights.merlin import Merlin
from teachkit.figures.lights.networks import HEIGHT, GraphPlay, _layout, handshake_scene
from teachkit.figures.lights.registers import register_scene
from teachkit.lights import Game
from teachkit.lights._graphs import edges_text
from tests.figures.using import click, figures

PATH = [("a", "b"), ("b", "c")]


def test_merlin_is_lopsided():
    widget = Merlin(0)
    click(widget, "board", (0, 0))
    assert widget.board.tolist() == [1, 1, 0, 1, 1, 0, 0, 0, 0]
    widget.by_id["undo"].click()
    click(widget, "board", (1, 1))
    assert widget.board.tolist() == [0, 1, 0, 1, 1, 1, 0, 1, 0]


def test_a_press_changes_the_neighbours_and_an_edit_does_not():
    widget = GraphPlay(PATH, states=3)
    click(widget, "node 0")
    assert widget.board.tolist() == [2, 2, 1]
    widget.by_id["edit_lights"].value = True
    click(widget, "node 0")
    assert widget.board.tolist() == [0, 2, 1]


def test_an_impossible_board_says_so():
    widget = GraphPlay([("a", "b")], board="10")
    widget.by_id["show_a_solution"].value = True
    assert "No presses solve" in repr(widget) and widget.error == ""


def test_every_slider_position_gives_a_graph_whose_nodes_do_not_overlap():
    widget = GraphPlay()
    for nodes, extra in product(range(3, 17), range(0, 9, 2)):
        widget.by_id["nodes"].value, widget.by_id["extra_edges"].value = nodes, extra
        assert widget.error == "" and len(widget.game.lights) == nodes
        assert len(widget.game.edges) == min(nodes - 1 + extra, nodes * (nodes - 1) // 2)
        centres, radius = _layout(widget.game, 580, HEIGHT)
        assert min(dist(a, b) for a, b in combinations(centres, 2)) > 2 * radius


def test_a_typed_graph_comes_back_as_text_and_outlives_a_slider():
    widget = GraphPlay()
    text = '"Lee, J",<b>\n<b>,Bo\nalone,\n'
    assert widget.act(lambda it: it.loaded(text))
    assert widget.by_id["nodes"].value == 4 and "<b>" not in widget.player.shown.picture.svg
    widget.by_id["nodes"].value = 9
    widget.by_id["undo"].click()
    assert edges_text(widget.game.lights, widget.game.edges) == text
    assert widget.by_id["nodes"].value == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a, b\nc d", "line 2"),
        ("", "at least one light"),
        ("a," + "b" * 200_000, "line 1"),
        ("\n".join(f"{n}," for n in range(41)), "up to 40 nodes"),
    ],
    ids=["no comma", "empty", "long", "large"],
)
def test_bad_edges_are_refused_and_nothing_is_lost(text, words):
    widget = GraphPlay(PATH)
    assert not widget.act(lambda it: it.loaded(text)) and words in widget.error
    assert widget.game.lights == ("a", "b", "c")


def test_one_node_is_a_graph():
    widget = GraphPlay({"a": []})
    widget.by_id["extra_edges"].value = 3
    assert widget.error == "" and "1 press" in repr(widget)


def test_the_handshake_counts_marked_neighbours():
    star = Game.graph([(0, 1), (0, 2), (0, 3)])
    assert handshake_scene(star, "1111").caption.startswith("3 + 1 + 1 + 1 = 6,")


def test_the_register_explains_each_tick():
    scene = register_scene([1, 0, 1, 1, 0], 2, [0, 1])
    assert scene.steps == 3 and figures(scene.note_at(3)) == [1, 1, 1, 0]
    with pytest.raises(InputError, match="taps from 0 to 1"):
        register_scene([1, 0, 1], 2, [2])


def test_a_graph_is_read_as_python_writes_it_and_the_sliders_count_it():
    widget = GraphPlay()
    widget.by_id["text"].value = "(0, 1)\n(1, 2)"
    assert widget.game.lights == ("0", "1", "2")
    widget.by_id["extra_edges"].value = 8
    assert widget.by_id["extra_edges"].value == len(widget.game.edges) - 2 == 1


@pytest.mark.parametrize("edges", [None, [("b", "c"), ("a", "b"), ("c", "d"), ("a", "e")]])
def test_loading_its_own_text_keeps_the_order_of_the_matrix(edges):
    widget = GraphPlay(edges)
    before, text = widget.game, widget.by_id["text"].value
    widget.by_id["text"].value = "\n".join(reversed(text.splitlines()))
    assert widget.game.lights == before.lights and (widget.game.matrix == before.matrix).all()
    widget.by_id["text"].value = f"new,{before.lights[-1]}\n{text}"
    assert widget.game.lights == (*map(str, before.lights), "new")
    assert widget.player.shown.picture.svg.count(">new<") == 2  # on its node, and beside its row


@pytest.mark.parametrize("states", [4, 6])
def test_a_number_of_states_that_is_no_prime_can_be_played(states):
    widget = GraphPlay(PATH, states=states)
    for _ in range(states - 1):
        click(widget, "node 1")
    assert not widget.board.any()
