"""The maze solvers beside the programs that people usually write.

Both sides start from the maze's text, and their answers must agree. Times are processor times.
"""

import heapq
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import product
from statistics import geometric_mean, median
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.measure import PEAK, Row, peak_megabytes, timed
from teachkit.maze import Maze, collect, collect_maze, distances, escape, escape_maze
from tests.maze.hard import door_row, huddled, key_lattice, key_room, with_doors

RELEASE = "6a90f8a"
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def usual_escape(text: str) -> tuple[int, list]:
    """BFS with `visited[row][column][64]`. Returns the steps, or -1, and that table."""
    grid = text.split()
    height, width = len(grid), len(grid[0])
    visited = [[[False] * 64 for _ in range(width)] for _ in range(height)]
    row, column = divmod("".join(grid).index("S"), width)
    visited[row][column][0] = True
    queue = deque([(row, column, 0, 0)])
    while queue:
        row, column, mask, steps = queue.popleft()
        if grid[row][column] == "T":
            return steps, visited
        for down, across in STEPS:
            r, c = row + down, column + across
            if not (0 <= r < height and 0 <= c < width):
                continue
            symbol = grid[r][c]
            if symbol == "#" or "A" <= symbol <= "F" and not mask >> ord(symbol) - 65 & 1:
                continue
            held = mask | 1 << ord(symbol) - 97 if "a" <= symbol <= "f" else mask
            if not visited[r][c][held]:
                visited[r][c][held] = True
                queue.append((r, c, held, steps + 1))
    return -1, visited


def usual_collect(text: str) -> int:
    """BFS from each start and key, then `heapq` Dijkstra. Right only on mazes without loops."""
    grid = text.split()
    height, width = len(grid), len(grid[0])
    cells = [(r, c) for r in range(height) for c in range(width)]
    starts = [(r, c) for r, c in cells if grid[r][c] == "@"]
    nodes = starts + [(r, c) for r, c in cells if grid[r][c].islower()]
    graph = []
    for source in nodes:
        edges, seen, queue = [], {source}, deque([(*source, 0, 0)])
        while queue:
            row, column, steps, doors = queue.popleft()
            symbol = grid[row][column]
            if symbol.islower() and steps:
                edges.append((nodes.index((row, column)), 1 << ord(symbol) - 97, steps, doors))
            elif symbol.isupper():
                doors |= 1 << ord(symbol) - 65
            for down, across in STEPS:
                r, c = row + down, column + across
                if 0 <= r < height and 0 <= c < width and grid[r][c] != "#" and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c, steps + 1, doors))
        graph.append(edges)

    goal = sum(1 << ord(grid[r][c]) - 97 for r, c in nodes[len(starts) :])
    start = tuple(range(len(starts)))
    best, heap = {(start, 0): 0}, [(0, start, 0)]
    while heap:
        cost, positions, mask = heapq.heappop(heap)
        if mask == goal:
            return cost
        if cost > best[positions, mask]:
            continue
        for robot, node in enumerate(positions):
            for target, key, steps, doors in graph[node]:
                if mask & key or doors & ~mask:
                    continue
                state = (positions[:robot] + (target,) + positions[robot + 1 :], mask | key)
                if cost + steps < best.get(state, 1 << 60):
                    best[state] = cost + steps
                    heapq.heappush(heap, (cost + steps, *state))
    return -1


