import base64
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from teachkit.course.export import export
from teachkit.course.lessons import notebooks_in, shipped_lessons
from teachkit.course.pages.cells import cell_html, within_budget
from teachkit.course.pages.prose import prose_html
from teachkit.course.run import read_notebook
from teachkit.errors import InputError
from teachkit.figures.player import SCENE_TYPE
from tests.browser.lab import write_notebook
from tests.running import with_solutions
from tests.russian import english_in


def soup(html):
    return BeautifulSoup(html, "html.parser")


def read(path):
    return soup(path.read_text(encoding="utf-8"))


@pytest.fixture
def lessons(tmp_path):
    folder = tmp_path / "мои уроки"
    folder.mkdir()
    write_notebook(folder / "a.ipynb", [new_markdown_cell("# A")])
    return folder


def test_runs_a_teachers_notebook_in_its_folder_and_text_stays_text(lessons, tmp_path):
    (lessons / "data.txt").write_text("<i>printed</i>")
    cells = [
        new_markdown_cell("# `<i>title</i>`\n## `<i>part</i>`"),
        "print(open('data.txt').read())",
        "'<i>value</i>'",
        "import ipywidgets\nipywidgets.IntSlider()",
        new_code_cell("raise KeyError('<i>meant</i>')", metadata={"tags": ["raises-exception"]}),
        r"from IPython.display import Latex; Latex(r'\(x^2\)')",
    ]
    source = write_notebook(lessons / "a.ipynb", cells)
    before = source.read_bytes()
    export(tmp_path / "site", lessons=lessons)
    page, index = read(tmp_path / "site/a.html"), read(tmp_path / "site/index.html")
    printed, value, slider, error, _ = [it.get_text().strip() for it in page.select(".output")]
    assert error == "KeyError: '<i>meant</i>'" and page.select(".output msup")
    assert (printed, value) == ("<i>printed</i>", "'<i>value</i>'")
    assert "needs Python" in slider
    assert [link.get_text() for link in index.select("a")] == ["<i>title</i>", "<i>part</i>"]
    assert not page.find("i") and not index.find("i")
    assert source.read_bytes() == before


def test_only_the_teachers_copy_has_the_solution(lessons, tmp_path):
    cells = [cell for path in notebooks_in(shipped_lessons()) for cell in read_notebook(path).cells]
    stub = next(cell for cell in cells if "exercise" in cell.metadata and "= ..." in cell.source)
    source = write_notebook(lessons / "a.ipynb", [stub])
    solved = with_solutions(read_notebook(source)).cells[0]
    for answers, cell in (False, stub), (True, solved):
        export(tmp_path / str(answers), lessons=lessons, answers=answers)
        page = read(tmp_path / str(answers) / "a.html")
        assert page.select_one("pre.code").get_text().strip() == cell.source.strip()
        assert bool(page.select(".edition")) == answers
    assert solved.source != stub.source


def test_a_failing_cell_is_named_and_no_page_is_written(lessons, tmp_path):
    write_notebook(lessons / "b.ipynb", ["x = 1", "y = z"])
    with pytest.raises(InputError, match=r"b\.ipynb, cell 2 \(y = z\): NameError"):
        export(tmp_path / "site", lessons=lessons)
    assert list(tmp_path.glob("site/*")) == []


def test_replaces_its_own_page_but_not_once_it_has_been_edited(lessons, tmp_path):
    page = tmp_path / "a.html"
    export(tmp_path, lessons=lessons)
    write_notebook(lessons / "a.ipynb", [new_markdown_cell("# New")])
    export(tmp_path, lessons=lessons)
    assert read(page).h1.get_text() == "New"

    page.write_bytes(page.read_bytes().replace(b"New", b"Mine"))
    with pytest.raises(InputError, match="has been edited"):
        export(tmp_path, lessons=lessons)
    assert read(page).h1.get_text() == "Mine"


def test_the_page_of_a_removed_notebook_goes_unless_it_is_somebodys(lessons, tmp_path):
    for name in "был урок", "edited":
        write_notebook(lessons / f"{name}.ipynb", [])
    export(site := tmp_path / "site", lessons=lessons)
    shutil.copy(site / "был урок.html", site / "copy.html")
    (site / "edited.html").write_bytes(b" " + (site / "edited.html").read_bytes())
    for name in "был урок", "edited":
        (lessons / f"{name}.ipynb").unlink()
    export(site, lessons=lessons)
    assert {path.stem for path in site.iterdir()} == {"index", "a", "copy", "edited"}


def test_a_folder_that_sets_russian_gets_russian_pages_known_as_the_teachers(lessons, tmp_path):
    code = 'from teachkit import set_language, widgets\nset_language("ru")\nwidgets.Play("10/01")'
    write_notebook(lessons / "a.ipynb", [new_markdown_cell("# Урок\n## Первая часть"), code])
    export(site := tmp_path / "site", lessons=lessons, answers=True)
    index, page = read(site / "index.html"), read(site / "a.html")
    assert index.html["lang"] == page.html["lang"] == "ru"
    assert unquote(index.select_one("li a")["href"]) == f"a.html#{page.h2['id']}"
    assert page.select(".needs-python") and english_in(f"{index}{page}") == []
    with pytest.raises(InputError, match="folder of their own"):
        export(site, lessons=lessons)


