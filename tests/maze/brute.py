"""A judge that shares no code with the solvers: it reads rows and tries every single step."""

import random
from collections import deque
from string import ascii_lowercase

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def read(rows):
    """The floor as {cell: character}, the starts, and the letters that are doors."""
    floor = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row) if ch != "#"}
    start = "@" if "@" in floor.values() else "S"
    doors = set(ascii_lowercase.upper()) - (set() if start == "@" else {"S", "T"})
    return floor, tuple(cell for cell in floor if floor[cell] == start), doors


def every_state(rows):
    """Yield (steps, positions, keys) for each state that can be reached, nearest first."""
    floor, starts, doors = read(rows)
    seen = {(starts, frozenset())}
    queue = deque([(0, starts, frozenset())])
    while queue:
        steps, positions, keys = queue.popleft()
        yield steps, positions, keys
        for robot, (r, c) in enumerate(positions):
            for dr, dc in STEPS:
                cell = (r + dr, c + dc)
                if cell not in floor or (floor[cell] in doors and floor[cell].lower() not in keys):
                    continue
                moved = tuple(sorted(positions[:robot] + (cell,) + positions[robot + 1 :]))
                state = (moved, keys | {floor[cell]} if floor[cell].islower() else keys)
                if state not in seen:
                    seen.add(state)
                    queue.append((steps + 1, *state))


def brute_escape(rows):
    return next((n for n, ((r, c),), _ in every_state(rows) if rows[r][c] == "T"), None)


def brute_collect(rows):
    wanted = {ch for ch in "".join(rows) if ch.islower()}
    return next((n for n, _, keys in every_state(rows) if keys == wanted), None)


def walk(rows, route):
    """Replay a route, checking each step. Returns where the robots end, and the keys held."""
    floor, starts, doors = read(rows)
    positions, keys = list(starts), set()
    for robot, (r, c) in route.moves:
        assert {type(robot), type(r), type(c)} == {int}
        assert (r - positions[robot][0], c - positions[robot][1]) in STEPS
        assert floor[r, c] not in doors or floor[r, c].lower() in keys
        if floor[r, c].islower():
            keys.add(floor[r, c])
        positions[robot] = (r, c)
    assert route.steps == len(route.moves)
    return positions, keys


def escape_steps(rows, route):
    """The length of a route that really ends on a target, or None for no route."""
    if route is None:
        return None
    ((r, c),), _ = walk(rows, route)
    assert rows[r][c] == "T"
    return route.steps


def collect_steps(rows, route):
    """The length of a route that really collects every key, or None for no route."""
    if route is None:
        return None
    assert walk(rows, route)[1] == {ch for ch in "".join(rows) if ch.islower()}
    return route.steps


def random_rows(seed, *, robots=0, cells=30, letters="abcd", most=6):
    """Scattered walls, keys and doors, with repeats. With no robots, an S and up to three T."""
    rng = random.Random(seed)
    height = rng.randint(1, int(cells**0.5))
    width = rng.randint(max(5, cells // height // 2), max(5, cells // height))
    walls = rng.choice((0, 0.1, 0.2, 0.35))
    grid = ["#" if rng.random() < walls else "." for _ in range(height * width)]
    keys = rng.choices(letters, k=rng.randint(0, most))
    doors = rng.choices(keys * 3 + list(letters[-1]), k=rng.randint(0, most))
    marks = ["@"] * robots or ["S"] + ["T"] * rng.choice((1, 1, 2, 3))
    marks += keys + [door.upper() for door in doors]
    for place, mark in zip(rng.sample(range(len(grid)), len(grid)), marks, strict=False):
        grid[place] = mark
    return tuple("".join(grid[r * width : (r + 1) * width]) for r in range(height))
