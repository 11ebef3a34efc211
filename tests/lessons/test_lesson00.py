"""What the first page says about its own maze and boards."""

from pathlib import Path

from teachkit.course.run import read_notebook
from teachkit.maze import escape

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "00_start_here.ipynb"


def test_the_route_doubles_back_from_key_a_and_the_last_board_is_impossible():
    names = {}
    for cell in read_notebook(NOTEBOOK).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    maze = names["maze"]
    cells = [cell for _, cell in escape(maze).moves]
    at_key = [maze[cell] for cell in cells].index("a")
    assert cells[at_key - 1] == cells[at_key + 1]
    assert not names["answer"].solvable
