"""Rules and shapes: what a press changes, the matrix that results, and editors for both."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from teachkit.errors import InputError
from teachkit.figures import colours
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.boards import LIGHTS_LEGEND, PARITY_LEGEND, PRESS_LEGEND, board_picture
from teachkit.figures.lights.flat_figure import pointed_matrix
from teachkit.figures.lights.parity import parity_picture, press_tips
from teachkit.figures.lights.patterns import pattern_picture
from teachkit.figures.lights.presses import frame_legend
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, box, cell_size, centre_of, disc, spot_grid, text
from teachkit.language import later, say
from teachkit.lights import Game
from teachkit.maze import Cell

REACH = 2  # the stencil editor shows this many cells on each side of the pressed one
_EDITOR = 130  # pixels


def games_scene(games: Mapping[str, Game], caption: str, *, at: Cell = (2, 2)) -> Scene:
    """Games on grids, each above its matrix. Pointing at a cell presses it on every board."""
    width = min(170.0, 900 / len(games) - 14)
    panels = []
    for name, game in games.items():
        size = cell_size(game.shape, width, 130)
        entry = cell_size(game.matrix.shape, width, 136, largest=10)
        board = pattern_picture(game, game.board(0), size)
        matrix = pointed_matrix(game, entry, [Spot("cell", button) for button in game.buttons])
        matrix = matrix.sized(matrix.width, 138)
        for number, button in enumerate(game.buttons):
            lit = np.where(game.light_board(game.matrix[:, number]), 1, -1)
            pressed = game.press_board(np.arange(len(game.buttons)) == number)
            board += board_picture(lit, size, presses=pressed).when(Spot("cell", button))
        board += spot_grid("cell", game.shape, size)
        facts = text(
            say("A is {rows}×{columns}", rows=len(game.lights), columns=len(game.buttons)), 15
        )
        rank = text(
            say("rank {rank}", rank=game.rank) if game.has_rank else f"mod {game.states}",
            17,
            bold=True,
        )
        title = text(say(name), 17, bold=True)
        if title.width > width:
            smaller = text(say(name), 17 * width / title.width, bold=True)
            title = smaller.at(0, (title.height - smaller.height) / 2).sized(width, title.height)
        parts = title, board.sized(board.width, 132), matrix, facts, rank
        panel = column(*parts, gap=3, align="middle")
        panels.append(panel.at((width - panel.width) / 2, 0).sized(width, panel.height))
    return Scene(
        row(*panels, gap=14),
        caption,
        legend=[
            PRESS_LEGEND,
            (LIGHTS_LEGEND[0][0], later("changed")),
            frame_legend(later("its column of A")),
        ],
        pointing=Spot("cell", at),
        notes={0: say("Point at a cell to press it on every board. In A, a dark dot is a 1.")},
    )


def two_null_spaces_scene(game: Game) -> Scene:
    """A quiet pattern tried as a parity pattern, beside a true one."""
    if game.states > 2 or not game.nullity or len(game.buttons) != len(game.lights):
        words = (
            "this picture needs a game with two states, a button at every light and a quiet pattern"
        )
        raise InputError(say(words))
    quiet = game.press_board(game.null_space[0])
    parity = game.light_board(game.left_null_space[0])
    size = cell_size(game.shape, 260, 260, largest=80)
    dark = game.board(0)
    panels = [
        titled(say("a quiet pattern"), pattern_picture(game, quiet, size)),
        titled(
            say("the same cells, as lights"), parity_picture(game, dark, quiet, size, name="same")
        ),
        titled(say("a parity pattern"), parity_picture(game, dark, parity, size, name="parity")),
    ]
    odd = np.flatnonzero(game.light_vector(quiet) @ game.matrix % 2)
    caption = say("This quiet pattern is also a parity pattern.")
    if len(odd):
        caption = say("This quiet pattern is not a parity pattern.")
    return Scene(
        row(*panels, gap=40),
        caption,
        legend=[
            PRESS_LEGEND,
            (PARITY_LEGEND[0], later("marked light")),
            frame_legend(later("would change")),
        ],
        tips=press_tips(game, quiet, "same") | press_tips(game, parity, "parity"),
        pointing=Spot("same", game.buttons[odd[0] if len(odd) else 0]),
    )


def stencil_cells(game: Game) -> np.ndarray:
    """The part of a game's stencil that the editor shows, with the pressed cell at its centre."""
    cells = np.zeros((2 * REACH + 1, 2 * REACH + 1), dtype=int)
    for down, right in game.stencil.offsets if game.stencil else ():
        if max(abs(down), abs(right)) <= REACH:
            cells[REACH + down, REACH + right] = 1
    return cells


def editors_picture(game: Game) -> Picture:
    """Two small grids to click: "stencil" for the rule, and "shape" for the holes."""
    cells = stencil_cells(game)
    size = _EDITOR / len(cells)
    middle = disc(centre_of((REACH, REACH), size), size / 5, colours.DARK)
    stencil = _squares(cells, size, colours.PRESS) + middle
    stencil += spot_grid("stencil", cells.shape, size)
    size = cell_size(game.shape, _EDITOR, _EDITOR)
    shape = _squares(game.is_light, size, colours.WALL) + spot_grid("shape", game.shape, size)
    editors = titled(say("draw the rule"), stencil), titled(say("cut holes"), shape)
    return column(*editors, gap=20, align="middle").sized(_EDITOR, 340)


def _squares(filled: Any, size: float, colour: str) -> Picture:
    side, squares = 0.9 * size, []
    for (down, across), full in np.ndenumerate(filled):
        fill = colour if full else colours.FLOOR
        square = box(side, side, fill, stroke=colours.MUTED, thickness=1, corner=size / 8)
        squares.append(square.at(across * size, down * size))
    return overlay(squares)
