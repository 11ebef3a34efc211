"""All the boards of a tiny game."""

from typing import Any

from teachkit.draw import Scene
from teachkit.draw.lights.board_space import doubling_scene, search_scene
from teachkit.lights import Game
from teachkit.widgets.explorer import Explorer
from teachkit.widgets.lights.board_editor import BoardEditor


class BoardSearch(BoardEditor):
    """Breadth-first search from a board of up to 3×3, with every board that it meets."""

    def __init__(self, board: Any = "110/001/011") -> None:
        super().__init__(board, largest=3)
        self.size_sliders(3)
        self.scramble_button()
        self.undo_button()
        self.board_text_box()
        self.start(330)

    def scene(self) -> Scene:
        return search_scene(self.game, self.board)


class ReachableBoards(Explorer):
    """Allow the buttons one by one, and see which boards they can make."""

    def __init__(self, rows: int = 2, columns: int = 3) -> None:
        super().__init__()
        self._rows = self.slider("rows", rows, 1, 2)
        self._columns = self.slider("columns", columns, 1, 4)
        self.start(300)

    def scene(self) -> Scene:
        return doubling_scene(Game.grid(self._rows.value, self._columns.value))
