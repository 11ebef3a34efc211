"""Each lesson's function, worked, with the cases that mark it. Its docstring is the question."""

from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from teachkit.exercises import Function, Mistake
from teachkit.exercises import _random_cases as random_case
from teachkit.exercises.homework.tasks import TASKS, judge_proof
from teachkit.language import later
from teachkit.lights import Game, chase, eliminate, witness
from teachkit.maze import Cell, Maze, grid_bfs, key_bfs
from teachkit.search import breadth_first, cheapest_first

Rows = list[list[int]]


class Marking(NamedTuple):
    exercise: Function
    section: str


def farthest(grid: list[str]) -> int:
    """The most steps that any cell is from S, of the cells that can be reached.

    grid is a list of rows, and # is a wall.
    """
    return max(grid_bfs(Maze(tuple(grid)), flood=True).distance.values())


def masks_at_target(grid: list[str]) -> int:
    """With how many different sets of keys can you stand on T? You may walk on past T.

    grid is a list of rows, with keys a, b and c and their doors.
    """
    maze = Maze(tuple(grid))
    return sum(maze.is_target(state[:2]) for state in key_bfs(maze, flood=True).distance)


def fewest_turns(size: int, turns: list[int], target: int) -> int | None:
    """The fewest moves that bring a dial from 0 to target, or None if none do.

    The dial has the numbers 0 to size - 1, and after the last comes 0 again. A move turns it
    forward by one of the numbers in turns, and each may be used again and again.
    """
    return breadth_first(0, lambda at: [(at + it) % size for it in turns], target.__eq__).cost


def by_way_of(graph: dict[str, dict[str, int]], start: str, stop: str, goal: str) -> int | None:
    """The cost of the cheapest trip from start to goal that calls at stop, or None.

    graph[node][neighbour] is the length of an edge. The trip may use an edge twice.
    """
    costs = cheapest_first(stop, lambda node: graph[node].items()).distance
    return costs[start] + costs[goal] if start in costs and goal in costs else None


