"""The live site, served with gzip from this computer. Times are on the clock, in Chromium."""

import json
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from benchmarks.browser import JUMPS, latency
from benchmarks.measure import SAMPLE, Row
from teachkit.cli import main
from teachkit.course.lessons import shipped_lessons
from tests.browser.lab import running_chromium
from tests.browser.site import Visitor, serving

LESSON = "02_keys_change_the_state"
FIRST_WIDGET = "figure[data-live] .tk-player[data-version]"
BARE = """<script type="module">
const code = `import { loadPyodide } from "${new URL("live/runtime/pyodide.js", location)}";
(await loadPyodide({ packages: ["numpy"] })).runPython("import numpy"); postMessage(0);`;
const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
new Worker(address, { type: "module" }).onmessage = () => (document.body.innerHTML = "<p>ready");
</script><body>"""


# Steps the first slider that works, and gives the time from the first paint to the new picture.
FIRST_STEP = """() => new Promise((resolve) => (function look() {
    const slider = document.querySelector(".tk-range:enabled");
    if (!slider) return setTimeout(look, 10);
    const { dataset } = slider.closest(".tk-widget").querySelector(".tk-player");
    const before = dataset.drawn;
    slider.value === slider.max ? slider.stepDown() : slider.stepUp();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    requestAnimationFrame(() => setTimeout(() => {
        const painted = performance.getEntriesByType("paint")[0]?.startTime ?? 0;
        resolve(dataset.drawn === before ? null : (performance.now() - painted) / 1000);
    }));
})())"""


def visit(tab: Visitor, name: str, sign: str) -> float:
    began = time.perf_counter()
    tab.page.goto(tab.address + name, wait_until="commit")
    tab.page.locator(sign).first.wait_for(state="attached")
    return time.perf_counter() - began


def cold_visit(tab: Visitor) -> tuple[float, float]:
    """The time from the page showing to a slider's answer, and from its request to Python's."""
    began = time.perf_counter()
    tab.page.goto(f"{tab.address}{LESSON}.html", wait_until="commit")
    step = tab.page.evaluate(FIRST_STEP)
    assert step, "the page shipped no scene for that step"
    tab.page.locator(FIRST_WIDGET).first.wait_for(state="attached")
    return step, time.perf_counter() - began


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch, running_chromium() as browser:
        site, lessons = Path(scratch, "a", "course"), Path(scratch, "lessons")
        lessons.mkdir()
        shutil.copy(shipped_lessons() / f"{LESSON}.ipynb", lessons)
        with redirect_stdout(StringIO()):
            assert main(["export", str(site), "--live", "--lessons", str(lessons)]) == 0
        (site / "bare.html").write_text(BARE)
        with serving(site) as server:
            first = json.loads((site / "live" / "first.json").read_text())
            for name in f"{LESSON}.html", *(f"live/{it}" for it in first):
                urlopen(server.address + name).read()  # a host has compressed them already
            visits, tab = [], None
            for _ in range(1 if SAMPLE else 3):  # each tab has an empty cache
                if tab:
                    tab.close()
                bare, tab = (Visitor(browser, server.address) for _ in range(2))
                baseline = visit(bare, "bare.html", "p")
                bare.close()
                server.sent.clear()
                visits.append((baseline, *cold_visit(tab)))
            page = sum(size for name, size in server.sent if name.endswith(".html"))
            fetched = sum(size for _, size in server.sent) - page
            baseline, step, seconds = map(median, zip(*visits, strict=True))
            note = "from the page showing; baseline: waiting for Python, in the next row"
            yield "first step of a slider in lesson 2", seconds, step, "1 s", note
            note = (
                f"{fetched / 1e6:.2f} MB fetched, after a page of {page / 1e6:.2f} MB; "
                "baseline: bare Pyodide imports numpy"
            )
            yield "first live widget of lesson 2", baseline, seconds, "0.67×, under 10 MB", note

            tab.ready().page.locator("body[data-offline=ready]").wait_for()
            slider = tab.page.get_by_role("slider", name="seed")
            figure = tab.page.locator("figure", has=slider).first
            seconds = latency(figure, slider.first)
            baseline = latency(figure, slider.first, JUMPS, 7)
            note = "baseline: a jump, which waits for Python"
            yield "its seed slider", baseline, seconds, "17 ms", note
        seconds = visit(tab, f"{LESSON}.html", FIRST_WIDGET)
        yield "a second visit, with the server stopped", None, seconds, "works", ""
