"""Watch the queue at work, or do its work yourself."""

from typing import Any

from teachkit.draw import Picture, Scene, Spot, colours, column, maze_picture, overlay, text, tiles
from teachkit.draw.maze.floor_layout import bits, floor_title
from teachkit.draw.maze.mazes import ROUTE_LEGEND, band, maze_legend
from teachkit.draw.maze.queues import (
    QUEUE_LEGEND,
    badge,
    marked,
    numbered_edges,
    queue_strip,
    turns_scene,
)
from teachkit.draw.shapes import cell_size, numbers_on, spot_grid
from teachkit.draw.words import counted
from teachkit.errors import InputError
from teachkit.maze import Maze, State, next_states, path_to
from teachkit.maze.flood import leg_on, masks_of
from teachkit.maze.model import only_start
from teachkit.widgets.maze.maze_explorer import MazeExplorer, random_escape

_MOST_ROWS, _MOST_COLUMNS = 15, 40


def _small(source: Any) -> Maze:
    """A maze with S and T that is small enough to follow cell by cell."""
    maze = Maze.parse(source)
    if not maze.targets:
        raise InputError("this widget needs a maze with a start S and a target T, and no robots")
    if maze.shape[0] > _MOST_ROWS or maze.shape[1] > _MOST_COLUMNS:
        raise InputError(
            f"this widget numbers every cell, so it takes at most {_MOST_ROWS} rows and "
            f"{_MOST_COLUMNS} columns; paste a larger maze into the editor"
        )
    return maze


class QueueTurns(MazeExplorer):
    """The search one turn at a time. The timeline first opens at `turn`, or at the end."""

    def __init__(self, maze: Any = None, *, stack: bool = False, turn: int | None = None) -> None:
        super().__init__(maze)
        self._turn = turn
        self._stack = self.choice("cells wait in a", {"queue": False, "stack": True}, stack)
        self.generator(random_escape, size=(5, 5, 9), walls=(5, 0, 10), seed=(0, 0, 50))
        self.maze_box()
        self.start(345)
        self._turn = None

    def read(self, source: Any) -> Maze:
        maze = _small(source)
        if maze.doors:
            raise InputError("this search holds no keys, so take the doors out of the maze")
        return maze

    def scene(self) -> Scene:
        return turns_scene(self.maze, stack=self._stack.value, step=self._turn)


