"""A language's catalogue of messages: updating it, checking it and compiling it."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from teachkit.language import DOMAIN, LOCALE

SLIDES = "course/jupyter/labextensions/teachkit-slides/static"


def path_of(code: str) -> Path:
    return LOCALE / code / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(code: str) -> Catalog:
    if not path_of(code).exists():
        return Catalog(code, project=DOMAIN, fuzzy=False, header_comment="")
    return read_po(io.BytesIO(path_of(code).read_bytes()))


def compiled(catalogue: Catalog) -> bytes:
    write_mo(data := io.BytesIO(), catalogue)
    return data.getvalue()


def write(code: str, catalogue: Catalog) -> None:
    path = path_of(code)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, 100, sort_by_file=True, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(code)))


def for_slides(code: str, catalogue: Catalog) -> tuple[Path, str]:
    """The slide show has no Python to ask, so its messages are also in a file beside it."""
    words = {
        it.id: it.string
        for it in catalogue
        if it.string and any(file.startswith(SLIDES) for file, _ in it.locations)
    }
    text = json.dumps(words, ensure_ascii=False, indent=1, sort_keys=True) + "\n"
    return LOCALE.parent / SLIDES / "words" / f"{code}.json", text


def places(text: str) -> set[tuple[str | None, ...]]:
    """Each place's name, form and conversion."""
    try:
        return {tuple(it[1:]) for it in Formatter().parse(text) if it[1]}
    except ValueError:  # a lone brace, in a message with no places
        return set()


def fault(message: Message) -> str:
    """What is wrong with this translation, if anything is."""
    english = message.id[-1] if message.pluralizable else message.id
    forms = list(message.string or [""]) if message.pluralizable else [message.string]
    if not all(forms):
        return "missing"
    if message.fuzzy:
        return "stale"
    wanted = places(str(english))
    if any(places(str(form)) != wanted for form in forms):
        return "its places differ"
    return ""


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    for wanted in (it for it in template if it.id):  # the header is no message
        message = catalogue.get(wanted.id, wanted.context)
        if message is None or message.id != wanted.id:
            yield f"missing: {wanted.id!r}"
        elif why := fault(message):
            yield f"{why}: {wanted.id!r}"
        elif set(message.locations) != set(wanted.locations):
            yield f"has moved to another file: {wanted.id!r}"
    for message in catalogue:
        if message.id and template.get(message.id, message.context) is None:
            yield f"no longer used: {message.id!r}"
