"""Keys typed in a widget are the widget's, and never edit the notebook round it."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.lab import PANEL

PANEL_OF_CONTROLS = """
from dataclasses import dataclass
from teachkit.draw import Scene, maze_picture
from teachkit.widgets import *

@dataclass(frozen=True)
class Panel(Figure):
    heard: tuple[str, ...] = ()
    size: int = 3
    most: int = 5
    rule: str = "plus"
    edit: bool = False
    once: bool = False
    height, undo_keys = 120, ()

    def controls(self):
        yield Slider("size", self.size, 1, self.most)
        yield Choice("rule", self.rule, ["plus", "ring"])
        yield Switch("edit", self.edit)
        yield Button("Wider", lambda: self.but(most=9))
        yield Button("Once", lambda: self.but(once=True), disabled=self.once)
        yield TextBox("As text", "text", lambda text: self.hearing(f"load {text}"))

    def hearing(self, words):
        return self.but(heard=(*self.heard, words))

    def clicked(self, spot):
        return self.hearing(f"click {spot}")

    def typed(self, key, spot):
        return self.hearing(f"{key} {spot}")

    def scene(self):
        caption = f"size {self.size}; " + "; ".join(self.heard[-4:])
        return Scene(maze_picture(["S...", "...T"], 40, name="cell"), caption, steps=3)

class SteeredPanel(Panel):
    hears_arrows = paints = True

def Controls():
    return Explorer(Panel())

def Steered():
    return Explorer(SteeredPanel())