def room(size: int, marks: str, walls: float = 0, walled_in: bool = False) -> str:
    """S at the top left, T at the bottom right, and the marks and walls scattered between."""
    rng = random.Random(1)
    grid = [["#" if rng.random() < walls else "." for _ in range(size)] for _ in range(size)]
    for n in range(8):  # keep the two corners joined to the rest
        grid[n][:8] = grid[-1 - n][-8:] = "." * 8
    for mark, place in zip(
        marks, rng.sample(range(size, size * (size - 2)), len(marks)), strict=True
    ):
        grid[place // size][place % size] = mark
    grid[0][0], grid[-1][-1] = "S", "T"
    if walled_in:
        grid[-1][-2] = grid[-2][-1] = "#"
    return "\n".join(map("".join, grid))


def corridor(size: int) -> str:
    """One winding corridor from S to T, with six keys, each followed by its door."""
    way = []
    for row in range(0, size, 2):
        columns = range(size) if row % 4 == 0 else range(size - 1, -1, -1)
        way += [(row, column) for column in columns] + [(row + 1, columns[-1])]
    way.pop()
    grid = [["#"] * size for _ in range(size)]
    marks = {n * (len(way) - 1) // 13: mark for n, mark in enumerate("SaAbBcCdDeEfFT")}
    for n, (row, column) in enumerate(way):
        grid[row][column] = marks.get(n, ".")
    return "\n".join(map("".join, grid))


def keys_in_corridors(maze: Maze, seed: int) -> Maze:
    """The maze with half of its keys moved out of their dead ends, to be passed on the way."""
    rng = random.Random(seed)
    for cell in list(maze.keys)[::2]:
        behind, here = cell, maze.neighbours(cell)[0]
        spots = []
        for _ in range(40):
            onward = [other for other in maze.neighbours(here) if other != behind]
            if maze[here] != "." or not onward:
                break
            spots.append(here)
            behind, here = here, rng.choice(onward)
        if spots:
            maze = maze.with_cell(rng.choice(spots), maze[cell]).with_cell(cell, ".")
    return maze


def ours(solver: Callable[[Maze], Any], text: str, runs: int = 5) -> tuple[float, Any]:
    return timed(lambda: solver(Maze.parse(text)), runs=runs)


def megabytes(solver: Callable[[Maze], Any], text: str) -> float:
    return peak_megabytes(lambda: solver(Maze.parse(text)))


def table_rows() -> Iterator[Row]:
    jobs = {
        "open room": (room(200, "abcdef", walled_in=True), "100×"),
        "a quarter walls, six doors": (room(200, "abcdefABCDEF", 0.25, walled_in=True), "50×"),
    }
    for name, (text, goal) in jobs.items():
        baseline, (steps, visited) = timed(usual_escape, text, runs=1)
        seconds, table = ours(distances, text)
        assert steps == -1 and np.array_equal(np.array(visited), table.transpose(1, 2, 0) >= 0)
        note = f"{(table >= 0).sum():,} states; peak {megabytes(distances, text):.0f} MB"
        yield f"distances, 200×200, {name}", baseline, seconds, f"{goal}, under 100 MB", note


def escape_rows() -> Iterator[Row]:
    sixty = room(200, "abcdef" + "ABCDEF" * 9, 0.25).split()
    for n, door in enumerate("ABCDEF", start=2):  # six more doors, in a passage that leads to T
        sixty[-1] = sixty[-1][:-n] + door + sixty[-1][1 - n :]
    sixty[-2] = sixty[-2][:-7] + "#" * 7
    jobs = {
        "199×199, one winding corridor": (corridor(199), "5×", 3),
        "200×200, 60 doors": ("\n".join(sixty), "10×", 1),
    }
    for name, (text, goal, runs) in jobs.items():
        baseline, (steps, _) = timed(usual_escape, text, runs=runs)
        seconds, route = ours(escape, text)
        assert route.steps == steps
        yield f"escape, {name}", baseline, seconds, goal, f"{steps:,} steps"


def generated(seed: int, robots: int, fewer_doors: bool = False) -> str:
    maze = collect_maze(81, keys=26, robots=robots, loops=0, seed=seed)
    for door in list(maze.doors)[::9] if fewer_doors else []:
        maze = maze.with_cell(door, ".")
    return str(keys_in_corridors(maze, seed) if seed % 2 else maze)


def released_collect() -> Callable[[str], Any]:
    """The last release's solver, loaded from git beside today's."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(sys.modules):
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        for name in [it for it in sys.modules if it.startswith("teachkit")]:
            del sys.modules[name]
        with patch("sys.path", [f"{folder}/src", *sys.path]):
            old = import_module("teachkit.maze")
    assert old.collect is not collect
    return lambda text: old.collect(old.Maze.parse(text))


def release_rows() -> Iterator[Row]:
    """The two take turns, so that a drift in the machine's speed falls on both."""
    old = released_collect()
    for robots, name in (1, "1 robot"), (4, "4 robots"):
        pairs = []
        for text in (generated(seed, robots) for seed in range(6)):
            assert old(text).steps == collect(Maze.parse(text)).steps
            runs = [(timed(old, text, runs=1)[0], ours(collect, text, 1)[0]) for _ in range(9)]
            pairs.append(np.min(runs, axis=0))
        before, now = map(geometric_mean, zip(*pairs, strict=True))
        job = f"collect, 81×81, 26 keys, {name}, beside release 1.0"
        yield job, before, now, "2×", f"geometric mean of {len(pairs)} mazes"


def collect_rows() -> Iterator[Row]:
    for fewer_doors, robots in product([False, True], [1, 4]):
        pairs = []
        for seed in range(6):
            text = generated(seed, robots, fewer_doors)
            baseline, steps = timed(usual_collect, text, runs=1)
            seconds, route = ours(collect, text)
            assert route.steps == steps
            pairs.append((baseline, seconds))
        ratios = [baseline / seconds for baseline, seconds in pairs]
        doors = len(Maze.parse(text).doors)
        yield (
            f"collect, 81×81, 26 keys, {doors} doors, {robots} robot{'s' * (robots > 1)}",
            geometric_mean(baseline for baseline, _ in pairs),
            geometric_mean(seconds for _, seconds in pairs),
            "50×" if fewer_doors else "100×",
            f"geometric mean of {len(pairs)} mazes, from {min(ratios):.0f}× to {max(ratios):.0f}×",
        )


def growth_rows() -> Iterator[Row]:
    def many_keys(size: int) -> str:
        return str(collect_maze(size, keys=26, loops=0))

    def walls(size: int) -> str:
        return room(size, "abcdefABCDEF", 0.25)

    jobs: list[tuple[Callable[[Maze], Any], Callable[[int], str], int, int]] = [
        (distances, walls, 200, 632),
        (escape, corridor, 199, 629),
        (collect, many_keys, 81, 257),
    ]
    for solver, make, usual, large in jobs:
        small_text, large_text = make(usual), make(large)
        small, seconds = ours(solver, small_text)[0], ours(solver, large_text, runs=3)[0]
        memory = megabytes(solver, large_text)
        growth = memory / megabytes(solver, small_text)
        note = f"{seconds / small:.1f}× the time, {growth:.1f}× the memory ({memory:.0f} MB)"
        yield f"{solver.__name__}, {large}×{large}: 10× the cells", None, seconds, "about 10×", note


def hard_rows() -> Iterator[Row]:
    """The usual `collect` would not finish these rooms, so the baseline is a large BFS."""
    baseline, _ = timed(usual_escape, room(200, "abcdef", walled_in=True), runs=1)
    for walls, name in (0, "an open room"), (0.2, "20% walls"):
        times = [ours(collect, str(key_room(seed, walls=walls)), runs=1)[0] for seed in range(7)]
        note = f"median of 7, the slowest {max(times):.1f} s"
        yield f"collect, 41×41, 26 keys, {name}", baseline, median(times), "faster", note
    apart = [key_room(seed, robots=4) for seed in range(10)]
    teams = {"apart": apart, "together": list(map(huddled, apart)), "on a lattice": [key_lattice()]}
    rooms = [*apart, key_lattice()]
    for doors, name in (1, "and a door"), (26, "and 26 doors"):
        teams[name] = [with_doors(maze, doors, seed) for seed, maze in enumerate(rooms)]
    for name, rooms in teams.items():
        times = [ours(collect, str(maze), runs=1)[0] for maze in rooms]
        job = f"collect, 41×41, 26 keys, an open room, 4 robots {name}"
        note = f"median of {len(times)}, the slowest {max(times):.1f} s" * (len(times) > 1)
        yield job, baseline, median(times), "under 5 s", note
    for doors in 13, 20:
        seconds, route = ours(collect, str(door_row(doors)))
        yield f"collect, a row of {doors} doors", None, seconds, "exact", f"{route.steps} steps"


def limit_rows() -> Iterator[Row]:
    """The command on the largest mazes, with the peak memory of its whole process."""
    jobs = {
        "escape, open room, 6 keys and doors": room(1000, "abcdefABCDEF"),
        "escape, a quarter walls, 60 doors": room(1000, "abcdef" + "ABCDEF" * 10, 0.25),
        "escape, generated, 12 keys": escape_maze(1000, keys=12),
        "collect, generated, 26 keys, 4 robots": collect_maze(1000, keys=26, robots=4),
        "collect, 20% walls, 16 keys": key_room(0, 1000, 16, 0.2),
    }
    code = f"from teachkit.cli import main; import sys; assert not main(sys.argv[1:]); {PEAK}"
    for name, maze in jobs.items():
        command = [sys.executable, "-c", code, name.partition(",")[0]]
        began = time.perf_counter()
        words = subprocess.check_output(command, input=str(maze), text=True).split()
        seconds, note = time.perf_counter() - began, f"peak {int(words[-1]) * 1024 / 1e6:.0f} MB"
        yield f"1000×1000: {name}", None, seconds, "under 1 GB", note


def import_rows() -> Iterator[Row]:
    code = """
from time import thread_time
began = thread_time()
import numpy
between = thread_time()
import teachkit.maze
print(thread_time() - began, between - began)
"""
    with tempfile.TemporaryDirectory() as cache:  # bytecode is kept, as after `pip install`
        env = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [subprocess.check_output([sys.executable, "-c", code], env=env) for _ in range(5)]
    seconds, numpy_seconds = min([float(word) for word in run.split()] for run in runs)
    note = f"numpy is {numpy_seconds * 1000:.0f} ms of that"
    yield "import teachkit.maze", None, seconds, "little more than numpy", note


def rows() -> Iterator[Row]:
    """(job, baseline's seconds, our seconds, goal, note) for each job."""
    for group in table_rows, escape_rows, collect_rows, release_rows, growth_rows:
        yield from group()
    for group in hard_rows, limit_rows, import_rows:
        yield from group()
