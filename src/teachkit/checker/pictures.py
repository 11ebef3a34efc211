"""Put a learner's result beside a right one, however little sense it makes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from teachkit.checker.guard import guarded
from teachkit.checker.trials import Task, Trial, right_result
from teachkit.draw import Picture, Scene, row, titled
from teachkit.language import later, say

YOURS, RIGHT, CASE = later("Yours"), later("A right one"), later("The case")
_FAILS = later("The case that your code fails.")


def of_trial(task: Task, trial: Trial, moment: tuple[int, Any] | None = None) -> Scene | None:
    """With a `moment`, the learner's result is drawn as it stood just after that line."""
    draw, case = task.draw, trial.case
    if draw is None:
        return None
    if guarded(lambda: draw(case, object()).svg == draw(case, None).svg).value:  # the case alone
        caption = say("Your code is right on this case." if trial.right else _FAILS)
        return side_by_side({CASE: lambda: draw(case, None)}, caption)
    panels: dict[str, Callable[[], object]] = {}
    if moment:
        panels[say("Yours, just after line {line}", line=moment[0])] = lambda: draw(case, moment[1])
    elif not trial.outcome.problem:
        panels[YOURS] = lambda: draw(case, trial.outcome.value)
    if trial.right:
        return side_by_side(panels, say("Your code made this."))
    right = right_result(task, case)
    panels[RIGHT] = lambda: draw(case, right)
    return side_by_side(panels, say(_FAILS))


def side_by_side(panels: dict[str, Callable[[], object]], caption: str) -> Scene | None:
    """Draw each panel under its title, leaving out any that cannot be drawn.

    A panel gives a Picture or a Scene. Scenes share one timeline; YOURS alone keeps its words.
    """
    scenes = {}
    for title, draw in panels.items():
        drawn = guarded(draw).value
        if isinstance(drawn, Picture | Scene):
            scenes[title] = drawn if isinstance(drawn, Scene) else Scene(drawn, caption)
    if not scenes:
        return None
    longest = max(scenes.values(), key=lambda scene: scene.steps)
    if list(panels) == [YOURS]:
        return longest
    samples = {meaning: sample for scene in scenes.values() for sample, meaning in scene.legend}
    pictures = {title: _enlarged(_clipped(scene.picture)) for title, scene in scenes.items()}
    return Scene(
        row(*(titled(say(title), picture) for title, picture in pictures.items()), gap=40),
        caption,
        legend=[(sample, meaning) for meaning, sample in samples.items()],
        steps=longest.steps,
        step_name=longest.step_name,
    )


def _enlarged(picture: Picture) -> Picture:
    """The smallest failing case is often a cell or two, which would be lost on the page."""
    return picture.scaled(1.5) if max(picture.width / 2, picture.height) < 100 else picture


def _clipped(picture: Picture) -> Picture:
    """Cut off whatever a wrong result draws outside its own panel."""
    margin = 4
    x, width, height = -margin, picture.width + 2 * margin, picture.height + 2 * margin
    box = f'x="{x}" y="{x}" width="{width:g}" height="{height:g}"'
    view = f'viewBox="{x} {x} {width:g} {height:g}"'
    return replace(picture, svg=f"<svg {box} {view}>{picture.svg}</svg>")
