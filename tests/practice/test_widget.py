"""The practice widget, and the mastery that it remembers."""

import json

import pytest

from teachkit.figures import saved_work
from teachkit.figures.page import View
from teachkit.practice import TOPICS, Practice
from teachkit.practice.mastery import Standing, weakest
from teachkit.widgets import from_link


@pytest.fixture
def record(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_work, "FOLDER", tmp_path / ".teachkit/work")
    return tmp_path / ".teachkit/practice.json"


def enter(widget, line):
    widget.by_id["step"].value = line


def finish(widget):
    for _, line in widget.question.worked(widget.lines)[len(widget.lines) :]:
        enter(widget, line)
        assert not widget.error
    assert widget.progress.next is None


def master(widget):
    for _ in range(2):
        finish(widget)
        enter(widget, "")


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_can_be_helped_shown_and_finished_at_a_phones_width(topic):
    widget = Practice(topic, 3)
    widget.by_id["help"].click()
    widget.by_id["solution"].click()
    scene = widget.player.shown
    assert not widget.error and scene.steps == len(widget.question.worked())
    assert scene.picture.width <= 390 and "$" not in scene.caption + "".join(scene.notes.values())
    widget.undo()
    finish(widget)
    assert widget.standing == Standing(topic, unseen=1, missed=1)


def test_two_clean_questions_master_a_level_and_the_next_is_harder():
    widget, seen = Practice("heap"), set()
    for level in 1, 2, 3:
        assert widget.level == level and widget.standing.mastered == level - 1
        seen.add(widget.question)
        master(widget)
    assert (widget.level, widget.standing.mastered, len(seen | {widget.question})) == (3, 3, 4)


def test_a_slip_breaks_the_run_even_if_it_is_undone_but_a_typing_error_does_not():
    widget = Practice("heap")
    enter(widget, "one, two")
    assert widget.error and not widget.standings
    finish(widget)
    enter(widget, "")
    enter(widget, "1 2 3")
    assert widget.lines == () and widget.player.shown.note_at(0).startswith("✗")
    widget.undo()
    finish(widget)
    assert widget.standing == Standing("heap", unseen=2, missed=1)


def test_finishing_one_question_twice_counts_once():
    widget = Practice("heap")
    finish(widget)
    widget.undo()
    finish(widget)
    assert widget.standing.mastered == 0


def test_a_line_sent_twice_is_not_taken_for_the_next_step():
    widget = Practice("heap")
    sent = widget.by_id["step"].to_send(widget.progress.next.right)
    widget.receive([{"type": "control", "id": "step", "value": sent}] * 2)
    assert len(widget.lines) == 1 and not widget.standings


def test_the_weakest_topic_is_one_begun_then_a_new_one_then_the_most_missed():
    assert weakest(()) == "bfs"
    known = Standing("bfs", 4, 0, 2, 2)
    assert weakest((known,)) == "masks"
    assert weakest((known, Standing("heap", 3, 1), Standing("solve", 3, 3))) == "solve"
    assert weakest(tuple(Standing(it, 9, it == "chase", 2, 2) for it in TOPICS)) == "chase"


def test_mastery_outlasts_a_restart_and_two_notebooks_add_to_one_record(record):
    one, other = Practice("heap"), Practice("masks")
    master(one)
    other.by_id["help"].click()
    again = Practice()
    assert (again.topic, again.seed) == ("masks", 1)
    again.by_id["topic"].value = "heap"
    assert (again.level, again.seed) == (2, 2)


def test_the_first_stored_form_opens(record):
    record.parent.mkdir()
    entry = {"topic": "solve", "unseen": 5, "missed": 1, "last": 1, "mastered": 1}
    record.write_text(json.dumps({"version": 1, "topics": [entry]}))
    assert (Practice().topic, Practice().level) == ("solve", 2)


@pytest.mark.parametrize(
    "stored", ["{", '{"version": 2}', '{"version": 1, "topics": [{"topic": "bfs", "last": "x"}]}']
)
def test_a_record_that_cannot_be_read_is_left_alone_and_practice_goes_on(record, stored):
    record.parent.mkdir()
    record.write_text(stored)
    widget = Practice()
    assert widget.error
    widget.by_id["help"].click()
    assert len(widget.lines) == 1 and widget.error and record.read_text() == stored


def test_a_live_page_resumes_the_question_and_the_mastery():
    widget = Practice()
    view = View(widget, print)
    master(widget)
    saved = view.answer([{"type": "control", "id": "help", "value": None}])["record"]
    again = Practice()
    View(again, print).resume(json.loads(json.dumps(saved)), edited=False)
    assert again.state == widget.state == from_link(widget.link()).state
    again.undo()
    assert again.standing.mastered == 1
