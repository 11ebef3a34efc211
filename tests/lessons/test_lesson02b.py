"""What lesson 2b says without computing it on the page."""

from itertools import product

from teachkit.search import breadth_first


def presses_by_trying_all(goal, sticks=False):
    for length in range(10):
        for presses in map("".join, product("+*", repeat=length)):
            n = 1
            for press in presses:
                n = n + 1 if press == "+" else 2 * n
            if n == goal and not (sticks and "**" in presses):
                return length


def test_the_search_on_the_page_agrees_with_trying_every_row_of_presses(page):
    for goal in *range(1, 30), 100:
        fewest = page["fewest_moves"](1, page["number_moves"], goal.__eq__)
        assert fewest == presses_by_trying_all(goal)
    assert page["exercises"].to_hundred.check(fewest).passed
    assert list(map(sorted, page["found"].layers[:4])) == [[1], [2], [3, 4], [5, 6, 8]]


def test_the_maze_takes_four_steps(page):
    assert page.call("StateSpace", 1)().found.cost == 4


def test_the_even_numbers_end_only_when_the_large_ones_are_left_out(page):
    endless, small = (page.call("StateSpace", number)().found for number in (2, 3))
    assert endless.cut_short and not small.cut_short
    assert sorted(small.distance) == list(range(2, 23, 2))


def test_the_sticky_button_needs_the_slower_arrival_at_four(page):
    found = page.call("StateSpace", 4)().found
    assert found.cost == presses_by_trying_all(8, sticks=True) == 4 and (4, False) in found.path
    assert (found.distance[4, True], found.distance[4, False]) == (2, 3)


def test_the_starter_puzzle_can_be_solved_and_its_words_only_grow(page):
    found = breadth_first(page["my_start"], page["my_moves"], page["my_goal"])
    assert found.cost and all(len(word) == moves + 1 for word, moves in found.distance.items())
