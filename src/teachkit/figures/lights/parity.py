"""Parity patterns: sets of lights whose count no press can change from odd to even."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self

import numpy as np

from teachkit.figures import colours
from teachkit.figures.controls import Button, Control
from teachkit.figures.explorer import Explorer
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.board_figure import BoardFigure
from teachkit.figures.lights.boards import LIGHTS_LEGEND, PARITY_LEGEND, board_picture
from teachkit.figures.lights.presses import MOST_PREVIEWS, frame_legend, previews
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, centre_of, label, spot_grid, swatch, text
from teachkit.language import later, say, say_as, say_n
from teachkit.lights import Game
from teachkit.maze import Cell


def parity_picture(game: Game, board: Any, pattern: Any, size: float, *, name: str = "") -> Picture:
    """A board under a pattern, with the lit lights beneath it counted off.

    With a name, the cells are spots, and pointing at a button frames the lights that it changes.
    """
    picture = board_picture(board, size, parity=pattern, game=game)
    if game.states == 2 and size >= 18:
        lit = np.argwhere(game.board(board) & game.board(pattern)).tolist()
        picture += overlay(
            label(count, centre_of(cell, size), 0.38 * size, colours.DARK, bold=True)
            for count, cell in enumerate(lit, 1)
        )
    if name:
        picture += previews(game, size, name) + spot_grid(name, game.shape, size)
    return picture.sized(game.shape[1] * size, game.shape[0] * size)


def parity_words(game: Game, board: Any, target: Any, pattern: Any) -> list[str]:
    """The proof that the board cannot reach the target, in three sentences.

    >>> parity_words(Game.grid(1, 2), "10", 0, "11")[1]
    'Marked lights on now: 1, an odd number.'
    """
    y = game.light_vector(pattern)
    now, wanted = int(y @ game.light_vector(board)), int(y @ game.light_vector(target))
    if game.states == 2:
        count = "Marked lights on now: {n}, an even number."
        stays = "It stays even, so it can never be {n}, as the target needs."
        if now % 2:
            count = "Marked lights on now: {n}, an odd number."
            stays = "It stays odd, so it can never be {n}, as the target needs."
        every = say("Every press changes an even number of the marked lights.")
        return [every, say(count, n=now), say(stays, n=wanted)]
    states = game.states
    total = "The total is now {now}, which is {rest} mod {states}."
    needed = "The target's total is {wanted}, which is {rest} mod {states}."
    return [
        say(
            "Add up the marked lights, each times the number on its mark (1 if there "
            "is none). Every press adds a multiple of {states}.",
            states=states,
        ),
        say(total, now=now, rest=now % states, states=states),
        say(needed, wanted=wanted, rest=wanted % states, states=states),
    ]


def press_tips(game: Game, pattern: Any, name: str) -> dict[Any, str]:
    """For each button of the grid with this name, what pressing it does to the marked lights."""
    if len(game.buttons) > MOST_PREVIEWS:
        return {}
    effects = (game.light_vector(pattern) @ game.matrix).tolist()
    tips: dict[Any, str] = {}
    for button, effect in zip(game.buttons, effects, strict=True):
        if game.states > 2:
            words = "Pressing {button} would add {n} to the total, which is {rest} mod {states}."
            tip = say(words, button=button, n=effect, rest=effect % game.states, states=game.states)
        elif effect % 2:
            tip = say_n(
                "Pressing {button} would change {n} marked light, an odd number.",
                "Pressing {button} would change {n} marked lights, an odd number.",
                effect,
                button=button,
            )
        else:
            tip = say_n(
                "Pressing {button} would change {n} marked light, an even number.",
                "Pressing {button} would change {n} marked lights, an even number.",
                effect,
                button=button,
            )
        tips[Spot(name, button)] = tip
    return tips


def parity_scene(game: Game, board: Any) -> Scene:
    """A two-state board under each pattern of a basis of the left null space."""
    patterns = [game.light_board(y) for y in game.left_null_space]
    size = cell_size(game.shape, 860 / max(len(patterns), 1) - 24, 250, largest=56)
    counts = [int((pattern * game.board(board)).sum()) for pattern in patterns]
    panels = [
        column(
            parity_picture(game, board, pattern, size),
            text(say("{n} on: odd" if count % 2 else "{n} on: even", n=count), bold=count % 2 == 1),
            gap=5,
            align="middle",
        )
        for pattern, count in zip(patterns, counts, strict=True)
    ]
    caption = say("Every count is even, so the board can be solved.")
    if any(count % 2 for count in counts):
        caption = say("A count is odd, so the board cannot be solved.")
    return Scene(row(*panels), caption, legend=[*LIGHTS_LEGEND, PARITY_LEGEND])


def hunt_scene(game: Game, board: Any, marks: np.ndarray) -> Scene:
    """A board, a set of marked lights, and how many of those each button changes."""
    size = cell_size(game.shape, 280, 260, largest=92)
    counts = game.light_vector(marks) @ game.matrix
    cells = []
    for (down, across), count in zip(game.buttons, counts.tolist(), strict=True):
        fill, ink = (colours.BAD, colours.WHITE) if count % 2 else (colours.FLOOR, colours.DARK)
        tile = box(0.9 * size, 0.9 * size, fill, stroke=colours.MUTED, thickness=1, corner=size / 8)
        cells.append(tile.at((across + 0.05) * size, (down + 0.05) * size))
        middle = centre_of((down, across), size)
        cells.append(label(count, middle, 0.45 * size, ink, bold=count % 2 == 1))
    marked = parity_picture(game, board, marks, size, name="marks")
    buttons = overlay(cells) + spot_grid("marks", game.shape, size)
    return Scene(
        row(
            titled(say("the board"), board_picture(board, size, game=game, name="board")),
            titled(say("your marks"), marked),
            titled(say("marks that each button changes"), buttons),
            gap=28,
        ),
        _hunt_caption(int((counts % 2).sum()), marks, int((marks * game.board(board)).sum())),
        legend=[
            *LIGHTS_LEGEND,
            (PARITY_LEGEND[0], say_as("of a light", "marked")),
            frame_legend(later("would change")),
            (swatch(colours.BAD), later("odd")),
        ],
        tips=press_tips(game, marks, "marks"),
        notes={0: say("Click in the middle to mark a light, or on the left to change the board.")},
    )


def _hunt_caption(odd_buttons: int, marks: np.ndarray, lit: int) -> str:
    if not marks.any():
        return say("No lights are marked yet.")
    if odd_buttons:
        return say_n(
            "No proof yet: {n} button would change an odd number.",
            "No proof yet: {n} buttons would change an odd number.",
            odd_buttons,
        )
    if lit % 2 == 0:
        return say_n(
            "A parity pattern, but it covers {n} lit light, an even number, and forbids nothing.",
            "A parity pattern, but it covers {n} lit lights, an even number, and forbids nothing.",
            lit,
        )
    return say_n(
        "A proof: the marks cover {n} lit light, and every press keeps that count odd.",
        "A proof: the marks cover {n} lit lights, and every press keeps that count odd.",
        lit,
    )


@dataclass(frozen=True, kw_only=True)
class Hunt(BoardFigure):
    marked: frozenset[Cell] = frozenset()

    height = 294
    largest = 12

    @property
    def marks(self) -> np.ndarray:
        return self.game.light_board([int(light in self.marked) for light in self.game.lights])

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(6)
        yield Button(later("Clear marks"), lambda: self.marking(0))
        yield self.text_box()

    def marking(self, marks: Any) -> Self:
        return self.but(marked=frozenset(compress(self.game.lights, self.game.light_vector(marks))))

    def dealt(self, seed: int) -> np.ndarray:
        """A lone corner light: a real scramble could always be solved."""
        board = self.game.board(0)
        board[self.game.lights[0]] = 1
        return board

    def reshaped(self) -> Self:
        return self.marking(0)

    def clicked(self, spot: Spot) -> Self:
        if spot.name == "marks" and spot.cell in self.game.lights:
            return self.but(marked=self.marked ^ {spot.cell})
        return super().clicked(spot)

    def scene(self) -> Scene:
        return hunt_scene(self.game, self.board, self.marks)


class ParityHunt(Explorer[Hunt]):
    """Mark lights until every button changes an even number of them.

    >>> ParityHunt("100/000", marks="101/101")
    <picture: A proof: the marks cover 1 lit light, and every press keeps that count odd.>
    """

    def __init__(self, board: Any = "100/000", *, marks: Any = 0) -> None:
        super().__init__(Hunt.starting_with(board).marking(marks))
