"""Split a grid, as people type, paste or save it, into rows of cells.

The maze reader and the board reader share this, and each then says what a cell means.
A form that could be read in two ways is refused with its row, column and cause.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from typing import Any

from teachkit.errors import InputError, TooLarge

Row = Sequence[str]
"""A string with a character for each cell, or a list with a token for each cell."""

MAX_CHARACTERS = 16_000_000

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
_ABRIDGED = "'...' stands for cells that numpy left out: pass the array, or print array.tolist()"

_LANGUAGE = re.compile(r"([a-z][a-z0-9-]*|(?i:text|json|python|csv))?")  # after a fence
_NAME = re.compile(r"""\w+ *= *(?=["'\[(]|[\w.]+\()""")  # maze = "..."
_EXCEL_HINT = re.compile(r"\Asep=[,;\t]\r?\n")
_CALL = re.compile(r"[\w.]+\(\s*(\[.*\])[^\[\]]*\)", re.DOTALL)  # array([...], dtype=int8)
_SCALAR = re.compile(r"np\.(?:\w+\(([^()]*)\)|(True|False)_)")  # np.int64(1), np.True_
_COMMA_SLIP = re.compile(r"(?:^|,)\s*,|[^\s,]\s+(?=[^\s,])")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_ITEM = re.compile(r"""  "[^"]*"  |  '[^']*'  |  [^\s,]+  """, re.VERBOSE)
_QUOTED = re.compile(r""" "([^"]*)" | '([^']*)' | `([^`]*)` """, re.VERBOSE)
_HEADER = re.compile(r"""["']?(\d{1,9})[\s,;x×"']+(\d{1,9})[\s,;"']*""")


@dataclass(frozen=True)
class Form:
    """What the splitter needs to know about one kind of grid."""

    noun: str  # what messages call it
    limit: int  # the most cells it may have
    max_rows: int
    header: bool  # whether a line `rows columns` may come first
    advice: str  # what to write in place of a blank
    fault: Callable[[str], str | None]  # why a token is not a cell, or None if it is one

    def check_size(self, cells: int) -> None:
        if cells > self.limit:
            raise TooLarge(
                f"the {self.noun} has more than {self.limit:,} cells, the limit: use a smaller one"
            )


def split_grid(source: object, form: Form) -> list[Row]:
    """Return the rows of a grid: at least one, all equally long, and every cell valid.

    >>> anything = Form("grid", 9, 3, header=True, advice="", fault=lambda token: None)
    >>> split_grid("2 3 / abc / def", anything), split_grid("[[10, 2], [3, 40]]", anything)
    (['abc', 'def'], [['10', '2'], ['3', '40']])
    """
    items = _items(source, form)
    header = None
    if form.header and items and isinstance(items[0], str):
        header = _HEADER.fullmatch(items[0].strip())
    rows = _rows(items[1:] if header else items, form)
    if not rows or not rows[0]:
        raise InputError(f"the {form.noun} is empty: give at least one row of cells")
    if header and (int(header[1]), int(header[2])) != (len(rows), len(rows[0])):
        raise InputError(
            f"the header says {header[1]} x {header[2]} (rows, then columns), "
            f"but the {form.noun} is {len(rows)} x {len(rows[0])}"
        )
    return rows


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
        return f"{shown} is not one cell (give one row a line, with no titles, labels or comments)"
    if not cell.isascii():
        shown += f" (U+{ord(cell):04X} {unicodedata.name(cell, 'without a name')})"
    if cell in _LOOKALIKES:
        return f"{shown} only looks like the Latin letter {_LOOKALIKES[cell]!r}: retype it"
    if cell == "…":
        return f"{shown} is what a word processor makes of three dots: retype them as '...'"
    return f"unknown character {shown}; {expected}"


# Step 1: find the rows. Each is a line of text still to be split, or a list of its cells.


def _items(source: object, form: Form) -> list[Row]:
    if isinstance(source, bytes | str):
        if len(source) > MAX_CHARACTERS:
            raise TooLarge(
                f"the text is longer than {MAX_CHARACTERS:,} characters: use a smaller {form.noun}"
            )
        text = _unwrap(_plain(_decode(source) if isinstance(source, bytes) else source))
        return _list_items(text, form) if text.lstrip().startswith(("[", "(")) else _lines(text)
    if isinstance(source, PathLike):
        raise InputError(f"expected the {form.noun} itself, but got a path: pass path.read_bytes()")
    if not _is_sequence(source):
        raise InputError(
            f"expected a {form.noun} as text or as a list of rows, but got {type(source).__name__}"
        )
    return _python_items(_as_list(source), form)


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
    text = _EXCEL_HINT.sub("", text)
    bare = text.strip()
    if bare.startswith(("```", "~~~")):
        text = bare.strip(bare[0])
        first, _, rest = text.partition("\n")
        if _LANGUAGE.fullmatch(first.strip()) and rest.rstrip(" \t").endswith("\n"):
            text = rest
        bare = text.strip()
    if name := _NAME.match(bare):
        text = bare = bare[name.end() :]
    for quote in ('"""', "'''", '"', "'", "`"):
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
    header = lines[:1] if len(lines) == 2 and _HEADER.fullmatch(lines[0]) else []
    if len(lines) == len(header) + 1:
        lines = header + lines[-1].split("/")
    return list(map(str.strip, lines))


def _list_items(text: str, form: Form) -> list[Row]:
    """Read a JSON list, a Python list or tuple, or a printed array. Nothing is evaluated."""
    text = _SCALAR.sub(r"\1\2", text).replace("(", "[").replace(")", "]").strip().rstrip(",;")
    if text.count("[") != text.count("]"):
        raise InputError("the list's brackets do not match: part of it may be missing")
    form.check_size(text.count("[") - 1)
    parts = _INNER_LIST.split(text)
    gaps, lists = parts[::2], parts[1::2]
    if "".join("".join(gaps).replace(",", "").split()) not in ("", "[]") or not lists:
        for r, gap in enumerate(gaps):
            if "..." in gap:
                raise at(r, 0, _ABRIDGED)
        raise InputError("expected a list of rows, each one quoted text or a list of cells")

    first = _tokens(lists[0], 0, form)
    if gaps == ["", ""] and all(map(_QUOTED.fullmatch, first)):
        return _python_items([_unescape(_unquote(token)) for token in first], form)
    form.check_size(len(lists) * len(first))
    rows = [_tokens(cells, r, form) for r, cells in enumerate(lists)]
    return [list(map(_unquote, row)) for row in rows] if _has_quotes(text) else rows


def _tokens(text: str, r: int, form: Form) -> Row:
    """Split what stands between one pair of brackets, by commas or else by white space."""
    if compact := _compact(text, ", ") or _compact(text, ","):
        return compact  # like a line with no separators
    if _has_quotes(text):
        tokens = [match[0] for match in islice(_ITEM.finditer(text), form.limit + 1)]
    else:
        tokens = text.replace(",", " ").split(maxsplit=form.limit)
    form.check_size(len(tokens))
    if "..." in tokens:
        raise at(r, tokens.index("..."), _ABRIDGED)

    outline = _QUOTED.sub("x", text) if _has_quotes(text) else text
    if "," in outline and (slip := _COMMA_SLIP.search(outline)):
        c = len(_ITEM.findall(outline[: slip.end()]))
        raise at(r, c, "a comma is missing or doubled: put exactly one between items")
    return tokens


def _has_quotes(text: str) -> bool:
    return "'" in text or '"' in text


def _unescape(text: str) -> str:
    """Undo the escapes of a JSON or Python string, so that a message can name the character."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    return text.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t")


def _python_items(items: list[Any], form: Form) -> list[Row]:
    form.check_size(len(items))
    if items and _is_sequence(items[0]) and isinstance(items[0], Sized):
        form.check_size(len(items) * len(items[0]))
    texts = all(isinstance(item, str) for item in items)
    if not texts and not any(map(_is_sequence, items)):
        return [list(map(str, items))]  # a flat list of numbers is one row

    rows: list[Row] = []
    for item in items:
        if isinstance(item, str):
            if (line := _plain(item).strip("\r\n")).strip():
                rows.append(line)
        elif _is_sequence(item):
            rows.append(list(map(str, _as_list(item))))
        else:
            raise at(len(rows), 0, f"expected text or a list of cells, got {type(item).__name__}")
    return rows


def _is_sequence(thing: object) -> bool:
    """Is this an ordered collection, and not text or a single number from an array?"""
    if isinstance(thing, str | bytes | int | Set | Mapping):
        return False
    return isinstance(thing, Iterable) and getattr(thing, "ndim", 1) > 0


def _as_list(things: Any) -> list[Any]:
    return things.tolist() if hasattr(things, "tolist") else list(things)


# Step 2: split each line into cells.


def _rows(items: list[Row], form: Form) -> list[Row]:
    form.check_size(len(items))
    if len(items) > form.max_rows:
        raise TooLarge(f"the {form.noun} has more than {form.max_rows:,} rows: use a smaller one")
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


def _trim(line: str) -> str:
    """Remove indentation and trailing separators."""
    return line.strip().rstrip(",; \t")


def _unquote(token: str) -> str:
    return token[1:-1] if _QUOTED.fullmatch(token) else token


def _separator(lines: list[str], form: Form) -> str:
    """Return what stands between the cells of the first line, or '' if nothing does."""
    first = _unquote(_trim(lines[0])) if lines else ""
    for separator in ",;\t":
        if separator in first:
            return separator
    gap = re.search(" +", first)
    if not gap:
        return ""
    if len(gap[0]) > 1 and not any("." in line or "0" in line for line in lines):
        raise at(0, gap.start(), f"these spaces may be cells or a gap: {form.advice}")
    return gap[0]


def _cells(line: str, separator: str, r: int, form: Form) -> Row:
    line = _unquote(_trim(line))
    if not separator:
        return line
    if compact := _compact(line, separator):
        return compact
    cells = line.split(separator, maxsplit=form.limit)
    form.check_size(len(cells))
    cleaned: dict[str, str] = {}
    for cell in dict.fromkeys(cells):  # each different one, from the left
        cleaned[cell] = _unquote(cell.strip())
        if cause := _separator_fault(cell, cleaned[cell], separator, form):
            raise at(r, cells.index(cell), cause)
    if len(cells) == 1 and len(line) > 1:
        cause = f"mixed separators: row 0 has {_SEPARATORS[separator[0]]}, but this row has none"
        raise at(r, 0, f"{cause}; separate all cells or none")
    return list(map(cleaned.__getitem__, cells))


def _compact(line: str, separator: str) -> str | None:
    """The quick, common case: cells of one character, with exactly `separator` between them."""
    cells = line[:: len(separator) + 1]
    tidy = not re.search(r"""[\s,;"']""", cells) and separator.join(cells) == line
    return cells if tidy else None


def _separator_fault(cell: str, cleaned: str, separator: str, form: Form) -> str | None:
    if separator[0] == " " and (not cell or " " in cell):
        return f"the gaps between cells are uneven, and a space is not a cell: {form.advice}"
    if other := re.search("[,;\t ]", cleaned.strip()):
        names = f"{_SEPARATORS[separator[0]]} and {_SEPARATORS[other[0]]}"
        return f"mixed separators, {names}: use one kind throughout"
    return None


def _check_cells(row: Row, r: int, valid: set[str], form: Form, *, spaced: bool) -> None:
    """Refuse the first token that is not a cell, and remember in `valid` those that are."""
    for token in dict.fromkeys(row):
        if token in valid or (cause := form.fault(token)) is None:
            valid.add(token)
            continue
        if token == "...":
            cause = _ABRIDGED
        elif token == "/":
            cause = "'/' divides rows only in a single line of text: here, use one or the other"
        elif token == " ":
            cause = f"a space is not a cell: {form.advice}, and separate all cells or none"
        elif token in _SEPARATORS:
            cause = f"mixed separators: this row has {_SEPARATORS[token]}, but row 0 has none"
        elif not token.strip():
            cause = f"the cell is empty: {form.advice}"
        elif spaced and len(token) > 1:
            cause += f"; spaces only separate cells, so {form.advice}"
        raise at(r, row.index(token), cause)


def _check_margins(lines: list[str], form: Form) -> None:
    """Refuse lines that line up only if the blanks at their ends are cells."""
    if len({(len(line), len(line.strip())) for line in lines}) == 1:
        margins = [len(line) - len(line.lstrip()) for line in lines]
        if max(margins) > min(margins):
            raise at(margins.index(max(margins)), 0, f"a space is not a cell: {form.advice}")


def _ragged(r: int, length: int, width: int, item: Row, form: Form) -> InputError:
    cause = f"ragged rows: the length of this one is {length}, but that of row 0 is {width}"
    if isinstance(item, str) and item != item.strip():
        cause += f"; blanks at either end are not cells, so {form.advice}"
    return at(r, min(length, width), cause)
