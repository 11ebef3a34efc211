"""A board in play: the lights, a hint, and the score beside them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from teachkit.figures._old.controls import show_on
from teachkit.figures.layout import column, row, titled
from teachkit.figures.lights.board_editor import BoardEditor, Cell
from teachkit.figures.lights.boards import LIGHTS_LEGEND, PRESS_LEGEND, board_picture, press_mark
from teachkit.figures.lights.presses import changed_by, frame_legend, framed, outcome
from teachkit.figures.picture import Picture, overlay
from teachkit.figures.scene import Scene
from teachkit.figures.shapes import Spot, cell_size, centre_of, text
from teachkit.figures.words import counted
from teachkit.lights import Answer, Game

HEIGHT = 330
_MOST_PREVIEWS = 225  # buttons


def play_picture(
    game: Game,
    board: Any,
    target: Any,
    score: Mapping[str, object],
    *,
    hint: Cell | None = None,
    preview: bool = True,
) -> Picture:
    """With `preview`, pointing at a button frames the lights that it would change."""
    size = cell_size(game.shape, 480, HEIGHT, largest=110)
    picture = board_picture(board, size, game=game, name="board")
    if preview and len(game.buttons) <= _MOST_PREVIEWS:
        picture += overlay(
            framed(changed_by(game, number), size).when(Spot("board", button))
            for number, button in enumerate(game.buttons)
        )
    if hint is not None:
        picture += press_mark(centre_of(hint, size), max(size, 24))
    figures = [
        column(text(value, 34, bold=True), text(name), gap=0) for name, value in score.items()
    ]
    panels = [picture, column(*figures, gap=18).sized(190, 84 * len(figures) - 18)]
    if game.board(target).any():
        small = cell_size(game.shape, 160, 160)
        panels.append(titled("target", board_picture(target, small, game=game)))
    return row(*panels, gap=32, align="middle")


_KEYS = "Click a button, or use the arrow keys and Enter. U undoes, R resets and H hints."


class Play(BoardEditor):
    """Press buttons until the board matches the target.

    Without a board, the game is scrambled so that it takes `difficulty` presses at best.
    `resizable=False` leaves out the size sliders.

    >>> Play("010/111/010")
    <picture: 5 lights still on. It can be done in 1 press.>
    """

    remembers = ("_wanted",)

    def __init__(
        self,
        board: Any = None,
        *,
        game: Game | None = None,
        target: Any = 0,
        difficulty: int = 4,
        resizable: bool = True,
    ) -> None:
        super().__init__(board, game=game, target=target)
        self._hint: Cell | None = None
        self._advice = ""
        if resizable:
            self.size_sliders(10)
        self._wanted = difficulty  # kept while a smaller board holds the slider down
        self._difficulty = self.slider("difficulty", 1, 1, 1, then=self._set_difficulty)
        self.scramble_button()
        self._editing = self.switch("edit lights")
        self.button("Hint", self.hint)
        self.undo_button()
        self.button("Reset", self.reset)
        self.board_text_box()
        if board is None:
            self.scramble()
        self.changed()
        self.start(HEIGHT + 8)

    def hint(self) -> None:
        """Mark the next press of a shortest solution."""
        answer = self._answer(self.board)
        presses = answer.best if answer.best_is_known else answer.solution
        if presses is None:
            self._advice = "No hint: no presses solve this board. Edit the lights, or scramble."
        elif not presses.any():
            self._advice = "No hint: there is nothing left to do."
        else:
            row, column = np.argwhere(presses)[0].tolist()
            self._hint = (row, column)
            length = counted(int(presses.sum()), "press")
            self._advice = f"Press {self._hint}. It starts a " + (
                f"shortest solution from here, of {length}."
                if answer.best_is_known
                else f"solution of {length}, which may not be the shortest: "
                "there are too many solutions to compare."
            )

    def reset(self) -> None:
        """Go back to the board as it was before the first press."""
        if self.pressed:
            self.change(self._start())

    def scrambled(self, game: Game, seed: int, target: np.ndarray) -> np.ndarray:
        hardest = game.max_scramble
        presses = None if hardest is None else min(self._wanted, hardest)
        return game.scramble(seed, presses=presses, target=target)

    def changed(self) -> None:
        super().changed()
        self._hint, self._advice = None, ""
        hardest = self.game.max_scramble
        self._difficulty.disabled = not hardest
        self._difficulty.max = hardest or 1
        first = self._answer(self._start())
        shown = min(self._wanted, hardest or 1)
        if first.best_is_known and first.minimum and first.minimum != shown:
            shown = self._wanted = first.minimum
        show_on(self._difficulty, shown)

    def clicked(self, spot: Spot) -> None:
        if self._editing.value:
            super().clicked(spot)
        elif spot.cell and self.game.is_button[spot.cell]:
            self.press(spot.cell)
        else:
            self._advice = f"There is no button at {spot.cell}."

    def typed(self, key: str, spot: Spot | None) -> None:
        if key.lower() == "h":
            self.hint()
        elif key.lower() == "r":
            self.reset()
        else:
            super().typed(key, spot)

    def scene(self) -> Scene:
        first, now = self._answer(self._start()), self._answer(self.board)
        score = {
            "presses made": len(self.pressed),
            "best possible": _fewest(first),
            "needed from here": _fewest(now),
        }
        editing = self._editing.value
        legend = [*LIGHTS_LEGEND, frame_legend("would change"), (PRESS_LEGEND[0], "hint")]
        usage = "A click now changes one light alone." if editing else _KEYS
        return Scene(
            play_picture(
                self.game, self.board, self.target, score, hint=self._hint, preview=not editing
            ),
            self._caption(first),
            legend=legend,
            notes={0: self._advice or usage},
        )

    def _caption(self, first: Answer) -> str:
        standing = outcome(self.game, self.board, self.target).capitalize()
        made = len(self.pressed)
        if not first.solvable:
            return f"{standing}. No presses solve this board."
        if not np.array_equal(self.board, self.target):
            if first.best_is_known and first.minimum:
                return f"{standing}. It can be done in {counted(first.minimum, 'press')}."
            return f"{standing}. It can be done."
        if not made:
            return f"{standing}. Scramble, or edit the lights."
        if not first.best_is_known:
            return f"Solved in {counted(made, 'press')}."
        if made == first.minimum:
            return f"Solved in {counted(made, 'press')}, the best possible."
        return f"Solved in {counted(made, 'press')}. The best possible is {first.minimum}."

    def _set_difficulty(self) -> None:
        self._wanted = self._difficulty.value
        self.scramble()

    def _answer(self, board: np.ndarray) -> Answer:
        return self.game.solve(board, self.target)


def _fewest(answer: Answer) -> object:
    if not answer.solvable:
        return "none"
    return answer.minimum if answer.best_is_known else "unknown"
