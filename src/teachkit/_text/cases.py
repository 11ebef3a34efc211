"""Several puzzles in one text, as judges write them.

Each layout is tried in turn. Where two of them fit and give different puzzles, the text is refused.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from teachkit._text.form import Form, Symbols
from teachkit._text.rows import one_grid, plain_lines
from teachkit._text.symbols import checked, translated
from teachkit._text.titles import cells_of, is_name, is_title
from teachkit.errors import InputError, in_case
from teachkit.language import later, say

_NUMBER = r"(?:0|[1-9]\d{0,8})"
_GAP = r"""[\s,;xх×"']"""
_SIZE = re.compile(rf"""[\s"']*({_NUMBER})(?:{_GAP}+({_NUMBER})(?:{_GAP}+(\d[\d.]*))?)?{_GAP}*""")
_END = re.compile(r"\s*(0(\s+0)*|end|END)\s*")
_NUMBERED = re.compile(
    r"(?i)\s*(?:test )?(?:case|test|puzzle|board|maze|map|тест) ?[#№]?(\d{1,9}):?\s*"
)
_WORD = re.compile(r"[A-Z]?[a-z]{3,}")
_DOUBTS = {  # by what the first line can be
    "count": later("{line!r} may be a count, and the line below it a size or a row"),
    "count size": later("{line!r} may be a count or a size"),
    "count row": later("{line!r} may be a count or a row"),
    "size row": later("{line!r} may be a size or a row"),
    "count size row": later("{line!r} may be a count or a size or a row"),
}


@dataclass
class Case:
    """One puzzle, and what its reader should be told about how it was read."""

    lines: list[str]
    note: str = ""
    name: str = ""
    grid: list[tuple[str, ...]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def split_cases(source: str | bytes, form: Form, symbols: Symbols = None) -> list[Case]:
    """The puzzles of a text. docs/text-forms.md lists the layouts.

    >>> from teachkit.maze._reader import maze_form
    >>> [case.text for case in split_cases("2/1 4/aSAT/1 3/S.T", maze_form())]
    ['aSAT', 'S.T']
    """
    pairs = checked(symbols)
    text = "\n".join(plain_lines(source, pairs))
    if text.lstrip().startswith("["):
        return [Case([each]) for each in _lists(text)]
    return _Batch(form, pairs).read(text.splitlines())


def _lists(text: str) -> list[str]:
    """Each outermost pair of brackets, and whatever is left after the last."""
    lists, depth, begin = [], 0, 0
    for place, character in enumerate(text):
        depth += (character == "[") - (character == "]")
        if character == "]" and depth == 0:
            lists.append(text[begin : place + 1].lstrip(",; \n"))
            begin = place + 1
    return lists + [text[begin:]] * bool(cells_of(text[begin:]))


@dataclass
class _Batch:
    form: Form
    symbols: dict[str, str]

    def read(self, lines: list[str]) -> list[Case]:
        filled = [number for number, line in enumerate(lines) if not self._is_blank(line)]
        if not filled:
            raise InputError(say("the text is empty: give at least one puzzle"))
        lines = lines[filled[0] : filled[-1] + 1]
        titled = len(filled) > 2 and not _NUMBERED.fullmatch(lines[0]) and self._is_title(lines[0])
        at = filled[titled] - filled[0]  # where a count would be
        size = _SIZE.fullmatch(lines[at])
        counts = [int(size[1])] if size and not size[2] and len(lines) > 1 else []
        top = next(filter(_SIZE.fullmatch, lines[:4]), lines[0]).strip()  # below any name
        top_is_row = self._is_row(top)
        fits: list[tuple[str, list[Case]]] = []  # what the first line is, and the puzzles
        faults: list[tuple[float, InputError]] = []  # how likely a layout is, and why it failed
        for count in [*counts, None]:
            body = lines if count is None else lines[at + 1 :]
            for sized in True, False:
                role = "count" if count is not None else "size" if sized else "row"
                cases: list[Case] = []
                try:
                    for case in self._sized(body) if sized else self._unsized(body, count):
                        cases.append(case)
                    if cases and count not in (None, len(cases)):
                        cause = "the first line counts {count} cases, but there are {n}"
                        raise InputError(say(cause, count=count, n=len(cases)))
                    fits += [(role, cases)] * bool(cases)
                except InputError as fault:
                    likely = sized or count is None or len(top) == 1
                    bonus = 0.5 * (role == "row" and top_is_row)
                    faults.append((len(cases) + bonus if likely or not top_is_row else -1, fault))
        if not fits:
            raise max(faults, key=lambda each: each[0])[1]
        return self._only_reading(fits, top)

    def _only_reading(self, fits: list[tuple[str, list[Case]]], first: str) -> list[Case]:
        fits = [fit for fit in fits if all(self._is_whole(case.lines) for case in fit[1])] or fits
        roles = list(dict.fromkeys(role for role, _ in fits))
        if len({tuple(tuple(case.grid) for case in cases) for _, cases in fits}) == 1:
            return fits[0][1]
        if roles == ["count", "size"] and len(fits) == 2:
            (_, rows), (_, squares) = fits
            if [line for case in rows for line in case.lines] == squares[0].lines:
                squares[0].note = say(
                    "{n} was read as its side, not as a count of single rows", n=first
                )
                return squares
        doubt = _DOUBTS[" ".join(roles)]
        advice = say(
            "write each puzzle as a list of rows in brackets, or give each a size line such as 2x3"
        )
        with in_case(1):
            raise InputError(f"{say(doubt, line=first[:30])}; {advice}")

    def _sized(self, lines: list[str]) -> Iterator[Case]:
        """Each has `rows columns`, or a square's side, above it. None if the first has not."""
        at, number, above = 0, 1, ""
        while at < len(lines):
            line, at = lines[at], at + 1
            size = _SIZE.fullmatch(line)
            if number > 1 and at == len(lines) and _END.fullmatch(line):
                return
            if size:
                rows, columns = int(size[1]), int(size[2] or size[1])
                at += at < len(lines) and self._is_blank(lines[at])
                case = Case(lines[at : at + rows])
                if len(case.lines) == rows > 0 and not any(map(self._is_blank, case.lines)):
                    self._checked(case, number)
                if not case.grid or (len(case.grid), len(case.grid[0])) != (rows, columns):
                    if number == 1 and self._is_row(line):
                        return
                    cause = "case {number}: the size line {line!r} does not fit the puzzle below it"
                    raise InputError(say(cause, number=number, line=line.strip()))
                if size[3]:
                    case.note = say("the size line's third number, {n}, was not used", n=size[3])
                yield case
                at, number, above = at + rows, number + 1, case.lines[0]
            elif self._is_blank(line):
                above = ""
            elif at == len(lines) or not self._is_name_of_size(line, above, number):
                if number == 1:
                    return
                cause = (
                    "case {number} has more rows than its size line says, or the next size line is "
                    "wrong: {line!r}"
                )
                raise InputError(say(cause, number=number - 1, line=line.strip()[:30]))
            elif _NUMBERED.fullmatch(lines[at]) and _has_number(line, number):
                raise _nothing_below(line, number)

    def _is_name_of_size(self, line: str, above: str, number: int) -> bool:
        cells = cells_of(line)
        if self._is_row(line) and (len(cells) == len(cells_of(above)) or {"S", "T"} <= set(cells)):
            return False
        return (
            _has_number(line, number)
            or is_name(line, [], "", self.form, self.symbols)
            or self._is_title(line)
        )

    def _unsized(self, lines: list[str], count: int | None) -> Iterator[Case]:
        """Each stands under a name or after a blank line; or a count cuts one block evenly."""
        cases = self._blocks(lines[:-1] if self._has_ending(lines, count) else lines)
        is_one_block = len(cases) == 1 and not cases[0].name
        if is_one_block and count and count > 1 and len(cases[0].lines) % count == 0:
            rows, height = cases[0].lines, len(cases[0].lines) // count
            parts = [Case(rows[top : top + height]) for top in range(0, len(rows), height)]
            widths = {len(self._checked(it, n).grid[0]) for n, it in enumerate(parts, 1)}
            if len(widths) == 1 and all(self._is_whole(part.lines) for part in parts):
                cases = parts
        self._check_names(cases)
        for number, case in enumerate(cases, 1):
            yield self._checked(case, number)

    def _has_ending(self, lines: list[str], count: int | None) -> bool:
        """Is the last line a mark such as `0 0`, and not a row or a puzzle of one row?"""
        if len(lines) < 2 or not _END.fullmatch(lines[-1]):
            return False
        last = lines[-1].strip()
        if not last.startswith("0") or not self._is_row(last):
            return True
        cases = self._blocks(lines)
        named, rows = all(case.name for case in cases[:-1] or cases), cases[-1].lines
        if len(rows) > 1:
            unlike = len(cells_of(last)) != len(cells_of(rows[0]))
            compact = len(rows[0].split()) == 1 < len(rows[0].strip())
            return last == "0 0" and compact or named and unlike
        if cases[-1].name or len(cases) == 1:
            return False
        if count is not None:
            return count != len(cases)
        spaced = any(len(case.lines[0].split()) > 1 for case in cases[:-1])
        narrow = all(len(cells_of(case.lines[0])) == 1 for case in cases[:-1])
        if last == "0 0" and (spaced or narrow) and not named:
            cause = "case {n}: '0 0' may be a puzzle or the end: write '00', or 'end'"
            raise InputError(say(cause, n=len(cases)))
        return named or last == "0 0"

    def _blocks(self, lines: list[str]) -> list[Case]:
        cases: list[Case] = []
        block: list[str] = []
        name = ""
        for line, below in zip(lines, [*lines[1:], ""], strict=True):
            number = len(cases) + 1
            if self._is_blank(line):
                block = []
            elif _has_number(line, number) or (
                _has_number(line, number + 1) or is_title(line, below, self.form, self.symbols)
                if name
                else is_name(line, block, below, self.form, self.symbols)
            ):
                if name and (cases or _has_number(name, number)):
                    break
                block, name = [], line.strip()
            else:
                if not block:
                    cases.append(Case(block, name=name))
                block.append(line)
                name = ""
        if name:
            raise _nothing_below(name, len(cases) + 1)
        return cases

    def _check_names(self, cases: list[Case]) -> None:
        """A name as wide as a maze looks like a row of keys, and a row of keys like a name."""

        def is_word(line: str) -> bool:
            return bool(_WORD.fullmatch(line.strip())) and not self._is_whole([line])

        named = any(case.name for case in cases[1:])
        for number, case in enumerate(cases, 1):
            top = case.lines[0]
            if not case.name and (named or cases[0].name) and is_word(top) and case.lines[1:]:
                if self._is_row(top):
                    case.name, case.lines = top, case.lines[1:]
            if named and not case.name:
                cause = (
                    "case {number} has no name, though others have: is it part of the one above?"
                )
                raise InputError(say(cause, number=number))
            doubts = [
                line
                for at, line in enumerate(case.lines[1:], 1)
                if (case.name or is_word(top)) and is_word(line)
                if self._is_whole(case.lines[:at]) and self._is_whole(case.lines[at:])
            ]
            if number == 1 < len(cases) and all(
                not it.name and is_word(it.lines[0]) for it in cases
            ):
                doubts = [top]
            if doubts:
                cause = (
                    "case {number}: {line!r} may be a name or a row: write names as 'Case 1:', or "
                    "give size lines"
                )
                raise InputError(say(cause, number=number, line=doubts[0].strip()[:30]))

    def _checked(self, case: Case, number: int) -> Case:
        with in_case(number):
            case.grid = list(map(tuple, one_grid(case.text, self.form, self.symbols)))
        return case

    def _is_title(self, line: str) -> bool:
        """Would this line be a title if a size stood below it?"""
        return is_title(line, "9 9", self.form, self.symbols)

    def _is_blank(self, line: str) -> bool:
        return not line if " " in self.symbols else not cells_of(line)

    def _is_row(self, line: str) -> bool:
        try:
            return bool(one_grid(line, self.form, self.symbols))
        except InputError:
            return False

    def _is_whole(self, lines: list[str]) -> bool:
        return self.form.is_whole(str(translated("".join(lines), self.symbols)))


def _nothing_below(name: str, number: int) -> InputError:
    cause = "case {number}: {name!r} has no puzzle below it"
    return InputError(say(cause, number=number, name=name[:30]))


def _has_number(line: str, number: int) -> bool:
    """Is this line "Case 7:", or the like, with this number?"""
    match = _NUMBERED.fullmatch(line)
    return match is not None and int(match[1]) == number
