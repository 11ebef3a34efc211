"""The parts of a breadth-first search: coordinates, the queue, parents, and life without them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.controls import Button, Choice, Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import passing
from teachkit.figures.layout import column, row, tiles
from teachkit.figures.maze.floor_layout import bits, floor_title
from teachkit.figures.maze.maze_figure import MazeFigure, dials
from teachkit.figures.maze.mazes import (
    ROUTE_LEGEND,
    WAVE_LEGEND,
    band,
    flooded,
    maze_legend,
    maze_picture,
    symbols,
    trail,
)
from teachkit.figures.maze.searches import times_of
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import (
    Spot,
    arrow,
    box,
    cell_size,
    centre_of,
    frame_swatch,
    label,
    numbers_on,
    outline,
    shade,
    spot_grid,
    swatch,
    text,
    text_width,
)
from teachkit.figures.words import joined, n_states, n_steps
from teachkit.language import current_language, later, say, say_n
from teachkit.maze import Cell, Maze, State, grid_bfs, next_states, path_to
from teachkit.maze.flood import leg_on, masks_of
from teachkit.maze.model import only_start
from teachkit.maze.turns import Turn, copies_in_queue, take_turns

QUEUE_LEGEND = ((swatch(colours.FRONT), later("waiting")), (swatch(colours.SEEN), later("done")))
_LEAVING = (frame_swatch(colours.ROUTE), later("has just left"))


def marked(cell: Cell, words: object, size: float, *, waiting: bool) -> Picture:
    """A cell that is waiting or done, with a number in it."""
    fill, ink = (colours.FRONT, colours.WHITE) if waiting else (colours.SEEN, colours.DARK)
    tile = box(size - 1, size - 1, fill).at(cell[1] * size + 0.5, cell[0] * size + 0.5)
    return tile + label(words, centre_of(cell, size), 0.45 * size, ink)


def badge(cell: Cell, words: object, size: float, *, waiting: bool) -> Picture:
    """What `marked` would say, in the corner of a cell whose middle is taken by a letter."""
    small = max(0.34 * size, 14)
    tile = marked((0, 0), "", small, waiting=waiting)
    tile += box(small, small, stroke=colours.WHITE, thickness=1)
    ink = colours.WHITE if waiting else colours.DARK
    tile += label(words, (small / 2, small / 2), 0.75 * small, ink)
    return tile.at((cell[1] + 1) * size - small, cell[0] * size)


def queue_strip(title: str, entries: Sequence[tuple[str, int]]) -> Picture:
    """A card for each (name, steps) that is waiting, as many as fit."""
    width = 860
    lines = [it for name, steps in entries for it in (name, n_steps(steps))]
    side = max([72, *(text_width(it, 15) + 8 for it in lines)])
    room = int((width - 120) // (side + 5))
    cards = [
        box(side, 44, colours.FRONT, corner=5)
        + label(name, (side / 2, 13), 15, colours.WHITE)
        + label(n_steps(steps), (side / 2, 32), 14, colours.WHITE)
        for name, steps in entries[:room]
    ]
    if len(entries) > room or not entries:
        cards.append(
            text(say("and {n:,} more", n=len(entries) - room) if entries else say("empty"), 15)
        )
    return column(text(title, 15), row(*cards, gap=5, align="middle"), gap=4).sized(width, 68)


def numbered_edges(picture: Picture, shape: Sequence[int], size: float) -> Picture:
    """A grid's picture with its row numbers down the left and column numbers along the top."""
    height = min(14, 0.6 * size)
    numbers = [label(r, (9, 20 + (r + 0.5) * size), height) for r in range(shape[0])]
    numbers += [label(c, (22 + (c + 0.5) * size, 8), height) for c in range(shape[1])]
    return overlay(numbers) + picture.at(22, 20)


def cells_scene(maze: Maze) -> Scene:
    """A maze with coordinates. Pointing at a cell shows its neighbours."""
    size = cell_size(maze.shape, 820, 280, largest=56)
    cells = [cell for cell in _every_cell(maze) if maze[cell] != "#"]
    under = overlay(
        (shade([cell], size, colours.HIGHLIGHT) + _arrows(cell, maze.neighbours(cell), size)).when(
            Spot("maze", cell)
        )
        for cell in cells
    )
    tips = {
        Spot("maze", cell): say(
            "The neighbours of {cell}: {cells}.", cell=cell, cells=joined(maze.neighbours(cell))
        )
        for cell in cells
    }
    return Scene(
        numbered_edges(maze_picture(maze, size, under=under, name="maze"), maze.shape, size),
        say("A cell is (row, column). Point at an open cell to see its neighbours."),
        legend=maze_legend(maze),
        tips=tips,
        pointing=Spot("maze", max(cells, key=lambda cell: len(maze.neighbours(cell)))),
    )


