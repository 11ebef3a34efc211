"""One floor for each set of keys, and the wave that drops from floor to floor."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby, zip_longest
from numbers import Integral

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
    label,
    line,
    outline,
    shade,
    spot_grid,
    swatch,
    text,
)
from teachkit.draw.words import counted
from teachkit.maze import (
    Cell,
    Keys,
    Maze,
    Search,
    State,
    key_bfs,
    letters_of,
    reach,
    visited_by_cell,
)
from teachkit.maze.flood import Drop, Flood

__all__ = ["cell_only_scene", "flood_scene", "table_scene"]

WIDTH, HEIGHT = 900, 332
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
        picture += _steps_on_letters(maze, times, size)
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


def _steps_on_letters(maze: Maze, times: np.ndarray, size: float) -> Picture:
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


def _from_above(flood: Flood, size: float) -> Picture:
    """On each cell, the number of floors on which it has been reached so far."""
    maze = flood.maze
    parts = [floor_plan(maze, size)]
    for r, c in np.ndindex(*maze.shape):
        steps = [step for step, _ in flood.arrivals((r, c))]
        if steps:
            parts.append(shade([(r, c)], size, colours.SEEN).faded(0.7).during(steps[0]))
        for count, (first, following) in enumerate(zip_longest(steps, steps[1:]), 1):
            number = label(count, centre_of((r, c), size), 0.6 * size, colours.DARK, bold=count > 1)
            parts.append(number.during(first, following and following - 1))
    return overlay([*parts, spot_grid("maze", maze.shape, size)])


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
    times[times > last] = -1
    picture = _wave(maze, times, size)
    picture += trail(search.path, size).faded(0.65).during(last)
    picture += symbols(maze, size, smallest=12) + _steps_on_letters(maze, times, size)
    fate = f"reaches T at step {last:,}" if search.goal else f"dies after step {last:,}"
    if not maze.targets:
        fate = f"covers {counted(len(search.distance), 'cell')}"
    return picture + spot_grid("maze", maze.shape, size), last, fate


def cell_only_scene(maze: Maze) -> Scene:
    """The search that carries keys but never enters a cell twice."""
    size = cell_size(maze.shape, 860, 320, largest=80)
    picture, last, fate = _cell_only(maze, visited_by_cell(maze), size)
    caption = f"With one visited mark for each cell, the wave {fate}."
    return Scene(picture, caption, legend=[*maze_legend(maze), *WAVE_LEGEND], steps=last + 1)


def table_scene(maze: Maze, table: object, width: float = WIDTH, height: float = HEIGHT) -> Scene:
    """The floors as a learner's table of steps fills them, with a frame on each wrong state."""
    entries = table if isinstance(table, Mapping) else {}
    drawn = {state: steps for state, steps in entries.items() if is_entry(state, steps)}
    right = key_bfs(maze, flood=True).distance
    wrong = [state for state in {**right, **drawn} if drawn.get(state) != right.get(state)]
    flood = Flood.from_table(maze, drawn)
    layout = layout_of(flood, width, height)
    picture = building(flood, layout)
    legend = [*FLOORS_LEGEND]
    if drawn and wrong:
        picture += overlay(_frame(state, maze, layout) for state in wrong).sized(0, 0)
        legend.append((outline((0, 0), 18, colours.BAD).sized(18, 18), "wrong or missing"))
    agreed = sum(drawn.get(state) == steps for state, steps in right.items())
    caption = (
        f"Your table has the right steps for {agreed:,} of the "
        f"{counted(len(right), 'state')} that can be reached"
    )
    if extra := sum(state not in right for state in entries):
        caption += f", and {counted(extra, 'entry', 'entries')} that should not be there"
    return Scene(
        picture,
        caption + ".",
        legend=legend,
        steps=flood.last_step,
        notes=drop_notes(flood) if drawn else {},
        tips=floor_tips(flood),
    )


def is_entry(state: object, steps: object) -> bool:
    """Is this a (row, column, mask) with a number of steps that a timeline can hold?"""
    if not isinstance(state, tuple) or len(state) != 3:
        return False
    return all(isinstance(n, Integral) and 0 <= int(n) < 2**31 for n in (*state, steps))


def _frame(state: State, maze: Maze, layout: Layout) -> Picture:
    r, c, mask = state
    if mask not in layout.corners or r >= maze.shape[0] or c >= maze.shape[1]:
        return Picture()
    frame = outline((r, c), layout.size, colours.BAD, thickness=max(1, layout.size / 12))
    return frame.at(*layout.corners[mask])


def stopped(flood: Flood) -> Flood:
    """The flood up to the step at which the search has its answer."""
    return flood.until(len(flood.path) - 1) if flood.path else flood


def flood_scene(
    flood: Flood, by_cell: Search[Cell], *, opened: Keys | None = None, step: int | None = None
) -> Scene:
    """The building on the right. On the left, the cell-only wave or one floor `opened` large."""
    maze, few = flood.maze, len(flood.floors) <= 2
    width: float = 400 if few else 240 if len(flood.floors) <= 8 else 330
    if opened is not None:
        width = max(width, min(520, (HEIGHT - 28) * maze.shape[1] / maze.shape[0]))
        width = width if len(flood.floors) <= 8 else 340
    layout = layout_of(flood, WIDTH - width - 34, HEIGHT)
    right = building(flood, layout, opened)
    size = cell_size(maze.shape, width, (HEIGHT - 96) / 2, largest=56)
    room_for_two = size >= 18 and len(flood.floors) <= 16
    if not room_for_two:
        size = cell_size(maze.shape, width, HEIGHT - 56, largest=56)
    left, last, fate = _cell_only(maze, by_cell, size)
    if opened is None:
        verdict = text(fate)
        if maze.targets:
            mark, colour = ("✓", colours.GOOD) if by_cell.goal else ("✗", colours.BAD)
            verdict = row(text(mark, 18, colour, bold=True), verdict, gap=6, align="middle")
        left = column(text("visited by cell", bold=True), left, verdict.during(last), gap=4)
        if room_for_two:
            above = column(
                text("all floors: masks per cell", 15, bold=True), _from_above(flood, size), gap=4
            )
            left = column(left, above, gap=14)
    else:
        size = cell_size(maze.shape, width, HEIGHT - 28, largest=56)
        large = floor_picture(flood, opened, size, alone=True) + spot_grid("maze", maze.shape, size)
        title = floor_title(opened, maze)
        title = title if title.width <= width else paragraph(letters_of(opened), width, bold=True)
        left = column(title, large, gap=5)
    rule = line([(0, 0), (0, max(left.height, right.height))], colours.MUTED, thickness=1)
    steps = max(flood.last_step, last)
    compared = f" Visited by cell, it {fate}." if maze.targets else ""
    notes = drop_notes(flood)
    notes[len(flood.path) - 1 if flood.path else steps] = _ending(flood)
    return Scene(
        row(left, rule, right, gap=16),
        f"{_result(flood)}{compared}{_left_out(flood)}",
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
    masks, last = 1 << flood.maze.all_keys.bit_length(), letters_of(flood.maze.all_keys)[-1]
    way = "on the route" if flood.path else "met by taking the nearest key"
    return (
        f" Keys up to {last} make {masks:,} masks: too many to draw, so the wave is kept to"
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
