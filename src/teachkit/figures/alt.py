"""What a still shows, in words, for a reader who cannot see it."""

from collections.abc import Iterator
from textwrap import shorten
from xml.etree import ElementTree


def alt_text(document: str) -> str:
    """The visible words of an SVG, with a sentence for each maze, board and matrix in it."""

    def pieces(element: ElementTree.Element) -> Iterator[str]:
        if element.get("display") != "none" and not element.get("aria-hidden"):
            if says := element.get("data-says"):
                yield f"{says}."
            elif element.tag.endswith("}text"):
                yield "".join(element.itertext())
            for child in element:
                yield from pieces(child)

    said: list[str] = []
    for piece in pieces(ElementTree.fromstring(document)):
        is_maze_letter = len(piece) == 1 and said[-1:] and said[-1].startswith("Maze of")
        if not is_maze_letter and not (piece.startswith("Maze of") and piece in said):
            said.append(piece)
    return shorten(" ".join(said), 700, placeholder=" …") or "A drawing with no words."
