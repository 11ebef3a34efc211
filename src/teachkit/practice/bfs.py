"""A breadth-first search's queue and layers.

At each level the graph has the same numbers of nodes, edges and layers. Some node is met a second
time while it waits in the queue, and at some time three nodes wait.
"""

from dataclasses import dataclass
from typing import Any, Self

from teachkit.figures.picture import Picture
from teachkit.figures.scene import Legend
from teachkit.language import later, say
from teachkit.maze._carving import Dice
from teachkit.practice._graphs import DONE, Lattice
from teachkit.practice._reading import NONE, letters, spaced
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong
from teachkit.search import Found, breadth_first

SIZES = {1: ((2, 3), 7, 2), 2: ((3, 3), 12, 3), 3: ((3, 4), 17, 4)}  # lattice, edges, last layer


@dataclass(frozen=True)
class Bfs(Question):
    graph: Lattice

    topic, lesson, times = "bfs", "1", (3, 5, 8)
    title = later("The queue and layers of a BFS")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, edges, depth = SIZES[level]
        question = cls(level, Lattice.draw(dice, shape, edges, range(1, 2), one_way=False))
        layers, roads = question.found.layers, question.graph.roads
        met_again = any(other in layer for layer in layers for it in layer for other in roads[it])
        fits = len(layers) == depth + 1 and max(map(len, layers)) >= 3 and met_again
        return question if fits else None

    @property
    def found(self) -> Found[str]:
        return breadth_first("A", self.graph.roads.__getitem__)

    def text(self) -> str:
        return say(
            "Run a breadth-first search from A. A node counts as seen from when it joins the "
            "queue. The new neighbours of one node may join in any order."
        )

    def picture(self) -> Picture:
        return self.graph.picture(lengths=False)

    def legend(self) -> Legend:
        return [(DONE, say("has left the queue"))]

    def steps(self) -> Steps:
        queue, left = ["A"], list[str]()
        while queue:
            queue = yield self._turn(queue, left)
        for number, layer in enumerate(self.found.layers[1:], 1):
            yield self._layer(number, layer)

    def _turn(self, queue: list[str], left: list[str]) -> Step:
        (node, *waiting), seen = queue, {*queue, *left}
        neighbours = self.graph.roads[node]
        new = [it for it in neighbours if it not in seen]

        def take(line: str) -> list[str]:
            after = letters(line, self.graph.nodes)
            for it in after:
                if it == node:
                    raise Wrong(say("{node} has just left the queue.", node=node))
                if it in left or after.count(it) > 1:
                    raise Wrong(say("{it} has been seen, so it does not join again.", it=it))
                if it not in waiting and it not in neighbours:
                    raise Wrong(say("No edge joins {node} to {it}.", node=node, it=it))
            if after[: len(waiting)] != waiting:
                words = "Those that were waiting stay at the front, in their order: {waiting}."
                raise Wrong(say(words, waiting=spaced(waiting)))
            for it in new:
                if it not in after:
                    words = "{it} is next to {node} and has not been seen, so it joins too."
                    raise Wrong(say(words, it=it, node=node))
            left.append(node)
            return after

        ask = "The queue is {queue}. {node} leaves it. Write the new queue, front first."
        why = later(
            "{node} leaves. Its neighbours that have not been seen join at the back: {new}."
        )
        return Step(
            say("queue after {node}", node=node),
            say(ask, queue=spaced(queue), node=node),
            spaced(waiting + new),
            say(
                why if new else "{node} leaves. It has no new neighbour.",
                node=node,
                new=spaced(new),
            ),
            take,
            [*self.graph.nodes, NONE],
            lambda: self.graph.picture(lengths=False, done=left),
        )

    def _layer(self, number: int, layer: list[str]) -> Step:
        def take(line: str) -> None:
            for it in sorted(set(letters(line, self.graph.nodes)) ^ set(layer)):
                words = "{it} is in layer {layer}: a shortest path to it is {path}."
                path = breadth_first("A", self.graph.roads.__getitem__, it.__eq__).path
                raise Wrong(say(words, it=it, layer=len(path) - 1, path=spaced(path)))

        return Step(
            say("layer {number}", number=number),
            say("Which nodes are in layer {number}? Layer 0 is A alone.", number=number),
            spaced(layer),
            say("They joined the queue as the nodes of layer {before} left.", before=number - 1),
            take,
            self.graph.nodes,
        )

    def parts(self) -> list[Part]:
        found, nodes = self.found, self.graph.nodes
        turns = [[node, line] for node, (_, line) in zip(found.order, self.worked(), strict=False)]
        return [
            Part(
                say("For each node that leaves the queue, write the queue once it is dealt with."),
                7,
                say(
                    "Take off 1 for each row that does not follow from the row above. The key "
                    "adds new neighbours in alphabetical order; any order is right."
                ),
                Table([say("leaves"), say("the queue, front first")], turns, wide=[1]),
            ),
            Part(
                say("Give the layer of each node: the fewest edges on a path to it from A."),
                3,
                say("Take off 1 for each wrong layer."),
                Table(nodes, [[found.distance[it] for it in nodes]]),
            ),
        ]

    def given(self) -> dict[str, Any]:
        return {"edges": [[a, b] for a, b, _ in self.graph.edges if a < b], "start": "A"}

    def answer(self) -> dict[str, Any]:
        return {"order": self.found.order, "layers": self.found.layers}
