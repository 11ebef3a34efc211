"""Walk a maze by hand, against the best possible."""

from typing import Any

from teachkit.figures.maze.maze_explorer import MazeExplorer, random_escape
from teachkit.figures.maze.mazes import ROUTE_LEGEND, maze_legend, maze_picture, robot_symbol
from teachkit.figures.maze.searches import trails
from teachkit.figures.picture import overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, cell_size, centre_of, spot_grid
from teachkit.figures.words import counted
from teachkit.maze import Cell, collect, escape, has_all, letters_of

_HEADINGS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}
_HELP = "Click a cell in line with the diamond, or click the maze and use the arrow keys."


class MazeWalk(MazeExplorer):
    """Reach T, or collect every key if there is no T. `.moves` holds the steps taken so far.

    Without a maze there are sliders that make one, starting with this many `keys`.
    """

    hears_arrows = True
    remembers = ("moves", "_robot")

    def __init__(self, maze: Any = None, *, keys: int = 0, seed: int = 0) -> None:
        super().__init__(maze)
        if maze is None:
            spans = {"size": (9, 5, 21), "walls": (8, 0, 10)}
            if keys:
                spans["keys"] = (keys, 0, 6)
            self.generator(random_escape, **spans, seed=(seed, 0, max(seed, 50)))
        self.button("Step back", self.step_back)
        self.button("Start again", self.start_again)
        self.maze_box()
        self.moves: list[tuple[int, Cell]] = []
        self.maze_changed()
        self.start(min(340, 72 * self.maze.shape[0] + 10))

    def maze_changed(self) -> None:
        solve = escape if self.maze.targets else collect
        self.best = solve(self.maze, progress=self.progress)
        self.start_again()

    def start_again(self) -> None:
        """Forget every step."""
        self.moves, self._robot, self._remark = [], 0, ""

    def step_back(self) -> None:
        """Take back the last step."""
        self._remark = ""
        if self.moves:
            self._robot, _ = self.moves.pop()

    @property
    def positions(self) -> list[Cell]:
        """Where each walker stands."""
        return list((dict(enumerate(self.maze.starts)) | dict(self.moves)).values())

    @property
    def held(self) -> int:
        """The mask of the keys picked up so far."""
        return sum({self.maze.key_at(cell) for _, cell in self.moves})

    @property
    def finished(self) -> bool:
        """Has the walk reached T, or every key?"""
        if self.maze.targets:
            return self.maze.is_target(self.positions[0])
        return has_all(self.held, self.maze.all_keys)

    def _step(self, down: int, right: int) -> bool:
        """Take one step if the rules allow it, and otherwise say why not."""
        here = self.positions[self._robot]
        cell = (here[0] + down, here[1] + right)
        if self.finished:
            self._remark = ""
        elif cell not in self.maze.neighbours(here):
            self._remark = "A wall or the edge is in the way."
        elif not self.maze.can_enter(cell, self.held):
            door = self.maze[cell]
            self._remark = f"Door {door} is shut: you need key {door.lower()}."
        else:
            self._remark = ""
            self.moves.append((self._robot, cell))
            return True
        return False

    def clicked(self, spot: Spot) -> None:
        if spot.cell in self.positions:
            self._robot, self._remark = self.positions.index(spot.cell), ""
        else:
            self.dragged(spot)

    def dragged(self, spot: Spot) -> None:
        if spot.cell is None:
            return
        here = self.positions[self._robot]
        down, right = spot.cell[0] - here[0], spot.cell[1] - here[1]
        if down and right:
            self._remark = _HELP
            return
        steps = abs(down + right)
        for _ in range(steps):
            if not self._step(down // steps, right // steps):
                break

    def typed(self, key: str, spot: Spot | None) -> None:
        if key in _HEADINGS:
            self._step(*_HEADINGS[key])
        elif key == "Backspace":
            self.step_back()
        elif key in [str(robot) for robot in range(len(self.maze.starts))]:
            self._robot = int(key)
        else:
            self._remark = ""
            super().typed(key, spot)

    def scene(self) -> Scene:
        maze, several = self.maze, len(self.maze.starts) > 1
        size = cell_size(maze.shape, 880, 332, largest=72)
        picture = maze_picture(maze, size, under=trails(maze, self.moves, size), held=self.held)
        picture += overlay(
            robot_symbol(robot, centre_of(cell, size), max(0.9 * size, 14), numbered=several)
            for robot, cell in enumerate(self.positions)
        )
        picture += spot_grid("maze", maze.shape, size)
        you = (robot_symbol(0, (10, 10), 20, numbered=False), "you")
        legend = [you, *maze_legend(maze), ROUTE_LEGEND]
        return Scene(picture, self._score(), legend=legend, notes={0: self._note()})

    def _score(self) -> str:
        taken = counted(len(self.moves), "step")
        if self.best is None:
            return f"{taken} so far. This maze cannot be solved."
        if not self.finished:
            goal = "Reach T" if self.maze.targets else "Collect every key"
            return f"{goal}: {taken} so far. The best possible is {self.best.steps}."
        if len(self.moves) == self.best.steps:
            return f"Done in {taken}, which is the best possible."
        return f"Done in {taken}. It can be done in {self.best.steps}."

    def _note(self) -> str:
        words = [self._remark or ("Press Start again to retry." if self.finished else _HELP)]
        here = self.positions[self._robot]
        ways = [
            key.removeprefix("Arrow").lower()
            for key, (down, right) in _HEADINGS.items()
            if key.startswith("Arrow")
            and (here[0] + down, here[1] + right) in self.maze.neighbours(here)
        ]
        words.append(f"You are at {here}; no wall {', '.join(ways)}." if ways else "")
        if self.maze.keys:
            words.append(f"Keys held: {', '.join(letters_of(self.held)) or 'none'}.")
        if len(self.maze.starts) > 1:
            words.append(f"Robot {self._robot} moves; click another, or type its number.")
        return " ".join(words)
