"""Telling words above a grid from a row of it."""

import re

from teachkit._text.form import Form
from teachkit._text.rows import HEADER
from teachkit._text.symbols import translated

_WORD = re.compile(r"[^\W\d_]{3}")
_MISTYPED = set("oOlIixXоОхХ")  # what people type for 0 and 1; the last four are Cyrillic


def cells_of(line: str) -> str:
    return re.sub(r"""[\s,;"']""", "", line)


def _holds_a_row(line: str, below: str, form: Form) -> bool:
    """Is this a row like the one below, with a label, a comment or a bad cell such as NaN in it?"""
    if form.fault("a") is None:  # letters are cells
        return any(len(it) == len(below.strip()) and set(it) & set("#.") for it in line.split())
    cells, width = cells_of(line), len(cells_of(below))
    if HEADER.fullmatch(below.strip()) and re.fullmatch(r"[A-Z][a-z]{3,} #?\d+:?", line.strip()):
        return False  # "Case 1", above a size or two cells
    if width > 1 and any(not any(map(form.fault, it)) for it in (cells[:width], cells[-width:])):
        return True
    for separator in ",", ";", None:
        tokens = [token.strip().lower() for token in line.split(separator)]
        if 1 < len(tokens) == len(below.split(separator)):
            good = [it for it in tokens if it in ("nan", "inf") or not form.fault(it)]
            return 2 * len(good) >= len(tokens)
    return False


def is_title(line: str, below: str, form: Form, symbols: dict[str, str]) -> bool:
    """Is this line words, and surely not a mistyped row like the one below it?"""
    cells = str(translated(cells_of(line), symbols))
    if not _WORD.search(line) or "@" in cells:
        return False
    if _holds_a_row(str(translated(line, symbols)), below, form):
        return False
    wrong = [cell for cell in cells if form.fault(cell)]
    if form.fault("a"):  # letters are not cells
        words = re.findall(r"[^\W\d_]+", line)
        if all(form.fault(word) is None for word in words):  # such as True and None
            return False
        return sum(cell.isalpha() and cell not in _MISTYPED for cell in wrong) >= 2 and (
            len(wrong) > len(cells) / 3
        )
    if re.search(r"[^\W\d_]{3} +#?\d|[^\W\d_]{3} [^\W\d_]+.*:$", line.strip()):
        return bool(wrong)
    if HEADER.fullmatch(below.strip()):
        return not re.search("[#.]", cells)
    far_off = abs(len(cells) - len(cells_of(below))) > 1
    return bool(wrong) and far_off and not re.search("[#.]", cells)


def is_name(line: str, block: list[str], below: str, form: Form, symbols: dict[str, str]) -> bool:
    """Is this line a title, or one word that fits neither the rows above nor the row below?"""
    if is_title(line, below, form, symbols):
        return True
    if _holds_a_row(str(translated(line, symbols)), below, form):
        return False
    cells, widths = cells_of(line), [len(cells_of(row)) for row in [*block[:1], below]]
    ours = str(translated(cells, symbols))
    if form.fault("a"):
        letters = [cell for cell in ours if cell.isalpha() and form.fault(cell)]
        return 2 * len(letters) >= len(cells) and (
            len(cells) not in widths or not _MISTYPED & set(letters)
        )
    return (
        bool(re.fullmatch(r"[^\W\d_][\w-]*:?", cells))
        and len(cells) not in widths
        and not (form.is_whole(ours) and ("T" in ours or not below.strip()))
    )
