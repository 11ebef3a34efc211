"""Presses on a board: what one would change, and many played one at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from teachkit.errors import TooLarge
from teachkit.figures import colours
from teachkit.figures.layout import row, titled
from teachkit.figures.lights.boards import (
    LIGHTS_LEGEND,
    PRESS_LEGEND,
    board_picture,
    press_mark,
    press_marks,
)
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, centre_of
from teachkit.figures.words import counted
from teachkit.lights import Answer, Game
from teachkit.maze import Cell

MOST_PRESSES = 400
MOST_PREVIEWS = 225  # buttons


def framed(cells: Sequence[Sequence[int]], size: float, colour: str = colours.PRESS) -> Picture:
    """A frame just inside each of these cells. Takes no room in a layout."""
    path = "".join(f"M{column + 0.09:g} {row + 0.09:g}h.82v.82h-.82z" for row, column in cells)
    strokes = (
        f'<path transform="scale({size:g})" d="{path}" fill="none" stroke="{stroke}"'
        f' stroke-width="{thickness}" stroke-linejoin="round"/>'
        for stroke, thickness in ((colours.DARK, 0.12), (colour, 0.075))
    )
    return Picture(0, 0, "".join(strokes))


def frame_legend(meaning: str, colour: str = colours.PRESS) -> tuple[Picture, str]:
    """The legend entry for `framed`."""
    return box(18, 18, stroke=colour, thickness=3, corner=2), meaning


_LEGEND = (*LIGHTS_LEGEND, PRESS_LEGEND, frame_legend("just changed"))


def changed_by(game: Game, number: int) -> list[Cell]:
    """The lights that the button with this number changes."""
    return [game.lights[light] for light in np.flatnonzero(game.matrix[:, number])]


def previews(game: Game, size: float, name: str) -> Picture:
    """Pointing at a button of the grid with this name frames the lights that it would change."""
    buttons = game.buttons if len(game.buttons) <= MOST_PREVIEWS else ()
    return overlay(
        framed(changed_by(game, number), size).when(Spot(name, button))
        for number, button in enumerate(buttons)
    )


def best_known(answer: Answer) -> Any:
    """The shortest solution or, where there are too many to compare, any one."""
    return answer.best if answer.best_is_known else answer.solution


def outcome(game: Game, board: Any, target: Any = 0) -> str:
    """How a board stands against its target.

    >>> outcome(Game.grid(1, 3), "101")
    '2 lights still on'
    """
    wrong = int(np.count_nonzero(game.board(board) != game.board(target)))
    if game.board(target).any():
        return f"{counted(wrong, 'light')} still wrong" if wrong else "the target is reached"
    return f"{counted(wrong, 'light')} still on" if wrong else "all the lights are off"


def presses_scene(
    game: Game, lights: Any, presses: Any, *, target: Any = 0, size: float | None = None
) -> Scene:
    """Board-shaped presses, right or wrong, marked on the start and played in reading order."""
    amounts = zip(game.buttons, game.press_vector(presses), strict=True)
    buttons = [button for button, times in amounts for _ in range(times)]
    size = size or cell_size(game.shape, 210, 260, largest=64)
    boards = _boards(game, lights, buttons)
    start = board_picture(lights, size, game=game) + press_marks(
        game.press_board(game.press_vector(presses)), size
    )
    played = _played(game, boards, buttons, size)
    notes = {0: f"Before any press: {outcome(game, lights, target)}."}
    for step, button in enumerate(buttons, 1):
        notes[step] = f"After pressing {button}: {outcome(game, boards[step], target)}."
    return Scene(
        row(titled("start", start), titled("played", played)),
        f"After {counted(len(buttons), 'press')}: {outcome(game, boards[-1], target)}.",
        legend=_LEGEND,
        steps=len(buttons),
        step_name="press",
        notes=notes,
    )


def orders_scene(game: Game, lights: Any, *orders: Sequence[Cell]) -> Scene:
    """Several lists of presses, played side by side from the same board."""
    size = cell_size(game.shape, 840 / len(orders) - 30, 260, largest=64)
    panels, ends = [], set()
    for number, buttons in enumerate(orders):
        boards = _boards(game, lights, buttons)
        ends.add(boards[-1].tobytes())
        title = f"list {number + 1}: {counted(len(buttons), 'press')}"
        panels.append(titled(title, _played(game, boards, buttons, size)))
    steps = max(map(len, orders))
    notes = {0: "The boards start alike."}
    for step in range(1, steps + 1):
        now = [str(each[step - 1]) if step <= len(each) else "nothing" for each in orders]
        notes[step] = " ".join(f"List {n} presses {b}." for n, b in enumerate(now, 1))
    return Scene(
        row(*panels, gap=30),
        "The lists end on " + ("the same board." if len(ends) == 1 else "different boards."),
        legend=_LEGEND,
        steps=steps,
        step_name="press",
        notes=notes,
    )


def _boards(game: Game, lights: Any, buttons: Sequence[Cell]) -> list[np.ndarray]:
    if len(buttons) > MOST_PRESSES:
        raise TooLarge(f"a picture plays at most {MOST_PRESSES} presses, not {len(buttons):,}")
    boards = [game.board(lights)]
    for button in buttons:
        boards.append(game.press(boards[-1], button))
    return boards


def _played(game: Game, boards: list[np.ndarray], buttons: Sequence[Cell], size: float) -> Picture:
    """Each step paints only the lights that it changes, over those of the steps before."""
    lights, marks = [board_picture(boards[0], size, game=game)], []
    for step, button in enumerate(buttons, 1):
        changed = boards[step] != boards[step - 1]
        if game.states > 2 or size < 9:  # these show numbers, or are one image
            patch = board_picture(boards[step], size, game=game)
        else:
            patch = board_picture(np.where(changed, boards[step], -1), size)
        lights.append(patch.during(step))
        mark = framed(np.argwhere(changed).tolist(), size)
        marks.append((mark + press_mark(centre_of(button, size), size)).during(step, step))
    return overlay([*lights, *marks])
