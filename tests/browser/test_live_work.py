"""A reader's work on the live site, tried on one tiny lesson."""

import json
import os
import re
import shutil
from contextlib import ExitStack
from unittest.mock import patch

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from teachkit import widgets
from teachkit.course.browser.stamp import stamped
from teachkit.course.export import export
from teachkit.course.run import read_notebook, run_notebook
from teachkit.language import current_language
from tests.browser.lab import PANEL, PATIENCE, write_notebook
from tests.browser.site import NGINX, Lite, Visitor, behind_nginx, holding_python, serving
from tests.browser.test_ahead import STEP
from tests.conftest import unavailable
from tests.running import NOTEBOOKS
from tests.russian import english_in

pytestmark = pytest.mark.slow

IMPORTS = """\
from teachkit import set_language, widgets
from teachkit.exercises.lesson01 import exercises
set_language("en")"""
CELLS = [
    new_markdown_cell("# Tiny\nA lesson with a mistaek.", id="title"),
    new_code_cell(IMPORTS, id="imports"),
    new_code_cell("layer_three = ...", id="x", metadata={"exercise": "lesson01.layer_three"}),
    new_code_cell("exercises.layer_three.check(layer_three)", id="check-x"),
    new_code_cell("def flood(maze): ...", id="y", metadata={"exercise": "lesson01.flood"}),
    new_code_cell("exercises.flood.check(flood)", id="check-y"),
    new_code_cell("editor = widgets.MazeEditor('S...T')\neditor", id="e"),
    new_code_cell("exercises.progress()", id="progress"),
]
RUSSIAN = [
    new_markdown_cell("# Крошка\n## Первая часть", id="title"),
    new_code_cell(IMPORTS.replace('"en"', '"ru"'), id="imports"),
    *CELLS[2:-1],
    new_code_cell("exercises.progress()  # итоги", id="progress"),
]
# As 6a90f8a's page saved it, with one cell that this lesson no longer has.
RELEASED_WORK = {
    "cells": {
        "lesson01.layer_three": "layer_three = 12",
        "gone": "from teachkit.widgets.play import Play\nprint(Play.__name__, 'is kept')",
    },
    "widgets": {
        "e/0": {
            "settings": {"size": 9, "walls": 8, "seed": 0},
            "puzzle": {"maze": "S.#.T"},
            "first": 2084699494,
            "link": "play.html#v1.eNpVzLEKgCAUheF3Oa0ijeXe2FQvEHiRC6aSNwKjd0_bWs93-G9cbB0JDOat0GR"
            "Z4gGFmIRjyDA39rpXXrTWKx6FTCIc3GeZm40K1-Z9XYbGZGH6ekxnKZ5-ia4lnhfZTCVn",
        }
    },
    "done": {"layer_three": "passed"},
}
CACHED = """\
from functools import cache
@cache
def deeper(n): return 1 + min(deeper(n + step) for step in (1, 2))
def flood(maze): return deeper(0)"""
CRASHING = f"import sys\nsys.setrecursionlimit(10**6)\n{CACHED}"
KEPT_OFFLINE = """async () =>
    (await (await caches.open("keys-and-lights")).keys()).map((it) => it.url)"""
NOTE_ASKING = "navigator.storage.persist = async () => (window.askedToPersist = true)"


@pytest.fixture(scope="module")
def site(once):
    def build(folder):
        for code, cells in ("en", CELLS), ("ru", RUSSIAN):
            (folder / code).mkdir()
            for name in "tiny", "twin":
                write_notebook(folder / code / f"{name}.ipynb", cells)
        with patch("teachkit.course.export.shipped_lessons", lambda: folder / current_language()):
            export(folder / "a" / "course", live=True)
        return folder / "a" / "course"

    return once("tiny site", build)


@pytest.fixture(scope="module")
def quick_site(site, compiled, tmp_path_factory):
    return compiled(shutil.copytree(site, tmp_path_factory.mktemp("quick") / "a" / "course"))


