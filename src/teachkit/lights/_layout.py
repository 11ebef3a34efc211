"""Where a game's lights, or its buttons, lie: the link between boards and vectors."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from teachkit._text import Symbols
from teachkit.errors import InputError
from teachkit.language import later, say
from teachkit.lights._reader import HOLE, read_board


@dataclass(frozen=True, eq=False)
class Layout:
    """The places of an array that are in use, numbered in reading order."""

    noun: str  # "light" or "button"
    used: np.ndarray  # bool; 2-D on a grid, otherwise flat
    holes: np.ndarray  # bool, of the same shape
    labels: tuple[Hashable, ...] = ()  # the names, when flat
    drawn_as: tuple[int, int] | None = None  # a flat layout may also be written in this shape

    @classmethod
    def flat(
        cls, noun: str, labels: tuple[Hashable, ...], drawn_as: tuple[int, int] | None = None
    ) -> "Layout":
        """One place for each label."""
        used = np.ones(len(labels), dtype=bool)
        return cls(noun, used, ~used, labels, drawn_as)

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.used))

    @cached_property
    def names(self) -> tuple[Any, ...]:
        """The name of each place: (row, column) on a grid, otherwise its label."""
        if self.used.ndim == 1:
            return self.labels
        return tuple((row, column) for row, column in np.argwhere(self.used).tolist())

    def name(self, number: int) -> Any:
        """One of `names`, without listing the millions of a large grid."""
        if self.used.ndim == 1:
            return self.labels[number]
        return divmod(int(np.flatnonzero(self.used)[number]), self.used.shape[1])

    def number(self, name: Any) -> int:
        """The number of the place with this name. On a grid, a number stands for itself."""
        if self.used.ndim == 1:
            if name in self.labels:
                return self.labels.index(name)
        elif isinstance(name, int | np.integer):
            if 0 <= name < self.count:
                return int(name)
        elif np.shape(name) == (2,) and np.asarray(name).dtype.kind in "iu":
            (row, column), (height, width) = map(int, name), self.used.shape
            if 0 <= row < height and 0 <= column < width and self.used[row, column]:
                return int(np.count_nonzero(self.used.ravel()[: row * width + column]))
        if self.noun == "light":
            raise InputError(say("this game has no light {name!r}", name=name))
        raise InputError(say("this game has no button {name!r}", name=name))

    def board(self, vector: Any) -> np.ndarray:
        """A vector laid out as a board, with 0 in the unused places."""
        values = np.asarray(vector)
        if values.shape != (self.count,):
            raise InputError(f"{self._expected()}; " + say("got shape {shape}", shape=values.shape))
        board = np.zeros(self.used.shape, dtype=np.int64)
        board[self.used] = values
        return board

    def vector(self, source: Any, states: int, symbols: Symbols = None) -> np.ndarray:
        """A board in any form, checked and flattened. A lone number fills the board."""
        if isinstance(source, int | np.integer | np.bool_):
            if not 0 <= source < states:
                cause = "expected a state from 0 to {top}, but got {source}"
                raise InputError(say(cause, top=states - 1, source=source))
            return np.full(self.count, source, dtype=np.int64)
        if isinstance(source, np.ndarray) and self.holes.any():
            if np.array_equal(np.asarray(source) == HOLE, self.holes):  # read once already
                source = np.ma.array(source, mask=self.holes)
        cells = read_board(source, states=states, symbols=symbols, known=True)
        is_one_list = isinstance(source, str) and source.count("[") == 1 and ";" not in source
        if is_one_list and cells.size == self.used.size == self.used.shape[-1]:
            cells = cells.reshape(1, -1)  # a vector that numpy wrapped into equal lines
        cells = self._shaped(cells)
        marked = cells < 0
        if marked.any():  # a board that marks no holes just has 0 there
            _refuse(
                marked & ~self.holes,
                later("cell {cell} is a hole on the board, but not in this game"),
            )
            _refuse(
                self.holes & ~marked,
                later("cell {cell} is a hole in this game, but not on the board"),
            )
        if self.count < self.used.size:
            cause = "cell {cell} is set, but this game has no button there"
            if self.noun == "light":
                cause = "cell {cell} is set, but this game has no light there"
            _refuse((cells > 0) & ~self.used, cause)
        return cells[self.used].astype(np.int64, copy=False)

    def _shaped(self, cells: np.ndarray) -> np.ndarray:
        got = "{}×{}".format(*cells.shape)
        if self.used.ndim == 1:
            if cells.shape in ((1, self.count), (self.count, 1), self.drawn_as):
                return cells.ravel()
            raise InputError(f"{self._expected()}; " + say("got a {got} board", got=got))
        if cells.shape != self.used.shape:
            wanted = "{}×{}".format(*self.used.shape)
            cause = "expected a {wanted} board, but got a {got} board"
            raise InputError(say(cause, wanted=wanted, got=got))
        return cells

    def _expected(self) -> str:
        if self.noun == "light":
            return say("expected {n} values, one for each light", n=self.count)
        return say("expected {n} values, one for each button", n=self.count)

    def text(self, vector: np.ndarray) -> str:
        """A line for each row and a digit for each cell, with _ for a hole."""
        symbols = np.arange(vector.max(initial=0) + 1).astype("U2")[self.board(vector)]
        symbols[self.holes] = "_"
        rows = np.atleast_2d(symbols.reshape(self.drawn_as or symbols.shape))
        if vector.max(initial=0) <= 9:
            return "\n".join("".join(row) for row in rows.tolist())
        lists = ",\n ".join(f"[{', '.join(row)}]" for row in rows.tolist())  # 10 is one cell
        return f"[{lists.replace('_', 'None')}]"


def _refuse(wrong: np.ndarray, cause: str) -> None:
    if wrong.any():
        cell = tuple(np.argwhere(np.atleast_2d(wrong))[0].tolist())
        raise InputError(say(cause, cell=cell))
