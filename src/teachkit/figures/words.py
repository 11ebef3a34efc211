"""Output that is text: counts, lists, tables and source code."""

import ast
import inspect
import math
import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from teachkit.language import later, number, say, say_n

if TYPE_CHECKING:
    from IPython.display import HTML, Markdown


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "step"), counted(4096, "press")
    ('1 step', '4,096 presses')
    """
    plural = plural or noun + ("es" if noun.endswith("s") else "s")
    return f"1 {noun}" if number == 1 else f"{number:,} {plural}"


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


def listing(*definitions: Any, folded: bool = False) -> "Markdown":
    """The source of functions, classes or modules, each docstring cut to its first paragraph.

    A `folded` listing opens on a click, so that it does not give away the exercise above it.
    """
    from IPython.display import Markdown

    code = "\n\n\n".join(_source(definition) for definition in definitions)
    block = f"```python\n{code}\n```"
    if folded:
        block = f"<details><summary>Click to show the code</summary>\n\n{block}\n\n</details>"
    return Markdown(block)


def _source(definition: Any) -> str:
    lines = textwrap.dedent(inspect.getsource(definition)).splitlines()
    if inspect.ismodule(definition):
        return "\n".join(lines)
    node: Any = ast.parse("\n".join(lines)).body[0]
    if ast.get_docstring(node):
        first, end = node.body[0].lineno - 1, node.body[0].end_lineno
        if "" in lines[first:end]:
            blank = lines.index("", first)
            lines[blank - 1 : end] = [lines[blank - 1] + '"""']
    return "\n".join(lines)
