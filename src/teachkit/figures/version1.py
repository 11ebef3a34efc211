"""Opens the links and saved work of version 1, which held settings and a puzzle, and no figure."""

from typing import Any


def restored(first: Any, settings: dict[str, Any], puzzle: dict[str, Any]) -> Any:
    raise NotImplementedError


def fingerprint(first: Any) -> int:
    return 0
