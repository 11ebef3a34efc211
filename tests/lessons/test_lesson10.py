"""What lesson 10 says without computing it on the page."""

from collections import deque
from itertools import compress, product

import pytest

from teachkit.errors import TooLarge
from teachkit.lights import Game, at_least, cheapest_tour
from teachkit.lights.lamplighter import Town, next_states, next_stops, tour_through


def test_the_robot_can_reach_cells_times_two_to_the_rank(page):
    town = page["town"]
    seen, layer = set(), {(town.start, town.lit)}
    while layer:
        seen |= layer
        layer = {after for state in layer for _, after in next_states(town, state)} - seen
    assert len(seen) == 65_536


def test_the_count_of_stops(page):
    town = Town(0, game=Game.grid(3, 3))
    assert tour_through(town, town.game.buttons[3:]).states == 6 * 2**5 + 1
    assert page.states(15 * 2**14 + 1)


def test_the_loser_of_the_race_looks_better_at_move_seven(page):
    town = page["town"]
    tours = cheapest_tour(town, fewest_presses=True), cheapest_tour(town)
    fewest, cheapest = ([lit.bit_count() for _, lit in town.replay(it.moves)] for it in tours)
    assert fewest[7] < cheapest[7]


def test_the_bound_rules_out_the_fewest_presses(page):
    town = page["town"]
    assert at_least(town, (town.mask_of(town.solutions()[0]), town.start)) == 12


def test_all_four_solutions_of_five_by_five_have_fifteen_presses(page):
    assert list(map(len, page["all_on"]["5×5"].solutions())) == [15] * 4


def test_nine_by_nine_is_an_upset(page):
    city, best = page["city"], page["grand"]
    assert (len(city.solutions()), len(city.solutions()[0])) == (256, 25)
    assert page.states(best.presses)
    assert best.presses == 31 and best.cost < cheapest_tour(city, fewest_presses=True).cost


def test_some_six_by_six_boards_need_tens_of_thousands_of_states():
    with pytest.raises(TooLarge):
        cheapest_tour(Town(Game.grid(6, 6).scramble(14)), budget=20_000)


def test_homework_the_fewest_presses_win_from_a_price_of_three(page):
    town = page["town"]
    tours = [tour_through(town, buttons) for buttons in town.solutions()]
    bills = [[tour.steps + price * tour.presses for tour in tours] for price in range(6)]
    assert [bill[0] < min(bill[1:]) for bill in bills] == [False] * 3 + [True] * 3


def test_homework_in_the_dark_some_tours_press_twice_and_some_boards_are_lost():
    def presses_in_the_dark(town):
        pressed = {(town.start, town.lit): 0}
        queue = deque(pressed)
        while queue:
            state = queue.popleft()
            if not state[1]:
                return pressed[state]
            for move, (cell, lit) in next_states(town, state):
                if (cell, lit) not in pressed and (move == "P" or lit & town.bit[cell]):
                    pressed[cell, lit] = pressed[state] + (move == "P")
                    queue.append((cell, lit))

    game = Game.grid(3, 3)
    towns = (Town(game.light_board(on), game=game) for on in product((0, 1), repeat=9))
    pairs = [(presses_in_the_dark(town), len(town.solutions()[0])) for town in towns]
    assert any(presses and presses > fewest for presses, fewest in pairs)
    assert any(presses is None for presses, _ in pairs)


@pytest.mark.parametrize(
    "game", [Game.grid(2, 3), Game.outline("000/0_0/000")], ids=["full", "hole"]
)
def test_the_bound_is_consistent_at_every_stop(game):
    town = Town(0, game=game)
    for chosen in product((False, True), repeat=len(game.buttons)):
        left = town.mask_of(compress(game.buttons, chosen))
        for stop in product([left], game.buttons):
            bound = at_least(town, stop)
            assert left or bound == 0
            assert all(bound <= cost + at_least(town, to) for to, cost in next_stops(town, stop))


def test_the_two_plans_agree(page):
    assert page["by_search"] == page["by_algebra"] and page["by_search"].count(None) == 4


def test_the_widgets_that_the_text_suggests(page):
    assert len(page.suggested(race=page.call("TourRace", 1)())) == 3
