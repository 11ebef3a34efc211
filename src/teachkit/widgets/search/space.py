"""The course's replay, for a puzzle of the reader's own."""

from collections.abc import Callable
from typing import Any

from teachkit.draw import Picture, Scene, colours, column, text
from teachkit.draw.search.spaces import HEIGHT, places_of, space_scene
from teachkit.maze import Maze, next_states
from teachkit.maze.model import only_start
from teachkit.search import Found
from teachkit.search.own import called, explore
from teachkit.widgets.explorer import Explorer


class StateSpace(Explorer):
    """Search from `start`, and replay it. `.found` has the `path`, the `cost` and each `distance`.

    moves    `moves(state)` gives the states one move on; with `costs=True`, (state, cost) pairs
    is_goal  `is_goal(state)`. Without one, every state is visited
    maze     drawn under states that are (row, column, ...) or (cell, ...), one floor for each rest
    draw     `draw(state)` gives a picture or some text, for the layers
    budget   the number of states at which the search gives up

    `StateSpace(maze)` searches a maze by its own rules, which a subclass of `Maze` may change.

    >>> StateSpace(1, lambda n: [n + 1, 2 * n], lambda n: n == 10)
    <picture: The goal takes 4 moves. The search reached 12 states.>
    """

    def __init__(
        self,
        start: Any,
        moves: Any = None,
        is_goal: Any = None,
        *,
        costs: bool = False,
        maze: Any = None,
        draw: Callable[[Any], Any] | None = None,
        budget: int = 20_000,
    ) -> None:
        super().__init__()
        if isinstance(start, Maze) and moves is None:
            maze, start = start, (*only_start(start), 0)
            moves, is_goal = _rules_of(maze)
        self._maze = maze if maze is None or isinstance(maze, Maze) else Maze.parse(maze)
        self._search = lambda past: explore(
            start, moves, is_goal, costs=costs, budget=budget, past_goal=past
        )
        self._costs, self._draw, self._has_goal = costs, draw, is_goal is not None
        self._records = {False: (record := self._search(False))}
        states = record.states
        parents = {
            states[n]: None if up is None else states[up] for n, up in record.parents.items()
        }
        goal = None if record.goal is None else states[record.goal]
        distance = {states[number]: cost for number, cost in record.costs.items()}
        self.found = Found(distance, parents, goal, record.goal is not None)
        if places_of(record, self._maze):
            self.choice("draw as", ["floors", "layers"], "layers" if draw else "floors")
        if record.goal is not None:
            self.switch("past the goal")
        self.start(HEIGHT + 10 if self.by_id else int(self.scene().picture.height) + 10)

    def scene(self) -> Scene:
        chosen = {id: control.value for id, control in self.by_id.items()}
        past = bool(chosen.get("past_the_goal"))
        if past not in self._records:
            self._records[past] = self._search(past)
        return space_scene(
            self._records[past],
            costs=self._costs,
            maze=self._maze,
            draw=self._picture if self._draw else None,
            floors=chosen.get("draw_as") == "floors",
            has_goal=self._has_goal,
        )

    def _picture(self, state: Any) -> Picture:
        assert self._draw
        drawn = called("draw", self._draw, state)
        if isinstance(drawn, Picture | Scene):
            return drawn if isinstance(drawn, Picture) else drawn.picture
        lines = str(drawn).splitlines()[:12]
        return column(*(text(each[:40], 18, colours.DARK, mono=True) for each in lines), gap=0)


def _rules_of(maze: Maze) -> tuple[Callable[[Any], Any], Callable[[Any], bool]]:
    def is_goal(state: Any) -> bool:
        return maze.is_target(state[:2]) if maze.targets else state[2] == maze.all_keys

    return lambda state: next_states(maze, state), is_goal
