"""Homework for each lesson: a puzzle of the student's own, a function, and a short argument.

`teachkit assign` makes the sheets, and a sheet checks itself with `Sheet`.
"""

from teachkit.exercises.homework.sheet import Sheet

__all__ = ["Sheet"]