def neighbours_picture(grid: Sequence[str], cell: Cell, others: Collection[Cell]) -> Picture:
    """Arrows from a cell to others, with a margin for any that lie just off the grid."""
    size, shape = 40, (len(grid), len(grid[0]))
    picture = maze_picture(grid, size, under=shade([cell], size, colours.HIGHLIGHT))
    picture += overlay(outline(other, size, colours.ROUTE) for other in others)
    picture += _arrows(cell, others, size)
    whole = numbered_edges(picture, shape, size).at(size - 22, size - 20)
    return whole.sized((shape[1] + 2) * size, (shape[0] + 2) * size)


def flood_scene(maze: Maze, distance: Mapping[Cell, int], size: float) -> Scene:
    """The wave that these distances describe, right or wrong. Wrong numbers are framed."""
    right = grid_bfs(maze, flood=True).distance
    shown = {cell: distance[cell] for cell in _every_cell(maze) if cell in distance}
    wrong = [cell for cell, steps in shown.items() if steps != right.get(cell)]
    picture = flooded(maze, times_of(maze.shape, shown), size) + symbols(maze, size)
    picture += overlay(outline(cell, size, colours.BAD).during(shown[cell]) for cell in wrong)
    for cell in {*maze.starts, *maze.targets}.intersection(shown):
        picture += badge(cell, shown[cell], size, waiting=False).during(shown[cell])
    legend = [*maze_legend(maze), *WAVE_LEGEND]
    if wrong:
        legend.append((frame_swatch(colours.BAD), say("wrong number")))
    caption = say_n(
        "Your wave covers {n:,} cell. Press ▶ to watch it spread.",
        "Your wave covers {n:,} cells. Press ▶ to watch it spread.",
        len(shown),
    )
    return Scene(picture, caption, legend=legend, steps=max(shown.values(), default=0))


def turns_scene(maze: Maze, *, stack: bool = False, step: int | None = None) -> Scene:
    """The search one turn at a time, above the queue or stack that drives it."""
    search, turns = take_turns(maze, stack=stack)
    size = cell_size(maze.shape, 836, 240, largest=56)
    start = maze.starts[0]
    joins = {start: 0} | {cell: n for n, turn in enumerate(turns, 1) for cell in turn.joined}
    leaves = {turn.cell: n for n, turn in enumerate(turns, 1)}
    under = []
    for cell, steps in search.distance.items():
        under.append(marked(cell, steps, size, waiting=True).during(joins[cell]))
        if cell in leaves:
            under.append(marked(cell, steps, size, waiting=False).during(leaves[cell]))
    under.append(band(search.path, size).during(len(turns)))
    for cell in search.path:
        steps = search.distance[cell]
        under.append(numbers_on([(cell, steps)], size, size / 2, colours.DARK).during(len(turns)))
    grid = maze_picture(maze, size, under=overlay(under))
    grid += overlay(outline(cell, size, colours.ROUTE).during(n, n) for cell, n in leaves.items())
    title = say("the stack, top first") if stack else say("the queue, front first")
    strips = frames(
        queue_strip(title, [(str(cell), search.distance[cell]) for cell in waiting])
        for waiting in [[start], *(turn.waiting for turn in turns)]
    )
    notes = {n: _told(turn, maze, stack) for n, turn in enumerate(turns, 1)}
    if search.route is None and stack:
        caption = say_n(
            "The stack runs empty after {n:,} turn: there is no route.",
            "The stack runs empty after {n:,} turns: there is no route.",
            len(turns),
        )
    elif search.route is None:
        caption = say_n(
            "The queue runs empty after {n:,} turn: there is no route.",
            "The queue runs empty after {n:,} turns: there is no route.",
            len(turns),
        )
    elif stack:
        caption = say("With a stack, the route has {steps}.", steps=n_steps(search.route.steps))
        caption += " " + say("The shortest has {n}.", n=len(grid_bfs(maze).path) - 1)
    else:
        caption = say("With a queue, the route has {steps}.", steps=n_steps(search.route.steps))
    return Scene(
        column(numbered_edges(grid, maze.shape, size), strips, gap=8),
        caption,
        legend=[*maze_legend(maze), *QUEUE_LEGEND, _LEAVING, ROUTE_LEGEND],
        steps=len(turns),
        step=step,
        step_name=later("turn"),
        notes={
            0: say("S joins the stack, at 0 steps." if stack else "S joins the queue, at 0 steps.")
        }
        | notes,
    )


