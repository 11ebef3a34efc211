"""Split a grid, as people type, paste or save it, into rows of cells.

The maze reader and the board reader share this, and each then says what a cell means.
A form that could be read in two ways is refused with its row, column and cause.
"""

from itertools import groupby

from teachkit._text.cases import split_cases
from teachkit._text.form import Form, Row, Symbols, at, unknown
from teachkit._text.rows import MAX_CHARACTERS, one_grid, plain_lines
from teachkit._text.symbols import checked
from teachkit._text.titles import cells_of, is_title
from teachkit.errors import InputError, TooLarge
from teachkit.language import say, say_n

__all__ = ["MAX_CHARACTERS", "Form", "Row", "at", "split_cases", "split_grid", "unknown"]

_SECOND_LOOK = 200_000  # characters of a refused text, in which to look for several puzzles


def split_grid(source: object, form: Form, symbols: Symbols = None) -> list[Row]:
    """Return the rows of a grid: at least one, all equally long, and every cell valid.

    >>> anything = Form(9, 3, header=True, advice="", fault=lambda token: None)
    >>> split_grid("2 3 / abc / def", anything), split_grid("[[10, 2], [3, 40]]", anything)
    (['abc', 'def'], [['10', '2'], ['3', '40']])
    """
    pairs = checked(symbols)
    if not isinstance(source, str | bytes):
        return one_grid(source, form, pairs)
    untitled = source
    try:
        lines = plain_lines(source, pairs)
        filled = [line for line in lines[:9] if line.strip()]
        if len(filled) > 1 and is_title(filled[0], filled[1], form, pairs) and "[" not in filled[0]:
            if "=" not in filled[0] and "```" not in filled[0]:
                lines = lines[lines.index(filled[0]) + 1 :]
                untitled = "\n".join(lines)
        rows = one_grid(untitled, form, pairs)
    except TooLarge:
        raise
    except InputError:
        if len(source) < _SECOND_LOOK and (count := _count_cases(source, form, pairs)):
            cause = say_n(
                "the text is laid out as {n} case: read it with --cases",
                "the text is laid out as {n} cases: read it with --cases",
                count,
            )
            raise InputError(cause) from None
        raise
    if len(lines) <= len(rows):  # none is blank
        return rows
    blocks = [
        list(block) for full, block in groupby(lines, lambda it: bool(cells_of(it[:99]))) if full
    ]
    heights = {len(block) for block in blocks}
    if len(blocks) > 1 and len(heights) == 1 and 1 < min(heights) == len(rows) / len(blocks):
        parts = [rows[first : first + min(heights)] for first in range(0, len(rows), min(heights))]
        if not lines[0].lstrip().startswith("[") and all(
            form.is_whole("".join(map("".join, part))) for part in parts
        ):
            cause = (
                "blank lines cut the text into {n} blocks of one shape: for one puzzle remove "
                "them, and for several use --cases"
            )
            raise InputError(say(cause, n=len(blocks)))
    return rows


def _count_cases(source: str | bytes, form: Form, symbols: dict[str, str]) -> int:
    """How many puzzles the text holds, if it is laid out as a judge's file and all can be read."""
    try:
        grids = [one_grid(case.text, form, symbols) for case in split_cases(source, form, symbols)]
    except InputError:
        return 0
    whole = all(form.is_whole("".join(map("".join, grid))) for grid in grids)
    opens_with_number = plain_lines(source, symbols)[0].strip()[:1].isdigit()
    return len(grids) * (whole and (len(grids) > 1 or opens_with_number))
