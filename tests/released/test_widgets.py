"""Links, saved files and live pages' records, made by the code of 6a90f8a, open whole."""

import json
import os
import subprocess
import sys

import pytest

from teachkit import widgets
from teachkit.figures import saved_work
from teachkit.figures.page import View
from teachkit.lights import Game

# A widget, and what the reader does: sets a control, pastes a text, or clicks.
USES = {
    "MazeEditor('aS../#A.T')": [["maze", [0, 2]], ["tool .", None], ["maze", [1, 3]]],
    "MazeEditor('a.../..@./....')": [{"split": True}, ["maze", [1, 0]]],
    "MazeWalk(keys=1)": [{"seed": 3}, "aSAT"],
    "QueueTurns(turn=2)": [{"cells_wait_in_a": True}, "S./.T"],
    "BeTheQueue('aSAT', turns=1)": [{"show_the_queue": True}, "S.T"],
    "Floors(keys=1)": [{"past_t": True}, "aS.AT"],
    "Corridors()": [{"keys": 2}, "a@b"],
    "Teamwork()": [{"keys": 3}, {"sealed": False}],
    "Switches('a.@b@.c')": [{"astar": True}, "a@.b"],
    "KeyRing()": [{"mask": 9}],
    "MaskOperators(3, 4)": [{"operator": "^"}],
    "BeDijkstra({'A': {'B': 2}, 'B': {}}, 'A')": [{"seed": 2}],
    "Atlas()": [{"map_up_to": 40}, {"rows": 33}],
    "MatrixColumns()": [{"rule": "000/011/010"}, {"rows": 2}],
    "ButtonSum()": [{"rows": 3}],
    "Play(game=Game.grid(3, 3, states=3), target=1)": [{"edit_lights": True}, ["board", [0, 0]]],
    "Play()": [{"difficulty": 6}, "1_0/011"],
    "Sandbox()": [{"states": 3}, {"torus": True}, {"target": "all on"}, ["stencil", [0, 0]]],
    "Sandbox('11/10')": [{"rule": "square"}, {"rows": 4}, ["shape", [0, 0]]],
    "SolutionSets()": [{"rows": 4}, ["board", [0, 0]]],
    "ParityHunt()": [["marks", [0, 1]]],
    "Chasing('000/010/000', equation=True)": [["board", [0, 0]]],
    "ChaseByHand()": [{"hints": False}, "110/001"],
    "Equations()": ["10/01"],
    "RowOperations()": [{"operation": "swap"}, "110/001"],
    "EliminationSteps()": [["board", [0, 0]]],
    "BoardSearch()": ["10/00"],
    "Lamplighter()": ["011"],
    "TourRace('110/100')": [["board", [1, 1]]],
    "Merlin()": [{"show_a_solution": True}, ["board", [0, 0]]],
    "GraphPlay()": [{"nodes": 5}, ["node 1", None]],
    "GraphPlay([('a', 'b')], positions={'a': (0, 0), 'b': (1, 2)})": [["node 0", None]],
    "ThreeAndFive()": [["board 1", [2, 2]]],
}

FACTS = """
def facts(widget):
    found = {}
    if hasattr(widget, "maze"):
        found["maze"] = str(widget.maze)
    elif hasattr(widget, "boards"):
        found["boards"] = [board.tolist() for board in widget.boards]
    elif hasattr(widget, "target"):
        found = {it: getattr(widget, it).tolist() for it in ("board", "target")}
        found |= {"matrix": widget.game.matrix.tolist(), "states": widget.game.states}
    if "Hunt" in type(widget).__name__:
        found["odd buttons"] = [it for it in repr(widget).split() if it.isdigit()]
    return found
"""
RELEASED = """
import json, sys
from pathlib import Path
from teachkit.course.browser.inside.session import Session

session = Session(lambda text: None)
from teachkit.lights import Game
from teachkit.widgets import *
from teachkit.widgets import saved_work

made = {}
for number, (code, uses) in enumerate(json.load(sys.stdin).items()):
    saved_work.FOLDER = Path(str(number)).absolute()
    session._do_run("cell", code, {}, False)
    widget = session._widgets["cell/0"]
    for use in uses:
        if isinstance(use, dict):
            ((id, widget.by_id[id].value),) = use.items()
        elif isinstance(use, str):
            widget._text_box.area.value = use
            widget._text_box.load()
        else:
            widget._receive([{"type": "click", "name": use[0], "cell": use[1], "step": 0}])
        assert not widget.error, (code, widget.error)
    news = session._news("cell/0")
    record = news["state"] | {"link": news["link"]}
    made[code] = {"record": record, "facts": facts(widget), "folder": str(saved_work.FOLDER)}
json.dump(made, sys.stdout)
"""
exec(FACTS, names := {})
facts = names["facts"]


@pytest.fixture(scope="module")
def stored(released, tmp_path_factory):
    run = subprocess.run(
        [sys.executable, "-c", FACTS + RELEASED],
        input=json.dumps(USES),
        cwd=tmp_path_factory.mktemp("work"),
        env=os.environ | {"PYTHONPATH": str(released("6a90f8a") / "src")},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def fresh(code):
    return eval(code, vars(widgets) | {"Game": Game})


def settings_of(widget, record):
    return {id: widget.by_id[id].value for id in record["settings"]}


@pytest.mark.parametrize("code", USES)
def test_a_link_and_a_live_pages_record_open_whole_even_in_russian(stored, code, russian):
    record = stored[code]["record"]
    View(resumed := fresh(code), print).resume(dict(record), edited=False)
    for widget in widgets.from_link(record["link"]), resumed:
        assert facts(widget) == stored[code]["facts"]
        assert settings_of(widget, record) == record["settings"]


@pytest.mark.parametrize(
    "code", [code for code, uses in USES.items() if type(uses[-1]) is not dict]
)
def test_a_saved_file_is_offered_and_opens_whole(stored, code, monkeypatch):
    monkeypatch.setattr(saved_work, "FOLDER", saved_work.Path(stored[code]["folder"]))
    widget = fresh(code)
    widget.by_id["restore"].click()
    assert not widget.error and facts(widget) == stored[code]["facts"]


def test_a_record_keeps_its_maze_but_leaves_the_settings_to_edited_code(stored):
    widget = widgets.QueueTurns(turn=2, stack=False)
    View(widget, print).resume(dict(stored["QueueTurns(turn=2)"]["record"]), edited=True)
    assert str(widget.maze) == "S.\n.T" and not widget.stack
    widget.by_id["restore"].click()
    assert widget.stack
