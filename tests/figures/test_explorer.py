import threading

import pytest

from teachkit.draw import Scene, maze_picture
from teachkit.maze import Maze
from teachkit.widgets import Explorer


class Corridor(Explorer):
    def __init__(self):
        super().__init__()
        self.maze = Maze.parse("ST")
        self.length = self.slider("length", 0, 0, 9, then=self.stretch)
        self.box = self.text_box("Maze as text", lambda: str(self.maze), self.load)
        self.start()

    def stretch(self):
        self.maze = Maze.parse("S" + "." * self.length.value + "T")

    def load(self, text):
        self.maze = Maze.parse(text)
        self.length.value = 9

    def scene(self):
        return Scene(maze_picture(self.maze), str(self.maze))


def test_a_slider_draws_a_new_scene():
    widget = Corridor()
    widget.length.value = 2
    assert widget.player.scene["caption"] == "S..T"


def test_a_control_set_by_a_handler_runs_no_handler_of_its_own():
    widget = Corridor()
    widget.box.area.value = "TS"
    widget.box.load()
    assert (widget.length.value, widget.player.scene["caption"]) == (9, "TS")


def test_refused_text_is_explained_and_nothing_is_lost():
    widget = Corridor()
    widget.box.toggle.value = True
    widget.box.area.value = "S?T"
    widget.box.load()
    assert "?" in widget.error
    assert widget.player.scene["caption"] == "ST"
    widget.length.value = 1
    assert (widget.error, widget.box.area.value) == ("", "S?T")


def test_text_that_the_reader_has_not_touched_follows_the_board():
    widget = Corridor()
    widget.box.toggle.value = True
    widget.length.value = 3
    assert widget.box.area.value == "S...T"


@pytest.mark.parametrize(
    "error, words", [(KeyError("x"), "KeyError"), (KeyboardInterrupt, "Stopped")]
)
def test_a_failed_handler_is_reported_in_the_widget(error, words):
    def fail():
        raise error

    widget = Corridor()
    assert not widget.act(fail)
    assert words in widget.error
    assert widget.act()


@pytest.mark.parametrize("own", ["", "Searching."])
def test_slow_work_is_announced_unless_the_handler_has_said_more(own, monkeypatch):
    timers = []

    def timer(_seconds, function):
        timers.append(threading.Timer(3600, function))
        return timers[-1]

    def work():
        widget.player.status = own
        timers[-1].function()
        assert widget.player.status.startswith(own or "Working")

    monkeypatch.setattr("teachkit.figures.explorer.Timer", timer)
    widget = Corridor()
    assert widget.act(work), widget.error
    assert widget.player.status == ""
