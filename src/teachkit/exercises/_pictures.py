"""Put a learner's result beside a right one, however little sense it makes."""

from collections.abc import Callable

from teachkit.draw import Picture, Scene, row, titled
from teachkit.exercises._guard import guarded


def side_by_side(panels: dict[str, Callable[[], object]], caption: str) -> Scene | None:
    """Draw each panel under its title, leaving out any that cannot be drawn.

    A panel gives a Picture or a Scene. Scenes share one timeline; one alone keeps its own words.
    """
    scenes = {}
    for title, draw in panels.items():
        drawn = guarded(draw).value
        if isinstance(drawn, Picture | Scene):
            scenes[title] = drawn if isinstance(drawn, Scene) else Scene(drawn, caption)
    if not scenes:
        return None
    longest = max(scenes.values(), key=lambda scene: scene.steps)
    if len(panels) == 1:
        return longest
    samples = {meaning: sample for scene in scenes.values() for sample, meaning in scene.legend}
    return Scene(
        row(*(titled(title, scene.picture) for title, scene in scenes.items()), gap=40),
        caption,
        legend=[(sample, meaning) for meaning, sample in samples.items()],
        steps=longest.steps,
        step_name=longest.step_name,
    )
