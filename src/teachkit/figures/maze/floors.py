"""Scenes of the building: beside the search that forgets keys, or filled by a learner's table."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import count, groupby, pairwise, zip_longest
from numbers import Integral
from typing import Any, Self

import numpy as np

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.controls import Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import own_code, passing, progress
from teachkit.figures.layout import column, paragraph, row
from teachkit.figures.maze.building import (
    arrivals_in_words,
    building,
    drop_notes,
    floor_picture,
    floor_tips,
    layout_of,
    steps_on_letters,
)
from teachkit.figures.maze.floor_layout import Layout, floor_title
from teachkit.figures.maze.maze_figure import MazeFigure, dials
from teachkit.figures.maze.mazes import (
    ROUTE_LEGEND,
    WAVE_LEGEND,
    band,
    flooded,
    floor_plan,
    maze_legend,
    symbols,
)
from teachkit.figures.maze.searches import times_of
from teachkit.figures.picture import Picture, overlay, settling
from teachkit.figures.scene import Legend, Scene
from teachkit.figures.shapes import (
    Spot,
    arrow,
    cell_size,
    frame_swatch,
    line,
    numbers_on,
    outline,
    shade,
    spot_grid,
    swatch,
    text,
)
from teachkit.figures.words import n_states, n_steps
from teachkit.language import later, say, say_n
from teachkit.maze import (
    Cell,
    Keys,
    Maze,
    Search,
    State,
    escape_maze,
    key_bfs,
    letters_of,
    reach,
    visited_by_cell,
)
from teachkit.maze.flood import Flood, flood_of

WIDTH, HEIGHT = 900, 332

FLOORS_LEGEND: Legend = (
    *WAVE_LEGEND,
    (
        arrow((8, 1), (8, 19), colours.key_colour("a"), thickness=3).sized(16, 20),
        later("drop at a key"),
    ),
    (swatch("#b0b3ba"), later("floor not reached")),
)


def _from_above(flood: Flood, size: float) -> Picture:
    """On each cell, the number of floors on which it has been reached so far."""
    maze = flood.maze
    spans: dict[tuple[int, int, int | None], list[Cell]] = defaultdict(list)
    arrivals = np.sort(np.array(list(flood.floors.values())), axis=0)
    for r, c in np.argwhere(arrivals[-1] >= 0).tolist():
        steps = [step for step in arrivals[:, r, c].tolist() if step >= 0]
        for visit, (first, following) in enumerate(zip_longest(steps, steps[1:]), 1):
            spans[visit, first, following and following - 1].append((r, c))

    def written(cells: list[Cell], count: int) -> Picture:
        pairs = [(cell, count) for cell in cells]
        return numbers_on(pairs, size, 0.6 * size, colours.DARK, bold=count > 1)

    shades, counts = [], []
    in_the_end: dict[int, list[Cell]] = defaultdict(list)
    for (visit, first, last), cells in spans.items():
        if visit == 1:
            shades.append(shade(cells, size, "#c8ddf2").during(first))
        counts.append(written(cells, visit).during(first, last))
        in_the_end[visit] += cells if last is None else []
    whole = shade(np.argwhere(arrivals[-1] >= 0).tolist(), size, "#c8ddf2")
    whole += overlay(written(cells, count) for count, cells in in_the_end.items())
    picture = settling([*shades, *counts], whole, int(arrivals.max()))
    return floor_plan(maze, size) + picture + spot_grid("maze", maze.shape, size)


def _cell_only(maze: Maze, search: Search[Cell], size: float) -> tuple[Picture, int]:
    """The wave that marks cells as visited, and its last step."""
    last = search.distance[search.goal] if search.goal else max(search.distance.values())
    times = times_of(maze.shape, search.distance)
    times[times > last] = -1
    picture = flooded(maze, times, size, band(search.path, size).during(last))
    picture += symbols(maze, size, smallest=12) + steps_on_letters(maze, times, size)
    return picture + spot_grid("maze", maze.shape, size), last


def cell_only_scene(maze: Maze) -> Scene:
    """The search that carries keys but never enters a cell twice."""
    size = cell_size(maze.shape, 860, 320, largest=80)
    search = visited_by_cell(maze)
    picture, last = _cell_only(maze, search, size)
    if not maze.targets:
        caption = say_n(
            "With one visited mark for each cell, the wave covers {n:,} cell.",
            "With one visited mark for each cell, the wave covers {n:,} cells.",
            len(search.distance),
        )
    elif search.goal:
        caption = say(
            "With one visited mark for each cell, the wave reaches T at step {n:,}.", n=last
        )
    else:
        caption = say(
            "With one visited mark for each cell, the wave dies after step {n:,}.", n=last
        )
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
        legend.append((frame_swatch(colours.BAD), say("wrong or missing")))
    agreed = sum(drawn.get(state) == steps for state, steps in right.items())
    caption = say_n(
        "Your result has the right steps for {agreed:,} of the {n:,} state that can be reached.",
        "Your result has the right steps for {agreed:,} of the {n:,} states that can be reached.",
        len(right),
        agreed=agreed,
    )
    if extra := sum(state not in right for state in entries):
        caption += " " + say_n(
            "It has {n:,} entry that should not be there.",
            "It has {n:,} entries that should not be there.",
            extra,
        )
    return Scene(
        picture,
        caption,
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
    left, last = _cell_only(maze, by_cell, size)
    too_long = bool(flood.path) and len(by_cell.path) > len(flood.path)
    fate, compared = _fate(maze, by_cell, last, too_long)
    if opened is None:
        verdict = text(fate)
        if maze.targets:
            is_right = not too_long and bool(by_cell.path) == bool(flood.path)
            mark, colour = ("✓", colours.GOOD) if is_right else ("✗", colours.BAD)
            verdict = row(text(mark, 18, colour, bold=True), verdict, gap=6, align="middle")
        left = column(text(say("visited by cell"), bold=True), left, verdict.during(last), gap=4)
        if room_for_two:
            above = column(
                text(say("all floors: masks per cell"), 15, bold=True),
                _from_above(flood, size),
                gap=4,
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
    notes = drop_notes(flood)
    notes[len(flood.path) - 1 if flood.path else steps] = _ending(flood)
    return Scene(
        row(left, rule, right, gap=16),
        " ".join(filter(None, [_result(flood), compared, _left_out(flood)])),
        legend=[*maze_legend(maze)[-2:], *FLOORS_LEGEND, ROUTE_LEGEND],
        steps=steps,
        step=step,
        notes=notes,
        tips=floor_tips(flood),
    )


def _fate(maze: Maze, by_cell: Search[Cell], last: int, too_long: bool) -> tuple[str, str]:
    """What becomes of the wave that ignores masks: as a label, and as a sentence."""
    if too_long:
        steps = n_steps(last)
        sentence = say("Visited by cell, it takes {steps}: too long.", steps=steps)
        return say("takes {steps}: too long", steps=steps), sentence if maze.targets else ""
    if not maze.targets:
        return say_n("covers {n:,} cell", "covers {n:,} cells", len(by_cell.distance)), ""
    if by_cell.goal:
        sentence = say("Visited by cell, it reaches T at step {n:,}.", n=last)
        return say("reaches T at step {n:,}", n=last), sentence
    sentence = say("Visited by cell, it dies after step {n:,}.", n=last)
    return say("dies after step {n:,}", n=last), sentence


def _result(flood: Flood) -> str:
    if flood.path and flood.maze.targets:
        return say("With masks, the wave reaches T at step {n:,}.", n=len(flood.path) - 1)
    if flood.path:
        return say("With masks, the wave holds every key at step {n:,}.", n=len(flood.path) - 1)
    if flood.maze.targets:
        return say("With masks, the wave never reaches T.")
    return say("With masks, the wave never holds every key.")


def _left_out(flood: Flood) -> str:
    if flood.every_floor:
        return ""
    masks, last = 1 << flood.maze.all_keys.bit_length(), letters_of(flood.maze.all_keys)[-1]
    why = say_n(
        "Keys a to {last} make {n:,} mask: too many to draw.",
        "Keys a to {last} make {n:,} masks: too many to draw.",
        masks,
        last=last,
    )
    if flood.path:
        kept = say_n(
            "The wave is kept to the {n} floor on the route.",
            "The wave is kept to the {n} floors on the route.",
            len(flood.floors),
        )
    else:
        kept = say_n(
            "The wave is kept to the {n} floor met by taking the nearest key.",
            "The wave is kept to the {n} floors met by taking the nearest key.",
            len(flood.floors),
        )
    return f"{why} {kept}"


def _ending(flood: Flood) -> str:
    if not flood.path:
        return str(reach(flood.maze))
    used = sum(times.max() >= 0 for times in flood.floors.values())
    masks = [mask for mask, _ in groupby(state[2] for state in flood.path)]
    order = ", ".join(letters_of(new & ~old) for old, new in pairwise(masks))
    route = (
        say("The route picks up {order}.", order=order)
        if order
        else say("The route needs no keys.")
    )
    total = say_n(
        "In all, {states} are reached on {n:,} floor.",
        "In all, {states} are reached on {n:,} floors.",
        used,
        states=n_states(flood.states),
    )
    return f"{route} {total}"


_LARGEST_WIDE = 25


class OneWalker(MazeFigure):
    height = HEIGHT + 8

    def made(self, **settings: int) -> Maze:
        return _worth_searching(**settings)

    def read(self, source: Any) -> Maze:
        maze = Maze.parse(source)
        if len(maze.starts) > 1:
            words = "floors show the states of one walker; keep one @, or use the editor"
            raise InputError(say(words))
        return maze


def _worth_searching(size: int, walls: int, keys: int, seed: int, square: int = False) -> Maze:
    """Dig another maze if one has no room for all its keys, or has T in plain sight of S."""
    columns = size if square else 2 * size + 1
    seeds = (f"{seed}/{attempt}" if attempt else seed for attempt in count())
    mazes = (escape_maze(size, columns, keys=keys, loops=1 - walls / 10, seed=it) for it in seeds)
    return next(maze for maze in mazes if len(maze.keys) == keys and not _is_short(maze))


def _is_short(maze: Maze) -> bool:
    route = visited_by_cell(maze).route if len(maze.keys) < 2 else None
    return route is not None and route.steps < 10


@lru_cache(2)  # the largest take 10 MB each
def _searches(maze: Maze) -> tuple[Flood, Flood, Search[Cell]]:
    """The flood as far as T, the whole of it, and the search that ignores masks."""
    whole = flood_of(maze, progress)
    return stopped(whole), whole, visited_by_cell(maze)


@dataclass(frozen=True, kw_only=True)
class AllFloors(OneWalker):
    large: bool = False  # do the dials make square mazes of up to 200×200?
    past_t: bool = False
    opened: int | None = None  # the mask of the floor that is drawn large
    opening: int | None = passing(None)  # the step at which the timeline opens
    keep_step: bool = passing(False)

    hears_double_clicks = False

    @property
    def flood(self) -> Flood:
        to_target, whole, _ = _searches(self.maze)
        return whole if self.past_t else to_target

    def made(self, **settings: int) -> Maze:
        return super().made(square=self.large, **settings)

    def with_maze(self, maze: Maze) -> Self:
        return self.but(maze=maze, opened=None)

    def controls(self) -> Iterator[Control]:
        yield from self.sliders(slow=self.large)
        yield Switch(later("past T"), self.past_t)
        yield self.text_box()

    def clicked(self, spot: Spot) -> Self:
        """A floor's title opens it large, or closes it again."""
        if not spot.name.startswith("floor "):
            return self
        mask = int(spot.name.removeprefix("floor "))
        return self.but(opened=None if mask == self.opened else mask, keep_step=True)

    def tip(self, spot: Spot) -> str:
        return arrivals_in_words(self.flood, spot.cell) if spot.cell else ""

    def scene(self) -> Scene:
        by_cell = _searches(self.maze)[2]
        scene = flood_scene(self.flood, by_cell, opened=self.opened, step=self.opening)
        tips = dict(scene.tips)
        for mask in self.flood.floors:
            action = say("Click to close it." if mask == self.opened else "Click to open it large.")
            tips[f"floor {mask}"] += f" {action}"
        return replace(scene, tips=tips, keep_step=self.keep_step)


