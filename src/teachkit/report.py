"""Routes and answers as the commands print them. In English they are plain ASCII."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, Any

from teachkit.language import later, say, say_n

if TYPE_CHECKING:
    import numpy as np

    from teachkit.lights import Answer, Game
    from teachkit.maze import Maze, Route

NOT_SHORTEST = later("there are too many solutions to compare, so this one may not be the shortest")

_DIRECTIONS = {
    (-1, 0): later("up {n}"),
    (1, 0): later("down {n}"),
    (0, -1): later("left {n}"),
    (0, 1): later("right {n}"),
}


def route_text(maze: Maze, route: Route | None) -> str:
    """The maze with the floor that was walked marked, then directions to each key and the end.

    >>> from teachkit.maze import Maze, escape
    >>> maze = Maze.parse("a.SAT")
    >>> print(route_text(maze, escape(maze)))
    a*SAT
    left 2: key a
    right 4: target T
    """
    from teachkit.maze import reach

    if route is None:
        return f"{maze}\n{reach(maze)}"
    several = len(maze.starts) > 1
    grid = [list(row) for row in maze.rows]
    for robot, (row, column) in route.moves:
        if maze[row, column] == ".":
            mark = str(robot) if several else "*"
            grid[row][column] = mark if grid[row][column] in (".", mark) else "+"
    lines = ["".join(row) for row in grid]
    for robot, leg in _legs(maze, route):
        lines.append(say("robot {robot}", robot=robot) + f": {leg}" if several else leg)
    return "\n".join(lines)


def _legs(maze: Maze, route: Route) -> list[tuple[int, str]]:
    """Cut a route at each new key, and wherever another robot takes over."""
    positions = list(maze.starts)
    held: set[str] = set()
    legs = []
    steps: list[str] = []
    for number, (robot, cell) in enumerate(route.moves, start=1):
        row, column = positions[robot]
        steps.append(_DIRECTIONS[cell[0] - row, cell[1] - column])
        positions[robot] = cell
        if cell in maze.keys and maze[cell] not in held:
            held.add(maze[cell])
            arrival = ": " + say("key {key}", key=maze[cell])
        elif number == route.steps:
            arrival = ": " + say("target T")
        elif route.moves[number][0] != robot:
            arrival = ""
        else:
            continue
        runs = [say(direction, n=len(list(run))) for direction, run in groupby(steps)]
        legs.append((robot, ", ".join(runs) + arrival))
        steps = []
    return legs


def answer_fields(game: Game, answer: Answer) -> dict[str, Any]:
    """An answer in JSON's types, with None for whatever does not apply."""

    def rows(board: np.ndarray | None) -> list[str] | None:
        return None if board is None else game.text(board).splitlines()

    return {
        "solvable": answer.solvable,
        "rank": game.rank if game.has_rank else None,
        "solutions": answer.count,
        "minimum": answer.minimum if answer.best_is_known else None,
        "presses": rows(answer.best if answer.best_is_known else answer.solution),
        "witness": rows(answer.witness),
    }


def answer_text(game: Game, lights: np.ndarray, target: np.ndarray) -> str:
    """The best presses from `lights` to `target`, or a proof that can be checked by hand."""
    from teachkit.lights._limits import LONG_COUNT, count_text

    answer = game.solve(lights, target)
    rank = say("rank {rank}", rank=game.rank) if game.has_rank else f"mod {game.states}"
    if answer.witness is not None:
        now, wanted = (
            int((answer.witness * game.board(board)).sum()) % game.states
            for board in (lights, target)
        )
        if game.states == 2:
            proof = (
                say("Every press toggles an even number of the lights marked 1.")
                + "\n"
                + say(
                    "An odd number of them are on, but the target needs an even number."
                    if now
                    else "An even number of them are on, but the target needs an odd number."
                )
            )
        else:
            proof = say(
                "Multiply each light by its number above and add up, mod {states}.\n"
                "No press changes that sum. It is {now}, but the target's is {wanted}.",
                states=game.states,
                now=now,
                wanted=wanted,
            )
        return "\n".join(
            [say("No solution ({facts}).", facts=rank), game.text(answer.witness), proof]
        )

    count = say_n("{n:,} solution", "{n:,} solutions", answer.count)
    if answer.count >= LONG_COUNT:
        count = say("{power} solutions", power=count_text(answer.count, game.states))
    facts = f"{rank}, {count}"
    if not answer.best_is_known:
        verdict = say("Solvable ({facts})", facts=facts)
        return f"{verdict}; {say(NOT_SHORTEST)}.\n{game.text(answer.solution)}"
    verdict = say("Fewest presses: {n} ({facts}).", n=answer.minimum, facts=facts)
    return f"{verdict}\n{game.text(answer.best)}"
