"""Stand-ins for what a student's Jupyter has and the sandbox lacks: a screen, threads, a shell."""

import builtins
import dis
import runpy
import sys
import threading
import time
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

# All of these only show things. Left in an answer, they do nothing and cost nothing.
_SHOWING = "teachkit.figures matplotlib mpl_toolkits PIL IPython ipywidgets anywidget".split()


class Inert:
    """A picture, a widget, an axis, or the function that makes one: anything may be done to it."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __call__(self, *given: Any, **_: Any) -> Any:
        is_decorator = len(given) == 1 and isinstance(given[0], FunctionType)
        return given[0] if is_decorator else self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[Any]:
        """As many as are asked for, as in `figure, (left, right) = plt.subplots(1, 2)`."""
        frame = sys._getframe(1)
        operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        return iter([self] * count * (dis.opname[operation] == "UNPACK_SEQUENCE"))

    def __len__(self) -> int:
        return 0

    def __format__(self, _: str) -> str:
        return ""

    def __mro_entries__(self, _: Any) -> tuple[type, ...]:
        return (Inert,)

    def __exit__(self, *_: Any) -> None:
        pass


for _name in "enter getitem setitem add radd sub rsub mul rmul truediv floordiv neg or ror".split():
    setattr(Inert, f"__{_name}__", lambda self, *_: self)


class _InertModules:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not any(name == it or name.startswith(f"{it}.") for it in _SHOWING):
            return None
        if name.startswith("IPython") and (real := PathFinder.find_spec(name, path)):
            if real.has_location:  # the reader of magics
                return real
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        folder = Path(sys.modules["teachkit"].__path__[0]).parent.joinpath(
            *module.__name__.split(".")
        )
        vars(module).update(__getattr__=Inert().__getattr__, __path__=[str(folder)])
        if module.__name__ == "IPython":
            vars(module)["get_ipython"] = Shell


class Shell(Inert):
    """What magics and `!` lines are turned into. Only those that define something are run."""

    def run_line_magic(self, name: str, line: str) -> Any:
        frame = sys._getframe(1)
        if name == "run":
            found = runpy.run_path(line.split()[-1], run_name="__main__")
            frame.f_globals.update({it: found[it] for it in found if not it.startswith("__")})
        elif name == "time":
            try:
                code = compile(line, "<magic>", "eval")
            except SyntaxError:
                code = compile(line, "<magic>", "exec")
            return eval(code, frame.f_globals, frame.f_locals)
        return Inert()

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in ("writefile", "file"):
            with open(line.split()[-1], "a" if "-a" in line.split() else "w") as file:
                file.write(body)


class Asked(BaseException):
    """Nobody is there to type. `except Exception` in a loop that asks again does not catch it."""


def _input(prompt: object = "") -> str:
    raise Asked


def _run_at_once(_: Any, job: Any, /, *arguments: Any, **options: Any) -> Any:
    from concurrent.futures import Future

    future: Any = Future()
    future.set_result(job(*arguments, **options))
    return future


def install() -> None:
    from concurrent.futures import ThreadPoolExecutor

    import numba

    sys.meta_path.insert(0, _InertModules())
    vars(builtins).update(display=Inert(), get_ipython=Shell, input=_input, breakpoint=Inert())
    vars(builtins).update(exit=sys.exit, quit=sys.exit, help=Inert())
    vars(numba).update(jit=Inert(), njit=Inert())
    vars(time)["sleep"] = lambda seconds: None
    vars(threading)["stack_size"] = lambda size=0: 0
    setattr(threading.Thread, "start", lambda thread: thread.run())  # noqa: B010
    setattr(threading.Thread, "join", lambda thread, timeout=None: None)  # noqa: B010
    setattr(ThreadPoolExecutor, "submit", _run_at_once)  # noqa: B010
