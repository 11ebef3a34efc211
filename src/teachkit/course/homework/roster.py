"""Tables as a registry or a spreadsheet saves them."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from teachkit.errors import InputError

MOST_BYTES = 5_000_000
_NAMES = ("name", "full name", "фио", "имя")
_FOOTERS = ("total", "итого", "всего", "```")


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows below the first line that has a column `id`. Headings are given in lower case."""
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is over {MOST_BYTES // 10**6} MB: is it the right file?")
    try:
        text = path.read_bytes().decode("utf-8-sig")
        for separator in ";\t,":
            lines = csv.reader(
                io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
            )
            rows = [[cell.strip() for cell in line] for line in lines if "".join(line).strip()]
            for number, row in enumerate(rows[:20]):
                if "id" in (headings := [cell.lower() for cell in row]):
                    if headings.count("id") > 1:
                        raise InputError(f"{path} has two columns called id: keep one")
                    return [dict(zip(headings, it, strict=False)) for it in rows[number + 1 :]]
    except (UnicodeDecodeError, csv.Error):
        raise InputError(
            f"{path} is not a CSV file in UTF-8: in Excel, save it as CSV UTF-8"
        ) from None
    raise InputError(f"{path} has no column called id: put that heading above the students' ids")


def folded(id: str) -> str:
    """Two ids with the same folded form would be one folder on Windows or macOS."""
    return unicodedata.normalize("NFKC", id).casefold()


def read_roster(path: Path) -> dict[str, str]:
    """Each student's name, which may be empty, under their id."""
    names: dict[str, str] = {}
    seen = set()
    for row in read_table(path):
        id, name = row.get("id", ""), next((row[it] for it in _NAMES if row.get(it)), "")
        if not name and id.lower().rstrip(":") in _FOOTERS:
            continue
        if not id:
            raise InputError(
                f"{path}: the row of {name or ' '.join(row.values())[:40]!r} has no id"
            )
        if re.search(r"[\r\n].*[,;\t]", name) or not id.isprintable():
            raise InputError(f"{path}: the row of {id[:20]!r} runs on; is a quote left open?")
        if len(id.encode()) > 80:
            raise InputError(f"{path}: the id {id[:20]!r}... is too long: the limit is 80 bytes")
        if folded(id) in seen:
            raise InputError(f"{path}: the id {id!r} is there twice")
        seen.add(folded(id))
        names[id] = " ".join(name.split())
    if not names:
        raise InputError(f"{path} lists no students")
    return names
