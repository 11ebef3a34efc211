from pathlib import Path

import pytest

from teachkit.course.files import write_files
from teachkit.errors import InputError


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "seen, mode, cause",
    [
        (b"older", 0o644, "changed while"),
        (None, 0o644, "changed while"),
        (b"b", 0o444, "read-only"),
    ],
)
def test_one_refused_file_stops_them_all(tmp_path, seen, mode, cause):
    a, b = tmp_path / "a", tmp_path / "b"
    b.write_bytes(b"b")
    b.chmod(mode)
    with pytest.raises(InputError, match=cause):
        write_files({a: b"new", b: b"new"}, {b: seen})
    assert held(tmp_path) == {"b": b"b"}


@pytest.mark.parametrize("step, left", [("write_bytes", {}), ("replace", {"a": b"1", "b": b"2"})])
def test_ctrl_c_leaves_all_or_nothing(tmp_path, monkeypatch, step, left):
    real = getattr(Path, step)

    def interrupted_once(*arguments):
        monkeypatch.undo()
        real(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, step, interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        write_files({tmp_path / "a": b"1", tmp_path / "b": b"2"}, {})
    assert held(tmp_path) == left


def test_a_link_and_a_files_mode_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_files({link: b"new"}, {link: b"old"})
    assert link.is_symlink() and real.read_bytes() == b"new"
    assert real.stat().st_mode & 0o777 == 0o600
