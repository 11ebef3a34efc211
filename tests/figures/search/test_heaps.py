import random

import pytest

from teachkit.errors import InputError
from teachkit.figures.search.dijkstra import BeDijkstra, dijkstra_scene
from teachkit.figures.search.heaps import HeapPlay, heap_picture
from tests.figures.using import click, note, send

ROADS = {"A": {"B": 9, "C": 2}, "B": {"A": 9, "C": 3}, "C": {"A": 2, "B": 3}}


def test_the_last_frame_of_each_push_and_pop_is_the_real_heap():
    dice, widget = random.Random(1), HeapPlay([5])
    for _ in range(80):
        if len(widget.heap) == 15 or (widget.heap and dice.random() < 0.4):
            widget.by_id["pop"].click()
        else:
            widget.by_id["number"].value = dice.randrange(1, 9)
            widget.by_id["push"].click()
        last = widget.player.shown.picture.svg.rsplit("<g data-from", 1)[1]
        marks = [{at} for at in range(15)]
        assert any(heap_picture(widget.heap, marked).svg in last for marked in marks)
        assert not widget.error


def test_an_empty_or_full_heap_says_so():
    empty, full = HeapPlay(), HeapPlay(range(15))
    empty.by_id["pop"].click()
    full.by_id["push"].click()
    assert "empty" in empty.error and "Pop one" in full.error and len(full.heap) == 15


def pick(widget, number):
    click(widget, f"entry {number}")
    return note(widget)


def test_a_wrong_pick_is_shown_the_cheaper_path_and_changes_nothing():
    widget = BeDijkstra(ROADS, "A")
    assert "A C B costs only 5" in pick(widget, 0)
    assert (widget.pops, widget.wrong) == (1, 1)
    assert pick(widget, 1).startswith("Right. Pop C at 2")
    pick(widget, 1)
    assert "stale" in pick(widget, 0)
    assert "1 wrong pick" in widget.player.shown.caption


def test_every_seed_can_be_played_to_the_end():
    widget = BeDijkstra(ROADS, "A")
    for seed in range(1, 31):
        widget.by_id["seed"].value = seed
        for number in [0, 1] * 5:
            pick(widget, number)
        assert "every cost is final" in widget.player.shown.caption and not widget.error


@pytest.mark.parametrize(
    "graph, words", [({"B": {}}, "not a node"), ({"A": {"B": -1}, "B": {"A": -1}}, "negative")]
)
def test_a_bad_graph_is_refused(graph, words):
    with pytest.raises(InputError, match=words):
        dijkstra_scene(graph, "A")


def test_a_double_click_is_one_pick_and_a_tie_pops_what_was_picked():
    widget = BeDijkstra({"A": {"B": 3, "C": 3}, "B": {"A": 3}, "C": {"A": 3}}, "A")
    send(widget, "click", "entry 1", again=False)
    send(widget, "click", "entry 0", again=True)
    assert (widget.pops, widget.wrong) == (2, 0) and set(widget.now.settled) == {"A", "C"}
