"""The replay of a search through any states: as floors if each holds a cell, or else as layers."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from teachkit.figures import colours
from teachkit.figures.controls import Choice, Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import Figure, own_code
from teachkit.figures.layout import column, row, tiles
from teachkit.figures.maze.mazes import (
    ROUTE_LEGEND,
    WAVE_LEGEND,
    band,
    canvas_wave,
    door_symbol,
    floor_plan,
    key_symbol,
    symbols,
    wave,
)
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.search.dijkstra import card, card_list
from teachkit.figures.shapes import Spot, box, cell_size, centre_of, label, line, spot_grid, text
from teachkit.figures.words import n_states
from teachkit.language import later, number, say, say_as, say_n
from teachkit.maze import Cell, Maze, next_states
from teachkit.maze.model import only_start
from teachkit.search import Found
from teachkit.search._own import Record, called, explore

Drawer = Callable[[Any], Picture]
Places = list[tuple[Cell, tuple[Any, ...]]]  # each state as a cell and the rest

WIDTH, HEIGHT = 900, 330
MOST_FLOORS, MOST_STEPS = 24, 300
_ACROSS = 8  # layers on show at once


def name_of(state: Any, letters: int = 24) -> str:
    if isinstance(state, frozenset):
        words = "{" + ", ".join(sorted(name_of(each, 99) for each in state)) + "}"
    elif isinstance(state, tuple):
        words = "(" + ", ".join(name_of(each, 99) for each in state) + ")"
    else:
        words = str(state) or '""'
    return words if len(words) <= letters else words[: letters - 1] + "…"


def _short(state: Any, index: int, letters: int) -> str:
    """A name that had to be cut starts with a number, or many would look alike."""
    whole = name_of(state, letters + 1)
    return whole if len(whole) <= letters else name_of(f"#{index} {whole}", letters)


def _is_cell(value: Any) -> bool:
    return (
        isinstance(value, tuple)
        and len(value) == 2
        and all(isinstance(n, Integral) and 0 <= int(n) < 200 for n in value)
    )


def places_of(record: Record, maze: Maze | None) -> Places | None:
    """Split each state, if all begin with a cell. With no maze, moves must go a step at a time."""
    places: Places = []
    for state in record.states:
        if not isinstance(state, tuple) or not state:
            return None
        cell, rest = (state[0], state[1:]) if _is_cell(state[0]) else (state[:2], state[2:])
        if not _is_cell(cell) or maze and not (cell[0] < maze.shape[0] and cell[1] < maze.shape[1]):
            return None
        places.append((cell, rest))
    strides = {math.dist(places[a][0], places[b][0]) for a, b in record.moves}
    return places if maze or 1 in strides and max(strides) < 2 else None


def space_scene(
    record: Record,
    *,
    costs: bool,
    maze: Maze | None,
    draw: Drawer | None,
    floors: bool,
    has_goal: bool,
) -> Scene:
    """A step is a layer or, with costs, one pop of the heap."""
    pops = list(islice(record.pops(), MOST_STEPS)) if costs else []
    if costs:
        settled = (event.node for event in record.events if event.kind != "push")
        times: dict[int, int] = {}
        for time, node in enumerate(settled):
            times.setdefault(node, time)
    else:
        last = max(event.cost for event in record.events if event.kind == "pop")
        times = {node: steps for node, steps in record.costs.items() if steps <= last}
    steps, width = max(times.values()), WIDTH - 250 * costs
    places = places_of(record, maze) if floors else None
    tips: dict[Any, str] = {}
    legend = [*WAVE_LEGEND, (ROUTE_LEGEND[0], say("path"))]
    if places:
        picture, left_out = _floors(record, places, times, maze, width, tips)
        if maze and maze.keys:
            legend.append((key_symbol("a", (10, 10), 20, taken=True), say_as("a key", "taken")))
            legend.append((door_symbol("A", (10, 10), 20, opened=True), say_as("a door", "open")))
    else:
        picture, left_out = _layers(record, times, draw, width, tips, costs)
    if costs:
        heap = frames(_heap(record, entries) for _, entries in pops).during(0, len(pops) - 1)
        picture = row(picture.sized(width, HEIGHT), heap, gap=16)
        notes = {time: _pop_note(record, event) for time, (event, _) in enumerate(pops)}
        notes[len(pops)] = say_n(
            "The heap is shown for the first {n} pop.",
            "The heap is shown for the first {n} pops.",
            MOST_STEPS,
        )
    else:
        notes, so_far = {}, 0
        for layer, size in sorted(Counter(times.values()).items()):
            so_far += size
            notes[layer] = say(
                "Layer {layer}: {states}, and {so_far:,} so far.",
                layer=layer,
                states=n_states(size),
                so_far=so_far,
            )
    if 0 < len(record.path) <= 12:
        path = " → ".join(name_of(record.states[node]) for node in record.path)
        notes[times[record.path[-1]]] = say("The path: {path}", path=path)
    return Scene(
        picture,
        _outcome(record, len(times), costs, has_goal) + (left_out and f" {left_out}"),
        legend=legend,
        steps=steps,
        step_name=say_as("a timeline", "pop") if costs else later("layer"),
        notes=notes,
        tips=tips,
    )


def _outcome(record: Record, reached: int, costs: bool, has_goal: bool) -> str:
    states = n_states(reached)
    if record.goal is not None:
        cost = record.costs[record.goal]
        goal = (
            say("The goal costs {cost:g}.", cost=cost)
            if costs
            else say_n("The goal takes {n:,} move.", "The goal takes {n:,} moves.", cost)
        )
        return (
            goal
            + " "
            + say(
                "The search was cut short after {states}, and there are more."
                if record.cut_short
                else "The search reached {states}.",
                states=states,
            )
        )
    if record.cut_short:
        stop = say(
            "Stopped after {states}, with no goal yet, and there are more."
            if has_goal
            else "Stopped after {states}, and there are more.",
            states=states,
        )
        return stop + " " + say("They may go on for ever: does each hold only what matters?")
    if has_goal:
        return say_n(
            "No goal among the {n:,} state that can be reached.",
            "No goal among the {n:,} states that can be reached.",
            reached,
        )
    return say_n("{n:,} state can be reached.", "{n:,} states can be reached.", reached)


def _pop_note(record: Record, event: Any) -> str:
    fate = say("It is stale, so throw it away." if event.kind == "stale" else "That cost is final.")
    state = name_of(record.states[event.node], 60)
    return say("Pop {state} at cost {cost:g}.", state=state, cost=event.cost) + " " + fate


def _reached_at(record: Record, node: int) -> str:
    state = name_of(record.states[node], 120)
    return say("{state} is reached at {cost:g}.", state=state, cost=record.costs[node])


def _heap(record: Record, entries: list[tuple[Any, int]]) -> Picture:
    lines = (
        f"{number(cost, 'g')}: {_short(record.states[node], node, 20)}"
        for cost, node in sorted(entries)
    )
    cards = (card(text(each, 15, colours.DARK), 230) for each in lines)
    return column(
        text(say("the heap, cheapest first"), bold=True), card_list(cards, len(entries), 8), gap=5
    )


def _floors(
    record: Record,
    places: Places,
    times: dict[int, int],
    maze: Maze | None,
    width: float,
    tips: dict[Any, str],
) -> tuple[Picture, str]:
    if maze is None:  # what was never reached is drawn as a wall
        plan = np.full(np.max([cell for cell, _ in places], axis=0) + 1, "#")
        plan[tuple(np.transpose([cell for cell, _ in places]))] = "."
        maze = Maze(tuple(map("".join, plan)))
    on: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for node in times:
        on[places[node][1]].append(node)
    wanted = list(dict.fromkeys([*(places[node][1] for node in record.path), *on]))[:MOST_FLOORS]
    shown, shape = [rest for rest in on if rest in wanted], maze.shape

    def size_with(across: int) -> float:
        down = math.ceil(len(shown) / across)
        return cell_size(shape, width / across - 12, HEIGHT / down - 30, 56)

    across = max(range(1, len(shown) + 1), key=size_with)
    size, pictures, spent = size_with(across), [], _spent(record, places, maze)
    for index, rest in enumerate(shown):
        grid, words = np.full(shape, -1), []
        for node in on[rest]:
            cell, cost = places[node][0], record.costs[node]
            grid[cell] = times[node]
            if len(times) <= 3000:
                tips[Spot(f"floor {index}", cell)] = _reached_at(record, node)
            if size >= 18 and maze[cell] in ".#":
                middle, time, written = centre_of(cell, size), times[node], number(cost, "g")
                words.append(label(written, middle, size / 2, colours.DARK).during(time + 1))
                ink = colours.DARK if node == record.goal else colours.WHITE
                words.append(label(written, middle, size / 2, ink).during(time, time))
        legs: list[list[Cell]] = []
        for before, node in zip([None, *record.path], record.path, strict=False):
            if places[node][1] == rest:
                legs += [[places[node][0]]] * (before is None or places[before][1] != rest)
                legs[-1].append(places[node][0])
        end = times[record.path[-1]] if legs else 0
        route = overlay(band(leg, size) for leg in legs).during(end)
        if size >= 18:
            floor = floor_plan(maze, size) + wave(grid, size, route=route) + overlay(words)
        else:
            floor = canvas_wave(maze, grid, size) + route
        floor += symbols(maze, size, smallest=9, spent=spent[rest])
        floor += spot_grid(f"floor {index}", shape, size)
        room = max(shape[1] * size, width / across - 12)
        name = rest[0] if len(rest) == 1 else rest
        short = _short(name, index, max(4, int(room / 9) - 6))
        title = text(
            say("floor {name}", name=short) if rest else say("the one floor"), 14, bold=True
        )
        if rest:
            title = title.spot(f"title {index}")
            tips[f"title {index}"] = say(
                "Every state on this floor has {rest}.", rest=name_of(name, 240)
            )
        pictures.append(column(title, floor.sized(shape[1] * size, shape[0] * size), gap=2))
    left_out = say_n(
        "{shown} of its {n:,} floor are drawn.",
        "{shown} of its {n:,} floors are drawn.",
        len(on),
        shown=len(shown),
    ) * (len(shown) < len(on))
    return tiles(pictures, across, gap=10), left_out


def _spent(record: Record, places: Places, maze: Maze) -> dict[tuple[Any, ...], set[Cell]]:
    """For each floor, the keys that are taken and the doors that are open, however states say so.

    A letter is spent once a step onto it has changed the floor, unless a second step does so too.
    A door that never changes the floor is open wherever its key is spent.
    """
    spent: dict[tuple[Any, ...], set[Cell]] = {places[0][1]: set()}
    changing, repeating = set(), set()
    for before, after in record.moves:
        old, (cell, new) = places[before][1], places[after]
        letter = {cell} if old != new and (cell in maze.keys or cell in maze.doors) else set()
        spent.setdefault(new, spent[old] | letter)
        changing |= letter
        repeating |= letter & spent[old]
    for cells in spent.values():
        cells -= repeating
        held = {maze[cell].upper() for cell in cells if cell in maze.keys}
        opened = held - {maze[cell] for cell in changing}
        cells |= {cell for cell in maze.doors if maze[cell] in opened}
    return spent


def _layers(
    record: Record,
    times: dict[int, int],
    draw: Drawer | None,
    width: float,
    tips: dict[Any, str],
    costs: bool,
) -> tuple[Picture, str]:
    """A column for each number of moves, with the path along the top. Pages turn with time."""

    def face(node: int) -> Picture:
        state = record.states[node]
        return draw(state) if draw else text(_short(state, node, 18), 15, colours.DARK)

    depth: dict[int | None, int] = {None: -1}
    layers: dict[int, list[int]] = defaultdict(list)
    path = set(record.path)
    for node in times:
        depth[node] = depth[record.parents[node]] + 1
        layers[depth[node]].insert(0 if node in path else len(layers[depth[node]]), node)
    across = min(len(layers), _ACROSS - 2 * costs)
    pitch, sample = width / across, face(0)
    wide = min(pitch - 18, max(90, sample.width + 12))
    high = min(100, sample.height * min(1, (wide - 12) / max(sample.width, 1)) + 12)
    plate = partial(box, wide, high, thickness=4, corner=6)
    down = int((HEIGHT - 50) // (high + 8))
    final = min(len(layers), MOST_STEPS) - across  # the layer with which the last page starts
    starts = [*range(0, final, max(1, across - 1)), final]
    end = times[record.path[-1]] if record.path else 0
    opens = [0] + [min(times[node] for node in layers[first + across]) for first in starts[:-1]]
    pages = []
    for first, since, until in zip(starts, opens, [*opens[1:], None], strict=True):
        corners: dict[int | None, tuple[float, float]] = {}
        links, cards = [], []
        for place, layer in enumerate(layers[it] for it in range(first, first + across)):
            x, began = place * pitch, min(times[node] for node in layer)
            cards.append(
                text(say_n("{n:,} move", "{n:,} moves", first + place), 14, bold=True).at(x, 0)
            )
            if len(layer) > down:
                more = text(say("+ {n:,} more", n=len(layer) - down), 14)
                cards.append(more.at(x, 26 + down * (high + 8)).during(began))
            for index, node in enumerate(layer[:down]):
                y, time, drawn = 26 + index * (high + 8), times[node], face(node)
                corners[node] = x, y
                fit = min(1, (wide - 12) / max(drawn.width, 1), (high - 12) / max(drawn.height, 1))
                drawn = drawn.scaled(fit)
                tile = plate(colours.SEEN) + plate(stroke=colours.FRONT).during(time, time)
                if node in path:
                    tile += plate(stroke=colours.ROUTE).during(end)
                tile += drawn.at((wide - drawn.width) / 2, (high - drawn.height) / 2)
                cards.append(tile.spot(f"state {node}").at(x, y).during(time))
                tips[f"state {node}"] = _reached_at(record, node)
                if parent := corners.get(record.parents[node]):
                    ends = [(parent[0] + wide, parent[1] + high / 2), (x, y + high / 2)]
                    links.append(line(ends, colours.MUTED).during(time))
                    links += [line(ends, colours.ROUTE, thickness=4).during(end)] * (node in path)
        pages.append(overlay(links + cards).during(since, until and until - 1))
    left_out = say_n(
        "The first {n} layer is drawn.", "The first {n} layers are drawn.", MOST_STEPS
    ) * (len(layers) > MOST_STEPS)
    return overlay(pages).sized(width, overlay(pages).height + 4), left_out


class _Search:
    """A puzzle's rules, which are run once as far as the goal, and once past it if need be."""

    def __init__(
        self, start: Any, moves: Any, is_goal: Any, maze: Maze | None, draw: Any, **options: Any
    ) -> None:
        self.maze, self.has_goal = maze, is_goal is not None
        self.draw = draw and partial(_picture_of, draw)
        self.record = cache(lambda past: explore(start, moves, is_goal, past_goal=past, **options))


