"""Split a grid, as people type, paste or save it, into rows of cells.

The maze reader and the board reader share this, and each then says what a cell means.
A form that could be read in two ways is refused with its row, column and cause.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from teachkit.errors import InputError, TooLarge

Row = Sequence[str]
"""A string with a character for each cell, or a list with a token for each cell."""

MAX_CHARACTERS = 32_000_000

# What word processors and web pages put in place of quotes and spaces.
_TYPESET = dict(zip("‘’“”„«»\u00a0\u202f\ufeff", '\'\'"""""   ', strict=True))
_LOOKALIKES = dict(
    zip(
        "асеорхукАВСЕНКМОРТХЅοΑΒΕΗΚΜΟΡΤΧ×",
        "aceopxykABCEHKMOPTXSoABEHKMOPTXx",
        strict=True,
    )
)
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces"}
_NOT_UTF8 = (
    "this is not UTF-8 text: save it again with the encoding UTF-8 "
    "(Notepad: Save As, Encoding; Excel: CSV UTF-8; PowerShell: Out-File -Encoding utf8)"
)

_NAME = re.compile(r"\w+ *= *")  # maze = ...
_CALL = re.compile(r"[\w.]+\(\s*(\[.*\])[^\[\]]*\)", re.DOTALL)  # array([...], dtype=int8)
_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")  # np.int64(1)
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_ITEM = re.compile(r"""  "[^"]*"  |  '[^']*'  |  [^\s,]+  """, re.VERBOSE)
_QUOTED = re.compile(r""" "([^"]*)" | '([^']*)' | `([^`]*)` """, re.VERBOSE)
_HEADER = re.compile(r"""["']?(\d{1,9})[\s,;x×"']+(\d{1,9})[\s,;"']*""")


def split_grid(source: object, *, noun: str, blank: str, limit: int, header: bool) -> list[Row]:
    """Return the rows of a rectangle of at most `limit` cells.

    Messages call the grid `noun`, and answer a blank cell with the advice `blank`.
    If `header` is true, a first line `rows columns` is checked and dropped.

    >>> split_grid("1, 0 / 0, 1", noun="board", blank="write 0", limit=100, header=False)
    [['1', '0'], ['0', '1']]
    """
    items = _items(source, noun)
    size = _HEADER.fullmatch(items[0].strip()) if items and isinstance(items[0], str) else None
    if header and size:
        items = items[1:]
    if not items:
        raise InputError(f"the {noun} is empty: give at least one row of cells")
    check_size(len(items), 1, noun=noun, limit=limit)

    _check_margins(items, blank)
    separator = _separator(items)
    rows: list[Row] = []
    for r, item in enumerate(items):
        if not isinstance(item, str):
            row: Row = item
        elif separator:
            row = _separated_cells(item, separator, r, blank)
        else:
            row = _unquote(_trim(item))
        if not rows:
            check_size(len(items), len(row), noun=noun, limit=limit)
        elif len(row) != len(rows[0]):
            raise _ragged(r, len(row), len(rows[0]), item, blank)
        rows.append(row)

    if not rows[0]:
        raise InputError(f"the {noun} is empty: its rows have no cells")
    if header and size and (int(size[1]), int(size[2])) != (len(rows), len(rows[0])):
        raise InputError(
            f"the header says {size[1]} x {size[2]} (rows, then columns), "
            f"but the {noun} is {len(rows)} x {len(rows[0])}"
        )
    return rows


def check_size(rows: int, columns: int, *, noun: str, limit: int) -> None:
    """Refuse a grid of more than `limit` cells."""
    if rows * columns > limit:
        raise TooLarge(f"the {noun} has more than {limit:,} cells, the limit: use a smaller one")


def at(row: int, column: int, cause: str) -> InputError:
    """Return the error for one cell. Its place is that in the grid, not in the file."""
    return InputError(f"row {row}, column {column} (counting from 0): {cause}")


