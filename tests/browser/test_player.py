"""The player in a real JupyterLab, on a widget that lists the events it hears."""

from playwright.sync_api import expect

from tests.browser.sample import LAMPS

CELLS = [LAMPS, "None"]
ECHO = """
from dataclasses import dataclass
from teachkit.draw import Scene, Spot, maze_picture, row, text
from teachkit.figures.shapes import box
from teachkit.widgets import Explorer, Figure

@dataclass(frozen=True)
class Echo(Figure):
    heard: tuple[str, ...] = ()
    height = 200

    def clicked(self, spot):
        return Echo((*self.heard, f"click {spot}"))

    def dragged(self, spot):
        return Echo((*self.heard, f"drag {spot}"))

    def typed(self, key, spot):
        return Echo((*self.heard, f"{key} {spot}"))

    def tip(self, spot):
        return f"asked about {spot}"

    def scene(self):
        picture = row(
            maze_picture(["S...", "...T"], 40, name="cell"),
            box(40, 80, "red").spot("button"),
            text("late").during(2),
            text("pointed").when(Spot("cell", (1, 0))),
        )
        tips = {Spot("cell", (1, 0)): "<b>a tip</b>"}
        return Scene(picture, "; ".join(self.heard) or "<i>nothing</i>", steps=3, step=0, tips=tips)

Explorer(Echo())
"""


def middle(grid, row, column):
    size = grid["width"] / 4
    return grid["x"] + (column + 0.5) * size, grid["y"] + (row + 0.5) * size


def test_timeline_pointer_and_keyboard(lesson):
    widget, mouse, keyboard = lesson.show(ECHO), lesson.page.mouse, lesson.page.keyboard
    caption, note = widget.root.locator(".tk-caption"), widget.root.locator(".tk-note")
    expect(caption).to_have_text("<i>nothing</i>")

    expect(widget.root.get_by_text("late")).to_be_hidden()
    widget.root.get_by_label("Play or pause").click()
    expect(widget.player).to_have_attribute("data-step", "3")
    expect(widget.root.get_by_text("late")).to_be_visible()

    grid = widget.root.locator("[data-grid]").bounding_box()
    expect(widget.root.get_by_text("pointed")).to_be_hidden()
    mouse.move(*middle(grid, 1, 0))
    expect(note).to_have_text("<b>a tip</b>")
    expect(widget.root.get_by_text("pointed")).to_be_visible()
    mouse.move(*middle(grid, 0, 0))
    expect(note).to_have_text("asked about cell:0,0")

    mouse.down()
    mouse.move(*middle(grid, 0, 2))
    mouse.up()
    for key in "d", "d", "ArrowRight", "ArrowRight", "Enter", "x", "Control+z":
        keyboard.press(key)
    expect(caption).to_have_text(
        "click cell:0,0; drag cell:0,1; drag cell:0,2; d cell:0,2; d cell:0,2; click button"
    )


ENDLESS = """
class Endless(Row):
    def clicked(self, spot):
        while True:
            pass

Explorer(Endless())
"""


def test_slow_work_says_so_and_can_be_interrupted(lesson):
    widget = lesson.show(ENDLESS)
    widget.point("lamps", (0, 0))
    lesson.page.mouse.down()
    lesson.page.mouse.up()
    expect(widget.root).to_contain_text("Working")
    lesson.command("notebook:interrupt-kernel")
    expect(widget.root).to_contain_text("Stopped")
    widget.slide("size")
    assert "4 lamps" in widget.text and "Working" not in widget.text