def _maze_search(maze: Maze, draw: Any = None, **options: Any) -> _Search:
    def is_goal(state: Any) -> bool:
        return maze.is_target(state[:2]) if maze.targets else state[2] == maze.all_keys

    start = (*only_start(maze), 0)
    return _Search(start, partial(next_states, maze), is_goal, maze, draw, **options)


_usual_search = lru_cache(4)(_maze_search)


def _picture_of(draw: Callable[[Any], Any], state: Any) -> Picture:
    drawn = called("draw", draw, state)
    if isinstance(drawn, Picture | Scene):
        return drawn if isinstance(drawn, Picture) else drawn.picture
    lines = str(drawn).splitlines()[:12]
    return column(*(text(each[:40], 18, colours.DARK, mono=True) for each in lines), gap=0)


@dataclass(frozen=True, kw_only=True)
class Space(Figure):
    own: _Search | None = own_code()
    maze: Maze | None = None  # to search by the usual rules, if there are none of the reader's own
    budget: int
    costs: bool = False
    draw_as: str = "floors"
    past_the_goal: bool = False

    @property
    def _search(self) -> _Search:
        return self.own or _usual_search(self.maze, costs=self.costs, budget=self.budget)

    @property
    def found(self) -> Found:
        return self._search.record(False).found

    @cached_property
    def _has_floors(self) -> bool:
        return bool(places_of(self._search.record(False), self._search.maze))

    def controls(self) -> Iterator[Control]:
        if self._has_floors:
            yield Choice(later("draw as"), self.draw_as, (later("floors"), later("layers")))
        if self._search.record(False).goal is not None:
            yield Switch(later("past the goal"), self.past_the_goal)

    def stage_height(self) -> int:
        return 10 + (HEIGHT if list(self.controls()) else int(self.scene().picture.height))

    def scene(self) -> Scene:
        search = self._search
        return space_scene(
            search.record(self.past_the_goal),
            costs=self.costs,
            maze=search.maze,
            draw=search.draw,
            floors=self._has_floors and self.draw_as == "floors",
            has_goal=search.has_goal,
        )


