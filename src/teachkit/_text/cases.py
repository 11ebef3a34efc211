"""What stands round a grid in a judge's file or a post: a title, a count, sizes, more grids."""

import re

from teachkit._text.form import Form
from teachkit._text.rows import HEADER
from teachkit._text.symbols import translated
from teachkit.errors import InputError

_NUMBER = re.compile(r"\d{1,9}")
_WORD = re.compile(r"[^\W\d_]{3}")
_MISTYPED = set("oOlIixX")  # what people type for 0 and 1
_END = re.compile(r"0( +0)*|end|END")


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
            return 2 * sum(it in ("nan", "inf") or not form.fault(it) for it in tokens) >= len(
                tokens
            )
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


def find_cases(lines: list[str], form: Form, symbols: dict[str, str]) -> list[list[str]]:
    """The lines of each puzzle. A first line that is one number may be a count, or not."""
    lines = "\n".join(lines).strip("\r\n").splitlines()
    if not any(map(str.strip, lines)):
        raise InputError(f"the text is empty: give at least one {form.noun}")
    first = lines[0].strip()
    readings: list[list[list[str]]] = []
    faults: list[InputError] = []
    for counted in [True, False] if _NUMBER.fullmatch(first) and len(lines) > 1 else [False]:
        try:
            cases = _walk(lines[counted:], form, symbols)
            if counted and len(cases) != int(first):
                raise InputError(
                    f"the first line counts {int(first)} cases, but there are {len(cases)}"
                )
            widths = [{len(cells_of(line)) for line in case} for case in cases]
            if (
                not counted
                and faults + readings
                and (len(widths[0]) > 1 or _is_bad(cases[0], form, symbols))
            ):
                continue  # the number was no row
            readings.append(cases)
        except InputError as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    if readings[0] != readings[-1] and readings[-1][0] != [lines[0]]:
        raise InputError(
            f"the first line, {first}, may be a count or a row: put a size line after it"
        )
    return readings[0]


def _is_bad(case: list[str], form: Form, symbols: dict[str, str]) -> bool:
    return any(map(form.fault, translated(cells_of(case[0]), symbols)))


def _walk(lines: list[str], form: Form, symbols: dict[str, str]) -> list[list[str]]:
    cases: list[list[str]] = []
    block: list[str] = []
    at, sized, named = 0, False, False
    while at < len(lines):
        line, at = lines[at], at + 1
        below = lines[at] if at < len(lines) else ""
        if not cells_of(line):
            block = []
        elif (
            (sized or named or form.fault("0") and "0" not in symbols)
            and at == len(lines)
            and _ends(line, block)
        ):
            break
        elif not block and (size := _size(line, lines, at, form, symbols)):
            at += size[0]
            cases.append(lines[at - size[1] : at])
            sized = True
        elif _is_name(line, block, below, form, symbols):
            if at == len(lines):
                raise InputError(
                    f"the last line, {line.strip()[:30]!r}, has no {form.noun} below it"
                )
            block, named = [], True
        elif sized and not named and not block and lines[at - 2].strip():
            raise InputError(
                f"case {len(cases)} has more rows than its size line says, or the next size "
                f"line is wrong: {line.strip()[:30]!r}"
            )
        else:
            if not block:
                cases.append(block)
            block.append(line)
    return cases


def _ends(line: str, block: list[str]) -> bool:
    is_row = block and len(cells_of(line)) == len(cells_of(block[0])) and line.strip()[0] == "0"
    return bool(_END.fullmatch(line.strip())) and not is_row


def _size(
    line: str, lines: list[str], at: int, form: Form, symbols: dict[str, str]
) -> tuple[int, int] | None:
    """If this is "rows columns" or a square's side, and such a grid follows: (lines, rows)."""
    match = HEADER.fullmatch(line.strip())
    if not match and not _NUMBER.fullmatch(line.strip()):
        return None
    rows, columns = map(int, match.groups() if match else [line, line])
    blank = at < len(lines) and not lines[at].strip()
    grid = lines[at + blank : at + blank + rows]
    fits = 0 < rows == len(grid) and all(len(cells_of(row)) == columns for row in grid)
    could_be_a_row = not _is_bad([line], form, symbols)
    if fits and could_be_a_row and len(cells_of(line)) == columns:
        if not match or line.strip().count(" ") == grid[0].strip().count(" "):
            raise InputError(
                f"{line.strip()!r} may be a size or a row: remove the size lines, "
                f"and put a blank line between {form.noun}s"
            )
    if match and not fits and not could_be_a_row:
        raise InputError(f"the size line {line.strip()!r} does not fit the {form.noun} below it")
    return (rows + blank, rows) if fits else None


def _is_name(line: str, block: list[str], below: str, form: Form, symbols: dict[str, str]) -> bool:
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
