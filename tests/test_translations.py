"""No translation can drift from the English: each message, cell and page is there, and current."""

from copy import deepcopy

import nbformat
import pytest
from babel.messages.catalog import Catalog
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from teachkit.language import and_list, languages, later, number, say, say_n, speaking
from translations import cells, extract, guides, messages

each_language = pytest.mark.parametrize("code", languages()[1:])


def test_russian_is_among_the_languages():
    assert "ru" in languages()


@each_language
def test_every_message_is_translated_and_compiled(code):
    catalogue = messages.read(code)
    assert list(messages.faults(catalogue, extract.template())) == []
    assert messages.path_of(code).with_suffix(".mo").read_bytes() == messages.compiled(catalogue)


@each_language
def test_every_cell_and_page_is_translated(code):
    english = sorted(cells.LESSONS.glob("*.ipynb"))
    assert {it.name for it in (cells.LESSONS / code).glob("*.ipynb")} == {it.name for it in english}
    faults = [(path.name, it) for path in guides.GUIDES for it in guides.faults(path, code)]
    for path in english:
        translated = nbformat.read(cells.LESSONS / code / path.name, 4)
        faults += [(path.name, it) for it in cells.faults(nbformat.read(path, 4), translated)]
        code_cells = [it.source for it in translated.cells if it.cell_type == "code"]
        assert all(f'set_language("{code}")' in it for it in code_cells[:1]), path
    assert faults == []


@pytest.mark.parametrize(
    "forms, flags, fault",
    [
        (("{n} шаг до {cell}", "{n} шага до {cell}", "до {cell} {n} шагов"), (), ""),
        (("{n} шаг до {cell}", "", "{n} шагов до {cell}"), (), "missing"),
        (("{n} шаг до {cell}",) * 3, ("fuzzy",), "stale"),
        (("один шаг до {cell}", "{n} шага до {cell}", "{n} шагов до {cell}"), (), "places"),
        (("{n} шаг до {клетка}",) * 3, (), "places"),
        (("{n:,} шаг до {cell}",) * 3, (), "places"),
    ],
)
def test_a_messages_faults_are_found(forms, flags, fault):
    template, catalogue = Catalog(), Catalog("ru")
    english = "One step to {cell}", "{n} steps to {cell}"
    template.add(english)
    catalogue.add(english, forms, flags=flags)
    assert [fault in it for it in messages.faults(catalogue, template)] == [True] * bool(fault)


def test_a_notebooks_faults_are_found_and_following_keeps_what_is_translated(tmp_path):
    code = 'print(f"{a} beats {b + 1}")  # why'
    english = new_notebook(cells=[new_markdown_cell("Hello"), new_code_cell(code)])
    path = tmp_path / "ru" / "lesson.ipynb"
    russian = cells.follow(english, path)
    assert len(list(cells.faults(english, russian))) == 2
    russian.cells[0].source = "Привет"
    russian.cells[1].source = 'print(f"{b + 1} хуже, чем {a}")  # почему'
    nbformat.write(russian, path)
    russian = cells.follow(english, path, done=True)
    assert not list(cells.faults(english, russian))

    drifted = deepcopy(russian)
    drifted.cells[1].source = drifted.cells[1].source.replace("+ 1", "+ 2")
    drifted.cells[0].metadata.tags = ["exercise"]
    assert len(list(cells.faults(english, drifted))) == 2

    english.cells[0].source += "!"
    english.cells.insert(0, new_markdown_cell("New"))
    assert list(cells.faults(english, russian))
    russian = cells.follow(english, path)
    assert [it.source for it in russian.cells[:2]] == ["New", "Привет"]
    assert len(list(cells.faults(english, russian))) == 2


def test_russian_counts_and_numbers(russian):
    words = [say_n("{n:,} state", "{n:,} states", n) for n in (1, 2, 5, 11, 21, 1024)]
    assert [it.split(" ")[1] for it in words] == (
        "состояние состояния состояний состояний состояние состояния".split()
    )
    assert words[-1].startswith("1\u00a0024")
    assert (number(1234.5, ",.2f"), and_list([0, 1, 3])) == ("1\u00a0234,50", "0, 1 и 3")


def test_a_name_stays_english_and_a_users_text_stays_text():
    name = later("row {row}", row=3)
    with speaking("ru"):
        assert name == "row 3" and say(name) == "строка 3"
        assert say("my own {text}") == "my own {text}"
        assert say("wrote {path}", path="{0}, 1.5").endswith("{0}, 1.5")
    assert say(name) == "row 3"
