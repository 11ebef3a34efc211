"""A scene made ahead is the one that the real step gives, and making it changes nothing."""

import base64
import json
import math
from dataclasses import dataclass

import pytest

from teachkit import widgets
from teachkit.draw import Scene, text
from teachkit.figures import ahead, saved_work
from teachkit.figures.maze.masks import OneMask
from tests.figures.test_every_widget import EVERY_WIDGET
from tests.figures.using import click


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(ahead, "SLICE", math.inf)


def ask(widget, id, value):
    return widget.receive([{"type": "ahead", "id": id, "value": value}])["ahead"]


@pytest.mark.parametrize("make", EVERY_WIDGET)
def test_a_scene_made_ahead_is_the_real_one_whichever_way_the_slider_comes(make):
    widget = make()
    for id in widget.player.news["starts"]:
        slider = widget.by_id[id]
        home, by = slider.value, slider.by if slider.value == slider.min else -slider.by
        near = [it for it in (home + 2 * by, home + by, home) if slider.min <= it <= slider.max]
        for made in [ask(widget, id, value) for value in near]:
            assert "scene" in made or type(widget) is widgets.Switches  # it says that it is working
            assert made["start"] == widget.player.news["starts"][id]
            slider.value = made["value"]
            if "scene" in made:
                scene, buffer = widget.player.shown.for_player()
                assert json.dumps(made["scene"]) == json.dumps(scene)
                assert base64.b64decode(made["buffer"]) == buffer
                assert all(it in widget.player.news["controls"] for it in made["controls"])


def test_work_ahead_leaves_no_trace(monkeypatch, tmp_path):
    monkeypatch.setattr(saved_work, "FOLDER", tmp_path)
    play, told = widgets.Play(), []
    play.player.hosts.append(told.append)
    assert "scene" in ask(play, "rows", 6)
    assert play.state is play.first and play.by_id["undo"].disabled
    assert told == [] and list(tmp_path.iterdir()) == []


def test_a_slider_keeps_its_start_until_anything_else_changes():
    play = widgets.Play()
    first = play.player.news["starts"]
    play.by_id["rows"].value = 6
    slid = play.player.news["starts"]
    assert slid["rows"] == first["rows"] and slid["columns"] != first["columns"]
    click(play, "board", (0, 0))
    assert not set(play.player.news["starts"].values()) & {*first.values(), *slid.values()}


def test_a_slider_that_is_put_back_brings_back_a_painted_maze():
    editor = widgets.MazeEditor("S...T")
    click(editor, "maze", (0, 2))
    for seed in 1, 2, 0:
        editor.by_id["seed"].value = seed
    assert str(editor.maze) == "S.#.T"


def test_a_users_code_is_never_run_ahead():
    calls = []

    @dataclass(frozen=True, kw_only=True)
    class Mine(OneMask):
        def scene(self):
            calls.append(self.mask)
            return Scene(text(self.mask))

    class Redrawn(widgets.KeyRing):
        def scene(self):
            return Mine(mask=self.mask).scene()

    class Exercise:
        def attempt(self, search, case):
            calls.append(case)
            return type("Outcome", (), {"value": None, "problem": ""})

    theirs = widgets.Explorer(Mine(mask=1)), Redrawn(), widgets.YourFloors(Exercise(), None)
    calls.clear()
    for widget in theirs:
        assert ask(widget, "mask", 2) == ask(widget, "seed", 2) == {}
        assert widget.player.news["starts"] == {} and widget.player.nearby() == []
    assert calls == []


def test_slow_and_large_scenes_are_left_for_the_real_step(monkeypatch):
    assert widgets.Floors(size=26, keys=0).player.news["starts"] == {}
    all_on = widgets.AllOn(60)
    assert "scene" in ask(all_on, "size", 58) and "scene" not in ask(all_on, "size", 61)
    ring = widgets.KeyRing()
    monkeypatch.setattr(ahead, "LARGEST", 10)
    assert "scene" not in ask(ring, "mask", 6)
    monkeypatch.setattr(ahead, "SLICE", -1)
    assert ask(ring, "mask", 6) == {}
