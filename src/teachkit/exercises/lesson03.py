"""The exercises of lesson 3: Dijkstra's algorithm, heaps and the compressed graph."""

import heapq
import random
from collections import deque
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

from teachkit.draw import Picture, Scene, column, maze_picture, overlay, row, text
from teachkit.exercises import Construction, Exercises, Function, Mistake, Prediction, plain
from teachkit.exercises import _random_cases as random_case
from teachkit.exercises._mazes import has_no_loop, too_large
from teachkit.figures import colours
from teachkit.figures.maze.corridors import compare_routes, corridor, edge_card
from teachkit.figures.search.dijkstra import graph_picture, path_length
from teachkit.figures.shapes import cell_size
from teachkit.figures.words import joined
from teachkit.language import later, say
from teachkit.maze import (
    Cell,
    Keys,
    Maze,
    Route,
    collect,
    collect_maze,
    edges_from,
    has_all,
    key_dijkstra,
    letters_of,
    nearest_first,
    one_edge_graph,
)

__all__ = ["exercises"]

Roads = dict[str, dict[str, int]]
Path = list[str]
Way = tuple[str, int, Keys]  # (key, length, doors)

# Dijkstra's algorithm


def cheapest_path(graph: Roads, start: str, goal: str) -> Path | None:
    """The nodes of a cheapest path from start to goal, or None if there is no path."""
    settled = set()
    heap = [(0, [start])]
    while heap:
        cost, path = heapq.heappop(heap)
        node = path[-1]
        if node == goal:
            return path
        if node in settled:
            continue
        settled.add(node)
        for neighbour, length in graph[node].items():
            heapq.heappush(heap, (cost + length, path + [neighbour]))
    return None


def _paths_from(graph: Roads, path: Path) -> Iterator[Path]:
    """Every way of going on from this path without visiting a node twice."""
    yield path
    for node in graph[path[-1]]:
        if node not in path:
            yield from _paths_from(graph, [*path, node])


def _graph(nodes: str, lengths: dict[Any, int]) -> Roads:
    graph: Roads = {node: {} for node in nodes}
    for (one, other), length in lengths.items():
        graph[one][other] = graph[other][one] = length
    return graph


def _graph_cases() -> Iterator[tuple[Roads, str, str]]:
    """Until the last few, no two paths cost the same, so each mistake has one way to go."""
    yield _graph("AB", {"AB": 3}), "A", "B"
    yield _graph("ABC", {"AB": 1, "AC": 5, "BC": 2}), "A", "C"
    yield _graph("ABC", {"AB": 2, "AC": 4, "BC": 3}), "A", "C"
    yield _graph("ABC", {"AB": 2}), "A", "C"
    yield _graph("ABCD", {"AB": 1, "AC": 5, "BC": 2, "CD": 4}), "A", "D"
    dice = random.Random(3)
    for nodes in ["ABCD"] * 12 + ["ABCDE"] * 14 + ["ABCDEF"] * 14:
        while True:
            pairs = [pair for pair in combinations(nodes, 2) if pair != ("A", nodes[-1])]
            pairs = sorted(dice.sample(pairs, len(nodes) + 1))
            lengths = dice.sample(range(1, 30), len(pairs))
            graph = _graph(nodes, dict(zip(pairs, lengths, strict=True)))
            costs = [path_length(graph, path) for path in _paths_from(graph, ["A"])]
            if len(set(costs)) == len(costs) > len(nodes):
                break
        yield graph, "A", nodes[-1]
    yield _graph("ABCD", {"AB": 1, "AC": 1, "BD": 1, "CD": 1}), "A", "D"
    yield _graph("ABC", {"AB": 10**6, "BC": 10**6}), "C", "A"
    yield {"Home": {"Mill": 2}, "Mill": {"Home": 2, "Inn": 1}, "Inn": {"Mill": 1}}, "Home", "Inn"
    yield _graph("AB", {"AB": 3}), "A", "A"


