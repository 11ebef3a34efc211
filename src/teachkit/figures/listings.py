"""Source code to read, with its docstrings and comments in the reader's language."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from teachkit.language import say

if TYPE_CHECKING:
    from IPython.display import Markdown

WIDTH = 100  # as in the source files

_DOCSTRING = re.compile(r'^( *)"""(.*?)"""$', re.MULTILINE | re.DOTALL)
_COMMENT = re.compile(r"^( *)(#|//) (.+(?:\n\1\2 .+)*)", re.MULTILINE)  # on lines of its own
_AFTER_CODE = re.compile(r"^( *)(\S.*?)  (#|//) (?!type:|noqa)(.+)", re.MULTILINE)


def listing(*definitions: Any, folded: bool = False) -> "Markdown":
    """The source of functions, classes or modules, each docstring cut to its first paragraph.

    A `folded` listing opens on a click, so that it does not give away the exercise above it.
    """
    return code_block("\n\n\n".join(map(_source, definitions)), folded=folded)


def code_block(code: str, kind: str = "python", *, folded: bool = False) -> "Markdown":
    """Code as a notebook shows it."""
    from IPython.display import Markdown

    block = f"```{kind}\n{translated(code).rstrip()}\n```"
    if folded:
        summary = say("Click to show the code")
        block = f"<details><summary>{summary}</summary>\n\n{block}\n\n</details>"
    return Markdown(block)


def _source(definition: Any) -> str:
    lines = textwrap.dedent(inspect.getsource(definition)).splitlines()
    if inspect.ismodule(definition):
        return "\n".join(lines)
    node: Any = ast.parse("\n".join(lines)).body[0]
    if ast.get_docstring(node):
        first, end = node.body[0].lineno - 1, node.body[0].end_lineno
        if "" in lines[first:end]:
            blank = lines.index("", first)
            lines[blank - 1 : end] = [lines[blank - 1] + '"""']
    return "\n".join(lines)


def translated(code: str, translate: Callable[[str], str] = say) -> str:
    """Python or C++, with each comment and each paragraph of a docstring taken as a message.

    One that has no translation stays exactly as it is, such as a teacher's own.

    >>> print(translated("mask |= bit  # take the key", str.upper))
    mask |= bit  # TAKE THE KEY
    """

    def new(text: str) -> str:
        english = " ".join(text.split())
        words = translate(english) if english and not english.startswith(">>>") else english
        return "" if words == english else words

    def docstring(found: re.Match[str]) -> str:
        indent, paragraphs = found[1], found[0].split("\n\n")
        for at, text in enumerate(paragraphs):
            if words := new(text.replace('"""', "")):
                paragraphs[at] = _wrapped(words if at else f'"""{words}', indent)
                if at == len(paragraphs) - 1:
                    paragraphs[at] += f'\n{indent}"""' if at else '"""'
        return "\n\n".join(paragraphs)

    def comment(found: re.Match[str]) -> str:
        indent, mark, text = found.groups()
        words = new(text.replace(f"\n{indent}{mark}", ""))
        return _wrapped(words, f"{indent}{mark} ") if words else found[0]

    def after_code(found: re.Match[str]) -> str:
        indent, line, mark, text = found.groups()
        if not (words := new(text)):
            return found[0]
        if len(beside := f"{indent}{line}  {mark} {words}") <= WIDTH:
            return beside
        return _wrapped(words, f"{indent}{mark} ") + f"\n{indent}{line}"

    return _AFTER_CODE.sub(after_code, _COMMENT.sub(comment, _DOCSTRING.sub(docstring, code)))


def _wrapped(words: str, margin: str) -> str:
    lines = textwrap.wrap(words, WIDTH - len(margin) - len('"""'), break_on_hyphens=False)
    return "\n".join(margin + line for line in lines)
