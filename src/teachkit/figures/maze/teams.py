"""Several robots: who walks when, who waits for whose key, and how their positions pack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from teachkit.figures import colours
from teachkit.figures.controls import Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import progress
from teachkit.figures.layout import column, row, titled
from teachkit.figures.maze.maze_figure import MazeFigure, dials, random_collect
from teachkit.figures.maze.mazes import door_symbol, key_symbol, maze_legend, replay, robot_symbol
from teachkit.figures.maze.searches import stuck_scene
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import arrow, box, cell_size, label, line, text
from teachkit.figures.words import n_steps
from teachkit.language import later, say, say_as, say_n
from teachkit.maze import Maze, Route, collect, pack


class Errand(NamedTuple):
    """One robot's walk to one new key."""

    robot: int
    first: int  # the step of the route at which it sets out
    last: int
    key: str
    doors: str  # the keys of the doors that it goes through


class Wait(NamedTuple):
    """A robot stands still until another has fetched a key. The fields are errands, by number."""

    since: int  # the first errand for which it stands still
    until: int  # the errand that fetches the key
    before: int  # its own next errand, through that key's door


def errands(maze: Maze, route: Route) -> list[Errand]:
    """The route cut at each new key."""
    found: list[Errand] = []
    first, doors = 1, ""
    for step, (robot, cell) in enumerate(route.moves, 1):
        doors += maze.doors.get(cell, "").lower()
        if cell in maze.keys and all(maze[cell] != errand.key for errand in found):
            found.append(Errand(robot, first, step, maze[cell], doors))
            first, doors = step + 1, ""
    return found


def waits(walks: Sequence[Errand]) -> list[Wait]:
    """Each errand that needs a key which was still missing when its robot last stopped."""
    found = []
    idle_since: dict[int, int] = {}
    for number, errand in enumerate(walks):
        since = idle_since.get(errand.robot, 0)
        needed = [other for other in range(since, number) if walks[other].key in errand.doors]
        if needed:
            found.append(Wait(since, needed[-1], number))
        idle_since[errand.robot] = number + 1
    return found


def _lanes(robots: int, walks: Sequence[Errand], width: float, height: float) -> Picture:
    """A lane for each robot and a column for each errand, with an arrow from key to door."""
    pitch, lane = (width - 44) / max(len(walks), 4), min(height / robots, 90)
    size = min(28, max(0.45 * pitch, 17))

    def at(number: float, robot: int) -> tuple[float, float]:
        return 40 + number * pitch, (robot + 0.5) * lane

    parts, marks = [], []
    for number, errand in enumerate(walks):
        band = box(pitch, robots * lane, colours.SEEN).faded(0.45).at(40 + number * pitch, 0)
        parts.append(band.during(errand.first, errand.last))
    for robot in range(robots):
        parts.append(line([at(0, robot), (width, at(0, robot)[1])], colours.MUTED, thickness=0.5))
        parts.append(robot_symbol(robot, (16, at(0, robot)[1]), 32))
    for wait in waits(walks):
        fetch, robot = walks[wait.until], walks[wait.before].robot
        x, y = at(wait.until + 1, robot)
        x, source = x - size / 2, at(0, fetch.robot)[1]
        gap = 0.55 * size if y > source else -0.55 * size
        colour = colours.ROBOTS[robot]
        parts.append(line([at(wait.since, robot), (x, y)], colour, thickness=2.5, dashed=True))
        parts.append(arrow((x, source + gap), (x, y - gap)))
        marks.append(door_symbol(fetch.key.upper(), (x, y), size))
    for number, errand in enumerate(walks):
        x, y = at(number, errand.robot)
        parts.append(box(pitch - size / 2, 10, colours.ROBOTS[errand.robot]).at(x, y - 5))
        marks.append(key_symbol(errand.key, (x + pitch - size / 2, y), size + 2))
    return overlay(parts + marks).sized(width, robots * lane)


