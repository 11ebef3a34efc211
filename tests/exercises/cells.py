"""A learner's cell, with its source where a notebook would keep it."""

import linecache
import textwrap
from itertools import count

_NUMBERS = count()


def run_cell(source, names=None):
    source, file = textwrap.dedent(source).lstrip("\n"), f"<cell {next(_NUMBERS)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names = {"__name__": "__main__"} if names is None else names
    exec(compile(source, file, "exec"), names)
    return names


def functions_in(source, exercise):
    names = run_cell(source)
    return [names[function.__name__] for function in exercise._worked]
