"""A small widget for the tests of the lab, the slides and the offline pages."""

LAMPS = """
from dataclasses import dataclass
from teachkit import draw
from teachkit.widgets import Explorer, Figure, Slider

@dataclass(frozen=True)
class Row(Figure):
    size: int = 3
    last: tuple[int, int] | None = None
    height = 200

    def controls(self):
        yield Slider("size", self.size, 2, 6)

    def clicked(self, spot):
        return self.but(last=spot.cell)

    def scene(self):
        grid = draw.Picture(
            40 * self.size,
            80,
            f'<rect data-grid="lamps" data-rows="2" data-columns="{self.size}" '
            f'width="{40 * self.size}" height="80" fill="gold"/>',
        )
        counter = draw.frames(draw.text(f"frame {step}") for step in range(5))
        return draw.Scene(
            draw.row(grid, counter),
            f"{self.size} lamps, clicked {self.last or 'nothing'} </script><b>",
            steps=4,
            tips={draw.Spot("lamps", (1, 2)): "the third lamp"},
        )

class Lamps(Explorer[Row]):
    def __init__(self):
        super().__init__(Row())
"""
