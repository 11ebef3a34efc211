"""A board in play: the lights, a hint, and the score beside them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np

from teachkit.figures.controls import Button, Control, Slider, Switch
from teachkit.figures.explorer import Explorer
from teachkit.figures.figure import passing
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.board_figure import BoardFigure, Rows, rows_of
from teachkit.figures.lights.boards import (
    LIGHTS_LEGEND,
    PRESS_LEGEND,
    board_picture,
    press_mark,
    score,
)
from teachkit.figures.lights.presses import best_known, frame_legend, outcome, previews
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, cell_size, centre_of
from teachkit.language import later, say, say_as, say_n
from teachkit.lights import Answer, Game
from teachkit.maze import Cell

HEIGHT = 330
_KEYS = later(
    "Click a button, or Tab to the board for the arrow keys. U undoes, R resets and H hints."
)


@dataclass(frozen=True, kw_only=True)
class Playing(BoardFigure):
    wanted: int = 4  # the difficulty, which is kept while a smaller board holds the slider down
    resizable: bool = True
    edit_lights: bool = False
    hinting: bool = passing(False)

    height = HEIGHT + 8

    @property
    def first_answer(self) -> Answer:
        return _answer(self.game, self.lights, self.goal)

    @property
    def difficulty(self) -> int:
        """The fewest presses for the board as it was set or, failing that, for the next one."""
        first = self.first_answer
        return (first.best_is_known and first.minimum) or self._within_reach

    @property
    def _within_reach(self) -> int:
        return min(self.wanted, self.game.max_scramble or 1)

    def controls(self) -> Iterator[Control]:
        if self.resizable:
            yield from self.size_sliders(10)
        now, hardest = self.difficulty, self.game.max_scramble
        span = min(now, 1), max(now, hardest or 1)
        yield Slider(later("difficulty"), now, *span, self.as_hard_as, disabled=not hardest)
        yield self.scramble_button()
        yield Switch(later("edit lights"), self.edit_lights)
        yield Button(later("Hint"), lambda: self.but(hinting=True))
        yield Button(later("Reset"), lambda: self.but(pressed=()))
        yield self.text_box()

    def as_hard_as(self, presses: int) -> Self:
        return self.but(wanted=presses).scrambled()

    def dealt(self, seed: int) -> np.ndarray:
        hardest = self.game.max_scramble
        presses = None if hardest is None else min(self.wanted, hardest)
        return self.game.scramble(seed, presses=presses, target=self.target)

    def resized(self, rows: int, columns: int) -> Self:
        dark = self.rewired(np.zeros((rows, columns), dtype=int))
        return dark.but(wanted=self.wanted).scrambled()

    def changed(self, board: Any, *, target: Any = None) -> Self:
        """The next scramble is as hard as this board, since that is what the slider shows."""
        moved = super().changed(board, target=target)
        shown = moved.difficulty
        return moved if shown == moved._within_reach else moved.but(wanted=shown)

    def clicked(self, spot: Spot) -> Self:
        if self.edit_lights or not spot.cell:
            return super().clicked(spot)
        return self.after_press(spot.cell)

    def typed(self, key: str, spot: Spot | None) -> Self:
        if key.lower() == "h":
            return self.but(hinting=True)
        return self.but(pressed=()) if key.lower() == "r" else self

    def scene(self) -> Scene:
        game, board, first = self.game, self.board, self.first_answer
        now = _answer(game, rows_of(game, board), self.goal)
        hint, advice = _hint(now) if self.hinting else (None, say(self.remark))
        size = cell_size(game.shape, 480, HEIGHT, largest=110)
        picture = board_picture(board, size, game=game, name="board")
        if not self.edit_lights:
            picture += previews(game, size, "board")
        if hint:
            picture += press_mark(centre_of(hint, size), max(size, 24))
        scores = column(
            score(len(self.pressed), say("presses made")),
            score(_fewest(first), say("best possible")),
            score(_fewest(now), say("needed from here")),
            gap=18,
        )
        panels = [picture, scores.sized(190, 234)]
        if self.target.any():
            small = cell_size(game.shape, 160, 160)
            panels.append(titled(say("target"), board_picture(self.target, small, game=game)))
        usage = say("A click now changes one light alone.") if self.edit_lights else say(_KEYS)
        return Scene(
            row(*panels, gap=32, align="middle"),
            self._caption(first),
            legend=[
                *LIGHTS_LEGEND,
                frame_legend(later("would change")),
                (PRESS_LEGEND[0], later("hint")),
            ],
            notes={0: advice or usage},
        )

    def _caption(self, first: Answer) -> str:
        standing, made = outcome(self.game, self.board, self.target) + " ", len(self.pressed)
        if not first.solvable:
            return standing + say("No presses solve this board.")
        if not np.array_equal(self.board, self.target):
            if first.best_is_known and first.minimum:
                return standing + say_n(
                    "It can be done in {n:,} press.",
                    "It can be done in {n:,} presses.",
                    first.minimum,
                )
            return standing + say("It can be done.")
        if not made:
            return standing + say("Scramble, or edit the lights.")
        solved = say_n("Solved in {n:,} press.", "Solved in {n:,} presses.", made)
        if not first.best_is_known:
            return solved
        if made == first.minimum:
            return say_n(
                "Solved in {n:,} press, the best possible.",
                "Solved in {n:,} presses, the best possible.",
                made,
            )
        return solved + " " + say("The best possible is {n}.", n=first.minimum)


class Play(Explorer[Playing]):
    """Press buttons until the board matches the target.

    Without a board, the game is scrambled so that it takes `difficulty` presses at best.
    `resizable=False` leaves out the size sliders.

    >>> Play("010/111/010")
    <picture: 5 lights still on. It can be done in 1 press.>
    """

    def __init__(
        self,
        board: Any = None,
        *,
        game: Game | None = None,
        target: Any = 0,
        difficulty: int = 4,
        resizable: bool = True,
    ) -> None:
        first = Playing.starting_with(
            board, game, target, wanted=difficulty, resizable=bool(resizable)
        )
        super().__init__(first.scrambled() if board is None else first.changed(first.board))


@lru_cache(4)
def _answer(game: Game, lights: Rows, goal: Rows) -> Answer:
    return game.solve(np.maximum(lights, 0), np.maximum(goal, 0))


def _hint(answer: Answer) -> tuple[Cell | None, str]:
    """The next press of a shortest solution, and what to say of it."""
    presses = best_known(answer)
    if presses is None:
        return None, say("No hint: no presses solve this board. Edit the lights, or scramble.")
    if not presses.any():
        return None, say("No hint: there is nothing left to do.")
    cell, length = tuple(np.argwhere(presses)[0].tolist()), int(presses.sum())
    if answer.best_is_known:
        starts = say_n(
            "It starts a shortest solution from here, of {n:,} press.",
            "It starts a shortest solution from here, of {n:,} presses.",
            length,
        )
    else:
        starts = say_n(
            "It starts a solution of {n:,} press, which may not be the "
            "shortest: there are too many solutions to compare.",
            "It starts a solution of {n:,} presses, which may not be the "
            "shortest: there are too many solutions to compare.",
            length,
        )
    return cell, say("Press {cell}.", cell=cell) + " " + starts


def _fewest(answer: Answer) -> object:
    if not answer.solvable:
        return say("none")
    return answer.minimum if answer.best_is_known else say_as("as a score", "unknown")
