"""Keeping each translated edition in step with the English one: `python -m translations ru`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
