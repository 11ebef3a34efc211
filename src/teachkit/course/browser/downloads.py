"""Packages for the browser, fetched by pip and npm into a cache, and checked against their pins."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from teachkit.errors import InputError

PINS = json.loads(Path(__file__).with_name("pins.json").read_bytes())  # name: [version, SHA-256]
_FOR_PYODIDE = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 --only-binary=:all:"


def cache() -> Path:
    return Path(os.environ.get("TEACHKIT_CACHE") or user_cache_path("teachkit"))


def fetch(registry: str, pins: dict[str, list[str]] | None = None) -> dict[str, Path]:
    """The file of each package of "npm" or "wheels". Only what the cache lacks is downloaded."""
    pins = pins or PINS[registry]

    def kept(name: str) -> Path | None:
        files = (cache() / pins[name][1]).glob("*")
        return next((file for file in files if _digest(file) == pins[name][1]), None)

    if missing := [name for name in pins if not kept(name)]:
        cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            _download(registry, {name: pins[name][0] for name in missing}, scratch)
            for file in Path(scratch).iterdir():
                (folder := cache() / _digest(file)).mkdir(exist_ok=True)
                file.replace(folder / file.name)
    found = {name: path for name in pins if (path := kept(name))}
    if wrong := pins.keys() - found.keys():
        raise InputError(f"the download of {min(wrong)} does not have its pinned hash; try again")
    return found


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _download(registry: str, versions: dict[str, str], folder: str) -> None:
    if registry == "wheels":
        command = [sys.executable, "-m", "pip", "download", "--no-deps", *_FOR_PYODIDE.split()]
        command += [f"{name}=={version}" for name, version in versions.items()]
    elif npm := shutil.which("npm"):
        command = [npm, "pack", *(f"{name}@{version}" for name, version in versions.items())]
    else:
        raise InputError(
            "the live site needs npm to download Python for the browser: install Node.js"
        )
    run_tool(command, folder, "the download failed (it needs the network, once)")


def run_tool(command: list[str], folder: str | Path, failure: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(f"{failure}: {' '.join((done.stderr or done.stdout).split())[-300:]}")
