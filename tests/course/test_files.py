import os
import signal
import subprocess
import sys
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


def killed_while_writing(folder, signal):
    """Write two files in another process, which gets the signal after drafting the first."""
    program = f"""
import os, pathlib
from teachkit.course.files import write_files
real = pathlib.Path.write_bytes
pathlib.Path.write_bytes = lambda *it: (real(*it), os.kill(os.getpid(), {signal:d}))
write_files({{pathlib.Path("a"): b"1", pathlib.Path("b"): b"2"}}, {{}})
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=folder).returncode == -signal


@pytest.mark.skipif(os.name != "posix", reason="Windows ends a process without a signal")
def test_a_kill_waits_and_the_drafts_of_a_forced_one_go_with_the_next_write(tmp_path):
    killed_while_writing(tmp_path, signal.SIGKILL)
    assert [path.suffix for path in tmp_path.iterdir()] == [".draft"]
    others = {f".{os.getpid()}-0123abcd.draft": b"being written", ".essay.draft": b"mine"}
    for name, data in others.items():
        (tmp_path / name).write_bytes(data)
    killed_while_writing(tmp_path, signal.SIGTERM)
    assert held(tmp_path) == {"a": b"1", "b": b"2", **others}