def _judge_path(case: tuple[Roads, str, str], path: Any) -> bool | str:
    graph, start, goal = case
    best = cheapest_path(*case)
    if best is None:
        return path is None or say(
            "No path leads to {goal}, so the result should be None.", goal=goal
        )
    if path is None:
        return say("There is a path to {goal}.", goal=goal)
    if not isinstance(plain(path), tuple | str) or not all(isinstance(it, str) for it in path):
        return say("The result should be a list of nodes, without its cost.")
    path = list(path)
    if path[:1] != [start] or path[-1] != goal:
        words = "The path should begin with {start} and end with {goal}."
        return say(words, start=start, goal=goal)
    for node, other in pairwise(path):
        if other not in graph[node]:
            return say("No edge joins {node} to {other}.", node=node, other=other)
    cost, least = path_length(graph, path), path_length(graph, best)
    return cost == least or say(
        "Your path costs {cost}. There is one that costs {least}.", cost=cost, least=least
    )


def _draw_path(case: tuple[Roads, str, str], path: Any) -> Picture:
    graph = case[0]
    nodes = list(path) if isinstance(plain(path), tuple | str) else []
    words = " ".join(map(str, nodes)) or say("no path")
    if nodes and all(other in graph.get(node, ()) for node, other in pairwise(nodes)):
        words = say("{path} costs {cost}", path=words, cost=path_length(graph, nodes))
    picture = graph_picture(graph, bold=pairwise(nodes), settled=nodes, width=400, height=250)
    return column(picture, text(words, 18), gap=0, align="middle")


# Mazes that break a shortcut


_NEAREST_TIES = later("Nearest-first gives {n} here, and so does the exact search.")
_ONE_EDGE_TIES = later("The one-edge graph gives {n} here, and so does the exact search.")


def _one_edge_route(maze: Maze) -> Route | None:
    return key_dijkstra(maze, graph=one_edge_graph(maze)).route


def _beats(maze: Maze, shortcut: Route | None, tie: str) -> bool | str:
    best = collect(maze)
    if len(maze.starts) != 1:
        return say("Use one robot.")
    if best is None:
        return say("Your maze cannot be solved at all, so every method agrees about it.")
    return shortcut is None or shortcut.steps > best.steps or say(tie, n=shortcut.steps)


def _draw_both(maze: Maze, name: str, shortcut: Route | None) -> Scene:
    routes = {name: shortcut, say("exact"): collect(maze)}
    return compare_routes(maze, routes, say("Your maze, both ways."))


# The edges of the compressed graph


def all_edges(maze: Maze, source: Cell) -> list[Way]:
    """A (key, length, doors) for each way from source to a key that no other way beats."""
    edges: list[Way] = []
    seen = {(source, 0)}
    queue = deque([(source, 0, 0)])
    while queue:
        cell, length, doors = queue.popleft()
        if cell in maze.keys and cell != source:
            earlier = [needed for key, _, needed in edges if key == maze[cell]]
            if not any(has_all(doors, needed) for needed in earlier):
                edges.append((maze[cell], length, doors))
        for neighbour in maze.neighbours(cell):
            more = doors | maze.door_at(neighbour)
            if (neighbour, more) not in seen:
                seen.add((neighbour, more))
                queue.append((neighbour, length + 1, more))
    return edges


def _edge_cases() -> Iterator[tuple[Maze, Cell]]:
    small = ["@.a", "a@.b", "@ab", "@B.a", "@B.C.a", "a#@b", "@B.a/....", "@B.a/.##./.C.."]
    mazes = [Maze.parse(rows) for rows in small]
    mazes += [collect_maze(5, 7, keys=3, loops=0.25, seed=seed) for seed in range(8)]
    for maze in mazes:
        for source in [*maze.starts, *list(maze.keys)[:1]]:
            yield maze, source


def _random_source(dice: random.Random) -> tuple[Maze, Cell]:
    maze = random_case.maze(dice, "@abcABC", walls=0.15)
    return maze, dice.choice([*maze.starts, *maze.keys])


def _needed(case: tuple[Maze, Cell]) -> list[Way]:
    return [(case[0][edge.target], edge.length, edge.doors) for edge in edges_from(*case)]


