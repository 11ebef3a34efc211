"""The live site, served with gzip from this computer. Times are on the clock, in Chromium."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median

from benchmarks.browser import latency
from benchmarks.measure import Row
from teachkit.cli import main
from teachkit.course.lessons import shipped_lessons
from tests.browser.lab import running_chromium, running_lab
from tests.browser.site import Visitor, serving

LESSON = "02_keys_change_the_state"
FIRST_WIDGET = "figure[data-live] .tk-player[data-version]"
BARE = """<script type="module">
const code = `import { loadPyodide } from "${new URL("live/runtime/pyodide.js", location)}";
(await loadPyodide({ packages: ["numpy"] })).runPython("import numpy"); postMessage(0);`;
const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
new Worker(address, { type: "module" }).onmessage = () => (document.body.innerHTML = "<p>ready");
</script><body>"""


def visit(tab: Visitor, name: str, sign: str) -> float:
    began = time.perf_counter()
    tab.page.goto(tab.address + name, wait_until="commit")
    tab.page.locator(sign).first.wait_for(state="attached")
    return time.perf_counter() - began


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch, running_chromium() as browser:
        site = Path(scratch, "a", "course")
        with redirect_stdout(StringIO()):
            assert main(["export", str(site), "--live"]) == 0
        (site / "bare.html").write_text(BARE)
        with serving(site) as server:
            pairs = []
            for _ in range(3):  # each tab has an empty cache
                bare, tab = (Visitor(browser, server.address) for _ in range(2))
                baseline = visit(bare, "bare.html", "p")
                bare.close()
                server.sent.clear()
                pairs.append((baseline, visit(tab, f"{LESSON}.html", FIRST_WIDGET)))
                fetched = sum(size for name, size in server.sent if not name.endswith(".html"))
                tab.close()
            baseline, seconds = map(median, zip(*pairs, strict=True))
            note = f"{fetched / 1e6:.2f} MB fetched; baseline: bare Pyodide imports numpy"
            yield "first live widget of lesson 2", baseline, seconds, "0.67×, under 10 MB", note

            with running_lab(browser) as lab:
                lesson = lab.open(shipped_lessons() / f"{LESSON}.ipynb", viewport=(1280, 900))
                floors = next(it for it in lesson.widgets() if "seed" in it.sliders())
                baseline = latency(floors.root, floors.handle("seed"))
                lesson.close()
            tab = Visitor(browser, server.address).go(f"{LESSON}.html")
            slider = tab.page.get_by_role("slider", name="seed")
            figure = tab.page.locator("figure", has=slider).first
            seconds = latency(figure, slider.first)
            yield "its seed slider", baseline, seconds, "1×", "baseline: the same in JupyterLab"
            tab.page.locator("body[data-offline=ready]").wait_for()
        seconds = visit(tab, f"{LESSON}.html", FIRST_WIDGET)
        yield "a second visit, with the server stopped", None, seconds, "works", ""
