"""The exercises of lesson 11: choose the state for a rule that you have not met."""

from itertools import product
from random import Random
from typing import Any

from teachkit.draw import Picture, column, maze_picture, text
from teachkit.exercises import Exercises, Function, Mistake, Prediction
from teachkit.exercises import _random_cases as random_case
from teachkit.figures.shapes import cell_size
from teachkit.maze import Maze
from teachkit.search import breadth_first

__all__ = ["exercises"]


def spent_keys(maze: Maze) -> int | None:
    """The fewest steps from S to T when each door uses up a key, or None if there is no route."""

    def moves(state: Any) -> Any:
        here, used = state  # the keys taken and the doors opened, as cells
        letters = [maze[cell] for cell in used]
        for cell in maze.neighbours(here):
            if maze[cell] not in "aA" or cell in used:
                yield cell, used
            elif maze[cell] == "a" or letters.count("a") > letters.count("A"):
                yield cell, used | {cell}

    start: Any = (maze.starts[0], frozenset())
    return breadth_first(start, moves, lambda state: maze[state[0]] == "T").cost


def with_turns(maze: Maze) -> int | None:
    """The fewest moves from S to T for a robot that starts facing right, or None."""

    def moves(state: Any) -> Any:
        (row, column), (down, right) = state
        yield (row, column), (right, -down)
        yield (row, column), (-right, down)
        if (row + down, column + right) in maze.neighbours((row, column)):
            yield (row + down, column + right), (down, right)

    start = (maze.starts[0], (0, 1))
    return breadth_first(start, moves, lambda state: maze[state[0]] == "T").cost


def timed_doors(maze: Maze, period: int) -> int | None:
    """The fewest seconds from S to T, or None if there is no route."""

    def moves(state: Any) -> Any:
        here, clock = state
        clock = (clock + 1) % period
        for cell in [here, *maze.neighbours(here)]:
            if maze[cell] != "A" or clock == 0:
                yield cell, clock

    return breadth_first((maze.starts[0], 0), moves, lambda state: maze[state[0]] == "T").cost


def jugs(small: int, large: int, wanted: int) -> int | None:
    """The fewest moves that leave `wanted` litres in the large jug, or None if none do."""

    def moves(state: Any) -> Any:
        a, b = state
        yield from [(small, b), (a, large), (0, b), (a, 0)]
        poured = min(a, large - b)
        yield a - poured, b + poured
        poured = min(b, small - a)
        yield a + poured, b - poured

    return breadth_first((0, 0), moves, lambda state: state[1] == wanted).cost


def _counting_keys(maze: Maze) -> int | None:
    def moves(state: Any) -> Any:
        for cell in maze.neighbours(state[0]):
            pocket = state[1] + (maze[cell] == "a") - (maze[cell] == "A")
            if pocket >= 0:
                yield cell, min(pocket, len(maze.doors))

    return breadth_first((maze.starts[0], 0), moves, lambda state: maze[state[0]] == "T").cost


def _key_maze(dice: Random) -> Maze:
    """A passage with side rooms, so that the doors are seldom to be walked round."""
    top = [*"SaaAAA", *dice.choices(".aA", k=dice.randint(0, 2))]
    dice.shuffle(top)
    below = "".join(dice.choices("###.a", k=len(top)))
    return Maze(("".join(top) + "T", below + "#"))


def _draw(case: Any, result: Any) -> Picture:
    maze = case if isinstance(case, Maze) else case[0]
    picture = maze_picture(maze, cell_size(maze.shape, 400, 240))
    return column(picture, text(f"{result!r}"[:30], 18), gap=4, align="middle")


def _mazes(rows: str) -> list[Maze]:
    return [Maze.parse(each) for each in rows.split()]


_HAS_KEY = 'letters.count("a") > letters.count("A")'
_LEFT, _RIGHT = "yield (row, column), (right, -down)", "yield (row, column), (-right, down)"
_POURS = "min(a, large - b)", "min(b, small - a)"

