"""The teacher's Markdown pages. A translation's first line records its English text."""

import re
from collections.abc import Iterator
from pathlib import Path

from translations import ROOT
from translations.cells import digest, skeleton

GUIDES = [ROOT / "docs" / "teaching.md", *sorted((ROOT / "instructor").glob("*.md"))]
_ORIGIN = "<!-- translated from {} -->\n"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def translation_of(english: Path, code: str) -> Path:
    return english.parent / code / english.name


def _programs(text: str) -> list[list[str]]:
    return [skeleton(it) for it in re.findall(r"(?ms)^```python\n(.*?)^```", text)]


def faults(english: Path, code: str) -> Iterator[str]:
    path = translation_of(english, code)
    if not path.exists():
        yield "missing"
    elif not _read(path).startswith(_ORIGIN.format(digest(_read(english)))):
        yield "stale"
    elif _programs(_read(path)) != _programs(_read(english)):
        yield "has other code"


def mark_done(english: Path, code: str) -> None:
    path = translation_of(english, code)
    text = re.sub(f"^{_ORIGIN.format('.*')}", "", _read(path))
    path.write_text(_ORIGIN.format(digest(_read(english))) + text, encoding="utf-8", newline="\n")
