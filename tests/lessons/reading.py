"""A lesson's own cells, for the tests that pin its prose."""

from teachkit.course.lessons import shipped_lessons
from teachkit.course.run import read_notebook


def cells_of(lesson):
    return read_notebook(shipped_lessons() / f"{lesson}.ipynb").cells


def code_of(lesson):
    return [cell.source for cell in cells_of(lesson) if cell.cell_type == "code"]


def names_in(lesson):
    """Run the lesson, and return the names that it defines."""
    names = {}
    for source in code_of(lesson):
        exec(source, names)
    return names
