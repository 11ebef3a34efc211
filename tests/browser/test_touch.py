"""A finger in place of a mouse, and work that outlasts its kernel."""

from playwright.sync_api import expect

from tests.browser.lab import PANEL

CELLS = [
    "from teachkit import widgets",
    'widgets.Play("110/100")',
    'widgets.MazeEditor("S..../...../....T")',
]


def test_a_tap_presses_once_and_a_stroke_paints(open_lesson):
    lesson = open_lesson(CELLS, viewport=(820, 1100), has_touch=True)
    play, editor = lesson.widgets()
    lesson.page.touchscreen.tap(*play._middle("board", (0, 0)))
    expect(play.root).to_contain_text("Solved in 1 press")

    tools = lesson.page.context.new_cdp_session(lesson.page)
    stroke = [editor._middle("maze", (row, 2)) for row in range(3)]
    for kind, (x, y) in zip(["touchStart", "touchMove", "touchMove"], stroke, strict=True):
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(editor.root).to_contain_text("walls cut off T")
    for button in lesson.page.locator(".tk-controls button").all():
        assert button.evaluate("(it) => it.scrollWidth <= it.clientWidth"), button.inner_text()


def test_a_painted_maze_comes_back_after_a_restart(open_lesson):
    lesson = open_lesson([CELLS[0], 'widgets.MazeEditor("S...T")'])
    lesson.widget().click("maze", (0, 2))
    painted = lesson.widget().root.locator(".tk-caption").inner_text()
    lesson.page.evaluate(f"async () => void await {PANEL}.sessionContext.session.kernel.restart()")
    lesson.wait_until_ready()
    lesson.run_all()
    assert painted not in lesson.widget().text
    lesson.widget().press("Restore my work")
    assert painted in lesson.widget().text
