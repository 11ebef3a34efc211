"""A question on paper, as plain data. The key shows each answer, and the exam leaves it empty."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    given: int = 0  # the columns, from the left, that the exam prints
    started: int = 0  # the rows, from the top, that the exam prints whole
    height: int = 0  # the exam's rows, where the true number would give an answer away
    wide: Sequence[int] = ()  # the columns that need room for a list


class Matrix(NamedTuple):
    name: str  # maths, to stand before an equals sign; or nothing
    rows: Sequence[Sequence[int]]
    bar: int = 0  # a line is ruled after this many columns
    after: Sequence[str] = ()  # the row operations that led to it


class Matrices(NamedTuple):
    each: Sequence[Matrix]
    height: int = 0  # the empty grids on the exam


class Part(NamedTuple):
    task: str
    marks: int
    scheme: str  # how to give those marks
    answer: Table | Matrices | str
    lines: int = 1  # the room that the exam leaves for an answer in words
