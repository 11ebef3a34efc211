"""Each notebook from the top in a fresh kernel, its start-up included. Linux only."""

import time
from collections.abc import Iterator
from pathlib import Path

import nbformat

from benchmarks.measure import PEAK, Row
from teachkit.course.lessons import notebooks_in
from teachkit.course.run import read_notebook, run_notebook


def rows() -> Iterator[Row]:
    for path in notebooks_in(Path(__file__).parents[1] / "notebooks"):
        notebook = read_notebook(path)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        began = time.perf_counter()
        run_notebook(notebook, path)
        seconds = time.perf_counter() - began
        megabytes = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        yield path.stem, None, seconds, "15 s, 400 MB", f"{megabytes:.0f} MB"
