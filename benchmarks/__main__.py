"""Print the benchmarks as Markdown tables: `python -m benchmarks [--sample] [GROUP ...]`.

With `--lessons=2,9b`, the sliders are timed in those lessons alone.
"""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

GROUPS = ["mazes", "lights", "browser", "sliders", "lessons", "live", "homework", "exam", "hub"]


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def main(groups: list[str]) -> None:
    if not set(groups) <= set(GROUPS):
        sys.exit(f"choose from: {', '.join(GROUPS)}")
    packages = ", ".join(f"{name} {version(name)}" for name in ["numpy", "galois", "jupyterlab"])
    machine = f"{os.cpu_count()} cores, {platform.machine()}"
    print(f"{machine}, Python {platform.python_version()}, {packages}")
    for group in groups:
        print(f"\n## {group}\n\n| job | baseline | teachkit | speed-up | goal | note |")
        print("|---|--:|--:|--:|---|---|")
        for job, baseline, seconds, goal, note in import_module(f"benchmarks.{group}").rows():
            ratio = f"{baseline / seconds:,.1f}×" if baseline else ""
            cells = [job, duration(baseline), duration(seconds), ratio, goal, note]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main([it for it in sys.argv[1:] if not it.startswith(("--sample", "--lessons="))] or GROUPS)
