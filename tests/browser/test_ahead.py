"""Scenes made ahead of the hand, in JupyterLab. These count messages and frames."""

import json

import pytest
from playwright.sync_api import expect

from teachkit import widgets
from tests.browser.lab import PANEL

# On a busy machine every scene would count as slow.
CELLS = [
    "from teachkit import widgets\nfrom teachkit.figures import ahead\nahead.SLICE = 1e9",
    "None",
]
KERNEL = f"{PANEL}.sessionContext.session.kernel"
LISTEN = f"""() => {{
    window.sent = [];
    window.made = [];
    if (window.heard === (window.heard = {KERNEL})) return;
    heard.anyMessage.connect((_, {{ msg, direction }}) => {{
        const content = msg.content.data?.content;
        if (content && direction === "send") sent.push(...content);
        else if (content?.ahead) made.push(content.ahead.value);
    }});
}}"""
# Moves a slider, and reads the picture before anything else can happen.
STEP = """(slider, value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const { dataset } = slider.closest(".tk-widget").querySelector(".tk-player");
    return { ...dataset };
}"""


def shown(lesson, source):
    widget = lesson.show(f"widget = widgets.{source}\nwidget")
    lesson.page.evaluate(LISTEN)
    return widget


def asked(lesson):
    """The values asked for, once two trips to the kernel have brought no more."""
    python(lesson, "0"), python(lesson, "0")
    return [it["value"] for it in lesson.page.evaluate("sent") if it["type"] == "ahead"]


def wait_for(lesson, count):
    lesson.page.wait_for_function(f"made.length >= {count}")


def python(lesson, expression):
    printed = lesson.page.evaluate(
        f"""async (it) => {{
            const request = {{ code: "", user_expressions: {{ it }} }};
            const reply = await {KERNEL}.requestExecute(request).done;
            return reply.content.user_expressions.it.data["text/plain"];
        }}""",
        expression,
    )
    return json.loads(printed)


def frames(widget):
    return int(widget.player.get_attribute("data-drawn"))


def test_a_step_is_drawn_at_once_and_once_only_and_python_catches_up(lesson):
    widget = shown(lesson, "Play()")
    rows = widget.handle("rows")
    assert asked(lesson) == []
    rows.focus()
    wait_for(lesson, 7)
    assert asked(lesson) == [6, 4, 5, 7, 3, 8, 2]
    assert python(lesson, "len(widget._history.past)") == 0

    spare = widget.root.locator(".tk-spare")
    expect(spare).to_have_count(2)
    expect(spare.first).not_to_be_in_viewport()
    laid_out = spare.locator("[data-grid=board][data-rows='6']").element_handle()

    before = frames(widget)
    with widget.redrawn():
        at_once = rows.evaluate(STEP, 6)
    assert laid_out.evaluate("(it) => it.isConnected && !it.closest('.tk-spare')")
    assert (at_once["drawn"], at_once["version"]) == (str(before + 1), "1")
    assert frames(widget) == before + 1
    assert python(lesson, "[len(widget.board), len(widget._history.past)]") == [6, 1]
    wait_for(lesson, 8)
    assert asked(lesson)[7:] == [9]

    early = widget.picture()
    widget.press("Undo")
    expect(rows).to_have_value("5")
    widget.press("Redo")
    assert widget.picture() == early
    expect(spare).to_have_count(0)


def test_a_scene_is_dropped_when_anything_else_changes(lesson):
    widget = shown(lesson, "Play()")
    rows = widget.handle("rows")
    rows.focus()
    wait_for(lesson, 7)
    rows.blur()
    with widget.redrawn():
        python(lesson, "int(widget.act(lambda it: it.resized(5, 3)))")
    before = frames(widget)
    with widget.redrawn():
        assert rows.evaluate(STEP, 6)["drawn"] == str(before)
    expect(widget.frame.locator("[data-grid=board]")).to_have_attribute("data-columns", "3")

    # And when the other change is still on its way to Python.
    rows.focus()
    wait_for(lesson, 14)
    both = f"""(rows) => {{
        const step = {STEP};
        step(rows.closest(".tk-controls").querySelector("[aria-label=columns]"), 4);
        return step(rows, 7);
    }}"""
    assert frames(widget) == int(rows.evaluate(both)["drawn"])
    expect(
        widget.frame.locator("[data-grid=board][data-rows='7'][data-columns='4']")
    ).to_be_visible()


def test_python_has_the_last_word_and_no_work_is_asked_of_it_while_a_cell_runs(lesson):
    widget = shown(lesson, "Play()")
    rows, board = widget.handle("rows"), widget.frame.locator("[data-grid=board]")
    rows.focus()
    wait_for(lesson, 7)
    code = "import time\ntry: time.sleep(900)\nfinally: widget.by_id['columns'].value = 2"
    lesson.page.evaluate(f"(code) => void {KERNEL}.requestExecute({{ code }})", code)
    lesson.page.wait_for_function(f"{KERNEL}.status === 'busy'")
    widget.handle("columns").focus()
    lesson.page.wait_for_timeout(500)
    rows.press("ArrowRight")
    expect(board).to_have_attribute("data-rows", "6")
    assert [it["id"] for it in lesson.page.evaluate("sent")] in (["rows"] * 7, ["rows"] * 8)
    lesson.command("notebook:interrupt-kernel")
    expect(board).to_have_attribute("data-columns", "2")
    assert python(lesson, "list(widget.board.shape)") == [6, 2]
    expect(board).to_have_attribute("data-rows", "6")


@pytest.mark.parametrize("to", [0.1, 1])
def test_a_drag_is_one_step_to_undo_and_ends_at_pythons_picture(lesson, to):
    widget = shown(lesson, "KeyRing(0)")
    mask, mouse = widget.handle("mask"), lesson.page.mouse
    mask.hover(position={"x": 6, "y": 8})
    wait_for(lesson, 4)
    box = mask.bounding_box()
    mouse.down()
    mouse.move(box["x"] + 6 + to * box["width"], box["y"] + 8, steps=9)
    mouse.up()
    value = int(mask.input_value())
    caption = widgets.KeyRing(value).player.shown.caption
    expect(widget.root.locator(".tk-caption")).to_have_text(caption)
    mask.blur()
    assert value and python(lesson, "[widget.mask, len(widget._history.past)]") == [value, 1]


def test_only_so_many_scenes_are_kept(lesson):
    widget = shown(lesson, "KeyRing(10)")
    mask = widget.handle("mask")
    mask.focus()
    for number, value in enumerate([20, 30, 40, 50], 1):
        wait_for(lesson, 7 * number)
        mask.evaluate(STEP, value)
    wait_for(lesson, 35)
    before = frames(widget)
    drawn = mask.evaluate(f"(mask) => [10, 40].map((it) => +({STEP})(mask, it).drawn)")
    assert drawn == [before, before + 1]
