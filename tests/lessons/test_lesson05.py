"""What lesson 5 says without computing it on the page."""

import numpy as np
import pytest

from teachkit.lights import Game, layer_counts, search_boards


def test_the_layers_have_the_same_sizes_from_any_start(page):
    counts = layer_counts(page["game"], page["board"])
    assert counts == layer_counts(page["game"], "100/000/011")
    assert counts[:3] == [1, 9, 36] and page.states(sum(counts), counts[2])


def test_a_lone_corner_of_two_by_three_has_no_solution():
    assert search_boards(Game.grid(2, 3), "100/000").path is None


def test_one_wrong_row_is_not_one_press_from_the_end(page):
    game, shown = page["game"], page.call("Equations")
    left = game.apply(shown.args[0], shown.keywords["presses"])
    assert left.sum() == 1 and len(search_boards(game, left).path) > 1


def test_only_the_plus_rule_is_symmetric():
    plus, lopsided = (Game.grid(3, 3, rule).matrix for rule in ("plus", "000/011/010"))
    assert np.array_equal(plus, plus.T) and not np.array_equal(lopsided, lopsided.T)


def test_the_traps_of_galois_that_the_lesson_only_names(page):
    GF = page["GF"]
    assert np.count_nonzero(page["x6"]) == 28 and page.states(28)
    A = GF([[1, 1], [0, 1]])
    assert not isinstance(np.block([A, A]), GF)
    assert np.linalg.pinv(A).min() < 0
    for kind in bool, float:
        with pytest.raises(TypeError):
            GF(np.ones(2, dtype=kind))


def test_homework_order_matters_when_only_lit_buttons_work():
    game = Game.grid(2, 2)

    def lit_only(board, *buttons):
        for button in buttons:
            board = game.press(board, button) if board[button] else board
        return board.tolist()

    start = game.board("10/00")
    assert lit_only(start, (0, 0), (0, 1)) != lit_only(start, (0, 1), (0, 0))


def test_the_price_of_searching_every_board(page):
    seconds = {N: N * 2**N / 1e6 for N in (25, 36)}
    megabytes = {N: 100 * 2**N / 1e6 for N in (25, 36)}
    assert round(seconds[25] / 60) == 14
    assert round(seconds[36] / (7 * 24 * 3600)) == 4
    assert round(megabytes[25] / 1000) == 3
    assert round(megabytes[36] / 1000, -3) == 7000
    assert page.states(14, 7000)


def test_the_layers_of_three_lights_in_a_row(page):
    game = Game.grid(1, 3)
    seen, layer = {"100"}, {"100"}
    for expected in {"010", "011", "111"}, {"101", "001", "000"}:
        layer = {game.text(game.press(it, at)) for it in layer for at in game.buttons} - seen
        seen |= layer
        assert layer == expected and all(f"`{it}`" in page.prose for it in layer)


def test_the_loop_on_the_page_agrees_with_the_package(page):
    assert page["seen"][1] == "000/101/011"
    assert len(set(page["seen"])) == page["found"].visited
    assert "000/000/000" in page["seen"][-page["found"].layers[-1] :]
