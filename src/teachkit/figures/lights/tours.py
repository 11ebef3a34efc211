"""The lamplighter's tours: on the board, as a bill of moves, and racing each other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import Any, Self

import numpy as np

from teachkit.errors import InputError, TooLarge
from teachkit.figures import colours
from teachkit.figures.controls import Button, Control, TextBox
from teachkit.figures.explorer import Explorer
from teachkit.figures.layout import column, paragraph, row, tiles
from teachkit.figures.lights.board_figure import BoardFigure, Rows
from teachkit.figures.lights.boards import (
    LIGHTS_LEGEND,
    PRESS_LEGEND,
    board_picture,
    light,
    press_mark,
    score,
)
from teachkit.figures.lights.patterns import fit
from teachkit.figures.lights.presses import press_count
from teachkit.figures.maze.mazes import robot_symbol, trail
from teachkit.figures.picture import Picture, frames, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, centre_of, label, spot_grid, text
from teachkit.figures.words import n_steps
from teachkit.language import later, say, say_as, say_n
from teachkit.lights import Game, cheapest_tour
from teachkit.lights.lamplighter import State, Tour, Town, tour_through

HEIGHT = 340
MOST_MOVES = 400
_MOST_TOURS = 32  # in one picture
_ARROWS = {"U": "↑", "D": "↓", "L": "←", "R": "→", "P": "P"}

LEGEND = (
    *LIGHTS_LEGEND,
    (robot_symbol(0, (10, 10), 20, numbered=False), later("robot")),
    (trail([(0, 0), (0, 1)], 16).sized(32, 16), later("walked")),
    (PRESS_LEGEND[0], later("pressed")),
)


def bill(tour: Tour) -> str:
    """What a tour pays for.

    >>> bill(Tour("RRP"))
    '2 steps + 1 press = 3'
    """
    return f"{n_steps(tour.steps)} + {press_count(tour.presses)} = {tour.cost}"


def tour_picture(town: Town, moves: str, size: float, *, played: bool = True) -> Picture:
    """The robot making these moves, one a step. If not `played`, only how it ends."""
    if len(moves) > MOST_MOVES:
        raise TooLarge(
            say_n(
                "a picture plays at most {n} move, not {count:,}",
                "a picture plays at most {n} moves, not {count:,}",
                MOST_MOVES,
                count=len(moves),
            )
        )
    states = list(town.replay(moves))
    lights, walked, pressed = [board_picture(town.board, size, game=town.game)], [], []
    for step, ((before, was), (cell, lit)) in enumerate(pairwise(states), 1):
        first = step if played else 0
        if moves[step - 1] == "P":
            for place in town.cells_in(was ^ lit):
                tile = light(bool(lit & town.bit[place]), size).at(place[1] * size, place[0] * size)
                lights.append(tile.during(first))
            pressed.append(press_mark(centre_of(cell, size), size).during(first))
        elif dist(before, cell) == 1:  # a step round a torus leaves no trail
            walked.append(trail([before, cell], size).during(first))
    places = [centre_of(cell, size) for cell, _ in (states if played else states[-1:])]
    robots = [robot_symbol(0, place, 0.38 * size, numbered=False) for place in places]
    return overlay([*lights, *walked, *pressed, frames(robots)])


def move_tape(moves: str, size: float, across: int, *, played: bool = True) -> Picture:
    """A square for each move, so that length is cost. Each fills in when it is made."""
    squares = []
    for step, move in enumerate(moves, 1):
        side, centre = size - 2, (size / 2 - 1, size / 2 - 1)
        empty = box(side, side, stroke=colours.MUTED, thickness=1, corner=3)
        fill = colours.PRESS if move == "P" else colours.FLOOR
        made = box(side, side, fill, stroke=colours.MUTED, thickness=1, corner=3)
        made += label(_ARROWS[move], centre, 0.7 * size, colours.DARK, bold=True)
        squares.append((empty + made.during(step if played else 0)).sized(side, side))
    return tiles(squares, across, gap=2)


def tour_scene(town: Town, moves: str) -> Scene:
    """Any moves that can be made, played on the board whether or not they clear it.

    >>> tour_scene(Town("011"), "RRP")
    <picture: 2 steps + 1 press = 3. All the lights are off.>
    """
    states = list(town.replay(moves))
    room, across = (230, 7) if max(town.game.shape) <= 6 else (330, 12)
    board = tour_picture(town, moves, cell_size(town.game.shape, room, room, largest=64))
    across = max(across, min(len(moves) // 8, 20))
    tape = column(
        text(say("cost {cost}", cost=len(moves)), 22, bold=True), move_tape(moves, 26, across)
    )
    return Scene(
        row(board, tape, gap=20),
        f"{bill(Tour(moves))}. {standing(states[-1])}",
        legend=LEGEND,
        steps=len(moves),
        step_name=later("move"),
        notes={
            step: say("Robot at {cell}.", cell=state[0]) + " " + standing(state)
            for step, state in enumerate(states)
        },
    )


def race_scene(town: Town, fewest: Tour, cheapest: Tour, *, editable: bool = True) -> Scene:
    """Two tours on one timeline. If `editable`, beside a board whose grid is named "board"."""
    tours = {say("fewest presses"): fewest, say("cheapest"): cheapest}
    size = cell_size(town.game.shape, 270 if editable else 410, 226, largest=80)
    lanes = [_lane(town, name, tour, size) for name, tour in tours.items()]
    top = row(*([_editable(town)] if editable else []), *lanes, gap=40)
    square = min(30.0, 750 / max(fewest.cost, 1))
    tapes = [
        label(name, (132, square / 2), anchor="end") + move_tape(tour.moves, square, 999).at(142, 0)
        for name, tour in tours.items()
    ]
    caption = say("Here the fewest presses are also the cheapest: {bill}.", bill=bill(cheapest))
    if cheapest.cost < fewest.cost:
        caption = say("The fewest presses, {n}, cost {cost}.", n=fewest.presses, cost=fewest.cost)
        caption += " " + say_n(
            "The cheapest tour has {n} press and costs {cost}.",
            "The cheapest tour has {n} presses and costs {cost}.",
            cheapest.presses,
            cost=cheapest.cost,
        )
    return Scene(
        column(top, column(*tapes, gap=4), gap=18),
        caption,
        legend=LEGEND,
        steps=fewest.cost,
        step=cheapest.cost,
        step_name=later("move"),
        notes=_race_notes(town, tours),
    )


def no_race_scene(town: Town, caption: str, reason: str, parity: object = None) -> Scene:
    """The board to edit, and why there is no tour to show."""
    picture = row(_editable(town, parity), paragraph(reason, 560, 18).at(0, 40))
    return Scene(picture.sized(900, HEIGHT), caption, legend=LIGHTS_LEGEND)


def every_tour_scene(town: Town) -> Scene:
    """The cheapest tour through each solution, fewest presses first."""
    solutions = town.solutions()
    if not solutions:
        return no_race_scene(
            town, say("No tour."), say("There is no solution that the robot can walk to.")
        )
    if len(solutions) > _MOST_TOURS:
        raise TooLarge(
            say_n(
                "a picture holds {n} tour, not {count:,}",
                "a picture holds {n} tours, not {count:,}",
                _MOST_TOURS,
                count=len(solutions),
            )
        )
    tours = [tour_through(town, buttons) for buttons in solutions]
    least = min(tour.cost for tour in tours)
    size, across = fit(len(tours), town.game.shape, 900, HEIGHT - 44)
    pictures = []
    for tour in tours:
        board = tour_picture(town, tour.moves, size, played=False)
        best, middle = tour.cost == least, board.width / 2
        words = label(press_count(tour.presses), (middle, 12), 15)
        words += label(
            "★ " * best + say("cost {cost}", cost=tour.cost), (middle, 31), 16, bold=best
        )
        pictures.append(column(board, words.sized(board.width, 44), gap=0))
    return Scene(
        tiles(pictures, across, gap=9),
        say_n(
            "{n} solution, each with its best tour. The cheapest costs {least}.",
            "{n} solutions, each with its best tour. The cheapest costs {least}.",
            len(tours),
            least=least,
        ),
        legend=LEGEND[2:],
    )


def standing(state: State) -> str:
    """How many lights are left."""
    count = state[1].bit_count()
    return (
        say_n("{n} light on.", "{n} lights on.", count) if count else say("All the lights are off.")
    )


def _editable(town: Town, parity: object = None) -> Picture:
    size = cell_size(town.game.shape, 270, 226, largest=80)
    board = board_picture(town.board, size, parity=parity, game=town.game, name="board")
    return column(text(say("click to change a light")).sized(270, 21), board, gap=5)


def _lane(town: Town, name: str, tour: Tour, size: float) -> Picture:
    board = tour_picture(town, tour.moves, size)
    flag = box(150, 34, colours.GOOD, stroke=colours.WHITE, corner=8)
    flag += label(say("done for {cost}", cost=tour.cost), (75, 17), 18, colours.WHITE, bold=True)
    heading = text(name, bold=True) + flag.scaled(0.75).at(150, -3).during(tour.cost)
    return column(heading.sized(270, 21), board, gap=5)


def _race_notes(town: Town, tours: Mapping[str, Tour]) -> dict[int, str]:
    replays = {name: list(town.replay(tour.moves)) for name, tour in tours.items()}
    notes = {}
    for step in range(max(map(len, replays.values()))):
        now = {name: states[: step + 1][-1] for name, states in replays.items()}
        notes[step] = " ".join(
            f"{name.capitalize()}: {standing(now[name]).lower()}" for name in now
        )
    return notes


_WORK = 250_000  # states × cells in one search: under a second
_LARGEST = 12  # side of a pasted board
_TRIES = 300  # boards that one look for an upset tries
_KEYS = {"ArrowUp": "U", "ArrowDown": "D", "ArrowLeft": "L", "ArrowRight": "R"}
_WORN_OUT = later("The robot is worn out: it can make no more moves. Undo or reset.")
_HELP = later(
    "Click a cell to walk there, and click the robot to press. After a click here, "
    "you can also type U, D, L, R and P, or use the arrow keys. Backspace undoes."
)


@dataclass(frozen=True, kw_only=True)
class Walk(BoardFigure):
    moves: str = ""

    height = HEIGHT
    largest = _LARGEST
    hears_arrows = True
    undo_keys = ("Backspace",)  # U is a move

    @property
    def town(self) -> Town:
        return _town(self.game, self.lights)

    @property
    def now(self) -> State:
        *_, last = self.town.replay(self.moves)
        return last

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(5, least=2)
        yield Button(later("Press"), lambda: self.moved("P"))
        yield Button(later("Reset"), lambda: self.but(moves=""))
        yield self.scramble_button()
        lit = self.now[1]
        board = self.game.light_board([lit & bit > 0 for bit in self.town.bit.values()])
        yield TextBox(later("Board as text"), self.game.text(board), self.loaded)

    def moved(self, letters: str) -> Self:
        """After these moves, unless one of them cannot be made."""
        if len(self.moves + letters) > MOST_MOVES:
            return self.but(remark=_WORN_OUT)
        try:
            list(self.town.replay(self.moves + letters))
        except InputError:
            why = later("There is no button here." if letters == "P" else "That way is closed.")
            return self.but(remark=why)
        return self.but(moves=self.moves + letters)

    def changed(self, board: Any, *, target: Any = None) -> Self:
        return super().changed(board, target=target).but(moves="")

    def clicked(self, spot: Spot) -> Self:
        walks = self.town.walks_from(self.now[0])
        return self.moved(walks[spot.cell] or "P") if spot.cell in walks else self

    def typed(self, key: str, spot: Spot | None) -> Self:
        letter = _KEYS.get(key, key.upper())
        return self.moved(letter) if letter in _ARROWS else self

    def scene(self) -> Scene:
        town, moves, best = self.town, self.moves, _least_cost(self.town)
        size = cell_size(town.game.shape, 420, HEIGHT - 10, largest=100)
        board = tour_picture(town, moves, size, played=False)
        board += spot_grid("town", town.game.shape, size)
        shown = {"none": say("none"), "unknown": say_as("as a score", "unknown")}.get(best, best)
        scores = (
            score(len(moves), say("paid so far"), 40),
            score(shown, say("cheapest possible"), 40),
        )
        tape = move_tape(moves[-72:], 32, 12, played=False)
        account = column(row(*scores, gap=44), text(bill(Tour(moves)), 18), tape, gap=14)
        return Scene(
            row(board, account.sized(390, HEIGHT - 10), gap=36),
            self._caption(best),
            legend=LEGEND,
            notes={0: say(self.remark or _HELP)},
        )

    def _caption(self, best: str) -> str:
        now, paid = standing(self.now), len(self.moves)
        if best == "none":
            return now + " " + say("No tour clears this board.")
        if best == "unknown":
            return now + " " + say("This board is too large to find its cheapest tour here.")
        if not self.now[1]:
            if str(paid) == best:
                return say("All the lights are off for {cost}, the cheapest possible.", cost=paid)
            now = say("All the lights are off for {cost}.", cost=paid)
        return now + " " + say("The cheapest tour costs {cost}.", cost=best)


class Lamplighter(Explorer[Walk]):
    """Walk the robot and press buttons by hand. `moves` holds the letters so far.

    >>> Lamplighter("011")
    <picture: 2 lights on. The cheapest tour costs 3.>
    """

    def __init__(self, board: Any = None, *, game: Game | None = None) -> None:
        super().__init__(Walk.starting_with(board, game))


@dataclass(frozen=True, kw_only=True)
class Race(BoardFigure):
    tried: int = 0  # boards, in looking for an upset

    height = HEIGHT + 8
    largest = _LARGEST

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(5, least=2)
        yield self.scramble_button()
        yield Button(later("Find an upset"), self.upset)
        yield self.clear_button()
        yield self.text_box()

    def upset(self) -> Self:
        """Scramble until the fewest presses are not the cheapest."""
        if not self.game.nullity:
            words = "no upset: each board of this game has one solution. Try 4×4 or 5×5"
            raise InputError(say(words))
        states = 0
        for seed in range(self.tried + 1, self.tried + 1 + _TRIES):
            town = Town(self.game.scramble(seed), game=self.game)
            try:
                tours = _both_tours(town)
            except TooLarge:
                break
            if tours and tours[1].cost < tours[0].cost:
                return self.changed(town.board).but(tried=seed)
            states += tours[1].states if tours else 0
            if states > 2 * _budget(town):
                break
        remark = later("No upset among the boards just tried: press again, or try 4×4.")
        return self.but(tried=seed, remark=remark)

    def scene(self) -> Scene:
        return self.remarked(self._race())

    def _race(self) -> Scene:
        town = Town(self.board, game=self.game)
        try:
            tours = _both_tours(town)
        except TooLarge:
            advice = say(
                "Use a board that takes fewer presses, or run "
                "cheapest_tour(Town(board)) in a cell, where the budget is larger."
            )
            return no_race_scene(town, say("Too many tours to compare in this picture."), advice)
        if tours:
            return race_scene(town, *tours)
        witness = self.game.solve(self.board).witness
        if witness is None:
            reason = say("Every solution needs a button that is cut off from the robot by holes.")
        else:
            reason = say(
                "A·x = b has no solution. Every press changes an even number of "
                "the lights under the diamonds, and an odd number of them are "
                "on. Change more lights, or scramble."
            )
        return no_race_scene(town, say("No tour clears this board."), reason, witness)


class TourRace(Explorer[Race]):
    """A board to edit. The best tour with the fewest presses races the cheapest tour of all.

    >>> TourRace("0000/1101/0110/0111")
    <picture: The fewest presses, 4, cost 13. The cheapest tour has 6 presses and costs 11.>
    """

    def __init__(self, board: Any = None, *, game: Game | None = None) -> None:
        super().__init__(Race.starting_with(board, game))


@lru_cache(4)
def _town(game: Game, lights: Rows) -> Town:
    return Town(np.maximum(lights, 0), game=game)


@lru_cache(4)
def _least_cost(town: Town) -> str:
    try:
        best = cheapest_tour(town, budget=_budget(town))
    except TooLarge:
        return "unknown"
    return "none" if best is None else str(best.cost)


def _budget(town: Town) -> int:
    """Each state takes longer on a larger board, so allow fewer."""
    return _WORK // max(len(town.bit), 25)


def _both_tours(town: Town) -> tuple[Tour, Tour] | None:
    """The best tour with the fewest presses, and the best of all."""
    fewest = cheapest = cheapest_tour(town, budget=_budget(town))
    if cheapest and town.game.nullity:
        fewest = cheapest_tour(town, fewest_presses=True, budget=_budget(town))
    return (fewest, cheapest) if fewest and cheapest else None
