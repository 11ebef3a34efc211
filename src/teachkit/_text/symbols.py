"""Other people's characters for cells, turned into ours."""

from collections.abc import Mapping

from teachkit._text.form import Row, Symbols
from teachkit.errors import InputError
from teachkit.language import say


def pair_symbols(theirs: str, ours: str) -> dict[str, str]:
    """Pair the characters as `tr` does: the last of ours serves for any that are left over.

    >>> pair_symbols("O*x", "01")
    {'O': '0', '*': '1', 'x': '1'}
    """
    if not ours or len(ours) > len(theirs):
        cause = "symbols: give one of ours for each of theirs, not {ours!r} for {theirs!r}"
        raise InputError(say(cause, ours=ours, theirs=theirs))
    pairs = list(zip(theirs, ours.ljust(len(theirs), ours[-1]), strict=True))
    if len(set(pairs)) > len(set(theirs)):
        raise InputError(say("symbols: {theirs!r} gives one character two meanings", theirs=theirs))
    return dict(pairs)


def checked(symbols: Symbols) -> dict[str, str]:
    if not isinstance(symbols, Mapping | None):
        cause = "symbols must be a dictionary from their characters to ours: {'O': '1'}"
        raise InputError(say(cause))
    pairs = {str(theirs): str(ours) for theirs, ours in (symbols or {}).items()}
    if any(len(character) != 1 for pair in pairs.items() for character in pair):
        cause = "symbols must pair single characters, but got {symbols!r}"
        raise InputError(say(cause, symbols=symbols))
    return pairs


def translated(row: Row, symbols: dict[str, str]) -> Row:
    if not symbols:
        return row
    if isinstance(row, str):
        return row.translate(str.maketrans(symbols))
    return [symbols.get(token, token) for token in row]
