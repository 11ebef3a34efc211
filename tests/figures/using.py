"""Use a widget as a reader would, with no browser. An error shown in the widget fails the test."""

import re
from html import unescape
from itertools import product


def send(widget, kind, name=None, cell=None, **more):
    """One event as the browser reports it. This alone leaves an error for the test to look at."""
    return widget.receive([{"type": kind, "name": name, "cell": cell, **more}])


def click(widget, name, cell=None):
    assert not send(widget, "click", name, cell)["error"], widget.error


def drag(widget, name, cell):
    assert not send(widget, "drag", name, cell)["error"], widget.error


def type_key(widget, key, name=None, cell=None):
    assert not send(widget, "key", name, cell, key=key)["error"], widget.error


def caption(widget):
    return widget.player.shown.caption


def figures(text):
    """The whole numbers in a sentence, which are its facts whatever its wording."""
    return [int(it.replace(",", "")) for it in re.findall(r"[0-9]+(?:,[0-9]{3})*", text)]


def note(widget):
    return widget.player.shown.note_at(0)


def words(widget):
    return f"{caption(widget)} {note(widget)}"


def words_in(scene):
    """All that can be read or heard of a scene, as it is sent to the player."""
    found = [scene["caption"], scene["stepName"], *scene["tips"].values()]
    found += [it[-1] for it in scene["notes"] + scene["legend"]]
    svg = scene["svg"] + "".join(it[0] for it in scene["legend"])
    found += map(unescape, re.findall(r'(?:data-says="|data-cells="|<text[^>]*>)([^"<]*)', svg))
    return "\n".join(set(found)).replace(",", ", ")  # so that a grid's cells are not one long word


def check_every_corner(widget):
    """At each end of the rows and columns sliders, the picture fits and every button works."""
    rows, columns = widget.by_id["rows"], widget.by_id["columns"]
    for size in product((rows.min, rows.max), (columns.min, columns.max)):
        rows.value, columns.value = size
        picture = widget.player.shown.picture
        assert not widget.error and picture.width <= 920 and picture.height <= 360
        for control in widget.by_id.values():
            if hasattr(control, "click"):
                control.click()
                assert not widget.error
