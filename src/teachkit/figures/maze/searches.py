"""What a search finds in a maze: its wave, its route, or the reason that there is none."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from teachkit.figures import colours
from teachkit.figures.maze.mazes import (
    ROUTE_LEGEND,
    WAVE_LEGEND,
    band,
    flooded,
    maze_legend,
    maze_picture,
    replay,
    symbols,
    trail,
)
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import frame_swatch, outline, shade, swatch
from teachkit.figures.words import joined, n_steps
from teachkit.language import say, say_n
from teachkit.maze import Cell, Maze, Route, grid_bfs, letters_of, reach

_LONGEST_REPLAY = 2_500


def times_of(shape: Sequence[int], distance: Mapping[Any, int]) -> np.ndarray:
    """The steps to each cell as an array, with -1 where it was never reached."""
    times = np.full(shape, -1)
    for cell, steps in distance.items():
        times[cell] = steps
    return times


def wave_scene(maze: Maze, size: float) -> Scene:
    """Breadth-first search over the cells of a maze with no doors, a layer at each step."""
    search = grid_bfs(maze)
    layers = search.layers
    if search.goal is not None:
        layers = layers[: search.distance[search.goal] + 1]
    distance = {cell: steps for steps, layer in enumerate(layers) for cell in layer}
    last = len(layers) - 1
    route = band(search.path, size).during(last)
    picture = flooded(maze, times_of(maze.shape, distance), size, route) + symbols(maze, size)
    notes = {
        steps: say_n(
            "Layer {layer}: {n:,} cell, {steps} from S.",
            "Layer {layer}: {n:,} cells, {steps} from S.",
            len(layer),
            layer=steps,
            steps=n_steps(steps),
        )
        for steps, layer in enumerate(layers)
    }
    if search.goal is None:
        caption = say_n(
            "No route: the wave covers {n:,} cell and dies, because walls cut off T.",
            "No route: the wave covers {n:,} cells and dies, because walls cut off T.",
            len(distance),
        )
    else:
        caption = say_n(
            "The wave reaches T in {steps}, after covering {n:,} cell.",
            "The wave reaches T in {steps}, after covering {n:,} cells.",
            len(distance),
            steps=n_steps(last),
        )
    legend = [*maze_legend(maze), *WAVE_LEGEND, ROUTE_LEGEND]
    return Scene(picture, caption, legend=legend, steps=last, notes=notes)


def solution_scene(maze: Maze, route: Route | None, size: float) -> Scene:
    """A shortest route to play back or, if there is none, the reason."""
    if route is None:
        return stuck_scene(maze, size)
    fetched: dict[str, int] = {}
    notes = {0: say("No keys are held yet.")}
    for step, (_, cell) in enumerate(route.moves, 1):
        if cell in maze.keys and maze[cell] not in fetched:
            fetched[maze[cell]] = step
            notes[step] = say("Keys held, in the order fetched: {keys}.", keys=", ".join(fetched))
    caption = say(
        "The shortest route to T takes {steps}."
        if maze.targets
        else "The shortest route that collects every key takes {steps}.",
        steps=n_steps(route.steps),
    )
    legend = [*maze_legend(maze), ROUTE_LEGEND]
    if route.steps > _LONGEST_REPLAY:
        picture = maze_picture(maze, size, under=trails(maze, route.moves, size))
        return Scene(picture, caption, legend=legend)
    picture = replay(maze, route.moves, size)
    return Scene(picture, caption, legend=legend, steps=route.steps, notes=notes)


def trails(maze: Maze, moves: Sequence[tuple[int, Cell]], size: float) -> Picture:
    """The line that each robot has left behind it."""
    walks = [[start] for start in maze.starts]
    for robot, cell in moves:
        walks[robot].append(cell)
    return overlay(trail(walk, size, colours.ROBOTS[robot]) for robot, walk in enumerate(walks))


def stuck_scene(maze: Maze, size: float) -> Scene:
    """All that can be reached, and the doors that stay shut."""
    found = reach(maze)
    reached = shade(sorted(found.cells), size, colours.SEEN)
    picture = maze_picture(maze, size, under=reached, held=found.held)
    blocking = [cell for cell in found.shut if maze.door_at(cell) & found.needed]
    picture += overlay(outline(cell, size, colours.BAD, thickness=4) for cell in blocking)
    legend = [*maze_legend(maze), (swatch(colours.SEEN), say("can be reached"))]
    caption = say("No route: walls are in the way.")
    if blocking:
        legend.append((frame_swatch(colours.BAD), say("stays shut")))
        wanted = letters_of(found.needed)
        caption = say(
            "No route, for want of keys {keys}."
            if wanted[1:]
            else "No route, for want of key {keys}.",
            keys=joined(wanted),
        )
    return Scene(picture, caption, legend=legend, notes={0: str(found)})
