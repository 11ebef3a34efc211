"""Step 2: split each line into cells, and check them."""

import re

from teachkit._text.form import ABRIDGED, Form, Row, at
from teachkit.errors import InputError, TooLarge
from teachkit.language import later, say

_NAMES = {",": later("commas"), ";": later("semicolons"), "\t": later("tabs"), " ": later("spaces")}
QUOTED = re.compile(r""" "([^"]*)" | '([^']*)' | `([^`]*)` """, re.VERBOSE)


def split_rows(items: list[Row], form: Form) -> list[Row]:
    form.check_size(len(items))
    if len(items) > form.max_rows:
        cause = "the grid has more than {limit:,} rows: use a smaller one"
        raise TooLarge(say(cause, limit=form.max_rows))
    lines = [item for item in items if isinstance(item, str)]
    separator = _separator(lines, form)
    rows: list[Row] = []
    valid: set[str] = set()
    for r, row in enumerate(items):
        if isinstance(row, str):
            row = _cells(row, separator, r, form)
        rows.append(row)
        form.check_size(len(items) * len(rows[0]))
        if not valid.issuperset(row):
            _check_cells(row, r, valid, form, spaced=separator.startswith(" "))
        if len(row) != len(rows[0]):
            raise _ragged(r, len(row), len(rows[0]), items[r], form)
    if len(lines) == len(items):
        _check_margins(lines, form)
    return rows


def trim(line: str) -> str:
    """Remove indentation and trailing separators."""
    return line.strip().rstrip(",; \t")


def unquote(token: str) -> str:
    return token[1:-1] if QUOTED.fullmatch(token) else token


def _separator(lines: list[str], form: Form) -> str:
    """Return what stands between the cells of the first line, or '' if nothing does."""
    first = unquote(trim(lines[0])) if lines else ""
    for separator in ",;\t":
        if separator in first:
            return separator
    gap = re.search(" +", first)
    if not gap:
        return ""
    if len(gap[0]) > 1 and not any("." in line or "0" in line for line in lines):
        raise at(0, gap.start(), form.blank(say("these spaces may be cells or a gap")))
    return gap[0]


def _cells(line: str, separator: str, r: int, form: Form) -> Row:
    line = unquote(trim(line))
    if not separator:
        return line
    if compact := compact_cells(line, separator):
        return compact
    cells = line.split(separator, maxsplit=form.limit)
    form.check_size(len(cells))
    cleaned: dict[str, str] = {}
    for cell in dict.fromkeys(cells):  # each different one, from the left
        cleaned[cell] = unquote(cell.strip())
        if cause := _separator_fault(cell, cleaned[cell], separator, form):
            raise at(r, cells.index(cell), cause)
    if len(cells) == 1 and len(line) > 1:
        cause = say(
            "mixed separators: row 0 has {it}, but this row has none", it=_NAMES[separator[0]]
        )
        raise at(r, 0, f"{cause}; " + say("separate all cells or none"))
    return list(map(cleaned.__getitem__, cells))


def compact_cells(line: str, separator: str) -> str | None:
    """The quick, common case: cells of one character, with exactly `separator` between them."""
    cells = line[:: len(separator) + 1]
    tidy = not re.search(r"""[\s,;"']""", cells) and separator.join(cells) == line
    return cells if tidy else None


def _separator_fault(cell: str, cleaned: str, separator: str, form: Form) -> str | None:
    if separator[0] == " " and (not cell or " " in cell):
        return form.blank(say("the gaps between cells are uneven, and a space is not a cell"))
    if other := re.search("[,;\t ]", cleaned.strip()):
        cause = "mixed separators, {one} and {other}: use one kind throughout"
        return say(cause, one=_NAMES[separator[0]], other=_NAMES[other[0]])
    return None


def _check_cells(row: Row, r: int, valid: set[str], form: Form, *, spaced: bool) -> None:
    """Refuse the first token that is not a cell, and remember in `valid` those that are."""
    for token in dict.fromkeys(row):
        if token in valid or (cause := form.fault(token)) is None:
            valid.add(token)
            continue
        if token == "...":
            cause = say(ABRIDGED)
        elif token == "/":
            cause = say(
                "'/' divides rows only in a single line of text: here, use one or the other"
            )
        elif token == " ":
            cause = (
                form.blank(say("a space is not a cell")) + "; " + say("separate all cells or none")
            )
        elif token in _NAMES:
            cause = say("mixed separators: this row has {it}, but row 0 has none", it=_NAMES[token])
        elif not token.strip():
            cause = form.blank(say("the cell is empty"))
        elif spaced and len(token) > 1:
            cause += "; " + form.blank(say("spaces only separate cells"))
        raise at(r, row.index(token), cause)


def _check_margins(lines: list[str], form: Form) -> None:
    """Refuse lines that line up only if the blanks at their ends are cells."""
    if len({(len(line), len(line.strip())) for line in lines}) == 1:
        margins = [len(line) - len(line.lstrip()) for line in lines]
        if max(margins) > min(margins):
            raise at(margins.index(max(margins)), 0, form.blank(say("a space is not a cell")))


def _ragged(r: int, length: int, width: int, item: Row, form: Form) -> InputError:
    cause = say(
        "ragged rows: the length of this one is {length}, but that of row 0 is {width}",
        length=length,
        width=width,
    )
    if isinstance(item, str) and item != item.strip():
        cause += "; " + form.blank(say("blanks at either end are not cells"))
    return at(r, min(length, width), cause)
