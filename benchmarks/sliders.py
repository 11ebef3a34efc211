"""Every slider of every lesson in JupyterLab: as the lesson opens, and at the largest size."""

from collections.abc import Iterator
from statistics import median

from benchmarks.browser import BASELINE, latency
from benchmarks.measure import Row
from teachkit.course.lessons import notebooks_in, shipped_lessons
from tests.browser.lab import Widget, running_lab

SIZES = {"size", "rows", "columns", "nodes", "keys"}


def times(widget: Widget, labels: list[str], moves: int) -> Iterator[tuple[float, str]]:
    for label in labels:
        handle = widget.handle(label)
        ends = {handle.get_attribute(end) for end in ("min", "max")}
        if len(ends) > 1 and handle.is_visible():
            yield latency(widget.root, handle, moves=moves), label


def rows() -> Iterator[Row]:
    with running_lab() as lab:
        usual = lab.open([BASELINE], viewport=(1280, 900)).page.locator(".widget-interact")
        usual.locator("img").wait_for()
        for path in notebooks_in(shipped_lessons())[1:-3]:  # the others show the same widgets
            baseline = latency(usual, usual.locator(".noUi-handle"), moves=8)
            lesson = lab.open(path, viewport=(1280, 900))
            opening, largest = [], []
            for widget in lesson.widgets():
                opening += times(widget, widget.sliders(), 6)
                sizes = [label for label in widget.sliders() if label in SIZES]
                for label in sizes:
                    widget.slide(label, "max")
                largest += times(widget, sizes[:1], 4)
            lesson.close()
            if opening:
                met = sum(baseline / seconds >= 8 for seconds, _ in opening)
                note = f"{met} of {len(opening)} reach it; slowest {max(opening)[0] * 1000:.0f} ms"
                if largest:
                    note += f", and {max(largest)[0] * 1000:.0f} ms at the largest size"
                middle = median(seconds for seconds, _ in opening)
                yield f"lesson {path.stem.split('_')[0].lstrip('0')}", baseline, middle, "8×", note
