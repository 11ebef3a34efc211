"""The widgets of lessons 3 and 4, in a real JupyterLab."""

CELLS = [
    "from teachkit.widgets import Corridors\nCorridors('@Aa/...')",
    "from teachkit.widgets import BeDijkstra\n"
    "BeDijkstra({'A': {'B': 9, 'C': 2}, 'B': {}, 'C': {'B': 3}}, 'A')",
    "from teachkit.widgets import Switches\nSwitches('a.@b@.c/d......')",
]


def lit_cells(widget):
    """The cells of the corridor on show: each is one square of a shaded path."""
    return widget.player.locator("[data-when] > path:visible").get_attribute("d").count("z")


def test_picking_an_edge_lights_its_corridor(lesson):
    widget = lesson.widget(0)
    widget.click("edge 0")
    assert lit_cells(widget) == 3 and "2 steps. Doors: A." in widget.text
    widget.click("edge 1")
    assert lit_cells(widget) == 5 and "4 steps. Doors: none." in widget.text


def test_a_wrong_pick_from_the_heap_is_explained(lesson):
    widget = lesson.widget(1)
    widget.click("entry 0")
    assert "A C B costs only 5" in widget.text
    widget.click("entry 1")
    assert "Right. Pop C at 2" in widget.text


def test_a_switch_changes_the_count(lesson):
    widget = lesson.widget(2)

    def states():
        return int(widget.player.locator(".tk-caption").inner_text().split()[2])

    before = states()
    with widget.redrawn():
        widget.root.get_by_label("sorted positions").check()
    assert states() < before
