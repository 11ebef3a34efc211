"""Breadth-first search that moves its whole frontier at once."""

from collections.abc import Callable

import numpy as np

from teachkit.search._budget import REPORT_EVERY, Budget

Arrival = Callable[[np.ndarray], np.ndarray]  # given a frontier, returns the one to go on with

FEW = 32  # below this many cells, a Python loop is quicker than calling numpy


def flood(
    free: np.ndarray,
    sources: list[int],
    steps: tuple[int, ...],
    allowance: Budget,
    special: np.ndarray | None = None,
    arrive: Arrival = np.asarray,
) -> np.ndarray:
    """The distance from the sources to each place where `free` is true; -1 if never reached.

    `free` is used up. A frontier that holds a `special` place is first passed through `arrive`.

    >>> free = np.array([0, 1, 1, 1, 0, 1, 0], bool)
    >>> flood(free, [1], (-1, 1), Budget(10)).tolist()
    [-1, 0, 1, 2, -1, -1, -1]
    """
    distance = np.full(len(free), -1, np.int32)
    frontier = np.array(sources, np.intp)
    free[frontier] = False
    now = 0
    while len(frontier):
        allowance.spend(len(frontier))
        distance[frontier] = now
        if len(frontier) >= FEW:
            frontier, now = _stride(free, frontier, steps), now + 1
        else:
            frontier, now = _creep(
                free, distance, frontier.tolist(), now, steps, special, allowance
            )
        if special is not None and special.take(frontier).any():
            frontier = arrive(frontier)
    return distance


def _stride(free: np.ndarray, frontier: np.ndarray, steps: tuple[int, ...]) -> np.ndarray:
    """The next frontier. Taking one direction at a time means that no place is listed twice."""
    found = []
    for step in steps:
        moved = frontier + step
        moved = moved[free.take(moved)]
        free[moved] = False
        found.append(moved)
    return np.concatenate(found)


def _creep(
    free: np.ndarray,
    distance: np.ndarray,
    frontier: list[int],
    now: int,
    steps: tuple[int, ...],
    special: np.ndarray | None,
    allowance: Budget,
) -> tuple[np.ndarray, int]:
    """Go on a place at a time, until the frontier is empty, large or on a special place."""
    is_free, distances = free.data, distance.data  # memoryviews are quicker for single items
    is_special = None if special is None else special.data
    reached = 0
    while reached < REPORT_EVERY:
        found = []
        for place in frontier:
            distances[place] = now
            for step in steps:
                if is_free[place + step]:
                    is_free[place + step] = False
                    found.append(place + step)
        frontier, now = found, now + 1
        if not 0 < len(found) < FEW or is_special and any(map(is_special.__getitem__, found)):
            break
        reached += len(found)
    allowance.spend(reached)
    return np.array(frontier, np.intp), now
