"""Right programs for each problem, and the known wrong ones, each a right one with a slip in it."""

import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from teachkit.course.judge.problems import cells, open_room, problem_named, text_of
from teachkit.course.judge.running import build, compiler, run
from teachkit.course.outputs import NEEDS_PROCESSES
from teachkit.draw import table
from teachkit.errors import InputError
from teachkit.figures.listings import code_block
from teachkit.language import number, say

if TYPE_CHECKING:
    from IPython.display import HTML, Markdown

_HERE = "course/judge/programs"
RIGHT = {
    "escape": {
        "dictionary.py": "maze/contest/escape_program.py",
        "flat.py": f"{_HERE}/escape.py",
        "flat.cpp": f"{_HERE}/escape.cpp",
    },
    "collect": {
        "dijkstra.py": "maze/contest/collect_program.py",
        "dijkstra.cpp": f"{_HERE}/collect.cpp",
    },
    "lights": {"elimination.py": f"{_HERE}/lights.py", "elimination.cpp": f"{_HERE}/lights.cpp"},
}
_ZERO = ("return -1", "return 0")
_SWAP = ("rows, columns = map", "columns, rows = map")
WRONG: dict[str, dict[str, tuple[str, ...]]] = {  # a file, then what to replace and with what
    "escape": {
        "zero_for_no_route.py": (f"{_HERE}/escape.py", *_ZERO),
        "rows_and_columns_swapped.py": (f"{_HERE}/escape.py", *_SWAP),
        "every_key_first.py": (
            f"{_HERE}/escape.py",
            'if maze[cell] == "T":',
            'if maze[cell] == "T" and mask == sum({BIT[it] for it in maze if it.islower()}):',
        ),
        "visited_by_cell.py": (
            f"{_HERE}/escape.py",
            "if steps[after] < 0:",
            "if max(steps[near * 64 : near * 64 + 64]) < 0:",
        ),
        "mask_updated_late.py": (
            f"{_HERE}/escape.py",
            "after = near * 64 + held",
            "after = near * 64 + mask",
            "queue.append(after)",
            "queue.append(after | held)",
        ),
    },
    "collect": {
        "zero_for_no_route.py": (RIGHT["collect"]["dijkstra.py"], *_ZERO),
        "one_edge_a_pair.py": (
            RIGHT["collect"]["dijkstra.py"],
            "not any(more & needed == needed for needed in earlier.get(cell, []))",
            "cell not in earlier",
        ),
        "nearest_key_first.py": (
            RIGHT["collect"]["dijkstra.py"],
            "settled.add((positions, mask))",
            "heap.clear()",
        ),
    },
    "lights": {
        "zero_for_no_solution.py": (f"{_HERE}/lights.py", *_ZERO),
        "rows_and_columns_swapped.py": (f"{_HERE}/lights.py", *_SWAP),
        "first_solution.py": (f"{_HERE}/lights.py", "min(map(ones, solutions))", "ones(first)"),
        "over_the_reals.py": (f"{_HERE}/lights_over_the_reals.py",),
    },
}


def source(problem: str, name: str) -> str:
    """The text of one of this problem's programs, right or wrong, such as "flat.cpp"."""
    problem = problem_named(problem).name
    known = {it: (path,) for it, path in RIGHT[problem].items()} | WRONG[problem]
    if name not in known:
        words = "{problem} has no program {name!r}: choose from {known}"
        raise InputError(say(words, problem=problem, name=name, known=", ".join(known)))
    path, *edits = known[name]
    text = files("teachkit").joinpath(*path.split("/")).read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        text = text.replace(old, new)
    return text


def listing(problem: str, name: str) -> "Markdown":
    """That text, as a notebook shows code."""
    return code_block(source(problem, name), "cpp" if name.endswith(".cpp") else "python")


def compare_times() -> "HTML | None":
    """Run every right program on one large input of its problem. C++ needs a compiler."""
    if sys.platform == "emscripten":
        print(say(NEEDS_PROCESSES))
        return None
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for problem, names in RIGHT.items():
            grid = open_room(100) if problem == "escape" else _hardest(problem)
            for name in names:
                (path := Path(scratch, name)).write_text(source(problem, name), encoding="utf-8")
                answer, seconds = "", say("no compiler here")
                if name.endswith(".py") or compiler():
                    done = run(build(path, path.parent), text_of(grid), path.parent, 600)
                    answer, seconds = done.output.strip(), number(done.seconds, ".2f")
                rows.append([problem, f"{len(grid)}×{len(grid[0])}", name, answer, seconds])
    return table(
        [say("problem"), say("input"), say("program"), say("answer"), say("seconds")], rows
    )


def _hardest(problem: str) -> tuple[str, ...]:
    """For robots, the room in which the most keys can be fetched in any order."""
    tests = problem_named(problem).tests("")
    return max(tests, key=lambda it: ("l" in "".join(it) and "A" not in "".join(it), cells(it)))
