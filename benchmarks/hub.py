"""The memory of students on the JupyterHub of hub/, each with one of the heaviest lessons run."""

from collections.abc import Iterator

from benchmarks.measure import Row
from tests.browser.hub import CannotRun, running_hub
from tests.browser.lab import running_chromium

STUDENTS = 30


def rows() -> Iterator[Row]:
    job = f"{STUDENTS} students, each with lesson 5 run"
    names = [f"s{number}" for number in range(STUDENTS)]
    try:
        with running_chromium() as browser, running_hub(browser, names) as hub:
            for name in names:
                lesson = hub.log_in(name, "05_lights_out_as_equations.ipynb")
                lesson.wait_until_ready()
                lesson.run_all()
                assert lesson.problems() == []
                lesson.page.context.close()  # the server and its kernel stay
            used = hub.megabytes()
    except CannotRun as why:
        yield job, None, None, "", f"not run: {why}"
        return
    assert len(used["kernel"]) == STUDENTS
    each = {kind: f"{sum(used[kind]) / STUDENTS:.0f} MB" for kind in ("server", "kernel")}
    note = (
        f"{sum(map(sum, used.values())) / 1000:.1f} GB for {STUDENTS}: {each['server']} a server, "
        f"{each['kernel']} a kernel, {sum(used['hub']):.0f} MB for the hub"
    )
    yield job, None, None, "", note
