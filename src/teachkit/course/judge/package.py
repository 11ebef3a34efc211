"""A problem in the Kattis package format, version 2023-07-draft, which DOMjudge takes too."""

import inspect
import json
import uuid
from pathlib import Path

from teachkit.course.files import make_folder, write_files
from teachkit.course.judge import valid
from teachkit.course.judge.problems import Problem, text_of
from teachkit.course.judge.running import MEMORY_BYTES
from teachkit.course.judge.samples import RIGHT, WRONG, source
from teachkit.errors import InputError
from teachkit.language import current_language, say, speaking

_SETTINGS = """\
problem_format_version: 2023-07-draft
name: {titles}
uuid: {uuid}
source: Keys and Lights
license: permission
rights_owner: The authors of Keys and Lights, under the MIT licence
limits:
  time_limit: 30
  memory: {megabytes}
"""


def write_package(problem: Problem, directory: Path, seed: str) -> None:
    """The secret tests come from the seed. A folder that holds anything is left alone.

    The statement is there in English, and in the reader's language.
    """
    if directory.is_dir() and any(directory.iterdir()):
        words = "{folder} is not empty: name a new folder for the package"
        raise InputError(say(words, folder=directory))
    titles, texts = {}, {}
    for code in "en", current_language():
        with speaking(code):
            titles[code] = str(say(problem.title))
            texts[f"statement/problem.{code}.md"] = problem.statement
    check = f"is_valid({problem.name!r}, open(0, encoding='latin-1', newline='').read())"
    texts |= {
        "problem.yaml": _SETTINGS.format(
            titles=json.dumps(titles, ensure_ascii=False),
            uuid=uuid.uuid5(uuid.NAMESPACE_OID, f"teachkit/{problem.name}/{seed}"),
            megabytes=MEMORY_BYTES // 10**6,
        ),
        "input_validators/validate.py": (
            f"{inspect.getsource(valid)}\n\nraise SystemExit(42 if {check} else 43)\n"
        ),
    }
    for group, grids in ("sample", problem.examples), ("secret", problem.tests(seed)):
        for number, grid in enumerate(grids, 1):
            texts[f"data/{group}/{number:03}.in"] = text_of(grid)
            texts[f"data/{group}/{number:03}.ans"] = f"{problem.answer(grid)}\n"
    for verdict, programs in ("accepted", RIGHT), ("wrong_answer", WRONG):
        for name in programs[problem.name]:
            texts[f"submissions/{verdict}/{name}"] = source(problem.name, name)
    for folder in sorted({(directory / name).parent for name in texts}):
        make_folder(folder)
    write_files({directory / name: text.encode() for name, text in texts.items()}, {})
