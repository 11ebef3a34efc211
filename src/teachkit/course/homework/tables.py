"""A table as an LMS or a spreadsheet saves it, which can be changed and saved in the same form."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import webencodings

from teachkit.errors import InputError
from teachkit.language import say

MOST_BYTES = 20_000_000
MOST_ROWS = 20_000
_TITLE_ROWS = 30  # that may stand above the headings

Row = list[str]


@dataclass
class Table:
    """`rows` has every row, titles and empty ones too, since formulas count on their places."""

    rows: list[Row]
    top: int = 0  # the row of headings
    source: bytes = b""
    separator: str = ","  # none for a workbook
    encoding: str = "utf-8"

    @property
    def headings(self) -> Row:
        return self.rows[self.top]

    @property
    def suffix(self) -> str:
        return ".csv" if self.separator else ".xlsx"

    def body(self) -> Iterator[Row]:
        return (row for row in self.rows[self.top + 1 :] if "".join(row).strip())

    def column(self, *names: str) -> int | None:
        """The place of the first of these headings that it has, in any letter case if need be."""
        for name in names:
            for form in (str, simple):
                if form(name) in (headings := list(map(form, self.headings))):
                    return headings.index(form(name))
        return None

    def get(self, row: Row, *names: str) -> str:
        at = self.column(*names)
        return "" if at is None or at >= len(row) else row[at].strip()

    def put(self, row: Row, name: str, text: str) -> None:
        """A column that is not there yet goes on the right."""
        at = self.column(name)
        if at is None:
            at = max(map(len, self.rows))
            self.headings.extend([""] * (at - len(self.headings)) + [name])
        row.extend([""] * (at + 1 - len(row)))
        row[at] = text

    def saved(self) -> bytes:
        width = max(map(len, self.rows))
        rows = [row + [""] * (width - len(row)) for row in self.rows]
        if not self.separator:
            return _saved_workbook(self.source, rows)
        is_quoted = self.source.lstrip(b"\xef\xbb\xbf\xff\xfe\0").startswith(b'"')
        text = io.StringIO()
        quoting: Any = csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
        csv.writer(text, delimiter=self.separator, quoting=quoting).writerows(rows)
        is_marked = self.source[:1] in (b"", b"\xef", b"\xfe", b"\xff")  # Excel needs the mark
        return ("\ufeff" * is_marked + text.getvalue()).encode(self.encoding, "replace")


def simple(text: str) -> str:
    return " ".join(text.casefold().split())


def number(text: str) -> float | None:
    """
    >>> number("2,5"), number(" 11.00 "), number("02.май")
    (2.5, 11.0, None)
    """
    is_number = re.fullmatch(r"\s*\d*[.,]?\d+\s*", text)
    return float(text.replace(",", ".")) if is_number else None


def read_table(
    path: Path, data: bytes, is_heading: Callable[[str], bool], *, strict: bool = False
) -> Table:
    """Its headings are the first row with such a cell, or else the widest row near the top."""
    if len(data) > MOST_BYTES:
        message = "{file} is over {size} MB: is it the right file?"
        raise InputError(say(message, file=path, size=MOST_BYTES // 10**6))
    if path.suffix.lower() == ".xlsx":
        try:
            readings = [Table(_workbook_rows(data), 0, data, "")]
        except Exception:  # openpyxl passes on the errors of zipfile and of its XML parser
            message = "{file} is damaged, or no workbook: save it as CSV UTF-8"
            raise InputError(say(message, file=path)) from None
    else:
        try:
            text, encoding = webencodings.decode(data, "utf-8", errors="strict")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            message = "{file} is not a CSV file in UTF-8: in Excel, save it as CSV UTF-8"
            raise InputError(say(message, file=path))
        readings = [Table(_text_rows(text, it), 0, data, it, encoding.name) for it in ",;\t"]

    def fitness(place: tuple[Table, int]) -> tuple[bool, int]:
        row = place[0].rows[place[1]]
        return (True, -place[1]) if any(map(is_heading, row)) else (False, len(row))

    places = [(it, top) for it in readings for top in range(min(len(it.rows), _TITLE_ROWS))]
    table, top = max(places, key=fitness, default=(Table([[]]), 0))
    table.top = top
    if len(table.rows) > MOST_ROWS:
        message = "{file} has over {most:,} rows: is it the right file?"
        raise InputError(say(message, file=path, most=MOST_ROWS))
    if strict and table.separator:
        try:
            _text_rows(text, table.separator, strict=True)
        except csv.Error:
            message = "{file} has a quote that is left open: close it"
            raise InputError(say(message, file=path)) from None
    return table


def _text_rows(text: str, separator: str, strict: bool = False) -> list[Row]:
    csv.field_size_limit(MOST_BYTES)
    lines = io.StringIO(text, newline="")
    is_spaced = f'{separator} "' in text
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=is_spaced, strict=strict))


def _workbook_rows(data: bytes) -> list[Row]:
    from openpyxl import load_workbook

    sheet = load_workbook(io.BytesIO(data), data_only=True).active
    rows = sheet.iter_rows(max_row=min(sheet.max_row, MOST_ROWS + 1))
    return [[_shown(cell) for cell in row] for row in rows]


def _shown(cell: Any) -> str:
    """As the spreadsheet shows it: the number 7 in the format 000 is the id 007."""
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        zeros = cell.number_format if set(cell.number_format) == {"0"} else ""
        return str(int(cell.value)).zfill(len(zeros))
    return "" if cell.value is None else str(cell.value)


def _saved_workbook(source: bytes, rows: list[Row]) -> bytes:
    """Only the cells that differ are touched, so formulas and formats stay."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(source))
    for down, (old, new) in enumerate(zip_longest(_workbook_rows(source), rows), 1):
        for across, (was, text) in enumerate(zip_longest(old or (), new or (), fillvalue=""), 1):
            if text != was:
                cell = book.active.cell(down, across)
                if re.fullmatch(r"(0|[1-9]\d{0,5})(\.\d+)?", text):
                    cell.value = float(text)
                else:
                    cell.value, cell.data_type = text or None, "s"  # never a formula
    book.save(saved := io.BytesIO())
    return saved.getvalue()
