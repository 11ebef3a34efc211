"""Every small change that could be made to a piece of code.

If one of them makes a learner's function right on every case, it has found the line at fault.
The tests use the same changes the other way round: none may spoil a worked solution unnoticed.
"""

import ast
import copy
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

Change = tuple[str, Any]  # what kind of slip it would mend, and the node to put in its place

# The kinds of change, in the order to try them, after the others that `traps` explains.
SLIPS: tuple[str, ...] = "extra", "test", "negated", "break", "brackets", "indent", "order"
SLIPS += "overwrites", "carried over", "never updated", "fixed number"
# These can also make up for a fault elsewhere, so they are not offered beside a known cause.
MAKESHIFTS = "edge", "transposed", "swapped", "operator", "name", "missing"
_SIGNS = {
    "edge": "< <=, <= <, > >=, >= >",
    "test": "== !=, != ==, < >, > <, <= >=, >= <=, == >=, == >, and or, or and",
    "operator": "+ -, - +, // %, % //, | ^, ^ |, + |, | +, & |, | &, << >>, >> <<, * +, + *, * @",
    "power": "^ **",
    "division": "/ //",
    "odd or even": "+ ^, - ^",
    "words for bits": "and &, or |",
}
_OTHER_NAME = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max"}
_PAIRWISE = "[(x + y) % 2 for x, y in zip({a}, {b})] if type({a}) in (list, tuple) else {a} + {b}"
_IN_PLACE = ("reverse", "sort", "append", "add", "extend", "update", "insert", "remove")


def _code(template: str, **parts: ast.AST) -> Any:
    """A statement or an expression, with the parts put in for their names."""
    texts = {name: f"({ast.unparse(part)})" for name, part in parts.items()}
    node: Any = ast.parse(template.format(**texts)).body[0]
    return node.value if isinstance(node, ast.Expr) else node


def _sign(text: str) -> type:
    node = ast.parse(f"a {text} b", mode="eval").body
    return type(node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None))


_SWAPS: list[tuple[Any, ...]] = [
    (kind, *map(_sign, pair.split())) for kind, pairs in _SIGNS.items() for pair in pairs.split(",")
]
_SWAPS += [("test", ast.In, ast.NotIn), ("test", ast.NotIn, ast.In), ("is", ast.Is, ast.Eq)]


def _but(node: Any, **fields: Any) -> Any:
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def _with_sign(test: Any, old: type, new: type) -> Any:
    signs = [new() if type(it) is old else it for it in getattr(test, "ops", ())]
    return _but(test, ops=signs) if signs else test


