"""A widget as a link, as a file, and in words."""

import base64
import json
import zlib

import pytest
from PIL import Image

from teachkit import draw, widgets
from teachkit.errors import InputError
from teachkit.lights import Game
from tests.figures.test_truth import KINDS

MADE = [
    lambda: widgets.BeDijkstra({"A": {"<b>": 1}, "<b>": {}}, "A", seed=3),
    lambda: widgets.BeTheQueue("S.T", turns=1),
    lambda: widgets.Play("012/_10", game=Game.outline("000/_00", "block", states=3), target=1),
    lambda: widgets.Chasing("10/01", equation=True),
]


@pytest.mark.parametrize("make", KINDS + MADE)
def test_a_link_opens_the_same_picture(make):
    widget = make()
    for control in widget.by_id.values():
        if hasattr(control, "max"):
            control.value = min(control.value + 1, control.max)
    opened = widgets.from_link(widget.link("https://example.org/a b"))
    assert opened.puzzle_data() == widget.puzzle_data() and type(opened) is type(widget)
    if "Switches" not in str(make):  # it also lists the settings tried so far
        assert repr(opened) == repr(widget)


def packed(data):
    return "#v1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode()


def test_a_link_of_version_1_still_opens():
    data = {"widget": "MazeEditor", "options": {"keys": 1}, "settings": {"seed": 2}}
    assert "4 steps" in repr(widgets.from_link(packed(data | {"puzzle": {"maze": "aSAT"}})))


@pytest.mark.parametrize(
    "link",
    [
        "",
        "#v2.abc",
        "#v1.abc",
        packed({"widget": "from_link"}),
        packed({"widget": "__builtins__"}),
        packed([]),
        packed({"widget": "StateSpace", "options": {"start": 0, "moves": "print(1)"}}),
    ],
)
def test_a_bad_link_is_refused(link):
    with pytest.raises(InputError):
        widgets.from_link(link)


def test_a_widget_saves_in_every_form(tmp_path):
    widget = widgets.MazeEditor("S..T")
    assert widget.save(tmp_path / "a.svg").read_text(encoding="utf-8").startswith("<svg")
    assert widget.save(tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    first, last = (widget.save(tmp_path / f"{step}.png", step=step) for step in (0, 3))
    assert first.read_bytes() != last.read_bytes()
    assert Image.open(widget.save(tmp_path / "a.gif")).n_frames == 4
    assert Image.open(draw.board_picture("10", 40).save(tmp_path / "b.png")).size == (200, 120)
    with pytest.raises(InputError):
        widget.save(tmp_path / "a.doc")


def test_a_still_says_what_it_shows():
    picture = draw.row(
        draw.titled("mine", draw.board_picture("10", presses="01")), draw.maze_picture(["aS#"])
    )
    alt = picture._repr_mimebundle_()[1]["image/png"]["alt"]
    assert all(fact in alt for fact in ["mine", "on: (0, 0)", "press: (0, 1)", "key a at (0, 0)"])
