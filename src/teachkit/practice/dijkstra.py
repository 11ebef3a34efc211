"""Dijkstra's table.

At each level the graph has the same numbers of nodes and edges, and a distance that has been set is
improved the same number of times, at least once. The path asked for has three edges or more.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any, Self

from teachkit.errors import InputError
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Legend
from teachkit.figures.search.dijkstra import path_length
from teachkit.figures.shapes import text
from teachkit.language import later, say
from teachkit.maze._carving import Dice
from teachkit.practice._graphs import DONE, Lattice
from teachkit.practice._reading import NUMBERS, commas, letters, numbers, spaced
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong
from teachkit.search import Event, Found, cheapest_first
from teachkit.search.events import Recorder

SIZES = {1: ((2, 3), 9, 1), 2: ((2, 4), 13, 2), 3: ((3, 3), 16, 3)}  # lattice, edges, improvements


@dataclass(frozen=True)
class Dijkstra(Question):
    graph: Lattice
    goal: str

    topic, lesson, times = "dijkstra", "3", (5, 8, 12)
    title = later("Dijkstra's table")
    stops_at_goal = False

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, edges, improvements = SIZES[level]
        graph = Lattice.draw(dice, shape, edges, range(1, 10), one_way=True)
        found, events = cls(level, graph, "A").search()
        if sum(event.kind == "stale" for event in events) != improvements:
            return None
        question = cls(level, graph, max(graph.nodes, key=found.distance.__getitem__))
        return question if len(question.path()) > 3 else None

    def estimate(self, node: str) -> int:
        return 0

    def search(self, *, to_goal: bool = False) -> tuple[Found[str], list[Event]]:
        roads, heap = self.graph.roads, Recorder()
        is_goal = self.goal.__eq__ if to_goal or self.stops_at_goal else None
        found = cheapest_first("A", lambda it: roads[it].items(), is_goal, self.estimate, heap=heap)
        return found, heap.events

    def path(self) -> list[str]:
        return self.search(to_goal=True)[0].path

    def text(self) -> str:
        return say(
            "Run Dijkstra's algorithm from A. Each edge goes one way, and has its length on it. "
            "Where distances tie, settle either node."
        )

    def picture(self) -> Picture:
        return self.graph.picture()

    def legend(self) -> Legend:
        return [(DONE, say("settled")), (text(7, 12), say("best distance so far"))]

    def steps(self) -> Steps:
        best, settled, roads = {"A": 0}, ["A"], self.graph.roads
        while not (self.stops_at_goal and self.goal in settled):
            if ends := [it for it in roads[settled[-1]] if it not in settled]:
                best |= yield self._relax(settled[-1], ends, best, settled)
            if len(settled) == len(best):
                break
            settled.append((yield self._choose(best, settled)))
        yield self._trace(best, settled)

    def _working(self, best: dict[str, int], settled: list[str]) -> Picture:
        notes = {it: str(best.get(it, "∞")) for it in self.graph.nodes}
        return self.graph.picture(done=settled, notes=notes)

    def _choose(self, best: dict[str, int], settled: list[str]) -> Step:
        waiting = {it: best[it] + self.estimate(it) for it in sorted(best) if it not in settled}
        first = min(waiting, key=waiting.__getitem__)

        def take(line: str) -> str:
            if len(chosen := letters(line, self.graph.nodes)) != 1:
                raise InputError(say("Write the letter of one node."))
            if (node := chosen[0]) in settled:
                raise Wrong(say("{node} is settled already.", node=node))
            if node not in waiting:
                raise Wrong(say("No edge from a settled node has reached {node} yet.", node=node))
            if waiting[node] > waiting[first]:
                raise Wrong(self._too_soon(node, waiting[node], first, waiting[first]))
            return node

        each = commas(f"{node} {cost}" for node, cost in waiting.items())
        return Step(
            say("settle"),
            say("Which node is settled next?"),
            first,
            say("The least is at {first}, among those waiting: {each}.", first=first, each=each),
            take,
            self.graph.nodes,
            lambda: self._working(best, settled),
        )

    def _too_soon(self, node: str, cost: int, first: str, least: int) -> str:
        words = "{node} is at {cost}, but {first} waits at {least}. The nearest is settled first."
        return say(words, node=node, cost=cost, first=first, least=least)

    def _ask_to_relax(self, node: str, ends: str) -> str:
        words = "Try the edges from {node}. What are the distances now of {ends}, in that order?"
        return say(words, node=node, ends=ends)

    def _relax(self, node: str, ends: list[str], best: dict[str, int], settled: list[str]) -> Step:
        lengths, cost = self.graph.roads[node], best[node]
        after = {it: int(min(cost + lengths[it], best.get(it, inf))) for it in ends}

        def reason(end: str) -> str:
            words = "{end} is reached for the first time, at {sum}."
            if end in best and after[end] < best[end]:
                words = "{end} improves from {old} to {sum}."
            elif end in best:
                words = "{end} stays at {old}, since {sum} is no less."
            total = f"{cost} + {lengths[end]} = {cost + lengths[end]}"
            return say(words, end=end, old=best.get(end), sum=total)

        def take(line: str) -> dict[str, int]:
            for end, number in zip(ends, numbers(line, len(ends)), strict=True):
                if number != after[end]:
                    raise Wrong(reason(end))
            return after

        return Step(
            commas(ends),
            self._ask_to_relax(node, commas(ends)),
            commas(after.values()),
            " ".join(map(reason, ends)),
            take,
            NUMBERS,
            lambda: self._working(best, settled),
        )

    def _trace(self, best: dict[str, int], settled: list[str]) -> Step:
        roads, goal = self.graph.roads, self.goal

        def take(line: str) -> None:
            path = letters(line, self.graph.nodes)
            if path[:1] != ["A"] or path[-1] != goal:
                raise Wrong(say("The path begins at A and ends at {goal}.", goal=goal))
            for node, other in pairwise(path):
                if other not in roads[node]:
                    words = "No edge leads from {node} to {other}."
                    raise Wrong(say(words, node=node, other=other))
            if (cost := path_length(roads, path)) > best[goal]:
                words = "That path costs {cost}, but {goal} was settled at {best}."
                raise Wrong(say(words, cost=cost, goal=goal, best=best[goal]))

        return Step(
            say("path"),
            say("Write a cheapest path from A to {goal}.", goal=goal),
            spaced(self.path()),
            say("Go back from {goal} along the edges that last improved each node.", goal=goal),
            take,
            self.graph.nodes,
            lambda: self._working(best, settled),
        )

    def _rows(self) -> Iterator[list[object]]:
        """A row for each node settled. A settled node's own column is left empty from then on."""
        row: dict[str, object] = dict.fromkeys(self.graph.nodes, "∞")
        (found, events), name = self.search(), None
        for event in events:
            if event.kind == "push":
                row[event.node] = self._entry(event)
            elif event.kind == "pop":
                if name:
                    yield [*name, *row.values()]
                name = [event.node, found.distance[event.node]]
                row[event.node] = "–"
        yield [*(name or []), *row.values()]

    def _entry(self, push: Event) -> object:
        return push.cost

    def parts(self) -> list[Part]:
        nodes = self.graph.nodes
        return [
            Part(
                say(
                    "Fill in a row for each node as it is settled: the node, its distance, and "
                    "the best distances known once its edges have been tried. Write ∞ for a node "
                    "not yet reached, and a dash for one that is settled."
                ),
                8,
                say(
                    "Take off 1 for each row that does not follow from the row above, and 2 if it "
                    "misses an improvement. Nodes that tie may be settled in either order."
                ),
                Table([say("settled"), say("distance"), *nodes], list(self._rows())),
            ),
            self._path_part(),
        ]

    def _path_part(self) -> Part:
        found = self.search(to_goal=True)[0]
        return Part(
            say("Give a cheapest path from A to {goal}, and its cost.", goal=self.goal),
            2,
            say("1 for the cost, and 1 for any path that has that cost."),
            say("{path}, at a cost of {cost}.", path=" → ".join(found.path), cost=found.cost),
        )

    def given(self) -> dict[str, Any]:
        return {"edges": [list(it) for it in self.graph.edges], "start": "A", "goal": self.goal}

    def answer(self) -> dict[str, Any]:
        distance = self.search()[0].distance
        return {"distance": {it: distance.get(it) for it in self.graph.nodes}, "path": self.path()}
