"""Presses on a board: what one would change, and many played one at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from teachkit.errors import TooLarge
from teachkit.figures import colours
from teachkit.figures.layout import row, titled
from teachkit.figures.lights.boards import PRESSING_LEGEND, board_picture, press_mark, press_marks
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, centre_of
from teachkit.language import and_list, later, say, say_n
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


_LEGEND = (*PRESSING_LEGEND, frame_legend(later("just changed")))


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
    '2 lights still on.'
    """
    wrong = int(np.count_nonzero(game.board(board) != game.board(target)))
    if not wrong:
        words = "The target is reached." if game.board(target).any() else "All the lights are off."
        return say(words)
    if game.board(target).any():
        return say_n("{n:,} light still wrong.", "{n:,} lights still wrong.", wrong)
    return say_n("{n:,} light still on.", "{n:,} lights still on.", wrong)


def press_count(count: int) -> str:
    return say_n("{n:,} press", "{n:,} presses", count)


def press_in_words(buttons: Sequence[int]) -> str:
    """What to press, as a sentence."""
    if len(buttons) > 1:
        return say("Press buttons {buttons}.", buttons=and_list(buttons))
    return say("Press button {button}.", button=buttons[0]) if buttons else say("Press no button.")


def effect_in_words(button: int, effect: Any) -> str:
    """What this column of A says, as a sentence."""
    lights = np.flatnonzero(effect)
    if len(lights) > 1:
        words = "Button {button} changes lights {lights}."
        return say(words, button=button, lights=and_list(lights))
    if len(lights):
        return say("Button {button} changes light {light}.", button=button, light=lights[0])
    return say("Button {button} changes no light.", button=button)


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
    now = [outcome(game, board, target).lower() for board in boards]
    notes = {0: say("Before any press: {outcome}", outcome=now[0])}
    for step, button in enumerate(buttons, 1):
        notes[step] = say("After pressing {button}: {outcome}", button=button, outcome=now[step])
    return Scene(
        row(titled(say("start"), start), titled(say("played"), played)),
        say_n(
            "After {n} press: {outcome}",
            "After {n} presses: {outcome}",
            len(buttons),
            outcome=now[-1],
        ),
        legend=_LEGEND,
        steps=len(buttons),
        step_name=later("press"),
        notes=notes,
    )


def orders_scene(game: Game, lights: Any, *orders: Sequence[Cell]) -> Scene:
    """Several lists of presses, played side by side from the same board."""
    size = cell_size(game.shape, 840 / len(orders) - 30, 260, largest=64)
    panels, ends = [], set()
    for number, buttons in enumerate(orders, 1):
        boards = _boards(game, lights, buttons)
        ends.add(boards[-1].tobytes())
        title = say("list {number}: {presses}", number=number, presses=press_count(len(buttons)))
        panels.append(titled(title, _played(game, boards, buttons, size)))
    steps = max(map(len, orders))
    notes = {0: say("The boards start alike.")}
    for step in range(1, steps + 1):
        notes[step] = " ".join(
            say("List {number} presses {button}.", number=number, button=each[step - 1])
            if step <= len(each)
            else say("List {number} presses nothing.", number=number)
            for number, each in enumerate(orders, 1)
        )
    return Scene(
        row(*panels, gap=30),
        say(
            "The lists end on the same board."
            if len(ends) == 1
            else "The lists end on different boards."
        ),
        legend=_LEGEND,
        steps=steps,
        step_name=later("press"),
        notes=notes,
    )


def _boards(game: Game, lights: Any, buttons: Sequence[Cell]) -> list[np.ndarray]:
    if len(buttons) > MOST_PRESSES:
        raise TooLarge(
            say_n(
                "a picture plays at most {n} press, not {count:,}",
                "a picture plays at most {n} presses, not {count:,}",
                MOST_PRESSES,
                count=len(buttons),
            )
        )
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
