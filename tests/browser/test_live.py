"""The live pages and JupyterLite, served from a sub-path."""

import gzip
import json
import os
import shutil
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from teachkit import widgets
from teachkit.course.browser.downloads import fetch
from teachkit.course.export import write_site
from teachkit.course.homework.assign import assign
from teachkit.course.homework.mark import mark
from teachkit.course.run import read_notebook
from tests.browser.fitting import PHONE, cut_off
from tests.browser.lab import PANEL, PATIENCE, Widget
from tests.browser.site import Lite, Visitor, holding_python, serving
from tests.homework.students import send, solved
from tests.running import NOTEBOOKS, as_exported, with_solutions

pytestmark = pytest.mark.slow

SECOND = "02_keys_change_the_state"
AXE = {"axe-core": ["4.14.1", "8a7cff07b056dfd64e64fac7a6c906a0d41c0be685b9f7a1b86472ab8d40a7d9"]}
WITH_CODE = [path for path in NOTEBOOKS if path.stem != "glossary"]
each_lesson = pytest.mark.parametrize("path", WITH_CODE, ids=lambda path: path.stem)

# Seeds, wide masks, large counts and galois: what 32-bit integers or another numpy could spoil.
PROBE = """
import galois, numpy as np
from teachkit.lights import *
from teachkit.maze import *
big = collect_maze(41, keys=26, robots=4, seed=1)
room = Maze.parse("a...b..c.d/..e...f..g/h..@..i..j/.k..l...m./n...o.p..q/..r...s.t.")
five, GF = Game.grid(5, 5), galois.GF(3)
A = Game.grid(4, 4, states=3).matrix
facts = [
    str(homework_maze("Лена", 40)), collect(big).moves, collect(room).steps,
    escape(escape_maze(31, keys=18, seed=2)).steps, int(distances(escape_maze(21, keys=5)).sum()),
    five.scramble("Ada", presses=12).tolist(), Game.grid(4, 4).fewest_presses_histogram(),
    Game.grid(39, 39).solve(1).minimum, Game.grid(5, 5, states=6).solve(1).count,
    Game.grid(7, 7, "ring", states=97).scramble(3).tolist(), nullity(199, 199),
    cheapest_tour(Town(1, game=five)).cost,
    GF(A).row_reduce().tolist(), GF(A).null_space().tolist(),
    galois.GF(2)(five.matrix).null_space().tolist(), (GF(A) @ GF(A)).tolist(),
]
"""


@pytest.fixture(scope="module")
def site(once, runs_of):
    def build(folder):
        (site := folder / "a b" / "course").mkdir(parents=True)
        write_site(site, {"en": as_exported(runs)}, {}, answers=False, live=True)
        return site

    if built := os.environ.get("TEACHKIT_SITE"):  # one that is built already, to save time
        return Path(built)
    runs = runs_of(NOTEBOOKS)
    return once("site", build)


@pytest.fixture(scope="module")
def quick_site(site, once, compiled):
    return once("quick site", lambda it: compiled(shutil.copytree(site, it / "a b" / "course")))


@pytest.fixture(scope="module")
def server(quick_site):
    with serving(quick_site) as server:
        yield server


@pytest.fixture(scope="module")
def computer(chromium, server):
    with holding_python(chromium, server.address) as tab:
        yield tab


@pytest.fixture
def own_server(quick_site):
    """With its own port comes empty storage."""
    with serving(quick_site) as server:
        yield server


@pytest.fixture
def tab(chromium, own_server, computer):
    tab = Visitor(chromium, own_server.address, opener=computer)
    yield tab
    tab.close()
    assert tab.requests == [] and tab.errors == []


@pytest.fixture(scope="module")
def phone(chromium, server):
    """One for all the tests, so that Python is fetched and compiled once."""
    with holding_python(chromium, server.address, **PHONE, service_workers="block") as opener:
        yield Visitor(chromium, server.address, opener=opener)


@pytest.mark.xdist_group("live lessons")
@each_lesson
def test_a_live_lesson_runs_on_a_phone_and_every_worked_solution_passes(phone, path):
    phone.errors.clear()
    tab = phone.go(f"{path.stem}.html")
    assert tab.find("figure.scene:not([data-live])").count() == 0
    for figure in tab.find("figure:has(.tk-range:enabled)").all():
        slider = figure.locator("plain=.tk-range:enabled").first
        is_last = slider.input_value() == slider.get_attribute("max")
        with Widget(figure.locator("plain=.tk-widget")).redrawn():
            slider.press("ArrowLeft" if is_last else "ArrowRight")
    for cell in with_solutions(read_notebook(path)).cells:
        if label := cell.metadata.get("exercise"):
            assert "✓ Right" in tab.check(label.partition(".")[2], cell.source), label
    assert tab.find(".live-error, .tk-error:not(:empty)").all_inner_texts() == []
    assert cut_off(tab) == []
    assert tab.requests == [] and tab.errors == []


