"""The widgets of lesson 2, in a real JupyterLab."""

import re

from playwright.sync_api import expect

CELLS = [
    "from teachkit.widgets import Floors\nFloors('aS.bABT')",
    "Floors(size=200, keys=6)",
    "from teachkit.widgets import KeyRing\nKeyRing(0)",
]


def test_scrubbing_shows_the_drop_and_pointing_lists_the_masks(lesson):
    widget = lesson.widget(0)
    widget.set_step(0)
    before = widget.picture()
    widget.set_step(1)
    assert widget.picture() != before and re.search("00 .* 01 .*key a", widget.text)
    widget.point("maze", (0, 1))
    expect(widget.root).to_contain_text("01 {a} at step 2; 10 {b} at step 4")


def test_the_keyboard_opens_a_floor(lesson):
    widget = lesson.widget(0)
    widget.click("floor 3")
    assert "visited by cell" not in widget.text
    with widget.redrawn():
        lesson.page.keyboard.press("Enter")
    assert "visited by cell" in widget.text


def test_64_floors_scrub_and_one_opens_at_the_same_step(lesson):
    widget = lesson.widget(1)

    def waves():
        """A sum of the pixels behind each floor's place in the SVG, or None if any is unpainted."""
        return widget.player.locator("canvas").evaluate("""(canvas) => {
            const whole = canvas.getBoundingClientRect(), scale = canvas.width / whole.width;
            return Array.from(canvas.parentNode.querySelectorAll("[data-band]"), (place) => {
                const { x, y, width, height } = place.getBoundingClientRect();
                const box = [x - whole.x + 1, y - whole.y + 1, width - 2, height - 2];
                const { data } = canvas.getContext("2d").getImageData(...box.map(n => n * scale));
                return data.includes(0) ? null : data.reduce((sum, byte) => sum + byte, 0);
            });
        }""")

    assert widget.player.locator("canvas").count() == 1  # one for each floor slows the whole page
    at_the_end = waves()
    assert None not in at_the_end
    widget.set_step(0)
    changed = [one != other for one, other in zip(at_the_end, waves(), strict=True)]
    assert changed == [True] * 65
    widget.set_step(400)
    widget.click("floor 13")
    floors = waves()[1:]
    assert widget.step == 400 and "001101" in widget.text and len(floors) == 64
    widget.point("maze", (100, 100))
    expect(widget.root).to_contain_text("(100, 100) ")


def test_a_click_on_a_bit_picks_up_its_key(lesson):
    widget = lesson.widget(2)
    widget.click("mask", (0, 3))
    assert "Holding {c} is the number 4" in widget.text
