"""The three problems. An input is a grid: a tuple of rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import product
from random import Random
from textwrap import fill

import numpy as np

from teachkit.course.judge.valid import is_valid
from teachkit.draw import Scene, board_picture, column, maze_picture, route_scene
from teachkit.errors import InputError
from teachkit.language import later, say
from teachkit.lights import Game
from teachkit.maze import Maze, Route, collect, collect_maze, escape, escape_maze
from teachkit.report import answer_text, route_text

Grid = tuple[str, ...]

SMALL = 64  # cells. Up to here any sound program is quick, on any computer


def paragraphs(text: str) -> list[str]:
    return [" ".join(it.split()) for it in text.split("\n\n")]


def text_of(grid: Grid) -> str:
    return "\n".join([f"{len(grid)} {len(grid[0])}", *grid, ""])


def cells(grid: Grid) -> int:
    return len(grid) * len(grid[0])


def turned(grid: Grid) -> Grid:
    return tuple(map("".join, zip(*grid, strict=True)))


@dataclass(frozen=True)
class Problem:
    name: str
    title: str
    blank: str  # the simplest cell
    samples: str  # grids with / between rows, as are the traps
    traps: str  # each breaks a known wrong idea, so every seed's tests have them
    random: Callable[[Random], Iterator[Grid]]
    solver: Callable[[Maze], Route | None] | None = None  # of a maze

    @property
    def statement(self) -> str:
        """In Markdown. Each paragraph of the file is a message."""
        text = (files(__package__) / "statements" / f"{self.name}.md").read_text(encoding="utf-8")
        return (
            "\n\n".join(fill(say(it), 100, break_on_hyphens=False) for it in paragraphs(text))
            + "\n"
        )

    def __str__(self) -> str:
        """The whole problem, with its samples."""
        sample = "Sample input:\n{input}Sample output:\n{answer}"
        samples = [say(sample, input=text_of(it), answer=self.answer(it)) for it in self.examples]
        return "\n\n".join([f"# {say(self.title)}", self.statement.rstrip(), *samples])

    @property
    def examples(self) -> list[Grid]:
        return [tuple(it.split("/")) for it in self.samples.split()]

    def allows(self, grid: Grid) -> bool:
        return bool(grid) and is_valid(self.name, text_of(grid))

    def tests(self, seed: str) -> list[Grid]:
        """The secret ones, from the smallest up."""
        dice = Random(f"{self.name}/{seed}")
        traps = [tuple(it.split("/")) for it in self.traps.split()]
        grids = [*traps, *(turned(it)[::-1] for it in traps), *self.random(dice)]
        return sorted((it for it in dict.fromkeys(grids) if it not in self.examples), key=cells)

    def answer(self, grid: Grid) -> int:
        if self.solver:
            route = self.solver(Maze(grid))
            return route.steps if route else -1
        answer = _game(grid).solve(_board(grid))
        return answer.minimum if answer.minimum is not None else -1

    def explained(self, grid: Grid) -> str:
        """The right route or presses, as text."""
        if self.solver:
            return route_text(Maze(grid), self.solver(Maze(grid)))
        return answer_text(_game(grid), _board(grid), _board(grid) * 0)

    def drawn(self, grid: Grid) -> Scene:
        if self.solver:
            maze = Maze(grid)
            scene = route_scene(maze, self.solver(maze))
            if not scene.steps:
                return scene
            return replace(
                scene, picture=column(maze_picture(maze), scene.picture)
            )  # before, after
        board, answer = _board(grid), _game(grid).solve(_board(grid))
        if answer.solvable:
            return Scene(
                board_picture(board, 48, presses=answer.best), say("Press the marked lights.")
            )
        words = say(
            "No press changes whether an odd number of the marked lights are on, and now it is."
        )
        return Scene(board_picture(board, 48, parity=answer.witness), words)


def _game(grid: Grid) -> Game:
    return Game.grid(len(grid), len(grid[0]))


def _board(grid: Grid) -> np.ndarray:
    return np.array([list(map(int, row)) for row in grid])


def _scattered(dice: Random, rows: int, columns: int, marks: str, walls: float) -> Grid:
    """The marks anywhere at all, so a key may be needless, or locked away for good."""
    spare = rows * columns - len(marks)
    flat = [*marks, *("#" if dice.random() < walls else "." for _ in range(spare))]
    dice.shuffle(flat)
    return tuple("".join(flat[at : at + columns]) for at in range(0, len(flat), columns))


def open_room(side: int) -> Grid:
    """The most states that an escape can have: six keys by the start, and T walled in."""
    rows = ["...a...", "b.....c", "...S...", "d.....e", "...f...", *[""] * (side - 7)]
    return (
        *(row.ljust(side, ".") for row in rows),
        "." * (side - 1) + "#",
        "." * (side - 2) + "#T",
    )


def _escapes(dice: Random) -> Iterator[Grid]:
    for rows, columns in [*product((2, 3, 4, 5), (4, 5, 7, 8))] * 2 + [(30, 9), (9, 30), (40, 50)]:
        letters = dice.sample("abcdef", dice.randint(1, 3))
        count = min(rows * columns // 4, 60)
        marks = "".join(dice.choices(letters + [it.upper() for it in letters] * 2, k=count))
        yield _scattered(dice, rows, columns, f"ST{marks}", dice.uniform(0, 0.35))
    for rows, columns, keys in (5, 7, 2), (7, 9, 3), (21, 15, 6), (61, 200, 6), (200, 200, 6):
        yield escape_maze(rows, columns, keys=keys, seed=dice.getrandbits(60)).rows
    yield (f"a{'.' * 99}S{'.' * 97}AT",)
    yield open_room(200)


def _collections(dice: Random) -> Iterator[Grid]:
    for rows, columns, robots in [*product((2, 3, 4, 5), (4, 5, 7), ("@", "@", "@@@@"))]:
        room = rows * columns - len(robots)
        keys = "abcde"[: dice.randint(1, min(5, room // 2))]
        doors = "".join(key.upper() for key in keys if dice.random() < 0.7)
        yield _scattered(dice, rows, columns, robots + keys + doors, dice.uniform(0, 0.4))
    sizes = (
        (7, 9, 4, 1),
        (9, 7, 4, 4),
        (15, 21, 8, 1),
        (21, 15, 8, 4),
        (41, 41, 12, 1),
        (41, 41, 8, 4),
    )
    for (rows, columns, count, team), loops in product(sizes, (0, 0.2)):
        seed = dice.getrandbits(60)
        yield collect_maze(rows, columns, keys=count, robots=team, loops=loops, seed=seed).rows
    yield _scattered(dice, 15, 17, "@abcdefghijkl", 0)  # every order of the keys is open
    yield _scattered(dice, 21, 21, "@@@@abcdeABC", 0.1)


def _boards(dice: Random) -> Iterator[Grid]:
    """Few random boards can be solved where there is a choice, so most are made by presses."""
    shapes = [*product((1, 2, 3, 4, 5), (2, 3, 4, 5)), (7, 5), (9, 9), (11, 11), (5, 11), (15, 15)]
    for rows, columns in shapes + [(4, 4), (5, 5), (14, 14), (15, 7), (2, 15), (14, 9)]:
        game = Game.grid(rows, columns)
        board = np.array([dice.choices((0, 1), k=columns) for _ in range(rows)])
        lit = board * 0
        for cell in map(tuple, np.argwhere(board).tolist()):
            lit = game.press(lit, cell)
        for each in (lit, board) if game.nullity and rows * columns < 200 else (lit,):
            yield tuple(game.text(each).split())


PROBLEMS = {
    it.name: it
    for it in (
        Problem(
            "escape",
            later("Escape"),
            ".",
            samples="S.A.T/.#.#./a#.b. S.BT/a.#b",
            traps="ST S#T aSAT STa SAaT fSFT a/S/./T ASa/T#.",
            random=_escapes,
            solver=escape,
        ),
        Problem(
            "collect",
            later("Collect the keys"),
            ".",
            samples="b.A@.a/.##.#. a@#@B/##.##/b@#@c",
            traps="@a @#a @Aa/... a.@b.c @bBa ..C.a/bc.@B @Ba#@Ab/@#####@ aB@..c#@Cb/@########@",
            random=_collections,
            solver=collect,
        ),
        Problem(
            "lights",
            later("Fewest presses"),
            "0",
            samples="110/101/011 10/00/00",
            traps="0 1 10 00011 11000 100/000/000/000 1111/1111/1111/1111",
            random=_boards,
        ),
    )
}


def problem_named(name: str) -> Problem:
    if name not in PROBLEMS:
        words = "there is no problem {name!r}: choose from {known}"
        raise InputError(say(words, name=name, known=", ".join(PROBLEMS)))
    return PROBLEMS[name]
