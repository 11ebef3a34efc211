"""`teachkit exam`: numbered papers to print, and their key.

Papers may be on desks already, so a folder's key is only ever replaced by one that holds all of it.
"""

import hashlib
import json
import secrets
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from teachkit.course.exam.pages import papers
from teachkit.course.files import contents, make_folder, write_files
from teachkit.errors import InputError, TooLarge
from teachkit.language import current_language, say, speaking
from teachkit.practice import TOPICS, Question, question
from teachkit.practice.protocol import EXAM_LEVEL

__all__ = ["exam"]

VERSION = 1  # of teacher/exam.json
MOST_VARIANTS, MOST_QUESTIONS, LONGEST_TITLE = 500, 3000, 200
_TRIES = 200  # for a question that is in no earlier variant


@dataclass(frozen=True)
class Settings:
    seed: str
    topics: tuple[str, ...] = ()
    variants: int = 1
    level: int = EXAM_LEVEL
    title: str = ""
    paper: str = "a4"
    lang: str = "en"

    def check(self) -> None:
        if not self.topics:
            words = "say what to ask with --topics; choose from {topics}"
            raise InputError(say(words, topics=", ".join(TOPICS)))
        if not self.seed:
            raise InputError(say("the seed is empty: give one, or leave --seed out"))
        if not 1 <= self.variants <= MOST_VARIANTS:
            words = "--variants runs from 1 to {most}, not {variants}"
            raise InputError(say(words, most=MOST_VARIANTS, variants=self.variants))
        if self.variants * len(self.topics) > MOST_QUESTIONS:
            words = "variants times topics can be at most {most}: ask for fewer of either"
            raise TooLarge(say(words, most=MOST_QUESTIONS))
        if self.paper not in ("a4", "letter"):
            raise InputError(say("--paper is a4 or letter, not {paper}", paper=repr(self.paper)))
        if len(self.title) > LONGEST_TITLE:
            words = "the title is too long; the limit in characters is {most}"
            raise TooLarge(say(words, most=LONGEST_TITLE))
        try:
            (self.title + self.seed).encode()
        except UnicodeError:
            words = "the title or the seed is not in this terminal's encoding"
            raise InputError(say(words)) from None


OPTIONS = [it.name for it in fields(Settings)]


def deal(settings: Settings) -> list[list[Question]]:
    """Each variant's questions. No two are the same, and more variants change no earlier one."""
    dealt: set[str] = set()

    def new(variant: int, place: int, topic: str) -> Question:
        for attempt in range(_TRIES):
            it = question(
                topic, f"exam {settings.seed} {variant} {place} {attempt}", settings.level
            )
            if (given := json.dumps(it.given())) not in dealt:  # a new layout is not enough
                dealt.add(given)
                return it
        words = "{topic} has too few different questions at level {level}: raise --level"
        raise TooLarge(say(words, topic=topic, level=settings.level))

    return [
        [new(variant, place, topic) for place, topic in enumerate(settings.topics)]
        for variant in range(settings.variants)
    ]


def exam(directory: Path, **options: Any) -> list[str]:
    """Write the papers and the key, and say what was done. `options` are among `OPTIONS`.

    One that is left out keeps the value that it had when this folder was last written. Another
    `lang` gives the same variants in that language.
    """
    teacher = directory / "teacher"
    paths = teacher / "exam.json", teacher / "key.json", teacher / "key.pdf", directory / "exam.pdf"
    if directory.is_file():
        make_folder(directory)  # which says why not
    seen = {path: contents(path) for path in paths}
    before, digest = _earlier(paths[0], seen)
    chosen = {name: value for name, value in options.items() if value is not None}
    if "topics" in chosen:
        chosen["topics"] = tuple(" ".join(chosen["topics"]).lower().replace(",", " ").split())
    if "seed" in chosen:
        chosen["seed"] = str(chosen["seed"])
    settings = replace(before or Settings(secrets.token_hex(16), lang=current_language()), **chosen)
    with speaking(settings.lang):
        settings.check()
        return _write(directory, settings, before, digest, seen)


def _write(
    directory: Path,
    settings: Settings,
    before: Settings | None,
    digest: str,
    seen: dict[Path, bytes | None],
) -> list[str]:
    teacher, paths, variants = directory / "teacher", list(seen), deal(settings)
    key: list[dict[str, Any]] = [
        {"variant": number, "topic": it.topic, "given": it.given(), "answer": it.answer()}
        for number, questions in enumerate(variants, 1)
        for it in questions
    ]
    if before and _digest([it for it in key if it["variant"] <= before.variants]) != digest:
        words = (
            "{folder} has the key to other papers, which may have been printed, so nothing was "
            "written: choose a new folder"
        )
        raise InputError(say(words, folder=directory))
    if settings == before and all(seen.values()):
        words = "{folder} has these papers already. For different ones, choose a new folder."
        return [say(words, folder=directory)]

    record = {"version": VERSION, "settings": asdict(settings), "digest": _digest(key)}
    entries = "[\n" + ",\n".join(map(json.dumps, key)) + "\n]\n"
    exam_pdf, key_pdf = papers(variants, settings.title, settings.paper)
    written = json.dumps(record, indent=1).encode(), entries.encode(), key_pdf, exam_pdf
    files = dict(zip(paths, written, strict=True))  # the papers come last, after their key
    if settings == before:
        files = {path: data for path, data in files.items() if not seen[path]}
    make_folder(teacher)
    teacher.chmod(0o700)
    write_files(files, seen)
    words = "variants: {variants}; minutes for each: about {minutes}; marks: {marks}"
    minutes, marks = sum(it.minutes for it in variants[0]), 10 * len(settings.topics)
    return [
        say(words, variants=settings.variants, minutes=minutes, marks=marks),
        *[say("the variants that this folder had are unchanged")] * bool(before),
        say("print {papers}", papers=paths[-1]),
        say("keep {teacher} to yourself: it has the seed and key.pdf", teacher=teacher),
    ]


def _digest(key: list[dict[str, Any]]) -> str:
    asked = [[it["variant"], it["topic"], it["given"]] for it in key]
    return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()


def _earlier(record: Path, seen: dict[Path, bytes | None]) -> tuple[Settings | None, str]:
    """The settings of the exam that is in the folder, and the digest of its questions."""
    there = [path for path, data in seen.items() if data is not None]
    if not there:
        return None, ""
    try:
        stored = json.loads(seen[record] or b"")
        settings = Settings(**stored["settings"] | {"topics": tuple(stored["settings"]["topics"])})
        settings.check()
        if stored["version"] == VERSION:
            return settings, stored["digest"]
    except (ValueError, LookupError, TypeError):
        pass
    words = (
        "{path} is there already, and {record} does not say how it was made, so nothing was "
        "written: choose a new folder"
    )
    raise InputError(say(words, path=there[-1], record=record))
