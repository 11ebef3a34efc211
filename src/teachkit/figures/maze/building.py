"""The building: one floor for each set of keys, and the wave that drops from floor to floor."""

from collections import defaultdict

import numpy as np

from teachkit.figures import colours
from teachkit.figures.maze.floor_layout import (
    Layout,
    bits,
    crosstable,
    in_sequence,
    key_set,
    storeys,
)
from teachkit.figures.maze.mazes import band, flooded, symbols
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.shapes import Point, Spot, arrow, box, centre_of, disc, label, line, spot_grid
from teachkit.figures.words import n_states
from teachkit.language import say, say_n
from teachkit.maze import Cell, Keys, Maze, letters_of
from teachkit.maze.flood import Drop, Flood, leg_on

_TIPS_SENT = 6_000  # a scene carries its tips, and so works offline, up to this many states
_THUMBNAIL = 100  # a floor narrower than this has no room for letters


def floor_picture(flood: Flood, mask: Keys, size: float, *, alone: bool = False) -> Picture:
    """One floor with its wave and its share of the route. It is grey until the wave lands."""
    maze, times = flood.maze, flood.floors[mask]
    height, width = times.shape[0] * size, times.shape[1] * size
    route = band(leg_on(mask, flood.path), size).during(len(flood.path) - 1)
    picture = flooded(maze, times, size, route, 1 if alone else len(flood.floors))
    if width >= _THUMBNAIL:
        picture += symbols(maze, size, held=mask, smallest=14 if alone else 9)
        picture += steps_on_letters(maze, times, size)
    veil = box(width, height, f"{colours.MUTED}8c")  # 64 `faded` groups are slow to paint
    if times.max() < 0:
        picture += veil
    elif (landing := int(times[times >= 0].min())) > 0:
        picture += veil.during(0, landing - 1)
    return picture.sized(width, height)


def steps_on_letters(maze: Maze, times: np.ndarray, size: float) -> Picture:
    """A letter hides its cell's step, so where there is room the step goes in the corner."""
    if size < 30:
        return Picture()
    badges = []
    for cell in [*maze.starts, *maze.targets, *maze.keys, *maze.doors]:
        if (step := int(times[cell])) >= 0:
            corner = (cell[1] + 0.8) * size, (cell[0] + 0.8) * size
            badge = disc(corner, 0.2 * size, colours.FRONT, stroke=colours.WHITE, thickness=1)
            badge += label(step, corner, 0.56 * size / max(2, len(str(step)) + 0.5), colours.WHITE)
            badges.append(badge.during(step))
    return overlay(badges).sized(0, 0)


def layout_of(flood: Flood, width: float, height: float) -> Layout:
    """Storeys for up to three keys, a table for up to six, and otherwise the route's floors."""
    masks = list(flood.floors)
    arrange = storeys if len(masks) <= 8 else crosstable
    return (arrange if flood.every_floor else in_sequence)(flood.maze, masks, width, height)


def building(flood: Flood, layout: Layout, opened: Keys | None = None) -> Picture:
    """Every floor in its place, with an arrow wherever the wave drops."""
    size, shape = layout.size, flood.maze.shape
    many = flood.every_floor and len(flood.floors) > 8
    parts = []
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
        parts.append(
            _drop(drop, flood.maze, layout, 2.5 if many else 4).during(drop.step, drop.step + flash)
        )
        if len(flood.floors) <= 8:
            parts.append(_drop(drop, flood.maze, layout, 2).during(drop.step + flash + 1))
    return overlay([*parts, layout.labels])


def _drop(drop: Drop, maze: Maze, layout: Layout, thickness: float) -> Picture:
    def on(mask: Keys) -> Point:
        (left, top), (x, y) = layout.corners[mask], centre_of(drop.cell, layout.size)
        return left + x, top + y

    source, target = np.array(on(drop.source)), np.array(on(drop.target))
    radius = max(4, 0.5 * layout.size)
    clear = (target - source) * radius / np.hypot(*(target - source))
    tail, head = tuple(source + clear), tuple(target - 1.2 * clear)
    colour = colours.key_colour(maze[drop.cell])
    halo = line([tail, head], colours.WHITE, thickness=thickness + 2).faded(0.8)
    ring = disc(on(drop.target), radius, stroke=colour, thickness=thickness)
    return (halo + arrow(tail, head, colour, thickness=thickness) + ring).sized(0, 0)


def arrivals_in_words(flood: Flood, cell: Cell) -> str:
    """Every mask with which a cell was reached, and when."""
    maze, arrivals = flood.maze, flood.arrivals(cell)
    if not arrivals:
        wall = maze[cell] == "#"
        return say("{cell} is a wall." if wall else "{cell} was not reached.", cell=cell)
    if len(arrivals) > 8 or maze.all_keys >= 256:
        brief = (f"{letters_of(mask) or say('none')}\u00a0{step}" for step, mask in arrivals)
        masks = say("(keys, then step) {pairs}", pairs=", ".join(brief))
    else:
        masks = "; ".join(
            say(
                "{bits} {keys} at step {step}", bits=bits(mask, maze), keys=key_set(mask), step=step
            )
            for step, mask in arrivals
        )
    if flood.every_floor:
        return say_n(
            "{cell} was reached with {n:,} mask: {masks}.",
            "{cell} was reached with {n:,} masks: {masks}.",
            len(arrivals),
            cell=cell,
            masks=masks,
        )
    return say_n(
        "{cell} was reached with {n:,} mask of those drawn: {masks}.",
        "{cell} was reached with {n:,} masks of those drawn: {masks}.",
        len(arrivals),
        cell=cell,
        masks=masks,
    )


def floor_tips(flood: Flood) -> dict[object, str]:
    """Words for each floor's title and, in a small building, for each cell."""
    tips: dict[object, str] = {}
    for mask, times in flood.floors.items():
        reached, floor = times[times >= 0], f"{bits(mask, flood.maze)}, {key_set(mask)}"
        tip = say("Floor {floor}: never reached.", floor=floor)
        if reached.size:
            facts = {"floor": floor, "states": n_states(reached.size), "step": reached.min()}
            tip = say("Floor {floor}: {states}, the first at step {step}.", **facts)
        tips[f"floor {mask}"] = tip
    rows, columns = flood.maze.shape
    if rows * columns * len(flood.floors) <= _TIPS_SENT:
        for r, c in np.ndindex(rows, columns):
            tips[Spot("maze", (r, c))] = arrivals_in_words(flood, (r, c))
    return tips


def drop_notes(flood: Flood) -> dict[int, str]:
    """What happens at each step at which the wave changes floor."""
    maze, at_step = flood.maze, defaultdict(list)
    for drop in flood.drops():
        at_step[drop.step].append(drop)
    notes = {0: say("The wave starts on floor {floor}, with no keys.", floor=bits(0, maze))}
    for step, drops in at_step.items():
        words = [
            say(
                "It also drops from floor {source} to {target} at key {key}."
                if is_second
                else "At step {step} the wave drops from floor {source} to {target} at key {key}.",
                step=step,
                source=bits(drop.source, maze),
                target=bits(drop.target, maze),
                key=maze[drop.cell],
            )
            for is_second, drop in enumerate(drops[:2])
        ]
        if more := len(drops[2:]):
            words.append(
                say_n("It drops in {n:,} more place.", "It drops in {n:,} more places.", more)
            )
        notes[step] = " ".join(words)
    return notes
