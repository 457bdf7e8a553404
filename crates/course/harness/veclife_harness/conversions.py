"""Finds the loops that compute nothing, and only move values into or out of Python's containers."""

from __future__ import annotations

import ast

from . import names

CONVERTERS = {
    *("bool", "int", "float", "complex", "str", "ord", "chr", "len"),
    *("list", "tuple", "set", "dict", "zip", "enumerate", "range", "chain", "from_iterable"),
    *("append", "extend", "add", "join", "item", "items", "keys", "values", "get", "tolist"),
    *("array", "asarray", "fromiter"),
}
COMPUTING = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.AugAssign | ast.IfExp


def is_converter(name: str) -> bool:
    """A class counts too: its objects only hold the values."""
    return name in CONVERTERS or name[:1].isupper()


def computes(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return not is_converter(getattr(node.func, "id", getattr(node.func, "attr", "")))
    return isinstance(node, COMPUTING)


def repeated_parts(loop: ast.For | names.Comprehension) -> list[ast.AST]:
    if isinstance(loop, ast.For):
        return list(loop.body)
    first, *others = loop.generators
    items = [loop.key, loop.value] if isinstance(loop, ast.DictComp) else [loop.elt]
    return [*items, *first.ifs, *others]


def converting_lines(statements: list[ast.stmt]) -> set[int]:
    converting: set[int] = set()
    computing: set[int] = set()
    everything = (node for statement in statements for node in ast.walk(statement))
    for loop in everything:
        if isinstance(loop, ast.For | names.Comprehension):
            inside = (node for part in repeated_parts(loop) for node in ast.walk(part))
            lines = computing if any(map(computes, inside)) else converting
            lines.update(range(loop.lineno, (loop.end_lineno or loop.lineno) + 1))
    return converting - computing