@pytest.mark.parametrize("make", [Path.touch, Path.mkdir, lambda path: path.symlink_to("nowhere")])
def test_leaves_a_strangers_index_alone(lessons, tmp_path, make):
    make(tmp_path / "index.html")
    with pytest.raises(InputError, match="was not written by teachkit export"):
        export(tmp_path, lessons=lessons)
    assert {path.name for path in tmp_path.iterdir()} == {"index.html", lessons.name}


def test_refuses_a_folder_that_cannot_be_a_course(lessons, tmp_path):
    with pytest.raises(InputError, match="not a folder"):
        export(tmp_path / "site", lessons=lessons / "a.ipynb")
    with pytest.raises(InputError, match="no notebooks"):
        export(tmp_path / "site", lessons=tmp_path)
    write_notebook(lessons / "index.ipynb", [])
    with pytest.raises(InputError, match="take the place of index.html"):
        export(tmp_path / "site", lessons=lessons)


@pytest.mark.parametrize(
    "markdown, tag, text",
    [
        ("$a_1 * b_2 * c$", "msub", "a1"),
        ("$a<b$", "math", "a<b"),
        (r"$\text{<b>x</b>&amp;}$", "mtext", "<b>x</b>&amp;"),
        (r"so $$\begin{pmatrix}1 & 0 \\ 0 & 1\end{pmatrix}$$ holds", "mtr", "10"),
        ("$$\n\\begin{aligned} a &= b \\\\ c &= d \\end{aligned}\n$$", "mtr", "a=b"),
        ("\\begin{align*} a &= b \\\\ c &= d \\end{align*}", "mtr", "a=b"),
        ("| $x^2$ |\n|---|", "th msup", "x2"),
        (r"$\begin{array}{cc|c}1 & 2 & 3\end{array}$", ".ruled", "2"),
        (r"so \\(x^2\\) and \\(y_1 * z_2 * 3\\)", "math:not([display=block]) msup", "x2"),
        ("\\\\[\nx_1 *\ny * 2\n\\\\]", "math[display=block] msub", "x1"),
        (r"`\\(x\\)`", "code", r"\\(x\\)"),
        (r"\(x\)", "p", "(x)"),
        ('<div title="$a">$x^2 < 3$ <code>$y$</code></div>', "div > math", "x2<3"),
        ("<table><tr><td>$5</td><td>$6</td></tr></table>", "tr", "$5$6"),
        ("$x^$", "code.latex", "x^"),
        ("`$x$`", "code", "$x$"),
        (r"From \$5 to \$6.", "p", "From $5 to $6."),
        ("```no-such-language\n<b>\n```", "pre", "<b>\n"),
    ],
)
def test_maths_and_code(markdown, tag, text):
    assert soup(prose_html(markdown, Path())).select_one(tag).get_text() == text


def test_pictures_are_carried_inside_the_page_and_web_links_are_kept(tmp_path):
    (tmp_path / "my plot.png").write_bytes(b"pixels")
    markdown = "![](my%20plot.png) ![](attachment:a.png) [x](https://example.org/a.ipynb)"
    page = soup(prose_html(markdown, tmp_path, {"a.png": {"image/png": "AAAA"}}))
    assert [image["src"] for image in page.select("img")] == [
        "data:image/png;base64," + base64.b64encode(b"pixels").decode(),
        "data:image/png;base64,AAAA",
    ]
    assert page.a["href"] == "https://example.org/a.ipynb"


def test_a_linked_file_is_carried_unless_it_lies_outside_the_folder(lessons):
    for folder in lessons, lessons.parent:
        (folder / "my maze.txt").write_text("S.T")
    links = ["my%20maze.txt", "../my%20maze.txt", "missing.txt", "#part"]
    cell = new_markdown_cell(" ".join(f"[x]({link})" for link in links))
    carried, *others = soup(cell_html(cell, lessons)).select("a")
    assert carried["download"] == "my maze.txt"
    assert base64.b64decode(carried["href"].partition(",")[2]) == b"S.T"
    assert [link["href"] for link in others] == links[1:]


def test_a_page_ships_the_nearest_scenes_that_fit_its_budget(monkeypatch):
    monkeypatch.setattr("teachkit.course.pages.cells.NEARBY_BYTES", 12)
    offered = [[[1, "aaaa"], [2, "bbbb"], [3, "cccc"]], [[1, "dddd"], [2, "eeee"], [1, "x" * 4]]]
    outputs = [new_output("display_data", {SCENE_TYPE: {"nearby": it}}) for it in offered]
    cell = new_code_cell("widget", outputs=outputs)
    kept = [it.data[SCENE_TYPE]["nearby"] for it in within_budget([cell])[0].outputs]
    assert kept == [["aaaa", "bbbb"], ["dddd", "xxxx"]]
    assert cell.outputs[0].data[SCENE_TYPE]["nearby"] == offered[0]
