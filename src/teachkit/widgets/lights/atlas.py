"""The plus rule at every size."""

from teachkit.draw import Scene, Spot
from teachkit.draw.lights.atlas import (
    ALL_ON_HEIGHT,
    ATLAS_HEIGHT,
    all_on_scene,
    atlas_scene,
    size_in_words,
)
from teachkit.widgets.explorer import Explorer

_LARGEST = 200


class Atlas(Explorer):
    """A map of the nullity of every rectangle. A click on a size shows its quiet patterns.

    >>> Atlas(4, 4)
    <picture: 4×4 has nullity 4: 1 board in 16 is solvable.>
    """

    def __init__(self, rows: int = 5, columns: int = 5, *, up_to: int = 20) -> None:
        super().__init__()
        up_to = max(up_to, rows, columns)
        self._up_to = self.slider("map up to", up_to, 10, _LARGEST, by=10, then=self._zoomed)
        self._rows = self.slider("rows", rows, 1, self._up_to.value)
        self._columns = self.slider("columns", columns, 1, self._up_to.value)
        self.start(ATLAS_HEIGHT + 8)

    def clicked(self, spot: Spot) -> None:
        if spot.cell:
            self._rows.value, self._columns.value = spot.cell[0] + 1, spot.cell[1] + 1

    def tip(self, spot: Spot) -> str:
        return size_in_words(spot.cell[0] + 1, spot.cell[1] + 1) if spot.cell else ""

    def scene(self) -> Scene:
        return atlas_scene(self._up_to.value, self._rows.value, self._columns.value)

    def _zoomed(self) -> None:
        self._rows.max = self._columns.max = self._up_to.value


class AllOn(Explorer):
    """The presses that clear a fully lit square, at any size up to 200×200."""

    def __init__(self, size: int = _LARGEST) -> None:
        super().__init__()
        self._size = self.slider("size", size, 1, _LARGEST)
        self.button("One smaller", lambda: self._grow(-1))
        self.button("One larger", lambda: self._grow(1))
        self.start(ALL_ON_HEIGHT + 8)

    def scene(self) -> Scene:
        return all_on_scene(self._size.value)

    def _grow(self, by: int) -> None:
        self._size.value += by
