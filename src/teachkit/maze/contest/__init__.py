"""Whole programs, from standard input to the number, that use nothing from teachkit."""

from teachkit.maze.contest import collect_program, escape_program

__all__ = ["collect_program", "escape_program"]
