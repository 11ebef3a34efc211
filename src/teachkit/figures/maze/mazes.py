"""Mazes, and the waves and routes that run through them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import islice

import numpy as np

from teachkit.figures import colours
from teachkit.figures.layout import row
from teachkit.figures.picture import Picture, overlay, settling
from teachkit.figures.scene import Legend, Scene
from teachkit.figures.shapes import (
    MOST_DESCRIBED,
    Point,
    bitmap,
    box,
    cell_size,
    centre_of,
    described,
    diamond,
    disc,
    image,
    label,
    line,
    numbers_on,
    shade,
    spot_grid,
    swatch,
)
from teachkit.figures.words import n_steps
from teachkit.language import later, say, say_as
from teachkit.maze import Cell, Maze, Route

Plan = Maze | Sequence[str]  # bare rows can be drawn too, so an unfinished maze has a picture

_NOTHING = Picture()
_SVG_CELLS = 2_000  # in one scene. With more, a canvas redraws faster


def _letters(maze: Plan) -> np.ndarray:
    rows = maze.rows if isinstance(maze, Maze) else maze
    return np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), -1)


def key_symbol(letter: str, centre: Point, size: float, *, taken: bool = False) -> Picture:
    """A key is a disc with its small letter. Once taken it is hollow."""
    colour = colours.key_colour(letter)
    fill, ink = (colours.WHITE, colour) if taken else (colour, colours.WHITE)
    shape = disc(centre, 0.42 * size, fill, stroke=colour, thickness=size / 20)
    return shape + label(letter, (centre[0], centre[1] - 0.03 * size), 0.62 * size, ink, bold=True)


def door_symbol(letter: str, centre: Point, size: float, *, opened: bool = False) -> Picture:
    """A door is a square with its capital letter, in a white frame that tells it from a wall.

    Once open it is hollow and dashed.
    """
    colour = colours.key_colour(letter)
    fill, ink = (colours.WHITE, colour) if opened else (colour, colours.WHITE)
    side = (0.72 if opened else 0.8) * size
    edge, thickness = (colour, size / 16) if opened else (colours.WHITE, size / 7)
    shape = box(side, side, fill, stroke=edge, thickness=thickness, dashed=opened)
    shape = shape.at(centre[0] - side / 2, centre[1] - side / 2)
    return shape + label(letter, centre, 0.62 * size, ink, bold=True)


def robot_symbol(robot: int, centre: Point, size: float, *, numbered: bool = True) -> Picture:
    """A robot is a diamond in its own colour, with its number."""
    fill = colours.ROBOTS[robot % len(colours.ROBOTS)]
    shape = diamond(centre, 0.5 * size, fill, stroke=colours.WHITE, thickness=size / 18)
    if not numbered:
        return shape
    return shape + label(robot, centre, 0.5 * size, colours.WHITE, bold=True)


def _end_symbol(letter: str, centre: Point, size: float) -> Picture:
    """A start (S or @) is black on white, and a target white on black."""
    fill, ink = (colours.DARK, colours.WHITE) if letter == "T" else (colours.WHITE, colours.DARK)
    side = 0.84 * size
    shape = box(side, side, fill, stroke=colours.DARK, thickness=size / 16, corner=size / 4)
    shape = shape.at(centre[0] - side / 2, centre[1] - side / 2)
    return shape + label(letter, centre, 0.6 * size, ink, bold=True)


def floor_plan(maze: Plan, size: float) -> Picture:
    """The walls and the floor alone."""
    walls = _letters(maze) == ord("#")
    height, width = walls.shape[0] * size, walls.shape[1] * size
    if walls.size > 1000 or size < 12:
        plan = bitmap(walls, [colours.FLOOR, colours.WALL], size)
    else:
        plan = box(width, height, colours.FLOOR)
        plan += shade(np.argwhere(walls).tolist(), size, colours.WALL)
    return plan + _ruling(walls.shape, size) + _in_words(maze, size)


def _in_words(maze: Plan, size: float) -> Picture:
    rows = maze.rows if isinstance(maze, Maze) else maze
    height, width = len(rows), len(rows[0])
    if height == width == 1:  # a swatch, in a legend or a palette
        return Picture(0, 0, "")
    name = say("Maze of {height} by {width} cells", height=height, width=width)
    if height * width > MOST_DESCRIBED:
        return described(name, [], width * size, height * size, lettered=True)
    found = set("".join(rows))
    names = {"#": say("wall"), ".": say_as("a cell", "open"), "@": say("start")}
    if "@" not in found:
        names |= {"S": say("start"), "T": say("target")}
    for letter in found - set(names):
        names[letter] = say("key {letter}" if letter.islower() else "door {letter}", letter=letter)
    cells = [[names[it] for it in line] for line in rows]
    things = (
        say("{thing} at {cell}", thing=names[it], cell=(r, c))
        for r, line in enumerate(rows)
        for c, it in enumerate(line)
        if it not in "#."
    )
    summary = f"{name}: {', '.join(islice(things, 16))}"
    return described(summary, cells, width * size, height * size, lettered=True)


def _ruling(shape: Sequence[int], size: float) -> Picture:
    """The border, and lines between the cells where there is room for them."""
    height, width = shape[0] * size, shape[1] * size
    border = box(width, height, stroke=colours.MUTED, thickness=1)
    if size < 12:
        return border
    path = "".join(f"M0 {at * size:g}h{width:g}" for at in range(1, shape[0]))
    path += "".join(f"M{at * size:g} 0v{height:g}" for at in range(1, shape[1]))
    svg = f'<path d="{path}" stroke="{colours.MUTED}" stroke-opacity="0.3"/>'
    return Picture(width, height, svg) + border


def symbols(
    maze: Plan,
    size: float,
    *,
    held: int = 0,
    spent: Collection[Cell] = (),
    taken_at: dict[str, int] | None = None,
    smallest: float = 11,
) -> Picture:
    """Keys, doors, starts and targets, drawn at least `smallest` wide.

    Keys in the mask `held` are hollow and their doors open, as are the letters on `spent` cells.
    `taken_at` gives the step of the timeline at which that happens to each key.
    """
    letters = _letters(maze)
    ends = "@" if (letters == ord("@")).any() else "ST"
    drawn = max(size, smallest)
    parts = []
    for cell in np.argwhere((letters != ord("#")) & (letters != ord("."))).tolist():
        letter, centre = chr(letters[tuple(cell)]), centre_of(cell, size)
        if letter in ends:
            parts.append(_end_symbol(letter, centre, drawn))
        elif taken_at and letter.lower() in taken_at:
            step = taken_at[letter.lower()]
            parts.append(_key_or_door(letter, centre, drawn, False).during(0, step - 1))
            parts.append(_key_or_door(letter, centre, drawn, True).during(step))
        else:
            bit = 1 << (ord(letter.lower()) - ord("a"))
            is_held = held & bit != 0 or tuple(cell) in spent
            parts.append(_key_or_door(letter, centre, drawn, is_held))
    return overlay(parts).sized(0, 0)


def _key_or_door(letter: str, centre: Point, size: float, held: bool) -> Picture:
    if letter.islower():
        return key_symbol(letter, centre, size, taken=held)
    return door_symbol(letter, centre, size, opened=held)


def maze_picture(
    maze: Plan,
    size: float | None = None,
    *,
    under: Picture = _NOTHING,
    held: int = 0,
    name: str = "",
) -> Picture:
    """A maze. `under` is drawn on the floor, below the letters. A name makes its cells spots."""
    shape = _letters(maze).shape
    size = size or cell_size(shape, 720, 360)
    picture = floor_plan(maze, size) + under + symbols(maze, size, held=held)
    if name:
        picture += spot_grid(name, shape, size)
    return picture.sized(shape[1] * size, shape[0] * size)


def wave(
    times: np.ndarray, size: float, *, numbers: bool = False, route: Picture = _NOTHING
) -> Picture:
    """A spreading search, to go `under` a maze. Each cell lights at its time; -1 is never.

    The `route` is drawn below the numbers, so that it does not strike them out.
    """
    layers: dict[int, list[list[int]]] = defaultdict(list)
    reached = times >= 0
    for cell, step in zip(np.argwhere(reached).tolist(), times[reached].tolist(), strict=True):
        layers[step].append(cell)
    last = max(layers, default=0)

    def fill(steps: Sequence[int], colour: str) -> Picture:
        return shade([cell for step in steps for cell in layers[step]], size, colour)

    def write(steps: Sequence[int], colour: str) -> Picture:
        pairs = [(cell, step) for step in steps for cell in layers[step]]
        return numbers_on(pairs, size, size * (0.5 if last < 100 else 0.4), colour)

    def spreading(draw: Callable[..., Picture], behind: str, front: str) -> Picture:
        earlier = [step for step in layers if step < last]
        pieces = [draw([step], behind).during(step + 1) for step in earlier]
        pieces += [draw([step], front).during(step, step) for step in earlier]
        ending = draw([last], front).during(last, last) + draw([last], behind).during(last + 1)
        return settling(pieces, draw(earlier, behind) + ending, last)

    picture = spreading(fill, colours.SEEN, colours.FRONT) + _ruling(times.shape, size) + route
    return picture + spreading(write, colours.DARK, colours.WHITE) if numbers else picture


def band(cells: Sequence[Cell], size: float) -> Picture:
    """A route as a pale, wide line on which numbers can be read."""
    points = [centre_of(cell, size) for cell in cells]
    if size < 18:
        return trail(cells, size).faded(0.65)
    return line(points, colours.ROUTE, thickness=0.7 * size) + line(
        points, "#ffd8bd", thickness=0.58 * size
    )


def canvas_wave(maze: Plan, times: np.ndarray, size: float) -> Picture:
    """`floor_plan` and `wave` in one, for scenes with too many cells for SVG.

    The player paints it behind the SVG, so put nothing solid under it.
    """
    raster = np.where(_letters(maze) == ord("#"), -2, times)
    deep = max(1, round(2 / size))  # the front is this many steps deep, so that it can be seen
    canvas = image(f'data-band="{deep}"', times.shape, size)
    painted = Picture(canvas.width, canvas.height, canvas.svg, (raster,))
    return painted + _ruling(times.shape, size) + _in_words(maze, size)


def flooded(
    maze: Plan, times: np.ndarray, size: float, route: Picture = _NOTHING, copies: int = 1
) -> Picture:
    """The walls and a wave, numbered if there is room. Draw the symbols over it."""
    if times.size * copies > _SVG_CELLS or size < 18:
        return canvas_wave(maze, times, size) + route
    return floor_plan(maze, size) + wave(times, size, numbers=True, route=route)


def trail(cells: Sequence[Cell], size: float, colour: str = colours.ROUTE) -> Picture:
    """A line through these cells."""
    return line([centre_of(cell, size) for cell in cells], colour, thickness=max(2, size / 6))


def replay(maze: Maze, moves: Sequence[tuple[int, Cell]], size: float) -> Picture:
    """The maze with its robots making these moves, one a step."""
    positions = list(maze.starts)
    arrived = [0] * len(positions)
    taken_at: dict[str, int] = {}
    trails, robots = [], []

    def stand(robot: int, until: int | None) -> None:
        centre = centre_of(positions[robot], size)
        symbol = robot_symbol(robot, centre, max(size, 16), numbered=len(positions) > 1)
        robots.append(symbol.during(arrived[robot], until))

    for step, (robot, cell) in enumerate(moves, 1):
        stand(robot, step - 1)
        trails.append(trail([positions[robot], cell], size, colours.ROBOTS[robot]).during(step))
        positions[robot], arrived[robot] = cell, step
        letter = maze.rows[cell[0]][cell[1]]
        if letter.islower():
            taken_at.setdefault(letter, step)
    for robot in range(len(positions)):
        stand(robot, None)
    plan = floor_plan(maze, size)
    layers = [plan, *trails, symbols(maze, size, taken_at=taken_at), *robots]
    return overlay(layers).sized(plan.width, plan.height)


def route_scene(maze: Maze, route: Route | None) -> Scene:
    """A route to play back, or the maze alone if there is none."""
    if route is None:
        return Scene(maze_picture(maze), say("There is no route."), legend=maze_legend(maze))
    size = cell_size(maze.shape, 720, 380)
    return Scene(
        replay(maze, route.moves, size),
        say("A route of {steps}.", steps=n_steps(route.steps)),
        legend=[*maze_legend(maze), ROUTE_LEGEND],
        steps=route.steps,
    )


def key_ring(mask: int, size: float = 20) -> Picture:
    """The keys of a mask, side by side."""
    letters = [chr(ord("a") + bit) for bit in range(mask.bit_length()) if mask >> bit & 1]
    middle = (size / 2, size / 2)
    keys = [key_symbol(letter, middle, size).sized(size, size) for letter in letters]
    return row(*keys, gap=0)


def maze_legend(maze: Plan) -> Legend:
    """An entry for each kind of thing that this maze holds."""
    found = {chr(code) for code in np.unique(_letters(maze))}
    ends = {"@": say("robot's start")} if "@" in found else {"S": say("start"), "T": say("target")}
    middle = (10, 10)
    legend = [(swatch(colours.WALL), say("wall"))] if "#" in found else []
    legend += [(_end_symbol(end, middle, 20), ends[end]) for end in ends if end in found]
    for meaning, test in (say("key"), str.islower), (say("door"), str.isupper):
        if letters := sorted(filter(test, found - set(ends))):
            legend.append((_key_or_door(letters[0], middle, 20, False), meaning))
    return legend


WAVE_LEGEND = (
    (swatch(colours.FRONT), later("just reached")),
    (swatch(colours.SEEN), later("reached earlier")),
)
ROUTE_LEGEND = (line([(2, 10), (22, 10)], colours.ROUTE, thickness=4).sized(24, 20), later("route"))
