"""What lesson 11 says without computing it on the page."""

from heapq import heappop, heappush
from itertools import permutations
from random import Random

from teachkit.exercises.lesson11 import jugs, spent_keys, timed_doors, with_turns
from teachkit.maze import Maze
from teachkit.search import breadth_first, cheapest_first


def test_each_state_that_is_too_small_gets_its_puzzle_wrong(page):
    vault, stairs, gates = page["vault"], page["stairs"], page["gates"]
    cheat = breadth_first((vault.starts[0], 0), page["pocket_moves"], page["at_vault_exit"])
    assert (cheat.cost, spent_keys(vault)) == (11, 17) and page.states(11, 17)
    assert (page.call("StateSpace", 1)().found.cost, with_turns(stairs)) == (9, 13)
    assert page.call("StateSpace", 2)().found.cost is None and timed_doors(gates, 3) == 8
    assert page.call("StateSpace", 4)().found.cost is None and jugs(3, 5, 4) == 6


def test_the_examples():
    assert [spent_keys(Maze.parse(it)) for it in ("aSaAAT", "SaAAT")] == [6, None]
    assert [with_turns(Maze.parse(it)) for it in ("ST", "S/T", "TS")] == [1, 2, 3]
    assert [timed_doors(Maze.parse(it), 3) for it in ("SAT", "SAAT")] == [4, None]
    assert [jugs(3, 5, 2), jugs(2, 4, 3)] == [2, None]


def test_a_sliding_puzzle_reaches_the_boards_of_even_parity(page):
    def is_even(board):
        tiles = board.replace("_", "")
        return sum(a > b for at, a in enumerate(tiles) for b in tiles[at:]) % 2 == 0

    reached = set(breadth_first("12345_", page["slides"]).distance)
    assert reached == set(filter(is_even, map("".join, permutations("12345_"))))
    assert len(reached) == 360 and "143_25" not in reached


def test_the_starter_puzzle_can_be_solved(page):
    assert page.call("StateSpace", -1)().found.cost


def test_the_distance_to_23_is_too_high_for_a_bound(page):
    assert cheapest_first(11, page["priced_moves"], page["is_23"]).cost == 5 < 23 - 11


def test_of_two_arrivals_at_a_cell_the_dearer_never_makes_up_for_it_in_turns():
    """So the lesson must not argue from such a pair: it can only say that their futures differ."""

    def keeping_the_cheapest_arrival(maze):
        heap, settled = [(0, maze.starts[0], (0, 1))], set()
        while heap:
            cost, cell, facing = heappop(heap)
            if maze[cell] == "T":
                return cost
            if cell not in settled:
                settled.add(cell)
                for ahead in maze.neighbours(cell):
                    way = ahead[0] - cell[0], ahead[1] - cell[1]
                    turns = 1 - way[0] * facing[0] - way[1] * facing[1]
                    heappush(heap, (cost + turns + 1, ahead, way))
        return None

    dice = Random(0)
    for _ in range(300):
        cells = dice.sample("ST" + "#" * 7 + "." * 27, 36)
        maze = Maze.parse("/".join("".join(cells[at : at + 6]) for at in range(0, 36, 6)))
        assert keeping_the_cheapest_arrival(maze) == with_turns(maze)
