"""numpy's default integer has 32 bits in Pyodide, and 64 on the student's computer.

So that a right answer does not overflow, whatever a call in a notebook gives is widened.
"""

import ast
import builtins
from typing import Any

import numpy as np

_WIDER = {np.dtype("int32"): np.int64, np.dtype("uint32"): np.uint64}
_OF_NUMPY = {np.ndarray, *(it.type for it in _WIDER), tuple}
_TAKE_A_TYPE = {"array", "asarray", "astype", "dtype", "fromiter", "full", "iinfo"}


def widened(value: Any) -> Any:
    if type(value) not in _OF_NUMPY:
        return value
    if type(value) is tuple:  # as from np.nonzero
        return tuple(map(widened, value)) if value and type(value[0]) is np.ndarray else value
    return value.astype(_WIDER[value.dtype]) if value.dtype in _WIDER else value


class Widener(ast.NodeTransformer):
    def __init__(self) -> None:
        vars(builtins)["__widened__"] = widened
        vars(np)["int_"] = np.int64

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id in vars(builtins):
            return node
        if getattr(node.func, "attr", None) in _TAKE_A_TYPE:
            node.args = [_as_type(it) for it in node.args]
        for keyword in node.keywords:
            if keyword.arg == "dtype":
                keyword.value = _as_type(keyword.value)
        call = ast.Call(ast.Name("__widened__", ast.Load()), [node], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def _as_type(node: ast.expr) -> ast.expr:
    is_int = getattr(node, "id", None) == "int" or getattr(node, "value", None) == "int"
    return ast.copy_location(ast.Constant("int64"), node) if is_int else node
