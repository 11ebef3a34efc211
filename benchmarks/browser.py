"""From an input to the frame that shows its result, in a real JupyterLab in Chromium.

Each time is a median, taken inside the page, so it leaves out the cost of driving the browser.
"""

import gc
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from statistics import median

from playwright.sync_api import Locator, expect

from benchmarks.measure import SAMPLE, Row
from teachkit.figures.maze.floors import Floors
from tests.browser.lab import Lab, Lesson, Widget, running_lab

MOVES = 12 if SAMPLE else 21
GOAL = "17 ms, 8×"
ONWARD = ("ArrowRight", "ArrowRight", "ArrowLeft")
JUMPS = ("PageUp",)  # a tenth of the range, which for a seed is five notches

# What most courses ship. It only redraws: the search is done beforehand.
BASELINE = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from teachkit.maze import distances, escape_maze

table = distances(escape_maze(20, keys=3))

@interact(step=(0, int(table.max())))
def show(step=0):
    figure, axes = plt.subplots(2, 4, figsize=(9, 4.5))
    for mask, (floor, panel) in enumerate(zip(table, axes.flat)):
        panel.imshow((floor >= 0) & (floor <= step), vmin=0, vmax=1)
        panel.set_title(f"{mask:03b}, step {step}")
        panel.axis("off")
    plt.show()
"""

IMPORTS = """
from teachkit.maze import escape_maze
from teachkit.widgets import Corridors, Floors, MazeEditor, Play, SolutionSets

class NothingAhead(Floors):  # a scene of the user's own is never made ahead
    def scene(self):
        return super().scene()
"""

# What a trip to the kernel and back costs, with nothing to solve or draw.
BARE = """
from teachkit.draw import Scene, text
from teachkit.widgets import Explorer

class Bare(Explorer):
    def __init__(self):
        super().__init__()
        self.seed = self.slider("seed", 0, 0, 50)
        self.start()

    def scene(self):
        return Scene(text(self.seed.value))

Bare()
"""

# job, the cell, and what is moved: the timeline, a slider's label, or a grid to click
JOBS = [
    ("scrub eight 20×20 floors", "Floors(escape_maze(20, keys=3))", "timeline"),
    ("scrub 64 floors of 200×200", "Floors(size=200, keys=6)", "timeline"),
    ("a slider whose picture is one number", BARE, "seed"),
    ("seed slider, the floors of lesson 2", "Floors()", "seed"),
    ("seed slider, eight floors of 9×19", "Floors(size=9, keys=3)", "seed"),
    ("seed slider, maze and graph of lesson 3", "Corridors()", "seed"),
    ("rows slider, solution sets", "SolutionSets()", "rows"),
    ("click, maze editor", "MazeEditor(keys=2)", "#maze"),
    ("click, Lights Out", "Play()", "#board"),
    ("click, solution sets", "SolutionSets()", "#board"),
]

# Starts a clock at the next input, and stops it just after the frame with the new picture.
STOPWATCH = """(root) => {
    const picture = () => root.querySelector("img")?.src ?? [
        root.querySelector(".tk-player")?.dataset.drawn,
        root.querySelector(".tk-player")?.dataset.step,
    ].join();
    const before = picture();
    let began;
    for (const type of ["keydown", "pointerdown"]) {
        addEventListener(type, () => (began ??= performance.now()), { capture: true, once: true });
    }
    window.stopwatch = new Promise((resolve) => {
        setTimeout(resolve, 10000, 10000); // no picture came
        const watcher = new MutationObserver(async () => {
            if (picture() === before || picture() === ",") return;
            watcher.disconnect();
            await root.querySelector("img")?.decode();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
        });
        watcher.observe(root, { subtree: true, childList: true, attributes: true });
    });
}"""


def latency(
    root: Locator, control: Locator, keys: Sequence[str] = ONWARD, moves: int = MOVES
) -> float:
    """Rest on a control, and then press these keys in turn. With no keys, click across a grid."""
    root.scroll_into_view_if_needed()
    if keys:
        control.focus()
    root.page.wait_for_timeout(300)
    times = []
    for move in range(moves):
        root.page.wait_for_timeout(100)
        root.evaluate(STOPWATCH)
        if keys:
            control.press(keys[move % len(keys)])
        else:
            box = control.bounding_box()
            across = (move % 3 + 1.3) / 5
            root.page.mouse.click(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
        times.append(root.page.evaluate("stopwatch") / 1000)
    return median(times)


def the_usual(lab: Lab) -> Callable[[], float]:
    """Opens the baseline, to be timed beside each job, since a machine's speed drifts."""
    root = lab.open([BASELINE], viewport=(1280, 900)).page.locator(".widget-interact")
    root.locator("img").wait_for()
    keys = "ArrowRight", "ArrowLeft"
    return lambda: latency(root, root.locator(".noUi-handle"), keys, 4 if SAMPLE else 8)