def _swapped(items: list[Any], at: int) -> list[Any]:
    return [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def _names(node: ast.AST, use: type) -> list[ast.Name]:
    """Each place where a name is read (`ast.Load`) or given a value (`ast.Store`)."""
    return [it for it in ast.walk(node) if isinstance(it, ast.Name) and type(it.ctx) is use]


def _signs(node: Any) -> Iterator[Change]:
    has_text = any(type(getattr(it, "value", 0)) is str for it in ast.iter_child_nodes(node))
    for kind, old, new in _SWAPS:
        for at, sign in enumerate(getattr(node, "ops", ())):
            # `>= "."` can work, by an accident of the order of characters.
            if type(sign) is old and not (has_text and new in (ast.Gt, ast.GtE)):
                yield kind, _but(node, ops=[*node.ops[:at], new(), *node.ops[at + 1 :]])
        if type(getattr(node, "op", None)) is old:
            if isinstance(node, ast.BoolOp) and kind == "words for bits":
                yield kind, ast.BinOp(node.values[0], new(), node.values[1])
            else:
                yield kind, _but(node, op=new())


def _expression(node: Any, parent: Any) -> Iterator[Change]:
    is_read = type(getattr(node, "ctx", ast.Load())) is ast.Load
    if is_read and isinstance(node, ast.Name | ast.Subscript | ast.BinOp | ast.Call):
        if isinstance(parent, ast.Assign | ast.Tuple | ast.Compare | ast.Subscript):
            yield from (("missing", _code(way, it=node)) for way in ("{it} + 1", "{it} - 1"))
    if isinstance(node, ast.Compare) and type(node.ops[0]) in (ast.Lt, ast.Gt):
        sides = [node.left, *node.comparators]
        if all(isinstance(side, ast.Name) for side in sides):
            first, *rest = (_code("len({it})", it=side) for side in sides)
            yield "by length", ast.Compare(first, node.ops, rest)
    match node:
        case ast.Constant(bool(value)):
            yield "test", ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (("edge", ast.Constant(value + by)) for by in (1, -1))
        case ast.BinOp(ast.List([ast.BinOp() | ast.List() | ast.Name() as row]), ast.Mult(), n):
            yield "shared rows", _code("[__copy({row}) for _ in range({n})]", row=row, n=n)
        case ast.BinOp(left, sign, right):
            if isinstance(sign, ast.Add):
                yield "list sum", _code(_PAIRWISE, a=left, b=right)
            if isinstance(sign, ast.Add | ast.Sub | ast.MatMult):
                yield "odd or even", _code("{it} % 2", it=node)
            if isinstance(right, ast.BinOp):
                yield "brackets", _but(right, left=_but(node, right=right.left))
            if isinstance(left, ast.BinOp):
                yield "brackets", _but(left, right=_but(node, left=left.right))
            if isinstance(sign, ast.Sub):
                yield "missing", _code("abs({it})", it=node)
            if isinstance(sign, ast.FloorDiv):
                yield "edge", _but(node, left=_code("{it} - 1", it=left))
            yield "swapped", ast.BinOp(right, sign, left)
            yield "extra", left
        case ast.Compare(_, [_, _]):
            yield "extra", _but(node, ops=node.ops[:1], comparators=node.comparators[:1])
            yield "extra", ast.Compare(node.comparators[0], node.ops[1:], node.comparators[1:])
        case ast.Compare(left, [ast.Lt() | ast.LtE()]):
            yield "negative index", _code("0 <= {it} and {test}", it=left, test=node)
        case ast.BoolOp(_, values):
            for kind, old, new in _SWAPS[:4]:  # the same slip in each test
                tests = [_with_sign(test, old, new) for test in values]
                if [ast.dump(test) for test in tests] != [ast.dump(test) for test in values]:
                    yield kind, _but(node, values=tests)
            for at in range(len(values)):
                negated = [*values[:at], _code("not {it}", it=values[at]), *values[at + 1 :]]
                yield "negated", _but(node, values=negated)
                rest = values[:at] + values[at + 1 :]
                yield "extra", _but(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.Compare(left, [ast.GtE()]):
            yield "negative index", _code("{it} < 0 or {test}", it=left, test=node)
        case ast.UnaryOp(ast.Not(), operand):
            yield "test", operand
            yield "falsy", _code("{it} is None", it=operand)
        case ast.Subscript(ast.Subscript(grid, first), second):
            yield "swapped", _but(node, value=ast.Subscript(grid, second, ast.Load()), slice=first)
        case ast.Tuple(items) | ast.List(items):
            for at in range(len(items) - 1):
                yield "swapped", _but(node, elts=_swapped(items, at))
        case ast.Attribute(value, "T"):
            yield "transposed", value
        case ast.Call():
            yield from _call(node, parent)


def _call(node: ast.Call, parent: Any) -> Iterator[Change]:
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    owner = getattr(node.func, "value", None)
    for at in range(len(node.args) - 1):
        yield "swapped", _but(node, args=_swapped(node.args, at))
    for at, argument in enumerate(node.args):
        ways = [("edge", "{it} + 1"), ("edge", "{it} - 1")] * (name == "range")
        ways += [("one item", "[{it}]")] * (name in ("deque", "set", "list"))
        ways += [("missing copy", "__copy({it})")] * (name == "append")
        ways += [("transposed", "{it}.T")] * (isinstance(argument, ast.Name) and not owner)
        for kind, way in ways * (not isinstance(argument, ast.Starred)):
            arguments = [*node.args[:at], _code(way, it=argument), *node.args[at + 1 :]]
            yield kind, _but(node, args=arguments)
    if name == "range" and len(node.args) == 1:
        yield "edge", _but(node, args=[ast.Constant(1), *node.args])
    if name in _OTHER_NAME and not owner:
        yield "test", _but(node, func=ast.Name(_OTHER_NAME[name], ast.Load()))
    if name in ("any", "all", "min", "max") and owner:
        yield "test", _but(node, func=_but(node.func, attr=_OTHER_NAME[name]))
    if name == "len" and len(node.args) == 1:  # rows for columns, or columns for rows
        rows = node.args[0]
        other = rows.value if isinstance(rows, ast.Subscript) else _code("{it}[0]", it=rows)
        yield "swapped", _but(node, args=[other])
    if name in ("sum", "dot"):
        yield "odd or even", _code("{it} % 2", it=node)
    if name in ("list", "sorted", "reversed", "abs", "tuple") and len(node.args) == 1:
        yield "extra", node.args[0]
    if name in ("set", "frozenset") and node.args:
        yield "set", _code("tuple(sorted({it}))", it=node.args[0])
    if name in ("heappush", "heappop") and node.args:
        plain = ast.Attribute(node.args[0], "pop" if name == "heappop" else "append", ast.Load())
        yield "extra", ast.Call(plain, node.args[1:], [])
    if owner is None:
        return
    if name in _IN_PLACE and not isinstance(parent, ast.Expr):
        yield "in place", _code("({call}, {it})[1]", call=node, it=owner)
    if name == "copy":
        yield "shallow copy", _code("__copy({it})", it=owner)
        yield "extra", owner
    if name in ("pop", "popleft"):
        yield "wrong end", _code("{it}.pop(0) if type({it}) is list else {it}.popleft()", it=owner)
        yield "not a heap", _code("{it}.pop({it}.index(min({it})))", it=owner)
        yield "extra", _code("{it}.pop()", it=owner)
    if name == "append" and len(node.args) == 1:
        yield "not a heap", _code("__push({it}, {entry})", it=owner, entry=node.args[0])
        yield "append", _code("{it}.extend({entry})", it=owner, entry=node.args[0])


def _statement(node: Any) -> Iterator[Change]:
    match node:
        case ast.Assign([ast.Tuple([ast.Subscript(), ast.Subscript()])], ast.Tuple() as value):
            yield "swapped views", _but(node, value=_code("__copy({it})", it=value))
        case ast.Assign([target], value):
            if isinstance(value, ast.Name | ast.Subscript | ast.Attribute):
                yield "missing copy", _but(node, value=_code("__copy({it})", it=value))
            if isinstance(target, ast.Name | ast.Subscript):
                for sign in ast.Add, ast.BitOr, ast.BitXor:
                    yield "overwrites", ast.AugAssign(target, sign(), value)
        case ast.AugAssign(target, sign, value):
            yield "operator", ast.Assign([target], value)
            fresh = ast.BinOp(_code("{it}", it=target), sign, value)
            yield "missing copy", ast.Assign([target], fresh)
            if isinstance(sign, ast.Add | ast.Sub):
                yield "odd or even", ast.Assign([target], _code("{it} % 2", it=fresh))
        case ast.Break():
            yield "break", ast.Continue()
        case ast.Continue():
            yield "break", ast.Break()
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield "prints", ast.Return(value)
        case ast.Expr(ast.Call(ast.Name("sorted" | "reversed"), [ast.Name(name)]) as value):
            yield "result unused", _code(name + " = list({it})", it=value)
        case ast.Expr(ast.BinOp(ast.Name(name)) as value):
            yield "result unused", _code(name + " = {it}", it=value)
        case ast.For(_, items):
            yield "no items", _but(node, iter=_code("{it}.items()", it=items))
            yield "changes its list", _but(node, iter=_code("list({it})", it=items))
        case ast.If(ast.Name() as test):
            yield "falsy", _but(node, test=_code("{it} is not None", it=test))
    if isinstance(node, ast.If | ast.While) and not isinstance(node.test, ast.UnaryOp):
        yield "negated", _but(node, test=_code("not {it}", it=node.test))
    if isinstance(node, ast.If) and not node.orelse:
        if not any(isinstance(it, ast.Break | ast.Continue) for it in ast.walk(node)):
            yield "once", ast.While(node.test, node.body, [])
    if isinstance(node, ast.Expr):
        if isinstance(node.value, ast.Constant):
            return  # a docstring
        yield "no return", ast.Return(node.value)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If | ast.Break | ast.Continue):
        yield "extra", ast.Pass()


def _moves(block: list[Any]) -> Iterator[tuple[str, ast.AST, list[Any]]]:
    """The same statements, with one moved: past the next, or into or out of a loop or an `if`."""
    yield from (("order", block[at], _swapped(block, at)) for at in range(len(block) - 1))
    for at, outer in enumerate(block):
        if isinstance(outer, ast.If) and outer.orelse:
            both = [_but(outer, orelse=[]), *outer.orelse]
            yield "else", outer.orelse[0], [*block[:at], *both, *block[at + 1 :]]
        if not isinstance(outer, ast.For | ast.While | ast.If) or outer.orelse:
            continue
        before, after, body, last = block[:at], block[at + 1 :], outer.body, outer.body[-1]
        is_loop = not isinstance(outer, ast.If)
        if not is_loop:
            yield "extra", outer, [*before, *body, *after]
        if len(body) > 1:
            kind = "return in loop" if is_loop and isinstance(last, ast.Return) else "indent"
            yield kind, last, [*before, _but(outer, body=body[:-1]), last, *after]
            yield "indent", body[0], [*before, body[0], _but(outer, body=body[1:]), *after]
        otherwise = last.orelse if isinstance(last, ast.If) else []
        if is_loop and otherwise and isinstance(otherwise[-1], ast.Return):
            loop = _but(outer, body=[*body[:-1], _but(last, orelse=[])])
            yield "return in loop", otherwise[-1], [*before, loop, *otherwise, *after]
        if after:
            yield "indent", after[0], [*before, _but(outer, body=[*body, after[0]]), *after[1:]]
        if before and is_loop:
            loop = _but(outer, body=[before[-1], *body])
            yield "indent", before[-1], [*before[:-1], loop, *after]


def _rounds(block: list[Any]) -> Iterator[tuple[str, ast.AST, list[Any]]]:
    """A variable set before a loop: put back for each round, or brought up to date in it."""
    for at, loop in enumerate(block):
        if not isinstance(loop, ast.For | ast.While):
            continue
        before, after = block[:at], block[at + 1 :]
        lines = [it for it in before if isinstance(it, ast.Assign)]
        given = {name.id: name for line in lines for name in _names(line, ast.Store)}
        changed = _names(loop, ast.Store)
        if carried := [name for name in changed if name.id in given]:
            names = ", ".join(sorted({name.id for name in carried}))
            keep, put_back = _code(f"__kept = {names}"), _code(f"{names} = __kept")
            afresh = _but(loop, body=[put_back, *loop.body])
            first = min(carried, key=lambda name: name.lineno)
            yield "carried over", first, [*before, keep, afresh, *after]
        new = {name.id for name in changed}
        stale = {name.id for name in _names(loop, ast.Load)} & given.keys() - new
        for name, value in product(sorted(stale), sorted(new)):
            update, last = _code(f"{name} = {value}"), loop.body[-1]
            bodies = [[*loop.body, update]]
            if isinstance(last, ast.If):
                bodies.append([*loop.body[:-1], _but(last, body=[*last.body, update])])
            for body in bodies:
                yield "never updated", given[name], [*before, _but(loop, body=body), *after]


def _renamed(node: Any, own: set[str], arguments: list[ast.arg]) -> Iterator[Change]:
    """Another variable: for a number, for one use of a name, or for all its uses in a line."""
    match node:
        case ast.Constant(int(value)) if value > 1:
            yield from (("fixed number", ast.Name(it.arg, ast.Load())) for it in arguments)
        case ast.Name(old, ast.Load()) if old in own:
            yield from (("name", _but(node, id=name)) for name in sorted(own - {old}))
        case ast.Assign() | ast.AugAssign():
            read = [it.id for it in _names(node, ast.Load)]
            for old, name in permutations([it.arg for it in arguments], 2):
                if read.count(old) > 1:
                    line = copy.deepcopy(node)
                    for use in _names(line, ast.Load):
                        use.id = name if use.id == old else use.id
                    yield "name", line


def edits(function: ast.FunctionDef) -> Iterator[tuple[str, int, Any, str, Any]]:
    """Each change as (kind, line, the node that holds it, that node's field, the field's value)."""
    own = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    own |= {it.id for it in _names(function, ast.Store)}
    nodes = [function, *(node for statement in function.body for node in ast.walk(statement))]
    has_heap = "heappush" in (text := ast.unparse(function)) or "heappop" in text
    if not isinstance(last := function.body[-1], ast.Return):
        for name in sorted(own):
            ending = [*function.body, ast.Return(ast.Name(name, ast.Load()))]
            yield "no return", last.end_lineno or last.lineno, function, "body", ending
    for parent in nodes:
        for field, value in ast.iter_fields(parent):
            if field in ("annotation", "returns", "args") and not isinstance(parent, ast.Call):
                continue
            many = isinstance(value, list)
            if many and value and isinstance(value[0], ast.stmt):
                for kind, moved, block in *_moves(value), *_rounds(value):
                    yield kind, getattr(moved, "lineno", 1), parent, field, block
            for at, node in enumerate(value if many else [value]):
                if not isinstance(node, ast.expr | ast.stmt):
                    continue
                changes = [*_signs(node), *_expression(node, parent), *_statement(node)]
                changes += _renamed(node, own, function.args.args)
                for kind, new in changes:
                    if kind == "not a heap" and not has_heap:
                        continue
                    whole = [*value[:at], new, *value[at + 1 :]] if many else new
                    yield kind, node.lineno, parent, field, whole
