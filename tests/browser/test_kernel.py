"""A widget comes alive on a machine that stalls, and says so when it has lost its Python."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.sample import LAMPS

# Block the page for longer than anywidget waits, each time that it starts to load a script.
STALL = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        for (const end = performance.now() + 2500; performance.now() < end; );
        return create(blob);
    };
}"""
STALL_AGAIN_AND_AGAIN = """() => {
    const stall = () => {
        for (const end = performance.now() + 2500; performance.now() < end; );
        window.stalling = setTimeout(stall, 150);
    };
    window.stalling = setTimeout(stall);
}"""


def problems(lesson):
    """anywidget reports its time limit to the console, whatever becomes of the widget."""
    return [each for each in lesson.problems() if "Failed to initialize model" not in each]


def test_a_widget_that_loads_late_misses_nothing(open_lesson):
    lesson = open_lesson(
        [LAMPS, "lamps = Lamps()\nlamps.by_id['size'].value = 5\nlamps"], run=False, own_tab=True
    )
    lesson.page.evaluate(STALL)
    lesson.run_all()
    widget = lesson.widget()
    expect(widget.root).to_contain_text("5 lamps")
    widget.slide("size")
    widget.click("lamps", (1, 5))
    assert "6 lamps, clicked (1, 5)" in widget.text
    assert problems(lesson) == []


@pytest.mark.slow
@pytest.mark.parametrize("hardship", ["stalls", "slow processor"])
def test_every_widget_of_a_lesson_survives_run_all(lab, open_lesson, hardship):
    lesson = open_lesson(next(lab.folder.glob("07_*.ipynb")).name, run=False, own_tab=True)
    tools = lesson.page.context.new_cdp_session(lesson.page)
    if hardship == "stalls":
        lesson.page.evaluate(STALL_AGAIN_AND_AGAIN)
    else:
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 8})
    lesson.run_all()
    lesson.page.evaluate("clearTimeout(window.stalling)")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    sliding = [widget for widget in lesson.widgets() if widget.sliders()]
    assert len(sliding) >= 3
    for widget in sliding:
        handle = widget.handle(widget.sliders()[0])
        lowest = handle.input_value() == handle.get_attribute("min")
        with widget.redrawn():
            handle.press("ArrowRight" if lowest else "ArrowLeft")
    assert problems(lesson) == []


@pytest.mark.parametrize(
    "loss",
    [
        "session.kernel.restart()",
        "shutdown()",
        "session.kernel.requestExecute({ code: 'import os; os._exit(1)' })",
    ],
    ids=["restart", "shutdown", "crash"],
)
def test_a_widget_without_its_kernel_says_what_to_do(open_lesson, loss):
    lesson = open_lesson([LAMPS, "Lamps()"])
    widget = lesson.widget()
    expect(widget.root.locator(".tk-warning")).to_be_empty()
    lesson.page.evaluate(f"async () => void await {PANEL}.sessionContext.{loss}")
    expect(widget.root.locator(".tk-warning")).to_contain_text("Run All")
    widget.set_step(2)  # the timeline needs no Python


def test_a_lost_connection_is_announced_until_it_is_back(open_lesson):
    lesson = open_lesson([LAMPS, "Lamps()"])
    widget = lesson.widget()
    lesson.page.evaluate(
        f"""() => {{
            const {{ kernel }} = {PANEL}.sessionContext.session;
            kernel._reconnectLimit = 0; // as when every try has failed
            kernel._ws.close();
        }}"""
    )
    expect(widget.root.locator(".tk-warning")).to_contain_text("Reconnect")
    lesson.page.evaluate(f"{PANEL}.sessionContext.session.kernel._reconnectLimit = 7")
    lesson.command("kernelmenu:reconnect-to-kernel")
    expect(widget.root.locator(".tk-warning")).to_be_empty()
    widget.slide("size")


def test_a_widget_says_that_it_waits_for_a_running_cell(open_lesson):
    lesson = open_lesson([LAMPS, "Lamps()"])
    widget = lesson.widget()
    kernel = f"{PANEL}.sessionContext.session.kernel"
    lesson.page.evaluate(f"void {kernel}.requestExecute({{code: 'import time; time.sleep(900)'}})")
    widget.handle("size").press("ArrowRight")
    expect(widget.root).to_contain_text("Waiting for Python")
    lesson.command("notebook:interrupt-kernel")
    expect(widget.root).to_contain_text("4 lamps")
    expect(widget.root).not_to_contain_text("Waiting for Python")