def unknown(cell: str, expected: str) -> str:
    """Say why `cell` is not a cell, ending with `expected` if nothing more exact is known.

    >>> unknown("\N{CYRILLIC CAPITAL LETTER TE}", "use S or T")
    "'Т' (U+0422 CYRILLIC CAPITAL LETTER TE) only looks like the Latin letter 'T': retype it"
    """
    shown = repr(cell if len(cell) <= 20 else cell[:20] + "...")
    if len(cell) > 1:
        return f"{shown} is not one cell; {expected}"
    if not cell.isascii():
        shown += f" (U+{ord(cell):04X} {unicodedata.name(cell, 'without a name')})"
    if cell in _LOOKALIKES:
        return f"{shown} only looks like the Latin letter {_LOOKALIKES[cell]!r}: retype it"
    if cell == "…":
        return f"{shown} is what a word processor makes of three dots: retype them as '...'"
    return f"unknown character {shown}; {expected}"


# Step 1: find the rows. Each is a line of text still to be split, or a list of its cells.


def _items(source: object, noun: str) -> list[Row]:
    if isinstance(source, bytes | str):
        if len(source) > MAX_CHARACTERS:
            raise TooLarge(f"the text has more than {MAX_CHARACTERS:,} characters, the limit")
        text = _unwrap(_plain(_decode(source) if isinstance(source, bytes) else source))
        return _list_items(text) if text.lstrip().startswith(("[", "(")) else _lines(text)
    if not _is_sequence(source):
        raise InputError(
            f"expected a {noun} as text or as a list of rows, but got {type(source).__name__}"
        )
    return _python_items(_as_list(source))


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(_NOT_UTF8) from None


def _plain(text: str) -> str:
    if "\0" in text:  # every other byte of UTF-16
        raise InputError(_NOT_UTF8)
    text = text.removeprefix("\ufeff")
    for typeset, plain in _TYPESET.items():
        text = text.replace(typeset, plain)
    return text


def _unwrap(text: str) -> str:
    """Remove what surrounds a grid in a chat or a program: a fence, a name, quotes, a call."""
    bare = text.strip()
    first, _, rest = bare.partition("\n")
    if first.startswith(("```", "~~~")) and rest and first[0] not in first.lstrip(first[0]):
        text = rest.rstrip(first[0])
        bare = text.strip()
    if name := _NAME.match(bare):
        text = bare = bare[name.end() :]
    for quote in ('"""', "'''", "```", '"', "'", "`"):
        if bare.startswith(quote) and bare.endswith(quote) and bare.count(quote) == 2:
            text = bare[len(quote) : -len(quote)].removeprefix("\\\n")
            break
    call = _CALL.fullmatch(text.strip())
    return call[1] if call else text


def _lines(text: str) -> list[Row]:
    text = text.replace("\\r\\n", "\n").replace("\\n", "\n")  # a backslash is never a cell
    lines = list(filter(str.strip, text.splitlines()))
    while lines and not _trim(lines[-1]):  # a spreadsheet's empty rows
        lines.pop()
    if "/" not in text:
        return list(lines)

    lines = [line.strip().removesuffix("/") for line in lines]
    if lines and (len(lines) == 1 or _HEADER.fullmatch(lines[0]) and len(lines) == 2):
        lines[-1:] = lines[-1].split("/")
    for r, line in enumerate(lines):
        if "/" in line:
            raise at(r, line.index("/"), "both '/' and line breaks divide the rows: use just one")
    return [line.strip() for line in lines]


def _list_items(text: str) -> list[Row]:
    """Read a JSON list, a Python list or tuple, or a printed array. Nothing is evaluated."""
    text = _SCALAR.sub(r"\1", text).replace("(", "[").replace(")", "]").strip().rstrip(",;")
    if text.count("[") != text.count("]"):
        raise InputError("the list's brackets do not match: part of it may be missing")
    parts = _INNER_LIST.split(text)
    lists, gaps = parts[1::2], parts[::2]
    if "".join("".join(gaps).replace(",", "").split()) not in ("", "[]"):
        for r, gap in enumerate(gaps):
            if "..." in gap:
                raise _abridged(r, 0)
        raise InputError("expected a list of rows, each one quoted text or a list of cells")

    if len(lists) == 1 and not gaps[0] and lists[0].lstrip().startswith(("'", '"')):
        return _python_items(_list_cells(lists[0].replace("\\n", ""), 0))
    return [_list_cells(cells, r) for r, cells in enumerate(lists)]


