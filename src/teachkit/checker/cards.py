"""What a check, a hint or a solution looks like on the page."""

import html
import re
import sys
from dataclasses import dataclass

from teachkit.draw import Scene
from teachkit.language import later

GREEN, GREY, ORANGE, BLUE = "27,158,119", "128,128,128", "217,95,2", "56,128,214"
LOOKS = {
    "passed": (later("✓ Right: {title}"), GREEN),
    "todo": (later("○ Not done yet: {title}"), GREY),
    "wrong": (later("✗ Not right yet: {title}"), ORANGE),
    "raised": (later("✗ Error: {title}"), ORANGE),
    "stopped": (later("✗ Stopped: {title}"), ORANGE),
}


class Code(str):
    """A block to show in a fixed-width font, exactly as it is."""


@dataclass(frozen=True, repr=False)
class Card:
    """A heading over paragraphs and `Code`. It keeps the page's text colour, so suits any theme."""

    heading: str
    blocks: tuple[str, ...]
    colour: str = BLUE

    def __repr__(self) -> str:
        return "\n".join([self.heading, *filter(None, self.blocks)])

    def _repr_html_(self) -> str:
        body = "".join(_html(block) for block in self.blocks if block)
        style = (
            f"border-left:5px solid rgb({self.colour});background-color:rgba({self.colour},0.1);"
            "padding:0.6em 1em;max-width:52em"
        )
        # The classes keep MathJax from reading dollar signs in a learner's text.
        return (
            f'<div class="teachkit-card tex2jax_ignore mathjax_ignore" style="{style}">'
            f"<strong>{html.escape(self.heading)}</strong>{body}</div>"
        )


@dataclass(frozen=True, repr=False)
class Listing:
    """A card with Python below it, which Jupyter highlights in the colours of its theme."""

    card: Card
    source: str

    def __repr__(self) -> str:
        return f"{self.card!r}\n{self.source}"

    def _repr_markdown_(self) -> str:
        card = " ".join(self.card._repr_html_().split())
        return f"{card}\n\n```python\n{self.source}\n```"


def _html(block: str) -> str:
    text = html.escape(block)
    if isinstance(block, Code):
        style = "margin:0.5em 0 0;padding:0.5em 0.8em;white-space:pre-wrap"
        return f'<pre style="{style};background-color:rgba({GREY},0.14)">{text}</pre>'
    code = rf'<code style="background-color:rgba({GREY},0.18)">\1</code>'
    text = re.sub(r"`([^`]+)`", code, text)
    return "".join(f'<p style="margin:0.5em 0 0">{part}</p>' for part in text.split("\n\n"))


def show(card: Card, scene: Scene | None) -> None:
    """Put a card in a notebook's output, with its drawing.

    The drawing plays if the notebook has imported `teachkit.widgets`, and is a still if not.
    """
    from IPython.display import display

    display(card)
    if scene is not None:
        widgets = sys.modules.get("teachkit.widgets")
        display(widgets.Player(scene) if widgets else scene)
