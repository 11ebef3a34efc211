"""The sandbox, Merlin and a graph, with a real mouse and keyboard."""

CELLS = [
    "from teachkit.widgets import Sandbox\nSandbox()",
    'from teachkit.widgets import GraphPlay, Merlin\nMerlin("001/011/111")',
    'GraphPlay([("a", "b"), ("b", "c")])',
]


def test_the_sandbox_redraws_for_a_hole_a_stencil_and_a_list(lesson):
    sandbox = lesson.widget(0)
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
    merlin, keyboard = lesson.widget(1), lesson.page.keyboard
    merlin.click("board", (0, 1))
    with merlin.redrawn():
        keyboard.press("u")
    keyboard.press("ArrowLeft")
    with merlin.redrawn():
        keyboard.press("Enter")
    assert "The target is reached" in merlin.text


def test_a_node_is_pressed_by_mouse_and_by_key(lesson):
    graph = lesson.widget(2)
    graph.click("node 1")
    assert "All the lights are off" in graph.text
    lesson.page.keyboard.press("ArrowRight")
    with graph.redrawn():
        lesson.page.keyboard.press("Enter")
    assert "2 lights still on" in graph.text
