"""The course's widgets in a real JupyterLab, by mouse and keyboard. They share one page."""

import re

from playwright.sync_api import expect

CELLS = ["from teachkit.lights import Game\nfrom teachkit.widgets import *", "None"]


def says(widget, words):
    expect(widget.root).to_contain_text(words)


def press(widget, *keys):
    for key in keys:
        widget.page.keyboard.press(key)


def test_walking_by_mouse_and_arrow_keys(lesson):
    walk = lesson.show("MazeWalk('S.#/..T')")
    walk.click("maze", (0, 1))
    press(walk, "ArrowDown", "ArrowRight")
    says(walk, "Done in 3 steps, which is the best possible")


def test_a_drag_paints_a_wall_and_one_undo_removes_it(lesson):
    editor = lesson.show("MazeEditor('S...T/...../.....')")
    editor.point("maze", (0, 2))
    with editor.redrawn():
        editor.page.mouse.down()
    editor.point("maze", (2, 2))
    editor.page.mouse.up()
    says(editor, "No route: the wave covers 6 cells")
    press(editor, "Control+z")
    says(editor, "reaches T in 4 steps")


def test_the_palette_and_the_keyboard_place_doors_and_keys(lesson):
    editor = lesson.show("MazeEditor('..S.T', keys=1)")
    editor.click("tool A")
    editor.click("maze", (0, 3))
    says(editor, "Door A stays shut: key a is not in the maze")
    press(editor, "ArrowLeft", "ArrowLeft", "ArrowLeft", "a")
    says(editor, "takes 6 steps")
    press(editor, "ArrowRight", "ArrowRight", "Delete")
    says(editor, "it needs a start S")
    assert len(lesson.page.locator(".jp-Notebook .jp-Cell").all()) == len(CELLS)


def test_text_is_copied_out_and_pasted_in(lesson):
    lesson.viewport(1366, 650)
    editor = lesson.show("MazeEditor('S.T')")
    area = editor.root.locator("textarea")
    editor.root.get_by_role("button", name="Maze as text").click()
    editor.click("maze", (0, 1))
    expect(area).to_have_value("S#T")
    area.fill("S.?T")
    editor.root.get_by_role("button", name="Load").click()
    refusal = editor.root.locator(".tk-refusal")
    expect(refusal).to_contain_text("column 2")
    expect(refusal).to_be_in_viewport(ratio=1)
    expect(area).to_have_value("S.?T")
    area.fill("2 3\nS # T\n. . .")
    editor.press("Load")
    says(editor, "reaches T in 4 steps")
    expect(area).to_have_value("S#T\n...")
    lesson.viewport(1280, 720)


def test_being_the_queue_on_two_floors(lesson):
    widget = lesson.show("BeTheQueue('aSAT')")
    widget.click("floor 0", (0, 1))
    widget.click("floor 0", (0, 2))
    says(widget, "Door A is shut on this floor")
    for column in range(4):
        widget.click("floor 1", (0, column))
    says(widget, "T is 4 steps from S. You made 1 wrong pick.")


def test_scrubbing_shows_the_drop_and_pointing_lists_the_masks(lesson):
    widget = lesson.show("Floors('aS.bABT')")
    widget.set_step(0)
    before = widget.picture()
    widget.set_step(1)
    assert widget.picture() != before and re.search("00 .* 01 .*key a", widget.text)
    widget.point("maze", (0, 1))
    expect(widget.root).to_contain_text("01 {a} at step 2; 10 {b} at step 4")


def test_the_keyboard_opens_a_floor(lesson):
    widget = lesson.show("Floors('aS.bABT')")
    widget.click("floor 3")
    assert "visited by cell" not in widget.text
    with widget.redrawn():
        lesson.page.keyboard.press("Enter")
    assert "visited by cell" in widget.text


def test_64_floors_scrub_and_one_opens_at_the_same_step(lesson):
    widget = lesson.show("Floors(size=200, keys=6)")

    def waves():
        """A sum of the pixels behind each floor's place in the SVG, or None if any is unpainted."""
        return widget.frame.locator("canvas").evaluate("""(canvas) => {
            const whole = canvas.getBoundingClientRect(), scale = canvas.width / whole.width;
            return Array.from(canvas.parentNode.querySelectorAll("[data-band]"), (place) => {
                const { x, y, width, height } = place.getBoundingClientRect();
                const box = [x - whole.x + 1, y - whole.y + 1, width - 2, height - 2];
                const { data } = canvas.getContext("2d").getImageData(...box.map(n => n * scale));
                return data.includes(0) ? null : data.reduce((sum, byte) => sum + byte, 0);
            });
        }""")

    assert widget.frame.locator("canvas").count() == 1  # one for each floor slows the whole page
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
    widget = lesson.show("KeyRing(0)")
    widget.click("mask", (0, 3))
    assert "Holding {c} is the number 4" in widget.text


def lit_cells(widget):
    """The cells of the corridor on show: each is one square of a shaded path."""
    return widget.player.locator("[data-when] > path:visible").get_attribute("d").count("z")


def test_picking_an_edge_lights_its_corridor(lesson):
    widget = lesson.show("Corridors('@Aa/...')")
    widget.click("edge 0")
    assert lit_cells(widget) == 3 and "2 steps. Doors: A." in widget.text
    widget.click("edge 1")
    assert lit_cells(widget) == 5 and "4 steps. Doors: none." in widget.text


