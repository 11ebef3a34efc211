import pytest

from teachkit.course.imports import rewritten


@pytest.mark.parametrize(
    "old, new",
    [
        ("from teachkit.widgets.play import Play as P", "from teachkit.widgets import Play as P"),
        ("from teachkit.widgets.play import *", "from teachkit.widgets import *"),
        ("from teachkit.maze.heap import heap_pop", "from teachkit.search import heap_pop"),
        ("from teachkit.lights.gone import next_states", "from teachkit.lights import next_states"),
        (
            "%time 1\nif (\n  from teachkit.lights.search import search; x = '#'",
            "%time 1\nif (\n  from teachkit.lights import search_boards as search; x = '#'",
        ),
        (
            "from teachkit.draw.teams import (\n  team_scene,  # mine :)\n  typo,\n)\nx = (1)",
            "# mine :)\nfrom teachkit.draw import team_scene\n"
            "from teachkit.draw.teams import typo\nx = (1)",
        ),
        ("from teachkit.widgets.play \\\n  import Play", "from teachkit.widgets import Play"),
    ],
)
def test_a_moved_name_is_found_and_stays_bound(old, new):
    assert rewritten(old) == new == rewritten(new)


@pytest.mark.parametrize(
    "source",
    [
        "from teachkit.maze import (Maze,\n    escape)  # as I like it",
        "from teachkit import draw, widgets",
        "from teachkit.lights import chasing",
        "from teachkit.maze import Mase",
        "from teachkit.maze import (Maze,",
        "from teachkit.maze import",
        "from teachkit_extras import Maze",
        "# from teachkit.widgets.play import Play",
    ],
)
def test_all_else_stays_as_it_was_typed(source):
    assert rewritten(source) == source
