"""Run hub/jupyterhub_config.py as it is shipped, and log students in."""

import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.browser.lab import Lesson, free_port, wait_for_server

CONFIG = Path(__file__).parents[2] / "hub" / "jupyterhub_config.py"


class Hub:
    def __init__(self, browser):
        self.browser, self.port, self.password = browser, free_port(), secrets.token_hex(8)
        self.process = None

    def log_in(self, name, notebook):
        lesson = Lesson(self.browser)
        place = f"hub/user-redirect/lab/tree/keys-and-lights/{notebook}"
        lesson.page.goto(f"http://127.0.0.1:{self.port}/{place}")
        lesson.page.fill("[name=username]", name)
        lesson.page.fill("[name=password]", self.password)
        lesson.page.click("#login_submit")
        return lesson

    def megabytes(self):
        """Of the hub and its proxy, each server and each kernel. Shared pages are divided."""
        found = {"hub": [], "server": [], "kernel": []}
        for process in self.process, *self.process.children(recursive=True):
            command, memory = " ".join(process.cmdline()), process.memory_full_info()
            kind = "kernel" if "ipykernel" in command else "hub"
            kind = "server" if "singleuser" in command else kind
            found[kind].append(memory.pss / 1e6)
        return found


@contextmanager
def running_hub(browser, folder):
    install = ["npm", "install", "--prefix", folder, "--no-audit", "configurable-http-proxy@5"]
    subprocess.run(install, check=True, capture_output=True)
    hub, log = Hub(browser), folder / "hub.log"
    variables = {
        "COURSE_PORT": str(hub.port),
        "COURSE_PASSWORD": hub.password,
        "PATH": f"{folder / 'node_modules' / '.bin'}{os.pathsep}{os.environ['PATH']}",
    }
    command = [sys.executable, "-m", "jupyterhub", "-f", CONFIG]
    command += ["--Spawner.args=--LabApp.expose_app_in_browser=True"]
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | variables, stdout=output, stderr=output
        )
    hub.process = psutil.Process(server.pid)
    try:
        wait_for_server(server, log, b"now running at")
        yield hub
    finally:
        children = hub.process.children(recursive=True) if server.poll() is None else []
        server.terminate()
        for process in psutil.wait_procs([hub.process, *children], timeout=30)[1]:
            process.kill()
