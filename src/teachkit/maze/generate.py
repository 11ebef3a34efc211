"""Random mazes that can always be solved. The same arguments give the same maze everywhere."""

from collections.abc import Iterator
from itertools import product, zip_longest
from numbers import Integral
from string import ascii_lowercase
from typing import Any

from teachkit.errors import InputError, TooLarge
from teachkit.language import say
from teachkit.maze._budgets import TUNED_BUDGET, key_budget
from teachkit.maze._carving import Dice, Tree, add_loops, dead_ends_first, dig, draw, zones_of
from teachkit.maze._fast import choose
from teachkit.maze.model import Cell, Maze, Route
from teachkit.maze.solve import escape
from teachkit.search import path_to

Marks = dict[Cell, str]

MOST_CELLS = 1_000_000
ESCAPE_KEYS = 18  # a to r: the doors of s and t would be read as the start and a target
FEW_KEYS = 12  # so few that a maze is quick to solve wherever they lie
CHOICES = 6  # how many keys one walker can fetch next, roughly; each more multiplies the states


def escape_maze(
    rows: int = 11,
    columns: int | None = None,
    *,
    keys: int = 2,
    loops: float = 0.1,
    seed: int | str = 0,
) -> Maze:
    """A maze for `escape` in which every door bars the way to T, so every key is needed.

    `loops` is the share of walls knocked down: 0 leaves one way between any two cells, and 1
    leaves open rooms. If not all the keys fit, the maze has as many as do.

    >>> print(escape_maze(5, 9, keys=2, seed=1))
    Sb.#.A.BT
    .#.#.####
    .#a......
    .#######.
    .........
    """
    rows, columns = _checked_size(rows, columns, loops)
    _check_count("keys", keys, 0, 26)
    dice = Dice(seed)
    while True:  # only a tiny maze can lack a side passage to put a key in
        start = (dice.below(rows // 2), dice.below(columns // 2))
        tree = dig(range(rows), range(columns), start, dice)
        marks = _escape_marks(tree, min(keys, ESCAPE_KEYS), dice)
        if keys == 0 or "a" in marks.values():
            break
    doors = [cell for cell, mark in marks.items() if mark.isupper() and mark not in "ST"]
    zones = zones_of(tree, doors)
    walls = [cell for cell in product(range(rows), range(columns)) if cell not in tree]
    add_loops(zones, walls, doors, loops, dice)
    return draw(rows, columns, zones, marks)


def _escape_marks(tree: Tree, keys: int, dice: Dice) -> Marks:
    """T at the far end, doors on the last part of the way, keys in side passages before them."""
    depth: dict[Cell | None, int] = {None: -1}
    for cell, parent in tree.items():
        depth[cell] = depth[parent] + 1
    way = path_to(max(tree, key=depth.__getitem__), tree)
    turning = zones_of(tree, way)  # where one leaves the way to get to each cell
    spare = dead_ends_first(tree, [cell for cell in tree if turning[cell] != cell], dice)
    marks = {way[0]: "S", way[-1]: "T"}
    keys = min(keys, len(way) - 2)
    first = min(len(way) * 2 // 3 if keys <= CHOICES else len(way) // 6, len(way) - 1 - keys)
    doors = sorted(dice.shuffled(range(first, len(way) - 1))[:keys])
    letters = iter(ascii_lowercase)
    for number, door in enumerate(doors):
        # The first few keys can be fetched in any order. Each of the rest is behind a door.
        best = range(doors[0]) if number < CHOICES else range(doors[number - 3], door)
        free = [cell for cell in spare if cell not in marks]
        spot = next((cell for cell in free if depth[turning[cell]] in best), None)
        if not spot and number < FEW_KEYS:
            spot = next((cell for cell in free if depth[turning[cell]] < door), None)
        if spot:
            marks[spot] = next(letters)
            marks[way[door]] = marks[spot].upper()
    return marks


def collect_maze(
    rows: int = 11,
    columns: int | None = None,
    *,
    keys: int = 4,
    robots: int = 1,
    sealed: bool = True,
    loops: float = 0.1,
    seed: int | str = 0,
) -> Maze:
    """A maze for `collect`. With two keys or more, at least one of them is locked away.

    Each robot has a room to itself if `sealed`; otherwise they all share one. `loops` is the
    share of walls knocked down, and a loop may lead round a door. If not all the keys fit, the
    maze has as many as do.

    >>> print(collect_maze(7, 11, keys=4, robots=2, seed=3))
    d....#.A.#c
    ##.#.#.#D#.
    a#.#@#@#.#.
    .#C#.###b#.
    .#.#.#...#.
    .###.#.###.
    .....#....B
    """
    rows, columns = _checked_size(rows, columns, loops)
    _check_count("keys", keys, 1, 26)
    _check_count("robots", robots, 1, 4)
    dice = Dice(seed)
    rooms = _rooms(rows, columns, robots if sealed else 1)
    choices = CHOICES if robots == 1 else CHOICES - 1
    if robots > 1 and not sealed:  # each robot in a shared room multiplies the states too
        choices = CHOICES - robots + (1 if keys <= FEW_KEYS else 0)
    while True:  # only a tiny maze can lack a place for a door between two keys
        trees = [dig(*room, (rows // 2, columns // 2), dice) for room in rooms]
        tree = {cell: parent for each in trees for cell, parent in each.items()}
        starts = [next(iter(each)) for each in trees] if sealed else list(tree)[:robots]
        spots = _key_spots(trees, starts, keys, dice)
        marks, locks = _collect_marks(tree, starts, spots, choices, dice)
        if locks or keys == 1:
            break
    del locks[1:6:2]  # loops may lead round these three doors, but not round the rest
    zones = zones_of(tree, locks)
    walls = [cell for room in rooms for cell in product(*room) if cell not in tree]
    add_loops(zones, walls, [cell for cell in marks if marks[cell].isupper()], loops, dice)
    return draw(rows, columns, zones, marks)


def _rooms(rows: int, columns: int, count: int) -> list[tuple[range, range]]:
    """The rows and columns of one to four rectangles, with a wall between them."""
    top, bottom = range(rows // 2), range(rows // 2 + 1, rows)
    left, right = range(columns // 2), range(columns // 2 + 1, columns)
    return {
        1: [(range(rows), range(columns))],
        2: [(range(rows), left), (range(rows), right)],
        3: [(range(rows), left), (top, right), (bottom, right)],
        4: [(top, left), (top, right), (bottom, left), (bottom, right)],
    }[count]


def _key_spots(trees: list[Tree], starts: list[Cell], keys: int, dice: Dice) -> list[Cell]:
    """Where the keys go, a room at a time in turn, in an order in which they can be fetched."""
    spare = []
    for tree in trees:
        free = dead_ends_first(tree, [cell for cell in tree if cell not in starts], dice)
        spare.append(free[: (len(free) + 1) // 2])  # leave space for doors
    spots = [cell for turn in zip_longest(*spare) for cell in turn if cell]
    # Only a key in a dead end is sure to have room for a door of its own. Many keys without one
    # could be fetched in any order, and the maze would be too slow to solve.
    parents = {parent for tree in trees for parent in tree.values()}
    spots = spots[:FEW_KEYS] + [cell for cell in spots[FEW_KEYS:] if cell not in parents]
    return dice.shuffled(spots[:keys])


def _collect_marks(
    tree: Tree, starts: list[Cell], spots: list[Cell], choices: int, dice: Dice
) -> tuple[Marks, list[Cell]]:
    """Put each key's door on the way to a later key, and off the ways to all earlier ones.

    Returns the marks, and the doors that have a key behind them.
    """
    marks = dict.fromkeys(starts, "@")
    marks.update(zip(spots, dice.shuffled(ascii_lowercase[: len(spots)]), strict=True))
    ways = [path_to(spot, tree) for spot in spots]
    taken = set(marks)
    ahead = min(choices, (len(spots) + 1) // 2)
    locks = []
    for number, spot in enumerate(spots):
        taken.update(ways[number])
        later = ways[number + ahead :] + ways[number + 1 : number + ahead]
        vacant = ([cell for cell in way if cell not in taken] for way in later)
        on_a_way = next((cells for cells in vacant if cells), None)
        places = on_a_way or [cell for cell in tree if cell not in taken]
        if places:
            door = dice.pick(places)
            marks[door] = marks[spot].upper()
            taken.add(door)
            if on_a_way:
                locks.append(door)
    return marks, locks


def homework_maze(student: int | str, steps: int, *, task: str = "escape", **options: Any) -> Maze:
    """A maze of this student's own whose answer is exactly `steps`.

    `task` is "escape" or "collect", and the options are those of `escape_maze` or `collect_maze`.
    It has all the `keys` that were asked for. If no such maze turns up, the error says why.

    >>> ada, alan = homework_maze("Ada", 40), homework_maze("Alan", 40)
    >>> ada == alan, escape(ada).steps, escape(alan).steps
    (False, 40, 40)
    """
    wanted = options.get("keys", 0)
    if task == "escape":
        _check_count("keys", wanted, 0, ESCAPE_KEYS)
    most = 0
    for maze in mazes_of_length(student, steps, task, options):
        if len(maze.keys) >= wanted:
            return maze
        most = max(most, len(maze.keys))
    cause = (
        "mazes of {steps} steps had room for only {most} of the {wanted} keys: ask for fewer keys, "
        "or for more rows and steps"
    )
    raise InputError(say(cause, steps=steps, most=most, wanted=wanted))


def mazes_of_length(
    student: int | str, steps: int, task: str, options: dict[str, Any]
) -> Iterator[Maze]:
    """This student's mazes of exactly `steps`, with however many keys fit. At least one."""
    if task not in ("escape", "collect"):
        raise InputError(say("task must be 'escape' or 'collect', got {task!r}", task=task))
    _check_count("steps", steps, 1, MOST_CELLS)
    make: Any = escape_maze if task == "escape" else collect_maze
    solve = escape if task == "escape" else _seeded_collect
    lengths: list[int] = []
    matches = 0
    least = MOST_CELLS  # the fewest steps to which any of these mazes could have been cut
    for attempt in range(500):
        maze = make(seed=f"{student}/{attempt}", **options)
        route = solve(maze)
        assert route is not None
        lengths.append(route.steps)
        met = [step for step, (_, cell) in enumerate(route.moves[:-1], 1) if maze[cell] != "."]
        least = min(least, max(met, default=0) + 1)
        if route.steps > steps:  # bring the last target or key forward along the route
            cells = [cell for _, cell in route.moves]
            end, sooner = cells[-1], cells[steps - 1]
            if maze[sooner] == "." and all(maze[cell] == "." for cell in cells[steps:-1]):
                maze = maze.with_cell(sooner, maze[end]).with_cell(end, ".")
                route = solve(maze)
        if route is not None and route.steps == steps:
            matches += 1
            yield maze
        is_slow = attempt >= 5 and attempt * maze.shape[0] * maze.shape[1] > 200_000
        if is_slow and not least / 10 <= steps <= 4 * max(lengths):  # no later try comes near
            break
    if matches:
        return
    low, high, usual = min(lengths), max(lengths), sorted(lengths)[len(lengths) // 2]
    cause = (
        "found no maze of exactly {steps} steps: with these options they take {low} to {high}, "
        "most often near {usual}; change steps, rows or keys"
    )
    raise InputError(say(cause, steps=steps, low=low, high=high, usual=usual))


def _seeded_collect(maze: Maze) -> Route | None:
    return choose.collect(maze, key_budget(TUNED_BUDGET), seeded=True)


def _check_count(name: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= value <= most:
        cause = "{name} must be a whole number from {least} to {most:,}, got {value!r}"
        raise InputError(say(cause, name=name, least=least, most=most, value=value))


def _checked_size(rows: int, columns: int | None, loops: float) -> tuple[int, int]:
    columns = rows if columns is None else columns
    _check_count("rows", rows, 5, MOST_CELLS)
    _check_count("columns", columns, 5, MOST_CELLS)
    if rows * columns > MOST_CELLS:
        cause = "{rows}×{columns} is over the limit of {limit:,} cells"
        raise TooLarge(say(cause, rows=rows, columns=columns, limit=MOST_CELLS))
    if not 0 <= loops <= 1:
        raise InputError(say("loops must be from 0 to 1, got {loops!r}", loops=loops))
    return int(rows), int(columns)