def test_a_first_visit_to_any_page_is_under_ten_megabytes_with_the_page(site):
    def served(path):
        return len(gzip.compress(path.read_bytes(), 6))

    names = json.loads((site / "live" / "first.json").read_text())
    needed = [site / "live" / it for it in names if not it.startswith("editor/")]  # that is later
    needed += site.glob("live/runtime/catalogues-*")  # for a reader of another language
    pages = [*site.glob("*.html"), *site.glob("ru/*.html")]
    assert {".wasm", ".whl"} <= {path.suffix for path in needed}
    assert sum(map(served, needed)) + max(map(served, pages)) < 10_000_000


def test_answers_agree_with_those_of_the_installed_course_and_axe_passes_the_pages(tab, own_server):
    tab.page.goto(tab.address + "index.html")
    assert faults_in_either_theme(tab.page) == []
    tab.go(f"{SECOND}.html").check("mask_acd", "mask_acd = 3")
    assert not [name for name, _ in own_server.sent if name.startswith("galois")]

    names = {}
    exec(PROBE, names)
    tab.page.get_by_role("button", name="+ Code").last.click()
    tab.page.locator(".live-own .cm-content").wait_for()
    shown = tab.run(tab.page.locator(".live-own"), PROBE + "import json\nprint(json.dumps(facts))")
    assert shown.strip() == json.dumps(names["facts"])
    assert faults_in_either_theme(tab.page) == []


@pytest.mark.xdist_group("live lessons")
def test_a_link_opens_its_puzzle_alone_in_a_frame_and_its_labels_stay_text(phone):
    tab = phone
    name = "<img src=x onerror=alert(1)>"
    link = widgets.GraphPlay([(name, "b"), ("b", "c")]).link()
    widget = tab.go(link).widget()
    tab.page.touchscreen.tap(*widget._middle("node 1", None))
    expect(widget.root).to_contain_text("All the lights are off")
    widget.root.get_by_role("button", name="Edges as text").tap()
    expect(widget.root.locator("textarea")).to_have_value(f"{name},b\nb,c\n")
    widget.root.locator("textarea").fill("x,y")
    widget.press("Load")
    assert tab.page.locator("img").count() == 0
    frame = tab.page.locator(".live-link input").last.input_value()
    tab.page.goto(tab.address + "index.html")
    tab.page.evaluate("(line) => (document.body.innerHTML = line)", frame)
    caption = tab.page.frame_locator("iframe").locator(".tk-caption")
    expect(caption).to_contain_text("2 lights", timeout=PATIENCE * 1000)
    assert tab.requests == [] and tab.errors == []


def test_without_python_a_page_says_so_and_still_replays(tab, site):
    tab.page.goto((site / f"{SECOND}.html").as_uri())
    expect(tab.page.locator(".live-bar")).to_contain_text("web server")
    tab.page.context.route("**/*.wasm", lambda route: route.abort())
    tab.page.goto(tab.address + f"{SECOND}.html")
    expect(tab.page.locator(".live-bar")).to_contain_text(
        "could not be loaded", timeout=PATIENCE * 1000
    )
    assert tab.page.locator(".tk-controls :is(button, select):enabled").count() == 0
    next(each for each in tab.widgets() if each.steps).set_step(1)
    tab.errors.clear()


def serious_faults(page, where):
    with tarfile.open(fetch("npm", AXE)["axe-core"]) as archive:
        page.evaluate(archive.extractfile("package/axe.min.js").read().decode())
    found = page.evaluate("(where) => axe.run(where)", where)["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [
        (each["id"], each["nodes"][0]["html"][:150], each["nodes"][0]["failureSummary"][:200])
        for each in serious
    ]


def faults_in_either_theme(page):
    faults = []
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        faults += serious_faults(page, "html")
    return faults


def test_a_screen_reader_hears_each_cell_and_axe_passes_the_widgets_in_jupyterlab(open_lesson):
    cells = ["from teachkit.widgets import *", "Play('10/00')", "MazeEditor('aSAT')", "Sandbox()"]
    lesson = open_lesson(cells)
    play, editor, _ = lesson.widgets()
    play.root.locator(".tk-stage").press("ArrowRight")
    heard = play.root.locator(".tk-spoken")
    for key, words in ("ArrowLeft", "row 0, column 0: on"), ("Enter", "row 0, column 0: off"):
        lesson.page.keyboard.press(key)
        expect(heard).to_contain_text(words)
    assert "door A at (0, 2)" in editor.root.locator(".tk-stage").get_attribute("aria-label")
    assert serious_faults(lesson.page, ".tk-widget") == []


