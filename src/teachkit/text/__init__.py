"""Split a grid, as people type, paste or save it, into rows of cells.

The maze reader and the board reader share this, and each then says what a cell means.
A form that could be read in two ways is refused with its row, column and cause.
"""

from teachkit.errors import InputError
from teachkit.text.cells import split_rows
from teachkit.text.form import Form, Row, at, unknown
from teachkit.text.rows import HEADER, MAX_CHARACTERS, find_rows

__all__ = ["MAX_CHARACTERS", "Form", "Row", "at", "split_grid", "unknown"]


def split_grid(source: object, form: Form) -> list[Row]:
    """Return the rows of a grid: at least one, all equally long, and every cell valid.

    >>> anything = Form("grid", 9, 3, header=True, advice="", fault=lambda token: None)
    >>> split_grid("2 3 / abc / def", anything), split_grid("[[10, 2], [3, 40]]", anything)
    (['abc', 'def'], [['10', '2'], ['3', '40']])
    """
    items = find_rows(source, form)
    header = None
    if form.header and items and isinstance(items[0], str):
        header = HEADER.fullmatch(items[0].strip())
    rows = split_rows(items[1:] if header else items, form)
    if not rows or not rows[0]:
        raise InputError(f"the {form.noun} is empty: give at least one row of cells")
    if header and (int(header[1]), int(header[2])) != (len(rows), len(rows[0])):
        raise InputError(
            f"the header says {header[1]} x {header[2]} (rows, then columns), "
            f"but the {form.noun} is {len(rows)} x {len(rows[0])}"
        )
    return rows
