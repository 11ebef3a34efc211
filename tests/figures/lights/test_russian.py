"""The pictures that no widget draws, and the widgets' rarer answers, in Russian."""

import re

import numpy as np
import pytest

from teachkit import draw, widgets
from teachkit.figures.lights.equations import building_scene
from teachkit.language import speaking
from teachkit.lights import RULES, Game
from teachkit.lights.lamplighter import Town
from tests.figures.using import words, words_in
from tests.russian import english_in


def scenes():
    three, corner = Game.grid(3, 3), "10000" + "/00000" * 4
    yield draw.top_buttons_scene(3, 3)
    yield draw.unrolled_scene(three, 1)
    yield draw.handshake_scene(Game.graph([(0, 1), (0, 2), (0, 3)]), "1111")
    yield draw.parity_scene(Game.grid(5, 5), corner)
    yield draw.orders_scene(three, 0, [(0, 0), (1, 1)], [(1, 1)])
    yield draw.presses_scene(three, 0, "101/010/101", target=1)
    yield draw.register_scene([1, 0, 1, 1, 0], 2, [0, 1])
    yield draw.games_scene({rule: Game.grid(3, 3, rule) for rule in RULES}, "")
    yield draw.two_null_spaces_scene(Game.grid(2, 3))
    yield draw.every_tour_scene(Town("110/100"))
    yield draw.tour_scene(Town("011"), "RRP")
    yield building_scene(three, np.diag([0, *[1] * 8]))
    yield widgets.Sandbox(corner, game=Game.grid(5, 5, states=3)).scene()
    yield widgets.SolutionSets(1, game=Game.grid(9, 9)).scene()
    yield widgets.TourRace("100/000").scene()


def test_no_picture_shows_english(russian):
    for scene in scenes():
        assert not english_in(words_in(scene.for_player()[0]))


def test_a_table_names_the_rules_in_russian(russian):
    assert not english_in(draw.table([""], [[rule] for rule in RULES]).data)


def test_the_sandbox_shows_each_rule_in_russian_and_takes_its_english_name(russian):
    widget = widgets.Sandbox()
    for rule in RULES:
        widget.by_id["rule"].value = rule
        assert widget.rule == rule and not widget.error
    assert not english_in(" ".join(widget.by_id["rule"].described()["options"]))


@pytest.mark.parametrize(
    ("make", "move"),
    [
        (lambda: widgets.Play("1_1"), lambda it: it.after_press((0, 1))),
        (lambda: widgets.RowOperations(), lambda it: it.hinted()),
        (lambda: widgets.Lamplighter("0_1"), lambda it: it.moved("R")),
        (lambda: widgets.Lamplighter("011"), lambda it: it.moved("P" * 401)),
        (lambda: widgets.TourRace("110/001"), lambda it: it.upset()),
        (lambda: widgets.Sandbox("00/00", target="10/00"), lambda it: it.resized(3, 3)),
    ],
)
def test_a_remark_in_a_link_is_shown_in_the_language_of_its_reader(russian, make, move):
    widget = make()
    assert widget.act(move) and widget.remark and not english_in(words(widget))
    with speaking("en"):
        assert not re.search("[а-я]", words(widgets.from_link(widget.link())))
