"""A notebook's code, run one statement at a time, so that a failing line costs only itself."""

import ast
import dis
import linecache
import re
import sys
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NamedTuple

from teachkit.checker.source import is_untouched
from teachkit.course.homework.sandbox.inside.wide import Widener
from teachkit.exercises.homework.borrowing import borrowed_calls

_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # the cell runs as it would without
_FILLING = ("append", "appendleft", "extend", "insert", "add", "update")


class Step(NamedTuple):
    """What is about to be run. Index 0 is the reading of the cell."""

    cell: int
    index: int  # type: ignore[assignment]
    line: int = 0
    is_test: bool = False  # it only checks or shows something


class Notebook:
    """`run(job)` calls a job where it may be interrupted, and gives (value, error)."""

    def __init__(self, answers: list[str], run: Callable[[Any], tuple[Any, Any]]) -> None:
        self.names = vars(sys.modules["__main__"])
        self.borrowed: dict[str, list[str]] = {}  # the solvers that went into each variable
        self.error: BaseException | None = None  # of the latest step
        self._given_in = dict.fromkeys(answers, 0)  # the cell that each answer comes from
        self._defined: set[Step] = set()
        self._run = run
        self._widener: Widener | None = None

    def steps(self, cells: list[tuple[int, str]], skipped: set[tuple[int, int]]) -> Iterator[Step]:
        """Each step is taken when the next is asked for."""
        if any("numpy" in source for _, source in cells):
            self._widener = Widener()
        waiting = []  # the rest of a cell, from a line that lacks a name, and that name
        for number, source in cells:
            if (number, 0) not in skipped:
                yield Step(number, 0)
                parsed, self.error = self._run(lambda: _parsed(number, source))  # noqa: B023
                nodes, self.error = parsed or ([], self.error)
                steps = [
                    (Step(number, index, node.lineno, _is_test(node)), node)
                    for index, node in enumerate(nodes, 1)
                    if (number, index) not in skipped
                ]
                waiting += yield from self._take(steps)
        # Cells are often run out of order: what one lacked may have been further down.
        while ready := next((it for it in waiting if it[0] in self.names), None):
            waiting = [it for it in waiting if it[1][0][0].cell != ready[1][0][0].cell]
            waiting += yield from self._take(ready[1])

    def _take(self, steps: list[tuple[Step, ast.stmt]]) -> Any:
        lacking = []
        for at, (step, node) in enumerate(steps):
            if step in self._defined:  # a later cell may have a better one
                continue
            yield step
            before = dict(self.names)
            with borrowed_calls() as solvers:
                code, self.error = self._run(lambda: self._compiled(step, node))  # noqa: B023
                if code:
                    _, self.error = self._run(lambda: exec(code, self.names))  # noqa: B023
            if not self.error and isinstance(node, ast.FunctionDef):
                self._defined.add(step)
            self._keep_answers(before, step.cell)
            self._trace(before, node, code, solvers)
            if isinstance(self.error, NameError) and self.error.name not in self.names:
                lacking.append((self.error.name, steps[at:]))
        return [(name, lacking[0][1]) for name, _ in lacking]

    def _compiled(self, step: Step, node: Any) -> CodeType:
        if self._widener and not hasattr(node, "is_wide"):
            node = self._widener.visit(node)
            node.is_wide = True
        return compile(ast.Module([node], []), f"<cell {step.cell}>", "exec", dont_inherit=True)

    def _keep_answers(self, before: dict[str, Any], cell: int) -> None:
        """Neither an empty stub nor an earlier cell that is run again replaces an answer."""
        for name, given_in in self._given_in.items():
            if name in self.names and self.names[name] is not before.get(name, self):
                is_empty = self._run(lambda: is_untouched(self.names[name]))[0]  # noqa: B023
                if name in before and (is_empty or cell < given_in):
                    self.names[name] = before[name]
                elif not is_empty:
                    self._given_in[name] = cell

    def _trace(self, before: dict[str, Any], node: ast.stmt, code: Any, solvers: list[str]) -> None:
        """A variable owes to the solvers that its statement called, or whose results it read."""
        if not code or not solvers and not self.borrowed:
            return
        for name in _names_read(code, before, set()):
            solvers += [it for it in self.borrowed.get(name, []) if it not in solvers]
        targets = [getattr(it, "id", "") for it in getattr(node, "targets", []) if not self.error]
        for name, value in self.names.items():
            if name in targets or value is not before.get(name, self):
                self.borrowed[name] = solvers
        if solvers and not isinstance(node, ast.FunctionDef | ast.ClassDef):
            self.borrowed |= dict.fromkeys(_names_filled(node), solvers)


