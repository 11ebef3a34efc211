"""One floor for each set of keys, and the wave that drops from floor to floor."""

from collections import defaultdict
from itertools import groupby

import numpy as np

from teachkit.draw import colours
from teachkit.draw.floor_layout import (
    Layout,
    bits,
    crosstable,
    floor_title,
    in_sequence,
    key_set,
    storeys,
)
from teachkit.draw.layout import column, paragraph, row
from teachkit.draw.mazes import (
    ROUTE_LEGEND,
    WAVE_LEGEND,
    canvas_wave,
    floor_plan,
    maze_legend,
    symbols,
    trail,
    wave,
)
from teachkit.draw.picture import Picture, overlay
from teachkit.draw.scene import Legend, Scene
from teachkit.draw.searches import times_of
from teachkit.draw.shapes import (
    Point,
    Spot,
    arrow,
    box,
    cell_size,
    centre_of,
    disc,
    line,
    spot_grid,
    swatch,
    text,
)
from teachkit.draw.words import counted
from teachkit.maze import Cell, Keys, Maze, Search, letters_of, reach, visited_by_cell
from teachkit.maze.flood import Drop, Flood, flood_of

__all__ = ["cell_only_scene", "floors_scene"]

WIDTH, HEIGHT = 900, 360
_SVG_STATES = 2_000  # a building with more is painted on canvases
_TIPS_SENT = 6_000  # a scene carries its tips, and so works offline, up to this many states
_THUMBNAIL = 100  # a floor narrower than this has no room for letters

FLOORS_LEGEND: Legend = (
    *WAVE_LEGEND,
    (arrow((8, 1), (8, 19), colours.key_colour("a"), thickness=3).sized(16, 20), "drop at a key"),
    (swatch("#b0b3ba"), "floor not reached"),
)


def floor_picture(flood: Flood, mask: Keys, size: float, *, alone: bool = False) -> Picture:
    """One floor with its wave and its share of the route. It is grey until the wave lands."""
    maze, times = flood.maze, flood.floors[mask]
    height, width = times.shape[0] * size, times.shape[1] * size
    picture = _wave(maze, times, size, 1 if alone else len(flood.floors))
    on_floor = [step for step, state in enumerate(flood.path) if state[2] == mask]
    if on_floor:
        leg = [state[:2] for state in flood.path[on_floor[0] : on_floor[-1] + 2]]
        picture += trail(leg, size).faded(0.65).during(len(flood.path) - 1)
    if width >= _THUMBNAIL:
        picture += symbols(maze, size, held=mask, smallest=14 if alone else 9)
    veil = box(width, height, colours.MUTED).faded(0.55)
    if times.max() < 0:
        picture += veil
    elif (landing := int(times[times >= 0].min())) > 0:
        picture += veil.during(0, landing - 1)
    return picture.sized(width, height)


def _wave(maze: Maze, times: np.ndarray, size: float, copies: int = 1) -> Picture:
    if times.size * copies > _SVG_STATES or size < 8:
        return canvas_wave(maze, times, size)
    return floor_plan(maze, size) + wave(times, size, numbers=size >= 18)


def layout_of(flood: Flood, width: float, height: float) -> Layout:
    """Storeys for up to three keys, a table for up to six, and otherwise the route's floors."""
    masks = list(flood.floors)
    arrange = storeys if len(masks) <= 8 else crosstable
    return (arrange if flood.every_floor else in_sequence)(flood.maze, masks, width, height)


