"""What a still shows, in words, for a reader who cannot see it."""

from collections.abc import Iterator
from textwrap import shorten
from xml.etree import ElementTree

from teachkit.language import say


def alt_text(document: str) -> str:
    """The visible words of an SVG, with a sentence for each maze, board and matrix in it."""

    def shown(element: ElementTree.Element) -> Iterator[ElementTree.Element]:
        if element.get("display") != "none" and not element.get("aria-hidden"):
            yield element
            for child in element:
                yield from shown(child)

    said: list[str] = []
    in_a_maze = False
    for element in shown(ElementTree.fromstring(document)):
        if says := element.get("data-says"):
            in_a_maze = "data-lettered" in element.attrib
            if not (in_a_maze and f"{says}." in said):
                said.append(f"{says}.")
        elif element.tag.endswith("}text"):
            words = "".join(element.itertext())
            in_a_maze &= len(words) == 1
            if not in_a_maze:
                said.append(words)
    return shorten(" ".join(said), 700, placeholder=" …") or say("A drawing with no words.")