class StateSpace(Explorer[Space]):
    """Search from `start`, and replay it. `.found` has the `path`, the `cost` and each `distance`.

    moves    `moves(state)` gives the states one move on; with `costs=True`, (state, cost) pairs
    is_goal  `is_goal(state)`. Without one, every state is visited
    maze     drawn under states that are (row, column, ...) or (cell, ...), one floor for each rest
    draw     `draw(state)` gives a picture or some text, for the layers
    budget   the number of states at which the search gives up

    `StateSpace(maze)` searches a maze by its own rules, which a subclass of `Maze` may change.

    >>> StateSpace(1, lambda n: [n + 1, 2 * n], lambda n: n == 10)
    <picture: The goal takes 4 moves. The search reached 12 states.>
    """

    def __init__(
        self,
        start: Any,
        moves: Any = None,
        is_goal: Any = None,
        *,
        costs: bool = False,
        maze: Any = None,
        draw: Callable[[Any], Any] | None = None,
        budget: int = 20_000,
    ) -> None:
        first = Space(budget=budget, costs=costs, draw_as="layers" if draw else "floors")
        if not (isinstance(start, Maze) and moves is None):
            maze = maze if maze is None or isinstance(maze, Maze) else Maze.parse(maze)
            own = _Search(start, moves, is_goal, maze, draw, costs=costs, budget=budget)
            first = first.but(own=own)
        elif draw or type(start) is not Maze:
            first = first.but(own=_maze_search(start, draw, costs=costs, budget=budget))
        else:
            first = first.but(maze=start)
        super().__init__(first)
