"""The exercises of lesson 1: neighbours, layers and breadth-first search."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from teachkit.draw import Picture, Scene, column, maze_picture, text
from teachkit.exercises import (
    Construction,
    Exercises,
    Function,
    Mistake,
    Prediction,
    plain,
    same_items,
)
from teachkit.exercises import _random_cases as random_case
from teachkit.exercises._mazes import has_no_loop, too_large
from teachkit.figures.maze.mazes import replay
from teachkit.figures.maze.queues import flood_scene, neighbours_picture, turns_scene
from teachkit.figures.shapes import cell_size
from teachkit.figures.words import n_steps
from teachkit.language import later, say, say_n
from teachkit.maze import Cell, Maze, escape_maze, grid_bfs
from teachkit.maze.turns import take_turns

__all__ = ["exercises"]

Grid = list[str]

# The neighbours of a cell


def neighbours(grid: Grid, cell: Cell) -> list[Cell]:
    """The cells above, below, left and right of this one that are on the grid and not walls."""
    row, column = cell
    found = []
    for r, c in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#":
            found.append((r, c))
    return found


def _neighbour_cases() -> Iterator[tuple[Grid, Cell]]:
    """Middles come first, then near edges, then far ones, so that mistakes show one at a time."""
    yield ["...", "...", "..."], (1, 1)
    yield [".#.", "...", "..."], (1, 1)
    yield ["...", "...", "..."], (0, 0)
    yield ["...", "#..", "..."], (0, 1)
    for grid in ["...", "...", "..."], ["....", ".#.."], ["S.", "#.", ".T", ".#"], ["."], ["S.T"]:
        for row, line in enumerate(grid):
            yield from ((grid, (row, at)) for at, symbol in enumerate(line) if symbol != "#")


def _cells(result: Any) -> list[Cell] | None:
    """The result as a list of (row, column), if that is what it holds."""
    cells = plain(result)
    if isinstance(cells, tuple | frozenset) and all(map(_is_cell, cells)):
        return list(cells)
    return None


def _is_cell(cell: Any) -> bool:
    return isinstance(cell, tuple) and [type(at) for at in cell] == [int, int]


def _judge_neighbours(case: tuple[Grid, Cell], result: Any) -> bool | str:
    cells, right = _cells(result), neighbours(*case)
    if cells is None:
        return say("The result should be a list of cells, each a pair (row, column).")
    for r, c in sorted(set(cells) - set(right)):
        if not (0 <= r < len(case[0]) and 0 <= c < len(case[0][0])):
            return say("{cell} is off the grid.", cell=(r, c))
        if case[0][r][c] == "#":
            return say("{cell} is a wall.", cell=(r, c))
        return say("{cell} is not one step from {other}.", cell=(r, c), other=case[1])
    if missing := [cell for cell in right if cell not in cells]:
        return say("{cell} is missing.", cell=missing[0])
    if not all(isinstance(cell, tuple) for cell in result):
        return say("Make each cell a tuple, `(row, column)`. A search cannot put a list in a set.")
    return len(cells) == len(right) or say("Give each neighbour once.")


# Breadth-first search


def flood(maze: Maze) -> dict[Cell, int]:
    """A dictionary from each cell that can be reached to its fewest steps from S."""
    start = maze.starts[0]
    distance = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for neighbour in maze.neighbours(cell):
            if neighbour not in distance:
                distance[neighbour] = distance[cell] + 1
                queue.append(neighbour)
    return distance


def shortest_route(maze: Maze) -> list[Cell] | None:
    """The cells of a shortest route from S to T, both included, or None if there is none."""
    start = maze.starts[0]
    parents: dict[Cell, Cell] = {}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if maze[cell] == "T":
            route = [cell]
            while cell != start:
                cell = parents[cell]
                route.append(cell)
            route.reverse()
            return route
        for neighbour in maze.neighbours(cell):
            if neighbour != start and neighbour not in parents:
                parents[neighbour] = cell
                queue.append(neighbour)
    return None


def _mazes() -> Iterator[Maze]:
    """A ring is tried in four ways, so a stack goes the long way round whichever way it turns."""
    small = ["ST", "S.T", "S.#T", "T.S..", "S./.T", "S#/#T", "ST./...", "S#T/..."]
    rings = ["S../.#./T..", "S.T/.#./...", "..T/.#./..S", ".../.#./T.S"]
    yield from map(Maze.parse, [*small, *rings, "S..#./.#.#./...#T", "..../.S../..../...T"])
    for seed in range(12):
        yield escape_maze(5 + seed // 6 * 2, 9, keys=0, loops=0.4, seed=seed)


def _judge_flood(maze: Maze, result: Any) -> bool | str:
    distance, right = plain(result), flood(maze)
    if not isinstance(distance, dict) or not all(map(_is_cell, distance)):
        words = "The result should be a dictionary from cells, (row, column), to numbers of steps."
        return say(words)
    for cell, steps in right.items():
        if cell not in distance:
            return say("{cell} can be reached, but it is not in your dictionary.", cell=cell)
        if distance[cell] != steps:
            return say_n(
                "{cell} is {n} step from S. You have {yours!r}.",
                "{cell} is {n} steps from S. You have {yours!r}.",
                steps,
                cell=cell,
                yours=distance[cell],
            )
    extra = [cell for cell in distance if cell not in right]
    return not extra or say("{cell} cannot be reached, so leave it out.", cell=extra[0])


def _judge_route(maze: Maze, result: Any) -> bool | str:
    best, route = shortest_route(maze), _cells(result)
    if best is None:
        return result is None or say("No route leads to T, so the result should be None.")
    if result is None:
        return say("There is a route to T.")
    if not route:
        return say("The result should be a list of cells, each a pair (row, column).")
    if (route[0], route[-1]) != (best[0], best[-1]):
        return say("The route should begin at S, {s}, and end at T, {t}.", s=best[0], t=best[-1])
    for cell, other in pairwise(route):
        if other not in maze.neighbours(cell):
            return say("You cannot go from {cell} to {other} in one step.", cell=cell, other=other)
    steps, fewest = len(route) - 1, len(best) - 1
    return steps == fewest or say(
        "Your route has {steps}. The shortest has {fewest}.", steps=n_steps(steps), fewest=fewest
    )


def _outline(route: Any) -> Any:
    """What two searches that try the neighbours in different orders still share."""
    return route and (len(route), *plain([route[0], route[-1]]))


def _size(maze: Maze) -> float:
    return cell_size(maze.shape, 425, 280)


def _draw_route(maze: Maze, result: Any) -> Scene | Picture:
    route = _cells(result)
    if not route:
        return column(maze_picture(maze, _size(maze)), text(say("no route")), gap=4, align="middle")
    moves = [(0, cell) for cell in route[route[0] == maze.starts[0] :]]
    caption = say("Your route has {steps}. Press ▶ to walk it.", steps=n_steps(len(moves)))
    return Scene(replay(maze, moves, _size(maze)), caption, steps=len(moves))


# A maze that fools a stack


def _judge_stack(maze: Maze) -> bool | str:
    if why := too_large(maze):
        return why
    if maze.keys or maze.doors or maze.has_robots:
        return say("Use only S, T, walls and open cells.")
    by_queue, by_stack = grid_bfs(maze).path, take_turns(maze, stack=True)[0].path
    if not by_queue:
        return say("Your maze has no route, and a stack finds that out as well as a queue does.")
    return len(by_stack) > len(by_queue) or say(
        "The stack finds {steps} here, and so does the queue.", steps=n_steps(len(by_queue) - 1)
    )


def _draw_stack(maze: Maze) -> Scene | Picture:
    small = maze.shape[0] * maze.shape[1] <= 100
    return turns_scene(maze, stack=True) if small else maze_picture(maze)


_STACK = Mistake(
    "stack",
    "Your search finds real ways through the maze, but not the shortest, as it does when the "
    "newest cell leaves first. Which end do you take cells from?",
    edit={"popleft": "pop"},
)
_NO_VISITED = later(
    "Your search steps back on to cells where it has already been. Note each cell as it joins the "
    "queue, and keep out the noted ones."
)
_SIZES_SWAPPED = {"r < len(grid) ": "r < len(grid[0]) ", "c < len(grid[0])": "c < len(grid)"}
_NO_FAR_EDGE = {" < len(grid) ": " ", " < len(grid[0]) ": " "}
_OTHER_ORDER = [{"neighbours(cell)": "neighbours(cell)[::-1]"}]
_LETS_IN = "True", "neighbour != start"
_POP, _PUSH = "cell = queue.popleft()", "queue.append(neighbour)"
_STOP = {_POP: f"{_POP}\n        if maze[cell] == 'T': break"}

exercises = Exercises(
    Prediction(
        "layer_three",
        "Layer 3 in an open room",
        answer=12,
        mistakes=[
            Mistake(
                "diagonals",
                "That is the size of a square ring, which needs diagonal steps, and also of "
                "layers 1 to 3 together. Count only the cells that need exactly 3 steps.",
                answer=24,
            ),
            Mistake(
                "all layers",
                "That counts layers 0, 1 and 2 as well. Count only the cells that need exactly "
                "3 steps.",
                answer=25,
            ),
            Mistake(
                "walks",
                "That counts walks, and many walks end on the same cell. Count each cell once.",
                answers=[28, 36, 64],
            ),
            Mistake("straight", "A route may turn: two steps up and one left is 3 too.", answer=4),
            Mistake("off by one", "S alone is layer 0, and its neighbours are layer 1.", answer=8),
        ],
        hints=[
            "On squared paper, write 0 in a square, and 1 in its four neighbours.",
            "Write 2 in every empty square beside a 1. There are 8. Now do the same with 3.",
        ],
        reasoning="The layers are diamonds of 4, 8 and 12 cells. Each side grows by one a step.",
    ),
    Function(
        "neighbours",
        "The neighbours of a cell",
        worked=neighbours,
        cases=_neighbour_cases,
        more=random_case.grid_and_cell,
        judge=_judge_neighbours,
        compare=same_items,
        draw=lambda case, result: neighbours_picture(case[0], case[1], plain(result)),
        demo=(["S..#", ".#..", "...T"], (1, 2)),
        mistakes=[
            Mistake(
                "swapped",
                "Rows and columns have changed places somewhere. The row comes first, both in "
                "a cell and in `grid[row][column]`, and `len(grid)` is the number of rows.",
                edit=[_SIZES_SWAPPED, {"[r][c]": "[c][r]"}, _SIZES_SWAPPED | {"[r][c]": "[c][r]"}],
            ),
            Mistake(
                "diagonals",
                "You include cells that touch only at a corner. A step changes the row or the "
                "column, never both.",
                edit=[
                    {
                        "in [(": "in [(row + r, column + c) for r in (-1, 1) for c in (-1, 1)] + [("
                        + own
                    }
                    for own in ("", "row, column), (")
                ],
            ),
            Mistake(
                "wraps",
                "A row or column of -1 is off the grid, but Python raises no error: it counts a "
                "negative index from the other end. Test for it yourself.",
                edit={"0 <= ": ""},
            ),
            Mistake(
                "far edge",
                "You look at a cell beyond the last row or column. The last row is "
                "`len(grid) - 1`. Test that a cell is on the grid before you look at it.",
                edit=[_NO_FAR_EDGE, _NO_FAR_EDGE | {"0 <= r and 0 <= c and": ""}],
            ),
            Mistake(
                "only dots",
                "You can step on S and T too. Keep every cell that is not a wall.",
                edit={'!= "#"': '== "."'},
            ),
        ],
        hints=[
            "Begin with `row, column = cell`. The cell above is `(row - 1, column)`. List all "
            "four, and loop over the list.",
            "Keep `(r, c)` if three things hold: `r` is a real row, `c` is a real column, and "
            "the character there is not `#`. Test them in that order.",
        ],
        reasoning="`and` stops at the first test that fails, so `grid[r][c]` is looked at only "
        "when the cell is on the grid. `0 <= r` is needed because `grid[-1]` is the last row.",
    ),
    Function(
        "flood",
        "Your own wave",
        worked=flood,
        cases=_mazes,
        more=lambda dice: random_case.maze(dice, "ST"),
        judge=_judge_flood,
        draw=lambda maze, result: flood_scene(maze, plain(result), _size(maze)),
        nouns=("cell",),
        ways=_OTHER_ORDER,
        mistakes=[
            _STACK,
            Mistake(
                "no visited set",
                _NO_VISITED,
                edit=[{"neighbour not in distance": test} for test in _LETS_IN],
            ),
            Mistake(
                "start not visited",
                "Your search leaves S and then finds it again, 2 steps later. S must count as "
                "visited before the loop begins.",
                edit={"neighbour not in distance": "not distance.get(neighbour)"},
            ),
            Mistake(
                "turns counted",
                "Your count goes up at every turn, but a whole layer shares one number. A "
                "neighbour is one step further than the cell that it was reached from.",
                edit=[
                    {"distance[cell] + 1": "len(distance)"},
                    {
                        _POP: f"{_POP}; turn = len(distance) - len(queue)",
                        "distance[cell] + 1": "turn",
                    },
                ],
            ),
            Mistake(
                "stops at T",
                "Your search stops at T. This one should go on until the queue is empty.",
                edit=[
                    _STOP,
                    _STOP | {"return d": "[distance.pop(it) for it in queue]; return d"},
                    {_PUSH: f"{_PUSH}\n                if maze[neighbour] == 'T': return distance"},
                ],
            ),
        ],
        hints=[
            "Copy `fewest_steps`, and take out the lines that stop at T.",
            "Put a dictionary `distance = {start: 0}` in place of the set. `neighbour not in "
            "distance` then tests whether a cell is new.",
            "Where the set gained a cell, store that cell's steps in the dictionary. Return the "
            "dictionary after the loop.",
        ],
        reasoning="The dictionary does two jobs: its keys are the visited cells, and its values "
        "are their steps. So the queue need only hold cells.",
    ),
    Construction(
        "fools_a_stack",
        "A maze that fools a stack",
        read=Maze.parse,
        judge=_judge_stack,
        example="S../.#./T..",
        draw=_draw_stack,
        mistakes=[
            Mistake(
                "no loop",
                "There is only one way from S to each cell of your maze, so any search finds "
                "the shortest. Give it a choice.",
                when=lambda maze: has_no_loop(maze) and bool(shortest_route(maze)),
            )
        ],
        hints=[
            "There must be two ways to T, a short one and a long one. Try a ring round one wall.",
            "Neighbours join in the order up, down, left, right, so the stack tries right first. "
            "Make that the long way.",
        ],
        reasoning="The short way begins with a cell that waits at the bottom of the stack, while "
        "newer cells keep landing on top of it. The long way gets to T first.",
    ),
    Function(
        "shortest_route",
        "The route itself",
        worked=shortest_route,
        cases=_mazes,
        more=lambda dice: random_case.maze(dice, "ST"),
        judge=_judge_route,
        draw=_draw_route,
        compare=lambda one, other: _outline(one) == _outline(other),
        ways=_OTHER_ORDER,
        mistakes=[
            _STACK,
            Mistake(
                "no visited set",
                _NO_VISITED,
                edit=[{f"    {_PUSH}": f"if {test}: {_PUSH}"} for test in _LETS_IN],
            ),
            Mistake(
                "start has a parent",
                "Your search finds S again and gives it a parent, so the walk home goes round in "
                "a circle. S must count as visited from the start.",
                edit={"neighbour != start and ": "", "cell != start": "cell in parents"},
            ),
            Mistake(
                "end missing",
                "Your list lacks one of its ends. A route of 3 steps has 4 cells.",
                edit=[{"return route": f"return route[{part}]"} for part in ("1:", ":-1")],
            ),
        ],
        hints=[
            "Start from `fewest_steps`. Add a dictionary, and when a neighbour joins the queue, "
            "set `parents[neighbour] = cell`.",
            "When T leaves the queue, start a list with it. While the last cell of the list is "
            "not the start, append that cell's parent.",
            "`route.reverse()` turns a list round. If the queue runs empty, return `None`.",
        ],
        reasoning="A cell's parent is one layer nearer to S, so following parents from T takes "
        "exactly as many steps as T's layer. S is given no parent, so the walk ends there.",
    ),
)
