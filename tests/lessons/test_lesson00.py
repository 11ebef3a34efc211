"""What the first page says about its own maze and boards."""

from teachkit.maze import escape


def test_the_route_doubles_back_from_key_a_and_the_last_board_is_impossible(page):
    maze = page["maze"]
    cells = [cell for _, cell in escape(maze).moves]
    at_key = [maze[cell] for cell in cells].index("a")
    assert cells[at_key - 1] == cells[at_key + 1]
    assert not page["answer"].solvable
