"""The lamplighter and the race, with a real mouse and keyboard."""

import re

IMPORT = "from teachkit.widgets import Lamplighter, TourRace\n"


def test_walk_by_mouse_and_keyboard_then_race(open_lesson):
    lesson = open_lesson([IMPORT + 'Lamplighter("011/001")', 'TourRace("0000/1101/0110/0111")'])
    walk, race = lesson.widgets()
    walk.click("town", (0, 1))
    for key in "ArrowDown", "Control+z", "ArrowRight", "p":
        with walk.redrawn():
            lesson.page.keyboard.press(key)
    assert re.search("off.* 3.* cheapest", walk.text)

    race.set_step(11)
    assert race.steps == 13 and "Cheapest: all the lights are off" in race.text
    race.click("board", (0, 0))
    assert "No tour" in race.text
    race.press("Find an upset")
    assert "The cheapest tour has" in race.text
    assert lesson.problems() == []
