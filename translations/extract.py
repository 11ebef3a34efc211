"""Finding the messages in the package's source."""

import ast
from collections.abc import Iterator
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

from teachkit.course.judge.problems import paragraphs
from translations import ROOT, listings

SOURCE = ROOT / "src" / "teachkit"
KEYWORDS: dict[str, Any] = {"say": None, "later": None, "say_n": (1, 2), "say_as": ((1, "c"), 2)}
DECLARING, DECLARED = ("Function", "Prediction", "Construction", "Mistake"), ("hints", "reasoning")

Found = tuple[int, str, Any, list[str]]  # as Babel wants it: line, function, texts, comments


def _texts(node: ast.expr) -> list[str]:
    """Each text that the expression spells out. A variable's is found where it is written."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp():
            return _texts(node.body) + _texts(node.orelse)
        case ast.List(items) | ast.Tuple(items):
            return [text for item in items for text in _texts(item)]
        case ast.JoinedStr() | ast.BinOp():
            raise SyntaxError(f"write a whole message with named places, not {ast.unparse(node)}")
    return []


def _named(function: ast.FunctionDef) -> Iterator[str]:
    """The texts that a function puts in a variable, and then says."""
    said, values = set(), []
    for node in ast.walk(function):
        match node:
            case ast.Call(ast.Name("say"), [ast.Name(name), *_rest]):
                said.add(name)
            case ast.Assign([ast.Name(name)], ast.Constant() | ast.IfExp() as value):
                values.append((name, value))
    return (text for name, value in values if name in said for text in _texts(value) if text)


def _python(file: Any, *_: Any, **__: Any) -> Iterator[Found]:
    """Babel's own reader misses a call inside an f-string, and joins the sides of an `if`."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.FunctionDef():
                yield from ((node.lineno, "say", text, []) for text in _named(node))
            case ast.Call(ast.Name("say" | "later"), [message, *_rest]):
                yield from ((node.lineno, "say", text, []) for text in _texts(message))
            case ast.Call(ast.Name("say_n" | "say_as" as name), [first, second, *_rest]):
                for pair in zip(_texts(first), _texts(second), strict=True):
                    yield node.lineno, name, pair, []


def _exercises(file: Any, *_: Any, **__: Any) -> Iterator[Found]:
    """What an exercise declares needs no `later`. A text in a variable does."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.Call(ast.Name(kind), [_name, second, *_rest], named) if kind in DECLARING:
                for value in second, *(it.value for it in named if it.arg in DECLARED):
                    yield from ((node.lineno, "say", text, []) for text in _texts(value))
    file.seek(0)
    yield from _python(file)


def _tables(file: Any, *_: Any, **__: Any) -> Iterator[Found]:
    """A file of words, in which each value of a dictionary is a message."""
    for node in ast.walk(ast.parse(file.read())):
        for value in node.values if isinstance(node, ast.Dict) else ():
            yield from ((value.lineno, "say", text, []) for text in _texts(value))
    file.seek(0)
    yield from _python(file)


def _statement(file: Any, *_: Any, **__: Any) -> Iterator[Found]:
    yield from ((1, "say", it, []) for it in paragraphs(file.read().decode()))


def template() -> Catalog:
    """Every message, with the files that use it."""
    methods = [  # the first that fits a file reads it
        ("exercises/lesson*.py", _exercises),
        ("checker/traps.py", _tables),
        ("course/homework/questions/arguments.py", _tables),
        ("course/judge/statements/*.md", _statement),
        ("**.py", _python),
        ("**.js", "javascript"),
        ("**.html", "jinja2"),
    ]
    options = {"**.js": {"parse_template_string": "1"}, "**.html": {"silent": "false"}}
    catalogue = Catalog()
    found = extract_from_dir(
        SOURCE, methods, options, KEYWORDS, directory_filter=lambda folder: True
    )
    for file, _line, message, _comments, meaning in found:
        catalogue.add(message, locations=[(file.replace("\\", "/"), None)], context=meaning)
    for place, message in listings.remarks():
        catalogue.add(message, locations=[(place, None)])
    return catalogue
