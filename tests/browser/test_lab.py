"""`teachkit lab` as a reader meets it."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lesson, Tab, running_lab
from tests.browser.sample import LAMPS


def test_opens_at_the_first_page_with_no_news_prompt(lab):
    lesson = Lesson(lab.browser)
    lesson.page.goto(f"http://127.0.0.1:{lab.port}/?token={lab.token}")
    lesson.wait_until_ready()
    expect(lesson.page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text("00_start_here.ipynb")
    assert "Jupyter news" not in lesson.page.inner_text("body")
    assert lesson.requests == []
    lesson.close()


@pytest.mark.slow
def test_in_russian_the_menus_the_lessons_and_the_slide_show_are_russian(chromium):
    with running_lab(chromium, "--lang", "ru") as lab:
        lesson = lab.open("00_start_here.ipynb", run=False, own_tab=True)
        expect(lesson.find("#jp-MainMenu")).to_contain_text("Файл")
        expect(lesson.find("h1")).to_contain_text("С чего начать")
        expect(lesson.find("[data-command='teachkit:present']")).to_contain_text("слайды")
        lesson.close()


def test_asks_a_visitor_for_the_token(lab):
    tab = Tab(lab.browser)
    tab.page.goto(f"http://127.0.0.1:{lab.port}/lab")
    assert "/login" in tab.page.url
    tab.close()


def test_a_saved_lesson_reopens_with_pictures_and_comes_alive_again(lab, open_lesson):
    lesson = lab.open([LAMPS, "Lamps()", "import ipywidgets\nipywidgets.IntSlider()"])
    lesson.widget().slide("size")
    lesson.widget().click("lamps", (1, 3))
    assert "4 lamps, clicked (1, 3)" in lesson.widget().text
    lesson.command("docmanager:save")
    name = lesson.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    lesson.close()
    saved = (lab.folder / name).read_text(encoding="utf-8")
    assert "image/png" in saved and "widget-view" not in saved

    again = open_lesson(name, run=False, own_tab=True)
    expect(again.page.locator(".jp-RenderedImage img")).to_be_visible()
    assert "model not found" not in again.page.inner_text("body")
    again.run_all()
    assert "3 lamps" in again.widget().text
    assert again.problems() == []
