"""A picture saved as a PDF."""

import subprocess

from teachkit import widgets


def test_a_pdf_is_vector_and_its_caption_can_be_left_off(tmp_path):
    widget = widgets.MazeEditor("aS.AT")
    caption = "".join(widget.player.shown.caption.split())
    for wanted in True, False:
        path = widget.save(tmp_path / "maze.pdf", caption=wanted)
        words = subprocess.check_output(["pdftotext", "-enc", "UTF-8", path, "-"], encoding="utf-8")
        assert (caption in "".join(words.split())) == wanted and "S" in words
        assert b"/Image" not in path.read_bytes().replace(b"/ImageC", b"").replace(b"/ImageB", b"")
