"""For one piece of code, what its writer may have meant instead.

Each function gives pairs of a rank and new code. The smaller the change, the lower the rank.
"""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Iterator
from typing import Any

Guess = tuple[int, ast.AST]
WORD, ARGUMENT, ORDER, NAME, REMOVAL, ADDITION = range(6)

# Each is easily written for another in its row.
ALIKE_OPERATORS: list[list[Any]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.Add, ast.Sub],
    [ast.Div, ast.FloorDiv, ast.Mod],
    [ast.Mult, ast.Div],
    [ast.Mult, ast.MatMult],
    [ast.Mult, ast.Add],
    [ast.BitAnd, ast.BitOr],
]
ALIKE_NAMES = [
    ["min", "max", "argmin", "argmax"],
    ["min", "minimum"],
    ["max", "maximum"],
    ["minimum", "maximum"],
    ["any", "all"],
    ["sum", "mean", "cumsum", "max"],
    ["sum", "nansum"],
    ["mean", "nanmean", "median"],
    ["max", "nanmax"],
    ["min", "nanmin"],
    ["sort", "argsort", "partition"],
    ["partition", "argpartition"],
    ["repeat", "tile"],
    ["floor", "ceil", "round"],
    ["zeros", "ones", "empty"],
    ["zeros_like", "ones_like", "empty_like"],
    ["int", "float", "bool"],
    ["inf", "nan"],
]
NARROW_TYPES = ["uint8", "int8", "uint16", "int16", "uint32", "int32", "float32"]
KEYWORDS = "axis=0, axis=1, axis=-1, keepdims=True, dtype=int, dtype=float, side='right'"
SLICES = "_[:, 1:, :-1, 2:, :-2, 1:-1]"
# `_` stands for the code that is there.
ADDITIONS = """
    _ + 1, _ - 1, -_, ~_, abs(_), np.sqrt(_), _ ** 2, 2 * _, _ / 2, _.T, _[:, None], _[..., None],
    _[::-1], _[:, ::-1], _[1:], _[:-1], _.copy(), _.ravel(), _.swapaxes(1, 2), _.astype(int),
    _.astype(float)
"""


def parsed(code: str) -> Any:
    return ast.parse(code, mode="eval").body


def changed(node: ast.AST, **fields: Any) -> ast.AST:
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def others(this: Any, rows: list[list[Any]]) -> list[Any]:
    return [other for row in rows if this in row for other in row if other != this]


def exchanges(items: list[Any]) -> Iterator[list[Any]]:
    for at in range(len(items) - 1):
        yield [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def other_words(node: ast.AST, numbers: list[float]) -> Iterator[ast.AST]:
    """`numbers` are all those of the function."""
    match node:
        case ast.BinOp(op=old) | ast.AugAssign(op=old):
            yield from (changed(node, op=new()) for new in others(type(old), ALIKE_OPERATORS))
        case ast.Compare(ops=[old]):
            yield from (changed(node, ops=[new()]) for new in others(type(old), ALIKE_OPERATORS))
        case ast.BoolOp(op=old, values=[left, right]):
            yield ast.BinOp(left, ast.BitAnd() if isinstance(old, ast.And) else ast.BitOr(), right)
        case ast.Attribute(attr=name) if name in NARROW_TYPES:
            yield from (changed(node, attr=wide) for wide in ("int64", "float64"))
        case ast.Attribute(attr=name):
            yield from (changed(node, attr=new) for new in others(name, ALIKE_NAMES))
        case ast.Name(id=name):
            yield from (changed(node, id=new) for new in others(name, ALIKE_NAMES))
            yield from [parsed(f"np.{name}imum")] if name in ("min", "max") else []
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value="left" | "right" as side):
            yield ast.Constant("left" if side == "right" else "right")
        case ast.Constant(value=int(old) | float(old)):
            half = old // 2 if isinstance(old, int) else old / 2
            near = dict.fromkeys([*numbers, old + 1, old - 1, 2 * old, half, 0, 1])
            yield from (parsed(repr(new)) for new in near if new != old)
            yield from map(parsed, ["1.5", "np.inf", "-np.inf", "np.nan"])
        case ast.Slice():
            yield from parsed(SLICES).slice.elts