@pytest.fixture(scope="module")
def computer(chromium, site):
    with serving(site) as server, holding_python(chromium, server.address) as tab:
        yield tab


@pytest.fixture
def visit(chromium, quick_site, computer):
    """`visit()` is a tab with empty storage. It agrees to each question, noted in `asked`."""
    tabs = []

    def visit(address=None, kind=Visitor, opener=computer):
        address = address or servers.enter_context(serving(quick_site)).address
        tabs.append(tab := kind(chromium, address, opener=opener))
        tab.asked = []
        tab.page.on("dialog", lambda it: (tab.asked.append(it.message), it.accept()))
        tab.page.add_init_script(NOTE_ASKING)
        return tab

    with ExitStack() as servers:
        yield visit
    for tab in tabs:
        tab.close()
    assert [it for tab in tabs for it in tab.requests + tab.errors] == []


@pytest.fixture
def nginx(site):
    if not NGINX.exists():
        unavailable("no nginx: install Debian's")
    with behind_nginx(site) as server:
        yield server


def cell(tab, key):
    return tab.page.locator(f"""[data-cell*='"key": "{key}"']""")


def add_cell(tab, above):
    above.get_by_role("button", name="+ Code").click()
    added = above.locator("xpath=following-sibling::div[1]")
    expect(added.locator(".cm-content")).to_be_focused()
    return added


def progress_on_the_index(tab):
    index = tab.page.context.new_page()
    index.goto(tab.address + "index.html")
    words = index.locator("[data-page='tiny.ipynb']").inner_text()
    index.close()
    return words


def test_a_drag_is_answered_before_python_has_loaded_and_goes_on_when_it_has(visit):
    tab, held = visit(), []
    page = tab.page
    page.context.route("**/worker.js", lambda route: held.append(route))
    page.goto(tab.address + "tiny.html")
    while not held:
        page.wait_for_timeout(50)
    widget, real = tab.widget(), widgets.MazeEditor("S...T")
    seed, caption = widget.handle("seed"), widget.root.locator(".tk-caption")

    def caption_at(value):
        real.by_id["seed"].value = int(value)
        return real.player.shown.caption

    seed.press("ArrowRight")
    expect(caption).to_have_text(caption_at(1))
    seed.evaluate("(it) => it.scrollIntoView({ block: 'center' })")
    box = seed.bounding_box()
    page.mouse.move(box["x"] + 8, y := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, y, steps=5)
    expect(caption).to_have_text(caption_at(3))  # the nearest that the page has
    expect(widget.root).to_contain_text("when Python has loaded")

    held.pop().continue_()
    page.context.unroute("**/worker.js")
    tab.ready()
    expect(caption).to_have_text(caption_at(halfway := seed.input_value()))
    expect(widget.root).not_to_contain_text("when Python has loaded")
    page.mouse.move(box["x"] + 0.8 * box["width"], y)
    page.mouse.up()
    assert 3 < int(halfway) < int(last := seed.input_value())
    expect(caption).to_have_text(caption_at(last))

    # The page's own Python works ahead too.
    ahead = add_cell(tab, cell(tab, "e"))
    tab.write(ahead, "from teachkit.figures import ahead\nahead.SLICE = 1e9\n'no hurry'")
    ahead.get_by_role("button", name="Run").click()
    expect(ahead.locator(".outputs")).to_contain_text("no hurry")
    page.evaluate(
        """() => document.querySelector("figure").model.on("msg:custom", ({ ahead }) => {
            if (ahead?.scene) window.made = [...(window.made ?? []), ahead.value];
        })"""
    )
    widget.handle("walls").focus()
    page.wait_for_function("window.made?.includes(7)")
    before = int(widget.player.get_attribute("data-drawn"))
    with widget.redrawn():
        assert widget.handle("walls").evaluate(STEP, 7)["drawn"] == str(before + 1)
    real.by_id["walls"].value = 7

    # The scenes that the page shipped are not those of the saved work.
    page.context.route("**/worker.js", lambda route: held.append(route))
    page.reload()
    expect(page.locator(".live-touched")).to_be_visible()
    expect(seed).to_be_disabled()
    while not held:
        page.wait_for_timeout(50)
    held.pop().continue_()
    expect(tab.ready().widget().handle("seed")).to_have_value(last)
    expect(caption).to_have_text(real.player.shown.caption)


