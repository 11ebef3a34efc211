"""Every name that a release offered still imports from its old path, and takes the old calls."""

import importlib
import json
from pathlib import Path

import pytest

from tests.released.surface import describe

RELEASED = [
    pytest.param(place, frozen, id=f"{path.stem}-{place}")
    for path in sorted(Path(__file__).parent.glob("*.json"))
    for place, frozen in json.loads(path.read_text(encoding="utf-8")).items()
]


def assert_takes_the_old_calls(old, new):
    by_name = {name: (kind, default) for name, kind, default in new}
    for position, (name, kind, default) in enumerate(old):
        assert name in by_name
        assert by_name[name][0] in (kind, "POSITIONAL_OR_KEYWORD")
        assert default is None or by_name[name][1] == default
        assert not kind.startswith("POSITIONAL") or new[position][0] == name
    for name in by_name.keys() - {name for name, _, _ in old}:
        assert by_name[name][1] is not None or by_name[name][0].startswith("VAR")


@pytest.mark.parametrize(("place", "frozen"), RELEASED)
def test_a_released_name_keeps_its_path_members_and_arguments(place, frozen):
    path, name = place.split(":")
    value = getattr(importlib.import_module(path), name)
    now = describe(value)
    for member, old in frozen.items():
        assert member in now or hasattr(value, member), member
        if old is not None:
            assert_takes_the_old_calls(old, now[member])


def test_an_old_path_works_in_every_form_of_import():
    from teachkit.widgets import Play

    names = {}
    exec("import teachkit.widgets.play; from teachkit.widgets import play", names)
    exec("from teachkit.widgets.play import *", names)
    assert names["teachkit"].widgets.play.Play is names["play"].Play is names["Play"] is Play
    with pytest.raises(ImportError):
        exec("from teachkit.widgets.play import Work")
    with pytest.raises(ModuleNotFoundError):
        exec("import teachkit.widgets.work")