@pytest.fixture(scope="module")
def one_lite(chromium, server, computer):
    lite = Lite(chromium, server.address, opener=computer).open("glossary.ipynb")
    yield lite
    lite.close()


@pytest.fixture
def lite(one_lite):
    """One JupyterLite and one kernel, emptied for each test: they take longer than a lesson."""
    one_lite.errors.clear()
    one_lite.page.evaluate(
        f"""async () => {{
            const {{ kernel }} = {PANEL}.sessionContext.session;
            await kernel.requestExecute({{ code: "%reset -f" }}).done;
        }}"""
    )
    return one_lite


def put_in_the_open_notebook(lite, name):
    lite.page.evaluate(
        f"""async (name) => {{
            const file = await jupyterapp.serviceManager.contents.get(name, {{ content: true }});
            const {{ sharedModel }} = {PANEL}.model;
            sharedModel.deleteCellRange(0, sharedModel.cells.length);
            sharedModel.insertCells(0, file.content.cells);
        }}""",
        name,
    )


@pytest.mark.xdist_group("lite lessons")
@each_lesson
def test_a_lesson_runs_in_jupyterlite_with_its_worked_solutions(lite, path):
    put_in_the_open_notebook(lite, path.name)
    cells = with_solutions(read_notebook(path)).cells
    answers = {cell.id: cell.source for cell in cells if "exercise" in cell.metadata}
    lite.type(answers)
    lite.run_all()
    assert lite.problems() == [] and lite.requests == []
    assert bool(lite.widgets()) == (path.stem != "contest")  # whose pictures need processes
    shown = lite.page.inner_text(".jp-Notebook")
    assert "<!--" not in shown
    if answers:
        assert f"{len(answers)} of {len(answers)} exercises done" in shown


def test_a_homework_sheet_is_done_in_jupyterlite_and_its_download_is_marked(
    chromium, own_server, computer, tmp_path
):
    (roster := tmp_path / "roster.csv").write_text("id\nada")
    assign(roster, tmp_path / "hw", ["2", "8"])
    sheet = send(solved(tmp_path / "hw", "ada"), tmp_path / "homework.ipynb")
    lite = Lite(chromium, own_server.address, opener=computer).open("glossary.ipynb", kernel=False)
    lite.command("filebrowser:activate")
    with lite.page.expect_file_chooser() as chooser:
        lite.page.locator(".jp-id-upload").click()
    chooser.value.set_files(sheet)
    lite.shows("homework.ipynb")
    lite.wait_until_ready()
    lite.run_all()
    assert lite.problems() == [] and lite.page.inner_text("#main").count("✓") == 4
    lite.command("docmanager:save")
    with lite.page.expect_download() as download:
        lite.command("docmanager:download")
    download.value.save_as(tmp_path / "inbox" / "sent.ipynb")
    lite.close()
    assert mark(tmp_path / "hw", tmp_path / "inbox")[0]["ada"].line.total == 16


def test_jupyterlite_presents_and_a_saved_notebook_reopens_with_its_pictures(
    chromium, own_server, computer
):
    lite = Lite(chromium, own_server.address, opener=computer).open("00_start_here.ipynb")
    lite.page.evaluate(f"{PANEL}.content.widgets[0].model.sharedModel.setSource('# Mine')")
    editor = {"cell_type": "code", "source": "widgets.MazeEditor('S...T')"}
    lite.page.evaluate(f"(cell) => void {PANEL}.model.sharedModel.addCell(cell)", editor)
    lite.present()
    lite.page.keyboard.press("Escape")
    lite.widget(-1).click("maze", (0, 2))
    painted = lite.widget(-1).root.locator(".tk-caption").inner_text()
    lite.widget(2).slide("rows")
    lite.command("docmanager:save")
    lite.open("00_start_here.ipynb")
    expect(lite.page.locator(".jp-Notebook h1").first).to_contain_text("Mine")
    expect(lite.page.locator(".jp-RenderedImage img")).to_have_count(5)
    assert "Loading widget" not in lite.page.inner_text(".jp-Notebook")
    lite.run_all()
    lite.widget(-1).press("Restore my work")
    assert painted in lite.widget(-1).text and lite.problems() == []
    lite.close()
