"""Making games, playing them, and what they refuse."""

import subprocess
import sys
import tracemalloc

import galois
import numpy as np
import pytest

from teachkit.errors import InputError, TooLarge
from teachkit.lights import Game, Stencil, nullity
from teachkit.lights._reader import read_board
from tests.lights.brute import random_game

TEE = "###/_#_/_#_"


def run_python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return done.stdout.strip()


def test_two_state_games_load_neither_galois_nor_matplotlib():
    code = (
        "import sys; from teachkit.lights import Game; Game.grid(4, 4, 'ring').solve(1).best;"
        "print({'galois', 'matplotlib'} & set(sys.modules))"
    )
    assert run_python(code) == "set()"


def test_galois_fields_keep_their_compile_mode():
    code = (
        "import galois; from teachkit.lights import Game;"
        "mine = galois.GF(3, compile='python-calculate');"
        "Game.grid(2, 2, states=3).rank, Game.grid(2, 2, states=5).rank;"
        "print(mine.ufunc_mode, galois.GF(5).ufunc_mode == galois.GF(5).default_ufunc_mode)"
    )
    assert run_python(code) == "python-calculate True"


def test_every_form_of_a_board_gives_one_answer():
    game, rows = Game.grid(2, 2), [[1, 0], [0, 1]]
    array = np.array(rows)
    for form in ("#./.#", ["10", "01"], rows, array.astype(bool), array * 1.0, galois.GF2(rows)):
        assert game.solve(form).best.tolist() == rows
    game.press(array, (0, 0))
    assert array.tolist() == rows


def test_a_game_accepts_its_own_outputs():
    games = [random_game(seed, states=states)[0] for seed in range(20) for states in (2, 3)]
    games += [Game.merlin(), Game.graph([("a", "b")]), Game.from_buttons([[0, 1], [1, 2]])]
    games += [Game.outline(TEE, states=11), Game.grid(3, 1, states=11)]
    for game in games:
        for lights in (game.scramble(5), game.board(game.states - 1)):
            for form in (lights, lights.tolist(), str(lights), game.text(lights)):
                assert np.array_equal(game.board(form), lights)
            answer = game.solve(lights)
            if answer.solvable:
                for form in (answer.best, game.text(answer.best)):
                    assert not game.apply(lights, form).any()
            else:
                assert np.array_equal(game.board(answer.witness), answer.witness)


def test_holes_may_be_marked_or_left_dark():
    game = Game.outline(TEE)
    for form in ("100/_1_/_0_", "100/010/000", read_board("100/_1_/_0_")):
        assert game.text(form) == "100\n_1_\n_0_"


def test_games_and_their_arrays_cannot_be_changed():
    game = Game.grid(4, 4)
    answer = game.solve(1)
    arrays = [game.matrix, game.null_space, game.left_null_space, game.is_light, game.is_button]
    arrays += [answer.best, answer.solution, game.solve("1000/0000/0000/0000").witness]
    assert not any(array.flags.writeable for array in arrays)
    with pytest.raises(AttributeError):
        game.states = 3


def test_stencils():
    lopsided = Game.grid(3, 3, "010/011/000")
    assert lopsided.text(lopsided.press(0, (1, 1))) == "010\n011\n000"
    wide = Game.grid(3, 4, "2x3")
    assert wide.buttons == ((0, 0), (0, 1), (1, 0), (1, 1))
    assert wide.text(wide.press(0, 3)) == "0000\n0111\n0111"
    assert Game.grid(2, 1, torus=True).matrix.tolist() == [[1, 1], [1, 1]]  # covered twice
    assert Game.outline("#_#", "row-column").matrix.tolist() == [[1, 1], [1, 1]]


def test_a_game_with_no_buttons():
    game = Game.grid(1, 3, "square")
    assert (game.rank, game.matrix.shape, game.max_scramble) == (0, (3, 0), 0)
    assert game.solve(0).minimum == 0
    assert game.solve("010").witness.tolist() == [[0, 1, 0]]


def test_graphs_keep_their_labels():
    game = Game.graph({"hall": ["den", "attic"], "den": ["hall", "den"], "shed": []})
    assert game.lights == game.buttons == ("hall", "den", "shed", "attic")
    assert game.edges == (("hall", "den"), ("hall", "attic"))
    assert game.press(0, "den").tolist() == [1, 1, 0, 0]
    assert game.hint([0, 0, 1, 0]) == "shed"
    assert Game.graph([(3, 1), (1, 2)]).lights == (1, 2, 3)
    assert Game.from_buttons({"left": "ab", "right": "bc"}).hint([0, 1, 1]) == "right"


