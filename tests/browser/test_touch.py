"""Work that outlasts its kernel."""

from tests.browser.lab import PANEL


def test_a_painted_maze_comes_back_after_a_restart(open_lesson):
    lesson = open_lesson(["from teachkit import widgets", 'widgets.MazeEditor("S...T")'])
    lesson.widget().click("maze", (0, 2))
    painted = lesson.widget().root.locator(".tk-caption").inner_text()
    lesson.page.evaluate(f"async () => void await {PANEL}.sessionContext.session.kernel.restart()")
    lesson.wait_until_ready()
    lesson.run_all()
    assert painted not in lesson.widget().text
    lesson.widget().press("Restore my work")
    assert painted in lesson.widget().text
