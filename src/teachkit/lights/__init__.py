"""Lights Out as A·x = b: games of any shape and rule, and the ways to solve them.

>>> game = Game.grid(3, 3)
>>> print(game.text(game.solve("000/010/000").best))
010
111
010

The textbook methods, which record their steps, are in `elimination`, `chasing` and `search`.
"""

from teachkit.lights.answer import Answer
from teachkit.lights.fibonacci import nullity
from teachkit.lights.game import Game
from teachkit.lights.rules import RULES, Stencil

__all__ = ["RULES", "Answer", "Game", "Stencil", "nullity"]