def our_latency(widget: Widget, moved: str) -> float:
    if moved == "timeline":
        widget.set_step(widget.steps // 2)
        return latency(widget.root, widget.root.locator(".tk-scrub"))
    if moved.startswith("#"):
        return latency(widget.root, widget.root.locator(f"[data-grid={moved[1:]}]").first, ())
    return latency(widget.root, widget.handle(moved))


def jumps(lesson: Lesson, name: str, arguments: str) -> Row:
    """To values that have no scene ready. Does the work ahead get in their way?"""
    widgets = (lesson.show(f"{kind}({arguments})") for kind in ("NothingAhead", "Floors"))
    baseline, seconds = (latency(it.root, it.handle("seed"), JUMPS, 9) for it in widgets)
    return f"seed jumps, {name}", baseline, seconds, "1×", "baseline: with nothing made ahead"


def fast_drag(lab: Lab) -> Row:
    """Sweep a slider to its end and let go. Does the picture get there, and how soon?"""
    lesson = lab.open([IMPORTS, "Floors(size=9, keys=3)", "Floors(size=9, keys=3, seed=50)"])
    dragged = lesson.widget()
    handle = dragged.handle("seed")
    handle.hover(position={"x": 6, "y": 8})
    box = handle.bounding_box()
    lesson.page.mouse.down()
    lesson.page.mouse.move(box["x"] + box["width"], box["y"], steps=50)
    lesson.page.mouse.up()
    began = time.perf_counter()
    lesson.page.wait_for_function(
        """() => {
            const [dragged, expected] = document.querySelectorAll(".tk-frame:not(.tk-spare)");
            return dragged.innerHTML === expected.innerHTML;
        }"""
    )
    seconds = time.perf_counter() - began
    drawn = dragged.player.get_attribute("data-version")
    lesson.page.wait_for_timeout(1500)
    expect(dragged.player).to_have_attribute("data-version", drawn)
    lesson.close()
    note = f"from letting go to the last picture; {int(drawn) - 1} scenes for 50 notches"
    return "a fast drag", None, seconds, "no backlog", note


def leaks() -> Row:
    floors = Floors()

    def slide() -> int:
        for move in range(200):
            # As one drag, since each separate change is rightly kept for Undo.
            floors.receive(
                [{"type": "control", "id": "seed", "value": move % 50 + 1, "gesture": 1}]
            )
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    began = time.perf_counter()
    slide()
    seconds = time.perf_counter() - began
    tracemalloc.start()
    memory, memory_after = slide(), slide()
    tracemalloc.stop()
    note = f"{(memory_after - memory) / 1000:+.0f} kB"
    return "200 slider moves, in Python alone", None, seconds, "no leak", note


def rows() -> Iterator[Row]:
    with running_lab() as lab:
        usual = the_usual(lab)
        lesson = lab.open([IMPORTS, "None"], viewport=(1280, 900))
        lesson.page.wait_for_timeout(2000)  # JupyterLab is still starting up
        for job, cell, moved in JOBS:
            baseline, seconds = usual(), our_latency(lesson.show(cell), moved)
            assert lesson.problems() == []
            goal = "7×" if moved == "timeline" else "" if "#" in moved or cell is BARE else GOAL
            yield job, baseline, seconds, goal, ""
        yield jumps(lesson, "the floors of lesson 2", "")
        yield jumps(lesson, "eight floors of 9×19", "size=9, keys=3")
        lesson.close()
        yield fast_drag(lab)
    if not SAMPLE:
        yield leaks()