def test_a_reader_who_changes_language_keeps_the_lesson_and_their_work(chromium, site):
    with serving(site) as server:
        tab = Visitor(chromium, server.address, (390, 844), has_touch=True).go("tiny.html")
        page = tab.page
        assert "✓" in tab.check("layer_three", "layer_three = 12")
        tab.widget().click("maze", (0, 2))
        tab.run(cell(tab, "imports"), f"{IMPORTS}\nmine = 1")
        page.locator("body[data-offline=ready]").wait_for()
        assert not [name for name, _ in server.sent if name.startswith("catalogues")]
        assert not [it for it in page.evaluate(KEPT_OFFLINE) if "/ru/" in it]

        page.get_by_role("link", name="Русский").click()
        page.wait_for_url("**/ru/tiny.html")
        tab.ready().page.locator("body[data-offline=ready]").wait_for()
    page.reload()  # with no server
    tab.ready()
    assert page.locator("html").get_attribute("lang") == "ru"
    assert "✓" in tab.verdict("layer_three") and "mine = 1" in cell(tab, "imports").inner_text()
    assert "# итоги" in cell(tab, "progress").inner_text()
    expect(page.locator("textarea")).to_be_hidden()
    tab.widget().root.locator("[data-control=text] button").click()
    expect(page.locator("textarea")).to_have_value(re.compile(r"S\.#\.T"))
    tab.press(tab.exercise("flood"), "Подсказка")
    expect(page.locator(".live-help").last).to_contain_text("нажмите «Подсказка»")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    labels = page.eval_on_selector_all(
        "[aria-label], [title], [placeholder]",
        "(all) => all.map((it) => [it.ariaLabel, it.title, it.placeholder].join(' '))",
    )
    shown = "\n".join([page.inner_html("body"), *labels])
    assert set(english_in(shown)) == {"English"}
    assert "/ru/play.html#" in page.locator(".live-link a").get_attribute("href")
    assert tab.errors == []
    tab.close()


def test_a_link_opens_in_either_language(visit):
    tab = visit().go("ru/" + widgets.MazeEditor("S.#.T").link())
    assert english_in(tab.widget().root.inner_text()) == []
    tab.page.get_by_role("link", name="English").click()
    tab.page.wait_for_url("**/course/play.html#*")
    assert "No route" in tab.ready().widget().text


def test_jupyterlite_has_russian_menus_and_slides_and_brings_the_english_answers(visit):
    lite = visit(kind=Lite).open("tiny.ipynb", kernel=False)
    lite.type({"x": "layer_three = 12"})
    lite.command("docmanager:save")
    lite.page.goto(lite.address + "ru/tiny.html")
    lite.page.get_by_role("link", name="Открыть в JupyterLite").click()
    lite._wait("window.jupyterapp && !location.search")
    lite.shows("ru/tiny.ipynb")
    expect(lite.page.locator(".jp-Notebook:visible")).to_contain_text("layer_three = 12")
    assert lite.sources()[:2] == [it.source for it in RUSSIAN[:2]]
    expect(lite.page.locator("#jp-MainMenu")).to_contain_text("Файл")
    lite.wait_until_ready()
    lite.page.get_by_role("button", name="Показать слайды").click()
    lite.page.locator(".tk-slide-bar[aria-busy=false]").wait_for()
    assert lite.problems() == [] and english_in(lite.widget().root.inner_text()) == []
    expect(lite.page.get_by_label("Закончить показ (Esc)")).to_be_attached()
    tools = lite.page.context.new_cdp_session(lite.page)
    tools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "и", "code": "KeyB"})
    expect(lite.page.locator(".tk-blank")).to_be_attached()


