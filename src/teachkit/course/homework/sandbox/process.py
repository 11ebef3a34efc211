"""One Deno process, asked one thing at a time. Its time, memory and output are limited from here.

Time is the processor time that the process has used, so a busy machine changes no mark.
"""

import json
import os
import signal
import subprocess
import tempfile
import threading
from contextlib import suppress
from multiprocessing import parent_process
from pathlib import Path
from queue import Empty, Queue
from typing import Any

import psutil

from teachkit.course.browser.downloads import find_deno
from teachkit.errors import InputError
from teachkit.language import later, say

MEMORY_BYTES = 1_500_000_000  # for Python. The process as a whole may have half as much again
OUTPUT_BYTES = 20_000_000
_STACK_KB = 200_000  # a recursion through @cache takes the machine's stack
_GRACE_SECONDS = 3  # between interrupting Python and killing it
_GLANCE_SECONDS = 0.1
_IDLE_GLANCES = 600  # in a row with no processor time at all: it waits for what will never come
_FLAGS = [
    *"--quiet --no-prompt --no-config --no-lock --no-remote --no-npm --no-code-cache".split(),
    "--allow-read=.",  # the runtime's folder, until it has been loaded
    f"--v8-flags=--wasm-max-mem-pages={MEMORY_BYTES // 2**16},--max-old-space-size=500,"
    f"--stack-size={_STACK_KB},--wasm-stack-switching-stack-size={_STACK_KB},"
    "--disallow-code-generation-from-strings",
]


FULL = later("it filled the memory")


def too_long(seconds: float) -> str:
    return later("it ran for over {seconds:g} seconds", seconds=seconds)


class Lost(Exception):
    """The code in the sandbox has ended it, or has had to be killed."""

    def __init__(self, why: str = "") -> None:
        self.why = why


class Sandbox:
    """`start` is for the function of that name in host.js. Use it in a `with`."""

    def __init__(self, folder: Path, start: dict[str, Any], output: int = OUTPUT_BYTES) -> None:
        self._folder, self._start, self._room = folder, start, output
        self._replies: Queue[bytes | None] = Queue()
        self._noise = b""  # the start of whatever else Deno has said
        self.seconds = 0.0  # used so far

    def __enter__(self) -> "Sandbox":
        command = [find_deno(), "run", *_FLAGS, "host.js"]
        self._home = tempfile.TemporaryDirectory(prefix="teachkit-", ignore_cleanup_errors=True)
        variables = dict.fromkeys(["DENO_DIR", "HOME", "TMPDIR", "TEMP", "TMP"], self._home.name)
        variables |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        variables |= {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        try:
            self._deno = psutil.Popen(
                command,
                cwd=self._folder,
                env=variables,
                stdin=subprocess.PIPE,  # Deno ends when this closes, even if we are killed
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C must not look like a notebook that crashed
            )
        except OSError as error:
            self._home.cleanup()
            raise InputError(say("Deno could not be started: {cause}", cause=error)) from None
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self.ask(self._start, 300)
        except BaseException as error:
            self.__exit__()
            if isinstance(error, Lost):
                words = " ".join(self._noise.decode(errors="replace").split())[:400] or error.why
                message = (
                    "the sandbox did not start ({cause}). If it happens again, delete "
                    "{folder}, which will be made anew"
                )
                raise InputError(say(message, cause=words, folder=self._folder)) from None
            raise
        return self

    def __exit__(self, *_: Any) -> None:
        with suppress(psutil.Error):
            self._deno.kill()
        self._deno.wait()
        self._reader.join()
        with suppress(OSError):
            self._deno.stdin.close()
        self._deno.stdout.close()
        self._home.cleanup()

    def ask(self, request: dict[str, Any], seconds: float) -> Any:
        """The reply. After `seconds` Python is interrupted, and if that does not help, lost."""
        self._send(json.dumps(request))
        self._glance()
        deadline, idle = self.seconds + seconds, 0
        while True:
            before = self.seconds
            with suppress(Empty):
                return self._parsed(self._replies.get(timeout=_GLANCE_SECONDS))
            self._glance()
            idle = 0 if self.seconds > before else idle + 1
            if self.seconds > deadline + _GRACE_SECONDS or idle > _IDLE_GLANCES:
                raise Lost(too_long(seconds))
            if self.seconds > deadline:
                self._send("")

    def _send(self, line: str) -> None:
        with suppress(OSError):  # the reader will tell that it has ended
            self._deno.stdin.write(f"{line}\n".encode())
            self._deno.stdin.flush()

    def _read(self) -> None:
        while self._room > 0 and (line := self._deno.stdout.readline(self._room)):
            self._room -= max(len(line), 100)
            if line.startswith(b"=") and line.endswith(b"\n"):
                self._replies.put(line[1:])
            else:
                self._noise = (self._noise + line[:2000])[:2000]
        self._replies.put(None)

    def _glance(self) -> None:
        if (parent := parent_process()) and not parent.is_alive():
            self.__exit__()
            os._exit(1)  # the command was killed, and a pool's worker would otherwise go on
        with suppress(psutil.Error):
            self.seconds = sum(self._deno.cpu_times()[:2])
            if self._deno.memory_info().rss > 1.5 * MEMORY_BYTES:
                raise Lost(FULL)

    def _parsed(self, reply: bytes | None) -> Any:
        if reply is not None:
            try:
                return json.loads(reply)
            except (ValueError, RecursionError):
                raise Lost(later("it gave something that is not plain data")) from None
        if self._room <= 0:
            raise Lost(later("it gave too much output"))
        with suppress(psutil.TimeoutExpired):
            if -self._deno.wait(10) in (9, signal.SIGTERM, signal.SIGINT):  # 9 is SIGKILL
                message = "the sandbox was killed from outside, perhaps for lack of memory"
                raise InputError(say(message))
        raise Lost(later("it ended Python"))
