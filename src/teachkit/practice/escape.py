"""An escape, by BFS over (row, column, mask).

At each level the maze has the same size and keys, and the steps and the states to list lie in
narrow bands. Every key is needed, and one lies in a dead end, which forces a way back.
"""

import re
from dataclasses import dataclass
from typing import Any, Self

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Legend
from teachkit.figures.shapes import swatch
from teachkit.language import later, say
from teachkit.maze import Maze, State, key_bfs, next_states
from teachkit.maze._carving import Dice
from teachkit.practice._mazes import numbered, scattered
from teachkit.practice._reading import NUMBER, NUMBERS, commas, exactly
from teachkit.practice.paper import Part, Table
from teachkit.practice.protocol import Question, Step, Steps, Wrong
from teachkit.search import breadth_first

SIZES = {  # shape, walls, keys, steps, states
    1: ((3, 4), 4, "a", range(6, 9), range(11, 14)),
    2: ((3, 5), 5, "ab", range(9, 12), range(17, 21)),
    3: ((4, 5), 7, "ab", range(12, 15), range(25, 30)),
}


@dataclass(frozen=True)
class Escape(Question):
    maze: Maze

    topic, lesson, times = "escape", "2", (5, 9, 13)
    title = later("An escape with keys")

    @classmethod
    def draw(cls, dice: Dice, level: int) -> Self | None:
        shape, walls, keys, steps, states = SIZES[level]
        maze = scattered(dice, shape, walls, "ST")
        path = breadth_first(maze.starts[0], maze.neighbours, maze.is_target).path
        if len(path) < 3 + len(keys):
            return None
        for door, cell in zip(keys.upper(), dice.shuffled(path[2:-1]), strict=False):
            maze = maze.with_cell(cell, door)
        for _ in keys:  # each key lies off the path, and opens a door that is still in the way
            reached = key_bfs(maze, flood=True).order
            if any(maze.is_target(it[:2]) for it in reached):
                return None
            aside = sorted({it[:2] for it in reached if maze[it[:2]] == "."} - set(path))
            if not aside:
                return None
            shut = next(it for it in path if it in maze.doors and maze[it].lower() not in str(maze))
            maze = maze.with_cell(dice.pick(aside), maze[shut].lower())
        question, found = cls(level, maze), key_bfs(maze)
        if found.cost not in steps or sum(map(len, question.layers)) not in states:
            return None
        dead_end = any(len(maze.neighbours(cell)) == 1 for cell in maze.keys)
        return question if dead_end and _needs_every_key(maze) else None

    @property
    def layers(self) -> list[list[State]]:
        """As far as the one that reaches the target."""
        found = key_bfs(self.maze)
        return [sorted(layer) for layer in found.layers[: len(found.path)]]

    def text(self) -> str:
        return say(
            "Find the fewest steps from S to T, by BFS over states (row, column, mask). A step "
            "goes up, down, left or right, and never into a dark wall. Stepping on a key (a small "
            "letter) adds it to the mask, where a is 1 and b is 2. A door (its capital) can be "
            "entered only with its key."
        )

    def picture(self) -> Picture:
        return numbered(self.maze)

    def legend(self) -> Legend:
        return [(swatch(colours.SEEN), say("in the last layer"))]

    def steps(self) -> Steps:
        layers = self.layers
        for number in range(1, len(layers)):
            yield self._layer(layers, number)
        words = say("The number of steps is the number of the first layer that holds T.")
        ask, steps = say("How many steps does the escape take?"), len(layers) - 1
        yield Step(say("steps"), ask, str(steps), words, exactly(steps, lambda _: words), NUMBER)

    def _layer(self, layers: list[list[State]], number: int) -> Step:
        before, layer = layers[number - 1], layers[number]

        def take(line: str) -> None:
            states = _states(line)
            for state in sorted(states - set(layer)):
                raise Wrong(self._why_not(state, layers[:number]))
            for state in sorted(set(layer) - states):
                source = next(it for it in before if state in next_states(self.maze, it))
                words = "{state} is missing: it is one step from {source}, and has not been seen."
                if any(it[:2] == state[:2] for earlier in layers[:number] for it in earlier):
                    words = (
                        "{state} is missing: it is one step from {source}. The cell has been "
                        "seen, but with another mask, so the state is new."
                    )
                raise Wrong(say(words, state=state, source=source))

        ask = "Layer {last} is {states}. Write layer {number}, with three digits for each state."
        return Step(
            say("layer {number}", number=number),
            say(ask, last=number - 1, states=commas(before), number=number),
            commas("".join(map(str, it)) for it in layer),
            say("These states are one step from layer {last}, and are new.", last=number - 1),
            take,
            (*NUMBERS[:5], ","),
            lambda: numbered(self.maze, {it[:2] for it in before}),
        )

    def _why_not(self, state: State, layers: list[list[State]]) -> str:
        maze, cell = self.maze, state[:2]
        for number, layer in enumerate(layers):
            if state in layer:
                return say("{state} was seen in layer {number}.", state=state, number=number)
        if cell[0] >= maze.shape[0] or cell[1] >= maze.shape[1]:
            return say("{cell} is off the maze. The row comes first, then the column.", cell=cell)
        if maze[cell] == "#":
            return say("{cell} is a wall.", cell=cell)
        sources = [it for it in layers[-1] if cell in maze.neighbours(it[:2])]
        if not sources:
            return say("{cell} is not one step from any state of the last layer.", cell=cell)
        for source in sources:
            if maze.can_enter(cell, source[2]):
                words = "A step from {source} to {cell} leaves the mask at {mask}, not {wrong}."
                mask = source[2] | maze.key_at(cell)
                return say(words, source=source, cell=cell, mask=mask, wrong=state[2])
        words = "Door {door} is shut to {source}, whose mask lacks its key."
        return say(words, door=maze[cell], source=sources[0])

    def parts(self) -> list[Part]:
        rows = [[number, commas(layer)] for number, layer in enumerate(self.layers)]
        height, path = SIZES[self.level][3].stop + 1, key_bfs(self.maze).path
        route = " ".join(f"({row}, {column})" for row, column, _ in path)
        return [
            Part(
                say("List the new states of each layer, up to the first layer that holds T."),
                8,
                say(
                    "Take off 1 for each layer that does not follow from those above it. The order "
                    "within a layer is free. Give at most 3 if no cell is listed with two masks."
                ),
                Table([say("layer"), say("states")], rows, started=1, height=height, wide=[1]),
            ),
            Part(
                say("How many steps does the escape take?"),
                2,
                say(
                    "2 for the right number; 1 if it is wrong but agrees with the student's table."
                ),
                say("{steps}. One such route is {route}.", steps=len(path) - 1, route=route),
            ),
        ]

    def given(self) -> dict[str, Any]:
        return {"maze": list(self.maze.rows)}

    def answer(self) -> dict[str, Any]:
        layers = [[list(state) for state in layer] for layer in self.layers]
        return {"steps": len(layers) - 1, "layers": layers}


def _needs_every_key(maze: Maze) -> bool:
    return not any(key_bfs(maze.with_cell(cell, ".")).path for cell in maze.keys)


def _states(line: str) -> set[State]:
    """
    >>> sorted(_states("(0, 1, 2), 113"))
    [(0, 1, 2), (1, 1, 3)]
    """
    digits = [int(it) for it in re.findall("[0-9]", line)]
    if not digits or len(digits) % 3 or re.search(r"[^0-9\s,;()\[\]{}]", line):
        words = "Write each state as three digits: row, column and mask. For example: 120, 031."
        raise InputError(say(words))
    return set(zip(digits[::3], digits[1::3], digits[2::3], strict=True))