def _told(turn: Turn, maze: Maze, stack: bool) -> str:
    left = say("{cell} leaves the stack." if stack else "{cell} leaves the queue.", cell=turn.cell)
    if maze.is_target(turn.cell):
        return left + " " + say("It is the target, so the search stops.")
    if not turn.joined:
        return left + " " + say("It has no unvisited neighbours, so nothing joins.")
    return left + " " + say("Its unvisited neighbours join: {cells}.", cells=joined(turn.joined))


def parents_scene(maze: Maze) -> Scene:
    """An arrow from each cell to its parent. Pointing at a cell shows the way back to S."""
    search = grid_bfs(maze, flood=True)
    size = cell_size(maze.shape, 860, 320, largest=56)
    under: list[Picture] = []
    tips = {}
    for cell, parent in search.parents.items():
        spot, steps = Spot("maze", cell), n_steps(search.distance[cell])
        under.insert(0, trail(path_to(cell, search.parents), size).faded(0.6).when(spot))
        under.append(_arrows(cell, [parent] if parent else [], size, 0.05, 0.6))
        tips[spot] = say(
            "{cell} has parent {parent}. Following the arrows to S takes {steps}.",
            cell=cell,
            parent=parent,
            steps=steps,
        )
    sample = arrow((2, 10), (22, 10), colours.FRONT).sized(24, 20)
    return Scene(
        numbered_edges(
            maze_picture(maze, size, under=overlay(under), name="maze"), maze.shape, size
        ),
        say("Each cell points to its parent. Point at any cell to follow the arrows home."),
        legend=[*maze_legend(maze), (sample, say("to the parent")), ROUTE_LEGEND],
        tips=tips,
        pointing=Spot("maze", (maze.targets or maze.starts)[0]),
    )


def copies_scene(maze: Maze, layers: int = 10, *, step: int | None = None) -> Scene:
    """The queue of a search with no visited set, a layer at each step."""
    size = cell_size(maze.shape, 860, 320, largest=64)
    copies = copies_in_queue(maze, layers)
    pages = []
    for layer in copies:
        counts = [
            label(
                count, centre_of(cell, size), size / max(2.2, 0.8 * len(str(count))), colours.WHITE
            )
            for cell, count in layer.items()
        ]
        pages.append(shade(layer, size, colours.FRONT) + overlay(counts))
    plan = maze_picture(maze, size)
    return Scene(
        plan + frames(pages),
        say("With no visited set, a cell can be in the queue many times over."),
        legend=[
            *maze_legend(maze),
            (swatch(colours.FRONT), say("copies of this cell in the queue")),
        ],
        steps=layers,
        step=step,
        step_name=later("layer"),
        notes={
            steps: say_n(
                "Layer {layer}: {entries} in the queue, for {n:,} cell.",
                "Layer {layer}: {entries} in the queue, for {n:,} cells.",
                len(layer),
                layer=steps,
                entries=say_n("{n:,} entry", "{n:,} entries", layer.total()),
            )
            for steps, layer in enumerate(copies)
        },
    )


def _every_cell(maze: Maze) -> list[Cell]:
    return [(r, c) for r in range(maze.shape[0]) for c in range(maze.shape[1])]


def _arrows(
    cell: Cell, others: Iterable[Cell], size: float, first: float = 0.25, last: float = 0.95
) -> Picture:
    """Arrows along part of the way from the middle of a cell to the middle of each other."""
    x, y = centre_of(cell, size)
    arrows = []
    for other in others:
        down, right = (other[0] - cell[0]) * size, (other[1] - cell[1]) * size
        tail, head = (x + first * right, y + first * down), (x + last * right, y + last * down)
        arrows.append(arrow(tail, head, colours.FRONT, thickness=2.5))
    return overlay(arrows)


_MOST_ROWS, _MOST_COLUMNS = 15, 40


def _small(source: Any) -> Maze:
    """A maze with S and T that is small enough to follow cell by cell."""
    maze = Maze.parse(source)
    if not maze.targets:
        words = "this widget needs a maze with a start S and a target T, and no robots"
        raise InputError(say(words))
    if maze.shape[0] > _MOST_ROWS or maze.shape[1] > _MOST_COLUMNS:
        raise InputError(
            say(
                "this widget numbers every cell, so it takes at most {rows} rows and "
                "{columns} columns; paste a larger maze into the editor",
                rows=_MOST_ROWS,
                columns=_MOST_COLUMNS,
            )
        )
    return maze


