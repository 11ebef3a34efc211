"""A widget as a link, as a file, and in words."""

import base64
import json
import zlib

import pytest
from PIL import Image

from teachkit import draw, widgets
from teachkit.errors import InputError
from teachkit.figures.page import View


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


def test_saving_loses_no_file_but_its_own_draft(tmp_path):
    (path := tmp_path / "a.svg").write_text("mine")
    for words in "draft", "final":
        draw.text(words).save(path)
    path.write_text("retouched")
    draw.text("final").save(path)
    (tmp_path / "b.svg").write_bytes(path.read_bytes())  # as if from an earlier run
    draw.text("final").save(tmp_path / "b.svg")
    kept = {it.name: it.read_text() for it in tmp_path.iterdir()}
    assert kept.pop("a.svg") == kept.pop("b.svg") and kept == {
        "a.1.svg": "mine",
        "a.2.svg": "retouched",
    }


def test_a_live_page_offers_the_pasted_maze_that_a_slider_replaced():
    view = View(widgets.MazeEditor(), print)
    view.answer([{"type": "control", "id": "text", "value": ["S.#/..T", ""]}])
    for seed in range(1, 6):
        record = view.answer([{"type": "control", "id": "seed", "value": seed}])["record"]
    View(reloaded := widgets.MazeEditor(), print).resume(record, edited=False)
    assert reloaded.by_id["seed"].value == 5
    reloaded.by_id["restore"].click()
    assert str(reloaded.maze) == "S.#\n..T"


def test_a_still_says_what_it_shows():
    picture = draw.row(
        draw.titled("mine", draw.board_picture("10", presses="01")), draw.maze_picture(["aS#"])
    )
    alt = picture._repr_mimebundle_()[1]["image/png"]["alt"]
    assert all(fact in alt for fact in ["mine", "on: (0, 0)", "press: (0, 1)", "key a at (0, 0)"])
