"""A compressed graph, with the doors on its edges.

At each level the maze has the same size, keys, doors and number of edges. Some pair has two edges,
a short one through a door and a long one round it, and every key can be collected.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

from teachkit.errors import InputError
from teachkit.figures.picture import Picture
from teachkit.language import later, say
from teachkit.maze import Edge, Maze, compress, has_all, key_dijkstra, letters_of, mask_of, reach
from teachkit.maze._carving import Dice
from teachkit.practice._mazes import numbered, scattered
from teachkit.practice._reading import NUMBER, NUMBERS, commas, exactly
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong
from teachkit.search import breadth_first

SIZES = {  # shape, walls, keys, doors, edges
    1: ((3, 4), 2, "ab", 1, 4),
    2: ((3, 5), 2, "abc", 2, 8),
    3: ((4, 5), 4, "abc", 3, 11),
}


@dataclass(frozen=True)
class Compress(Question):
    maze: Maze

    topic, lesson, times = "compress", "3", (4, 8, 12)
    title = later("A compressed graph with doors")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, walls, keys, doors, edges = SIZES[level]
        maze = scattered(dice, shape, walls, "@" + keys)
        if len(breadth_first(maze.starts[0], maze.neighbours).order) + walls < shape[0] * shape[1]:
            return None
        pairs = dice.shuffled(combinations([*maze.starts, *maze.keys], 2))
        for door, (source, target) in zip(dice.shuffled(keys.upper())[:doors], pairs, strict=False):
            path = breadth_first(source, maze.neighbours, target.__eq__).path
            if not (floor := [it for it in path if maze[it] == "."]):
                return None
            maze = maze.with_cell(dice.pick(floor), door)
        if reach(maze).missing:
            return None
        question = cls(level, maze)
        every = [edge for between in question.edges.values() for edge in between]
        if len(every) != edges or len({it for edge in every for it in _doors(edge)}) < doors:
            return None
        goes_round = any(len(it) > 1 and not it[-1].doors for it in question.edges.values())
        return question if goes_round else None

    @cached_property
    def edges(self) -> dict[tuple[str, str], list[Edge]]:
        """For each pair of the start and the keys, shortest first."""
        maze, graph = self.maze, compress(self.maze)
        return {
            (maze[source], maze[target]): [it for it in graph[source] if it.target == target]
            for source, target in combinations(sorted(graph, key=maze.__getitem__), 2)
        }

    def text(self) -> str:
        return say(
            "Compress this maze to a graph on the start @ and the keys (small letters). An edge "
            "is a walk, up, down, left and right, round the dark walls. It has a length and the "
            "doors (capitals) that it goes through, and it may pass over keys. Leave out an "
            "edge if another is at least as short and needs no door that the first avoids."
        )

    def picture(self) -> Picture:
        return numbered(self.maze)

    def steps(self) -> Steps:
        for (source, target), edges in self.edges.items():
            yield self._between(source, target, edges)
        steps, why = self._tour()

        def fault(number: int) -> str:
            if number < steps:
                words = "No order is that short. An edge is shut until its doors' keys are held."
                return say(words)
            return say("Some order of the keys is shorter. Try each, with the edges then open.")

        ask = say("What is the fewest steps in which @ can collect every key?")
        yield Step(say("steps"), ask, str(steps), why, exactly(steps, fault), NUMBER)

    def _tour(self) -> tuple[int, str]:
        legs = [edge for _, edge in key_dijkstra(self.maze, stop_at_keys=True).legs]
        order = " → ".join(["@", *(self.maze[it.target] for it in legs)])
        lengths, steps = " + ".join(str(it.length) for it in legs), sum(it.length for it in legs)
        words = "A best order is {order}, which takes {lengths} = {steps}."
        return steps, say(words, order=order, lengths=lengths, steps=steps)

    def _between(self, source: str, target: str, edges: list[Edge]) -> Step:
        doors, right = sorted(self.maze.doors.values()), {(it.length, it.doors) for it in edges}

        def take(line: str) -> None:
            theirs = _edges(line, doors)
            for length, mask in sorted(theirs - right):
                edge = f"{length}{letters_of(mask).upper()}"
                for it in edges:
                    if it.length <= length and has_all(mask, it.doors):
                        words = "{edge} is not kept, since {better} beats it: {walk}."
                        raise Wrong(say(words, edge=edge, better=_written(it), walk=_walk(it)))
                words = "{edge} is no edge: every walk that short goes through some other door."
                if length < edges[0].length:
                    words = "{edge} is no edge: no walk is that short, even with every door open."
                raise Wrong(say(words, edge=edge))
            for it in edges:
                if (it.length, it.doors) not in theirs:
                    words = "An edge is missing, and none of yours beats it: {walk}."
                    raise Wrong(say(words, walk=_walk(it)))

        ask = "Write each edge from {source} to {target} as its length and its doors, like 3A, 7."
        return Step(
            f"{source} – {target}",
            say(ask, source=source, target=target),
            commas(map(_written, edges)),
            " ".join(say("{edge} is {walk}.", edge=_written(it), walk=_walk(it)) for it in edges),
            take,
            [*NUMBERS, *doors],
        )

    def parts(self) -> list[Part]:
        rows = [[step.name, line, step.why] for step, line in self.worked()[:-1]]
        return [
            Part(
                say("List the edges between each pair. Write 3A for length 3 through door A."),
                7,
                say(
                    "Take off 1 for each edge that is missing, wrong, or beaten by another. The "
                    "working is not marked."
                ),
                Table([say("pair"), say("edges"), say("working")], rows, given=1, wide=[1, 2]),
            ),
            Part(
                say("In what order should @ collect all the keys, and how many steps is that?"),
                3,
                say("2 for the number of steps, and 1 for any order that takes that many."),
                self._tour()[1],
                lines=3,
            ),
        ]

    def given(self) -> dict[str, Any]:
        return {"maze": list(self.maze.rows)}

    def answer(self) -> dict[str, Any]:
        edges = [[*pair, it.length, _doors(it)] for pair, each in self.edges.items() for it in each]
        return {"edges": edges, "steps": self._tour()[0]}


def _doors(edge: Edge) -> str:
    return letters_of(edge.doors).upper()


def _written(edge: Edge) -> str:
    return f"{edge.length}{_doors(edge)}"


def _walk(edge: Edge) -> str:
    """Its steps as arrows."""
    arrows = {(-1, 0): "↑", (1, 0): "↓", (0, -1): "←", (0, 1): "→"}
    steps = zip([edge.source, *edge.cells], edge.cells, strict=False)
    return " ".join(arrows[to[0] - at[0], to[1] - at[1]] for at, to in steps)


def _edges(line: str, doors: list[str]) -> set[tuple[int, int]]:
    """
    >>> sorted(_edges("3 {A, B}; 7", ["A", "B"]))
    [(3, 3), (7, 0)]
    """
    plain = re.sub(r"[\s,;:(){}\[\]∅]+", " ", line.upper()).strip()
    if not re.fullmatch(f"[0-9][0-9 {''.join(doors)}]*", plain):
        words = "Write each edge as a length and then its doors, from {doors}. For example: 3A, 7."
        raise InputError(say(words, doors=commas(doors)))
    found = re.findall("([0-9]+)([^0-9]*)", plain)
    return {(int(length), mask_of(needs.replace(" ", ""))) for length, needs in found}
