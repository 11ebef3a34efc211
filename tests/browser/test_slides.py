"""The slide show, on a small notebook. test_lessons.py shows the real slides."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.lab import SMALLEST_ZOOM
from tests.browser.sample import LAMPS


def kind(name):
    return {"slideshow": {"slide_type": name}}


CELLS = [
    new_code_cell(LAMPS, metadata=kind("skip")),
    new_markdown_cell("# Title", metadata=kind("slide")),
    new_markdown_cell("Long prose", metadata=kind("skip")),
    new_code_cell("answer = 6"),
    new_code_cell("print(answer * 7)"),
    new_markdown_cell("## Widget", metadata=kind("slide")),
    new_code_cell("Lamps()"),
    new_markdown_cell("## Question", metadata=kind("slide")),
    new_markdown_cell("Reveal", metadata=kind("fragment")),
    new_markdown_cell("## Too much\n" + "line\n\n" * 80, metadata=kind("slide")),
]


@pytest.fixture(scope="module")
def lesson(lab):
    lesson = lab.open(CELLS, run=False)
    lesson.page.keyboard.press("F5")
    lesson.page.locator(".tk-slide-bar[aria-busy=false]").wait_for()
    lesson.wait_until_drawn()
    yield lesson
    assert lesson.problems() == [] and lesson.requests == []
    lesson.close()


def go(lesson, number):
    """Go to a slide with the clicker alone, and return its text."""
    for key in ["PageUp"] * 5 + ["PageDown"] * (number - 1):
        lesson.page.keyboard.press(key)
    assert lesson.slide_state()["number"] == number
    return lesson.page.inner_text(".tk-slides")


def test_one_key_runs_the_cells_and_leaves_out_what_is_skipped(lesson):
    text = go(lesson, 1)
    assert "Title" in text and "answer = 6" in text and "42" in text
    assert "Long prose" not in text and "Explorer" not in text and "Widget" not in text


def test_an_edit_runs_the_rest_of_the_slide_and_stays_on_it(lesson):
    go(lesson, 1)
    lesson.page.locator(".cm-line", has_text="answer = 6").click()
    lesson.page.keyboard.type(".5")
    lesson.page.keyboard.press("Shift+Enter")
    expect(lesson.page.locator(".tk-on-slide .jp-OutputArea-output")).to_have_text("45.5")
    assert lesson.slide_state()["number"] == 1


def test_a_widget_shows_without_its_code_and_follows_the_mouse(lesson):
    assert "Lamps()" not in go(lesson, 2)
    widget = lesson.widget()
    widget.click("lamps", (1, 1))
    assert "clicked (1, 1)" in widget.text
    track = widget.handle("size").bounding_box()
    widget.handle("size").hover()
    lesson.page.mouse.down()
    lesson.page.mouse.move(track["x"] + track["width"] * 0.75, track["y"] + 5)
    lesson.page.mouse.up()
    expect(widget.root).to_contain_text("5 lamps")


@pytest.mark.parametrize("control", [".tk-range", ".tk-scrub", ".tk-stage", ".tk-back"])
def test_the_clicker_works_after_touching_a_control_and_does_not_move_it(lesson, control):
    go(lesson, 2)
    widget = lesson.widget()
    widget.root.locator(control).click()
    before = widget.handle("size").input_value(), widget.step
    lesson.page.keyboard.press("PageDown")
    assert lesson.slide_state()["title"] == "Question"
    lesson.page.keyboard.press("PageUp")
    assert (widget.handle("size").input_value(), widget.step) == before


def test_a_fragment_waits_for_the_next_click(lesson):
    answer = lesson.page.locator(".jp-Cell", has_text="Reveal")
    go(lesson, 3)
    expect(answer).to_have_css("opacity", "0")
    lesson.page.keyboard.press("PageDown")
    expect(answer).to_have_css("opacity", "1")


def test_only_the_overfull_slide_is_reported(lesson):
    go(lesson, 1)
    slides = list(lesson.slides())
    assert [slide["overflows"] for slide in slides] == [False] * 4 + [True]
    assert [slide["zoom"] >= SMALLEST_ZOOM for slide in slides] == [True] * 4 + [False]
    assert [slide["excess"][1] > 720 for slide in slides] == [False] * 4 + [True]


def test_stray_keys_leave_the_notebook_alone_and_escape_returns_to_it(lesson):
    go(lesson, 3)
    for key in "addxb":
        lesson.page.keyboard.press(key)
    expect(lesson.page.locator(".tk-blank")).to_have_count(1)
    lesson.page.keyboard.press("Escape")
    expect(lesson.page.locator(".jp-Cell:visible")).to_have_count(len(CELLS))
    lesson.page.keyboard.press("Shift+F5")
    lesson.page.locator(".tk-slide-bar").wait_for()
    assert lesson.slide_state()["title"] == "Question"
