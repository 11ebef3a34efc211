"""The reader's language. Each sentence that we show goes through `say`, which is gettext.

A message is one whole English sentence with named places, so that a translator can reorder it.

>>> say_n("{n:,} step", "{n:,} steps", 4096)
'4,096 steps'
>>> with speaking("en"):
...     say("{robot} takes key {key}.", robot="Robot 1", key="a")
'Robot 1 takes key a.'
"""

import gettext
import re
import string
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Number
from pathlib import Path
from typing import Any, Self

__all__ = ["languages", "number", "set_language", "speaking"]

DOMAIN = "teachkit"
LOCALE = Path(__file__).parent / "locale"
LANGUAGE_CALL = r"""(?<=set_language\()\\?["'](\w+)\\?["']"""  # in a cell, or in its file

_language = "en"
_catalogue = gettext.NullTranslations()


def languages() -> list[str]:
    """The codes of English and of each language that has a catalogue."""
    return ["en", *sorted(it.parents[1].name for it in LOCALE.glob(f"*/*/{DOMAIN}.mo"))]


def current_language() -> str:
    return _language


def set_language(code: str) -> None:
    """From now on, draw pictures and word messages in this language: "en" or "ru"."""
    from teachkit.errors import InputError

    global _language, _catalogue
    if code not in languages():
        known = ", ".join(languages())
        words = "the language is one of {known}, not {code!r}"
        raise InputError(say(words, known=known, code=code))
    _language, _catalogue = code, gettext.translation(DOMAIN, LOCALE, [code], fallback=True)


def language_in(notebook: Any) -> str:
    """The language that an nbformat notebook sets for itself. Without a call, it is English."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return next((it for it in re.findall(LANGUAGE_CALL, code) if it in languages()), "en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use this language inside a `with` block."""
    before = _language
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


class later(str):  # in small letters, since it is written where `say` would be
    """A message that is written before the language is known, or that also serves as a name.

    It is the English text, and can be compared and stored as that. `say` translates it.
    """

    message: str
    places: dict[str, Any]

    def __new__(cls, message: str, /, **places: Any) -> Self:
        self = super().__new__(cls, message.format(**places) if places else message)
        self.message, self.places = message, places
        return self


def say(message: str, /, **places: Any) -> str:
    """The message in the reader's language, with its places filled as `str.format` fills them.

    Text that is not in the catalogue, such as a teacher's own, stays as it is.
    """
    if isinstance(message, later):
        places, message = message.places | places, message.message
    return _filled(message and _catalogue.gettext(message), places)


def say_n(one: str, many: str, n: int, /, **places: Any) -> str:
    """The form of the message that suits the count, which goes in the place `{n}`."""
    return _filled(_catalogue.ngettext(one, many, abs(int(n))), {"n": n, **places})


def say_as(meaning: str, message: str, /, **places: Any) -> str:
    """For English words with two meanings, which another language tells apart."""
    return _filled(_catalogue.pgettext(meaning, message), places)


def number(value: Any, form: str = ",") -> str:
    """A number as the language writes it. `form` is as in an f-string, such as ".1f"."""
    marks = {",": say_as("between thousands", ","), ".": say_as("before decimals", ".")}
    return format(value, form).translate(str.maketrans(marks))


def and_list(items: Iterable[object]) -> str:
    """Things in a row, as in "0, 1 and 3"."""
    *most, last = [str(item) for item in items] or [""]
    return say("{most} and {last}", most=", ".join(most), last=last) if most else last


class _Filler(string.Formatter):
    def format_field(self, value: Any, form: str) -> str:
        if isinstance(value, later):
            value = say(value)
        return number(value, form) if isinstance(value, Number) else format(value, form)


def _filled(text: str, places: dict[str, Any]) -> str:
    if not places:
        return text
    return text.format(**places) if _language == "en" else _Filler().format(text, **places)
