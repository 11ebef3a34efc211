"""In Russian, feedback and listings hold no English but code, and the code is unchanged."""

import ast
import re

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from teachkit.checker.cards import Code
from teachkit.exercises import Exercises, Function, Prediction, judge
from teachkit.figures.listings import WIDTH, translated
from teachkit.language import speaking
from tests.exercises import test_traps as traps
from tests.running import with_solutions
from tests.russian import english_in
from translations import listings

IDENTITY = Function(
    "it", "Матрица", worked=traps.identity, cases=range(1, 4), nouns=("row", "column"), lines=2000
)


def endless(n):
    while True:
        n += 1


WRONG = [traps.shared_rows, traps.short, traps.two_slips, endless, input, lambda n: [][n], ...]


@pytest.mark.parametrize("answer", [traps.identity, *WRONG])
def test_a_verdict(russian, answer):
    card = judge(IDENTITY, answer)._card()
    assert not english_in(card._repr_html_())
    tables = "\n".join(it for it in card.blocks if isinstance(it, Code))
    assert not english_in(" ".join(re.findall(r"^[a-z]+ [\w ]+[:,]", tables, re.MULTILINE)))


def test_a_prediction_with_its_hints_and_progress(russian):
    exercises = Exercises(it := Prediction("it", "Вопрос", answer=False, hints=["Подумайте."]))
    assert it.check("Нет").passed and not it.check("да").passed
    cards = it.check(...)._card(), it.hint(), it.solution().card, exercises.progress()
    assert not english_in(" ".join(card._repr_html_() for card in cards))


def code_of(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.Pass()
    return ast.dump(tree)


def test_every_listing_and_worked_solution():
    for _, shown in list(listings.shown()):
        english = re.sub(r"(?s).*```\w+\n(.*)\n```.*", r"\1", shown)
        with speaking("ru"):
            russian = translated(english)
        assert not english_in(" ".join(listings.remarks_in(russian)))
        assert all(len(line) <= WIDTH or line in english for line in russian.splitlines())
        if "#include" in english:
            assert re.sub(r"//.*|\s", "", russian) == re.sub(r"//.*|\s", "", english)
        else:
            assert code_of(russian) == code_of(english)


def test_a_long_remark_is_wrapped_and_an_unknown_one_is_left():
    code = 'def f():\n    """One.\n\n    Mine,  as typed.\n    """\n    return 1 // 2  # one'
    long = translated(code, lambda text: "раз " * 40 if "one" in text.lower() else text)
    assert code_of(long) == code_of(code) and "\n    Mine,  as typed.\n" in long
    assert long.count("раз") == 80 and max(map(len, long.splitlines())) <= WIDTH


@pytest.mark.parametrize("ours, theirs", [("en", "ru"), ("ru", "en")])
def test_solutions_come_in_the_notebooks_own_language(ours, theirs):
    cell = new_code_cell(metadata={"exercise": "lesson01.neighbours"})
    notebook = new_notebook(cells=[new_code_cell(f'set_language("{theirs}")'), cell])
    with speaking(ours):
        assert with_solutions(notebook).cells[1].source.isascii() == (theirs == "en")
