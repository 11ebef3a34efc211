"""Lights Out with everything open to change: size, shape, rule, wrapping, states and target."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from teachkit.errors import InputError
from teachkit.figures.controls import Button, Choice, Control, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.layout import row
from teachkit.figures.lights.board_figure import named
from teachkit.figures.lights.rules import editors_picture, stencil_cells
from teachkit.figures.lights.solutions import Solutions
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot
from teachkit.language import later, say
from teachkit.lights import Game, Stencil

_RULES: dict[str, str | Stencil] = {
    later("plus"): "plus",
    later("block"): "block",
    later("ring"): "ring",
    later("diagonal"): "diagonal",
    later("row-column"): "row-column",
    later("square"): "square",
    later("checkerboard"): Stencil.drawn("10101/01010/10101/01010/10101"),
    later("three-arm"): Stencil.drawn("010/111/000"),
}
_DRAWN = later("your own")
_TARGETS = later("all off"), later("all on"), later("a picture")


@dataclass(frozen=True, kw_only=True)
class AnyGame(Solutions):
    height = 340  # leaves room for the second row of controls
    largest = 30  # the limit for any rule with more than two states

    def controls(self) -> Iterator[Control]:
        yield from self.size_sliders(8)
        rule = next((name for name, it in _RULES.items() if it == self.rule), _DRAWN)
        yield Choice(later("rule"), rule, [*_RULES, _DRAWN], self.with_rule)
        states = sorted({2, 3, 4, 5, 6, self.states})
        yield Choice(later("states"), self.states, states, lambda it: self.rewired(states=it))
        yield Switch(later("torus"), self.torus, lambda it: self.rewired(torus=it))
        wanted = set(self.game.light_vector(self.target).tolist())
        target = "all off" if wanted == {0} else "all on" if wanted == {1} else "a picture"
        yield Choice(later("target"), target, _TARGETS, self.with_target)
        yield Button(
            later("Swap with target"), lambda: self.changed(self.target, target=self.board)
        )
        yield from self.board_controls()

    def with_rule(self, name: str) -> Self:
        """A rule of your own starts as the pressed cell alone."""
        return self.rewired(rule=_RULES.get(name, Stencil.drawn("1")))

    def with_target(self, name: str) -> Self:
        target = self.game.board(int(name != "all off"))
        if name == "a picture":  # to begin with, the lights round the edge
            target[1:-1, 1:-1] = 0
        return self.changed(self.board, target=target)

    def clicked(self, spot: Spot) -> Self:
        if spot.name == "shape":
            is_light = self.game.is_light.copy()
            is_light[spot.cell] ^= True
            if not is_light.any():
                raise InputError(say("a game needs at least one light, so the last one stays"))
            return self.rewired(np.where(is_light, 0, -1))
        if spot.name == "stencil":
            cells = stencil_cells(self.game)  # the new rule is what the grid shows, and no more
            cells[spot.cell] ^= 1
            if not cells.any():
                raise InputError(say("a rule must change at least one cell, so the last one stays"))
            return self.rewired(rule=named(Stencil.drawn(cells), self.game.shape))
        return super().clicked(spot)

    def scene(self) -> Scene:
        scene, game = super().scene(), self.game
        note, rule = say("Click the small grids to change the game."), game.stencil
        drawn = say("A rule that you draw is only what the grid shows.")
        if rule and rule.must_fit:
            note = say("This rule has a button only where all of it fits.") + " " + drawn
        elif rule and len(set(rule.offsets)) > stencil_cells(game).sum():
            note = say("This rule reaches beyond the small grid.") + " " + drawn
        picture = row(editors_picture(game), scene.picture, gap=12)
        return replace(scene, picture=picture, notes={0: f"{note} {scene.note_at(0)}"})


class Sandbox(Explorer[AnyGame]):
    """Any game on a grid, with its rank and solutions. Read `game`, `board` and `target` back.

    >>> Sandbox(game=Game.grid(5, 5, "square"), board="11000/11000/00000/00000/00000")
    <picture: Exactly 1 solution. It takes 1 press.>
    """

    def __init__(self, board: Any = None, *, game: Game | None = None, target: Any = 0) -> None:
        super().__init__(AnyGame.starting_with(board, game, target))
