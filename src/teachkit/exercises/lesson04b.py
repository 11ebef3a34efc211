"""The exercises of lesson 4b: totals, consistent bounds, and a bound of your own."""

from collections.abc import Iterator
from functools import cache, partial
from random import Random
from typing import Any

from teachkit.draw import Picture, bars, column, graph_picture, maze_picture, overlay
from teachkit.exercises import Exercises, Function, Mistake, Prediction, plain, same_items
from teachkit.exercises import _random_cases as random_case
from teachkit.figures.maze.mazes import robot_symbol
from teachkit.figures.shapes import cell_size, centre_of
from teachkit.language import say
from teachkit.maze import Cell, Keys, Maze, collect_maze, compress, has_key, key_dijkstra
from teachkit.maze.robots import corridors, next_teams
from teachkit.search import cheapest_first

__all__ = ["exercises"]

Positions = tuple[Cell, ...]
Roads = dict[str, dict[str, int]]


def steep_edges(graph: Roads, bounds: dict[str, int]) -> list[tuple[str, str]]:
    """Each (node, neighbour) edge along which the bound drops by more than the edge's length."""
    steep = []
    for node in graph:
        for neighbour, length in graph[node].items():
            if bounds[node] - bounds[neighbour] > length:
                steep.append((node, neighbour))
    return steep


_ROADS: Roads = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}, "G": {}}
_ONE_EDGE: Roads = {"A": {"B": 2}, "B": {}}


def _bounded_roads(dice: Random) -> tuple[Roads, dict[str, int]]:
    nodes = dice.sample("ABCDEF", dice.randint(3, 6))
    graph = {
        node: {it: dice.randint(0, 4) for it in dice.sample(nodes, 2) if it != node}
        for node in nodes
    }
    return graph, {node: dice.randint(0, 7) for node in nodes}


def _draw_steep(case: Any, edges: Any) -> Picture:
    return graph_picture(case[0], costs=case[1], bold=plain(edges), width=380, height=240)


# A bound for robots


def steps_at_least(maze: Maze, positions: Positions, mask: Keys) -> int:
    """A number of steps that the robots are sure to need, to fetch the keys not in mask."""
    bound = 0
    for (key_row, key_column), letter in maze.keys.items():
        if not has_key(mask, letter):
            gaps = [abs(key_row - r) + abs(key_column - c) for r, c in positions]
            bound = max(bound, min(gaps))
    return bound


@cache
def _steps_left(maze: Maze, positions: Positions, mask: Keys) -> int:
    ways = corridors(maze, compress(maze), stop_at_keys=True)
    edges = partial(next_teams, maze, ways=ways, sort=True)
    return cheapest_first((positions, mask), edges, lambda team: team[1] == maze.all_keys).cost


def _bound_cases() -> Iterator[tuple[Maze, Positions, Keys]]:
    """The states along the best route through each maze."""
    mazes = [Maze.parse(rows) for rows in ("@.a", "a./.@", "@.ab", "a.@.b", "@...a@", "@.a#b.@")]
    mazes += [collect_maze(5, 7, keys=3, robots=2 + seed % 3, seed=seed) for seed in range(6)]
    for maze in mazes:
        positions, mask = list(maze.starts), 0
        yield maze, maze.starts, 0
        for robot, edge in key_dijkstra(maze, stop_at_keys=True).legs:
            positions[robot], mask = edge.target, mask | maze.key_at(edge.target)
            yield maze, tuple(positions), mask


def _random_state(dice: Random) -> tuple[Maze, Positions, Keys]:
    maze = random_case.maze(dice, "@" * dice.randint(1, 3) + "abc", walls=0)
    return maze, maze.starts, dice.randrange(8)


def _judge_bound(case: tuple[Maze, Positions, Keys], bound: Any) -> bool | str:
    left, least = _steps_left(*case), steps_at_least(*case)
    if bound > left:
        words = "The robots can finish in {left}, so {bound} is too high. A* could miss that route."
        return say(words, left=left, bound=bound)
    return bool(bound >= least) or say(
        "That is safe, but weak: one key alone needs {least}.", least=least
    )


def robots_on(maze: Any, positions: Positions, size: float, held: Keys = 0) -> Picture:
    picture = maze_picture(maze, size, held=held)
    robots = []
    for robot, cell in enumerate(positions):
        (x, y), sharing = centre_of(cell, size), positions.count(cell)
        aside = (positions[:robot].count(cell) - (sharing - 1) / 2) * size / 3.5
        robots.append(robot_symbol(robot, (x + aside, y), size * (0.9 if sharing == 1 else 0.5)))
    return (picture + overlay(robots)).sized(picture.width, picture.height)