def heap_fault(items: list[int]) -> int | None:
    """The first index whose entry is smaller than its parent, or None if the list is a heap."""
    return next((at for at in range(1, len(items)) if items[at] < items[(at - 1) // 2]), None)


def share_keys(starts: list[Cell], keys: list[Cell]) -> int:
    """The fewest steps, by all the robots together, that fetch every key in a room with no walls.

    starts and keys are lists of (row, column). There are at most 3 robots and 5 keys.
    """

    @cache
    def steps(robots: tuple[Cell, ...], left: frozenset[Cell]) -> int:
        options = (
            abs(key[0] - at[0])
            + abs(key[1] - at[1])
            + steps((*robots[:n], key, *robots[n + 1 :]), left - {key})
            for n, at in enumerate(robots)
            for key in left
        )
        return min(options, default=0)

    return steps(tuple(starts), frozenset(keys))


def too_high(graph: dict[str, dict[str, int]], bounds: dict[str, int], goal: str) -> list[str]:
    """The nodes whose bound is more than their cheapest cost to goal, in alphabetical order.

    graph[node][neighbour] is the length of an edge, and every edge goes both ways. If a node has
    no path to goal, no bound is too high for it.
    """
    costs = cheapest_first(goal, lambda node: graph[node].items()).distance
    return sorted(node for node, cost in costs.items() if bounds[node] > cost)


def _near_bounds(dice: Random) -> tuple[Any, dict[str, int], str]:
    """Each is within 1 of the true cost, so that only the true cost tells which are too high."""
    graph, _, goal = random_case.roads(dice)
    costs = cheapest_first(goal, lambda node: graph[node].items()).distance
    bounds = {node: costs.get(node, 50) + dice.randint(-1, 1) for node in graph}
    return graph, bounds | {goal: 0}, goal


def after_presses(board: Rows, presses: Rows) -> Rows:
    """The board after every button that is 1 in presses has been pressed, under the plus rule.

    All three are lists of rows of 0s and 1s.
    """
    return Game.outline(board).apply(board, presses).tolist()


def free_columns(matrix: Rows) -> list[int]:
    """The numbers of the columns that get no pivot over GF(2), in rising order.

    matrix is a list of rows of 0s and 1s.
    """
    return list(eliminate(np.array(matrix)).free)


def proof(A: Rows, b: list[int]) -> list[int] | None:
    """A parity pattern that proves that A·x = b has no solution, or None if it has one.

    A is a list of rows. Return a list with a 0 or 1 for each light.
    """
    y = witness(np.array(A), np.array(b))
    return None if y is None else y.tolist()


def _judge_proof(case: tuple[Rows, list[int]], result: Any) -> bool | str:
    return judge_proof(*case, result, has_proof=proof(*case) is not None)


def leftover(board: Rows, first_row: list[int]) -> list[int]:
    """The bottom row of the board after first_row is pressed and one pass is made.

    board is a list of rows of 0s and 1s, and first_row has a 1 for each top button to press.
    """
    return chase(np.array(board), np.array(first_row)).leftover.tolist()


def count_solutions(A: Rows, b: list[int], states: int) -> int:
    """How many x, with entries from 0 to states - 1, have A·x = b modulo states?

    A is a list of rows, with at most 4 columns. states is at most 6, and need not be a prime.
    """
    return Game.from_matrix(A, states=states).solve(0, target=[b]).count


def _modular(dice: Random) -> tuple[Rows, list[int], int]:
    states, (rows, columns) = dice.choice([3, 4, 4, 6]), random_case.shape(dice, 2, 3)
    A = np.reshape(dice.choices(range(states), k=rows * columns), (rows, columns))
    b = A @ dice.choices(range(states), k=columns) + (dice.random() < 0.3)
    return A.tolist(), (b % states).tolist(), states


def tour_cost(start: Cell, buttons: list[Cell]) -> int:
    """The cost of the cheapest tour from start that presses each of these buttons once.

    Each step and each press costs 1. There are no holes, and at most 7 buttons.
    """
    return share_keys([start], buttons) + len(buttons)


def fewest_jumps(stones: list[int]) -> int | None:
    """The fewest jumps from the first stone to the last, or None if there is no way.

    From index i a frog jumps stones[i] places, forward or back, but never back twice running.
    """

    def moves(state: Any) -> Any:
        place, went_back = state
        for landing, back in (place + stones[place], False), (place - stones[place], True):
            if 0 <= landing < len(stones) and not (back and went_back):
                yield landing, back

    return breadth_first((0, False), moves, lambda state: state[0] == len(stones) - 1).cost


def _hopping(stones: list[int]) -> int | None:
    def moves(at: int) -> list[int]:
        return [it for it in (at + stones[at], at - stones[at]) if 0 <= it < len(stones)]

    return breadth_first(0, moves, lambda at: at == len(stones) - 1).cost


def _stones(dice: Random) -> tuple[list[int]]:
    """In half of them, the rule about going back makes a difference."""
    matters = dice.random() < 0.5
    while True:
        stones = dice.choices(range(1, 8), k=dice.randint(9, 14))
        if fewest_jumps(stones) and (fewest_jumps(stones) != _hopping(stones)) == matters:
            return (stones,)


def _almost_heap(dice: Random) -> tuple[list[int]]:
    items = [0]
    for at in range(1, dice.randint(4, 14)):
        items.append(items[(at - 1) // 2] + dice.choices([-1, 0, 2, 9], [1, 2, 4, 4])[0])
    return (items,)


def _cells(dice: Random, count: int) -> list[Cell]:
    return dice.sample(list(product(range(8), range(8))), count)


def _rows(dice: Random, *sides: int) -> Any:
    return random_case.bits(dice, *sides).tolist()


def _marking(lesson: str, worked: Any, section: str, more: Any, *slips: Any, **own: Any) -> Marking:
    task = TASKS[lesson]
    options = {**task.options, **own, "cases": [case for case, _ in task.examples]}
    exercise = Function(task.name, task.name, worked=worked, more=more, mistakes=slips, **options)
    return Marking(exercise, section)


FUNCTIONS = {
    "1": _marking(
        "1",
        farthest,
        "The whole search",
        lambda dice: (list(random_case.maze(dice, "S").rows),),
        Mistake(
            later("counts cells"),
            later("That counts cells, and not steps."),
            like=lambda grid: farthest(grid) + 1,
        ),
    ),
    "2": _marking(
        "2",
        masks_at_target,
        "BFS over (row, column, mask)",
        lambda dice: (list(random_case.maze(dice, "STabcABC", 0.2).rows),),
        Mistake(
            later("visited by cell"),
            later("T is reached once at most: the mask is not part of what is visited."),
            like=lambda grid: min(1, masks_at_target(grid)),
        ),
    ),
    "2b": _marking(
        "2b",
        fewest_turns,
        "One search for every puzzle",
        lambda dice: (
            size := dice.randint(20, 90),
            dice.sample(range(2, size), dice.randint(2, 3)),
            dice.randrange(size),
        ),
    ),
    "3": _marking(
        "3",
        by_way_of,
        "The whole algorithm",
        lambda dice: (graph := random_case.roads(dice)[0], *dice.sample(sorted(graph), 3)),
    ),
    "3b": _marking("3b", heap_fault, "A tree in a list", _almost_heap),
    "4": _marking(
        "4",
        share_keys,
        "The state is (positions, mask)",
        lambda dice: ((cells := _cells(dice, 7))[: (n := dice.randint(2, 3))], cells[n:]),
    ),
    "4b": _marking("4b", too_high, "A bound on what is left", _near_bounds),
    "5": _marking(
        "5",
        after_presses,
        "A press is an addition",
        lambda dice: (_rows(dice, *(sides := random_case.shape(dice, 2))), _rows(dice, *sides)),
    ),
    "6": _marking(
        "6",
        free_columns,
        "Free variables",
        lambda dice: (_rows(dice, dice.randint(3, 5), dice.randint(5, 7)),),
    ),
    "7": _marking(
        "7",
        proof,
        "The transpose",
        lambda dice: (
            _rows(dice, (rows := dice.randint(4, 7)), dice.randint(2, 4)),
            _rows(dice, rows),
        ),
        judge=_judge_proof,
    ),
    "8": _marking(
        "8",
        leftover,
        "The first row decides everything",
        lambda dice: (
            _rows(dice, *(sides := random_case.shape(dice, 3, 6))),
            _rows(dice, sides[1]),
        ),
        Mistake(
            later("no first row"),
            later("The first row is never pressed."),
            like=lambda board, row: leftover(board, [0] * len(row)),
        ),
    ),
    "9": _marking("9", count_solutions, "Four states, or six", _modular),
    "10": _marking(
        "10",
        tour_cost,
        "The buttons are keys",
        lambda dice: ((cells := _cells(dice, dice.randint(4, 8)))[0], cells[1:]),
        Mistake(
            later("free presses"),
            later("The presses are not paid for."),
            like=lambda start, buttons: share_keys([start], buttons),
        ),
    ),
    "11": _marking(
        "11",
        fewest_jumps,
        "A puzzle of your own",
        _stones,
        Mistake(
            later("state too small"),
            later("The frog goes back twice running: the state forgets its last jump."),
            like=_hopping,
        ),
    ),
}