class Floors(Explorer[AllFloors]):
    """Every floor of a maze, beside the wave that ignores masks. `.flood` is what is drawn.

    `size`, `walls`, `keys` and `seed` set the sliders; a `size` over 25 makes square mazes of up
    to 200×200. The timeline first opens at `step`, or at its end, with floor `opened` large.
    """

    def __init__(
        self,
        maze: Any = None,
        *,
        size: int = 5,
        walls: int = 8,
        keys: int = 2,
        seed: int = 0,
        step: int | None = None,
        opened: int | None = None,
    ) -> None:
        if maze is not None:
            keys = min(6, AllFloors().starting_with(maze).maze.all_keys.bit_count())
        large = size > _LARGEST_WIDE
        spans = dials(
            size=(min(size, 200), 20, 200) if large else (max(size, 5), 5, _LARGEST_WIDE),
            walls=(walls, 0, 10),
            keys=(min(keys, 6), 0, 6),
            seed=(seed, 0, 50),
        )
        first = AllFloors(dials=spans, large=large).starting_with(maze)
        opened = opened if opened in first.flood.floors else None
        super().__init__(first.but(opened=opened, opening=step))


@dataclass(frozen=True, kw_only=True)
class OwnFloors(OneWalker):
    attempt: Any = own_code()  # runs the reader's search on `case=`

    def controls(self) -> Iterator[Control]:
        yield from self.sliders(slow=True)  # code that never ends takes a while to stop
        yield self.text_box()

    def read(self, source: Any) -> Maze:
        maze = super().read(source)
        if maze.shape[0] * maze.shape[1] << maze.all_keys.bit_length() > 5_000:
            raise InputError(say("your code is watched as it runs, so keep n·m·2ᵏ under 5,000"))
        return maze

    def scene(self) -> Scene:
        outcome = self.attempt(case=self.maze)
        scene = table_scene(self.maze, outcome.value)
        if outcome.problem:
            return replace(scene, caption=outcome.problem)
        if outcome.value is None:
            return replace(
                scene, caption=say("The floors are empty until your function fills them.")
            )
        if not isinstance(outcome.value, Mapping):
            advice = say(
                "Your function should return a dictionary from (row, column, mask) to steps."
            )
            return replace(scene, caption=advice)
        return scene


class YourFloors(Explorer[OwnFloors]):
    """Floors filled by the reader's own search, right or wrong, within the exercise's limits."""

    def __init__(self, exercise: Any, search: Callable[[Maze], Any], maze: Any = None) -> None:
        spans = dials(size=(5, 5, 11), walls=(8, 0, 10), keys=(2, 0, 4), seed=(0, 0, 50))
        first = OwnFloors(dials=spans, attempt=partial(exercise.attempt, search))
        super().__init__(first.starting_with(maze))
