"""Which inputs the statements allow. It stands alone, as a package's validator must."""

import re
from string import ascii_lowercase

LIMITS = {"escape": (200, "[.#STa-fA-F]"), "collect": (41, "[.#@a-lA-L]"), "lights": (15, "[01]")}


def is_valid(problem: str, text: str) -> bool:
    """
    >>> is_valid("escape", "1 4\\naSAT\\n"), is_valid("collect", "1 3\\n@@a\\n")
    (True, False)
    """
    most, cell = LIMITS[problem]
    parts = re.fullmatch(r"([1-9][0-9]{0,2}) ([1-9][0-9]{0,2})\n(.*)", text, re.DOTALL)
    if not parts or max(int(parts[1]), int(parts[2])) > most:
        return False
    rows, columns, grid = parts.groups()
    if not re.fullmatch(f"({cell}{{{columns}}}\n){{{rows}}}", grid):
        return False
    if problem == "escape":
        return grid.count("S") == grid.count("T") == 1
    if problem == "collect":
        keys, doors = "".join(sorted(re.findall("[a-z]", grid))), re.findall("[A-Z]", grid)
        return (
            1 <= len(keys) <= {1: 12, 4: 8}.get(grid.count("@"), 0)
            and ascii_lowercase.startswith(keys)
            and len(set(doors)) == len(doors)
            and set(doors) <= set(keys.upper())
        )
    return True
