"""How much each search of a maze may store. Each default keeps the memory under about 1 GB."""

from teachkit.language import later
from teachkit.search._budget import Budget, Progress

BFS_BUDGET = 3_000_000  # states
GRAPH_BUDGET = 2_000_000  # walks and corridor cells
DIJKSTRA_BUDGET = 500_000  # pushes
TUNED_BUDGET = 30_000_000  # states in arrays
TABLE_BUDGET = 200_000_000  # entries
TEXTBOOK_STATE = 10  # takes the memory of this many tuned ones


def key_budget(limit: int, progress: Progress | None = None) -> Budget:
    """A budget whose error says what makes a maze's search large."""
    hint = later(
        "each key that can be fetched in any order doubles them, "
        "so use fewer keys or put some behind doors"
    )
    return Budget(limit, progress, hint)
