"""Pyodide and its packages, fetched by pip and Deno into a cache and checked against their pins."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from teachkit.errors import InputError
from teachkit.language import later, say

PINS = json.loads(Path(__file__).with_name("pins.json").read_bytes())  # name: [version, digest]
_FOR_PYODIDE = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 --only-binary=:all:"
_FAILED = later(
    "Pyodide or one of its packages could not be downloaded (that needs the network, once)"
)


def cache() -> Path:
    return Path(os.environ.get("TEACHKIT_CACHE") or user_cache_path("teachkit")).absolute()


def find_deno() -> str:
    """The program from PyPI's `deno`, or where that has no wheel, one that the user installed."""
    try:
        from deno import find_deno_bin

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        if installed := shutil.which("deno"):
            return installed
    raise InputError(
        say(
            "this needs Deno, which pip has for 64-bit Windows, macOS and Linux: run "
            "`pip install deno`, or install Deno 2.9 yourself and put it on the PATH"
        )
    )


def fetch(registry: str, pins: dict[str, list[str]] | None = None) -> dict[str, Path]:
    """Each package of "npm" as a tar, or of "wheels". Only what the cache lacks is downloaded."""
    pins = pins or PINS[registry]

    def kept(name: str) -> Path | None:
        files = (cache() / pins[name][1]).glob("*")
        return next((file for file in files if _digest(file) == pins[name][1]), None)

    came = []
    if missing := {name: pins[name][0] for name in pins if not kept(name)}:
        cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            (_download_wheels if registry == "wheels" else _download_npm)(missing, Path(scratch))
            for file in filter(Path.is_file, list(Path(scratch).iterdir())):
                came.append(_digest(file))
                (folder := cache() / came[-1]).mkdir(exist_ok=True)
                file.replace(folder / file.name)
    found = {name: path for name in pins if (path := kept(name))}
    if wrong := pins.keys() - found.keys():
        strays = ", ".join(sorted(set(came) - {digest for _, digest in pins.values()}))
        raise InputError(
            say(
                "the download of {name} does not have its pinned hash, but {strays}; try again",
                name=min(wrong),
                strays=strays,
            )
        )
    return found


def _digest(file: Path) -> str:
    """SHA-256 of a wheel. Deno keeps no tarball, so for a tar it is of the files inside."""
    if file.suffix != ".tar":
        return hashlib.sha256(file.read_bytes()).hexdigest()
    listing = {}
    try:
        with tarfile.open(file) as archive:
            for member in archive:
                if inner := archive.extractfile(member):
                    listing[member.name] = hashlib.sha256(inner.read()).hexdigest()
    except tarfile.TarError:
        return ""
    return hashlib.sha256(json.dumps(listing, sort_keys=True).encode()).hexdigest()


def _download_wheels(versions: dict[str, str], folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--no-deps", *_FOR_PYODIDE.split()]
    run_tool(command + [f"{name}=={it}" for name, it in versions.items()], folder, _FAILED)


def _download_npm(versions: dict[str, str], folder: Path) -> None:
    command = [find_deno(), "cache", "--quiet", "--no-config", "--no-lock"]
    command += [f"npm:{name}@{version}" for name, version in versions.items()]
    variables = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "RUST_BACKTRACE": "0"}
    variables |= {"DENO_DIR": str(folder / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    run_tool(command, folder, _FAILED, variables)
    for name, version in versions.items():
        with tarfile.open(folder / f"{name.replace('/', '+')}.tar", "w") as archive:
            for unpacked in folder.glob(f"deno/npm/**/{name}/{version}"):
                archive.add(unpacked, "package")


def run_tool(
    command: list[str], folder: str | Path, failure: str, variables: dict[str, str] | None = None
) -> None:
    done = subprocess.run(
        command, cwd=folder, env=variables, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise InputError(f"{say(failure)}: {' '.join((done.stderr or done.stdout).split())[-300:]}")
