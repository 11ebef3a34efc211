"""Keys typed in a widget are the widget's, and never edit the notebook round it."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.lab import PANEL

PANEL_OF_CONTROLS = """
from teachkit.draw import Scene, maze_picture
from teachkit.widgets import Explorer

class Controls(Explorer):
    def __init__(self):
        super().__init__()
        self.heard = []
        self.size = self.slider("size", 3, 1, 5)
        self.choice("rule", ["plus", "ring"])
        self.switch("edit")
        self.button("Wider", lambda: setattr(self.size, "max", 9))
        self.once = self.button("Once", lambda: setattr(self.once, "disabled", True))
        self.text_box("As text", lambda: "text", lambda text: self.heard.append(f"load {text}"))
        self.start(120)

    def clicked(self, spot):
        self.heard.append(f"click {spot}")

    def typed(self, key, spot):
        self.heard.append(f"{key} {spot}")

    def scene(self):
        caption = f"size {self.size.value}; " + "; ".join(self.heard[-4:])
        return Scene(maze_picture(["S...", "...T"], 40, name="cell"), caption, steps=3)

class Steered(Controls):
    hears_arrows = True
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
    "button": ".tk-controls .widget-button",
    "slider": ".noUi-handle",
    "track": ".noUi-base",
    "label": ".widget-slider .widget-label",
    "readout": ".widget-readout",
    "drop-down": "select",
    "tick box": "input[type=checkbox]",
    "caption": ".tk-caption",
    "picture": ".tk-frame",
    "timeline button": ".tk-back",
    "timeline": ".tk-scrub",
    "toggle": ".widget-toggle-button",
    "text box": "textarea",
}


def show(lesson, source):
    """Run this in the middle cell, and return its widget."""
    lesson.page.evaluate(
        f"""(source) => {{
            const notebook = {PANEL}.content;
            notebook.deselectAll();
            notebook.activeCellIndex = 2;
            notebook.activeCell.model.sharedModel.setSource(source);
        }}""",
        source,
    )
    lesson.command("notebook:run-cell")
    lesson.wait_until_drawn()
    return lesson.widget()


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
    assert type_after_each_control(lesson, show(lesson, "Controls()")) == list(CONTROLS)


@pytest.mark.parametrize("kind", ["button", "slider", "track", "drop-down", "tick box", "caption"])
def test_shortcuts_work_from_a_control_and_arrive_as_typed(lesson, kind):
    widget = show(lesson, "Controls()")
    touch(widget.root.locator(CONTROLS[kind]).first)
    for key in "r", "Shift+U", "Control+z", "Control+Shift+Z", "Control+y":
        lesson.page.keyboard.press(key)
    expect(widget.root).to_contain_text("U None; Undo None; Redo None; Redo None")


def test_a_russian_layout_goes_by_the_place_of_each_key(lesson):
    widget = show(lesson, "Controls()")
    touch(widget.root.locator(".tk-caption"))
    tools = lesson.page.context.new_cdp_session(lesson.page)
    for key, code, held in ("ф", "KeyA", 0), ("И", "KeyB", 8), ("я", "KeyZ", 2), ("é", "KeyQ", 0):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": held}
        tools.send("Input.dispatchKeyEvent", event)
    expect(widget.root).to_contain_text("a None; B None; Undo None; é None")


def test_keys_stay_with_a_widget_whose_button_has_been_disabled(lesson):
    widget = show(lesson, "Steered()")
    widget.press("Once")
    expect(widget.root.get_by_role("button", name="Once")).to_be_disabled()
    assert commands_run_by(lesson, ["r", "ArrowDown"]) == []
    widget.root.get_by_role("button", name="Once").click(force=True)
    assert commands_run_by(lesson, "dd") == []
    expect(widget.root).to_contain_text("r None; ArrowDown None; d None; d None")


def test_a_slider_keeps_its_arrows_and_ends_where_its_range_now_does(lesson):
    widget = show(lesson, "Steered()")
    widget.slide("size", -1)
    widget.press("Wider")
    expect(widget.handle("size")).to_have_attribute("aria-valuemax", "9.0")
    widget.slide("size", "max")
    expect(widget.root.locator(".tk-caption")).to_have_text("size 9;")
    expect(widget.handle("size")).to_have_attribute("aria-valuenow", "9.0")


def test_a_text_box_keeps_its_own_undo_and_loads_on_shift_enter(lesson):
    widget = show(lesson, "Controls()")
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
    widget = show(lesson, "Controls()")
    widget.press("Wider")
    lesson.page.keyboard.press("Tab")
    expect(widget.root.get_by_role("button", name="Once")).to_be_focused()
    assert commands_run_by(lesson, ["Escape", "j"]) == ["notebook:move-cursor-down"]
    widget.press("Wider")
    assert "runmenu:run" in commands_run_by(lesson, ["Shift+Enter"])


def test_pointing_at_a_cell_claims_the_next_letter(lesson):
    widget = show(lesson, "Controls()")
    lesson.page.get_by_text("Above").last.click()
    widget.point("cell", (0, 1))
    assert commands_run_by(lesson, "a") == []
    widget.point("cell", (1, 2))
    assert commands_run_by(lesson, ["Shift+A"]) == []
    expect(widget.root).to_contain_text("a cell:0,1; A cell:1,2")
    assert commands_run_by(lesson, ["Escape", "k"]) == ["notebook:move-cursor-up"]


def test_pointing_takes_nothing_from_a_code_cell(lesson):
    widget = show(lesson, "Controls()")
    lesson.page.locator(".cm-line", has_text="below = 1").click()
    widget.point("cell", (0, 1))
    lesson.page.keyboard.type("23")
    assert cells(lesson)[3] == ["code", "below = 123"]
    expect(widget.root.locator(".tk-caption")).to_have_text("size 3;")


def test_no_control_lets_a_key_through_on_a_slide(lesson):
    widget = show(lesson, "Controls()")
    lesson.command("teachkit:resume")
    not_the_clickers = [key for key in COMMANDS if not key.endswith(("b", "B", "Up", "Down"))]
    assert type_after_each_control(lesson, widget, not_the_clickers) == list(CONTROLS)
    lesson.page.get_by_text("Above").last.click()
    assert commands_run_by(lesson, [*COMMANDS, "Enter", "Shift+Enter"]) == []
    lesson.page.keyboard.press("Escape")
