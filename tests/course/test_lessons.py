import pytest

from teachkit.course.lessons import copy_lessons, notebooks_in, shipped_lessons
from teachkit.errors import InputError

FIRST = "00_start_here.ipynb"


def test_copies_every_lesson_once(tmp_path):
    folder = tmp_path / "мой курс" / "week 1"
    written = copy_lessons(folder)
    assert folder / FIRST in written
    assert [path.read_bytes() for path in written] == [
        path.read_bytes() for path in notebooks_in(shipped_lessons())
    ]
    assert copy_lessons(folder) == []


def test_keeps_a_learners_file_and_restores_a_deleted_one(tmp_path):
    mine, deleted, *_ = copy_lessons(tmp_path)
    mine.write_text("my work")
    deleted.unlink()
    assert copy_lessons(tmp_path) == [deleted]
    assert mine.read_text() == "my work"


def test_does_not_write_through_a_dangling_link(tmp_path):
    (tmp_path / FIRST).symlink_to(tmp_path / "elsewhere")
    assert tmp_path / FIRST not in copy_lessons(tmp_path)
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize("name, cause", [("file", "not a folder"), ("file/in", "cannot create")])
def test_a_file_in_the_way_is_named(tmp_path, name, cause):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError, match=cause):
        copy_lessons(tmp_path / name)
    assert (tmp_path / "file").read_text() == "mine"