def _notes(walks: Sequence[Errand]) -> dict[int, str]:
    notes = {0: say("One robot moves at a time, and a key opens its doors for all of them.")}
    waiting = waits(walks)
    for number, errand in enumerate(walks):
        steps = n_steps(errand.last - errand.first + 1)
        words = [
            say(
                "Robot {robot} walks {steps} to key {key}.",
                robot=errand.robot,
                steps=steps,
                key=errand.key,
            )
        ]
        for wait in waiting:
            if wait.since <= number <= wait.until:
                robot, fetch = walks[wait.before].robot, walks[wait.until]
                message = "Robot {robot} waits for {key} from robot {other}."
                words.append(say(message, robot=robot, key=fetch.key, other=fetch.robot))
        notes[errand.first] = " ".join(words)
    return notes


def team_scene(maze: Maze, route: Route, *, height: float = 330) -> Scene:
    """The robots in the maze, beside a chart of who fetches which key and who waits for it."""
    size = cell_size(maze.shape, max(height, 400), height, largest=60)
    board, walks, robots = replay(maze, route.moves, size), errands(maze, route), len(maze.starts)
    lanes = _lanes(robots, walks, 880 - board.width, min(height, 90 * robots) - 26)
    waiting = waits(walks)
    stroke = line([(2, 10), (30, 10)], colours.ROBOTS[0], thickness=2.5, dashed=True)
    return Scene(
        row(board, titled(say("the keys, in the order they are fetched"), lanes), align="middle"),
        say_n(
            "{steps} in all for {keys}, with {n:,} wait for another robot's key.",
            "{steps} in all for {keys}, with {n:,} waits for another robot's key.",
            len(waiting),
            steps=n_steps(route.steps),
            keys=say_n("{n:,} key", "{n:,} keys", len(walks)),
        ),
        legend=[
            *maze_legend(maze),
            (box(26, 10, colours.ROBOTS[0]), say("walks")),
            (stroke.sized(32, 20), say("waits for a door")),
            (arrow((8, 1), (8, 19)).sized(16, 20), say("this key opens it")),
        ],
        steps=route.steps,
        step=walks[waiting[len(waiting) // 2].until].last - 1 if waiting else None,
        notes=_notes(walks),
    )


def packing_picture(places: Sequence[int], bits: int) -> Picture:
    """Each robot's number in binary, and the one integer that they make side by side."""
    side = min(40, 760 / (len(places) * bits))
    fields = []
    for robot, place in enumerate(places):
        colour = colours.ROBOTS[robot % len(colours.ROBOTS)]
        digits = [
            box(side - 2, 40, colour, corner=3)
            + label(digit, (side / 2 - 1, 20), 0.6 * side, colours.WHITE, bold=True, mono=True)
            for digit in f"{place:0{bits}b}"
        ]
        heading = row(
            robot_symbol(robot, (15, 15), 30),
            text(say_as("at a node", "at {node}", node=place), 18),
            gap=6,
            align="middle",
        )
        shift = text(f"{place} << {bits * (len(places) - 1 - robot)}", 16, mono=True)
        field = row(*(digit.sized(side, 40) for digit in digits), gap=0)
        fields.append(column(heading, field, shift, gap=6, align="middle"))
    total = text(say("one integer: {packed}", packed=pack(places, bits)), 20, bold=True)
    return column(row(*fields, gap=8), total, align="middle")


@dataclass(frozen=True, kw_only=True)
class Errands(MazeFigure):
    sealed: bool = True

    height = 340

    def made(self, **settings: Any) -> Maze:
        return random_collect(sealed=self.sealed, **settings)

    def controls(self) -> Iterator[Control]:
        yield from self.sliders()
        yield Switch(
            later("sealed rooms"),
            self.sealed,
            lambda on: self.but(sealed=on).regenerated(),
            id="sealed",
        )
        yield self.text_box()

    def scene(self) -> Scene:
        route = collect(self.maze, progress=progress)
        if route is None:
            return stuck_scene(self.maze, cell_size(self.maze.shape, 880, 330, largest=60))
        return team_scene(self.maze, route)


class Teamwork(Explorer[Errands]):
    """Robots collect every key, beside a chart of who waits for whose."""

    def __init__(self, maze: Any = None, *, seed: int = 0) -> None:
        spans = dials(
            size=(11, 7, 31),
            walls=(9, 0, 10),
            keys=(8, 3, 12),
            robots=(4, 1, 4),
            seed=(seed, 0, 50),
        )
        super().__init__(Errands(dials=spans).starting_with(maze))