def other_statements(node: ast.AST) -> Iterator[Guess]:
    match node:
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            yield WORD, ast.AugAssign(target, ast.Add(), value)
            if isinstance(target, ast.Name):
                yield WORD, changed(node, targets=[parsed_target(f"{target.id}[:]")])
        case ast.AugAssign(target=target, op=op, value=value):
            yield WORD, ast.Assign([target], value)
            yield WORD, ast.Assign([target], ast.BinOp(parsed(ast.unparse(target)), op, value))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        yield REMOVAL, ast.Pass()


def parsed_target(code: str) -> ast.AST:
    return changed(parsed(code), ctx=ast.Store())


def other_forms(node: ast.AST) -> Iterator[Guess]:
    """The same parts in another order, or fewer of them."""
    match node:
        case ast.BinOp(left=left, op=op, right=right):
            if not isinstance(op, ast.Add | ast.Mult | ast.BitAnd | ast.BitOr):
                yield ORDER, changed(node, left=right, right=left)
            # Otherwise `x - 1` would become `x - 0`.
            yield WORD if isinstance(right, ast.Constant) else REMOVAL, left
            yield WORD if isinstance(left, ast.Constant) else REMOVAL, right
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from ((ORDER, changed(node, elts=new)) for new in exchanges(items))
        case ast.UnaryOp(operand=inner) | ast.Subscript(value=inner):
            yield REMOVAL, inner
        case ast.Attribute(value=inner, attr="T"):
            yield REMOVAL, inner
        case ast.Call(func=function, args=arguments, keywords=keywords):
            yield from ((ORDER, changed(node, args=new)) for new in exchanges(arguments))
            for old in keywords:
                rest = [keyword for keyword in keywords if keyword is not old]
                yield ARGUMENT, changed(node, keywords=rest)
            for new in parsed(f"_({KEYWORDS})").keywords:
                yield ARGUMENT, changed(node, keywords=[*keywords, new])
            yield from ((REMOVAL, argument) for argument in arguments[:1])
            if isinstance(function, ast.Attribute):
                yield REMOVAL, function.value
            yield from ((ORDER, new) for new in inside_out(node))


def inside_out(outer: ast.Call) -> Iterator[ast.AST]:
    """Such as `abs(x.sum())` for `abs(x).sum()`."""
    inner = subject(outer)
    if isinstance(inner, ast.Call) and (value := subject(inner)):
        yield with_subject(inner, with_subject(outer, value))


def subject(call: ast.Call) -> ast.AST | None:
    """The array that a function or a method works on."""
    match call.func:
        case ast.Name() | ast.Attribute(value=ast.Name(id="np")):
            return call.args[0] if call.args else None
        case function:
            return getattr(function, "value", None)


def with_subject(call: ast.Call, value: ast.AST) -> ast.AST:
    if call.args and subject(call) is call.args[0]:
        return changed(call, args=[value, *call.args[1:]])
    return changed(call, func=changed(call.func, value=value))


def with_more(node: ast.expr) -> Iterator[ast.AST]:
    class Filling(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.AST:
            return node if name.id == "_" else name

    return map(Filling().visit, parsed(f"({ADDITIONS})").elts)


def guesses(node: ast.AST, variables: list[str], numbers: list[float]) -> Iterator[Guess]:
    yield from ((WORD, new) for new in other_words(node, numbers))
    yield from other_statements(node)
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    yield from other_forms(node)
    if isinstance(node, ast.Name) and node.id in variables:
        yield from ((NAME, changed(node, id=new)) for new in variables if new != node.id)
        yield from ((ADDITION, new) for new in with_more(node))
    elif isinstance(node, ast.BinOp | ast.Call | ast.Compare | ast.Subscript):
        if re.fullmatch(r"len\(\w+\)|\w+\.shape\[\d\]", ast.unparse(node)):
            yield from ((NAME, parsed(new)) for new in variables)
        yield from ((ADDITION, new) for new in with_more(node))