def building(flood: Flood, layout: Layout, opened: Keys | None = None) -> Picture:
    """Every floor in its place, with an arrow wherever the wave drops."""
    size, shape = layout.size, flood.maze.shape
    many = flood.every_floor and len(flood.floors) > 8
    parts = [layout.labels]
    for mask, corner in layout.corners.items():
        floor = floor_picture(flood, mask, size)
        if mask == opened:
            floor += box(floor.width, floor.height, stroke=colours.ACCENT, thickness=5)
        floor += spot_grid("maze", shape, size)
        if many:  # these floors have no titles of their own to click
            floor += box(floor.width, floor.height, "transparent").spot(f"floor {mask}")
        parts.append(floor.at(*corner))
    flash = max(1, flood.last_step // (60 if many else 12))
    for drop in flood.drops():
        parts.append(_drop(drop, flood.maze, layout, 4).during(drop.step, drop.step + flash))
        if len(flood.floors) <= 8:
            parts.append(_drop(drop, flood.maze, layout, 2).during(drop.step + flash + 1))
    return overlay(parts)


def _drop(drop: Drop, maze: Maze, layout: Layout, thickness: float) -> Picture:
    def on(mask: Keys) -> Point:
        (left, top), (x, y) = layout.corners[mask], centre_of(drop.cell, layout.size)
        return left + x, top + y

    source, target = np.array(on(drop.source)), np.array(on(drop.target))
    radius = max(4, 0.5 * layout.size)
    clear = (target - source) * radius / np.hypot(*(target - source))
    tail, head = tuple(source + clear), tuple(target - 1.2 * clear)
    colour = colours.key_colour(maze[drop.cell])
    halo = arrow(tail, head, colours.WHITE, thickness=thickness + 2).faded(0.8)
    ring = disc(on(drop.target), radius, stroke=colour, thickness=thickness)
    return (halo + arrow(tail, head, colour, thickness=thickness) + ring).sized(0, 0)


def arrivals_in_words(flood: Flood, cell: Cell) -> str:
    """Every mask with which a cell was reached, and when."""
    maze, arrivals = flood.maze, flood.arrivals(cell)
    if not arrivals:
        return f"{cell} is a wall." if maze[cell] == "#" else f"{cell} was not reached."
    head = f"{cell} was reached with {counted(len(arrivals), 'mask')}"
    if not flood.every_floor:
        head += " of those drawn"
    if len(arrivals) > 8 or maze.all_keys >= 256:
        brief = (f"{letters_of(mask) or 'none'}\u00a0{step}" for step, mask in arrivals)
        return f"{head} (keys, then step): {', '.join(brief)}."
    full = (f"{bits(mask, maze)} {key_set(mask)} at step {step}" for step, mask in arrivals)
    return f"{head}: {'; '.join(full)}."


def floor_tips(flood: Flood) -> dict[object, str]:
    """Words for each floor's title and, in a small building, for each cell."""
    tips: dict[object, str] = {}
    for mask, times in flood.floors.items():
        reached = times[times >= 0]
        fate = "never reached"
        if reached.size:
            fate = f"{counted(reached.size, 'state')}, the first at step {reached.min()}"
        tips[f"floor {mask}"] = f"Floor {bits(mask, flood.maze)}, {key_set(mask)}: {fate}."
    rows, columns = flood.maze.shape
    if rows * columns * len(flood.floors) <= _TIPS_SENT:
        for r, c in np.ndindex(rows, columns):
            tips[Spot("maze", (r, c))] = arrivals_in_words(flood, (r, c))
    return tips


def drop_notes(flood: Flood) -> dict[int, str]:
    """What happens at each step at which the wave changes floor."""
    maze, at_step = flood.maze, defaultdict(list)
    for drop in flood.drops():
        source, target = bits(drop.source, maze), bits(drop.target, maze)
        at_step[drop.step].append(f"from floor {source} to {target} at key {maze[drop.cell]}")
    notes = {0: f"The wave starts on floor {bits(0, maze)}, with no keys."}
    for step, drops in at_step.items():
        more = f", and in {counted(len(drops) - 2, 'more place')}" if len(drops) > 2 else ""
        notes[step] = f"At step {step} the wave drops {', and '.join(drops[:2])}{more}."
    return notes


def _cell_only(maze: Maze, search: Search[Cell], size: float) -> tuple[Picture, int, str]:
    """The wave that marks cells as visited, its last step, and its fate in words."""
    last = search.distance[search.goal] if search.goal else max(search.distance.values())
    times = times_of(maze.shape, search.distance)
    picture = _wave(maze, np.where(times > last, -1, times), size)
    picture += trail(search.path, size).faded(0.65).during(last)
    picture += symbols(maze, size, smallest=12) + spot_grid("maze", maze.shape, size)
    fate = f"reaches T at step {last}" if search.goal else f"dies after step {last}"
    return picture, last, fate


def cell_only_scene(maze: Maze) -> Scene:
    """The search that carries keys but never enters a cell twice."""
    size = cell_size(maze.shape, 860, 320, largest=80)
    picture, last, fate = _cell_only(maze, visited_by_cell(maze), size)
    caption = f"With one visited mark for each cell, the wave {fate}."
    return Scene(picture, caption, legend=[*maze_legend(maze), *WAVE_LEGEND], steps=last + 1)


def floors_scene(maze: Maze, *, step: int | None = None) -> Scene:
    """The floors of a maze, beside the wave that ignores masks."""
    return flood_scene(stopped(flood_of(maze)), visited_by_cell(maze), step=step)


def stopped(flood: Flood) -> Flood:
    """The flood up to the step at which the search has its answer."""
    return flood.until(len(flood.path) - 1) if flood.path else flood


def flood_scene(
    flood: Flood, by_cell: Search[Cell], *, opened: Keys | None = None, step: int | None = None
) -> Scene:
    """The building on the right. On the left, the cell-only wave or one floor `opened` large."""
    maze, few = flood.maze, len(flood.floors) <= 2
    width = 400 if few else 240 if len(flood.floors) <= 8 else 330
    if opened is not None:
        width = max(width, min(520, (HEIGHT - 28) * maze.shape[1] / maze.shape[0]))
        width = width if len(flood.floors) <= 8 else 340
    layout = layout_of(flood, WIDTH - width - 34, HEIGHT)
    right = building(flood, layout, opened)
    size = cell_size(maze.shape, width, HEIGHT - 56, largest=56)
    left, last, fate = _cell_only(maze, by_cell, size)
    if opened is None:
        mark, colour = ("✓", colours.GOOD) if by_cell.goal else ("✗", colours.BAD)
        verdict = row(text(mark, 18, colour, bold=True), text(fate), gap=6, align="middle")
        left = column(text("visited by cell", bold=True), left, verdict.during(last), gap=5)
    else:
        size = cell_size(maze.shape, width, HEIGHT - 28, largest=56)
        large = floor_picture(flood, opened, size, alone=True) + spot_grid("maze", maze.shape, size)
        title = floor_title(opened, maze)
        title = title if title.width <= width else paragraph(letters_of(opened), width, bold=True)
        left = column(title, large, gap=5)
    rule = line([(0, 0), (0, max(left.height, right.height))], colours.MUTED, thickness=1)
    steps = max(flood.last_step, last)
    notes = drop_notes(flood)
    notes[len(flood.path) - 1 if flood.path else steps] = _ending(flood)
    return Scene(
        row(left, rule, right, gap=16),
        f"{_result(flood)} Visited by cell, it {fate}.{_left_out(flood)}",
        legend=[*maze_legend(maze)[-2:], *FLOORS_LEGEND, ROUTE_LEGEND],
        steps=steps,
        step=None if step is None else min(step, steps),
        notes=notes,
        tips=floor_tips(flood),
    )


def _result(flood: Flood) -> str:
    goal = "reaches T" if flood.maze.targets else "holds every key"
    outcome = f"{goal} at step {len(flood.path) - 1:,}" if flood.path else f"never {goal}"
    return f"With masks, the wave {outcome}."


def _left_out(flood: Flood) -> str:
    if flood.every_floor:
        return ""
    masks = 1 << flood.maze.all_keys.bit_length()
    way = "on the route" if flood.path else "met by taking the nearest key"
    return (
        f" {masks:,} masks are too many to draw, so the wave is kept to"
        f" the {counted(len(flood.floors), 'floor')} {way}."
    )


def _ending(flood: Flood) -> str:
    if not flood.path:
        return str(reach(flood.maze))
    used = sum(times.max() >= 0 for times in flood.floors.values())
    masks = [mask for mask, _ in groupby(state[2] for state in flood.path)]
    order = ", ".join(letters_of(new & ~old) for old, new in zip(masks, masks[1:], strict=False))
    route = f"The route picks up {order}." if order else "The route needs no keys."
    states = counted(flood.states, "state")
    return f"{route} In all, {states} are reached on {counted(int(used), 'floor')}."