def test_a_wrong_pick_from_the_heap_is_explained(lesson):
    widget = lesson.show("BeDijkstra({'A': {'B': 9, 'C': 2}, 'B': {}, 'C': {'B': 3}}, 'A')")
    widget.click("entry 0")
    assert "A C B costs only 5" in widget.text
    widget.click("entry 1")
    assert "Right. Pop C at 2" in widget.text


def test_a_switch_changes_the_count(lesson):
    widget = lesson.show("Switches('a.@b@.c/d......')")

    def states():
        return int(widget.player.locator(".tk-caption").inner_text().split()[2])

    before = states()
    with widget.redrawn():
        widget.root.get_by_label("sorted positions").check()
    assert states() < before


def test_play_with_mouse_and_keyboard(lesson):
    play, keyboard = lesson.show('Play("010/111/010")'), lesson.page.keyboard
    play.click("board", (0, 0))
    assert "4 lights still on" in play.text
    play.press("Undo")
    assert "5 lights still on" in play.text

    assert play.frame.locator("circle").count() == 0
    play.press("Hint")
    assert play.frame.locator("circle").count() == 1 and "Press (1, 1)" in play.text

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
    widget = lesson.show('Equations("010/111/010")')
    widget.point("buttons", (0, 2))
    expect(widget.root).to_contain_text("button 2 changes lights 1, 2 and 5")
    assert marked(widget) == [[row, 2] for row in range(9)]
    widget.point("board", (1, 0))
    expect(widget.root).to_contain_text("x₀ + x₃ + x₄ + x₆ = 1")
    assert marked(widget) == [[3, column] for column in range(9)]
    widget.click("buttons", (1, 1))
    assert "all the lights are off" in widget.text


def test_two_clicks_add_one_row_to_another(lesson):
    widget = lesson.show('RowOperations("10/00")')
    widget.click("row 0")
    widget.click("row 1")
    assert "x₂ + x₃ = 1" in widget.frame.text_content()


def test_one_light_turns_the_solutions_into_a_proof(lesson):
    widget = lesson.show('SolutionSets("110/100")')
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
    widget = lesson.show("SolutionSets(1, game=Game.grid(19, 19))")
    widget.click("pattern 0")
    assert "★" not in widget.text
    widget.click("shortest")
    assert "★ 141 presses" in widget.text


def test_a_mark_completes_the_proof(lesson):
    widget = lesson.show('ParityHunt("100/000", marks="101/100")')
    widget.click("marks", (1, 2))
    assert "A proof" in widget.text


def test_a_first_row_decides_the_pass(lesson):
    widget = lesson.show('Chasing("000/010/000")')
    widget.click("first row", (0, 1))
    assert re.search("5 presses.* off", widget.text)
    widget.set_step(2)
    assert "press 111 in row 1" in widget.text


def test_the_atlas_answers_a_pointer_and_a_click_at_any_width(lesson):
    widget = lesson.show("Atlas()")
    widget.point("atlas", (8, 8))
    expect(widget.root).to_contain_text("9×9 has nullity 8")
    widget.slide("map up to", 2)
    widget.click("atlas", (37, 38))
    widget.slide("rows", 1)
    assert re.search("39×39.* 8 .* 32", widget.text)


def test_the_sandbox_redraws_for_a_hole_a_stencil_and_a_list(lesson):
    sandbox = lesson.show("Sandbox()")
    sandbox.click("shape", (0, 0))
    assert "24 lights, 24 buttons" in sandbox.text
    with sandbox.redrawn():
        lesson.page.keyboard.press("Control+z")
    assert "rank 23, nullity 2" in sandbox.text

    rule = sandbox.root.get_by_label("rule", exact=True)
    sandbox.click("stencil", (3, 2))
    assert "rank 21" in sandbox.text
    with sandbox.redrawn():
        rule.select_option(label="plus")
    with sandbox.redrawn():
        sandbox.root.get_by_label("states", exact=True).select_option(label="3")
    assert "rank 22, nullity 3" in sandbox.text


def test_merlin_is_solved_from_the_keyboard(lesson):
    merlin, keyboard = lesson.show('Merlin("001/011/111")'), lesson.page.keyboard
    merlin.click("board", (0, 1))
    with merlin.redrawn():
        keyboard.press("u")
    keyboard.press("ArrowLeft")
    with merlin.redrawn():
        keyboard.press("Enter")
    assert "The target is reached" in merlin.text


def test_a_node_is_pressed_by_mouse_and_by_key(lesson):
    graph = lesson.show('GraphPlay([("a", "b"), ("b", "c")])')
    graph.click("node 1")
    assert "All the lights are off" in graph.text
    lesson.page.keyboard.press("ArrowRight")
    with graph.redrawn():
        lesson.page.keyboard.press("Enter")
    assert "2 lights still on" in graph.text


def test_walk_by_mouse_and_keyboard_then_race(lesson):
    walk = lesson.show('Lamplighter("011/001")')
    walk.click("town", (0, 1))
    for key in "ArrowDown", "Control+z", "ArrowRight", "p":
        with walk.redrawn():
            lesson.page.keyboard.press(key)
    assert re.search("off.* 3.* cheapest", walk.text)

    race = lesson.show('TourRace("0000/1101/0110/0111")')
    race.set_step(11)
    assert race.steps == 13 and "Cheapest: all the lights are off" in race.text
    race.click("board", (0, 0))
    assert "No tour" in race.text
    race.press("Find an upset")
    assert "The cheapest tour has" in race.text
