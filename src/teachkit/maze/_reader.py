"""Read a maze from text or lists, and check that it is one."""

import re
import string

from teachkit._text import Form, Symbols, at, split_grid, unknown
from teachkit.errors import InputError
from teachkit.language import later, say

MAX_CELLS = 1_000_000
MAX_ROBOTS = 4

_CELLS = frozenset("#.@" + string.ascii_letters)
_PLAIN = re.compile(r"[#.@A-Za-z\n]+")
_EXPECTED = later("a cell is '#' (wall), '.' (floor), '@' (robot) or one Latin letter")


def read_maze(source: object, symbols: Symbols = None, needs_goal: bool = True) -> tuple[str, ...]:
    """Return the rows of a maze given as text, a list of rows or a list of lists of cells.

    The rows are equally long. They hold one to four robots `@`, or else one start `S`
    with somewhere to go: a target `T`, or a key to collect.

    >>> read_maze("S . a / # A T")
    ('S.a', '#AT')
    """
    rows = read_cells(source, symbols)
    cells = "".join(rows)
    _check_walkers(cells, width=len(rows[0]))
    if needs_goal and not re.search("[@Ta-z]", cells):
        raise InputError(say("the maze has no target: mark it with a capital 'T'"))
    return rows


def read_cells(source: object, symbols: Symbols = None) -> tuple[str, ...]:
    """The rows of a maze that may be unfinished."""
    if isinstance(source, str) and len(source) <= MAX_CELLS and not symbols:
        lines = source.splitlines()  # the quick, common case: nothing but the cells
        if "#" in source and _PLAIN.fullmatch(source) and len(set(map(len, lines))) == 1:
            return tuple(lines)
    rows = split_grid(source, maze_form(), symbols)
    return tuple(row if isinstance(row, str) else "".join(row) for row in rows)


def maze_form() -> Form:
    advice = later("write '.' for floor")
    return Form(MAX_CELLS, MAX_CELLS, True, advice, _fault, _has_start)


def _has_start(cells: str) -> bool:
    return cells.count("S") == 1 or "@" in cells


def _fault(token: str) -> str | None:
    return None if token in _CELLS else unknown(token, _EXPECTED)


def _check_walkers(cells: str, width: int) -> None:
    def place(symbol: str, number: int) -> tuple[int, int]:
        return divmod([it.start() for it in re.finditer(symbol, cells)][number], width)

    robots = cells.count("@")
    if robots > MAX_ROBOTS:
        cause = "one robot too many: a maze has at most {most}, and this has {n}"
        raise at(*place("@", MAX_ROBOTS), say(cause, most=MAX_ROBOTS, n=robots))
    if robots:
        return
    if "S" not in cells:
        cause = "the maze has no start: mark it with a capital 'S', or a robot with '@'"
        raise InputError(say(cause))
    if cells.count("S") > 1:
        r, c = place("S", 0)
        cause = "a second start 'S', after the one at row {r}, column {c}: keep one"
        raise at(*place("S", 1), say(cause, r=r, c=c))
