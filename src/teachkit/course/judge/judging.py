"""From a program to its verdict."""

import signal
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from teachkit.course.judge.problems import (
    SMALL,
    Grid,
    Problem,
    cells,
    open_room,
    problem_named,
    text_of,
)
from teachkit.course.judge.running import MEMORY_BYTES, CompileError, Run, build, run
from teachkit.course.judge.shrinking import shrink
from teachkit.course.outputs import NEEDS_PROCESSES
from teachkit.language import later, say
from teachkit.maze.contest import escape_program

SMALL_SECONDS = 5
SHRINK_SECONDS = 8
# The limit on a large test, in times that the lessons' escape program takes on a room of 50×50.
# The worst escape, of 200×200, takes that program some 20 of them.
TIMES = {".py": 90, ".cpp": 30, ".cc": 30}
_MOST_SHOWN = 2_000  # cells
_NAMES = {
    "AC": later("Accepted"),
    "WA": later("Wrong answer"),
    "TLE": later("Time limit exceeded"),
    "RTE": later("Run-time error"),
    "CE": later("Compile error"),
}


@dataclass(frozen=True)
class Verdict:
    """`grid` is the smallest input that was found to fail. A notebook draws its right answer."""

    verdict: str
    detail: str
    problem: Problem
    grid: Grid = ()
    got: str | None = None

    def fields(self) -> dict[str, Any]:
        """As `--json` prints it. `got` is a number if the program printed one."""
        got = self.got
        return {
            "verdict": self.verdict,
            "input": text_of(self.grid) if self.grid else None,
            "expected": self.problem.answer(self.grid) if self.grid else None,
            "got": int(got) if got and got.removeprefix("-").isdecimal() else got,
            "message": self.detail,
        }

    def _words(self) -> str:
        words = f"{say(_NAMES[self.verdict])} ({self.verdict}). {self.detail}"
        if not self.grid:
            return words
        shown = text_of(self.grid)
        if not self._is_shown:
            size = "It is {rows} by {columns}: --json prints it."
            shown = say(size, rows=len(self.grid), columns=len(self.grid[0])) + "\n"
        case = "Input:\n{input}\nExpected: {expected}\nGot:      {got}"
        expected, got = self.problem.answer(self.grid), self.got or say("nothing")
        return f"{words}\n\n{say(case, input=shown, expected=expected, got=got)}"

    @property
    def _is_shown(self) -> bool:
        return bool(self.grid) and cells(self.grid) <= _MOST_SHOWN

    def __repr__(self) -> str:
        route = f"\n\n{self.problem.explained(self.grid)}" if self._is_shown else ""
        return self._words() + route

    def _ipython_display_(self) -> None:
        from IPython.display import display

        print(self._words())
        if self._is_shown:
            display(self.problem.drawn(self.grid))


def judge(
    problem: str,
    program: str | PathLike[str],
    *,
    seed: str = "",
    progress: Callable[[str], object] | None = None,
) -> Verdict | None:
    """Judge a .py or .cpp file on "escape", "collect" or "lights". None in a browser.

    A string of several lines is taken for the program itself, in Python.
    """
    task, progress = problem_named(problem), progress or (lambda words: None)
    if sys.platform == "emscripten":
        print(say(NEEDS_PROCESSES))
        return None
    with tempfile.TemporaryDirectory(prefix="teachkit-", ignore_cleanup_errors=True) as scratch:
        folder, path = Path(scratch), Path(program)
        if isinstance(program, str) and "\n" in program:
            (path := folder / "program.py").write_text(program, encoding="utf-8")
        try:
            command = build(path, folder)
        except CompileError as error:
            return Verdict("CE", "\n" + "\n".join(str(error).splitlines()[:15]), task)
        limit: float = SMALL_SECONDS
        tests, slowest, is_timed = sorted(task.examples + task.tests(seed), key=cells), 0.0, False
        for number, grid in enumerate(tests, 1):
            if cells(grid) > SMALL and not is_timed:
                limit, is_timed = max(limit, TIMES[path.suffix] * _yardstick(folder)), True
            progress(say("test {number} of {of}", number=number, of=len(tests)))
            done = run(command, text_of(grid), folder, limit)
            slowest = max(slowest, done.seconds)
            if _verdict(task, grid, done) != "AC":
                if not done.stopped:
                    progress(say("test {number} fails: looking for a smaller input", number=number))
                    grid, done = _smallest(task, grid, done, command, folder)
                detail = _detail(done, limit).replace(str(path.resolve()), path.name)
                return Verdict(_verdict(task, grid, done), detail, task, grid, _shown(done.output))
    words = "Right on all {tests} tests. The slowest took {slowest:.1f} s of {limit:.0f}."
    return Verdict("AC", say(words, tests=len(tests), slowest=slowest, limit=limit), task)


def _yardstick(folder: Path) -> float:
    command = [sys.executable, escape_program.__file__]
    return run(command, text_of(open_room(50)), folder, 60).seconds


def _verdict(problem: Problem, grid: Grid, done: Run) -> str:
    if done.stopped:
        return {"time": "TLE", "memory": "RTE", "output": "WA"}[done.stopped]
    if done.status:
        return "RTE"
    return "AC" if done.output.split() == [str(problem.answer(grid))] else "WA"


def _smallest(
    problem: Problem, grid: Grid, done: Run, command: list[str], folder: Path
) -> tuple[Grid, Run]:
    runs, verdict, began = {grid: done}, _verdict(problem, grid, done), time.process_time()

    def fails(smaller: Grid) -> bool:
        runs[smaller] = run(command, text_of(smaller), folder, 1 + 2 * done.seconds)
        return not runs[smaller].stopped and _verdict(problem, smaller, runs[smaller]) == verdict

    def has_time() -> bool:
        spent = sum(max(it.seconds, 0.01) + bool(it.stopped) for it in runs.values())
        return spent + time.process_time() - began < SHRINK_SECONDS + done.seconds

    grid = shrink(problem, grid, fails, has_time)
    return grid, runs[grid]


def _detail(done: Run, limit: float) -> str:
    if done.stopped == "time":
        words = "It was stopped after {limit:.0f} s. Does a loop never end, or is the method slow?"
        return say(words, limit=limit)
    if done.stopped == "memory":
        words = "It was stopped for taking over {most} GB of memory."
        return say(words, most=MEMORY_BYTES // 10**9)
    if done.stopped == "output":
        return say("It was stopped for printing far too much. Is there a print in an endless loop?")
    if done.status:
        cause = say("It ended with: exit code {code}.", code=done.status)
        if done.status < 0:
            cause = say("It ended with: {signal}.", signal=signal.strsignal(-done.status))
        return "\n".join([cause, *done.errors[-2000:].splitlines()[-8:]])
    if len(done.output.split()) != 1:
        return say("It should print one number, and nothing else. Anything more can go to stderr.")
    return say("This is the smallest input that was found on which it is wrong.")


def _shown(output: str) -> str:
    text = "".join(it if it.isprintable() else " " for it in output.strip()[:200])
    return text + "..." * (len(output.strip()) > 200)
