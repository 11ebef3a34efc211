"""What each optimisation of the robots' search saves."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, Self

from teachkit.errors import TooLarge
from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import working
from teachkit.figures.layout import column, row
from teachkit.figures.maze.maze_figure import MazeFigure, dials
from teachkit.figures.maze.mazes import maze_picture
from teachkit.figures.picture import Picture
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import box, cell_size, label, text
from teachkit.figures.words import n_pops, n_states, n_steps
from teachkit.language import later, number, say, say_as, say_n
from teachkit.maze import Maze, collect_maze, key_dijkstra


class _Switch(NamedTuple):
    option: str  # of key_dijkstra
    label: str
    chip: str


_SWITCHES = (
    _Switch("compressed", later("compression"), later("compress")),
    _Switch("packed", later("packed positions"), later("pack")),
    _Switch("sort", later("sorted positions"), later("sort")),
    _Switch("stop_at_keys", later("never pass a key"), later("no pass")),
    _Switch("astar", "A*", "A*"),
)
_Setting = frozenset[str]  # the options that are on

_BUDGET = 10_000  # a fraction of a second without compression; compressed searches get more
_SPENDERS = {"compressed", "astar"}  # which spend some of the budget on other things than states
_ROWS, _LEFT, _PANEL = 6, 330, 270


class _Run(NamedTuple):
    states: int = 0  # 0 if the search outgrew its budget
    pops: int = 0
    steps: int | None = None  # None if there is no route
    seconds: float | None = None  # only once it has been timed


class _Trial(NamedTuple):
    setting: _Setting
    runs: tuple[_Run, ...]  # one for each maze


def _search(maze: Maze, setting: _Setting) -> _Run:
    options: dict[str, Any] = {it.option: it.option in setting for it in _SWITCHES}
    try:
        found = key_dijkstra(maze, budget=_BUDGET * (5 if options["compressed"] else 1), **options)
    except TooLarge:
        return _Run()
    return _Run(found.states, found.popped, found.route.steps if found.route else None)


_searched = lru_cache(64)(_search)


def _timed(maze: Maze, setting: _Setting) -> _Run:
    began = time.perf_counter()
    return _search(maze, setting)._replace(seconds=time.perf_counter() - began)


@dataclass(frozen=True, kw_only=True)
class Trials(MazeFigure):
    setting: _Setting = frozenset({"compressed"})
    tried: tuple[_Trial, ...] = ()  # on this maze, oldest first

    height = 350

    def made(self, sealed: int = True, **settings: Any) -> Maze:
        return collect_maze(settings.pop("size"), robots=4, sealed=bool(sealed), **settings)

    def with_maze(self, maze: Maze) -> Self:
        return self.but(maze=maze, tried=())

    @cached_property
    def mazes(self) -> dict[str, Maze]:
        if not self.generated:
            return {later("your maze"): self.maze}
        shared = self.made(sealed=False, **{dial.name: dial.value for dial in self.dials})
        return {later("sealed rooms"): self.maze, later("one shared room"): shared}

    def trial(self, search: Callable[[Maze, _Setting], _Run] = _searched) -> _Trial:
        """The present setting, run on each maze."""
        runs = []
        for name, maze in self.mazes.items():
            working(say("Searching {maze}.", maze=name))
            runs.append(search(maze, self.setting))
        return _Trial(self.setting, tuple(runs))

    @cached_property
    def trials(self) -> tuple[_Trial, ...]:
        """The rows of the picture, among which is the present setting."""
        if any(trial.setting == self.setting for trial in self.tried):
            return self.tried
        return (*self.tried, self.trial())[-_ROWS:]

    def controls(self) -> Iterator[Control]:
        for option, words, _ in _SWITCHES:
            yield Switch(words, option in self.setting, partial(self._switched, option), id=option)
        yield Button(later("Time it"), self._with_times)
        yield from super().controls()

    def _switched(self, option: str, _on: bool) -> Self:
        return self.but(tried=self.trials, setting=self.setting ^ {option})

    def _with_times(self) -> Self:
        timed = self.trial(_timed)
        return self.but(
            tried=tuple(timed if it.setting == self.setting else it for it in self.trials)
        )

    def scene(self) -> Scene:
        now = next(trial for trial in self.trials if trial.setting == self.setting)
        heading = column(
            text(say("States stored"), 22, bold=True), text(say("for each setting tried"))
        )
        panels = [self._panel(name, maze) for name, maze in self.mazes.items()]
        top = row(heading.at(0, 105).sized(_LEFT, 170), *panels, gap=10)
        named = zip(self.mazes, now.runs, strict=True)
        runs = {say(name).capitalize(): run for name, run in named}
        return Scene(
            column(top, *(self._row(tried) for tried in self.trials), gap=3),
            " ".join(f"{name}: {_stored(run, now.setting)}." for name, run in runs.items()),
            legend=[
                (_chip(say_as("a switch", "on"), True), say("switch on")),
                (_chip(say_as("a switch", "off"), False), say("switch off")),
                (box(26, 14, colours.ACCENT), say("this much longer is ten times the states")),
            ],
            notes={0: " ".join(f"{name}: {_answer(run)}." for name, run in runs.items())},
        )

    def _panel(self, name: str, maze: Maze) -> Picture:
        picture = maze_picture(maze, cell_size(maze.shape, _PANEL - 20, 150))
        return column(text(name, bold=True), picture, gap=2).sized(_PANEL, 176)

    def _row(self, trial: _Trial) -> Picture:
        setting, now = trial.setting, trial.setting == self.setting
        chips = [_chip(it.chip, it.option in setting) for it in _SWITCHES]
        pointer = text("▶" if now else "", 16, colours.ROUTE).sized(16, 24)
        parts = [row(pointer, *chips, gap=3).sized(_LEFT, 24)]
        for run in trial.runs:
            words = _states(run, setting)
            if run.seconds is not None and run.states:
                words = say("{states} in {time:,.1f} ms", states=words, time=1000 * run.seconds)
            length = 26 * math.log10(run.states or _BUDGET) + 2
            colour = colours.ROUTE if now else colours.ACCENT
            bar = box(length, 20, colour if run.states else colours.MUTED).at(0, 2)
            count = label(words, (length + 6, 12), 16, bold=now, anchor="start")
            parts.append((bar + count).sized(_PANEL, 24))
        return row(*parts, gap=10)


class Switches(Explorer[Trials]):
    """The states that `key_dijkstra` stores, for each setting of its switches that you try.

    The sliders make two mazes, with sealed rooms and with a shared one. A maze that is passed in
    or pasted takes the place of both. `.mazes` holds them by name.
    """

    def __init__(self, maze: Any = None, *, seed: int = 0) -> None:
        spans = dials(size=(7, 7, 15), keys=(6, 3, 8), seed=(seed, 0, 50))
        first = Trials(dials=spans).starting_with(maze)
        super().__init__(first.but(tried=first.but(setting=frozenset()).trials))


def _chip(words: str, on: bool) -> Picture:
    name = text(words, 14, colours.WHITE if on else colours.MUTED)
    fill, stroke = (colours.FRONT, "none") if on else ("none", colours.MUTED)
    patch = box(name.width + 8, 22, fill, stroke=stroke, thickness=1, corner=5, dashed=not on)
    return patch + name.at(5, 2)


def _states(run: _Run, setting: _Setting) -> str:
    if run.states:
        return number(run.states)
    return say("too many") if setting & _SPENDERS else say("more than {n:,}", n=_BUDGET)


def _stored(run: _Run, setting: _Setting) -> str:
    if run.states:
        return n_states(run.states)
    if setting & _SPENDERS:
        return say("too many states")
    return say_n("more than {n:,} state", "more than {n:,} states", _BUDGET)


def _answer(run: _Run) -> str:
    if not run.states:
        return say("stopped at the budget, to keep this page quick")
    if run.steps is None:
        return say("no route, after {pops}", pops=n_pops(run.pops))
    return say("{steps}, after {pops}", steps=n_steps(run.steps), pops=n_pops(run.pops))