@pytest.mark.parametrize(
    "game",
    [Game.grid(3, 3), Game.grid(4, 4), Game.grid(5, 5), Game.grid(2, 3, states=3), Game.merlin()],
    ids=repr,
)
def test_scrambles_reach_every_difficulty(game):
    assert game.max_scramble == len(game.fewest_presses_histogram()) - 1
    for presses in range(game.max_scramble + 1):
        for seed in ("Ада", 7):
            assert game.solve(game.scramble(seed, presses=presses)).minimum == presses
    with pytest.raises(InputError, match=f"hardest found needs {game.max_scramble}"):
        game.scramble(0, presses=game.max_scramble + 1)


def test_a_name_gives_the_same_board_in_every_process():
    game = Game.grid(5, 5)
    code = "from teachkit.lights import Game; print(Game.grid(5, 5).scramble('Ada', presses=9))"
    assert run_python(code) == str(game.scramble("Ada", presses=9))
    assert len({game.text(game.scramble(f"student {n}", presses=9)) for n in range(30)}) == 30


@pytest.mark.parametrize("states", [2, 3])
def test_hints_lead_to_the_target_in_the_fewest_presses(states):
    for seed in range(25):
        game, _ = random_game(seed, states=states)
        lights = game.scramble(seed, target=1)
        for _ in range(game.solve(lights, 1).minimum):
            lights = game.press(lights, game.hint(lights, 1))
        assert np.array_equal(lights, game.board(1))
        assert game.hint(lights, 1) is None


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Game.grid(0, 3), "rows must be a whole number"),
        (lambda: Game.grid(3, 2.5), "columns must be a whole number"),
        (lambda: nullity(3, -1), "columns must be a whole number"),
        (lambda: Game.grid(3, 3, states=6).rank, "prime"),
        (lambda: Game.grid(3, 3, states=1), "2 or more"),
        (lambda: Game.grid(3, 3, "cross"), "unknown rule 'cross'.*row-column"),
        (lambda: Game.grid(3, 3, "11/10"), "no centre"),
        (lambda: Stencil.drawn("11/10", anchor=(2, 0)), "anchor"),
        (lambda: Game.outline("__/__"), "at least one light"),
        (lambda: Game.grid(2, 3).solve("10/01/11"), "expected a 2×3 board, but got a 3×2"),
        (lambda: Game.grid(2, 2).solve("12/00"), "not 2"),
        (lambda: Game.grid(2, 2).solve(np.array([[0, -1], [0, 0]])), "not -1"),
        (lambda: Game.grid(2, 2).solve(0, target=2), "0 to 1"),
        (lambda: Game.grid(2, 2).solve("1_/00"), r"\(0, 1\) is a hole on the board"),
        (lambda: Game.outline(TEE).solve("000/_00/_0_"), r"\(1, 2\) is a hole in this game"),
        (lambda: Game.outline(TEE).solve("000/100/000"), "no light there"),
        (lambda: Game.grid(2, 2, "square").apply(0, "01/00"), "no button there"),
        (lambda: Game.grid(2, 2, "square").press(0, (1, 1)), "no button"),
        (lambda: Game.grid(2, 2).press(0, (-1, 0)), "no button"),
        (lambda: Game.grid(2, 2).press(0, 4), "no button"),
        (lambda: Game.grid(2, 2).light_board([1, 0]), "4 values"),
        (lambda: Game.grid(5, 5).solve(1).with_patterns([1]), "expected 2 numbers"),
        (lambda: Game.merlin().solve([1, 0]), "expected 9 values"),
        (lambda: Game.graph([(1, 2, 3)]), "pairs of nodes"),
        (lambda: Game.graph([(1, 2)], nodes=[1]), "2 is not one of"),
        (lambda: Game.graph([]), "at least one light"),
        (lambda: Game.from_buttons([[1, 0, 1]]), "twice"),
        (lambda: Game.from_buttons([1, 2]), "list of lights"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(InputError, match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Game.grid(2001, 2000),
        lambda: Game.grid(10**9, 10**9),
        lambda: Game.grid(101, 100, "block"),
        lambda: Game.grid(2000, 2000, "square"),
        lambda: Game.grid(2000, 2000, "row-column"),
        lambda: Game.grid(101, 100, torus=True),
        lambda: Game.grid(31, 30, "ring", states=3),
        lambda: Game.grid(301, 300, states=3),
        lambda: Game.grid(3, 3, states=10**18 + 9),
        lambda: Game.grid(3, 3, "99999x99999"),
        lambda: Game.graph([], nodes=10**9),
        lambda: Game.from_buttons([[0]] * 10_001),
        lambda: Game.grid(200, 200).matrix,
        lambda: Game.grid(9, 9).fewest_presses_histogram(),
        lambda: Game.grid(39, 39).scramble(0, presses=5),
        lambda: nullity(10**9, 3),
    ],
)
def test_limits_are_refused_before_memory_is_taken(call):
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge):
            call()
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_the_limits_themselves_are_allowed():
    assert Game.grid(2000, 2000).nullity == nullity(2000, 2000)
    assert Game.grid(100, 100, "square").rank == 99 * 99
    assert Game.grid(30, 30, states=3).shape == (30, 30)
