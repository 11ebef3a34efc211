"""Lights Out as A·x = b: games of any shape and rule, and the ways to solve them.

>>> game = Game.grid(3, 3)
>>> print(game.text(game.solve("000/010/000").best))
010
111
010

The textbook methods record their steps: `search_boards`, `eliminate` and `chase`. A `Town` is a
board on which a robot must walk to the buttons.
"""

from teachkit.lights._fast.tours import cheapest_tour
from teachkit.lights.answer import Answer
from teachkit.lights.bfs import board_layers, layer_counts, search_boards
from teachkit.lights.chasing import (
    Chase,
    chase,
    chase_matrix,
    first_row_for,
    first_row_table,
    press_row,
    solve_by_chasing,
)
from teachkit.lights.diagonal import diagonal_form
from teachkit.lights.elimination import (
    Elimination,
    Step,
    eliminate,
    null_space,
    reduce_rows,
    shortest_solution,
    solve,
    witness,
)
from teachkit.lights.fibonacci import nullity
from teachkit.lights.game import Game
from teachkit.lights.lamplighter import (
    at_least,
    next_stops,
    tour_by_algebra,
    tour_by_search,
    tour_through,
)
from teachkit.lights.rules import RULES, Stencil
from teachkit.lights.town import Tour, Town, next_states

__all__ = [
    "Answer", "Chase", "Elimination", "Game", "RULES", "Stencil", "Step", "Tour", "Town",
    "at_least", "board_layers", "chase", "chase_matrix", "cheapest_tour", "diagonal_form",
    "eliminate", "first_row_for", "first_row_table", "layer_counts", "next_states", "next_stops",
    "null_space", "nullity", "press_row", "reduce_rows", "search_boards", "shortest_solution",
    "solve", "solve_by_chasing", "tour_by_algebra", "tour_by_search", "tour_through", "witness",
]  # fmt: skip
