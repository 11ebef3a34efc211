"""One grid, with nothing round it but its size."""

from teachkit._text.cells import split_rows
from teachkit._text.form import Form, Row
from teachkit._text.rows import HEADER, find_rows
from teachkit._text.symbols import translated
from teachkit.errors import InputError
from teachkit.language import later, say


def one_grid(source: object, form: Form, symbols: dict[str, str]) -> list[Row]:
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
        raise InputError(say("the grid is empty: give at least one row of cells"))
    shape = f"{len(rows)} x {len(rows[0])}"
    if header and (said := f"{int(header[1])} x {int(header[2])}") != shape:
        cause = later("the header says {said} (rows, then columns), but the maze is {shape}")
        raise InputError(say(cause, said=said, shape=shape))
    return rows
