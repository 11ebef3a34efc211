"""Finding English in what a Russian reader is shown."""

import re

# Names, and words of Python's that a Russian sentence uses as they are.
NAMES = set(
    """
    Python JupyterLab JupyterLite JupyterHub Jupyter numpy galois matplotlib teachkit Lights Out
    Moodle Canvas Blackboard Kattis Windows Ctrl Shift Enter Esc Tab Alt Backspace Page Down
    None True False AND XOR BFS RTE TLE mod gcd zip PDF CSV HTML JSON aSAT
    """.split()
)


def english_in(text):
    """The Latin words of three letters or more, apart from names, code and formulae."""
    text = re.sub(r"(?s)```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$", " ", text)
    text = re.sub(r"(?s)<(code|pre|math|style|script)\b.*?</\1>", " ", text)
    text = re.sub(r"<[^>]*>|&\w+;|\S*[\w)][_./\\(\[=]\w\S*|--[\w-]+", " ", text)
    words = re.findall(r"\b[A-Za-z]{3,}\b", text)
    # Keys are written as a row of letters in order, as in "abd".
    return [it for it in words if it not in NAMES and list(it) != sorted(set(it))]
