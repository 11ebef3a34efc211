"""What every widget gets from `Explorer`, tried on small ones."""

import subprocess
import sys
import threading
from dataclasses import dataclass

import pytest

from teachkit.draw import Scene, text
from teachkit.errors import InputError
from teachkit.figures.figure import working
from teachkit.widgets import (
    Button,
    Choice,
    Explorer,
    Figure,
    Player,
    Slider,
    TextBox,
    from_link,
    passing,
)
from tests.figures.using import caption, click, drag, send, type_key


@dataclass(frozen=True)
class Count(Figure):
    number: int = 0
    word: str = "sheep"
    remark: str = passing("")

    def controls(self):
        yield Slider("number", self.number, 0, 9)
        yield Choice("word", self.word, {"one": "sheep", "two": "goats", "bad": "wolves"})
        yield Button("Hint", lambda: self.but(remark=" Count on."))
        yield TextBox("As text", str(self.number), self.loaded)

    def loaded(self, text):
        if not text.isdigit():
            raise InputError(f"{text} is no number")
        return self.but(number=int(text))

    def clicked(self, spot):
        if spot.name == "fence":
            raise InputError("not there")
        return self.but(number=self.number + 1)

    dragged = clicked

    def scene(self):
        if self.word == "wolves":
            raise KeyError("wolves")
        return Scene(text(self.number), f"{self.number} {self.word}{self.remark}")


class Counter(Explorer[Count]):
    def __init__(self):
        super().__init__(Count())


class Clearing(Explorer):
    def __init__(self):
        super().__init__()
        self.size = self.slider("size", 3, 1, 9)
        self.how = self.choice("how", {"most": max, "least": min})
        self.twice = self.switch("twice")
        self.start()

    def scene(self):
        return Scene(text(""), str(self.how.value(self.size.value, 4) * (1 + self.twice.value)))


def numbers_while(widget, step):
    seen = []
    while step in widget.by_id and not widget.by_id[step].disabled:
        widget.by_id[step].click()
        seen.append(widget.number)
    return seen


def test_one_drag_of_a_slider_is_one_step_and_the_next_is_another():
    widget = Counter()
    for gesture, values in (0.1, [1, 2, 3]), (0.2, [4, 5]), (0.3, [6, 5]), (0.4, [6, 5, 4]):
        for value in values:
            send(widget, "control", id="number", value=value, gesture=gesture)
    assert numbers_while(widget, "undo") == [5, 3, 0]
    assert numbers_while(widget, "redo") == [3, 5, 4]


def test_a_stroke_is_one_step_and_a_new_change_ends_redo():
    widget = Counter()
    for _ in range(2):
        click(widget, "field")
        drag(widget, "field", (0, 0))
    type_key(widget, "Undo")
    assert widget.number == 2
    widget.by_id["number"].value = 7
    type_key(widget, "Redo")
    assert widget.number == 7 and numbers_while(widget, "undo") == [2, 0]


def test_a_passing_field_lasts_for_one_action_and_is_no_step():
    widget = Counter()
    click(widget, "field")
    widget.by_id["hint"].click()
    type_key(widget, "x")
    assert caption(widget) == "1 sheep Count on."
    click(widget, "field")
    assert caption(widget) == "2 sheep" and numbers_while(widget, "undo") == [1, 0]


def test_a_control_has_its_value_options_and_range():
    controls = Counter().by_id
    controls["number"].value = 99
    assert (controls["number"].value, controls["number"].min, controls["number"].max) == (9, 0, 9)
    assert list(controls["word"].options) == ["one", "two", "bad"]
    assert [id for id, it in controls.items() if hasattr(it, "click")] == ["hint", "undo", "redo"]
    with pytest.raises(InputError, match="sheep"):
        controls["word"].value = "cows"
    with pytest.raises(AttributeError):
        controls["number"].max = 20


def test_setting_an_attribute_of_the_state_is_refused_and_not_ignored():
    with pytest.raises(AttributeError, match="act"):
        Counter().number = 3


def test_a_refused_event_does_not_cost_the_others_of_its_batch():
    widget = Counter()
    reply = widget.receive([{"type": "click", "name": it} for it in ("field", "fence", "field")])
    assert (reply["error"], caption(widget)) == ("not there", "2 sheep")
    click(widget, "field")


@pytest.mark.parametrize(("id", "value"), [("word", "wolves"), ("text", "many"), ("text", "12")])
def test_after_an_error_the_last_good_figure_stays(id, value):
    widget = Counter()
    widget.by_id[id].value = value
    assert value in widget.error and widget.state == Count()
    assert caption(widget) == "0 sheep" and widget.by_id["undo"].disabled


def test_pasted_text_may_be_in_other_symbols():
    widget = Counter()
    assert not send(widget, "control", id="text", value=["x", "x 7"])["error"]
    assert widget.number == 7


def test_an_interrupt_or_a_forgotten_return_is_reported_in_the_widget():
    def stop(_):
        raise KeyboardInterrupt

    class Forgetful(Count):
        def clicked(self, spot):
            self.but(number=1)

    widget = Counter()
    assert not widget.act(stop) and "Stopped" in widget.error
    assert "must return" in send(Explorer(Forgetful()), "click", "field")["error"]


@pytest.mark.parametrize("own", ["", "Searching."])
def test_slow_work_is_announced_unless_the_figure_has_said_more(own, monkeypatch):
    timers = []

    def timer(_seconds, function):
        timers.append(threading.Timer(3600, function))
        return timers[-1]

    def work(state):
        if own:
            working(own)
        timers[-1].function()
        assert widget.player.news["status"].startswith(own or "Working")
        return state

    monkeypatch.setattr("teachkit.figures.explorer.Timer", timer)
    widget = Counter()
    assert widget.act(work), widget.error
    assert widget.player.news["status"] == ""


def test_a_widget_of_controls_alone_has_undo_and_a_link():
    widget = Clearing()
    widget.how.value, widget.size.value, widget.twice.value = min, 2, True
    assert caption(widget) == caption(from_link(widget.link())) == "4"
    widget.undo()
    assert (caption(widget), widget.twice.value, widget.how.value) == ("2", False, min)


def test_a_hook_on_the_widget_itself_is_refused_and_not_ignored():
    with pytest.raises(TypeError, match="Figure"):

        class Old(Explorer):
            def clicked(self, spot): ...


def test_jupyter_hears_of_each_change_and_colab_gets_its_metadata(monkeypatch):
    view_type = "application/vnd.jupyter.widget-view+json"
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: {view_type: {"colab": {}}})
    widget = Counter()
    data, metadata = widget._repr_mimebundle_()
    assert {view_type, "image/png"} <= data.keys() & metadata.keys()
    widget.by_id["number"].value = 4
    view = widget.player._view
    assert (view.scene["caption"], view.controls[0]["value"]) == ("4 sheep", 4)


def test_only_a_picture_that_can_come_alive_says_that_it_needs_running():
    scene = Count().scene()
    stored = [it._repr_mimebundle_()[1]["image/png"]["alt"] for it in (Player(scene), scene)]
    assert ["Run All" in words for words in stored] == [True, False]


def test_a_widget_is_drawn_without_ipywidgets():
    code = "import sys, teachkit.widgets as it; it.KeyRing().link(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "numpy" in modules and "ipywidgets" not in modules and "traitlets" not in modules
