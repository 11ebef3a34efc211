"""A widget as a link, as a file, and in words."""

import base64
import json
import zlib

import pytest
from PIL import Image

from teachkit import draw, widgets
from teachkit.errors import InputError


def packed(data, version=2):
    return (
        f"#v{version}."
        + base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode()
    )


def test_a_link_of_version_2_opens():
    state = {"maze": "aSAT", "dials": [["seed", 2, 0, 50]], "tool": "A"}
    assert "4 steps" in repr(widgets.from_link(packed({"widget": "MazeEditor", "state": state})))


def test_only_a_widget_that_runs_a_function_has_no_link():
    with pytest.raises(InputError, match="code"):
        widgets.StateSpace(1, lambda n: [(n + 1) % 3]).link()


@pytest.mark.parametrize(
    "link",
    [
        "",
        "#v3.abc",
        "#v2.abc",
        "#v1.abc",
        packed({"widget": "from_link"}),
        packed({"widget": "__builtins__"}),
        packed([]),
        packed({"widget": "StateSpace", "options": {"start": 0, "moves": "print(1)"}}, 1),
        packed({"widget": "StateSpace", "state": {"own": "print(1)", "budget": 9}}),
        packed({"widget": "own.Unknown", "state": {}}),
        packed({"widget": "KeyRing", "state": {"mask": "5"}}),
        packed({"widget": "KeyRing", "state": {"mask": 64}}),
        packed({"widget": "KeyRing", "state": {"mask": 5, "more": 1}}),
        packed({"widget": "MazeEditor", "state": {"maze": "S<T"}}),
        packed({"widget": "QueueTurns", "state": {"maze": "S" + "." * 99 + "T"}}),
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
