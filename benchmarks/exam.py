"""Writing an exam and its key. `python -m benchmarks.exam 10` tries ten variants."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, timed
from teachkit.course.exam import exam

TOPICS = ["escape", "dijkstra", "heap", "solve", "chase"]


def rows(variants: int = 200) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        seconds, _ = timed(lambda: exam(folder, topics=TOPICS, variants=variants, seed=1), runs=1)
        sizes = [(folder / name).stat().st_size / 1e6 for name in ("exam.pdf", "teacher/key.pdf")]
    note = "{:.1f} MB of papers and {:.1f} MB of key".format(*sizes)
    yield f"an exam of {variants} variants of five questions", None, seconds, "under 60 s", note


if __name__ == "__main__":
    print(*rows(int(sys.argv[1])), sep="\n")