def _list_cells(text: str, r: int) -> list[str]:
    if hole := re.search(r"(?:^|,)\s*,", text):
        column = len(_ITEM.findall(text[: hole.end()]))
        raise at(r, column, "the list has a comma with no item before it")
    quoted = "'" in text or '"' in text
    tokens = _ITEM.findall(text) if quoted else text.replace(",", " ").split()
    if "..." in tokens:
        raise _abridged(r, tokens.index("..."))
    return list(map(_unquote, tokens)) if quoted else tokens


def _python_items(items: list[Any]) -> list[Row]:
    if items and not any(isinstance(item, str) or _is_sequence(item) for item in items):
        return [list(map(str, items))]  # a flat list of numbers is one row
    rows: list[Row] = []
    for item in items:
        if isinstance(item, str):
            if (line := _plain(item).rstrip("\r\n")).strip():
                rows.append(line)
        elif _is_sequence(item):
            rows.append(list(map(str, _as_list(item))))
        else:
            raise at(len(rows), 0, f"expected text or a list of cells, got {type(item).__name__}")
    return rows


def _is_sequence(thing: object) -> bool:
    unordered_or_single = isinstance(thing, Set | Mapping | bytes) or getattr(thing, "ndim", 1) == 0
    return isinstance(thing, Iterable) and not unordered_or_single


def _as_list(things: Any) -> list[Any]:
    return things.tolist() if hasattr(things, "tolist") else list(things)


# Step 2: split each line into cells.


def _trim(line: str) -> str:
    """Remove indentation and trailing separators."""
    return line.strip().rstrip(",; \t")


def _unquote(token: str) -> str:
    return token[1:-1] if _QUOTED.fullmatch(token) else token


def _check_margins(items: list[Row], blank: str) -> None:
    """Refuse lines that form a rectangle only if the blanks at their ends are cells."""
    lines = [item for item in items if isinstance(item, str)]
    if len(lines) < len(items) or len(set(map(len, lines))) > 1:
        return
    margins = [len(line) - len(line.lstrip()) for line in lines]
    if max(margins) > min(margins):
        raise at(margins.index(max(margins)), 0, f"a space is not a cell: {blank}")


def _separator(items: list[Row]) -> str:
    """Return what stands between the cells of the first line, or '' if nothing does."""
    line = next((_trim(item) for item in items if isinstance(item, str)), "")
    for separator in ",;\t":
        if separator in line:
            return separator
    return min(re.findall(" +", line), key=len, default="")


def _separated_cells(line: str, separator: str, r: int, blank: str) -> list[str]:
    line = _trim(line)
    if line.count(line[:1]) == 2:  # a whole row in quotes
        line = _unquote(line)
    cells = line.split(separator)
    if all(cell and not re.search(r"""[\s,;"']""", cell) for cell in set(cells)):
        if "..." not in cells:
            return cells

    for c, cell in enumerate(cells):
        if separator[0] == " " and cell[:1] in ("", " "):
            raise at(r, c, f"the gaps between cells are uneven, and a space is not a cell: {blank}")
        cells[c] = cell = _unquote(cell.strip())
        if not cell.strip():
            raise at(r, c, f"the cell is empty: {blank}")
        if cell == "..." and len(cells) > 1:
            raise _abridged(r, c)
        if other := re.search("[,;\t ]", cell):
            if other[0] == separator[0]:
                raise at(r, c, f"the gaps between cells are uneven: {blank}")
            names = f"{_SEPARATORS[separator[0]]} and {_SEPARATORS[other[0]]}"
            raise at(r, c, f"mixed separators, {names}: use one kind throughout")
    return cells


def _ragged(r: int, length: int, width: int, item: Row, blank: str) -> InputError:
    return at(r, min(length, width), f"this row's length is {length}, but row 0's is {width}")


def _abridged(r: int, c: int) -> InputError:
    return at(
        r,
        c,
        "'...' stands for cells that numpy left out: pass the array itself, or print array.tolist()",
    )
