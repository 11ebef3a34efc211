"""The lamplighter's tours: on the board, as a bill of moves, and racing each other."""

from collections.abc import Mapping
from itertools import pairwise

from teachkit.draw import colours
from teachkit.draw.layout import column, paragraph, row, tiles
from teachkit.draw.lights.boards import (
    LIGHTS_LEGEND,
    PRESS_LEGEND,
    board_picture,
    light,
    press_mark,
)
from teachkit.draw.lights.patterns import fit
from teachkit.draw.maze.mazes import robot_symbol, trail
from teachkit.draw.picture import Picture, frames, overlay
from teachkit.draw.scene import Scene
from teachkit.draw.shapes import box, cell_size, centre_of, label, spot_grid, text
from teachkit.draw.words import counted
from teachkit.errors import TooLarge
from teachkit.lights.lamplighter import Cell, State, Tour, Town, tour_through

HEIGHT = 340
MOST_MOVES = 400
_MOST_TOURS = 32  # in one picture
_ARROWS = {"U": "↑", "D": "↓", "L": "←", "R": "→", "P": "P"}

LEGEND = (
    *LIGHTS_LEGEND,
    (robot_symbol(0, (10, 10), 20, numbered=False), "robot"),
    (trail([(0, 0), (0, 1)], 16).sized(32, 16), "walked"),
    (PRESS_LEGEND[0], "pressed"),
)


def bill(tour: Tour) -> str:
    """What a tour pays for.

    >>> bill(Tour("RRP"))
    '2 steps + 1 press = 3'
    """
    presses = counted(tour.presses, "press")
    return f"{counted(tour.steps, 'step')} + {presses} = {tour.cost}"


def tour_picture(town: Town, moves: str, size: float, *, played: bool = True) -> Picture:
    """The robot making these moves, one a step. If not `played`, only how it ends."""
    if len(moves) > MOST_MOVES:
        raise TooLarge(f"a picture plays at most {MOST_MOVES} moves, not {len(moves):,}")
    states = list(town.replay(moves))
    lights, walked, pressed = [board_picture(town.board, size, game=town.game)], [], []
    for step, ((before, was), (cell, lit)) in enumerate(pairwise(states), 1):
        first = step if played else 0
        if moves[step - 1] == "P":
            lights.append(_lights(town, was ^ lit, lit, size).during(first))
            pressed.append(press_mark(centre_of(cell, size), size).during(first))
        else:
            walked.append(_stride(before, cell, size).during(first))
    robots = [_robot(cell, size) for cell, _ in (states if played else states[-1:])]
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
    tape = column(text(f"cost {len(moves)}", 22, bold=True), move_tape(moves, 26, across))
    return Scene(
        row(board, tape, gap=20),
        f"{bill(Tour(moves))}. {standing(states[-1]).capitalize()}.",
        legend=LEGEND,
        steps=len(moves),
        step_name="move",
        notes={
            step: f"Robot at {state[0]}; {standing(state)}." for step, state in enumerate(states)
        },
    )


def by_hand_picture(town: Town, moves: str, best: str) -> Picture:
    """The board after the reader's moves, beside their bill. The grid is named "town"."""
    size = cell_size(town.game.shape, 420, HEIGHT - 10, largest=100)
    board = tour_picture(town, moves, size, played=False)
    board += spot_grid("town", town.game.shape, size)
    figures = row(
        column(text(len(moves), 40, bold=True), text("paid so far"), gap=0),
        column(text(best, 40, bold=True), text("cheapest possible"), gap=0),
        gap=44,
    )
    tape = move_tape(moves[-72:], 32, 12, played=False)
    account = column(figures, text(bill(Tour(moves)), 18), tape, gap=14)
    return row(board, account.sized(390, HEIGHT - 10), gap=36)


