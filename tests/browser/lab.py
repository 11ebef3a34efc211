"""Drive a real `teachkit lab` in Chromium. Tests use the fixtures in conftest.py; a script can do:

with running_lab() as lab:
    lesson = lab.open(Path("notebooks/00_start_here.ipynb"))
    lesson.widget(0).slide("size", 2)
    lesson.page.screenshot(path="lesson.png")
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

from playwright.sync_api import expect, sync_playwright

# Seconds. Only a failing test waits this long, so it can suit a busy machine.
PATIENCE = int(os.environ.get("TEACHKIT_PATIENCE", 300))
NO_CHROMIUM = "no Chromium: put it on PATH, or set TEACHKIT_CHROMIUM to its full path"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
SMALLEST_ZOOM = 1.0  # Below this a slide cannot be read from the back of a room.
PANEL = "jupyterapp.shell.currentWidget"
# Playwright's own CSS visits every element in search of shadow trees, and a lesson has 50,000.
PLAIN_CSS = """{
    query: (root, selector) => root.querySelector(selector),
    queryAll: (root, selector) => [...root.querySelectorAll(selector)],
}"""

expect.set_options(timeout=PATIENCE * 200)


def find_chromium(light=False):
    """The `light` one is the same engine with no window round it, and opens a tab sooner."""
    names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    names = ["chromium-headless-shell"] * light + names
    if chosen := os.environ.get("TEACHKIT_CHROMIUM"):
        names = [chosen]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def running_chromium(light=False):
    executable = find_chromium(light)
    if executable is None:
        raise RuntimeError(NO_CHROMIUM)
    with sync_playwright() as playwright:
        playwright.selectors.register("plain", PLAIN_CSS)
        browser = playwright.chromium.launch(
            executable_path=executable, args=CHROMIUM_FLAGS, timeout=PATIENCE * 1000
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def running_lab(browser=None, *options):
    """Start `teachkit lab` on a temporary folder with fresh settings, and yield a `Lab`."""
    if browser is None:
        with running_chromium() as browser, running_lab(browser, *options) as lab:
            yield lab
        return

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        lab = Lab(browser, home / "мои lessons", free_port(), secrets.token_hex(16))
        environment = {
            **os.environ,
            "JUPYTER_TOKEN": lab.token,
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "IPYTHONDIR": str(home / "ipython"),
        }
        command = [sys.executable, "-m", "teachkit", "lab", str(lab.folder), "--no-browser"]
        command += [f"--port={lab.port}", "--ServerApp.port_retries=0"]
        command += ["--LabApp.expose_app_in_browser=True", *options]
        log = home / "server.log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            wait_for_server(server, log)
            yield lab
        finally:
            server.terminate()
            try:
                server.wait(60)
            except subprocess.TimeoutExpired:
                server.kill()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_server(server, log, sign=b"is running at"):
    deadline = time.monotonic() + PATIENCE
    while sign not in log.read_bytes():
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"the server did not start:\n{log.read_text(errors='replace')}")
        time.sleep(0.2)
    time.sleep(0.2)


class Tab:
    """A browser tab with no network. `requests` and `errors` record what it tried and threw."""

    def __init__(self, browser, viewport=(1280, 720), **options):
        self.requests = []
        self.errors = []
        size = {"width": viewport[0], "height": viewport[1]}
        self.page = browser.new_page(viewport=size, **options)
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.route(_is_remote, self._refuse)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _refuse(self, route):
        self.requests.append(route.request.url)
        route.abort()

    def viewport(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def find(self, selector):
        """As `page.locator` for CSS, and much quicker on a page with many pictures."""
        return self.page.locator(f"plain={selector}")

    def widgets(self):
        """Every widget in page order: an explorer with its controls, or a player on its own."""
        found = self.find(".tk-widget, .tk-player:not(.tk-widget *)")
        return [Widget(root) for root in found.all()]

    def widget(self, number=0):
        return self.widgets()[number]

    def close(self):
        self.page.context.close()


def _is_remote(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"


class Lab:
    """A running server. `folder` holds its copy of the lessons."""

    def __init__(self, browser, folder, port, token):
        self.browser = browser
        self.folder = folder
        self.port = port
        self.token = token
        self.spare = []  # tabs whose notebook has been closed

    def open(self, notebook, *, run=True, viewport=(1280, 720), own_tab=False, **options):
        """Open a name in `folder`, a copy of a Path, or a list of code cells; then Run All.

        The kernel is always new. JupyterLab takes longer to load than a lesson to run, so the tab
        may have shown another notebook, unless there are `options` for it or it is to be `own_tab`.
        """
        if isinstance(notebook, list):
            notebook = write_notebook(self.folder / f"{secrets.token_hex(4)}.ipynb", notebook).name
        elif isinstance(notebook, Path):
            (folder := self.folder / secrets.token_hex(4)).mkdir()
            notebook = f"{folder.name}/{shutil.copyfile(notebook, folder / notebook.name).name}"
        shared = not (own_tab or options)
        if shared and self.spare:
            lesson = self.spare.pop()
            lesson.viewport(*viewport)
            lesson.command("docmanager:open", path=notebook)
        else:
            # A new workspace each time, or JupyterLab would reopen the notebooks of earlier tabs.
            place = f"lab/workspaces/{secrets.token_hex(4)}/tree/{quote(notebook)}"
            lesson = Lesson(self.browser, viewport, **options)
            lesson.page.goto(f"http://127.0.0.1:{self.port}/{place}?token={self.token}")
        lesson.leave_in = self.spare if shared else None
        lesson.wait_until_ready()
        if run:
            lesson.run_all()
        return lesson


def write_notebook(path, cells):
    """Write a notebook of nbformat cells; a string stands for a code cell."""
    import nbformat

    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


class Lesson(Tab):
    """One notebook, open in JupyterLab."""

    leave_in = None  # a list of spare tabs, which this one joins when its notebook is closed

    def _wait(self, condition):
        self.page.wait_for_function(condition, polling=100)

    def wait_until_ready(self):
        self._wait(f"window.jupyterapp && {PANEL}?.context?.isReady")
        self._wait(f"{PANEL}.sessionContext.session?.kernel?.connectionStatus === 'connected'")
        self.wait_until_idle()
        self._wait("!document.getElementById('jupyterlab-splash')")
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def wait_until_idle(self):
        self._wait(f"{PANEL}.sessionContext.session.kernel.status === 'idle'")

    def command(self, name, **arguments):
        """Execute a JupyterLab command and wait for it to finish."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_drawn()

    def show(self, source, cell=1):
        """Put this code in a cell, run it, and return the page's first widget."""
        self.page.mouse.move(0, 0)
        self.page.evaluate(
            f"""([source, cell]) => {{
                const notebook = {PANEL}.content;
                notebook.deselectAll();
                notebook.activeCellIndex = cell;
                notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [source, cell],
        )
        self.command("notebook:run-cell")
        self.wait_until_drawn()
        return self.widget()

    def wait_until_drawn(self):
        """Wait until every widget view has been built and every player has drawn."""
        self.wait_until_idle()
        self._wait(
            """() => {
                const all = (selector) => [...document.querySelectorAll(selector)];
                const views = all('[data-mime-type="application/vnd.jupyter.widget-view+json"]');
                return views.every((view) => view.firstElementChild)
                    && all(".tk-widget").every((widget) => widget.querySelector(".tk-player"))
                    && all(".tk-player").every((player) => "version" in player.dataset);
            }"""
        )

    def problems(self):
        """The text of every error on the page: in cells, in widgets, or thrown by a script."""
        shown = self.find(
            ".tk-error, .jupyter-widgets-error-widget, .katex-error, mjx-merror, "
            '[data-mime-type="application/vnd.jupyter.stderr"], '
            '[data-mime-type="application/vnd.jupyter.error"]'
        )
        return [text for text in shown.all_text_contents() if text.strip()] + self.errors

    def theme(self, name):
        """Switch to "light" or "dark". The choice lasts as long as the server does."""
        theme = f"JupyterLab {name.title()}"
        self.command("apputils:change-theme", theme=theme)
        self._wait(f"document.body.dataset.jpThemeName === '{theme}'")
        self._wait("!document.getElementById('jupyterlab-splash')")

    def present(self):
        """Press the Present button, and wait until every cell has run."""
        self.find("[data-command='teachkit:present']").click()
        self.find(".tk-slide-bar[aria-busy=false]").wait_for()
        self.wait_until_drawn()
        self.page.keyboard.press("Home")

    def slide_state(self):
        """The slide on show. `excess` is the pixels by which it is too wide and tall at zoom 1."""
        return self.page.evaluate(
            """async () => {
                for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
                const bar = document.querySelector(".tk-slide-bar").dataset;
                const text = document.querySelector(".tk-on-slide").innerText;
                const box = document.querySelector(".tk-slides .jp-WindowedPanel-outer");
                const excess = [0, 0];
                if (bar.zoom < 1 || bar.overflows === "true") {
                    const style = box.style.cssText;
                    box.style.setProperty("--tk-scale", 1);
                    const parts = ".jp-OutputArea-output, .jp-RenderedMarkdown, .cm-scroller, pre";
                    const all = [box, ...box.querySelectorAll(`.tk-on-slide :is(${parts})`)];
                    const over = (it) => it.clientWidth && it.scrollWidth - it.clientWidth;
                    excess[0] = Math.max(...all.map(over));
                    excess[1] = box.scrollHeight - box.clientHeight;
                    box.style.cssText = style;
                }
                const { content } = jupyterapp.shell.currentWidget;
                return {
                    excess,
                    cell: content.widgets.find((it) => it.hasClass("tk-on-slide")).model.id,
                    number: Number(bar.slide),
                    of: Number(bar.slides),
                    zoom: Number(bar.zoom),
                    overflows: bar.overflows === "true",
                    title: text.trim().split("\\n")[0].slice(0, 60),
                };
            }"""
        )

    def slides(self):
        """Click through the show, yielding the state of each slide while it is on screen."""
        while True:
            state = self.slide_state()
            yield state
            if state["number"] == state["of"]:
                return
            self.page.keyboard.press("PageDown")

    def close(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        is_clean = not (self.errors or self.requests or self.find(".jp-Dialog").count())
        if self.leave_in is None or not is_clean:
            return super().close()
        self.page.mouse.move(0, 0)
        self.page.evaluate(f"{PANEL}.dispose()")
        self.leave_in.append(self)


class Widget:
    """An explorer or a lone player. `root`, `player` and the `frame` on show are locators."""

    def __init__(self, root):
        self.root = root
        self.page = root.page
        self.player = root.locator("xpath=(self::* | *)[contains(@class, 'tk-player')]")
        self.frame = self.player.locator("plain=.tk-frame:not(.tk-spare)")

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def steps(self):
        return int(self.player.get_attribute("data-steps"))

    @property
    def text(self):
        return self.root.inner_text()

    @contextmanager
    def redrawn(self):
        """Wait, after the block, until Python has sent a new scene and it has been drawn."""
        before = self.player.get_attribute("data-version")
        yield
        expect(self.player).not_to_have_attribute("data-version", before)

    def sliders(self):
        """The labels of the sliders that Python answers."""
        return self.root.locator("plain=.tk-Slider .tk-label").all_inner_texts()

    def handle(self, label):
        return self.root.locator("plain=.tk-controls, .tk-timeline").get_by_role(
            "slider", name=label, exact=True
        )

    def slide(self, label, by=1):
        """Move a slider by a number of notches, or to "min" or "max", and wait for the picture."""
        if by in ("min", "max"):
            keys = ["Home" if by == "min" else "End"]
        else:
            keys = ["ArrowRight" if by > 0 else "ArrowLeft"] * abs(by)
        handle = self.handle(label)
        for key in keys:
            end = "min" if key in ("Home", "ArrowLeft") else "max"
            if handle.input_value() == handle.get_attribute(end):
                return
            with self.redrawn():
                handle.press(key)

    def set_step(self, step):
        """Scrub the timeline to a step."""
        self.player.locator("plain=input[type=range]").fill(str(step))
        expect(self.player).to_have_attribute("data-step", str(step))

    def _middle(self, name, cell):
        """Where on the screen a named spot, or a (row, column) of a named grid, is."""
        kind = "data-grid" if cell else "data-spot"
        selector = f"[{kind}]" if name is None else f'[{kind}="{name}"]'
        target = self.frame.locator(f"plain={selector} >> visible=true").first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        row, column = cell or (0, 0)
        rows = int(target.get_attribute("data-rows") or 1)
        columns = int(target.get_attribute("data-columns") or 1)
        return (
            box["x"] + box["width"] * (column + 0.5) / columns,
            box["y"] + box["height"] * (row + 0.5) / rows,
        )

    def point(self, name=None, cell=None):
        """Rest the mouse on a spot, or on a cell of a grid. With no name, the first one."""
        self.page.mouse.move(*self._middle(name, cell))

    def click(self, name=None, cell=None):
        """Click there, and wait for the picture that Python sends back."""
        with self.redrawn():
            self.page.mouse.click(*self._middle(name, cell))

    def press(self, label):
        """Press a button, and wait for the picture."""
        with self.redrawn():
            self.root.get_by_role("button", name=label, exact=True).click()

    def picture(self):
        """A value that changes whenever what is drawn changes."""
        return self.frame.evaluate(
            """(frame) => {
                const canvases = [...frame.querySelectorAll("canvas")];
                const text = frame.innerHTML + canvases.map((canvas) => canvas.toDataURL());
                let hash = 0;
                for (let at = text.length; at--; ) hash = (hash * 31 + text.charCodeAt(at)) | 0;
                return `${text.length} ${hash}`;
            }"""
        )
