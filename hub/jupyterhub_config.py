"""The course on a JupyterHub, on this computer alone. docs/install.md says how to start it.

Every student's server runs as the user who starts the hub, so students can read each other's
files. For a real class, change the spawner and the authenticator, as that page describes.
"""

import asyncio
import os
import sys
from pathlib import Path

from teachkit.course.lab import JUPYTER_FILES

c = get_config()  # noqa: F821
port = int(os.environ.get("COURSE_PORT", 8000))
c.JupyterHub.bind_url = f"http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{port + 1}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{port + 2}"

c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = os.environ["COURSE_PASSWORD"]
c.Authenticator.allow_all = True
c.Authenticator.username_pattern = r"^[a-z0-9][a-z0-9_-]*$"

c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(Path("homes").resolve() / "{username}")
c.Spawner.cmd = [sys.executable, "-m", "jupyterhub.singleuser"]
c.Spawner.default_url = "/lab/tree/keys-and-lights/00_start_here.ipynb"
c.Spawner.http_timeout = c.Spawner.start_timeout = 300  # a whole class logs in at once
c.Spawner.environment = {
    "JUPYTER_CONFIG_PATH": str(JUPYTER_FILES),  # the course's save hook and settings
    "JUPYTER_PREFER_ENV_PATH": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


async def give_lessons(spawner):
    """At each login: copy the lessons, or bring them up to date with the student's work in them."""
    folder = Path(spawner.home_dir, "keys-and-lights")
    command = "update" if folder.exists() else "copy"
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "teachkit", command, folder
    )
    await process.wait()


c.Spawner.pre_spawn_hook = give_lessons