def race_scene(town: Town, fewest: Tour, cheapest: Tour, *, editable: bool = True) -> Scene:
    """Two tours on one timeline. If `editable`, beside a board whose grid is named "board"."""
    tours = {"fewest presses": fewest, "cheapest": cheapest}
    size = cell_size(town.game.shape, 270 if editable else 410, 226, largest=80)
    lanes = [_lane(town, name, tour, size) for name, tour in tours.items()]
    top = row(*([_editable(town)] if editable else []), *lanes, gap=40)
    square = min(30.0, 750 / max(fewest.cost, 1))
    tapes = [
        label(name, (132, square / 2), anchor="end") + move_tape(tour.moves, square, 999).at(142, 0)
        for name, tour in tours.items()
    ]
    saved = fewest.cost - cheapest.cost
    caption = f"Here the fewest presses are also the cheapest: {bill(cheapest)}."
    if saved:
        caption = (
            f"The fewest presses, {fewest.presses}, cost {fewest.cost}. "
            f"The cheapest tour has {cheapest.presses} presses and costs {cheapest.cost}."
        )
    return Scene(
        column(top, column(*tapes, gap=4), gap=18),
        caption,
        legend=LEGEND,
        steps=fewest.cost,
        step=cheapest.cost,
        step_name="move",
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
        return no_race_scene(town, "No tour.", "There is no solution that the robot can walk to.")
    if len(solutions) > _MOST_TOURS:
        raise TooLarge(f"a picture holds {_MOST_TOURS} tours, not {len(solutions):,}")
    tours = [tour_through(town, buttons) for buttons in solutions]
    least = min(tour.cost for tour in tours)
    size, across = fit(len(tours), town.game.shape, 900, HEIGHT - 44)
    pictures = []
    for tour in tours:
        board = tour_picture(town, tour.moves, size, played=False)
        best, middle = tour.cost == least, board.width / 2
        words = label(counted(tour.presses, "press"), (middle, 12), 15)
        words += label("★ " * best + f"cost {tour.cost}", (middle, 31), 16, bold=best)
        pictures.append(column(board, words.sized(board.width, 44), gap=0))
    return Scene(
        tiles(pictures, across, gap=9),
        f"{counted(len(tours), 'solution')}, each with its best tour. The cheapest costs {least}.",
        legend=LEGEND[2:],
    )


def standing(state: State) -> str:
    """How many lights are left."""
    count = state[1].bit_count()
    return f"{counted(count, 'light')} on" if count else "all the lights are off"


def _editable(town: Town, parity: object = None) -> Picture:
    size = cell_size(town.game.shape, 270, 226, largest=80)
    board = board_picture(town.board, size, parity=parity, game=town.game, name="board")
    return column(text("click to change a light").sized(270, 21), board, gap=5)


def _lane(town: Town, name: str, tour: Tour, size: float) -> Picture:
    board = tour_picture(town, tour.moves, size)
    flag = box(150, 34, colours.GOOD, stroke=colours.WHITE, corner=8)
    flag += label(f"done for {tour.cost}", (75, 17), 18, colours.WHITE, bold=True)
    heading = text(name, bold=True) + flag.scaled(0.75).at(150, -3).during(tour.cost)
    return column(heading.sized(270, 21), board, gap=5)


def _race_notes(town: Town, tours: Mapping[str, Tour]) -> dict[int, str]:
    replays = {name: list(town.replay(tour.moves)) for name, tour in tours.items()}
    notes = {}
    for step in range(max(map(len, replays.values()))):
        now = {name: states[: step + 1][-1] for name, states in replays.items()}
        notes[step] = " ".join(f"{name.capitalize()}: {standing(now[name])}." for name in now)
    return notes


def _lights(town: Town, changed: int, lit: int, size: float) -> Picture:
    return overlay(
        light(bool(lit & town.bit[cell]), size).at(cell[1] * size, cell[0] * size)
        for cell in town.cells_in(changed)
    )


def _stride(before: Cell, cell: Cell, size: float) -> Picture:
    wraps = abs(before[0] - cell[0]) + abs(before[1] - cell[1]) > 1
    return Picture() if wraps else trail([before, cell], size)


def _robot(cell: Cell, size: float) -> Picture:
    return robot_symbol(0, centre_of(cell, size), 0.38 * size, numbered=False)
