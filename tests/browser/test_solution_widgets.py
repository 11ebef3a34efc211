"""Solution sets, chasing and the atlas, with a real mouse and keyboard."""

import re

from playwright.sync_api import expect

CELLS = [
    'from teachkit.widgets import SolutionSets\nSolutionSets("110/100")',
    "from teachkit.lights import Game\nSolutionSets(1, game=Game.grid(19, 19))",
    'from teachkit.widgets import ParityHunt\nParityHunt("100/000", marks="101/100")',
    'from teachkit.widgets import Chasing\nChasing("000/010/000")',
    "from teachkit.widgets import Atlas\nAtlas()",
]


def test_one_light_turns_the_solutions_into_a_proof(lesson):
    widget = lesson.widget(0)
    widget.point("solution 3")
    expect(widget.root).to_contain_text("elimination's solution + q1 + q2")
    widget.click("board", (0, 0))
    assert "No solution" in widget.text
    with widget.redrawn():
        lesson.page.keyboard.press("Enter")
    assert "4 solutions" in widget.text
    widget.slide("rows", 1)
    assert "rank 9, nullity 0" in widget.text


def test_a_quiet_pattern_is_a_switch(lesson):
    widget = lesson.widget(1)
    widget.click("pattern 0")
    assert "★" not in widget.text
    widget.click("shortest")
    assert "★ 141 presses" in widget.text


def test_a_mark_completes_the_proof(lesson):
    widget = lesson.widget(2)
    widget.click("marks", (1, 2))
    assert "A proof" in widget.text


def test_a_first_row_decides_the_pass(lesson):
    widget = lesson.widget(3)
    widget.click("first row", (0, 1))
    assert re.search("5 presses.* off", widget.text)
    widget.set_step(2)
    assert "press 111 in row 1" in widget.text


def test_the_atlas_answers_a_pointer_and_a_click_at_any_width(lesson):
    widget = lesson.widget(4)
    widget.point("atlas", (8, 8))
    expect(widget.root).to_contain_text("9×9 has nullity 8")
    widget.slide("map up to", 2)
    widget.click("atlas", (37, 38))
    widget.slide("rows", 1)
    assert re.search("39×39.* 8 .* 32", widget.text)
