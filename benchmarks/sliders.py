"""Every slider of every lesson in JupyterLab: as the lesson opens, and at the largest size."""

import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.browser import GOAL, latency, the_usual
from benchmarks.measure import SAMPLE, Row
from teachkit.course.lessons import notebooks_in, shipped_lessons
from tests.browser.lab import Lesson, Widget, running_lab

SIZES = {"size", "rows", "columns", "nodes", "keys"}
NAMED = [it.removeprefix("--lessons=") for it in sys.argv if it.startswith("--lessons=")]
# A sample has two lessons and, of each of their widgets, the first slider.
LESSONS = [it.lstrip("0") for it in ",".join(NAMED).split(",") if it] or ["2", "7"] * SAMPLE


def is_at(widget: Widget, label: str, end: str) -> bool:
    return widget.handle(label).input_value() == widget.handle(label).get_attribute(end)


def step(widget: Widget, label: str, moves: int) -> float:
    """To and fro, beside where the slider stands."""
    keys = ["ArrowRight", "ArrowLeft"][:: -1 if is_at(widget, label, "max") else 1]
    return latency(widget.root, widget.handle(label), keys, moves)


def times(lesson: Lesson) -> tuple[list[float], list[float], list[float]]:
    """Of a step as the lesson opens, of a jump to the largest size, and of a step there."""
    steps, jumps, largest = [], [], []
    for widget in lesson.widgets():
        labels = [
            it
            for it in widget.sliders()
            if widget.handle(it).is_visible() and widget.handle(it).is_enabled()
            if not (is_at(widget, it, "min") and is_at(widget, it, "max"))
        ][: 1 if SAMPLE else None]
        steps += [step(widget, label, 4 if SAMPLE else 6) for label in labels]
        sizes = [label for label in labels if label in SIZES]
        for label in sizes:
            if not is_at(widget, label, "max"):
                jumps.append(latency(widget.root, widget.handle(label), ["End"], 1))
        largest += [step(widget, label, 4) for label in sizes[:1] if not SAMPLE]
    return steps, jumps, largest


def rows() -> Iterator[Row]:
    with running_lab() as lab:
        usual = the_usual(lab)
        for path in notebooks_in(shipped_lessons()):
            number = path.stem.split("_")[0].lstrip("0")
            if not number[:1].isdigit() or (LESSONS and number not in LESSONS):
                continue  # the others show the same widgets
            baseline = usual()
            lesson = lab.open(path, viewport=(1280, 900), own_tab=True)
            steps, jumps, largest = times(lesson)
            lesson.close()
            if steps:
                met = sum(seconds <= min(0.017, baseline / 8) for seconds in steps)
                note = f"{met} of {len(steps)} reach it; slowest {max(steps) * 1000:.0f} ms"
                if largest:
                    note += f", and {max(largest) * 1000:.0f} ms at the largest size"
                if jumps:
                    note += f"; a jump there {median(jumps) * 1000:.0f} ms"
                yield f"lesson {number}", baseline, median(steps), GOAL, note
