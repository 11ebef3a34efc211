"""A*: Dijkstra's table, ordered by the cost so far plus an estimate of the rest.

At each level the graph has the same size, and the search settles the same number of nodes. It
settles one that is off the path, improves a cost, and leaves alone a node that Dijkstra's
algorithm would have to settle. The estimate is consistent, so no node is settled twice.
"""

from dataclasses import dataclass
from typing import Any, Self

from teachkit.figures.picture import Picture
from teachkit.figures.scene import Legend
from teachkit.figures.shapes import text
from teachkit.language import later, say
from teachkit.maze._carving import Dice
from teachkit.practice._graphs import DONE, Lattice
from teachkit.practice.dijkstra import Dijkstra
from teachkit.practice.paper import Part, Table
from teachkit.search import Event, cheapest_first

SIZES = {1: ((2, 3), 9, 4), 2: ((2, 4), 13, 5), 3: ((3, 3), 16, 6)}  # lattice, edges, nodes settled


@dataclass(frozen=True)
class AStar(Dijkstra):
    estimates: tuple[int, ...] = ()  # for the nodes in alphabetical order

    topic, lesson, times = "astar", "4b", (5, 8, 11)
    title = later("A* search")
    stops_at_goal = True

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, edges, pops = SIZES[level]
        graph = Lattice.draw(dice, shape, edges, range(1, 10), one_way=False)
        roads, goal = graph.roads, dice.pick(graph.rows)[-1]
        rest = cheapest_first(goal, lambda it: roads[it].items()).distance
        question = cls(level, graph, goal, tuple(2 * rest[it] // 3 for it in graph.nodes))
        found, events = question.search()
        settled = {it.node for it in events if it.kind == "pop"}
        improves = sum(it.kind == "push" for it in events) > len(found.distance)
        if len(settled) != pops or len(found.path) == pops or not improves:
            return None
        spared = any(cost < rest["A"] and it not in settled for it, cost in found.distance.items())
        return question if spared else None

    def estimate(self, node: str) -> int:
        return self.estimates[ord(node) - ord("A")]

    def text(self) -> str:
        return say(
            "Run A* from A until {goal} is settled. Each edge goes both ways. A node's cost so "
            "far is $g$, and its estimate $h$ is written in it. The node with the least $g + h$ "
            "is settled next; where they tie, take either.",
            goal=self.goal,
        )

    def picture(self) -> Picture:
        return self.graph.picture(notes={it: f"h={self.estimate(it)}" for it in self.graph.nodes})

    def _working(self, best: dict[str, int], settled: list[str]) -> Picture:
        notes = {it: f"{best.get(it, '∞')}+{self.estimate(it)}" for it in self.graph.nodes}
        return self.graph.picture(done=settled, notes=notes)

    def legend(self) -> Legend:
        return [(DONE, say("settled")), (text("3+4", 12), "g + h")]

    def _too_soon(self, node: str, cost: int, first: str, least: int) -> str:
        words = "$g + h$ is {cost} at {node}, but only {least} at {first}. The least goes first."
        return say(words, node=node, cost=cost, first=first, least=least)

    def _ask_to_relax(self, node: str, ends: str) -> str:
        words = "Try the edges from {node}. What is $g$ now at {ends}, in that order?"
        return say(words, node=node, ends=ends)

    def _entry(self, push: Event) -> object:
        return f"{push.cost - self.estimate(push.node)}+{self.estimate(push.node)}"

    def parts(self) -> list[Part]:
        nodes = self.graph.nodes
        return [
            Part(
                say(
                    "Fill in a row for each node as it is settled: the node, its $g$, and $g + h$ "
                    "for each node that waits once its edges have been tried. Write ∞ for a node "
                    "not yet reached, and a dash for one that is settled. You may not need every "
                    "row."
                ),
                8,
                say(
                    "Take off 2 for each row that does not follow from the row above, and 2 for "
                    "stopping before the goal is settled. Totals alone are right, and ties may go "
                    "either way. The goal's own row needs only its $g$."
                ),
                Table([say("settled"), "$g$", *nodes], list(self._rows()), height=len(nodes)),
            ),
            self._path_part(),
        ]

    def given(self) -> dict[str, Any]:
        return super().given() | {"estimate": {it: self.estimate(it) for it in self.graph.nodes}}

    def answer(self) -> dict[str, Any]:
        found, events = self.search()
        settled = [it.node for it in events if it.kind == "pop"]
        return {"cost": found.cost, "path": found.path, "settled": settled}
