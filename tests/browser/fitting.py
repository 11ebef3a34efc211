"""What does not fit on a narrow screen."""

from pathlib import Path

PHONE = {"viewport": (390, 844), "has_touch": True, "is_mobile": True}

_CUT_OFF = Path(__file__).with_suffix(".js").read_text()


def cut_off(tab):
    """A line for each label that is clipped, and for whatever makes the page scroll sideways.

    A wide picture may scroll within its own box, if it says so.
    """
    return tab.page.evaluate(_CUT_OFF, tab.page.viewport_size["width"])
