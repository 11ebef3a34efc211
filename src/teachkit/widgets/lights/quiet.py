"""Experiments with the null space: spans, bases and parity patterns."""

from typing import Any

from teachkit.draw import Scene, Spot
from teachkit.draw.lights.parity import hunt_scene
from teachkit.draw.lights.quiet import basis_scene, span_scene
from teachkit.lights import Game
from teachkit.widgets.explorer import Explorer
from teachkit.widgets.lights.board_editor import BoardEditor
from teachkit.widgets.saved_work import Puzzle


class Spans(Explorer):
    """Choose among six quiet patterns of 4×4, and see every sum of the chosen ones.

    >>> Spans("pq")
    <picture: 2 chosen, 4 in the span. Independent, but some quiet patterns are missing.>
    """

    remembers = ("_chosen",)

    def __init__(self, chosen: str = "pq") -> None:
        super().__init__()
        self._game = Game.grid(4, 4)
        p, q, s, v = map(self._game.press_board, self._game.null_space)
        self._patterns = {"p": p, "q": q, "r": p ^ q, "s": s, "u": p ^ q ^ s, "v": v}
        self._chosen = set(chosen) & set(self._patterns)
        self.button("Choose none", lambda: self._chosen.clear())
        self.start(348)

    def clicked(self, spot: Spot) -> None:
        self._chosen ^= {spot.name}

    def scene(self) -> Scene:
        return span_scene(self._game, self._patterns, sorted(self._chosen))


class FreeColumns(Explorer):
    """Read a basis of the null space from the reduced matrix, one free column at a time."""

    def __init__(self, rows: int = 2, columns: int = 3) -> None:
        super().__init__()
        self._rows = self.slider("rows", rows, 1, 5)
        self._columns = self.slider("columns", columns, 1, 5)
        self.start(356)

    def scene(self) -> Scene:
        return basis_scene(Game.grid(self._rows.value, self._columns.value))


class ParityHunt(BoardEditor):
    """Mark lights until every button changes an even number of them.

    >>> ParityHunt("100/000", marks="101/101")
    <picture: A proof: the marks cover 1 lit light, and every press keeps that count odd.>
    """

    remembers = ("_marks", "_marked_game")

    def __init__(self, board: Any = "100/000", *, marks: Any = 0) -> None:
        super().__init__(board, largest=12)
        self._marks = self.game.board(marks)
        self._marked_game = self.game
        self.size_sliders(6)
        self.button("Clear marks", lambda: self._marks.fill(0))
        self.controls["Undo board"] = self.button("Undo", self.undo)  # a released label
        self.board_text_box()
        self.start(294)

    def scrambled(self, game: Game, seed: int, target: Any) -> Any:
        """A lone corner light: a real scramble could always be solved."""
        board = game.board(0)
        board[game.lights[0]] = 1
        return board

    def changed(self) -> None:
        super().changed()
        if self.game is not self._marked_game:
            self._marks, self._marked_game = self.game.board(0), self.game

    def puzzle_data(self) -> Puzzle:
        return super().puzzle_data() | {"marks": self.game.text(self._marks)}

    def load_puzzle_data(self, data: Puzzle) -> None:
        super().load_puzzle_data(data)
        self._marks = self.game.board(data["marks"])

    def clicked(self, spot: Spot) -> None:
        if spot.name == "marks" and self.game.is_light[spot.cell]:
            self._marks[spot.cell] ^= 1
        else:
            super().clicked(spot)

    def scene(self) -> Scene:
        return hunt_scene(self.game, self.board, self._marks)
