"""Lights Out with everything open to change: size, shape, rule, wrapping, states and target."""

from dataclasses import replace
from typing import Any

import numpy as np

from teachkit.errors import InputError
from teachkit.figures.layout import row
from teachkit.figures.lights.board_editor import Cell
from teachkit.figures.lights.rules import REACH, editors_picture
from teachkit.figures.lights.solutions import SolutionSets
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot
from teachkit.lights import RULES, Game, Stencil
from teachkit.lights.rules import stencil_for

_RULES = {name: name for name in RULES} | {
    "checkerboard": "10101/01010/10101/01010/10101",
    "three-arm": "010/111/000",
}
_DRAWN = "your own"
_TARGETS = ("all off", "all on", "a picture")


class Sandbox(SolutionSets):
    """Any game on a grid, with its rank and solutions. Read `game`, `board` and `target` back.

    >>> Sandbox(game=Game.grid(5, 5, "square"), board="11000/11000/00000/00000/00000")
    <picture: Exactly 1 solution. It takes 1 press.>
    """

    def make_controls(self) -> None:
        self._largest = 30  # the limit for any rule with more than two states
        self._check_size(self.game.shape)
        self.size_sliders(8)
        self._rule = self.choice("rule", [*_RULES, _DRAWN], then=self._choose_rule)
        states = sorted({2, 3, 4, 5, 6, self.game.states})
        self._states = self.choice("states", states, then=self._keep_rule)
        self._torus = self.switch("torus", then=self._keep_rule)
        self._goal = self.choice("target", _TARGETS, then=self._choose_target)
        self.button("Swap with target", self.swap)
        self.scramble_button()
        self.button("All on", lambda: self.change(1))
        self.clear_button()
        self.undo_button()
        self.board_text_box()
        self.changed()

    def start(self, height: int = 380) -> None:
        super().start(min(height, 340))  # leaves room for the second row of controls

    def swap(self) -> None:
        """Exchange the board and the target, so that the target can be drawn."""
        self.change(self.target, target=self.board)

    def toggle_hole(self, cell: Cell) -> None:
        """Cut a hole, or fill one with a light that is off."""
        is_light = self.game.is_light.copy()
        is_light[cell] = not is_light[cell]
        if not is_light.any():
            raise InputError("a game needs at least one light, so the last one stays")
        self._rewire(self.game_for(_outline(is_light)))

    def toggle_stencil(self, cell: Cell) -> None:
        """Add a cell to the 5×5 stencil, or take one out."""
        stencil = self.game.stencil or Stencil(())
        offsets = set(stencil.offsets) ^ {(cell[0] - REACH, cell[1] - REACH)}
        if not offsets:
            raise InputError("a rule must change at least one cell, so the last one stays")
        stencil = replace(stencil, offsets=tuple(sorted(offsets)))
        self._rewire(self._game_on(_outline(self.game.is_light), stencil))

    def game_for(self, outline: Any) -> Game:
        return self._game_on(outline, _RULES.get(self._rule.value, self.game.stencil))

    def changed(self) -> None:
        super().changed()
        game = self.game
        names = [name for name in _RULES if stencil_for(_RULES[name], *game.shape) == game.stencil]
        if self._rule.value not in names:  # on a tiny board, two names can mean one stencil
            self._rule.value = names[0] if names else _DRAWN
        self._states.value, self._torus.value = game.states, game.torus
        wanted = set(game.light_vector(self.target).tolist())
        self._goal.value = (
            "all off" if wanted == {0} else "all on" if wanted == {1} else "a picture"
        )

    def clicked(self, spot: Spot) -> None:
        if spot.name == "shape" and spot.cell:
            self.toggle_hole(spot.cell)
        elif spot.name == "stencil" and spot.cell:
            self.toggle_stencil(spot.cell)
        else:
            super().clicked(spot)

    def scene(self) -> Scene:
        scene = super().scene()
        picture = row(editors_picture(self.game), scene.picture, gap=12)
        note = "Click the small grids to change the game. " + scene.note_at(0)
        return replace(scene, picture=picture, notes={0: note})

    def _game_on(self, outline: Any, rule: Any) -> Game:
        return Game.outline(outline, rule, states=self._states.value, torus=self._torus.value)

    def _choose_rule(self) -> None:
        """A rule of your own starts as the pressed cell alone."""
        rule = _RULES.get(self._rule.value, "1")
        self._rewire(self._game_on(_outline(self.game.is_light), rule))

    def _keep_rule(self) -> None:
        self._rewire(self.game_for(_outline(self.game.is_light)))

    def _choose_target(self) -> None:
        if self._goal.value == "a picture":
            self.change(self.board, target=_frame(self.game))
        else:
            self.change(self.board, target=_TARGETS.index(self._goal.value))

    def _rewire(self, game: Game) -> None:
        """Keep the lights and the target, as far as the new game has room for them."""
        target = 1 if self._goal.value == "all on" else self.target * game.is_light % game.states
        self.change(self.board * game.is_light % game.states, game=game, target=target)


def _outline(is_light: np.ndarray) -> np.ndarray:
    return np.ma.array(np.zeros(is_light.shape, dtype=int), mask=~is_light)


def _frame(game: Game) -> np.ndarray:
    """A first picture: the lights round the edge."""
    frame = game.board(1)
    frame[1:-1, 1:-1] = 0
    return frame
