"""Which student a row of a table means, after a spreadsheet has had its way with the ids."""

import re
import unicodedata
from collections import defaultdict
from decimal import Decimal
from typing import Any

from teachkit.errors import InputError
from teachkit.language import say

Students = dict[str, dict[str, Any]]  # id: name, puzzles, and what an LMS knows them by

ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d\d?", re.IGNORECASE)  # a long number, as Excel shows it


def folded(id: str) -> str:
    """Two ids with the same folded form would be one folder on Windows or macOS."""
    return unicodedata.normalize("NFKC", id).casefold()


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text).replace("ё", "е"))


def could_be(given: str, id: str) -> bool:
    """Could a spreadsheet have saved `id` as `given`?

    >>> could_be("7", "007"), could_be("1,23457E+11", "123456789012"), could_be("70", "007")
    (True, True, False)
    """
    if id.isascii() and id.isdigit() and ROUNDED.fullmatch(given):
        rounded = Decimal(given.replace(",", "."))
        return abs(int(id) - rounded) * 2 <= Decimal(10) ** int(rounded.as_tuple().exponent)
    return _bare(given) == _bare(id)


def _bare(id: str) -> str:
    return re.sub(r"^\+?0*(\d+)([.,]0+)?$", r"\1", folded(id).removeprefix("'"))


def recognise(students: Students, rows: list[tuple[str, str]]) -> list[str | None]:
    """The student that each (id, name) means, if any. Doubt is an error, never a guess."""
    by_id, by_name = defaultdict(list), defaultdict(list)
    for id, student in students.items():
        by_id[_bare(id)].append(id)
        by_name[frozenset(words(student["name"]))].append(id)
    spelt_out = {folded(given) for given, _ in rows}
    found: dict[str, None] = {}
    meant: list[str | None] = []
    for given, name in rows:
        ids = by_id[_bare(given)] if given else []
        if ROUNDED.fullmatch(given):
            ids = ids or [id for id in students if could_be(given, id)]
        ids = [id for id in ids if folded(id) == folded(given) or folded(id) not in spelt_out]
        namesakes = by_name[frozenset(words(name))] if words(name) else []
        if ids and namesakes and not set(ids) & set(namesakes):
            ids_as_numbers = [id for id in namesakes if could_be(given, id)]
            if not ids_as_numbers and students[ids[0]]["name"]:
                message = (
                    "the id {id!r} is beside {name!r}, whose id is {other!r}: "
                    "was one column sorted alone?"
                )
                raise InputError(say(message, id=given, name=name, other=namesakes[0]))
            ids = ids_as_numbers or ids
        ids = [id for id in ids if id in namesakes] or ids
        if len(ids) > 1 or ids and ids[0] in found:
            message = "the id {id!r} is there twice, or could be two students'"
            raise InputError(say(message, id=given))
        found |= dict.fromkeys(ids)
        meant.append(ids[0] if ids else None)
    return meant