@dataclass(frozen=True, kw_only=True)
class Turns(MazeFigure):
    stack: bool = False
    opening: int | None = passing(None)  # the turn at which the timeline opens

    height = 345

    def read(self, source: Any) -> Maze:
        maze = _small(source)
        if maze.doors:
            raise InputError(say("this search holds no keys, so take the doors out of the maze"))
        return maze

    def controls(self) -> Iterator[Control]:
        options = {later("queue"): False, later("stack"): True}
        yield Choice(later("cells wait in a"), self.stack, options, lambda it: self.but(stack=it))
        yield from super().controls()

    def scene(self) -> Scene:
        return turns_scene(self.maze, stack=self.stack, step=self.opening)


class QueueTurns(Explorer[Turns]):
    """The search one turn at a time. The timeline first opens at `turn`, or at the end."""

    def __init__(self, maze: Any = None, *, stack: bool = False, turn: int | None = None) -> None:
        spans = dials(size=(5, 5, 9), walls=(5, 0, 10), seed=(0, 0, 50))
        super().__init__(Turns(dials=spans, stack=bool(stack), opening=turn).starting_with(maze))


class _Replay:
    """A search by hand, as it stands after these picks. None lets the front of the queue leave."""

    def __init__(self, maze: Maze, picks: Iterable[State | None]) -> None:
        start = (*only_start(maze), 0)
        self.maze, self.distance, self.queue = maze, {start: 0}, [start]
        self.parents: dict[State, State | None] = {start: None}
        self.goal: State | None = None
        self.slips = 0
        self.remark = say("Only S is waiting. Click it.")
        for pick in picks:
            if self.queue and not self.goal:
                self.remark = self._judge(pick) if pick else self._take(self.queue[0])

    def _judge(self, state: State) -> str:
        if objection := self._objection(state):
            self.slips += 1
            return say("No.") + " " + objection
        front = self.queue[0]
        remark = say("Yes.") + " " + self._take(state)
        if state != front:
            remark += " " + say(
                "A real queue would take {state} first, as it has waited longer,"
                " but both are in the same layer.",
                state=self.name(front),
            )
        return remark

    def _objection(self, state: State) -> str:
        """Why this state may not leave the queue now, if it may not."""
        maze, (row, column, mask), name = self.maze, state, self.name(state)
        cell, front = (row, column), self.queue[0]
        if state in self.queue:
            if self.distance[state] == self.distance[front]:
                return ""
            return say(
                "{name} is {steps} from S, and {front}, at {fewer}, is still waiting. Finish a "
                "layer before the next, or a long way round could reach a cell first.",
                name=name,
                steps=n_steps(self.distance[state]),
                front=self.name(front),
                fewer=self.distance[front],
            )
        if state in self.distance:
            words = "{name} has already left the queue. It is visited, so it never joins again."
            return say(words, name=name)
        if maze[cell] == "#":
            return say("{cell} is a wall, and walls never join the queue.", cell=cell)
        if not maze.can_enter(cell, mask):
            words = "Door {door} is shut on this floor: its mask lacks {key}."
            return say(words, door=maze[cell], key=maze[cell].lower())
        if maze.key_at(cell) & ~mask:
            landing = bits(mask | maze.key_at(cell), maze)
            words = "Whoever stands on {key} holds it, so that state is on floor {landing}."
            return say(words, key=maze[cell], landing=landing)
        words = "{name} is not waiting yet. It joins only when one of its neighbours leaves."
        return say(words, name=name)

    def _take(self, state: State) -> str:
        self.queue.remove(state)
        told = say(
            "{state} leaves, {steps} from S.",
            state=self.name(state),
            steps=n_steps(self.distance[state]),
        )
        if self.maze.is_target(state[:2]):
            self.goal = state
            return told + " " + say("It is the target.")
        joined = [new for new in next_states(self.maze, state) if new not in self.distance]
        self.distance |= dict.fromkeys(joined, self.distance[state] + 1)
        self.parents |= dict.fromkeys(joined, state)
        self.queue += joined
        return (
            told
            + " "
            + say(
                "Joining: {states}." if joined else "Joining: nothing.",
                states=", ".join(map(self.name, joined)),
            )
        )

    def name(self, state: State) -> str:
        row, column, mask = state
        return f"({row}, {column}, {bits(mask, self.maze)})" if self.maze.keys else str(state[:2])


@lru_cache(4)
def _replayed(maze: Maze, picks: tuple[State | None, ...], _language: str) -> _Replay:
    return _Replay(maze, picks)


