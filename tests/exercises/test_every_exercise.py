"""What must hold of every exercise in the course, whatever a learner hands it."""

import copy
import importlib
import pkgutil

import numpy as np
import pytest

import teachkit.exercises
from teachkit.checker.cards import Code
from teachkit.checker.causes import programs
from teachkit.checker.trials import edited
from teachkit.exercises import Function
from teachkit.language import say
from tests.russian import english_in
from translations.extract import template

LESSONS = [
    module.name
    for module in pkgutil.iter_modules(teachkit.exercises.__path__)
    if module.name.startswith("lesson")
]
EXERCISES = {
    f"{lesson}.{exercise.name}": exercise
    for lesson in LESSONS
    for exercise in importlib.import_module(f"teachkit.exercises.{lesson}").exercises
}
NONSENSE = [None, "<b>", -7.5, [[1], [2, 3]], {"a": None}, np.full((2, 2, 2), np.nan), object()]
TYPED = ["{[1, 2]}", "{{}: 1}", "(" * 500, "-" * 9000 + "1", "9" * 5000, "1 " + "9" * 5000, "\0"]
TYPED += [range(10**12), 10**5000, float("nan"), {frozenset([1])}, print, b"\xff", np.zeros(0)]


@pytest.fixture(params=EXERCISES)
def exercise(request):
    return EXERCISES[request.param]


def english_of(result):
    """In a verdict's card and its picture, apart from code."""
    card, scene = result._card(), result.scene
    texts = [it for it in (card.heading, *card.blocks) if not isinstance(it, Code)]
    if scene:
        texts += [scene.caption, scene.picture.svg, *(say(words) for _, words in scene.legend)]
    return english_in("\n".join(texts))


def test_the_template_has_every_text_that_an_exercise_declares():
    known = {message.id for message in template()}
    for it in EXERCISES.values():
        texts = it.title, it.reasoning, *it.hints, *(mistake.message for mistake in it.mistakes)
        assert {getattr(text, "message", text) for text in texts} - known == set()


def test_the_hints_and_the_reasoning_are_in_russian(exercise, russian):
    fresh = copy.copy(exercise)
    hints = [fresh.hint() for _ in exercise.hints]
    assert english_in(f"{hints[-1]!r} {say(exercise.reasoning)}") == []


def test_the_worked_solution_passes_in_an_empty_cell(exercise, russian):
    cell = {}
    exec(exercise.source, cell)
    is_function = isinstance(exercise, Function)
    names = [function.__name__ for function in exercise._worked] if is_function else [exercise.name]
    result = exercise.check(*(cell[name] for name in names))
    assert result.passed and english_of(result) == []
    for mistake in exercise.mistakes if is_function else ():
        assert programs(exercise, mistake), "in the course, a mistake is a wrong program"
    for way in getattr(exercise, "ways", ()):
        assert exercise.check(*edited(exercise, way)).passed


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_nonsense_fails_with_a_message(exercise):
    for value in NONSENSE + TYPED * (not isinstance(exercise, Function)):
        if isinstance(exercise, Function):
            result = exercise.check(*[lambda *_, value=value: value] * len(exercise._worked))
        else:
            result = exercise.check(value)
        assert result.status in ("wrong", "raised", "stopped") and result.message
        assert result.scene is None or "<b>" not in result.scene.picture.svg


@pytest.mark.slow
def test_each_known_mistake_is_refused_in_its_own_words(exercise, russian):
    """Each wrong answer and wrong program, so none is right, stale or hidden behind another."""
    for mistake in exercise.mistakes:
        if isinstance(exercise, Function):
            answers = programs(exercise, mistake)[:: 1 if mistake.like else 1 + len(exercise.ways)]
        else:
            answers = [[it] for it in (mistake.answer, *mistake.answers) if it is not ...]
        for answer in answers:
            result = exercise.check(*answer)
            assert result.mistake == mistake.name and say(mistake.message) in result.message
            assert english_of(result) == []
