"""A stray Ctrl+Z or swipe changes nothing: over every widget, in JupyterLab and on a live page."""

import inspect

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from teachkit import widgets
from teachkit.course.run import read_notebook, run_notebook
from tests.browser.fitting import cut_off
from tests.browser.lab import write_notebook
from tests.browser.site import Visitor, serving, write_live_pages
from tests.running import SMALL_STILLS

pytestmark = pytest.mark.slow

NAMES = [
    name
    for name, kind in vars(widgets).items()
    if inspect.isclass(kind) and issubclass(kind, widgets.Explorer) and kind is not widgets.Explorer
]
NEEDS = {
    "BeTheQueue": "'aSAT'",
    "StateSpace": "0, lambda n: [(n + 1) % 4]",
    "YourFloors": "lesson02.exercises.steps_to_states, lambda maze: {}",
    "BeDijkstra": "{0: {1: 2}, 1: {}}, 0",
}
CELLS = [
    new_markdown_cell("# Every widget"),
    new_code_cell("from teachkit import draw, widgets\nfrom teachkit.exercises import lesson02"),
    new_code_cell("answer = 0"),
    SMALL_STILLS,
    'widgets.Play("110/100")',
    'widgets.MazeEditor("S..../...../....T")',
    'widgets.Player(draw.presses_scene(widgets.Play("11").game, "11", [(0, 0)]))',
    *(f"widgets.{name}({NEEDS.get(name, '')})" for name in NAMES),
]
SLIDER = ".tk-range"
TOP = "it.getBoundingClientRect().y"
SHOWN = "(code) => code.isConnected && code.textContent"
FRAME = ".tk-frame:not(.tk-spare)"
PARTS = [FRAME, ".tk-caption", SLIDER, ".tk-number", ".tk-scrub"]
PARTS += [".tk-back", "select", "[type=checkbox]", "button", "textarea", ".tk-text-box input"]


@pytest.fixture(scope="module", params=["JupyterLab", "live page"])
def tab(request, chromium, compiled, tmp_path_factory):
    if request.param == "JupyterLab":
        tab = request.getfixturevalue("lab").open(CELLS, viewport=(820, 1100), has_touch=True)
        yield tab
        tab.close()
    else:
        path = write_notebook(tmp_path_factory.mktemp("notebooks") / "all.ipynb", CELLS)
        run_notebook(notebook := read_notebook(path), path, TEACHKIT_EXPORT="1")
        site = write_live_pages(tmp_path_factory.mktemp("site"), {"en": {path: notebook}})
        with serving(compiled(site)) as server:
            tab = Visitor(chromium, server.address, (390, 844), has_touch=True, is_mobile=True)
            yield tab.go("all.html")
            tab.close()
    assert tab.errors == []


def parts(widget, selectors=PARTS):
    """The first of each kind of thing that the widget shows."""
    found = {it: widget.root.locator(f"plain={it} >> visible=true").first for it in selectors}
    return {selector: part for selector, part in found.items() if part.count()}


def middle(part):
    return part.evaluate("""(it) => {
        it.scrollIntoView({ block: "center", behavior: "instant" });
        const { x, y, width, height } = it.getBoundingClientRect();
        return [x + Math.min(width, innerWidth - x) / 2, y + height / 2];
    }""")


def stroke(page, points):
    tools = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(100)  # a finger that has stopped does not fling the page
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tools.detach()


def versions(tab):
    """Of each picture. Python answers in order, so a Hint waits for all that came before it."""
    tab.widget().press("Hint")
    return tab.page.eval_on_selector_all(
        ".tk-player", "(all) => all.map((it) => +it.dataset.version)"
    )


def test_a_swipe_only_scrolls(tab):
    before = versions(tab)
    for number, widget in enumerate(tab.widgets()):
        kinds = ["[data-grid]", "[data-spot]", *(PARTS if number < 2 else [])]
        for part in parts(widget, kinds).values():
            x, y = middle(part)
            top = part.evaluate(f"(it) => {TOP}")
            way = 1 if number > 2 else -1
            stroke(tab.page, [(x + 4 * n, y + way * 25 * n) for n in range(4)])
            moved = f"([it, top]) => {TOP} !== top"  # a busy browser scrolls a few frames late
            tab.page.wait_for_function(moved, arg=[part.element_handle(), top], timeout=30_000)
    x, y = tab.widget(1)._middle("maze", (1, 4))
    stroke(tab.page, [(x - 30 * n, y) for n in range(4)])
    assert versions(tab) == [before[0] + 1, *before[1:]]


def test_a_tap_presses_once_and_a_stroke_paints_when_asked_to(tab):
    play, editor = tab.widgets()[:2]
    tab.page.touchscreen.tap(*play._middle("board", (0, 0)))
    expect(play.root).to_contain_text("Solved in 1 press")
    expect(play.root.get_by_label("Draw with a finger")).to_be_hidden()
    editor.root.get_by_label("Draw with a finger").tap()
    middle(editor.player.locator("[data-grid=maze]").first)
    stroke(tab.page, [editor._middle("maze", (row, 1)) for row in range(3)])
    expect(editor.root).to_contain_text("walls cut off T")
    editor.root.get_by_label("Draw with a finger").tap()


def test_a_finger_fits_every_slider_and_moves_it(tab):
    for slider in tab.find(f"{SLIDER} >> visible=true").all():
        box = slider.bounding_box()
        assert box["width"] >= 180 and box["height"] >= 36
    assert cut_off(tab) == []
    play = tab.widget()
    x, y = middle(play.root.locator(SLIDER).first)
    with play.redrawn():
        tab.page.touchscreen.tap(x, y)
    x, y = middle(play.root.locator(SLIDER).first)
    with play.redrawn():
        stroke(tab.page, [(x - 20 * n, y) for n in range(4)])


def test_undo_in_a_widget_never_reaches_the_code(tab):
    page = tab.page
    cell = page.locator(".jp-CodeCell, .cell:has(.live-buttons)", has_text="answer =")
    if isinstance(tab, Visitor):
        tab.write(cell, "answer = 0")
    cell.locator(".cm-content").click()
    page.keyboard.press("End")
    page.keyboard.type(" + 13")
    code = cell.locator(".cm-content").element_handle()
    for widget in tab.widgets()[:2]:
        widget.root.get_by_role("button", name="as text").click()
        expect(widget.root.locator("textarea")).not_to_have_value("")
    for number, widget in enumerate(tab.widgets()):
        for kind, part in parts(widget, PARTS if number < 3 else [FRAME]).items():
            if not part.count():
                continue  # an Undo has taken it away
            if kind in ("select", "button", "[type=checkbox]"):
                part.focus()
            else:
                page.mouse.click(*middle(part))
            for key in "Control+z", "Control+y", "Control+Shift+Z", "Alt+Backspace":
                page.keyboard.press(key)
                assert code.evaluate(SHOWN) == "answer = 0 + 13", (number, kind)
