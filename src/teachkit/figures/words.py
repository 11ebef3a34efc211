"""Output that is text: counts, lists and tables."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from numbers import Integral, Real
from typing import TYPE_CHECKING

from teachkit.language import later, number, say, say_n

if TYPE_CHECKING:
    from IPython.display import HTML


def n_steps(n: int) -> str:
    """A count with its noun. These three may fill a place that is a subject or an object."""
    return say_n("{n:,} step", "{n:,} steps", n)


def n_states(n: int) -> str:
    return say_n("{n:,} state", "{n:,} states", n)


def n_pops(n: int) -> str:
    return say_n("{n:,} pop", "{n:,} pops", n)


def joined(items: Iterable[object]) -> str:
    """Things with commas between them, or "none"."""
    return ", ".join(map(str, items)) or say("none")


def power(base: int, exponent: int) -> str:
    """A power, written out while it is short.

    >>> power(2, 16), power(2, 32)
    ('65,536', '2³²')
    """
    if base**exponent < 10**7:
        return number(base**exponent)
    return f"{base}{str(exponent).translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"


def short(count: int, base: int) -> str:
    """A large count, as a power of the base if it is one."""
    exponent = round(math.log(count, base))
    if base**exponent == count:
        return power(base, exponent)
    if count < 10**7:
        return number(count)
    return say("about {power}", power=power(10, round(math.log10(count))))


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> "HTML":
    """A table of values, shown as text whatever they hold."""
    from IPython.display import HTML

    def cells(tag: str, values: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{_shown(value)}</{tag}>" for value in values) + "</tr>"

    body = "".join(cells("td", values) for values in rows)
    return HTML(
        '<table style="font-size: 1em; margin-left: 0">'
        f"<thead>{cells('th', header)}</thead><tbody>{body}</tbody></table>"
    )


def _shown(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, bool):
        return number(value, "," if isinstance(value, Integral) else "")
    return escape(say(value) if isinstance(value, later) else str(value))