exercises = Exercises(
    Function(
        "spent_keys",
        "Keys that are used up",
        worked=spent_keys,
        cases=_mazes(
            "ST SAT SaAT aSAT SaAAT aSaAAT aSAaAT aaASaAAT SAa/a#./A.T aASAT/##a## "
            "a.S.AA.T/##.#####/a..#####"
        ),
        more=_key_maze,
        draw=_draw,
        mistakes=[
            Mistake(
                "doors ignored",
                "Your search walks through doors with no key.",
                edit={_HAS_KEY: "True"},
            ),
            Mistake(
                "never spent",
                "In your search one key opens every door.",
                edit={_HAS_KEY: '"a" in letters'},
            ),
            Mistake(
                "counts keys",
                "Your search can pick up the same key twice. A count does not say which keys are "
                "still lying there.",
                like=_counting_keys,
            ),
            Mistake(
                "doors shut again",
                "Your search pays a key each time that it passes a door. An open door stays open.",
                edit={
                    "frozenset()": "()",
                    "used | {cell}": "tuple(sorted([*used, cell]))",
                    " or cell in used": ' or maze[cell] == "a" and cell in used',
                },
            ),
        ],
        hints=[
            "Which cells of the maze have changed since the start? That is what the state lacks.",
            "Keep a `frozenset` of the keys taken and the doors opened. `used | {cell}` is a new "
            "one with one more cell.",
            "The keys in your pocket are the `a`s in that set, less its `A`s.",
        ],
        reasoning="The state is (cell, the keys and doors used so far). The pocket follows from "
        "that set, so it need not be stored. With m keys and doors in all, there are up to 2^m "
        "floors.",
    ),
    Function(
        "with_turns",
        "A robot that must turn",
        worked=with_turns,
        cases=_mazes(
            "ST S/T T/S TS S#T S./.T S../..T T../..S S....../#.####./#..###./##..##./###..T."
        ),
        more=lambda dice: random_case.maze(dice, "ST", walls=0.2),
        draw=_draw,
        mistakes=[
            Mistake(
                "free turns",
                "Your turns cost nothing. Each is a move.",
                like=lambda maze: (
                    breadth_first(maze.starts[0], maze.neighbours, maze.is_target).cost
                ),
            ),
            Mistake(
                "facing",
                "Your robot starts facing another way. To the right is one column on.",
                edit=[{"(0, 1))": f"{way})"} for way in ((1, 0), (-1, 0), (0, -1))],
            ),
            Mistake(
                "one way", "Your robot can turn only one way.", edit=[{_LEFT: ""}, {_RIGHT: ""}]
            ),
            Mistake(
                "about turn",
                "Your robot turns right round in one move. That takes two.",
                edit={_LEFT: f"{_LEFT}; yield (row, column), (-down, -right)"},
            ),
            Mistake(
                "through walls",
                "Your robot walks through walls.",
                edit={"maze.neighbours": "Maze.parse(str(maze).replace('#', '.')).neighbours"},
            ),
        ],
        hints=[
            "Two robots on one cell have different futures if they face different ways.",
            "Number the directions clockwise from 0 to 3. A turn adds 1 or 3, and then `% 4`.",
            "A state has up to three moves: turn left, turn right, and step forward if you can.",
        ],
        reasoning="The state is (cell, direction): four floors. A turn changes floor and a step "
        "stays on one. Every move costs 1 again, so BFS is enough.",
    ),
    Function(
        "timed_doors",
        "Doors on a timer",
        worked=timed_doors,
        cases=list(product(_mazes("ST SAT S.AT S#T SA.AT SAAT SAT/... S.A..A.T"), (2, 3, 5, 1))),
        more=lambda dice: (random_case.maze(dice, "STAAAA"), dice.randint(2, 6)),
        draw=_draw,
        lines=200_000,
        mistakes=[
            Mistake(
                "doors ignored",
                "Your search takes every door to be open.",
                edit={"clock == 0": "True"},
            ),
            Mistake(
                "no waiting",
                "Your search never stays where it is. Waiting a second is a move too.",
                edit={"[here, *": "[*"},
            ),
            Mistake(
                "second before",
                "You test the door at the second before the step. It must be open when you arrive.",
                edit={"clock == 0": "state[1] == 0"},
            ),
            Mistake(
                "waits in a door",
                "Your search can wait on a door while it shuts. Test it when you stay, too.",
                edit={"clock == 0": "clock == 0 or cell == here"},
            ),
            Mistake(
                "whole time",
                "Your states never run out, as when they hold the whole time. Which two times have "
                "the same future?",
                edit={"(clock + 1) % period": "clock + 1", "clock == 0": "clock % period == 0"},
            ),
        ],
        hints=[
            "The doors at second 7 and at second 7 + period do the same from then on.",
            "Keep the time `% period`. Waiting is a move to the same cell, one second later.",
        ],
        reasoning="The state is (cell, time % period), so there are `period` floors, and every "
        "move goes to the next. The search can now run out of states, which proves that there is "
        "no route.",
    ),
    Function(
        "jugs",
        "Two jugs",
        worked=jugs,
        cases=[(1, 2, 2), (1, 2, 0), (1, 2, 1), (2, 3, 1), (2, 4, 3), (3, 5, 2), (3, 5, 1)]
        + [(3, 5, 4), (7, 13, 2), (3, 3, 3), (3, 5, 7)],
        more=lambda dice: (
            dice.randint(2, 7),
            large := dice.randint(8, 13),
            dice.randint(1, large),
        ),
        mistakes=[
            Mistake(
                "wrong jug",
                "Your search stops when the small jug holds the litres that are wanted.",
                edit=[
                    {"state[1] == wanted": it} for it in ("wanted in state", "state[0] == wanted")
                ],
            ),
            Mistake(
                "small jug empty",
                "Your goal also asks for the small jug to be empty. It may hold anything.",
                edit={"state[1] == wanted": "state == (0, wanted)"},
            ),
            Mistake(
                "spills",
                "Your pours empty a jug even when the other has no room. What does not fit stays.",
                edit={"a - poured": "0", "b - poured": "0"},
            ),
            Mistake(
                "no emptying",
                "Your search lacks a move: either jug can be emptied.",
                edit=[{", (0, b), (a, 0)": ""}, {" (0, b),": ""}, {", (a, 0)": ""}],
            ),
            Mistake(
                "pours one way",
                "Your search lacks a move: you can pour either way.",
                edit=[{it: "0"} for it in _POURS],
            ),
        ],
        hints=[
            "The state is a pair: the litres in each jug.",
            "There are six moves: fill either jug, empty either, and pour either way.",
            "A pour moves the smaller of two amounts: what there is, and what there is room for.",
        ],
        reasoning="The state is (litres in the small jug, litres in the large). Both are always "
        "multiples of any number that divides both sizes: an invariant, which explains each None.",
    ),
    Prediction(
        "two_by_four",
        "The boards of a larger sliding puzzle",
        answer=20160,
        mistakes=[Mistake("all", "That is every arrangement. Can all be reached?", answer=40320)],
        hints=[
            "On 2×3 the search reached 360 of 6 × 5 × 4 × 3 × 2 × 1. Do the same sum for 8 places."
        ],
        reasoning="Half of the 40,320 arrangements. The invariant needs a repair: with rows of "
        "4, a slide up or down passes three tiles, so add the row of the gap to the count.",
    ),
)
