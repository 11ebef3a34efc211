"""One colour for each meaning, the same in every lesson."""

# On the page. INK follows the theme; the other two read on both light and dark.
INK = "currentColor"
MUTED = "#7b8494"
ACCENT = "#2f7fe0"

# On boards, which keep their colours in both themes.
DARK = "#1d2430"
WHITE = "#ffffff"
GOOD = "#1b8a4b"
BAD = "#d92d3a"

WALL = "#4a5464"
FLOOR = "#f4f1ea"
SEEN = "#b5d5f5"
FRONT = "#1f6fd0"
ROUTE = "#e8590c"
HIGHLIGHT = "#ffe58a"

LIT = "#ffc933"
UNLIT = "#39424f"
PRESS = "#22c3e6"
PARITY = "#f45fc0"

ROBOTS = ("#e8590c", "#0b7285", "#9c36b5", "#2b7a2b")

_LIGHT_STATES = (UNLIT, LIT, "#ff8a65", "#9be08a", "#c9b2ff")
_KEYS = ("#c2255c", "#20803a", "#6741d9", "#a35a00", "#0b7285", "#1c4fb8", "#6b7300", "#a1279b")


def key_colour(letter: str) -> str:
    """The colour that a key and its door share."""
    return _KEYS[(ord(letter.lower()) - ord("a")) % len(_KEYS)]


def light_colour(state: int) -> str:
    """The colour of a light: dark for 0, yellow for 1, others for higher states."""
    if state == 0:
        return UNLIT
    return _LIGHT_STATES[1 + (state - 1) % (len(_LIGHT_STATES) - 1)]
