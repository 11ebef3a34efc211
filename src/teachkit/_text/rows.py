"""Step 1: find the rows. Each is a line of text still to be split, or a list of its cells."""

import re
from collections.abc import Iterable, Mapping, Set, Sized
from itertools import islice
from os import PathLike
from typing import Any

from teachkit._text.cells import QUOTED, compact_cells, split_rows, trim, unquote
from teachkit._text.form import ABRIDGED, Form, Row, at
from teachkit._text.symbols import translated
from teachkit.errors import InputError, TooLarge
from teachkit.language import later, say

MAX_CHARACTERS = 16_000_000

# What word processors and web pages put in place of quotes and spaces.
_TYPESET = dict(zip("‘’“”„«»\u00a0\u202f\ufeff", '\'\'"""""   ', strict=True))
_NOT_UTF8 = later(
    "this is not UTF-8 text: save it again with the encoding UTF-8 "
    "(Notepad: Save As, Encoding; Excel: CSV UTF-8; PowerShell: Out-File -Encoding utf8)"
)

_LANGUAGE = re.compile(r"([a-z][a-z0-9-]*|(?i:text|json|python|csv))?")  # after a fence
_NAME = re.compile(r"""\w+ *= *(?=["'\[(]|[\w.]+\()""")  # maze = "..."
_EXAMPLE = re.compile(r"(Example \d+:\s*)?Input:\s*")  # as a judge's page prints one
_EXCEL_HINT = re.compile(r"\Asep=[,;\t]\r?\n")
_CALL = re.compile(r"[\w.]+\(\s*(\[.*\])[^\[\]]*\)", re.DOTALL)  # array([...], dtype=int8)
_SCALAR = re.compile(r"np\.(?:\w+\(([^()]*)\)|(True|False)_)")  # np.int64(1), np.True_
_COMMA_SLIP = re.compile(r"(?:^|,)\s*,|[^\s,]\s+(?=[^\s,])")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_ITEM = re.compile(r"""  "[^"]*"  |  '[^']*'  |  [^\s,]+  """, re.VERBOSE)
HEADER = re.compile(r"""["']?(\d{1,9})[\s,;xх×"']+(\d{1,9})[\s,;"']*""")


def plain_lines(source: str | bytes, symbols: dict[str, str]) -> list[str]:
    """The lines of a text, blank ones too, without what a chat or a program puts round it."""
    if len(source) > MAX_CHARACTERS:
        cause = "the text is longer than {limit:,} characters: use a smaller puzzle"
        raise TooLarge(say(cause, limit=MAX_CHARACTERS))
    text = _unwrap(_plain(source))
    if "/" in text and "/" not in symbols:
        return text.strip().split("/") if len(text.strip().splitlines()) == 1 else text.splitlines()
    if text.lstrip()[:1] not in "[(":
        text = text.replace("\\r\\n", "\n").replace("\\n", "\n")
    return text.splitlines()


def one_grid(source: object, form: Form, symbols: dict[str, str]) -> list[Row]:
    """The cells of a grid that has nothing round it but its size."""
    items = _find_rows(source, form, symbols)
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
        cause = "the header says {said} (rows, then columns), but the maze is {shape}"
        raise InputError(say(cause, said=said, shape=shape))
    return rows


def _find_rows(source: object, form: Form, symbols: dict[str, str]) -> list[Row]:
    if isinstance(source, bytes | str):
        text = _unwrap(_plain(source))
        if text.lstrip().startswith(("[", "(")) and text.lstrip()[0] not in symbols:
            return _list_items(text, form)
        if " " in symbols or "/" in symbols:  # they are cells, so nothing may be trimmed or split
            return [line for line in text.splitlines() if line]
        return _lines(text)
    if isinstance(source, PathLike):
        raise InputError(say("expected the grid itself, but got a path: pass path.read_bytes()"))
    if not _is_sequence(source):
        cause = "expected a grid as text or as a list of rows, but got {kind}"
        raise InputError(say(cause, kind=type(source).__name__))
    return _python_items(_as_list(source), form)


