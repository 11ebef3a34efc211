"""A lesson and its slides in Firefox and in WebKit, by real clicks and keys."""

import os
import secrets
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.browser.lab import PANEL, PATIENCE, free_port, running_lab
from tests.conftest import unavailable

pytestmark = pytest.mark.slow

PAGE_DOWN, ESCAPE = "\ue00f", "\ue00c"


@contextmanager
def started(program, *command, **environment):
    if not shutil.which(program):
        unavailable(f"no {program} on PATH")
    quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    process = subprocess.Popen(
        command, env=os.environ | environment, start_new_session=True, **quiet
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def firefox(folder):
    """Yields (go to, run a script, perform W3C actions)."""
    from marionette_driver.marionette import Marionette

    port = free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = ["firefox-esr", "--headless", "--marionette", "--profile", folder]
    with started("firefox-esr", *command, HOME=str(folder)):
        client = Marionette("127.0.0.1", port=port)
        client.raise_for_port(timeout=PATIENCE)
        client.start_session()
        client.set_window_rect(width=1280, height=800)
        yield (
            client.navigate,
            lambda script: client.execute_script(script, sandbox=None),
            lambda actions: client.actions.perform([actions]),
        )


@contextmanager
def webkit(folder):
    from selenium import webdriver
    from selenium.webdriver.common.utils import is_connectable
    from selenium.webdriver.webkitgtk.options import Options

    port = free_port()
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", f"--port={port}"]
    with started("WebKitWebDriver", *command, HOME=str(folder)):
        until(lambda: is_connectable(port, "127.0.0.1"))
        driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=Options())
        driver.set_window_size(1280, 800)
        yield (
            driver.get,
            driver.execute_script,
            lambda actions: driver.execute("actions", {"actions": [actions]}),
        )


def until(condition):
    deadline = time.monotonic() + PATIENCE / 2
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return value


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_clicks_on_a_slide_hit_their_cell_and_keys_stay_in_the_widget(engine, tmp_path):
    with running_lab(browser="none") as lab, engine(tmp_path) as (go, run, perform):

        def js(expression):
            return run(f"try {{ return {expression} }} catch {{ return null }}")

        def keys(*typed):
            moves = [{"type": way, "value": key} for key in typed for way in ("keyDown", "keyUp")]
            perform({"type": "key", "id": "keys", "actions": moves})

        def click(selector, right=0.5, down=0.5):
            box = js(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
            x, y = box["x"] + right * box["width"], box["y"] + down * box["height"]
            moves = [{"type": "pointerMove", "x": int(x), "y": int(y)}]
            moves += [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
            perform({"type": "pointer", "id": "mouse", "actions": moves})

        (path,) = lab.folder.glob("05_*.ipynb")
        place = f"lab/workspaces/{secrets.token_hex(4)}/tree/{path.name}"
        go(f"http://127.0.0.1:{lab.port}/{place}?token={lab.token}")
        until(lambda: js(f"{PANEL}.sessionContext.session.kernel.status === 'idle'"))
        until(lambda: js("!document.getElementById('jupyterlab-splash')"))
        cells = f"{PANEL}.content.widgets.map(({{ model }}) => model.type).join()"
        before = js(cells)
        js("void jupyterapp.commands.execute('teachkit:present')")
        until(lambda: js("document.querySelector('.tk-slide-bar').ariaBusy === 'false'"))
        keys(PAGE_DOWN)
        player, board = ".tk-on-slide .tk-player", ".tk-on-slide [data-grid=board]"
        until(lambda: js(f"document.querySelector('{board}').getBoundingClientRect().width"))
        time.sleep(1)  # the slide is fitted to the window
        caption = f"document.querySelector('{player} .tk-caption').textContent"
        first = js(caption)

        for row, column in (0, 0), (0, 2), (1, 1), (1, 2):  # the one solution of this board
            version = f"document.querySelector('{player}').dataset.version"
            old = js(version)
            click(board, (column + 0.5) / 3, (row + 0.5) / 3)
            until(lambda: js(version) != old)  # noqa: B023
        assert "Solved in 4" in js(caption)
        keys("r")
        until(lambda: js(caption) == first)
        keys("d", "d", ESCAPE)
        assert js(cells) == before
        assert js("document.querySelectorAll('.tk-error:not(:empty)').length") == 0
