"""Live pictures. Each lesson's widgets have a module of their own, built on these two classes."""

from teachkit.widgets.explorer import Explorer
from teachkit.widgets.player import Player

__all__ = ["Explorer", "Player"]
