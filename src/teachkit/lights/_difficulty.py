"""How hard a game's boards are, and random boards of a chosen difficulty.

A board's difficulty is the number of presses in its shortest solution. Any part of a
shortest solution is a shortest solution too (or the whole could be shortened), so one
hard board gives boards of every lower difficulty.
"""

import random

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.language import say
from teachkit.lights._fast import span
from teachkit.lights._fast.system import System
from teachkit.lights._limits import MAX_COMPARED, count_text, is_prime, whole_number

CLIMB_STEPS = 1500
CLIMB_WORK = 2**28  # solutions × buttons, over all the steps of one climb
SLIP = 0.02  # the chance of accepting an easier board, to leave a dead end


def random_presses(system: System, chance: random.Random) -> np.ndarray:
    """Each button pressed a random number of times."""
    words = np.frombuffer(chance.randbytes(4 * system.buttons), dtype="<u4")
    return (words % system.states).astype(np.int64)


def climb(system: System, chance: random.Random, goal: int) -> np.ndarray:
    """A shortest solution of at least `goal` presses, or else the longest one met."""
    patterns, states = system.null_space, system.states
    if system.nullity == 0:
        return np.full(system.buttons, states - 1)
    start = random_presses(system, chance)
    current = hardest = span.lightest(start, patterns, states, system.orders)
    for _ in range(min(CLIMB_STEPS, CLIMB_WORK // (system.count * system.buttons))):
        if hardest.sum() >= goal:
            break
        changed = current.copy()
        button = int(chance.random() * system.buttons)
        changed[button] = (changed[button] + 1) % states
        changed = span.lightest(changed, patterns, states, system.orders)
        if changed.sum() >= current.sum() or chance.random() < SLIP:
            current = changed
        if current.sum() > hardest.sum():
            hardest = current
    return hardest


def hardest_found(system: System) -> np.ndarray:
    """The longest shortest solution that one fixed climb meets."""
    return climb(system, random.Random(0), goal=system.rank * (system.states - 1))


def random_solution(system: System, seed: int | str | None, presses: int | None) -> np.ndarray:
    """Random presses; if `presses` is given, a shortest solution of exactly that many."""
    if not isinstance(seed, int | np.integer | str | None):
        raise InputError(say("the seed must be a whole number or a name, not {seed!r}", seed=seed))
    chance = random.Random(None if seed is None else str(seed))
    if presses is None:
        return random_presses(system, chance)
    presses = whole_number(presses, "presses", 0)
    if not system.can_compare:
        cause = (
            "{count} solutions a board are too many to compare again and again; scramble without "
            "`presses`"
        )
        raise TooLarge(say(cause, count=count_text(system.count, system.states)))
    hard = climb(system, chance, presses)
    if hard.sum() < presses:
        hard = hardest_found(system)
    if hard.sum() < presses:
        cause = "found no board that needs {presses} presses; the hardest found needs {most}"
        raise InputError(say(cause, presses=presses, most=hard.sum()))
    single_presses = np.repeat(np.arange(system.buttons), hard)
    lots = np.frombuffer(chance.randbytes(8 * len(single_presses)), dtype="<u8")
    kept = single_presses[np.argsort(lots, kind="stable")[:presses]]
    return np.bincount(kept, minlength=system.buttons)


def histogram(system: System) -> list[int]:
    """Entry k is the number of solvable boards of difficulty k."""
    states, buttons = system.states, system.buttons
    if system.nullity == 0 and buttons * (states - 1) <= 1000:
        counts = np.ones(1, dtype=object)  # every way to press is a shortest solution
        for _ in range(buttons):
            counts = np.convolve(counts, np.ones(states, dtype=object))
        return counts.tolist()
    if not is_prime(states):
        raise InputError(say("with quiet patterns, this histogram needs a prime number of states"))
    if states**buttons > (MAX_COMPARED if states == 2 else MAX_COMPARED // 16):
        cause = (
            "the histogram would compare {states}^{buttons} ways to press; estimate it from a "
            "sample of scrambles"
        )
        raise TooLarge(say(cause, states=states, buttons=buttons))
    # Each solvable board has exactly one solution that presses no free button.
    free = [np.flatnonzero(pattern)[-1] for pattern in system.null_space]
    pivot_presses = np.delete(np.eye(buttons, dtype=np.uint8), free, axis=0)
    fewest = _fewest_for_each(pivot_presses, system.null_space, states)
    return [int(np.count_nonzero(fewest == k)) for k in range(int(fewest.max()) + 1)]


def _fewest_for_each(presses: np.ndarray, patterns: np.ndarray, states: int) -> np.ndarray:
    """For each sum of `presses`, the fewest presses that have the same effect."""
    # With the patterns first, counting order passes through every board once for each
    # quiet pattern.
    boards = states ** len(presses)
    fewest = np.full(boards, 255, dtype=np.uint8)
    position = 0
    nothing = np.zeros(presses.shape[1], dtype=np.uint8)
    for totals in span.press_totals(nothing, np.vstack([patterns, presses]), states):
        if len(totals) > boards:
            totals = totals.reshape(-1, boards).min(axis=0)
        window = fewest[position : position + len(totals)]
        np.minimum(window, totals.astype(np.uint8), out=window)
        position = (position + len(totals)) % boards
    return fewest
