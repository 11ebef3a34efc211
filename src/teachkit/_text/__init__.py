"""Split a grid, as people type, paste or save it, into rows of cells.

The maze reader and the board reader share this, and each then says what a cell means.
A form that could be read in two ways is refused with its row, column and cause.
"""

from dataclasses import replace
from itertools import groupby

from teachkit._text.cases import cells_of, find_cases, is_title
from teachkit._text.cells import split_rows
from teachkit._text.form import CASES, Form, Row, Symbols, at, unknown
from teachkit._text.rows import HEADER, MAX_CHARACTERS, find_rows, plain_lines
from teachkit._text.symbols import checked, translated
from teachkit.errors import InputError, TooLarge

__all__ = ["MAX_CHARACTERS", "Form", "Row", "at", "split_cases", "split_grid", "unknown"]

_SECOND_LOOK = 200_000  # characters of a refused text, in which to look for several puzzles


def split_grid(source: object, form: Form, symbols: Symbols = None) -> list[Row]:
    """Return the rows of a grid: at least one, all equally long, and every cell valid.

    >>> anything = Form("grid", 9, 3, header=True, advice="", fault=lambda token: None)
    >>> split_grid("2 3 / abc / def", anything), split_grid("[[10, 2], [3, 40]]", anything)
    (['abc', 'def'], [['10', '2'], ['3', '40']])
    """
    pairs = checked(symbols)
    if not isinstance(source, str | bytes):
        return _one_grid(source, form, pairs)
    try:
        lines = plain_lines(source, form, pairs)
        filled = [line for line in lines[:9] if line.strip()]
        if len(filled) > 1 and is_title(filled[0], filled[1], form, pairs) and "[" not in filled[0]:
            if "=" not in filled[0] and "```" not in filled[0]:
                lines = lines[lines.index(filled[0]) + 1 :]
                source = "\n".join(lines)
        rows = _one_grid(source, form, pairs)
    except TooLarge:
        raise
    except InputError:
        if len(source) < _SECOND_LOOK and (count := _count_cases(source, form, pairs)):
            raise InputError(
                f"the text is laid out as {count} case{'s' * (count > 1)}: read it with {CASES}"
            ) from None
        raise
    blocks = [
        list(block) for full, block in groupby(lines, lambda it: bool(cells_of(it[:99]))) if full
    ]
    heights = {len(block) for block in blocks}
    if len(blocks) > 1 and len(heights) == 1 and 1 < min(heights) == len(rows) / len(blocks):
        parts = [rows[first : first + min(heights)] for first in range(0, len(rows), min(heights))]
        if not lines[0].lstrip().startswith("[") and all(
            form.is_whole("".join(map("".join, part))) for part in parts
        ):
            raise InputError(
                f"blank lines cut the text into {len(blocks)} blocks of one shape: for one "
                f"{form.noun} remove them, and for several use {CASES}"
            )
    return rows


def split_cases(
    source: str | bytes, form: Form | None = None, symbols: Symbols = None
) -> list[str]:
    """The text of each puzzle in a file of several, for `Maze.parse` or `Game.outline`.

    They may have blank lines between them, a name or a size above each, a count at the top, and
    `0 0` or `end` at the bottom.

    >>> split_cases("2\\n1 4\\naSAT\\n1 3\\nS.T"), split_cases("one\\n10\\n01\\ntwo\\n11")
    (['aSAT', 'S.T'], ['10\\n01', '11'])
    """
    pairs = checked(symbols)
    if form is None:
        text = "".join(plain_lines(source, _MAZES, pairs)).translate(str.maketrans(pairs))
        is_maze = "@" in text or "S" in text and "T" in text
        form = (
            _MAZES
            if is_maze
            else replace(_MAZES, fault=lambda cell: "" if cell in "0123456789.#*xX_" else "?")
        )
    lines = plain_lines(source, form, pairs)
    if lines and "".join(lines).lstrip().startswith("["):  # a list on each line, or in each block
        text = "\n".join(lines)
        cases, depth, begin = [], 0, 0
        for place, character in enumerate(text):
            depth += (character == "[") - (character == "]")
            if character == "]" and depth == 0:
                cases.append(text[begin : place + 1].lstrip(",; \n"))
                begin = place + 1
        return cases + [text[begin:]] * bool(cells_of(text[begin:]))
    return ["\n".join(case) for case in find_cases(lines, form, pairs)]


_MAZES = Form(
    "puzzle", MAX_CHARACTERS, MAX_CHARACTERS, header=True, advice="",
    fault=lambda cell: None if cell.isalpha() or cell in "#.@" else "?",
    is_whole=lambda cells: "S" in cells or "@" in cells,
)  # fmt: skip


def _count_cases(source: str | bytes, form: Form, symbols: dict[str, str]) -> int:
    """How many puzzles the text holds, if it is laid out as a judge's file and all can be read."""
    try:
        grids = [_one_grid(case, form, symbols) for case in split_cases(source, form, symbols)]
    except InputError:
        return 0
    whole = all(form.is_whole("".join(map("".join, grid))) for grid in grids)
    opens_with_number = plain_lines(source, form, symbols)[0].strip()[:1].isdigit()
    return len(grids) * (whole and (len(grids) > 1 or opens_with_number))


def _one_grid(source: object, form: Form, symbols: dict[str, str]) -> list[Row]:
    items = find_rows(source, form, symbols)
    header = None
    if form.header and items and isinstance(items[0], str):
        header = HEADER.fullmatch(items[0].strip())
    if (
        header
        and set(header[1] + header[2]) <= set(symbols)
        and (len(items) == 1 or int(header[1]) != len(items) - 1)
    ):
        header = None  # a row of their digits
    rows = split_rows([translated(item, symbols) for item in items[bool(header) :]], form)
    if not rows or not rows[0]:
        raise InputError(f"the {form.noun} is empty: give at least one row of cells")
    if header and (int(header[1]), int(header[2])) != (len(rows), len(rows[0])):
        raise InputError(
            f"the header says {header[1]} x {header[2]} (rows, then columns), "
            f"but the {form.noun} is {len(rows)} x {len(rows[0])}"
        )
    return rows