def test_released_work_opens_and_a_verdict_belongs_to_the_code_that_earned_it(visit, tmp_path):
    tab = visit()
    tab.page.goto(tab.address + "index.html")
    saved = ["keys-and-lights v1 /a/course/ tiny.ipynb", json.dumps(RELEASED_WORK)]
    tab.page.evaluate("(saved) => localStorage.setItem(...saved)", saved)
    tab.go("tiny.html")
    assert "✓" in tab.verdict("layer_three") and "No route" in tab.widgets()[-1].text
    assert "Play is kept" in tab.page.inner_text(".live-own")
    assert not tab.page.evaluate("window.askedToPersist")

    def downloaded(key):
        notebook = read_notebook(tab.download(tmp_path / "mine.ipynb"))
        nbformat.validate(notebook)
        return str(next(it.outputs for it in notebook.cells if it.id == key))

    for broken in (
        "layer_three = 11 steps",
        "1/0",
        "layer_three = 12\n1/0",
        "layer_tree = 12",
        "layer_three = twelve",
        "# nothing",
    ):
        assert "✓" in tab.check("layer_three", "layer_three = 12")
        assert "✓" not in tab.check("layer_three", broken), broken
        assert "0 of 5" in cell(tab, "progress").inner_text(), broken
    assert "0 of 2" in progress_on_the_index(tab) and "✓" not in downloaded("check-x")
    assert tab.page.evaluate("window.askedToPersist")

    assert "✓" in tab.check("layer_three", "layer_three = 12")
    assert "✓" in downloaded("check-x") and "✓" in downloaded("progress")
    assert "1 of 2" in progress_on_the_index(tab)
    tab.write(tab.exercise("layer_three"), "layer_three = 11")  # and not checked
    assert "✓" not in tab.verdict("layer_three") + downloaded("check-x") + downloaded("progress")
    assert "0 of 2" in progress_on_the_index(tab)

    assert "✓" in tab.check("layer_three", "layer_three = 12")
    tab.exercise("layer_three").get_by_role("button", name="Start afresh").click()
    expect(cell(tab, "check-x")).to_contain_text("Not done yet")

    helper = add_cell(tab, cell(tab, "imports"))
    tab.run(helper, "side = 3")
    assert "✓" in tab.check("layer_three", "layer_three = 4 * side")
    tab.run(helper, "side = 2")
    assert "✗" in tab.verdict("layer_three")
    tab.run(helper, "side = 3")
    tab.press(helper, "Delete")
    assert "✓" not in tab.verdict("layer_three")


def test_code_that_ends_python_gets_a_message_and_is_not_run_again_unasked(visit):
    tab = visit(opener=None).go("tiny.html")  # code that is not yet optimised uses more stack
    workers = []
    tab.page.on("worker", workers.append)
    assert "Stopped" in tab.check("flood", "def flood(maze):\n    while True: pass")
    tab.press(tab.exercise("flood"), "Hint")
    expect(tab.page.locator(".live-help:not(:empty)")).to_contain_text("Hint 1")
    assert "RecursionError" in tab.check("flood", CACHED) and not workers
    assert "too deep" in tab.check("flood", CRASHING) and len(workers) == 1
    assert "✓" in tab.ready().check("layer_three", "layer_three = 12")

    endless = add_cell(tab, cell(tab, "imports"))
    tab.write(endless, "while True: pass")
    endless.get_by_role("button", name="Run").click()
    tab.page.get_by_role("button", name="Stop it").click()
    expect(endless).to_contain_text("Stopped", timeout=PATIENCE * 1000)
    tab.go("tiny.html")
    assert len(workers) == 3 and "setrecursionlimit" in tab.exercise("flood").inner_text()
    assert "not been run" in tab.verdict("flood") and "not been run" in endless.inner_text()
    assert "✓" in tab.verdict("layer_three")
    assert "✗" in tab.check("flood", "def flood(maze): return {}")
    assert tab.run(endless, "6 * 7").strip() == "42"


