"""Run hub/ as it is shipped, and log students in. It needs root, and removes the users it makes."""

import os
import secrets
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from tests.browser.lab import Lesson, free_port, wait_for_server

HUB = Path(__file__).parents[2] / "hub"


class CannotRun(Exception):
    """This computer cannot run a hub."""


class Student(Lesson):
    def _refuse(self, route):
        if urlsplit(route.request.url).hostname.endswith("course.localhost"):
            return route.continue_()
        super()._refuse(route)


class Hub:
    """Its methods take a short name, such as "ada". The login has a random ending as well."""

    def __init__(self, browser, folder):
        self.browser, self.folder, self.port = browser, folder, free_port()
        self.group = f"class-{secrets.token_hex(3)}"
        self.variables = {"COURSE_PORT": str(self.port), "COURSE_GROUP": self.group}
        self.passwords, self.process = {}, None

    def login(self, name):
        return f"{name}-{self.group}"

    def home(self, name):
        return self.folder / self.login(name)

    def add_students(self, *logins):
        command = [sys.executable, HUB / "add_students.py", "--homes", self.folder, *logins]
        done = subprocess.run(
            command, env=os.environ | self.variables, capture_output=True, text=True
        )
        self.passwords.update(line.split(",") for line in done.stdout.split())
        return done

    def remove_students(self):
        import grp  # not on Windows, where the test is skipped

        with suppress(KeyError):
            for login in {*grp.getgrnam(self.group).gr_mem, *self.passwords}:
                subprocess.run(["userdel", "--force", login], check=True)
            subprocess.run(["groupdel", self.group], check=True)

    def log_in(self, name, notebook, password_of=None):
        tab = Student(self.browser)
        place = f"hub/user-redirect/lab/tree/keys-and-lights/{notebook}"
        tab.page.goto(f"http://course.localhost:{self.port}/{place}")
        tab.page.fill("[name=username]", self.login(name))
        tab.page.fill("[name=password]", self.passwords[self.login(password_of or name)])
        tab.page.click("#login_submit")
        return tab

    def processes(self):
        """The hub with its proxy, the servers and the kernels."""
        found = {"hub": [], "server": [], "kernel": []}
        for process in self.process, *self.process.children(recursive=True):
            command = " ".join(process.cmdline())
            kind = "kernel" if "ipykernel" in command else "hub"
            found["server" if "singleuser" in command else kind].append(process)
        return found

    def megabytes(self):
        """Of each process. Shared pages are divided."""
        return {
            kind: [process.memory_full_info().pss / 1e6 for process in processes]
            for kind, processes in self.processes().items()
        }


def _python_for_students(folder):
    """This Python or, if it lies in a private home, the system's with the same packages."""
    if _anyone_can_run(sys.executable):
        return sys.executable
    version, environment = f"python{sysconfig.get_python_version()}", folder / "env"
    with suppress(OSError, subprocess.CalledProcessError):
        make = [f"/usr/bin/{version}", "-m", "venv", "--without-pip", environment]
        subprocess.run(make, check=True)
        (packages := environment / "lib" / version / "site-packages").rmdir()
        packages.symlink_to(sysconfig.get_path("purelib"))
        for name in "share", "etc":
            (environment / name).symlink_to(Path(sys.prefix, name))
    if not _anyone_can_run(python := environment / "bin" / "python"):
        raise CannotRun("the hub needs a Python and a checkout that other users can read")
    return python


def _anyone_can_run(python):
    with suppress(OSError):
        command = [python, "-c", "import teachkit.course"]
        done = subprocess.run(command, user="nobody", extra_groups=[], group=65534, cwd="/")
        return done.returncode == 0


def _stop(hub):
    children = []
    with suppress(psutil.NoSuchProcess):
        children = hub.process.children(recursive=True)
        hub.process.terminate()
    for process in psutil.wait_procs([hub.process, *children], timeout=60)[1]:
        process.kill()


@contextmanager
def running_hub(browser, names):
    if sys.platform != "linux" or os.geteuid() != 0:
        raise CannotRun("the hub needs root, on Linux")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        python, hub, log = _python_for_students(folder), Hub(browser, folder), folder / "hub.log"
        install = ["npm", "install", "--prefix", folder, "--no-audit", "configurable-http-proxy@5"]
        subprocess.run(install, check=True, capture_output=True)
        stack.callback(hub.remove_students)
        hub.add_students(*map(hub.login, names)).check_returncode()
        config = folder / "config.py"
        config.write_text(
            f"load_subconfig({str(HUB / 'jupyterhub_config.py')!r})\n"
            "c.Spawner.args.append('--LabApp.expose_app_in_browser=True')\n"
        )
        path = f"{folder / 'node_modules' / '.bin'}{os.pathsep}{os.environ['PATH']}"
        with log.open("wb") as output:
            hub.process = psutil.Popen(
                [python, "-m", "jupyterhub", "-f", config],
                cwd=folder,
                env={"PATH": path, **hub.variables},
                stdout=output,
                stderr=output,
            )
        stack.callback(_stop, hub)
        wait_for_server(hub.process, log, b"now running at")
        yield hub
