"""The solvers' answers and refusals under Russian, and puzzles typed with a Russian layout."""

import pytest

from teachkit.errors import InputError
from teachkit.lights import Game, Town, eliminate, tour_by_search
from teachkit.lights._reader import read_board
from teachkit.maze import Maze, collect, escape, key_bfs
from teachkit.report import answer_text, route_text
from tests.russian import english_in

MAZES = [
    "", "..T", "S.A", "S.T/..S", "@@@/@.@", "S?T", "S…T", "S.T/..", "S,.,T/. . .", "S,,T",
    "S. T/....", "3 1\nS.T", "[['S', 'T']", "S.T\n...\n\nS.T\n...", b"\xff", "S.Т", "Ы.T", None,
]  # fmt: skip
REFUSED = [
    *(lambda text=text: Maze.parse(text) for text in MAZES),
    *(lambda text=text: Game.grid(2, 2).solve(text) for text in ["12/00", "1#/00", "1_/00", "1"]),
    lambda: Game.grid(200, 200, "ring"),
    lambda: Game.grid(3, 3, states=6).rank,
    lambda: Game.merlin().solve([1, 0]),
    lambda: list(Town("011").replay("L")),
    lambda: escape(Maze.parse("@a")),
]


def test_no_english_is_left(russian):
    said = [str(step) for step in eliminate([[0, 1, 1], [1, 1, 0], [1, 0, 1]]).steps]
    for call in REFUSED:
        with pytest.raises(InputError) as refusal:
            call()
        said.append(str(refusal.value))
    for search, puzzle in (key_bfs, Maze.parse("aSAT")), (tour_by_search, Town("011")):
        with pytest.raises(InputError) as refusal:
            search(puzzle, budget=1)
        said.append(str(refusal.value))
    for text in "a.S/..A/##T", "SAaT", "SBT", "S#T", "a@#@Ab", "@#a":
        maze = Maze.parse(text)
        said.append(route_text(maze, (collect if maze.has_robots else escape)(maze)))
    for states in 2, 3, 6:
        game = Game.grid(2, 3, states=states)
        said += [answer_text(game, game.board(it), game.board()) for it in (0, "100/000")]
    names = {"SAaT", "SBT", "SAT", "UTF", "Excel", "PowerShell", "NoneType"}
    assert [it for it in said if set(english_in(it)) - names] == []


@pytest.mark.parametrize("text", ["ххх/010/010", "ХОХ\n010\n010", "х.х/.х.", "0,х\n1,0"])
def test_a_cyrillic_row_of_a_board_is_no_title(text):
    with pytest.raises(InputError, match="row 0.*Cyrillic"):
        read_board(text)


def test_titles_and_sizes_may_be_cyrillic():
    assert Maze.parse("Лабиринт 1\n1х3\nS.T") == Maze.parse("S.T")
    assert read_board("Доска 1\n01\n10").tolist() == [[0, 1], [1, 0]]
    assert Game.grid(3, 3, "2х3").stencil == Game.grid(3, 3, "2x3").stencil
