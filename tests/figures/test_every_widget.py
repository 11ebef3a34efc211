"""Whatever the reader does, a widget's link, its saved work and its Undo all agree with it.

They do so in either language, and in Russian it shows no English.
"""

import inspect
import re
import tempfile
from html import unescape
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from teachkit import widgets
from teachkit.figures import saved_work
from teachkit.figures.shapes import Spot
from teachkit.language import speaking
from teachkit.lights import Game
from teachkit.maze import Maze
from tests.figures.using import words_in
from tests.russian import english_in

ROADS = {"A": {"B": 9, "<C>": 2}, "B": {"A": 9, "<C>": 3}, "<C>": {"A": 2, "B": 3}}
# Each widget is tried with no arguments, unless it is listed here.
ARGUMENTS = {
    "AllOn": [lambda kind: kind(12)],
    "BeDijkstra": [lambda kind: kind(ROADS, "A", seed=3)],
    "BeTheQueue": [lambda kind: kind("aS./.AT", turns=1)],
    "ChaseByHand": [lambda kind: kind("010/110/001", table=True)],
    "Chasing": [lambda kind: kind("10/01", equation=True)],
    "GraphPlay": [lambda kind: kind(), lambda kind: kind([("b", "a"), ("a", "c")], states=4)],
    "HeapPlay": [lambda kind: kind([7, 2, 9])],
    "MazeEditor": [lambda kind: kind("aS./#AT", step=1), lambda kind: kind("a..../..@../....b")],
    "Play": [
        lambda kind: kind(),
        lambda kind: kind("012/_10", game=Game.outline("000/_00", "block", states=3), target=1),
    ],
    "StateSpace": [lambda kind: kind(Maze.parse("aSAT"))],
    "YourFloors": [],  # it runs the reader's function, so it has no link
}
KINDS = {
    name: kind
    for name, kind in vars(widgets).items()
    if inspect.isclass(kind) and issubclass(kind, widgets.Explorer) and kind is not widgets.Explorer
}
EVERY_WIDGET = [
    pytest.param(lambda make=make, kind=kind: make(kind), id=name)
    for name, kind in KINDS.items()
    for make in ARGUMENTS.get(name, [lambda kind: kind()])
]
KEYS = [*"aAhpr#.1", "Backspace", "ArrowDown", "ArrowRight", "Undo", "Redo"]


def on_screen(widget):
    scene, buffer = widget.player.shown.for_player()
    controls = widget.player.news["controls"]
    return scene, buffer, [it for it in controls if it["id"] not in ("undo", "redo", "restore")]


def check_the_language(widget, language):
    news = widget.player.news
    said = [news["error"], words_in(news["scene"])]
    said += [widget.state.tip(Spot(name, (0, 0))) for name in set(spots_in(widget)[1])]
    for control in news["controls"]:
        said += [control["label"], control.get("button", ""), *control.get("options", ())]
    words = "\n".join(said)
    assert not (english_in(words) if language == "ru" else re.findall("[А-я]+", words))


def spots_in(widget):
    svg = widget.player.shown.picture.svg
    grids = re.findall(r'data-grid="([^"]*)" data-rows="(\d+)" data-columns="(\d+)"', svg)
    shapes = {name: st.none() for name in re.findall(r'data-spot="([^"]*)"', svg)}
    for name, rows, columns in grids:
        shapes[name] = st.tuples(st.integers(0, int(rows) - 1), st.integers(0, int(columns) - 1))
    return {unescape(name): cells for name, cells in shapes.items()}, [it[0] for it in grids]


def some_events(draw, widget):
    """One gesture that the browser could send for what is now on the screen."""
    spots, grids = spots_in(widget)
    kind = draw(st.sampled_from(["control"] * 3 + ["click"] * 3 * bool(spots) + ["key"]))
    if kind == "control":
        control = draw(st.sampled_from(widget.player.news["controls"]))
        value = control.get("value")
        if control["kind"] == "Slider":
            value += draw(st.sampled_from([1, -1, 2, -3]))
        elif control["kind"] == "Choice":
            value = draw(st.integers(0, len(control["options"]) - 1))
        elif control["kind"] == "Switch":
            value = not value
        elif control["kind"] == "TextBox":
            lines = value.splitlines()
            value = ["\n".join(draw(st.sampled_from([lines[::-1], lines[1:], lines]))), ""]
        return [{"type": kind, "id": control["id"], "value": value}]
    name = draw(st.sampled_from(list(spots) + grids * 3)) if spots else None
    event = {"type": kind, "name": name, "cell": draw(spots[name]) if name else None}
    if kind == "key":
        return [event | {"key": draw(st.sampled_from(KEYS))}]
    drags = draw(st.lists(spots[name], max_size=2)) if event["cell"] else []
    return [event, *(event | {"type": "drag", "cell": cell} for cell in drags)]


@pytest.mark.parametrize(
    "language, other, examples",
    [("ru", "en", 3), pytest.param("en", "ru", 15, marks=pytest.mark.slow)],
)
@pytest.mark.parametrize("make", EVERY_WIDGET)
def test_link_saved_work_and_undo_agree_with_the_screen(make, language, other, examples):
    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def run(data):
        with tempfile.TemporaryDirectory() as it, patch.object(saved_work, "FOLDER", Path(it)):
            widget = make()
            first, beginning = widget.state, on_screen(widget)
            for _ in range(8):
                widget.receive(some_events(data.draw, widget))
                assert not re.match(r"\w+Error: ", widget.error), "a crash, and not a refusal"
                check_the_language(widget, language)
            reached, end = widget.state, on_screen(widget)

            opened = widgets.from_link(widget.link("https://example.org/a b"))
            assert type(opened) is type(widget) and on_screen(opened) == end
            assert hash(opened.state) == hash(reached)

            link = widget.link()
            with speaking(other):
                opened, again = widgets.from_link(link), make()
                check_the_language(opened, other)
                assert opened.state == reached and opened.link() == link
                assert reached.scene().for_player() == opened.scene().for_player(), "a stale cache"
                if reached != first:
                    again.by_id["restore"].click()
                    assert on_screen(again) == on_screen(opened)

            steps = len(widget._history.past)
            for _ in range(steps):
                widget.undo()
            widget.undo()  # which puts away a hint, even when there is nothing to take back
            assert on_screen(widget) == beginning
            for _ in range(steps):
                widget.redo()
            assert widget.state == reached

    with speaking(language):
        run()
