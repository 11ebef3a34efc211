"""Walk a maze by hand, against the best possible."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from teachkit.figures.controls import Button, Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import passing, progress
from teachkit.figures.maze.maze_figure import MazeFigure, dials
from teachkit.figures.maze.mazes import ROUTE_LEGEND, maze_legend, maze_picture, robot_symbol
from teachkit.figures.maze.searches import trails
from teachkit.figures.picture import overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, cell_size, centre_of, spot_grid
from teachkit.figures.words import joined, n_steps
from teachkit.language import later, say, say_as
from teachkit.maze import Cell, Maze, Route, collect, escape, has_all, letters_of

_HEADINGS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}
_HELP = later("Click a cell in line with the diamond, or click the maze and use the arrow keys.")


@lru_cache(8)
def _best_route(maze: Maze) -> Route | None:
    return (escape if maze.targets else collect)(maze, progress=progress)


@dataclass(frozen=True, kw_only=True)
class Walk(MazeFigure):
    walked: tuple[tuple[int, Cell], ...] = ()  # each step's robot, and the cell that it reached
    robot: int = 0  # the one that moves next
    remark: str = passing("")
    shut: str = passing("")  # the door that is in the way

    hears_arrows = True
    undo_keys = ("u", "U")

    @property
    def moves(self) -> list[tuple[int, Cell]]:
        return list(self.walked)

    @property
    def best(self) -> Route | None:
        return _best_route(self.maze)

    @property
    def positions(self) -> list[Cell]:
        """Where each walker stands."""
        return list((dict(enumerate(self.maze.starts)) | dict(self.walked)).values())

    @property
    def held(self) -> int:
        """The mask of the keys picked up so far."""
        return sum({self.maze.key_at(cell) for _, cell in self.walked})

    @property
    def finished(self) -> bool:
        """Has the walk reached T, or every key?"""
        if self.maze.targets:
            return self.maze.is_target(self.positions[0])
        return has_all(self.held, self.maze.all_keys)

    def stage_height(self) -> int:
        return min(340, 72 * self.maze.shape[0] + 10)

    def with_maze(self, maze: Maze) -> Self:
        return self.but(maze=maze, walked=(), robot=0)

    def controls(self) -> Iterator[Control]:
        yield from self.sliders()
        yield Button(later("Step back"), self.stepped_back)
        yield Button(later("Start again"), lambda: self.with_maze(self.maze))
        yield self.text_box()

    def stepped_back(self) -> Self:
        if not self.walked:
            return self.but(remark="")
        return self.but(walked=self.walked[:-1], robot=self.walked[-1][0])

    def stepped(self, down: int, right: int) -> Self:
        """One step on if the rules allow it, and otherwise with the reason why not."""
        here = self.positions[self.robot]
        cell = (here[0] + down, here[1] + right)
        if self.finished:
            return self.but(remark="")
        if cell not in self.maze.neighbours(here):
            return self.but(remark=later("A wall or the edge is in the way."), shut="")
        if not self.maze.can_enter(cell, self.held):
            return self.but(shut=self.maze[cell])
        return self.but(walked=(*self.walked, (self.robot, cell)), remark="", shut="")

    def clicked(self, spot: Spot) -> Self:
        if spot.cell in self.positions:
            return self.but(robot=self.positions.index(spot.cell))
        return self.dragged(spot)

    def dragged(self, spot: Spot) -> Self:
        if spot.cell is None:
            return self
        here = self.positions[self.robot]
        down, right = spot.cell[0] - here[0], spot.cell[1] - here[1]
        if down and right:
            return self.but(remark=_HELP, shut="")
        walk, steps = self, abs(down + right)
        for _ in range(steps):  # once something is in the way, it stays in the way
            walk = walk.stepped(down // steps, right // steps)
        return walk

    def typed(self, key: str, spot: Spot | None) -> Self:
        if key in _HEADINGS:
            return self.stepped(*_HEADINGS[key])
        if key == "Backspace":
            return self.stepped_back()
        if key in [str(robot) for robot in range(len(self.maze.starts))]:
            return self.but(robot=int(key))
        return self

    def scene(self) -> Scene:
        maze, several = self.maze, len(self.maze.starts) > 1
        size = cell_size(maze.shape, 880, 332, largest=72)
        picture = maze_picture(maze, size, under=trails(maze, self.moves, size), held=self.held)
        picture += overlay(
            robot_symbol(robot, centre_of(cell, size), max(0.9 * size, 14), numbered=several)
            for robot, cell in enumerate(self.positions)
        )
        picture += spot_grid("maze", maze.shape, size)
        you = (robot_symbol(0, (10, 10), 20, numbered=False), say("you"))
        legend = [you, *maze_legend(maze), ROUTE_LEGEND]
        return Scene(picture, self._score(), legend=legend, notes={0: self._note()})

    def _score(self) -> str:
        taken = n_steps(len(self.moves))
        if self.best is None:
            return say("{taken} so far. This maze cannot be solved.", taken=taken)
        if not self.finished:
            return say(
                "Reach T: {taken} so far. The best possible is {best}."
                if self.maze.targets
                else "Collect every key: {taken} so far. The best possible is {best}.",
                taken=taken,
                best=self.best.steps,
            )
        if len(self.moves) == self.best.steps:
            return say("Done in {taken}, which is the best possible.", taken=taken)
        return say("Done in {taken}. It can be done in {best}.", taken=taken, best=self.best.steps)

    def _note(self) -> str:
        remark = say(
            self.remark or (later("Press Start again to retry.") if self.finished else _HELP)
        )
        if door := self.shut:
            remark = say("Door {door} is shut: you need key {key}.", door=door, key=door.lower())
        words, here = [remark], self.positions[self.robot]
        names = say("up"), say("down"), say_as("a way", "left"), say_as("a way", "right")
        ways = [
            name
            for name, (down, right) in zip(names, _HEADINGS.values(), strict=True)
            if (here[0] + down, here[1] + right) in self.maze.neighbours(here)
        ]
        if ways:
            words.append(say("You are at {cell}; no wall {ways}.", cell=here, ways=joined(ways)))
        if self.maze.keys:
            words.append(say("Keys held: {keys}.", keys=joined(letters_of(self.held))))
        if len(self.maze.starts) > 1:
            message = "Robot {robot} moves; click another, or type its number."
            words.append(say(message, robot=self.robot))
        return " ".join(words)


class MazeWalk(Explorer[Walk]):
    """Reach T, or collect every key if there is no T. `.moves` holds the steps taken so far.

    Without a maze there are sliders that make one, starting with this many `keys`.
    """

    def __init__(self, maze: Any = None, *, keys: int = 0, seed: int = 0) -> None:
        spans = {"size": (9, 5, 21), "walls": (8, 0, 10)}
        if keys:
            spans["keys"] = (keys, 0, 6)
        first = Walk(dials=dials(**spans, seed=(seed, 0, 50)) if maze is None else ())
        super().__init__(first.starting_with(maze))