class BeTheQueue(MazeExplorer):
    """Pick what leaves the queue next: a cell or, in a maze with keys, a cell on one floor.

    Anything in the nearest layer is accepted. The first `turns` are already taken.
    """

    hears_double_clicks = False
    remembers = ("distance", "queue", "_parents", "goal", "_remark")

    def __init__(self, maze: Any, *, turns: int = 0) -> None:
        super().__init__(maze)
        self._open = self.switch("show the queue")
        self.button("Take one turn for me", self.take_turn)
        self.button("Start again", self.maze_changed)
        self.maze_box()
        self.maze_changed()
        for _ in range(turns):
            self.take_turn()
        self.start(345)

    def read(self, source: Any) -> Maze:
        maze = _small(source)
        if maze.all_keys > 0b11:
            raise InputError("this widget draws every floor, so it takes only the keys a and b")
        return maze

    def maze_changed(self) -> None:
        start = (*only_start(self.maze), 0)
        self.distance, self.queue = {start: 0}, [start]
        self._parents: dict[State, State | None] = {start: None}
        self.goal: State | None = None
        self.slips = 0
        self._remark = "Only S is waiting. Click it."

    def take_turn(self) -> None:
        """Let the front of the queue leave."""
        if self.queue and not self.goal:
            self._remark = self._take(self.queue[0])

    def clicked(self, spot: Spot) -> None:
        if spot.cell is None or self.goal or not self.queue:
            return
        state = (*spot.cell, int(spot.name.removeprefix("floor ")))
        if objection := self._objection(state):
            self.slips += 1
            self._remark = f"No. {objection}"
            return
        front = self.queue[0]
        self._remark = f"Yes. {self._take(state)}"
        if state != front:
            self._remark += (
                f" A real queue would take {self._name(front)} first, as it has waited longer,"
                " but both are in the same layer."
            )

    def _objection(self, state: State) -> str:
        """Why this state may not leave the queue now, if it may not."""
        maze, (row, column, mask), name = self.maze, state, self._name(state)
        cell, front = (row, column), self.queue[0]
        if state in self.queue:
            if self.distance[state] == self.distance[front]:
                return ""
            return (
                f"{name} is {counted(self.distance[state], 'step')} from S, and "
                f"{self._name(front)}, at {self.distance[front]}, is still waiting. Finish a layer "
                "before the next, or a long way round could reach a cell first."
            )
        if state in self.distance:
            return f"{name} has already left the queue. It is visited, so it never joins again."
        if maze[cell] == "#":
            return f"{cell} is a wall, and walls never join the queue."
        if not maze.can_enter(cell, mask):
            return f"Door {maze[cell]} is shut on this floor: its mask lacks {maze[cell].lower()}."
        if maze.key_at(cell) & ~mask:
            landing = bits(mask | maze.key_at(cell), maze)
            return f"Whoever stands on {maze[cell]} holds it, so that state is on floor {landing}."
        return f"{name} is not waiting yet. It joins only when one of its neighbours leaves."

    def _take(self, state: State) -> str:
        self.queue.remove(state)
        told = f"{self._name(state)} leaves, {counted(self.distance[state], 'step')} from S."
        if self.maze.is_target(state[:2]):
            self.goal = state
            return f"{told} It is the target."
        joined = [new for new in next_states(self.maze, state) if new not in self.distance]
        self.distance |= dict.fromkeys(joined, self.distance[state] + 1)
        self._parents |= dict.fromkeys(joined, state)
        self.queue += joined
        return f"{told} Joining: {', '.join(map(self._name, joined)) or 'nothing'}."

    def _name(self, state: State) -> str:
        row, column, mask = state
        return f"({row}, {column}, {bits(mask, self.maze)})" if self.maze.keys else str(state[:2])

    def scene(self) -> Scene:
        masks = masks_of(self.maze)
        margin = 50 if self.maze.keys else 20

        def size_with(across: int) -> float:
            height = 266 * across / len(masks) - margin
            return cell_size(self.maze.shape, 892 / across - 34, height, largest=72)

        across = max(len(masks), min(len(masks), 2), key=size_with)
        size = size_with(across)
        floors = tiles([self._floor(mask, size) for mask in masks], across, gap=12)
        waiting = [(self._name(state), self.distance[state]) for state in self.queue]
        strip = queue_strip("the queue, front first", waiting)
        if not self._open.value:
            hidden = f"The queue is hidden. It holds {counted(len(waiting), self._thing)}."
            strip = text(hidden, 15).sized(strip.width, strip.height)
        picture = column(floors, strip, gap=6)
        legend = [*maze_legend(self.maze), *QUEUE_LEGEND, ROUTE_LEGEND]
        return Scene(picture, self._caption(), legend=legend, notes={0: self._remark})

    def _floor(self, mask: int, size: float) -> Picture:
        under, over = [], []
        for state, steps in self.distance.items():
            if state[2] == mask:
                waiting = state in self.queue
                words = "?" if waiting and not self._open.value else steps
                under.append(marked(state[:2], words, size, waiting=waiting))
                if self.maze[state[:2]] != ".":
                    over.append(badge(state[:2], words, size, waiting=waiting))
        if self.goal:
            leg = leg_on(mask, path_to(self.goal, self._parents))
            under.append(band(leg, size))
            for cell in leg:
                if (steps_to := self.distance.get((*cell, mask))) is not None:
                    under.append(numbers_on([(cell, steps_to)], size, size / 2, colours.DARK))
        grid = maze_picture(self.maze, size, under=overlay(under), held=mask) + overlay(over)
        grid += spot_grid(f"floor {mask}", self.maze.shape, size)
        grid = numbered_edges(grid, self.maze.shape, size)
        if not self.maze.keys:
            return grid
        return column(floor_title(mask, self.maze), grid, gap=4, align="middle")

    @property
    def _thing(self) -> str:
        return "state" if self.maze.keys else "cell"

    def _caption(self) -> str:
        slips = counted(self.slips, "wrong pick")
        if self.goal:
            return f"T is {counted(self.distance[self.goal], 'step')} from S. You made {slips}."
        if not self.queue:
            return f"The queue is empty, so there is no route. You made {slips}."
        return f"Click the {self._thing} that should leave the queue next. So far: {slips}."
