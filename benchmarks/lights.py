"""Lights Out beside galois.

Each time is the least processor time of a few runs. Every run starts from a new game, so it
includes building the matrix. galois is warmed up first, and is handed its matrix ready-made.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import galois
import numpy as np

from benchmarks.measure import Row, peak_megabytes, timed
from teachkit.lights import RULES, Game, nullity
from teachkit.lights.fibonacci import fibonacci


def rank_and_null_space(side: int, rule: str, states: int = 2) -> tuple[int, np.ndarray]:
    game = Game.grid(side, side, rule, states=states)
    return game.rank, game.null_space


def solve(lights: np.ndarray) -> np.ndarray | None:
    return Game.grid(*lights.shape).solve(lights).solution


def nullity_atlas() -> dict[tuple[int, int], int]:
    fibonacci.cache_clear()
    return {size: nullity(*size) for size in product(range(1, 101), repeat=2)}


def growth(job: str, usual: Callable[[], Any], large: Callable[[], Any], factor: int) -> Row:
    """How time and memory grow when the job grows by `factor`."""
    (before, _), (after, _) = timed(usual), timed(large, runs=3)
    memory_before, memory_after = peak_megabytes(usual), peak_megabytes(large)
    note = (
        f"time {after / before:.1f}×, memory {memory_after / memory_before:.1f}× "
        f"(to {memory_after:.0f} MB)"
    )
    return job, None, after, f"grows at most {factor}×", note


def more_states() -> Iterator[Row]:
    GF3 = galois.GF(3)
    GF3(Game.grid(4, 4, states=3).matrix).row_reduce()
    for rule in RULES:
        baseline, reduced = timed(GF3(Game.grid(30, 30, rule, states=3).matrix).row_reduce, runs=1)
        seconds, (rank, null_space) = timed(partial(rank_and_null_space, 30, rule, 3))
        assert rank == np.asarray(reduced).any(axis=1).sum()
        assert not (np.asarray(reduced, int) @ null_space.T % 3).any()
        goal = "100×" if rule == "plus" else "20×"
        yield f"three states, 30×30, {rule}", baseline, seconds, goal, f"rank {rank}"
    for states in 3, 6:
        lights = (game := Game.grid(300, 300, states=states)).scramble(0)
        seconds, answer = timed(Game.grid(300, 300, states=states).solve, lights, runs=1)
        assert not game.apply(lights, answer.solution).any()
        yield f"solve 300×300, plus, {states} states", None, seconds, "", ""
    code = """
import time
from teachkit.lights import Game
began = time.process_time()
Game.grid(5, 5, states=3).solve(1).best
print(time.process_time() - began)
"""
    seconds = float(subprocess.check_output([sys.executable, "-c", code]))
    yield "three states, 5×5, first use in a new process", None, seconds, "no pause", ""


def all_on(side: int) -> int:
    return Game.grid(side, side).solve(1).minimum


def rows() -> Iterator[Row]:
    galois.GF2(Game.grid(4, 4).matrix).row_reduce()
    baselines = {}
    for rule in RULES:
        A = galois.GF2(Game.grid(30, 30, rule).matrix)
        baselines[rule], reduced = timed(A.row_reduce, runs=2)
        seconds, (rank, null_space) = timed(partial(rank_and_null_space, 30, rule))
        assert rank == np.asarray(reduced).any(axis=1).sum() == A.shape[1] - len(null_space)
        assert not (np.asarray(reduced) @ null_space.T % 2).any()
        yield f"rank and null space, 30×30, {rule}", baselines[rule], seconds, "30×", f"rank {rank}"

    game = Game.grid(1000, 1000)
    lights = game.scramble(0)
    seconds, presses = timed(partial(solve, lights))
    assert not game.apply(lights, presses).any()
    note = "baseline: galois on 30×30"
    yield "solve 1000×1000, plus", baselines["plus"], seconds, "faster", note

    seconds, atlas = timed(nullity_atlas)
    assert atlas[30, 30] == 900 - np.linalg.matrix_rank(galois.GF2(Game.grid(30, 30).matrix))
    yield "10,000 nullity calls, to 100×100", baselines["plus"], seconds, "faster", note

    seconds, counts = timed(lambda: Game.grid(5, 5).fewest_presses_histogram())
    assert sum(counts) == 2**23
    yield "fewest presses of every 5×5 board", None, seconds, "", "8,388,608 boards"

    for side, published in (32, 428), (39, 561), (61, None), (119, None):  # OEIS A075464
        seconds, fewest = timed(all_on, side, runs=1)
        assert published in (fewest, None)
        note = f"nullity {nullity(side, side)}; {fewest:,} presses"
        yield f"fewest presses, all-on {side}×{side}", None, seconds, "", note

    usual, large = partial(solve, Game.grid(316, 316).scramble(0)), partial(solve, lights)
    yield growth("solve, plus: 316×316 to 1000×1000 (10× the cells)", usual, large, 10)
    usual, large = (partial(rank_and_null_space, side, "ring") for side in (30, 95))
    yield growth("null space, ring: 30×30 to 95×95 (100× the matrix)", usual, large, 100)
    yield from more_states()
