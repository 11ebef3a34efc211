"""Questions as the plain data that `pages.typ` sets. All of the words are here."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from teachkit.figures.pdf import typeset
from teachkit.figures.picture import Picture
from teachkit.language import current_language, say
from teachkit.practice import Question
from teachkit.practice.paper import Matrices, Part, Table

Data = dict[str, Any]


def papers(variants: Sequence[Sequence[Question]], title: str, paper: str) -> tuple[bytes, bytes]:
    """The exam and its key. The exam's document is never given an answer."""
    template = Path(__file__).with_name("pages.typ").read_text(encoding="utf-8")
    title = " ".join(title.split()) or say("Keys and Lights")
    made = [[(it, _given(it), it.parts()) for it in questions] for questions in variants]

    def document(key: bool) -> bytes:
        data = {
            "title": title,
            "paper": {"a4": "a4", "letter": "us-letter"}[paper],
            "language": current_language(),
            "key": key,
            "variants": [_variant(number, it, key, len(made)) for number, it in enumerate(made, 1)],
        }
        return typeset(template, data=json.dumps(data))

    return document(key=False), document(key=True)


def _variant(
    number: int, questions: list[tuple[Question, Data, list[Part]]], key: bool, of: int
) -> Data:
    # The code tells one exam's variant 3 from another's, on the paper and on its key.
    code = f"{zlib.crc32(json.dumps([it.given() for it, _, _ in questions]).encode()):08X}"[:4]
    name = "Variant {number} · {code}" if of > 1 else "Sheet {code}"
    if key:
        name = "Key to variant {number} · {code}" if of > 1 else "Key to sheet {code}"
    minutes = sum(it.minutes for it, _, _ in questions)
    about = "Time: about {minutes} min. Marks: {marks}. Show your working."
    if key:
        about = "Marks: {marks}. No part scores below 0. A slip costs marks once, where it is made."
    return {
        "name": say(name, number=number, code=code),
        "about": say(about, minutes=minutes, marks=10 * len(questions)),
        "fields": [] if key else [say("Name"), say("Group")],
        "questions": [
            {
                "title": say(it.title),
                "worth": say("{minutes} min · marks: {marks}", minutes=it.minutes, marks=10),
                "text": it.text(),
                "given": given,
                "parts": [_part(part, key) for part in parts],
            }
            for it, given, parts in questions
        ],
    }


def _given(question: Question) -> Data:
    shown = question.printed()
    if isinstance(shown, Picture):
        return {"kind": "picture", "svg": shown._still(), "width": shown.width}
    return _matrices(shown)


def _matrices(matrices: Matrices) -> Data:
    return {"kind": "matrices", "each": [it._asdict() for it in matrices.each]}


def _part(part: Part, key: bool) -> Data:
    answer = part.answer
    if isinstance(answer, Table):
        shown = _table(answer, key)
    elif isinstance(answer, str):
        shown = {"kind": "words", "text": answer} if key else {"kind": "lines", "count": part.lines}
    elif key:
        shown = _matrices(answer)
    else:
        _, rows, bar, _ = answer.each[0]
        shape = {"rows": len(rows), "columns": len(rows[0]), "bar": bar}
        shown = {"kind": "grids", "count": answer.height, **shape}
    scheme = say("Marking: {scheme}", scheme=part.scheme) if key else ""
    return {"task": part.task, "marks": part.marks, "answer": shown, "scheme": scheme}


def _table(table: Table, key: bool) -> Data:
    rows, width = [list(map(str, row)) for row in table.rows], len(table.head)
    if not key:
        rows[table.started :] = [row[: table.given] for row in rows[table.started :]]
        rows += [[]] * (table.height - len(rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    return {"kind": "table", "head": table.head, "rows": rows, "wide": table.wide}
