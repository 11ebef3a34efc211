"""Marking a class, beside as many kernels that run only the sheet's imports. Times on the clock."""

import os
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.measure import Row
from teachkit.course.homework.assign import assign
from teachkit.course.homework.mark import mark
from tests.homework.students import BY_HAND, send, solved

STUDENTS = 200
WRONG = BY_HAND.replace('cell in "abc"', 'cell in "ab"')


def imports_alone(_: int) -> None:
    cell = new_code_cell("from teachkit.exercises.homework import Sheet")
    quiet = ["--IPKernelApp.log_level=CRITICAL", "--HistoryManager.enabled=False"]
    client = NotebookClient(
        new_notebook(cells=[cell]), extra_arguments=quiet, shutdown_kernel="immediate"
    )
    client.execute(env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        roster, folder, inbox = (Path(scratch, name) for name in ("roster.csv", "hw", "inbox"))
        ids = [f"s{number:03}" for number in range(STUDENTS)]
        roster.write_text("\n".join(["id", *ids]))
        began = time.perf_counter()
        assign(roster, folder, ["2"])
        yield f"assign lesson 2 to {STUDENTS}", None, time.perf_counter() - began, "", ""
        for number, id in enumerate(ids):
            answers = {"2 function": WRONG} if number % 4 == 0 else {}
            send(solved(folder, id, answers), inbox / f"{id}.ipynb")

        began = time.perf_counter()
        with ProcessPoolExecutor() as pool:
            list(pool.map(imports_alone, range(STUDENTS)))
        between = time.perf_counter()
        results, _ = mark(folder, inbox)
        seconds = time.perf_counter() - between
        assert sum(each.total == 8 for each in results.values()) == STUDENTS * 3 / 4
        note = "a quarter of them wrong"
        yield f"mark {STUDENTS} submissions", between - began, seconds, "at least 0.5×", note
