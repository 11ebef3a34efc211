import pytest

from teachkit.course.built import LIST, check_built, check_room, move_in
from teachkit.errors import InputError


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def held(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


@pytest.fixture
def build(tmp_path):
    def build(files):
        put(tmp_path / "new", files)
        check_room(tmp_path / "new", tmp_path / "live")
        move_in(tmp_path / "new", tmp_path / "live")

    return build


def test_only_what_it_wrote_is_removed(build, tmp_path):
    build({"a.js": "1", "old/b.js": "1", "files/мой урок.ipynb": "1"})
    mine = {"notes.pdf": "mine", "files/data.csv": "mine"}
    put(tmp_path / "live", mine)
    build({"a.js": "2"})
    assert held(tmp_path / "live") == {"a.js": "2", **mine}
    assert not (tmp_path / "live/old").exists()


@pytest.mark.parametrize("name", ["a.js", "b.js"], ids=["edited", "in the way"])
def test_a_teachers_file_is_never_replaced(build, tmp_path, name):
    build({"a.js": "1"})
    put(tmp_path / "live", {name: "mine"})
    with pytest.raises(InputError, match=name):
        build({"a.js": "2", "b.js": "2"})
    assert held(tmp_path / "live") == {"a.js": "1", name: "mine"}


def test_a_site_with_no_list_loses_nothing_and_a_strangers_folder_is_refused(build, tmp_path):
    put(tmp_path / "live", {"a.js": "1", "notes.pdf": "mine"})
    with pytest.raises(InputError, match="not written by teachkit"):
        check_built(tmp_path / "live")
    put(tmp_path / "live", {LIST: "The next export replaces this whole folder.\n"})
    build({"a.js": "2"})
    assert held(tmp_path / "live") == {"a.js": "2", "notes.pdf": "mine"}
