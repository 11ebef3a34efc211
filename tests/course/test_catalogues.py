"""The messages that leave the installed package: for scripts, and for a browser's Python."""

import gettext
import io
import re

import pytest

from teachkit.course.browser.runtime import our_files
from teachkit.course.catalogues import catalogues_for
from teachkit.figures.player import words_of
from translations import extract, listings, messages


@pytest.fixture(scope="module")
def catalogue():
    return messages.read("ru")


def files_of(message):
    return {file for file, _ in message.locations}


def test_a_cut_catalogue_has_the_messages_of_its_files_and_no_others(catalogue):
    kept = {"course/export.py", "language.py"}
    cut = catalogues_for({f"teachkit/{file}" for file in kept})
    speaker = gettext.GNUTranslations(io.BytesIO(cut["teachkit/locale/ru/LC_MESSAGES/teachkit.mo"]))
    for it in catalogue:
        if it.id and not (it.pluralizable or it.context) and it.string != it.id:
            assert speaker.gettext(it.id) == (it.string if files_of(it) & kept else it.id)
    assert [speaker.plural(n) for n in (21, 22, 25)] == [0, 1, 2]


def test_a_site_has_no_homework_and_all_of_the_course_that_its_own_files_import():
    files = our_files()
    assert not [it for it in files if "course/homework" in it or "/locale/" in it]
    for source in files.values():
        for module in re.findall(rb"(?m)^ *from (teachkit\.course[\w.]*) import", source):
            path = module.decode().replace(".", "/")
            assert {f"{path}.py", f"{path}/__init__.py"} & files.keys(), path


def test_each_script_is_given_every_message_that_it_says(catalogue, russian):
    for path in extract.SOURCE.rglob("*.js"):
        file, script = path.relative_to(extract.SOURCE).as_posix(), path.read_text(encoding="utf-8")
        wanted = {it.id: it.string for it in catalogue if file in files_of(it)}
        assert words_of(script) == wanted, file
        assert set(re.findall(r'\bsay\("(\w[^"]*)"', script)) <= wanted.keys(), file


def test_the_slide_shows_words_are_the_catalogues(catalogue):
    path, text = messages.for_slides("ru", catalogue)
    assert path.read_text(encoding="utf-8") == text


def test_a_site_translates_listings_and_worked_solutions_but_no_homework_answer():
    (compiled,) = (it for name, it in catalogues_for(our_files()).items() if "/ru/" in name)
    speaker = gettext.GNUTranslations(io.BytesIO(compiled))
    remarks = listings.remarks()
    shown = {text for file, text in remarks if "homework" not in file}
    assert {text for _, text in remarks if speaker.gettext(text) != text} == shown
