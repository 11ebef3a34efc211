"""What the benchmarks share: a result's shape, a stopwatch and a memory gauge."""

import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

Row = tuple[str, float | None, float | None, str, str]  # job, two times, goal, note

SAMPLE = "--sample" in sys.argv  # fewer moves, sliders and lessons, for a quick look

# Python that prints the most memory that its process has held, in kilobytes. Linux only.
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def timed(job: Callable[..., Any], *arguments: Any, runs: int = 5) -> tuple[float, Any]:
    """The least processor time of some runs, and the result."""
    times = []
    for _ in range(runs):
        began = time.process_time()
        result = job(*arguments)
        times.append(time.process_time() - began)
    return min(times), result


def peak_megabytes(job: Callable[[], Any]) -> float:
    """The most memory that Python and numpy hold at once during the job."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