def test_an_added_cell_sees_the_widgets_above_and_work_moves_to_another_device(visit, tmp_path):
    phone = visit().go("tiny.html")
    phone.check("layer_three", "layer_three = 12")
    phone.widgets()[-1].click("maze", (0, 2))
    last = "print('last sees', painted)"
    phone.write(add_cell(phone, cell(phone, "e")), last)
    phone.run(add_cell(phone, cell(phone, "e")), "painted = str(editor.maze)")
    assert "last sees S.#.T" in phone.page.inner_text("main")
    path = phone.download(tmp_path / "mine.ipynb")
    run_notebook(notebook := read_notebook(path), path)
    assert "✓ Right" in str(notebook) and "last sees S.#.T" in str(notebook)
    phone.press(cell(phone, "e"), "Start afresh")
    expect(phone.page.locator("main")).to_contain_text("last sees S...T")

    laptop = visit().go("tiny.html")
    laptop.check("layer_three", "layer_three = 5")
    laptop.check("flood", "def flood(maze): return 'only here'")
    bad = {
        "cut": path.read_bytes()[:500],
        "empty": b"",
        "list": b"[]",
        "other": write_notebook(tmp_path / "other", ["x = 1"]).read_bytes(),
    }
    for name, data in bad.items():
        (tmp_path / name).write_bytes(data)
        assert "not loaded" in laptop.load(tmp_path / name) and laptop.asked == []
    # The file has been through JupyterLab, and through an editor that adds a byte order mark.
    notebook.cells += [new_markdown_cell("A note"), new_code_cell("print('from the lab')")]
    path.write_text(nbformat.writes(notebook), encoding="utf-8-sig")
    for _ in range(2):
        laptop.load(path)
        text = laptop.page.inner_text("main")
        assert "last sees S.#.T" in text and "from the lab" in text and "only here" in text
        assert "✓" in laptop.verdict("layer_three") and len(laptop.asked) == 1
        expect(laptop.page.locator(".live-own")).to_have_count(3)


def test_behind_a_stock_nginx_a_page_starts_and_then_needs_no_network(visit, nginx, tmp_path):
    tab = visit(nginx.address).go("tiny.html")
    tab.page.locator("body[data-offline=ready]").wait_for()
    nginx.terminate()
    nginx.wait()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    assert "✓" in tab.go("tiny.html").check("layer_three", "layer_three = 12")
    tab.widgets()[-1].click("maze", (0, 2))
    assert "ModuleNotFoundError" in tab.run(add_cell(tab, cell(tab, "e")), "import galois")
    assert "layer_three = 12" in tab.download(tmp_path / "mine.ipynb").read_text(encoding="utf-8")


