import pytest

from teachkit.figures.maze.masks import KeyRing, MaskOperators
from tests.figures.using import click


def test_key_a_is_the_rightmost_bit():
    ring = KeyRing(0)
    click(ring, "mask", (0, 5))
    click(ring, "mask", (0, 0))
    assert ring.by_id["mask"].value == 33
    assert "{a, f} is the number 32 + 1 = 33" in ring.player.shown.caption


@pytest.mark.parametrize(("sign", "result"), [("|", 5), ("&", 4), ("^", 1), ("+", 9)])
def test_each_operator_on_a_key_that_is_held_already(sign, result):
    widget = MaskOperators(0b101, 0)
    click(widget, "y", (0, 3))
    widget.by_id["operator"].value = sign
    assert widget.player.shown.caption.startswith(f"5 {sign} 4 is {result}.")


def test_a_carry_off_the_left_end_is_explained():
    assert "key g" in MaskOperators(32, 32, "+").player.shown.note_at(0)
