"""The exported pages, opened from file:// with no network."""

import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from teachkit import widgets
from teachkit.course.export import export
from teachkit.course.pages import Page, site_html
from tests.browser.lab import Tab, write_notebook
from tests.browser.sample import LAMPS
from tests.running import NOTEBOOKS


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("мой курс")
    prose = "# One\n$x^2$ and [on](<урок 2.ipynb#Second-part>)\n\n<details>Folded</details>"
    write_notebook(folder / "one.ipynb", [new_markdown_cell(prose), LAMPS, "Lamps()"])
    shown = ["from teachkit import widgets\nwidgets.Play()", "widgets.Floors(size=26, keys=1)"]
    write_notebook(folder / "урок 2.ipynb", [new_markdown_cell("# Two\n## Second part"), *shown])
    export(folder / "site", lessons=folder)
    export(folder / "teacher", lessons=folder, answers=True)
    return folder / "site"


@pytest.fixture(scope="module")
def course(tmp_path_factory, runs_of):
    folder = tmp_path_factory.mktemp("course")
    pages = [Page.of(run.solved, path) for path, run in runs_of(NOTEBOOKS).items()]
    for name, html in site_html(pages, answers=True).items():
        (folder / name).write_text(html, encoding="utf-8")
    return folder


@pytest.fixture
def visit(chromium):
    tabs = []

    def visit(path, **options):
        tabs.append(Tab(chromium, offline=True, **options))
        tabs[-1].page.goto(path.as_uri())
        return tabs[-1]

    yield visit
    for tab in tabs:
        tab.close()
        assert tab.errors == [] and tab.requests == []


def ready(tab):
    expect(tab.page.locator("body[data-ready]")).to_be_attached()
    return tab


def test_the_timeline_scrubs_and_plays_and_pointing_works(sample, visit):
    tab = ready(visit(sample / "one.html"))
    widget = tab.widget()
    widget.set_step(1)
    expect(widget.player.get_by_text("frame 1")).to_be_visible()
    expect(widget.player.get_by_text("frame 4")).to_be_hidden()
    widget.player.get_by_label("Play or pause").click()
    expect(widget.player.get_by_text("frame 4")).to_be_visible()
    widget.point("lamps", (1, 2))
    expect(widget.player).to_contain_text("the third lamp")
    assert "</script><b>" in widget.text
    assert "has controls (size, Undo, Redo)" in tab.page.inner_text(".needs-python")


def test_a_slider_reaches_the_values_that_the_page_has_scenes_for(sample, visit):
    widget = ready(visit(sample / "урок 2.html")).widget()
    rows, columns = widget.handle("rows"), widget.handle("columns")
    board, first = widget.root.locator("[data-grid=board]"), widget.picture()
    assert widget.root.locator(".tk-controls button").count() == 0
    rows.press("End")
    expect(board).to_have_attribute("data-rows", "8")
    real = widgets.Play()
    real.by_id["rows"].value = 8
    assert real.player.shown.caption in widget.text and rows.input_value() == "8"

    columns.press("ArrowLeft")  # the other slider goes back, since the picture does
    expect(board).to_have_attribute("data-columns", "4")
    assert rows.input_value() == board.get_attribute("data-rows") == "5"
    columns.press("ArrowRight")
    assert widget.picture() == first


def test_a_canvas_shows_the_same_step_whichever_way_it_was_reached(sample, visit):
    widget = ready(visit(sample / "урок 2.html")).widget(1)
    canvas, last = widget.root.locator("canvas"), widget.steps
    seen = {last: canvas.evaluate("(it) => it.toDataURL()")}  # painted whole, as it opened
    for step in 9, 10, 11, 0, 10, last, 11, 10, 9, last - 1, 0, last:
        widget.set_step(step)
        painted = canvas.evaluate("(it) => it.toDataURL()")
        assert seen.setdefault(step, painted) == painted
    assert len({seen[step] for step in (0, 9, 10, 11, last)}) == 5


def test_links_lead_from_the_index_to_a_heading(sample, visit):
    page = visit(sample / "index.html").page
    page.get_by_role("link", name="One").click()
    page.get_by_role("link", name="on", exact=True).click()
    expect(page.locator(":target")).to_have_text("Second part")


def test_without_scripts_the_pictures_and_maths_remain(sample, visit):
    page = visit(sample / "one.html", java_script_enabled=False).page
    expect(page.locator("figure img")).to_be_visible()
    expect(page.locator("math msup")).to_be_visible()


def test_a_dark_page_prints_on_white_without_buttons(sample, visit):
    page = ready(visit(sample / "one.html", color_scheme="dark")).page
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("button:visible, nav:visible")).to_have_count(0)


@pytest.mark.parametrize("edition, opens", [("site", False), ("teacher", True)])
def test_only_the_teachers_page_prints_what_is_folded(sample, visit, edition, opens):
    page = ready(visit(sample.with_name(edition) / "one.html")).page
    is_open = "document.querySelector('details').open"
    page.evaluate(f"addEventListener('beforeprint', () => (window.printed = {is_open}))")
    page.pdf()
    assert page.evaluate("window.printed") is opens
    assert not page.evaluate(is_open)


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_timeline_of_the_teachers_copy_scrubs(course, visit, path):
    tab = ready(visit(course / f"{path.stem}.html"))
    assert len(tab.widgets()) == tab.page.locator("figure.scene").count()
    for widget in tab.widgets():
        if widget.steps:
            pictures = set()
            for step in (0, widget.steps // 2, widget.steps):
                widget.set_step(step)
                pictures.add(widget.picture())
            assert len(pictures) > 1, widget.text
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