# Files as 6a90f8a's JupyterLite kept them, in one database for the whole host.
SHARE = """(files) => new Promise((resolve) => {
    const opening = indexedDB.open("keys-and-lights students");
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("files");
        for (const it of files) store.put({ name: it.path.split("/").at(-1), ...it }, it.path);
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""
READ = """async (path) =>
    (await jupyterapp.serviceManager.contents.get(path, { content: true })).content"""


def correct(site, name):
    notebook = read_notebook(path := site / "lab" / "files" / name)
    notebook.cells[0].source = notebook.cells[0].source.replace("mistaek", "correction")
    nbformat.write(stamped(notebook), path)
    os.utime(path, (later := path.stat().st_mtime + 5, later))


def test_jupyterlite_keeps_each_course_apart_and_brings_its_corrections(visit, nginx):
    lite = visit(nginx.address, Lite)
    other = shutil.copytree(nginx.site, nginx.site.with_name("other"))
    old = nbformat.v4.new_notebook(
        cells=CELLS, metadata={"kernelspec": {"name": "python", "display_name": "Python"}}
    )
    old = json.loads(json.dumps(old).replace("layer_three = ...", "layer_three = 7"))
    files = [
        {"path": "notes", "type": "directory", "format": "json", "content": None},
        {"path": "notes/a.txt", "type": "file", "format": "text", "content": "мои"},
        {"path": "tiny.ipynb", "type": "notebook", "format": "json", "content": old},
    ]
    lite.page.goto(lite.address + "index.html")
    lite.page.evaluate(SHARE, files)

    lite.open("tiny.ipynb")
    assert "layer_three = 7" in lite.sources() and lite.page.evaluate(READ, "notes/a.txt") == "мои"
    lite.type({"x": "layer_three = 12", "y": CACHED})
    lite.run_all()
    shown = lite.page.inner_text(".jp-Notebook")
    assert "✓ Right" in shown and "RecursionError" in shown

    endless = {"cell_type": "code", "source": "while True: pass"}
    lite.page.evaluate(f"(cell) => void {PANEL}.model.sharedModel.insertCell(1, cell)", endless)
    lite.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    lite._wait(f"{PANEL}.sessionContext.session.kernel.status === 'busy'")
    lite.page.locator("[data-command='notebook:interrupt-kernel']").click()
    lite.page.locator(".jp-Dialog .jp-mod-accept").click()
    lite.wait_until_idle()

    lite.command("docmanager:save")
    assert lite.page.evaluate("window.askedToPersist")
    lite.command("docmanager:open", path="twin.ipynb")
    lite.shows("twin.ipynb")
    lite.command("docmanager:save")
    update = lite.page.get_by_role("button", name="Update", exact=True)
    assert update.count() == 0

    for name in "tiny.ipynb", "twin.ipynb":
        correct(nginx.site, name)
    lite.open("twin.ipynb", kernel=False)
    expect(lite.page.locator(".jp-Notebook:visible")).to_contain_text("a correction")
    lite.command("docmanager:open", path="tiny.ipynb")
    lite.shows("tiny.ipynb")
    before = lite.sources()
    update.click()
    expect(lite.page.locator(".jp-Notebook:visible")).to_contain_text("a correction")
    assert "mistaek" in before[0] and lite.sources()[-8:] == before[1:]
    kept = lite.page.evaluate(READ, "tiny-before-update-1.ipynb")
    assert [it["source"] for it in kept["cells"]] == before

    lite.address = lite.address.replace("a b", other.name)
    assert "layer_three = 7" in lite.open("tiny.ipynb").sources()


def test_a_lesson_saved_by_the_released_jupyterlite_is_known_and_brought_up_to_date(
    visit, released
):
    name = "00_start_here.ipynb"
    old, new = read_notebook(released("6a90f8a") / "notebooks" / name), read_notebook(NOTEBOOKS[0])
    tab = visit()
    tab.page.goto(tab.address + "index.html")
    judge = """async ([theirs, lesson, name]) => {
        const { compare, fetchUnstamped, merged } = await import("./live/notebook.js");
        const work = compare(theirs, lesson, (await fetchUnstamped())[name]);
        return [work.behind, work.untouched, merged(lesson, work).cells.map((it) => it.source)];
    }"""
    sources = [it.source for it in new.cells]
    assert tab.page.evaluate(judge, [old, new, name]) == [True, True, sources]
    kept, corrected = old.cells[:2]
    assert kept.source == sources[0] and corrected.source != sources[1]
    kept.source, corrected.source = "моё", "mine too"
    expected = ["моё", sources[1], "mine too", *sources[2:]]
    assert tab.page.evaluate(judge, [old, new, name]) == [True, False, expected]