def _plain(source: str | bytes) -> str:
    try:
        text = source.decode() if isinstance(source, bytes) else source
    except UnicodeDecodeError:
        raise InputError(say(_NOT_UTF8)) from None
    if "\0" in text:  # every other byte of UTF-16
        raise InputError(say(_NOT_UTF8))
    text = text.removeprefix("\ufeff")
    for typeset, plain in () if text.isascii() else _TYPESET.items():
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
    if example := _EXAMPLE.match(bare):
        text = bare = re.split(r"\s+Output:", bare[example.end() :])[0]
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
    while lines and not trim(lines[-1]):  # a spreadsheet's empty rows
        lines.pop()
    if "/" not in text:
        return list(lines)

    lines = [line.strip().removesuffix("/") for line in lines]
    header = lines[:1] if len(lines) == 2 and HEADER.fullmatch(lines[0]) else []
    if len(lines) == len(header) + 1:
        lines = header + lines[-1].split("/")
    return list(map(str.strip, lines))


def _list_items(text: str, form: Form) -> list[Row]:
    """Read a JSON list, a Python list or tuple, or a printed array. Nothing is evaluated."""
    text = _SCALAR.sub(r"\1\2", text).replace("(", "[").replace(")", "]").strip().rstrip(",;")
    if text.count("[") != text.count("]"):
        raise InputError(say("the list's brackets do not match: part of it may be missing"))
    form.check_size(text.count("[") - 1)
    parts = _INNER_LIST.split(text)
    gaps, lists = parts[::2], parts[1::2]
    if "".join("".join(gaps).replace(",", "").split()) not in ("", "[]") or not lists:
        for r, gap in enumerate(gaps):
            if "..." in gap:
                raise at(r, 0, say(ABRIDGED))
        raise InputError(say("expected a list of rows, each one quoted text or a list of cells"))

    if gaps == ["", ""] and not _has_quotes(text):
        lists = _matlab_rows(lists[0])
    first = _tokens(lists[0], 0, form)
    if gaps == ["", ""] and all(map(QUOTED.fullmatch, first)):
        return _python_items([_unescape(unquote(token)) for token in first], form)
    form.check_size(len(lists) * len(first))
    rows = [_tokens(cells, r, form) for r, cells in enumerate(lists)]
    return [list(map(unquote, row)) for row in rows] if _has_quotes(text) else rows


def _matlab_rows(text: str) -> list[str]:
    """In one pair of brackets, `;` or a line break ends a row, unless a long list was wrapped."""
    lines = [line for line in re.split(r"[;/\r\n]", text) if line.strip()]
    if len(lines) < 2:
        return lines or [text]
    lengths = [len(line.replace(",", " ").split()) for line in lines]
    numpy_wrapped = len(lines[0]) >= 68 and lengths[-1] < lengths[0] and len(set(lengths[:-1])) == 1
    if ";" not in text and (numpy_wrapped or lines[0].rstrip().endswith(",")):
        return [text]
    return [line.strip().removesuffix(",") for line in lines]


def _tokens(text: str, r: int, form: Form) -> Row:
    """Split what stands between one pair of brackets, by commas or else by white space."""
    if compact := compact_cells(text, ", ") or compact_cells(text, ","):
        return compact  # like a line with no separators
    if _has_quotes(text):
        tokens = [match[0] for match in islice(_ITEM.finditer(text), form.limit + 1)]
    else:
        tokens = text.replace(",", " ").split(maxsplit=form.limit)
    form.check_size(len(tokens))
    if "..." in tokens:
        raise at(r, tokens.index("..."), say(ABRIDGED))

    outline = QUOTED.sub("x", text) if _has_quotes(text) else text
    if "," in outline and (slip := _COMMA_SLIP.search(outline)):
        c = len(_ITEM.findall(outline[: slip.end()]))
        raise at(r, c, say("a comma is missing or doubled: put exactly one between items"))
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
            cause = say("expected text or a list of cells, got {kind}", kind=type(item).__name__)
            raise at(len(rows), 0, cause)
    return rows


def _is_sequence(thing: object) -> bool:
    """Is this an ordered collection, and not text or a single number from an array?"""
    if isinstance(thing, str | bytes | int | Set | Mapping):
        return False
    return isinstance(thing, Iterable) and getattr(thing, "ndim", 1) > 0


def _as_list(things: Any) -> list[Any]:
    return things.tolist() if hasattr(things, "tolist") else list(things)
