"""What kind of grid is being read, and the words with which one is refused."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from teachkit.errors import InputError, TooLarge

Row = Sequence[str]
"""A string with a character for each cell, or a list with a token for each cell."""

Symbols = Mapping[str, str] | None
"""Their character for a cell -> ours."""

_LOOKALIKES = dict(
    zip(
        "асеорхукАВСЕНКМОРТХЅοΑΒΕΗΚΜΟΡΤΧ×",
        "aceopxykABCEHKMOPTXSoABEHKMOPTXx",
        strict=True,
    )
)
SYMBOLS = "--symbols (symbols= in Python)"
ABRIDGED = "'...' stands for cells that numpy left out: pass the array, or print array.tolist()"


@dataclass(frozen=True)
class Form:
    """What the splitter needs to know about one kind of grid."""

    noun: str  # what messages call it
    limit: int  # the most cells it may have
    max_rows: int
    header: bool  # whether a line `rows columns` may come first
    advice: str  # what to write in place of a blank
    fault: Callable[[str], str | None]  # why a token is not a cell, or None if it is one
    is_whole: Callable[[str], bool] = bool  # could a block with these cells be a puzzle by itself?

    def check_size(self, cells: int) -> None:
        if cells > self.limit:
            raise TooLarge(
                f"the {self.noun} has more than {self.limit:,} cells, the limit: use a smaller one"
            )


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
        return f"{shown} is not one cell (give one row a line, with no labels or comments)"
    if not cell.isascii():
        shown += f" (U+{ord(cell):04X} {unicodedata.name(cell, 'without a name')})"
    if cell in _LOOKALIKES:
        return f"{shown} only looks like the Latin letter {_LOOKALIKES[cell]!r}: retype it"
    if cell == "…":
        return f"{shown} is what a word processor makes of three dots: retype them as '...'"
    return f"unknown character {shown}; {expected}. {SYMBOLS} translates others"