def _claimed(case: tuple[Maze, Cell], edges: Any) -> list[Way]:
    """The learner's edges, less any that lead back to the source: those do no harm."""
    maze, source = case
    return sorted((key, steps, doors) for key, steps, doors in plain(edges) if key != maze[source])


def _can_be_walked(case: tuple[Maze, Cell], way: Way) -> bool:
    return any(
        key == way[0] and length <= way[1] and has_all(way[2], doors)
        for key, length, doors in _needed(case)
    )


def _places(way: Way) -> dict[str, Any]:
    return {"key": way[0], "length": way[1], "doors": joined(letters_of(way[2]).upper())}


_EDGE_FORM = later("Each edge should be (key, length, doors): a letter, a number and a mask.")


def _judge_edges(case: tuple[Maze, Cell], edges: Any) -> bool | str:
    try:
        claimed = _claimed(case, edges)
        impossible = [_places(way) for way in claimed if not _can_be_walked(case, way)]
    except (TypeError, ValueError):
        return say(_EDGE_FORM)
    if not all(isinstance(key, str) for key, _, _ in claimed):
        return say(_EDGE_FORM)
    if impossible:
        return say("There is no way to {key} of length {length} (doors: {doors}).", **impossible[0])
    missing = [way for way in _needed(case) if way not in claimed]
    return not missing or say(
        "The edge to {key} of length {length} (doors: {doors}) is missing.", **_places(missing[0])
    )


def _unbeaten(edges: Any) -> set[Way]:
    """What two results share if they differ only in the needless edges that they keep."""
    ways = set(plain(edges))
    return {
        (key, length, doors)
        for key, length, doors in ways
        if length
        and sum(it[0] == key and it[1] <= length and has_all(doors, it[2]) for it in ways) == 1
    }


def _draw_edges(case: tuple[Maze, Cell], edges: Any) -> Scene:
    """A step for each of the learner's edges, with its corridor if it has one."""
    maze, size = case[0], cell_size(case[0].shape, 220, 260)
    real = dict(zip(_needed(case), edges_from(*case), strict=True))
    ways = sorted(_claimed(case, edges), key=lambda way: way not in real)[:8]
    lit, cards = [], []
    for step, way in enumerate(ways):
        if way in real:
            lit.append(corridor(real[way], size).during(step, step))
        shown = edge_card(*way) + edge_card(*way, colours.HIGHLIGHT).during(step, step)
        mark = text("" if _can_be_walked(case, way) else "✗", 18, colours.BAD)
        cards.append(row(shown, mark, gap=4))
    listed = column(*(cards or [text(say("no edges"))]), gap=3)
    picture = row(maze_picture(maze, size, under=overlay(lit)), listed, gap=10)
    caption = say("Your edges from {source}, one a step.", source=maze[case[1]])
    return Scene(picture, caption, steps=max(len(ways) - 1, 0), step_name=later("edge"))


_ROADS = {"AB": 9, "AC": 2, "BC": 3, "BD": 2, "CE": 8, "DE": 1, "DF": 7, "EF": 3}

_POP, _PUSH = "heapq.heappop(heap)", "heapq.heappush(heap, "
_IS_NEW, _NOTE = "if neighbour not in settled:", "way[neighbour] = way[node] + [neighbour]"
_PARENTS = {"heap = ": "way = {start: [start]}; heap = ", "return path": "return way[goal]"}
_BY_CELL = {"(neighbour, more) not in seen": "neighbour not in dict(seen)"}
_LATEST_DOOR = {"doors | maze": "maze"}

