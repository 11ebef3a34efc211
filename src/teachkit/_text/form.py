"""What kind of grid is being read, and the words with which one is refused."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from teachkit.errors import InputError, TooLarge
from teachkit.language import later, say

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
ABRIDGED = later(
    "'...' stands for cells that numpy left out: pass the array, or print array.tolist()"
)


@dataclass(frozen=True)
class Form:
    """What the splitter needs to know about one kind of grid."""

    limit: int  # the most cells it may have
    max_rows: int
    header: bool  # whether a line `rows columns` may come first
    advice: str  # what to write in place of a blank
    fault: Callable[[str], str | None]  # why a token is not a cell, or None if it is one
    is_whole: Callable[[str], bool] = bool  # could a block with these cells be a puzzle by itself?

    def blank(self, cause: str) -> str:
        """Why a blank is refused, and what to write in its place."""
        return f"{cause}: {say(self.advice)}"

    def check_size(self, cells: int) -> None:
        if cells > self.limit:
            cause = "the grid has more than {limit:,} cells, the limit: use a smaller one"
            raise TooLarge(say(cause, limit=self.limit))


def at(row: int, column: int, cause: str) -> InputError:
    """Return the error for one cell. Its place is that in the grid, not in the file."""
    place = say("row {row}, column {column} (counting from 0)", row=row, column=column)
    return InputError(f"{place}: {cause}")


def unknown(cell: str, expected: str) -> str:
    """Say why `cell` is not a cell, ending with `expected` if nothing more exact is known.

    >>> unknown("?", "use S or T")
    "unknown character '?'; use S or T. --symbols (symbols= in Python) translates others"
    """
    shown = repr(cell if len(cell) <= 20 else cell[:20] + "...")
    latin = _LOOKALIKES.get(cell)
    if len(cell) > 1:
        cause = "{cell} is not one cell (give one row a line, with no labels or comments)"
        return say(cause, cell=shown)
    if "Ѐ" <= cell <= "ӿ" or cell == "№":  # which is on the key of #
        shown += f" (U+{ord(cell):04X})"
        cause = "{cell} comes from a Cyrillic keyboard layout"
        if latin:
            cause = "{cell} is Cyrillic, and only looks like the Latin letter {latin!r}"
        advice = say("switch the keyboard to English and retype it")
        return f"{say(cause, cell=shown, latin=latin)}: {advice}"
    if not cell.isascii():
        shown += f" (U+{ord(cell):04X} {unicodedata.name(cell, '?')})"
    if latin:
        words = "{cell} only looks like the Latin letter {latin!r}: retype it"
        return say(words, cell=shown, latin=latin)
    if cell == "…":
        return say("'…' is what a word processor makes of three dots: retype them as '...'")
    others = say("--symbols (symbols= in Python) translates others")
    return say("unknown character {cell}", cell=shown) + f"; {say(expected)}. {others}"
