"""Every committed notebook in a real JupyterLab. Each is run once, by the Present button."""

import pytest

from teachkit.course.lessons import notebooks_in, shipped_lessons
from tests.browser.lab import SMALLEST_ZOOM

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=notebooks_in(shipped_lessons()), ids=lambda path: path.stem)
def lesson(lab, request):
    lesson = lab.open(request.param.name, run=False)
    lesson.present()
    yield lesson
    lesson.close()


def test_every_slide_fits_at_a_readable_size(lesson):
    slides = list(lesson.slides())
    assert [slide["number"] for slide in slides] == list(range(1, slides[0]["of"] + 1))
    assert [slide for slide in slides if slide["overflows"] or slide["zoom"] < SMALLEST_ZOOM] == []


def test_every_widget_draws_and_its_first_slider_changes_the_picture(lesson):
    lesson.page.keyboard.press("Escape")
    for widget in lesson.widgets():
        assert widget.player.locator(".tk-frame > svg > *").count() > 0, widget.text
        for label in widget.sliders()[:1]:
            pictures = {widget.picture()}
            # One notch of a density, say, may add no wall, so allow it a few.
            for notches in (1, -2, -2, 6):
                widget.slide(label, notches)
                pictures.add(widget.picture())
                if len(pictures) > 1:
                    break
            assert len(pictures) > 1, f"{label!r} changes nothing in: {widget.text}"
    assert lesson.problems() == []
    assert lesson.requests == []