def _parsed(number: int, source: str) -> tuple[list[ast.stmt], SyntaxError | None]:
    """The cell's statements, without any that are not Python, and the first error among those."""
    source, first_error = _WRAPPING_MAGIC.sub("", source), None
    try:
        ast.parse(source)
    except SyntaxError:
        import IPython.utils.tokenutil  # noqa: F401  # or the next line would get its stand-in
        from IPython.core.inputtransformer2 import TransformerManager

        source = TransformerManager().transform_cell(source)
    lines = re.findall(r".*\n", source + "\n")
    linecache.cache[f"<cell {number}>"] = len(source), None, lines[:], f"<cell {number}>"
    while True:
        try:
            return list(_apart(ast.parse("".join(lines)).body)), first_error
        except SyntaxError as error:
            first_error = first_error or error
            starts = [n for n, line in enumerate(lines) if re.match(r"[^\s#]", line)]
            start = max((n for n in starts if n < (error.lineno or 1)), default=0)
            end = min((n for n in starts if n > start), default=len(lines))
            if not "".join(lines[start:end]).strip():
                return [], first_error
            lines[start:end] = ["\n"] * (end - start)


def _apart(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Each name of an import, and each line under an `if`, can fail alone too."""
    for node in nodes:
        parts: list[ast.stmt] = [node]
        if isinstance(node, ast.Import):
            parts = [ast.Import([it]) for it in node.names]
        elif isinstance(node, ast.ImportFrom):
            parts = [ast.ImportFrom(node.module, [it], node.level) for it in node.names]
        elif isinstance(node, ast.If):
            name = f"__if_{node.lineno}_{node.col_offset}__"
            test = ast.Name(name, ast.Load())
            parts = [ast.Assign([ast.Name(name, ast.Store())], ast.UnaryOp(ast.Not(), node.test))]
            for it in _apart(node.body):
                parts.append(ast.copy_location(ast.If(test, [ast.Pass()], [it]), it))
            parts += [ast.copy_location(ast.If(test, [it], []), it) for it in _apart(node.orelse)]
        elif _called(node).startswith("sheet."):  # our own checks change nothing, and take time
            parts = []
        for part in parts:
            yield ast.fix_missing_locations(
                part if hasattr(part, "lineno") else ast.copy_location(part, node)
            )


def _called(node: ast.stmt) -> str:
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return ast.unparse(node.value.func) if is_call else ""  # type: ignore[attr-defined]


def _is_test(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return _is_test([*node.body, *node.orelse][-1])
    return isinstance(node, ast.Assert | ast.Expr)


def _names_read(code: CodeType, names: dict[str, Any], seen: set[str]) -> set[str]:
    """The variables that the code reads, itself or through the notebook's functions."""
    for it in dis.get_instructions(code):
        if isinstance(it.argval, CodeType):
            _names_read(it.argval, names, seen)
        elif it.opname in ("LOAD_NAME", "LOAD_GLOBAL") and it.argval not in seen:
            seen.add(it.argval)
            if getattr(names.get(it.argval), "__globals__", {}).get("__name__") == "__main__":
                _names_read(names[it.argval].__code__, names, seen)
    return seen


def _names_filled(node: ast.stmt) -> Iterator[str]:
    """Those that are changed in place, as by `answer.append(move)` or `answer[row] = presses`."""
    for part in ast.walk(node):
        stores = isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store)
        if stores or isinstance(part, ast.Attribute) and part.attr in _FILLING:
            while isinstance(part, ast.Subscript | ast.Attribute):
                part = part.value
            if isinstance(part, ast.Name):
                yield part.id