@dataclass(frozen=True, kw_only=True)
class HandSearch(MazeFigure):
    picks: tuple[State | None, ...] = ()  # right or wrong; None is a turn taken for the reader
    show_the_queue: bool = False

    height = 345
    hears_double_clicks = False

    @property
    def _now(self) -> _Replay:
        return _replayed(self.maze, self.picks, current_language())

    @property
    def queue(self) -> list[State]:
        return list(self._now.queue)

    @property
    def goal(self) -> State | None:
        return self._now.goal

    @property
    def slips(self) -> int:
        return self._now.slips

    def read(self, source: Any) -> Maze:
        maze = _small(source)
        if maze.all_keys > 0b11:
            words = "this widget draws every floor, so it takes only the keys a and b"
            raise InputError(say(words))
        return maze

    def with_maze(self, maze: Maze) -> Self:
        return self.but(maze=maze, picks=())

    def controls(self) -> Iterator[Control]:
        yield Switch(later("show the queue"), self.show_the_queue)
        yield Button(later("Take one turn for me"), lambda: self.picked(None))
        yield Button(later("Start again"), lambda: self.but(picks=()))
        yield self.text_box()

    def picked(self, state: State | None) -> Self:
        return self if self.goal or not self.queue else self.but(picks=(*self.picks, state))

    def clicked(self, spot: Spot) -> Self:
        if spot.cell is None:
            return self
        return self.picked((*spot.cell, int(spot.name.removeprefix("floor "))))

    def scene(self) -> Scene:
        masks = masks_of(self.maze)
        margin = 50 if self.maze.keys else 20

        def size_with(across: int) -> float:
            height = 266 * across / len(masks) - margin
            return cell_size(self.maze.shape, 892 / across - 34, height, largest=72)

        across = max(len(masks), min(len(masks), 2), key=size_with)
        size = size_with(across)
        floors = tiles([self._floor(mask, size) for mask in masks], across, gap=12)
        waiting = [(self._now.name(state), self._now.distance[state]) for state in self._now.queue]
        strip = queue_strip(say("the queue, front first"), waiting)
        if not self.show_the_queue:
            cells = say_n("{n:,} cell", "{n:,} cells", len(waiting))
            held = n_states(len(waiting)) if self.maze.keys else cells
            hidden = say("The queue is hidden. It holds {things}.", things=held)
            strip = text(hidden, 15).sized(strip.width, strip.height)
        picture = column(floors, strip, gap=6)
        legend = [*maze_legend(self.maze), *QUEUE_LEGEND, ROUTE_LEGEND]
        return Scene(picture, self._caption(), legend=legend, notes={0: self._now.remark})

    def _floor(self, mask: int, size: float) -> Picture:
        under, over = [], []
        for state, steps in self._now.distance.items():
            if state[2] == mask:
                waiting = state in self._now.queue
                words = "?" if waiting and not self.show_the_queue else steps
                under.append(marked(state[:2], words, size, waiting=waiting))
                if self.maze[state[:2]] != ".":
                    over.append(badge(state[:2], words, size, waiting=waiting))
        if self.goal:
            leg = leg_on(mask, path_to(self.goal, self._now.parents))
            under.append(band(leg, size))
            for cell in leg:
                if (steps_to := self._now.distance.get((*cell, mask))) is not None:
                    under.append(numbers_on([(cell, steps_to)], size, size / 2, colours.DARK))
        grid = maze_picture(self.maze, size, under=overlay(under), held=mask) + overlay(over)
        grid += spot_grid(f"floor {mask}", self.maze.shape, size)
        grid = numbered_edges(grid, self.maze.shape, size)
        if not self.maze.keys:
            return grid
        return column(floor_title(mask, self.maze), grid, gap=4, align="middle")

    def _caption(self) -> str:
        slips = say_n("{n:,} wrong pick", "{n:,} wrong picks", self.slips)
        if self.goal:
            steps = n_steps(self._now.distance[self.goal])
            return say("T is {steps} from S. You made {slips}.", steps=steps, slips=slips)
        if not self.queue:
            return say("The queue is empty, so there is no route. You made {slips}.", slips=slips)
        return say(
            "Click the state that should leave the queue next. So far: {slips}."
            if self.maze.keys
            else "Click the cell that should leave the queue next. So far: {slips}.",
            slips=slips,
        )


class BeTheQueue(Explorer[HandSearch]):
    """Pick what leaves the queue next: a cell or, in a maze with keys, a cell on one floor.

    Anything in the nearest layer is accepted. The first `turns` are already taken.
    """

    def __init__(self, maze: Any, *, turns: int = 0) -> None:
        super().__init__(HandSearch().starting_with(maze).but(picks=(None,) * turns))
