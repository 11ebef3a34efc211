"""Runs a page's cells and its widgets' handlers. Requests and answers are JSON objects."""

import ast
import builtins
import contextlib
import io
import json
import linecache
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from html import escape
from types import ModuleType, SimpleNamespace
from typing import Any

from teachkit.course.browser.inside.layers import Layers
from teachkit.course.imports import rewritten
from teachkit.course.names import followers, names_of
from teachkit.errors import InputError
from teachkit.figures.page import View
from teachkit.language import say, set_language
from teachkit.widgets import Explorer, Player, from_link


class HTML(str):
    def _repr_html_(self) -> str:
        return str(self)


class Markdown(str):
    def _repr_markdown_(self) -> str:
        return str(self)


class _Printed(str):
    __repr__ = str.__str__


class Session:
    """`post(text)` sends the page a message while a request is still running."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post = post
        self._names = vars(sys.modules["__main__"])
        self._layers = Layers(self._names)
        self._shown: list[Any] = []
        self._printed = io.StringIO()
        self._views: dict[str, View] = {}  # by "cell/number"
        display = ModuleType("IPython.display")
        vars(display).update(HTML=HTML, Markdown=Markdown, display=self._display)
        sys.modules["IPython.display"] = display
        vars(builtins).update(display=self._display, input=_no_input, exit=sys.exit, quit=sys.exit)

    def answer(self, text: str) -> str:
        request = json.loads(text)
        return json.dumps(getattr(self, f"_do_{request.pop('do')}")(**request))

    def _display(self, *things: Any) -> None:
        if text := self._printed.getvalue():
            self._shown.append(_Printed(text))
            self._printed.seek(self._printed.truncate(0))
        for thing in things:
            if hasattr(thing, "_ipython_display_") and not isinstance(thing, type):
                thing._ipython_display_()
            elif thing is not None:
                self._shown.append(thing)

    def _do_followers(self, sources: list[str]) -> Any:
        return followers([_cell(source) for source in sources])

    def _do_run(
        self,
        cell: str,
        source: str,
        saved: dict[str, Any],
        stills: bool,
        order: list[str],
        exercises: Sequence[str] = (),
    ) -> Any:
        """Without `stills`, the page keeps its stored outputs and wants only the widgets.

        `order` is the page's cells. This one answers or checks `exercises`.
        """
        with self._layers.running(cell, order, names_of(_cell(source))[0]):
            lesson = self._names.get("exercises")
            ours = [getattr(lesson, name) for name in exercises if hasattr(lesson, name)]
            for exercise in ours:
                exercise.status = "todo"
            if error := self._execute(cell, source):
                for exercise in ours:
                    exercise.status = "raised"
        outputs: list[Any] = []
        for thing in self._shown:
            if isinstance(thing, Explorer | Player):
                key = f"{cell}/{sum('widget' in each for each in outputs)}"
                outputs.append(self._adopt(key, thing, saved.get(key), stills))
            elif stills:
                try:
                    outputs.append({"html": _html(thing), "text": repr(thing)[:20_000]})
                except Exception as raised:  # such as the reader's own __repr__
                    error = error or _in_brief(raised)
        return {"outputs": outputs, "error": error, "done": {it.name: it.status for it in ours}}

    def _execute(self, cell: str, source: str) -> str:
        """Run a cell, and return its error if it has one."""
        self._shown = []
        name = f"<cell {cell} {len(linecache.cache)}>"
        with contextlib.redirect_stdout(self._printed), contextlib.redirect_stderr(self._printed):
            try:
                source = rewritten(source)  # it may have been saved before a module moved
                linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
                tree = ast.parse(source, name)
                last: Any = (
                    tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
                )
                exec(compile(tree, name, "exec"), self._names)
                self._display(
                    last and eval(compile(ast.Expression(last.value), name, "eval"), self._names)
                )
            except BaseException as raised:
                self._display()
                return _in_brief(raised)
        return ""

    def _do_open(self, link: str, language: str) -> Any:
        set_language(language)
        try:
            return {"outputs": [self._adopt("link/0", from_link(link))], "error": ""}
        except InputError as error:
            return {"outputs": [], "error": str(error)}

    def _adopt(self, key: str, shown: Any, saved: Any = None, edited: bool = False) -> Any:
        view = self._views[key] = View(
            shown, lambda words: self._post(json.dumps({"widget": key, "status": words}))
        )
        view.resume(saved, edited)
        return view.news() | {"widget": key}

    def _do_events(self, key: str, events: list[Any]) -> Any:
        return self._views[key].answer(events)


def _cell(source: str) -> Any:
    return SimpleNamespace(cell_type="code", source=source, metadata={})


def _no_input(prompt: object = "") -> str:
    raise RuntimeError(say("input() cannot be used on this page: put the value in the code"))


def _in_brief(error: BaseException) -> str:
    frames = [
        it for it in traceback.extract_tb(error.__traceback__) if it.filename.startswith("<cell")
    ]
    lines = [f'File "<cell>", line {it.lineno}:  {it.line}\n' for it in frames[-4:]]
    text = "".join(lines + traceback.format_exception_only(error))
    return re.sub(r'File "<cell[^"]*", line (\d+)', lambda it: say("line {n}", n=it[1]), text)


def _html(thing: Any) -> str:
    if not isinstance(thing, type):
        if hasattr(thing, "_repr_mimebundle_"):
            return str(thing._repr_mimebundle_()[0]["text/html"])
        if hasattr(thing, "_repr_html_"):
            return str(thing._repr_html_())
        if hasattr(thing, "_repr_markdown_"):  # ours is HTML round a block of code
            parts = re.split(r"```(?:python)?\n?", thing._repr_markdown_())
            return "".join(
                f'<pre class="code">{escape(it)}</pre>' if n % 2 else it
                for n, it in enumerate(parts)
            )
    return f'<pre tabindex="0">{escape(repr(thing)[:20_000])}</pre>'
