"""Playing, pointing and row operations, with a real mouse and keyboard."""

from playwright.sync_api import expect

CELLS = [
    'from teachkit.widgets import Play\nPlay("010/111/010")',
    'from teachkit.widgets import Equations\nEquations("010/111/010")',
    'from teachkit.widgets import RowOperations\nRowOperations("10/00")',
]


def test_play_with_mouse_and_keyboard(lesson):
    play, keyboard = lesson.widget(0), lesson.page.keyboard
    play.click("board", (0, 0))
    assert "4 lights still on" in play.text
    play.press("Undo")
    assert "5 lights still on" in play.text

    assert play.player.locator(".tk-frame circle").count() == 0
    play.press("Hint")
    assert play.player.locator(".tk-frame circle").count() == 1 and "Press (1, 1)" in play.text

    play.click("board", (0, 0))
    with play.redrawn():
        keyboard.press("Control+z")
    keyboard.press("ArrowDown")
    keyboard.press("ArrowRight")
    with play.redrawn():
        keyboard.press("Enter")
    assert "Solved" in play.text and "1 press" in play.text


def marked(widget):
    """The (row, column) entries of A under the marks that pointing has revealed."""
    return widget.player.evaluate(
        """(player) => {
            const grid = player.querySelector('[data-grid="A"]').getBoundingClientRect();
            const marks = [...player.querySelectorAll("[data-when] rect")]
                .map((mark) => mark.getBoundingClientRect());
            const found = [];
            for (let row = 0; row < 9; row++) for (let column = 0; column < 9; column++) {
                const x = grid.left + (grid.width * (column + 0.5)) / 9;
                const y = grid.top + (grid.height * (row + 0.5)) / 9;
                if (marks.some((m) => m.left < x && x < m.right && m.top < y && y < m.bottom))
                    found.push([row, column]);
            }
            return found;
        }"""
    )


def test_a_button_lights_its_column_and_a_light_its_row(lesson):
    widget = lesson.widget(1)
    widget.point("buttons", (0, 2))
    expect(widget.root).to_contain_text("button 2 changes lights 1, 2 and 5")
    assert marked(widget) == [[row, 2] for row in range(9)]
    widget.point("board", (1, 0))
    expect(widget.root).to_contain_text("x₀ + x₃ + x₄ + x₆ = 1")
    assert marked(widget) == [[3, column] for column in range(9)]
    widget.click("buttons", (1, 1))
    assert "all the lights are off" in widget.text


def test_two_clicks_add_one_row_to_another(lesson):
    widget = lesson.widget(2)
    widget.click("row 0")
    widget.click("row 1")
    assert "x₂ + x₃ = 1" in widget.player.locator(".tk-frame").text_content()
