"""Every committed notebook in a real JupyterLab. Each is run once, by the Present button."""

import pytest

from tests.browser.lab import PANEL, SMALLEST_ZOOM
from tests.running import NOTEBOOKS, TRANSLATED, name_of

pytestmark = pytest.mark.slow

# A live widget's stored picture is never on the screen, and test_notebooks.py draws it in full.
SMALL_STILLS_OF_WIDGETS = """
from unittest.mock import patch
from teachkit.figures import png
from teachkit.figures.player import Player
Player._repr_mimebundle_ = patch.object(png, "_SHARPNESS", 0.1)(Player._repr_mimebundle_)
"""


def misfit(slide):
    return "slide {number} (cell {cell}, {title!r}) is too wide by {} px and tall by {} px".format(
        *slide["excess"], **slide
    )


def try_the_first_slider(widget):
    for label in widget.sliders()[:1]:
        first = widget.picture()
        # One notch of a density, say, may add no wall, so allow it a few.
        for notches in (1, -2, -2, 6):
            widget.slide(label, notches)
            if widget.picture() != first:
                return
        pytest.fail(f"{label!r} changes nothing in: {widget.text}")


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(it, id=name_of(it), marks=pytest.mark.xdist_group(f"slides.{it.parent.name}"))
        for it in NOTEBOOKS + TRANSLATED
    ],
)
def test_every_slide_fits_and_every_widget_works(open_lesson, path):
    lesson = open_lesson(path, run=False)
    lesson.page.evaluate(
        f"(code) => void {PANEL}.sessionContext.session.kernel.requestExecute({{ code }})",
        f"exec({SMALL_STILLS_OF_WIDGETS!r}, {{}})",
    )
    lesson.present()
    slides = list(lesson.slides())
    assert lesson.problems() == []
    assert [slide["number"] for slide in slides] == list(range(1, slides[0]["of"] + 1))
    misfits = [misfit(it) for it in slides if it["overflows"] or it["zoom"] < SMALLEST_ZOOM]
    assert not misfits, "\n".join(misfits)

    lesson.page.keyboard.press("Escape")
    for widget in lesson.widgets():
        assert widget.frame.locator("plain=svg > *").count() > 0, widget.text
        if path in NOTEBOOKS:  # a translation has the same code
            try_the_first_slider(widget)
    assert lesson.problems() == []
