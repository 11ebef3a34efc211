import json
from importlib.resources import files

from teachkit.course.browser.stamp import digest
from teachkit.course.run import read_notebook


def test_the_lessons_of_the_sites_that_had_no_stamp_are_known_cell_by_cell(released):
    known = json.loads((files("teachkit.course.browser") / "page" / "unstamped.json").read_bytes())
    lessons = sorted((released("6a90f8a") / "notebooks").glob("*.ipynb"))
    assert list(known) == [path.name for path in lessons]
    for path in lessons:
        for cell in read_notebook(path).cells:
            note = cell.metadata.get("slideshow", {}).get("slide_type") == "notes"
            rewritten = "matplotlib" in cell.metadata.get("tags", ())
            assert digest(cell) in known[path.name] or note or rewritten
