"""A game is a set of lights and a set of buttons, that is, a matrix."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from teachkit._text import Symbols
from teachkit.errors import InputError
from teachkit.language import later, say
from teachkit.lights import _difficulty, _graphs, _limits, rules
from teachkit.lights._fast.chasing import ChasedSystem, plus_effect
from teachkit.lights._fast.elimination import BitSystem
from teachkit.lights._fast.modular import ChasedModularSystem, ModularSystem
from teachkit.lights._fast.system import System
from teachkit.lights._fast.trits import TritSystem
from teachkit.lights._layout import Layout
from teachkit.lights._reader import read_board
from teachkit.lights.answer import Answer

PLUS = rules.Stencil(((-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)))


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """The wiring of a Lights Out puzzle. It holds no board, and never changes.

    Make one with `grid`, `outline`, `graph`, `from_buttons`, `from_matrix` or `merlin`.
    Pressing the buttons x adds `matrix @ x` to the lights, modulo `states`.

    >>> game = Game.grid(5, 5)
    >>> game.rank, game.nullity
    (23, 2)
    >>> game.solve(1)
    <Answer: 4 solutions>
    """

    _lights: Layout
    _buttons: Layout
    states: int
    stencil: rules.Stencil | None = None  # on a grid
    torus: bool = False
    edges: tuple[_graphs.Edge, ...] | None = None  # on a graph
    _listed: np.ndarray | None = None  # effects[button, light], where there is no stencil

    # Making a game

    @classmethod
    def grid(
        cls, rows: int, columns: int, rule: Any = "plus", *, states: int = 2, torus: bool = False
    ) -> "Game":
        """A rectangle. `rule` is a name in RULES, a size like "2x3", a drawing or a Stencil.

        >>> Game.grid(5, 5, "square")
        <Game: 5×5, 25 lights, 16 buttons, 2 states>
        """
        rows = _limits.whole_number(rows, "rows", 1)
        columns = _limits.whole_number(columns, "columns", 1)
        _limits.check_rectangle(rows, columns)
        return cls._on_cells(np.ones((rows, columns), dtype=bool), rule, states, torus)

    @classmethod
    def outline(
        cls,
        board: Any,
        rule: Any = "plus",
        *,
        states: int = 2,
        torus: bool = False,
        symbols: Symbols = None,
    ) -> "Game":
        """The game with this board's shape: _ is a hole, and any other cell is a light.

        >>> Game.outline("###/_#_/_#_").lights
        ((0, 0), (0, 1), (0, 2), (1, 1), (2, 1))
        """
        is_light = read_board(board, states=_limits.checked_states(states), symbols=symbols) >= 0
        if not is_light.any():
            raise InputError(say("a game needs at least one light, but every cell is a hole"))
        return cls._on_cells(is_light, rule, states, torus)

    @classmethod
    def _on_cells(cls, is_light: np.ndarray, rule: Any, states: int, torus: bool) -> "Game":
        states = _limits.checked_states(states)
        stencil = rules.stencil_for(rule, *is_light.shape)
        if _can_chase(is_light, stencil, torus):
            _limits.check_rectangle(is_light.shape[0], is_light.shape[1], states)
        else:
            _limits.check_cells(is_light.size, states)
        lights = Layout("light", is_light, ~is_light)
        buttons = Layout("button", rules.button_cells(is_light, stencil, torus), ~is_light)
        return cls(lights, buttons, states, stencil, bool(torus))

    @classmethod
    def graph(cls, edges: Any, *, nodes: Any = None, states: int = 2) -> "Game":
        """Pressing a node changes it and its neighbours.

        `edges` is a list of pairs, or a dict from node to neighbours; edges run both ways.
        `nodes` fixes the order, and may add nodes that have no edge.

        >>> Game.graph([("a", "b"), ("b", "c")]).solve("111").best
        array([0, 1, 0])
        """
        states = _limits.checked_states(states)
        labels, pairs = _graphs.read_graph(edges, nodes, states)
        changes = {node: {node} for node in labels}
        distinct = []
        for node, other in pairs:
            if other not in changes[node]:
                distinct.append((node, other))
                changes[node].add(other)
                changes[other].add(node)
        effects = _graphs.listed_effects(list(changes.values()), labels, states)
        lights, buttons = Layout.flat("light", labels), Layout.flat("button", labels)
        return cls(lights, buttons, states, edges=tuple(distinct), _listed=effects)

    @classmethod
    def from_buttons(cls, buttons: Any, *, lights: Any = None, states: int = 2) -> "Game":
        """Buttons listed one by one, each as the lights that it changes.

        A dict gives the buttons labels. `lights` is their number, or their labels in order.

        >>> Game.from_buttons([[0, 1], [1, 2]]).matrix
        array([[1, 0],
               [1, 1],
               [0, 1]])
        """
        states = _limits.checked_states(states)
        listed = _graphs.read_buttons(buttons)
        met = [light for changed in listed.values() for light in changed]
        labels = _graphs.light_labels(lights, met, states)
        effects = _graphs.listed_effects(list(listed.values()), labels, states)
        layouts = Layout.flat("light", labels), Layout.flat("button", tuple(listed))
        return cls(*layouts, states, _listed=effects)

    @classmethod
    def from_matrix(cls, matrix: Any, *, states: int = 2) -> "Game":
        """The game with this matrix[light, button]: any system of equations modulo `states`.

        >>> Game.from_matrix([[1, 2], [2, 1]], states=3).rank
        1
        """
        states = _limits.checked_states(states)
        entries = read_board(matrix, states=states)
        if entries.min() < 0:
            raise InputError(say("a matrix cannot have holes"))
        _limits.check_cells(max(entries.shape), states, later("{n:,} rows or columns are too many"))
        lights = Layout.flat("light", tuple(range(entries.shape[0])))
        buttons = Layout.flat("button", tuple(range(entries.shape[1])))
        return cls(lights, buttons, states, _listed=entries.T.astype(np.uint8, order="C"))

    @classmethod
    def merlin(cls) -> "Game":
        """Merlin's Magic Square. Its boards are flat, but may be written as 3×3.

        >>> Game.merlin().solve("000/000/000", target="111/101/111").count
        1
        """
        labels = tuple(range(9))
        layouts = Layout.flat("light", labels, (3, 3)), Layout.flat("button", labels, (3, 3))
        return cls(*layouts, 2, _listed=_graphs.listed_effects(_graphs.MERLIN, labels, 2))

    # Lights and buttons

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of a board: (rows, columns) on a grid, otherwise (lights,)."""
        return self._lights.used.shape

    @property
    def is_light(self) -> np.ndarray:
        """Board-shaped: True at each light, False at each hole."""
        return _limits.read_only(self._lights.used)

    @property
    def is_button(self) -> np.ndarray:
        """Board-shaped: True at each cell that can be pressed."""
        return _limits.read_only(self._buttons.used)

    @property
    def lights(self) -> tuple[Any, ...]:
        """The light of each row of the matrix: (row, column) on a grid, otherwise a label."""
        return self._lights.names

    @property
    def buttons(self) -> tuple[Any, ...]:
        """The button of each column of the matrix, named as the lights are."""
        return self._buttons.names

    # The algebra

    @cached_property
    def matrix(self) -> np.ndarray:
        """A, where A[light, button] is what one press of the button adds to the light."""
        return _limits.integer_table(self._effects.T)

    @property
    def rank(self) -> int:
        """The number of independent buttons. states ** rank boards are solvable."""
        if not self.has_rank:
            cause = (
                "rank and nullity need a prime number of states, not {states}; solve(board).count "
                "gives the number of solutions"
            )
            raise InputError(say(cause, states=self.states))
        return self._system.rank

    @property
    def has_rank(self) -> bool:
        """Rank and nullity have a meaning only if the number of states is a prime."""
        return _limits.is_prime(self.states)

    @property
    def quiet_orders(self) -> tuple[int, ...]:
        """For each row of `null_space`, how many of it add up to 0. With a prime, `states`."""
        return self._system.orders

    @property
    def nullity(self) -> int:
        """buttons − rank. A solvable board has states ** nullity solutions."""
        return self._buttons.count - self.rank

    @cached_property
    def null_space(self) -> np.ndarray:
        """A basis of the quiet patterns, one in each row: presses x with A·x = 0."""
        return _limits.integer_table(self._system.null_space)

    @cached_property
    def left_null_space(self) -> np.ndarray:
        """A basis of the y with y·A = 0, one in each row. No press changes y·lights."""
        return _limits.integer_table(self._system.left_null_space)

    def solve(self, lights: Any, target: Any = 0, *, symbols: Symbols = None) -> Answer:
        """Every way to turn `lights` into `target`: the x with A·x = target − lights."""
        wanted, now = (self.light_vector(each, symbols=symbols) for each in (target, lights))
        change = (wanted - now) % self.states
        return Answer(self._system, self._lights, self._buttons, change)

    @cached_property
    def _effects(self) -> np.ndarray:
        _limits.check_table(self._lights.count, self._buttons.count)
        if self.stencil is None:
            assert self._listed is not None
            return self._listed
        return rules.grid_effects(self.is_light, self.is_button, self.stencil, self.torus)

    @cached_property
    def _chased(self) -> bool:
        return _can_chase(self.is_light, self.stencil, self.torus)

    @cached_property
    def _system(self) -> System:
        if self._chased:
            rows, columns = self.shape
            if self.states == 2:
                return ChasedSystem(rows, columns)
            return ChasedModularSystem(rows, columns, self.states)
        if self.states == 2:
            return BitSystem(self._effects)
        if self.states == 3:
            return TritSystem(self._effects)
        return ModularSystem(self._effects.T, self.states)

    # Boards and vectors

    def board(self, lights: Any = 0, *, symbols: Symbols = None) -> np.ndarray:
        """A board in any form as a new array, with 0 at holes. board(1) is all on."""
        return self.light_board(self.light_vector(lights, symbols=symbols))

    def light_vector(self, lights: Any, *, symbols: Symbols = None) -> np.ndarray:
        """A board as a vector with an entry for each light."""
        return self._lights.vector(lights, self.states, symbols)

    def light_board(self, vector: Any) -> np.ndarray:
        """A vector with an entry for each light, as a board."""
        return self._lights.board(vector)

    def press_vector(self, presses: Any, *, symbols: Symbols = None) -> np.ndarray:
        """Board-shaped presses as a vector with an entry for each button."""
        return self._buttons.vector(presses, self.states, symbols)

    def press_board(self, vector: Any) -> np.ndarray:
        """A vector with an entry for each button, such as a quiet pattern, as a board."""
        return self._buttons.board(vector)

    def text(self, board: Any) -> str:
        """A board, or board-shaped presses, as text that every method accepts back."""
        are_presses = isinstance(board, np.ndarray) and board.shape == self.is_button.shape
        layout = (
            self._buttons if are_presses and self.is_button.shape != self.shape else self._lights
        )
        return layout.text(layout.vector(board, self.states))

    # Playing

    def press(self, lights: Any, button: Hashable) -> np.ndarray:
        """The board after one press. `button` is one of `buttons`; on a grid, also its number.

        >>> Game.grid(2, 3).press("000/000", (0, 1))
        array([[1, 1, 1],
               [0, 1, 0]])
        """
        presses = np.zeros(self._buttons.count, dtype=np.int64)
        presses[self._buttons.number(button)] = 1
        return self._after(lights, presses)

    def apply(self, lights: Any, presses: Any) -> np.ndarray:
        """The board after all of the board-shaped `presses`: lights + A·x."""
        return self._after(lights, self.press_vector(presses))

    def _after(self, lights: Any, presses: np.ndarray) -> np.ndarray:
        if self._chased:
            change = plus_effect(presses.reshape(self.shape)).ravel()
        else:
            pressed = np.flatnonzero(presses)
            change = np.einsum("b,bl->l", presses[pressed], self._effects[pressed])
        return self.light_board((self.light_vector(lights) + change) % self.states)

    def hint(self, lights: Any, target: Any = 0) -> Any:
        """The next button of a shortest solution; None if solved already, or unsolvable.

        >>> Game.grid(3, 3).hint("000/001/011")
        (2, 2)
        """
        best = self.solve(lights, target).best
        if best is None or not best.any():
            return None
        return self._buttons.name(int(np.flatnonzero(best[self.is_button])[0]))

    def scramble(
        self, seed: int | str | None = None, *, presses: int | None = None, target: Any = 0
    ) -> np.ndarray:
        """A random board that can reach `target`, in exactly `presses` at best if that is given.

        The same seed, a number or a name, always gives the same board.

        >>> game = Game.grid(5, 5)
        >>> game.solve(game.scramble("Ada", presses=12)).minimum
        12
        """
        solution = _difficulty.random_solution(self._system, seed, presses)
        return self._after(target, -solution % self.states)

    @cached_property
    def max_scramble(self) -> int | None:
        """`scramble` is sure to reach any `presses` up to this; None if it cannot aim at any."""
        if not self._system.can_compare:
            return None
        return int(_difficulty.hardest_found(self._system).sum())

    def fewest_presses_histogram(self) -> list[int]:
        """Entry k is the number of boards whose shortest solution has k presses.

        >>> Game.grid(4, 4).fewest_presses_histogram()
        [1, 16, 120, 560, 1387, 1440, 540, 32]
        """
        return _difficulty.histogram(self._system)

    def __repr__(self) -> str:
        parts = [f"{self._lights.count} lights", f"{self._buttons.count} buttons"]
        if self.stencil is not None:
            parts.insert(0, "{}×{}".format(*self.shape) + (" torus" if self.torus else ""))
        return f"<Game: {', '.join(parts)}, {self.states} states>"


def _can_chase(is_light: np.ndarray, stencil: rules.Stencil | None, torus: bool) -> bool:
    """Is this the plus rule on a plain rectangle?"""
    return stencil == PLUS and not torus and bool(is_light.all())
