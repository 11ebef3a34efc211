"""Marking a class in the sandbox, beside 1.0, which gave each notebook a kernel.

`python -m benchmarks.homework 6` tries a class of six.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from csv import DictReader
from pathlib import Path

from benchmarks.measure import Row
from teachkit.course.homework.running import prepare
from tests.homework.students import BY_HAND, send, solved

RELEASE = "6a90f8a"
WRONG = BY_HAND.replace('cell in "abc"', 'cell in "ab"')


def teachkit(source: Path, *words: str | Path) -> tuple[float, float]:
    """Run a command of the version in `source`. Gives its seconds on the clock and of processor."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    variables = {**os.environ, "PYTHONPATH": str(source)}
    command = [sys.executable, "-m", "teachkit", *words]
    subprocess.run(command, env=variables, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began, sum(os.times()[2:4]) - used


def totals(folder: Path) -> list[float]:
    with open(folder / "teacher/marks.csv", encoding="utf-8-sig") as file:
        return [float(row["total"]) for row in DictReader(file)]


def rows(students: int = 200) -> Iterator[Row]:
    prepare()
    with tempfile.TemporaryDirectory() as scratch:
        top, root = Path(scratch), Path(__file__).parents[1]
        subprocess.run(
            ["git", "archive", "-o", top / "1.tar", RELEASE, "src"], cwd=root, check=True
        )
        subprocess.run(["tar", "xf", "1.tar"], cwd=top, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", top / "src"], check=True)
        ids = [f"s{number:03}" for number in range(students)]
        (roster := top / "roster.csv").write_text("\n".join(["id", *ids]))
        seconds = [
            teachkit(source / "src", "assign", roster, top / name, "--lesson", "2")[0]
            for source, name in [(top, "then"), (root, "unused")]
        ]
        yield f"assign lesson 2 to {students}", seconds[0], seconds[1], "", ""

        shutil.copytree(top / "then", top / "now")  # both mark the same sheets, which 1.0 set
        for number, id in enumerate(ids):
            answers = {"2 function": WRONG} if number % 4 == 0 else {}
            send(solved(top / "then", id, answers), top / "inbox" / f"{id}.ipynb")
        then = teachkit(top / "src", "mark", top / "then", top / "inbox")
        now = teachkit(root / "src", "mark", top / "now", top / "inbox")
        assert totals(top / "now") == totals(top / "then")
        assert totals(top / "now").count(8) >= students * 3 // 4
        each = f"{then[1] / students:.1f} and {now[1] / students:.1f} s of processor each"
        note = f"a quarter of them wrong; {each}"
        yield f"mark {students} submissions", then[0], now[0], "at least 0.33×", note
        again = teachkit(root / "src", "mark", top / "now", top / "inbox")
        yield "mark them again", None, again[0], "", ""


if __name__ == "__main__":
    print(*rows(int(sys.argv[1])), sep="\n")
