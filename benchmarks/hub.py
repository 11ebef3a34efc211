"""The memory of students on the JupyterHub of hub/, each with one of the heaviest lessons run."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row
from tests.browser.hub import running_hub
from tests.browser.lab import running_chromium

STUDENTS = 30


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch, running_chromium() as browser:
        with running_hub(browser, Path(scratch)) as hub:
            for number in range(STUDENTS):
                lesson = hub.log_in(f"s{number}", "05_lights_out_as_equations.ipynb")
                lesson.wait_until_ready()
                lesson.run_all()
                assert lesson.problems() == []
                lesson.page.context.close()  # the server and its kernel stay
            used = hub.megabytes()
    assert len(used["kernel"]) == STUDENTS
    each = {kind: f"{sum(used[kind]) / STUDENTS:.0f} MB" for kind in ("server", "kernel")}
    note = (
        f"{sum(map(sum, used.values())) / 1000:.1f} GB for {STUDENTS}: {each['server']} a server, "
        f"{each['kernel']} a kernel, {sum(used['hub']):.0f} MB for the hub"
    )
    yield f"{STUDENTS} students, each with lesson 5 run", None, None, "", note
