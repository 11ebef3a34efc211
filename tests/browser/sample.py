"""A small widget for the tests of the lab, the slides and the offline pages."""

LAMPS = """
from teachkit import draw
from teachkit.widgets import Explorer

class Lamps(Explorer):
    def __init__(self):
        super().__init__()
        self.size = self.slider("size", 3, 2, 6)
        self.last = "nothing"
        self.start(200)

    def clicked(self, spot):
        self.last = spot.cell

    def scene(self):
        size = self.size.value
        grid = draw.Picture(
            40 * size,
            80,
            f'<rect data-grid="lamps" data-rows="2" data-columns="{size}" '
            f'width="{40 * size}" height="80" fill="gold"/>',
        )
        counter = draw.frames(draw.text(f"frame {step}") for step in range(5))
        return draw.Scene(
            draw.row(grid, counter),
            f"{size} lamps, clicked {self.last} </script><b>",
            steps=4,
            tips={draw.Spot("lamps", (1, 2)): "the third lamp"},
        )
"""
