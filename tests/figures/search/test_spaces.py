"""A reader's own states, searched and drawn."""

import re
from itertools import count

import pytest

from teachkit import draw
from teachkit.errors import InputError
from teachkit.figures.search.spaces import _spent, places_of
from teachkit.maze import Maze, escape, key_bfs
from teachkit.search import breadth_first, cheapest_first
from teachkit.widgets import Floors, StateSpace

MAZE = Maze.parse("a.S.#/.#A../...#T")


def pours(state):
    small, large = state
    up, down = min(small, 5 - large), min(large, 3 - small)
    return [
        (3, large),
        (small, 5),
        (0, large),
        (small, 0),
        (small - up, large + up),
        (small + down, large - down),
    ]


def every_view(widget):
    for control in widget.by_id.values():
        for value in getattr(control, "options", [True, False]):
            control.value = value
            assert not widget.error and widget.player.shown.png()


def test_a_cell_and_a_rest_are_floors_with_or_without_the_maze():
    def moves(state):
        return [(cell, state[1] or MAZE[cell] == "a") for cell in MAZE.neighbours(state[0])]

    for maze in MAZE, None:
        widget = StateSpace(
            (MAZE.starts[0], False), moves, lambda it: it == ((2, 4), True), maze=maze
        )
        assert widget.found.cost == 8 and widget.player.shown.picture.svg.count("data-grid") == 2
        every_view(widget)


@pytest.mark.parametrize("drawer", [None, str, lambda it: draw.bars({"a": it[0], "b": it[1]})])
def test_two_jugs_are_layers_though_they_look_like_a_cell(drawer):
    widget = StateSpace((0, 0), pours, lambda it: it[1] == 4, draw=drawer)
    assert "draw_as" not in widget.by_id and widget.player.shown.steps == 6
    assert widget.found.path == breadth_first((0, 0), pours, lambda it: it[1] == 4).path
    every_view(widget)


def test_costs_step_the_heap():
    def edges(cell):
        return [(other, 1 + 4 * (other[0] == 1)) for other in MAZE.neighbours(cell)]

    widget = StateSpace(MAZE.starts[0], edges, MAZE.is_target, costs=True, maze=MAZE)
    assert widget.found.cost == cheapest_first(MAZE.starts[0], edges, MAZE.is_target).cost == 12
    assert widget.player.shown.step_name == "pop"
    every_view(widget)


def test_an_endless_space_is_cut_short_and_says_so():
    widget = StateSpace(0, lambda n: [n + 1], lambda n: n < 0, budget=2000)
    assert widget.found.cost is None and "for ever" in repr(widget)
    assert widget.found.cut_short and "cut short" in repr(widget.found)


@pytest.mark.parametrize("budget", [30, 40])
def test_a_count_past_the_goal_is_whole_or_says_that_it_is_not(budget):
    widget = StateSpace(0, lambda n: [(n + 1) % 40], lambda n: n == 3, budget=budget)
    widget.by_id["past_the_goal"].value = True
    assert ("cut short" in repr(widget), "40 states" in repr(widget)) == (budget < 40, budget == 40)


@pytest.mark.parametrize(
    "start, moves, options, words",
    [
        ([0], list, {}, "tuple"),
        (0, lambda n: [[n]], {}, "tuple"),
        (0, lambda n: None, {}, "gave None"),
        (2, lambda n: [n - 1, 1 // n], {}, r"moves\(0\) raised ZeroDivisionError"),
        (0, count, {}, "ever end"),
        (0, lambda n: [1], {"costs": True}, "cost"),
        (0, lambda n: [(1, -1)], {"costs": True}, "0 or more"),
        (0, lambda n: [], {"draw": len}, r"draw\(0\) raised"),
        (0, [1], {}, "functions"),
    ],
)
def test_a_slip_gets_a_message(start, moves, options, words):
    with pytest.raises(InputError, match=words):
        StateSpace(start, moves, **options)


def test_names_stay_text():
    assert "<b>" not in StateSpace("<b>", lambda it: []).player.shown.picture.svg


def test_a_subclass_with_another_rule_is_honoured_or_refused():
    class Unlocked(Maze):
        def can_enter(self, cell, mask):
            return True

    maze = Unlocked.parse("aSAT")
    assert escape(maze).steps == key_bfs(maze).route.steps == StateSpace(maze).found.cost == 2
    with pytest.raises(InputError, match="StateSpace"):
        Floors(maze)


VAULT = Maze.parse("a.S.AA.T/##.#####/a..#####")


def worn_keys(state):
    """Each key opens one door. A state lists the keys and doors that have been used."""
    here, used = state
    for cell in VAULT.neighbours(here):
        pocket = sum(1 if VAULT[it] == "a" else -1 for it in used)
        if VAULT[cell] not in "aA" or cell in used:
            yield cell, used
        elif VAULT[cell] == "a" or pocket:
            yield cell, used | {cell}


def spent_in(widget):
    search = widget.state._search
    record = search.record(False)
    return _spent(record, places_of(record, search.maze), search.maze)


def test_each_floor_shows_the_keys_and_doors_that_are_spent_there():
    widget = StateSpace((VAULT.starts[0], frozenset()), worn_keys, maze=VAULT)
    assert all(cells == used for (used,), cells in spent_in(widget).items())
    assert len(spent_in(widget)) == 8
    assert spent_in(StateSpace(Maze.parse("aSAT"))) == {(0,): set(), (1,): {(0, 0), (0, 2)}}

    def endless_keys(state):
        return [(it, state[1] + (VAULT[it] == "a")) for it in VAULT.neighbours(state[0])]

    widget = StateSpace((VAULT.starts[0], 0), endless_keys, maze=VAULT, budget=200)
    assert not any(spent_in(widget).values())


@pytest.mark.parametrize("view", ["floors", "layers"])
def test_names_that_are_cut_short_still_differ(view):
    widget = StateSpace((VAULT.starts[0], frozenset()), worn_keys, maze=VAULT)
    widget.by_id["draw_as"].value = view
    shown = re.findall(
        r'data-spot="(\w+ \d+)">.*?>([^<>]*…)</text>', widget.player.shown.picture.svg
    )
    assert 0 < len({name for _, name in shown}) == len(dict(shown))