def _draw_bound(case: tuple[Maze, Positions, Keys], bound: Any) -> Picture:
    maze, positions, mask = case
    board = robots_on(maze, positions, cell_size(maze.shape, 400, 200), mask)
    counts = {say("bound"): int(bound), say("steps really left"): _steps_left(*case)}
    return column(board, bars(counts, width=360, marked=[say("bound")]))


_DROP = "bounds[node] - bounds[neighbour]"

exercises = Exercises(
    Prediction(
        "total",
        "A total by hand",
        answer=18,
        mistakes=[
            Mistake("cost", "That is the cost so far. Add the bound.", answer=5),
            Mistake("bound", "That is the bound. Add the cost so far.", answer=13),
        ],
        hints=["How many steps is (6, 3) from (4, 6)? How many rows and columns from (4, 14)?"],
        reasoning="The cost so far is 2 + 3 = 5, and the bound is 2 + 11 = 13. The total, 18, is "
        "more than the 14 steps of the best route, so A* never pops this cell.",
    ),
    Prediction(
        "bound_at_b",
        "Repair it the other way",
        answer=3,
        mistakes=[
            Mistake(
                "too low", "From A to B the bound still drops by more than 1.", answers=[0, 1, 2]
            ),
            Mistake("too high", "From B to G the bound now drops by more than 3.", answers=[4, 5]),
        ],
        hints=["The edge from A to B needs B's bound to be high, and the edge to G needs it low."],
        reasoning="A to B needs 4 ≤ 1 + bound, so the bound is at least 3. B to G needs "
        "bound ≤ 3 + 0. Now A, with a total of 5, leaves the heap before B, with 6.",
    ),
    Function(
        "steep_edges",
        "Test a bound",
        worked=steep_edges,
        cases=[
            *((_ONE_EDGE, {"A": a, "B": b}) for a, b in [(3, 0), (2, 0), (0, 3), (4, 3), (1, 0)]),
            *((_ROADS, {"S": s, "A": a, "B": 0, "G": 0}) for s, a in [(0, 1), (5, 2), (0, 4)]),
        ],
        more=_bounded_roads,
        compare=same_items,
        draw=_draw_steep,
        mistakes=[
            Mistake(
                "rises",
                "Your code lists edges along which the bound rises. Only a drop can lower a total.",
                edit=[{_DROP: f"abs({_DROP})"}, {_DROP: f"-({_DROP})"}],
            ),
            Mistake(
                "one end",
                "Your code leaves out the bound at the far end of the edge.",
                edit={_DROP: "bounds[node]"},
            ),
        ],
        hints=[
            "Loop over each `node` in `graph`, and then over `graph[node].items()`.",
            "The drop along an edge is the bound of its node, less the bound of its neighbour.",
        ],
        reasoning="Consistency can be tested an edge at a time, with no search. To test that a "
        "bound is never too high, you would need the true cost from every node.",
    ),
    Function(
        "steps_at_least",
        "A bound of your own",
        worked=steps_at_least,
        cases=_bound_cases,
        more=_random_state,
        judge=_judge_bound,
        draw=_draw_bound,
        demo=(Maze.parse("a.#.b/.@#@./..#Ac"), ((1, 1), (1, 3)), 0),
        mistakes=[
            Mistake(
                "sum",
                "Adding the distances counts shared steps twice: the walk to one key may pass "
                "another.",
                edit={"max(bound, min(gaps))": "bound + min(gaps)"},
            ),
            Mistake(
                "held keys",
                "Your code counts keys that are already in `mask`. Nobody needs to fetch those.",
                edit={"not has_key(mask, letter)": "True"},
            ),
            Mistake(
                "one robot",
                "Your code measures from one robot only. Another may be nearer to the key.",
                edit=[{"min(gaps)": "gaps[0]"}, {"min(gaps)": "gaps[-1]"}],
            ),
            Mistake(
                "one key",
                "Your bound is the distance to the nearest missing key. The farthest must be "
                "fetched too.",
                edit={"max(bound, min(gaps))": "min(bound or 999, *gaps)"},
            ),
            Mistake(
                "no keys left",
                "When every key is held, there is nothing to take the `max` of. The bound is 0.",
                edit={"bound = 0": "bound = max([0] * (mask != maze.all_keys))"},
            ),
        ],
        hints=[
            "From (r, c) to (row, column) takes at least `abs(row - r) + abs(column - c)` steps.",
            "For each missing key, take the `min` over the robots. Then take the `max` over keys.",
        ],
        reasoning="Some robot must reach each missing key, and walls and doors only make that "
        "longer. So the largest of these distances is still no more than the steps left.",
    ),
)