exercises = Exercises(
    Prediction(
        "cheapest_cost",
        "The cheapest path from A to F",
        answer=11,
        mistakes=[
            Mistake(
                "fewest edges",
                "That path has the fewest edges, which is what BFS would find. One with more "
                "edges costs less.",
                answers=[13, 18],
            ),
            Mistake("last edge", "Close. Look again at the ways from D to F.", answer=14),
            Mistake("edges counted", "Add up the lengths of the edges.", answers=[2, 3, 4, 5]),
        ],
        hints=["Find the cheapest way to B first. It is not the direct edge."],
        reasoning="A C B D E F costs 2 + 3 + 2 + 1 + 3 = 11. No path has more edges.",
    ),
    Prediction(
        "after_push",
        "Push by hand",
        answer=[2, 5, 3, 9, 7, 8, 4],
        mistakes=[
            Mistake(
                "sorted",
                "That list is sorted. A push does less work: only the new entry and those above "
                "it move.",
                answer=[2, 3, 4, 5, 7, 8, 9],
            ),
            Mistake(
                "no swap",
                "That is the right place to begin, but 2 is smaller than its parent.",
                answer=[3, 5, 4, 9, 7, 8, 2],
            ),
            Mistake(
                "at the front",
                "That moves every entry along, and gives them new parents. Join at the end.",
                answer=[2, 3, 5, 4, 9, 7, 8],
            ),
            Mistake("one swap", "2 has a new parent. Compare again.", answer=[3, 5, 2, 9, 7, 8, 4]),
        ],
        hints=["2 joins at index 6. The parent of index 6 is index (6 - 1) // 2."],
        reasoning="2 joins at index 6, swaps with the 4 at index 2, then with the 3 at index 0.",
    ),
    Function(
        "cheapest_path",
        "Dijkstra's algorithm, with the path",
        worked=cheapest_path,
        cases=_graph_cases,
        more=random_case.roads,
        judge=_judge_path,
        draw=_draw_path,
        demo=(_graph("ABCDEF", _ROADS), "A", "F"),
        lines=200_000,
        mistakes=[
            Mistake(
                "stops on push",
                "Your code stops when the goal is pushed. That is the first path found to it, and "
                "a cheaper one may still be on its way. When is a cost certain?",
                edit={_PUSH: f"if neighbour == goal: return path + [goal]\n            {_PUSH}"},
            ),
            Mistake(
                "done on push",
                "Your code keeps the first way that it finds to each node, as BFS does. With "
                "lengths, a later way to that node can be cheaper.",
                edit=[
                    {
                        "node in settled": "False",
                        _PUSH: f"{_IS_NEW} settled.add(neighbour); {_PUSH}",
                    },
                    _PARENTS | {_PUSH: f"if neighbour not in way: {_NOTE}\n            {_PUSH}"},
                ],
            ),
            Mistake(
                "parent overwritten",
                "Your code keeps the latest way that it finds to each node, even when an earlier "
                "one was cheaper. Change a node's parent only when its cost goes down.",
                edit=_PARENTS | {_PUSH: f"{_IS_NEW} {_NOTE}; {_PUSH}"},
            ),
            Mistake(
                "nearest first",
                "Your code prefers the shortest next edge: that is nearest-first. A short edge can "
                "lead on to a long one. Choose by the cost of the whole path from the start.",
                edit=[{"cost + length": "length"}, {"add(node)": "add(node); heap.clear()"}],
            ),
            Mistake(
                "fewest edges",
                "Your paths have the fewest edges, and not the least cost. Entries must leave in "
                "order of cost, and not in the order in which they joined.",
                edit={_POP: "heap.pop(0)", _PUSH: "heap.append("},
            ),
            Mistake(
                "by name",
                "Your entries leave in the order of their nodes' names. A heap compares tuples "
                "from the left, so the cost must come first.",
                edit={_POP: "heap.sort(key=lambda it: (it[1][-1], it[0])) or heap.pop(0)"},
            ),
            Mistake(
                "never settles",
                "Edges go both ways, so a node that is never settled is pushed again and again.",
                edit={"node in settled": "False"},
            ),
        ],
        hints=[
            "An entry can hold the whole path: start the heap as `[(0, [start])]`.",
            "Pop an entry. If its path ends at the goal, return it. If it ends at a node that is "
            "settled, skip it.",
            "Otherwise settle that node, and push `(cost + length, path + [neighbour])` for each "
            "of its edges.",
        ],
        reasoning="Entries leave in order of cost, so the first path to leave that ends at a node "
        "is a cheapest path to it. Both the goal test and the settling therefore wait for the pop.",
    ),
    Construction(
        "nearest_loses",
        "A maze where nearest-first loses",
        read=Maze.parse,
        judge=lambda maze: too_large(maze) or _beats(maze, nearest_first(maze), _NEAREST_TIES),
        example="a.@b.c",
        draw=lambda maze: _draw_both(maze, say("nearest"), nearest_first(maze)),
        mistakes=[
            Mistake(
                "one key",
                "With a single key there is no choice to get wrong.",
                when=lambda maze: maze.all_keys.bit_count() < 2,
            )
        ],
        hints=[
            "One row and three keys are enough. You need no doors.",
            "In a row, the robot should go to the nearer end first. Put the nearest key on the "
            "way to the farther end.",
        ],
        reasoning="The nearest key drew the robot away from one that it had to come back for. What "
        "a key costs depends on where it leaves you, and nearest-first never looks that far.",
    ),
    Construction(
        "one_edge_fails",
        "Test the claim that the one-edge graph is enough",
        read=Maze.parse,
        judge=lambda maze: _beats(maze, _one_edge_route(maze), _ONE_EDGE_TIES),
        example="@Aa\n...",
        draw=lambda maze: _draw_both(maze, say("one edge"), _one_edge_route(maze)),
        taken=["..@.A.a/.#.###./b#....."],
        mistakes=[
            Mistake(
                "no loop",
                "Your maze has no loop, so there is only one way between any two cells. The claim "
                "is true of every such maze.",
                when=has_no_loop,
            ),
            Mistake(
                "no door",
                "Without doors, the shortest way between two cells is always the best.",
                when=lambda maze: not maze.doors,
            ),
        ],
        hints=[
            "When would a robot choose the longer of two ways to the same key?",
            "Put a door on the short way to a key, and leave a longer way round it.",
        ],
        reasoning="The claim is false. The one-edge graph keeps the short way through the door and "
        "forgets the long way round, which is the way that the robot needs.",
    ),
    Function(
        "all_edges",
        "The edges from a key",
        worked=all_edges,
        cases=_edge_cases,
        more=_random_source,
        judge=_judge_edges,
        draw=_draw_edges,
        demo=(Maze.parse("@B.a/.##./.C../.##./b..."), (0, 0)),
        lines=300_000,
        compare=lambda one, other: _unbeaten(one) == _unbeaten(other),
        ways=[{"neighbours(cell)": "neighbours(cell)[::-1]"}],
        mistakes=[
            Mistake(
                "doors not carried",
                "An edge lacks a door that lies on its way. Each walk must hand on all the doors "
                "that it has been through.",
                edit=[_LATEST_DOOR, _LATEST_DOOR | _BY_CELL, {" | maze.door_at(neighbour)": ""}],
            ),
            Mistake(
                "one edge a pair",
                "Your code keeps only the shortest way to each key. A longer way that avoids a "
                "door matters too, so a cell may need a second visit.",
                edit=[_BY_CELL, {"has_all(doors, needed)": "True"}],
            ),
            Mistake(
                "stops at doors",
                "Your code treats doors as walls. This search holds no keys: it walks through "
                "every door and notes it, for the later search to decide.",
                edit={"not in seen": "not in seen and not more"},
            ),
            Mistake(
                "stops at keys",
                "Your search stops at each key. A way to another key may lead past it.",
                edit={"        for neighbour": "            continue\n        for neighbour"},
            ),
        ],
        hints=[
            "It is the search of lesson 2, with doors passed in the place of keys held.",
            "Queue `(cell, length, doors)`, and keep a set of the `(cell, doors)` pairs seen.",
            "A step on to `neighbour` makes the doors `doors | maze.door_at(neighbour)`. Report an "
            "edge each time a key's cell leaves the queue.",
        ],
        reasoning="BFS over (cell, doors) finds the shortest way for each set of doors. Ways come "
        "out shortest first, so one is beaten if an earlier edge to that key needs no other doors.",
    ),
)
