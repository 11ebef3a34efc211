"""The pictures that no widget draws, and the widgets' rarer answers, in Russian."""

import re

import numpy as np

from teachkit import draw, widgets
from teachkit.figures.lights.equations import building_scene
from teachkit.lights import RULES, Game
from teachkit.lights.lamplighter import Town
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
        shown, _ = scene.for_player()
        unseen = re.findall(r'data-(?:says|cells)="([^"]*)"', shown["svg"])
        words = [shown["svg"], shown["caption"], shown["stepName"], *unseen]
        words += [*scene.notes.values(), *scene.tips.values(), *(it[-1] for it in shown["legend"])]
        assert not english_in(" ".join(words).replace("/", " / "))


def test_the_sandbox_shows_each_rule_in_russian_and_takes_its_english_name(russian):
    widget = widgets.Sandbox()
    for rule in RULES:
        widget.by_id["rule"].value = rule
        assert widget.rule == rule and not widget.error
    assert not english_in(" ".join(widget.by_id["rule"].described()["options"]))
