"""Making a failing input smaller, for as long as it stays valid and still fails."""

from collections.abc import Callable, Iterator
from string import ascii_lowercase

from teachkit.course.judge.problems import Grid, Problem, turned


def shrink(
    problem: Problem, grid: Grid, fails: Callable[[Grid], bool], has_time: Callable[[], bool]
) -> Grid:
    tried = {grid}
    while True:
        for smaller in _simpler(grid, problem.blank):
            if not has_time():
                return grid
            if not problem.allows(smaller):
                smaller = _relettered(smaller)
            if smaller not in tried and problem.allows(smaller):
                tried.add(smaller)
                if fails(smaller):
                    grid = smaller
                    break
        else:
            return grid


def _simpler(grid: Grid, blank: str) -> Iterator[Grid]:
    """Large cuts first: bands of rows and of columns, then kinds of cell, then single cells."""
    width, columns = 2 ** max(len(grid), len(grid[0])).bit_length(), turned(grid)
    while width := width // 2:
        yield from (grid[:at] + grid[at + width :] for at in range(0, len(grid), width))
        for at in range(0, len(columns), width):
            yield turned(columns[:at] + columns[at + width :])
    text = "/".join(grid)
    changed = [text.replace(symbol, blank) for symbol in sorted(set(text) - {"/"})]
    robots = [at for at, symbol in enumerate(text) if symbol == "@"]
    lone = text.replace("@", blank)
    changed += [f"{lone[:at]}@{lone[at + 1 :]}" for at in robots]
    yield from (tuple(it.split("/")) for it in changed)
    for at, symbol in enumerate(text):
        if symbol not in ("/", blank):
            yield tuple(f"{text[:at]}{blank}{text[at + 1 :]}".split("/"))


def _relettered(grid: Grid) -> Grid:
    """With the keys named from a again, and no door whose key has gone.

    >>> _relettered(("@AcC",))
    ('@.aA',)
    """
    keys = "".join(sorted(set("".join(grid)) & set(ascii_lowercase)))
    names = ascii_lowercase[: len(keys)]
    table = dict.fromkeys(map(ord, "ABCDEFGHIJKL"), ord("."))
    table |= str.maketrans(keys + keys.upper(), names + names.upper())
    return tuple(row.translate(table) for row in grid)
