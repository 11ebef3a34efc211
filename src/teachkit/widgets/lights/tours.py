"""Be the lamplighter, and race the fewest presses against the cheapest tour."""

from itertools import count
from typing import Any

from teachkit.draw import Scene, Spot
from teachkit.draw.lights.tours import (
    HEIGHT,
    LEGEND,
    MOST_MOVES,
    by_hand_picture,
    no_race_scene,
    race_scene,
    standing,
)
from teachkit.errors import InputError, TooLarge
from teachkit.lights import Game, cheapest_tour
from teachkit.lights.lamplighter import Tour, Town
from teachkit.widgets.lights.board_editor import BoardEditor

_WORK = 250_000  # states × cells in one search: under a second
_LARGEST = 12  # side of a pasted board
_TRIES = 300  # boards that one look for an upset tries
_KEYS = {"ArrowUp": "U", "ArrowDown": "D", "ArrowLeft": "L", "ArrowRight": "R", "p": "P", "P": "P"}
_HELP = "Click a cell to walk there, and click the robot to press. Or use the arrow keys and P."


class Lamplighter(BoardEditor):
    """Walk the robot and press buttons by hand. `moves` holds the letters so far.

    >>> Lamplighter("011")
    <picture: 2 lights on. The cheapest tour costs 3.>
    """

    hears_arrows = True
    remembers = ("moves",)
    moves: str

    def __init__(self, board: Any = None, *, game: Game | None = None) -> None:
        super().__init__(board, game=game, largest=_LARGEST)
        self.size_sliders(5, least=2)
        self.button("Press", lambda: self.move("P"))
        self.undo_button()
        self.button("Reset", self._reset)
        self.scramble_button()
        self.board_text_box()
        self.changed()
        self.start(HEIGHT)

    def move(self, letters: str) -> None:
        """Make these moves, unless one of them cannot be made."""
        self._remark = ""
        if len(self.moves + letters) > MOST_MOVES:
            self._remark = f"The robot is worn out after {MOST_MOVES} moves. Undo or reset."
            return
        try:
            list(self.town.replay(self.moves + letters))
        except InputError:
            self._remark = "There is no button here." if letters == "P" else "That way is closed."
        else:
            with self._undo_step():
                self.moves += letters

    def after_undo(self, before: dict[str, Any]) -> None:
        self._remark = ""
        super().after_undo(before)

    def _reset(self) -> None:
        self.moves = self._remark = ""

    def _text(self) -> str:
        *_, (_, lit) = self.town.replay(self.moves)
        lights = [lit & bit > 0 for bit in self.town.bit.values()]
        return self.game.text(self.game.light_board(lights))

    def changed(self) -> None:
        super().changed()
        self.town = Town(self.board, game=self.game)
        self.moves = self._remark = ""
        try:
            best = cheapest_tour(self.town, budget=_budget(self.town))
            self._best = "none" if best is None else str(best.cost)
        except TooLarge:
            self._best = "unknown"

    def clicked(self, spot: Spot) -> None:
        *_, (cell, _) = self.town.replay(self.moves)
        walks = self.town.walks_from(cell)
        if spot.cell in walks:
            self.move(walks[spot.cell] or "P")

    def typed(self, key: str, spot: Spot | None) -> None:
        if key in _KEYS:
            self.move(_KEYS[key])
        elif key.lower() == "r":
            self._reset()
        else:
            super().typed(key, spot)

    def scene(self) -> Scene:
        return Scene(
            by_hand_picture(self.town, self.moves, self._best),
            self._caption(),
            legend=LEGEND,
            notes={0: self._remark or _HELP},
        )

    def _caption(self) -> str:
        *_, (cell, lit) = self.town.replay(self.moves)
        now = standing((cell, lit)).capitalize()
        if self._best == "none":
            return f"{now}. No tour clears this board."
        if self._best == "unknown":
            return f"{now}. This board is too large to find its cheapest tour here."
        if not lit and str(len(self.moves)) == self._best:
            return f"{now} for {self._best}, the cheapest possible."
        paid = "" if lit else f" for {len(self.moves)}"
        return f"{now}{paid}. The cheapest tour costs {self._best}."


class TourRace(BoardEditor):
    """A board to edit. The best tour with the fewest presses races the cheapest tour of all.

    >>> TourRace("0000/1101/0110/0111")
    <picture: The fewest presses, 4, cost 13. The cheapest tour has 6 presses and costs 11.>
    """

    def __init__(self, board: Any = None, *, game: Game | None = None) -> None:
        super().__init__(board, game=game, largest=_LARGEST)
        self._upsets = count(1)
        self.size_sliders(5, least=2)
        self.scramble_button()
        self.button("Find an upset", self.find_upset)
        self.clear_button()
        self.undo_button()
        self.board_text_box()
        self.start(HEIGHT + 8)

    def find_upset(self) -> None:
        """Scramble until the fewest presses are not the cheapest."""
        if not self.game.nullity:
            raise InputError("no upset: each board of this game has one solution. Try 4×4 or 5×5")
        states = 0
        for _ in range(_TRIES):
            town = Town(self.game.scramble(next(self._upsets)), game=self.game)
            try:
                tours = _both_tours(town)
            except TooLarge:
                break
            if tours and tours[1].cost < tours[0].cost:
                self.change(town.board)
                return
            states += tours[1].states if tours else 0
            if states > 2 * _budget(town):
                break
        raise InputError("no upset among the boards just tried. Press again, or try 4×4")

    def scene(self) -> Scene:
        town = Town(self.board, game=self.game)
        try:
            tours = _both_tours(town)
        except TooLarge:
            advice = (
                "Use a board that takes fewer presses, or run "
                "cheapest_tour(Town(board)) in a cell, where the budget is larger."
            )
            return no_race_scene(town, "Too many tours to compare in this picture.", advice)
        if tours:
            return race_scene(town, *tours)
        witness = self.game.solve(self.board).witness
        if witness is None:
            reason = "Every solution needs a button that is cut off from the robot by holes."
        else:
            reason = (
                "A·x = b has no solution. Every press changes an even number of the lights under "
                "the diamonds, and an odd number of them are on. Change more lights, or scramble."
            )
        return no_race_scene(town, "No tour clears this board.", reason, witness)


def _budget(town: Town) -> int:
    """Each state takes longer on a larger board, so allow fewer."""
    return _WORK // max(len(town.bit), 25)


def _both_tours(town: Town) -> tuple[Tour, Tour] | None:
    """The best tour with the fewest presses, and the best of all."""
    fewest = cheapest = cheapest_tour(town, budget=_budget(town))
    if cheapest and town.game.nullity:
        fewest = cheapest_tour(town, fewest_presses=True, budget=_budget(town))
    return (fewest, cheapest) if fewest and cheapest else None
