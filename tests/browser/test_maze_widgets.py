"""Walking, painting and being the queue, in a real JupyterLab."""

from playwright.sync_api import expect

CELLS = [
    "from teachkit.widgets import MazeWalk\nMazeWalk('S.#/..T')",
    "from teachkit.widgets import MazeEditor\nMazeEditor('S...T/...../.....')",
    "MazeEditor('..S.T', keys=1)",
    "MazeEditor('S.T')",
    "from teachkit.widgets import BeTheQueue\nBeTheQueue('aSAT')",
]


def says(widget, words):
    expect(widget.root).to_contain_text(words)


def press(widget, *keys):
    for key in keys:
        widget.page.keyboard.press(key)


def test_walking_by_mouse_and_arrow_keys(lesson):
    walk = lesson.widget(0)
    walk.click("maze", (0, 1))
    press(walk, "ArrowDown", "ArrowRight")
    says(walk, "Done in 3 steps, which is the best possible")


def test_a_drag_paints_a_wall_and_one_undo_removes_it(lesson):
    editor = lesson.widget(1)
    editor.point("maze", (0, 2))
    with editor.redrawn():
        editor.page.mouse.down()
    editor.point("maze", (2, 2))
    editor.page.mouse.up()
    says(editor, "No route: the wave covers 6 cells")
    press(editor, "Control+z")
    says(editor, "reaches T in 4 steps")


def test_the_palette_and_the_keyboard_place_doors_and_keys(lesson):
    editor = lesson.widget(2)
    editor.click("tool A")
    editor.click("maze", (0, 3))
    says(editor, "Door A stays shut: key a is not in the maze")
    press(editor, "ArrowLeft", "ArrowLeft", "ArrowLeft", "a")
    says(editor, "takes 6 steps")
    press(editor, "ArrowRight", "ArrowRight", "Delete")
    says(editor, "it needs a start S")
    assert len(lesson.page.locator(".jp-Notebook .jp-Cell").all()) == len(CELLS)


def test_text_is_copied_out_and_pasted_in(lesson):
    editor = lesson.widget(3)
    area = editor.root.locator("textarea")
    editor.root.get_by_role("button", name="Maze as text").click()
    editor.click("maze", (0, 1))
    expect(area).to_have_value("S#T")
    area.fill("S.?T")
    editor.root.get_by_role("button", name="Load").click()
    expect(editor.root.locator(".tk-error")).to_contain_text("column 2")
    expect(area).to_have_value("S.?T")
    area.fill("2 3\nS # T\n. . .")
    editor.press("Load")
    says(editor, "reaches T in 4 steps")
    expect(area).to_have_value("S#T\n...")


def test_being_the_queue_on_two_floors(lesson):
    widget = lesson.widget(4)
    widget.click("floor 0", (0, 1))
    widget.click("floor 0", (0, 2))
    says(widget, "Door A is shut on this floor")
    for column in range(4):
        widget.click("floor 1", (0, column))
    says(widget, "T is 4 steps from S. You made 1 wrong pick.")
