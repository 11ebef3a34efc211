"""The course on a JupyterHub, where each student has a login and a system user of their own.

It listens on this computer alone, and must be started by root. docs/install.md says how.
"""

import asyncio
import os
import pwd
import subprocess
import sys
from pathlib import Path

from teachkit.course.lab import JUPYTER_FILES

TEACHKIT = [sys.executable, "-m", "teachkit"]


def as_user(name, *command):
    """Run a command with that user's rights alone, and none of the hub's variables."""
    user = pwd.getpwnam(name)
    return subprocess.run(
        command,
        user=user.pw_uid,
        group=user.pw_gid,
        extra_groups=[],
        cwd="/",
        env={"HOME": user.pw_dir, "PATH": os.defpath},
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        timeout=300,
    )


if os.geteuid() != 0:
    sys.exit("Start the hub as root: it runs each student's server as that student.")
try:
    as_user("nobody", sys.executable, "-c", "import teachkit.course").check_returncode()
except (OSError, subprocess.CalledProcessError):
    sys.exit(f"Students cannot run {sys.executable}. Install Python and the course under /opt.")
os.umask(0o077)  # for the hub's database, and for all that the students' servers write

c = get_config()  # noqa: F821
port = int(os.environ.get("COURSE_PORT", 8000))
c.JupyterHub.bind_url = f"http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{port + 1}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{port + 2}"

# Each server gets a subdomain, or a page that one student serves could act as another who opens it.
address = os.environ.get("COURSE_URL", f"http://course.localhost:{port}")
c.JupyterHub.subdomain_host = address
c.JupyterHub.cookie_host_prefix_enabled = address.startswith("https://")

c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {os.environ.get("COURSE_GROUP", "keys-and-lights")}
c.Authenticator.allow_existing_users = False  # so that leaving the group ends the right to log in
c.Authenticator.delete_invalid_users = True  # forget those whose system user has gone

c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = [sys.executable, "-m", "jupyterhub.singleuser"]
# Any user of this computer can listen to a kernel's ports, so kernels use sockets in the home.
c.Spawner.args = ["--KernelManager.transport=ipc"]
c.Spawner.default_url = "/lab/tree/keys-and-lights/00_start_here.ipynb"
c.Spawner.http_timeout = c.Spawner.start_timeout = 300  # a whole class logs in at once
c.Spawner.environment = {
    "JUPYTER_CONFIG_PATH": str(JUPYTER_FILES),  # the course's save hook and settings
    "JUPYTER_PREFER_ENV_PATH": "1",
    "JUPYTER_RUNTIME_DIR": lambda spawner: str(home(spawner) / ".run"),  # a socket's path is short
    "OPENBLAS_NUM_THREADS": "1",
}


def home(spawner):
    return Path(pwd.getpwnam(spawner.user.name).pw_dir)


def prepare_home(spawner):
    """Close it to others. Copy the lessons, or update them with the student's work in them."""
    name, folder = spawner.user.name, home(spawner) / "keys-and-lights"
    as_user(name, "chmod", "700", home(spawner)).check_returncode()
    if not folder.exists() or as_user(name, *TEACHKIT, "update", folder).returncode:
        as_user(name, *TEACHKIT, "copy", folder, "--lang", os.environ.get("COURSE_LANG", "en"))


c.Spawner.pre_spawn_hook = lambda spawner: asyncio.to_thread(prepare_home, spawner)