"""
CELLS = [
    new_code_cell(PANEL_OF_CONTROLS, metadata={"slideshow": {"slide_type": "skip"}}),
    new_markdown_cell("Above"),
    new_code_cell("Controls()"),
    new_code_cell("below = 1"),
    new_markdown_cell("Next", metadata={"slideshow": {"slide_type": "slide"}}),
]
COMMANDS = [*"abcvxddzmyrjkii00123", *(f"Shift+{letter}" for letter in "ABJKLMRZ")]
COMMANDS += ["Control+z", "Control+Shift+Z", "Control+Backspace", "Control+Shift+M", "Control+a"]
COMMANDS += ["ArrowUp", "ArrowDown", "Shift+ArrowUp", "Control+Shift+ArrowDown", "Alt+Enter"]
CONTROLS = {
    "button": ".tk-Button button",
    "slider": ".tk-range",
    "label": ".tk-label",
    "readout": ".tk-number",
    "drop-down": "select",
    "tick box": "input[type=checkbox]",
    "caption": ".tk-caption",
    "picture": ".tk-frame:not(.tk-spare)",
    "timeline button": ".tk-back",
    "timeline": ".tk-scrub",
    "toggle": ".tk-TextBox button",
    "text box": "textarea",
}


def cells(lesson):
    return lesson.page.evaluate(
        f"{PANEL}.content.widgets.map(({{ model }}) => [model.type, model.sharedModel.getSource()])"
    )


def commands_run_by(lesson, keys):
    """The JupyterLab commands that these keys set off."""
    lesson.page.evaluate(
        """() => {
            window.spy ??= jupyterapp.commands.commandExecuted.connect((_, { id }) => ran.push(id));
            window.ran = [];
        }"""
    )
    for key in keys:
        lesson.page.keyboard.press(key)
    return lesson.page.evaluate("new Promise((done) => setTimeout(() => done(ran), 300))")


def touch(control):
    """Click a control, and close the list that a drop-down opens."""
    control.click(force=True)
    if control.evaluate("(element) => element.matches('select')"):
        control.page.keyboard.press("Enter")


def type_after_each_control(lesson, widget, keys=COMMANDS):
    before, tried = cells(lesson), []
    for kind, selector in CONTROLS.items():
        control = widget.root.locator(f"{selector} >> visible=true").first
        if control.count():
            touch(control)
            assert commands_run_by(lesson, keys) == [], kind
            lesson.wait_until_idle()
            tried.append(kind)
    assert cells(lesson) == before
    return tried


def test_no_control_lets_a_key_through(lesson):
    assert type_after_each_control(lesson, lesson.show("Controls()", 2)) == list(CONTROLS)


@pytest.mark.parametrize("kind", ["button", "slider", "drop-down", "tick box", "caption"])
def test_shortcuts_work_from_a_control_and_arrive_as_typed(lesson, kind):
    widget = lesson.show("Controls()", 2)
    touch(widget.root.locator(CONTROLS[kind]).first)
    for key in "r", "Shift+U", "Control+z", "Control+z", "Control+Shift+Z", "Control+y", "x":
        lesson.page.keyboard.press(key)
    expect(widget.root).to_contain_text("; r None; U None; x None")


def test_a_russian_layout_goes_by_the_place_of_each_key(lesson):
    widget = lesson.show("Controls()", 2)
    touch(widget.root.locator(".tk-caption"))
    tools = lesson.page.context.new_cdp_session(lesson.page)
    for key, code, held in ("И", "KeyB", 8), ("ф", "KeyA", 0), ("я", "KeyZ", 2), ("é", "KeyQ", 0):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": held}
        tools.send("Input.dispatchKeyEvent", event)
    expect(widget.root).to_contain_text("; B None; é None")


def test_keys_stay_with_a_widget_whose_button_has_been_disabled(lesson):
    widget = lesson.show("Steered()", 2)
    widget.press("Once")
    expect(widget.root.get_by_role("button", name="Once")).to_be_disabled()
    assert commands_run_by(lesson, ["r", "ArrowDown"]) == []
    widget.root.get_by_role("button", name="Once").click(force=True)
    assert commands_run_by(lesson, "dd") == []
    expect(widget.root).to_contain_text("r None; ArrowDown None; d None; d None")


def test_a_slider_keeps_its_arrows_and_ends_where_its_range_now_does(lesson):
    widget = lesson.show("Steered()", 2)
    widget.slide("size", -1)
    widget.press("Wider")
    expect(widget.handle("size")).to_have_attribute("max", "9")
    widget.slide("size", "max")
    expect(widget.root.locator(".tk-caption")).to_have_text("size 9;")
    expect(widget.handle("size")).to_have_value("9")


def test_each_drag_of_a_slider_is_one_step_to_undo(lesson):
    widget, mouse = lesson.show("Controls()", 2), lesson.page.mouse
    caption, track = widget.root.locator(".tk-caption"), widget.handle("size").bounding_box()
    for start, end, size in (0.5, 1, 5), (0.95, 0, 1):
        mouse.move(track["x"] + start * track["width"], track["y"] + track["height"] / 2)
        mouse.down()
        mouse.move(track["x"] + end * track["width"], track["y"], steps=12)
        mouse.up()
        expect(caption).to_have_text(f"size {size};")
    for key, size in ("Control+z", 5), ("Control+z", 3), ("Control+Shift+Z", 5):
        lesson.page.keyboard.press(key)
        expect(caption).to_have_text(f"size {size};")
        expect(widget.handle("size")).to_have_value(str(size))
    widget.root.locator(".tk-number").fill("2")
    lesson.page.keyboard.press("Enter")
    expect(caption).to_have_text("size 2;")


def test_a_text_box_keeps_its_own_undo_and_loads_on_shift_enter(lesson):
    widget = lesson.show("Controls()", 2)
    widget.root.get_by_role("button", name="As text").click()
    area = widget.root.locator("textarea")
    expect(area).to_have_value("text")
    area.click()
    for keys, text in ("xy", "textxy"), (["Control+z"] * 3, "text"), (["Control+y"], "textx"):
        assert commands_run_by(lesson, keys) == []
        expect(area).to_have_value(text)
    assert commands_run_by(lesson, ["Shift+Enter"]) == []
    expect(widget.root.locator(".tk-caption")).to_have_text("size 3; load textx")


def test_tab_escape_and_shift_enter_do_what_they_do_elsewhere(lesson):
    widget = lesson.show("Controls()", 2)
    widget.press("Wider")
    lesson.page.keyboard.press("Tab")
    expect(widget.root.get_by_role("button", name="Once")).to_be_focused()
    assert commands_run_by(lesson, ["Escape", "j"]) == ["notebook:move-cursor-down"]
    widget.press("Wider")
    assert "runmenu:run" in commands_run_by(lesson, ["Shift+Enter"])


def test_pointing_at_a_cell_claims_the_next_letter(lesson):
    widget = lesson.show("Controls()", 2)
    lesson.page.get_by_text("Above").last.click()
    widget.point("cell", (0, 1))
    assert commands_run_by(lesson, "a") == []
    widget.point("cell", (1, 2))
    assert commands_run_by(lesson, ["Shift+A"]) == []
    expect(widget.root).to_contain_text("a cell:0,1; A cell:1,2")
    assert commands_run_by(lesson, ["Escape", "k"]) == ["notebook:move-cursor-up"]


def test_pointing_takes_nothing_from_a_code_cell(lesson):
    widget = lesson.show("Controls()", 2)
    lesson.page.locator(".cm-line", has_text="below = 1").click()
    widget.point("cell", (0, 1))
    lesson.page.keyboard.type("23")
    assert cells(lesson)[3] == ["code", "below = 123"]
    expect(widget.root.locator(".tk-caption")).to_have_text("size 3;")


def test_on_a_slide_b_paints_a_cell_that_is_pointed_at_and_otherwise_blanks(lesson):
    widget = lesson.show("Steered()", 2)
    lesson.command("teachkit:resume")
    lesson.slide_state()
    widget.point("cell", (0, 1))
    lesson.page.keyboard.type("b.")
    expect(widget.root).to_contain_text("b cell:0,1; . cell:0,1")
    lesson.page.mouse.move(5, 5)
    for blanks in 1, 0:
        lesson.page.keyboard.press("b")
        expect(lesson.page.locator(".tk-blank")).to_have_count(blanks)
    lesson.page.keyboard.press("Escape")


def test_no_control_lets_a_key_through_on_a_slide(lesson):
    widget = lesson.show("Controls()", 2)
    lesson.command("teachkit:resume")
    not_the_clickers = [key for key in COMMANDS if not key.endswith(("b", "B", "Up", "Down"))]
    assert type_after_each_control(lesson, widget, not_the_clickers) == list(CONTROLS)
    lesson.page.get_by_text("Above").last.click()
    assert commands_run_by(lesson, [*COMMANDS, "Enter", "Shift+Enter"]) == []
    lesson.page.keyboard.press("Escape")
