"""Bring a language's catalogue and notebooks into step with the English, and list what is to do."""

import argparse
import sys
from pathlib import Path

import nbformat

from translations import ROOT, cells, extract, guides, messages

parser = argparse.ArgumentParser("python -m translations", description=__doc__)
parser.add_argument("language", help="its code, such as ru")
parser.add_argument(
    "--done",
    metavar="FILE",
    type=Path,
    nargs="+",
    default=[],
    help="now says what the English does",
)
arguments = parser.parse_args()
code, done = arguments.language, {it.resolve() for it in arguments.done}

template, catalogue = extract.template(), messages.read(code)
catalogue.update(template, update_creation_date=False)
messages.write(code, catalogue)
path, text = messages.for_slides(code, catalogue)
path.write_text(text, encoding="utf-8")
to_do = [f"{messages.path_of(code).name}: {it}" for it in messages.faults(catalogue, template)]
for path in sorted(cells.LESSONS.glob("*.ipynb")):
    english = nbformat.read(path, 4)
    place = cells.LESSONS / code / path.name
    translated = cells.follow(english, place, place in done)
    to_do += [f"{place.relative_to(ROOT)}: {it}" for it in cells.faults(english, translated)]
for path in guides.GUIDES:
    place = guides.translation_of(path, code)
    if place in done:
        guides.mark_done(path, code)
    to_do += [f"{place.relative_to(ROOT)}: {it}" for it in guides.faults(path, code)]
print(*to_do or ["Everything is translated."], sep="\n")
sys.exit(bool(to_do))
