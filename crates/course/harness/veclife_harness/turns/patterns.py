"""What the text of a loop shows, before anything is run."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import names
from .loops import Way

OPERATORS: dict[type[ast.AST], tuple[str, Way]] = {
    ast.Add: ("iadd", Way.SUM),
    ast.Sub: ("isub", Way.SUM),
    ast.Mult: ("imul", Way.PRODUCT),
    ast.Div: ("itruediv", Way.PRODUCT),
    ast.BitOr: ("ior", Way.ANY),
    ast.BitAnd: ("iand", Way.ALL),
    ast.BitXor: ("ixor", Way.FLIP),
    ast.FloorDiv: ("ifloordiv", Way.OTHER),
    ast.Mod: ("imod", Way.OTHER),
    ast.Pow: ("ipow", Way.OTHER),
    ast.MatMult: ("imatmul", Way.OTHER),
    ast.LShift: ("ilshift", Way.OTHER),
    ast.RShift: ("irshift", Way.OTHER),
}


def pairs(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    """`a, b = 1, 2` as two assignments."""
    if isinstance(target, ast.Tuple | ast.List) and isinstance(value, ast.Tuple | ast.List):
        has_star = any(isinstance(part, ast.Starred) for part in target.elts + value.elts)
        if len(target.elts) == len(value.elts) and not has_star:
            return list(zip(target.elts, value.elts, strict=True))
    return [(target, value)]


def assignments(body: Sequence[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    for statement in body:
        if isinstance(statement, ast.Assign):
            for target, value in pairs(statement.targets[0], statement.value):
                yield ast.unparse(target), value


def replaced(node: ast.expr, text: str, new: ast.expr) -> str:
    class Replacing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            is_it = isinstance(node, ast.expr) and ast.unparse(node) == text
            return new if is_it else self.generic_visit(node)

    return ast.unparse(Replacing().visit(copy.deepcopy(node)))


def joined_by(kind: type[ast.boolop], test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, kind) else [test]


def is_literal(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def tested_alone(test: ast.expr) -> str:
    """The `x` of `not x` and of `x is None`, or nothing."""
    match test:
        case ast.UnaryOp(op=ast.Not(), operand=tested):
            return ast.unparse(tested)
        case ast.Compare(left=tested, ops=[ast.Is() | ast.Eq() | ast.Lt()], comparators=[other]):
            return ast.unparse(tested) if is_literal(other) else ""
    return ""


class Kept(NamedTuple):
    way: Way
    # Whether the total is not itself what is compared, as in `x[j] > x[best]`.
    is_a_place: bool = False


def record_way(test: ast.expr, total: str, value: ast.expr) -> Kept | None:
    """Whether the test asks if `value` beats `total`, as `d < best` and `x[j] > x[best]` do."""
    # The first value has nothing to beat: `best is None or d < best`.
    comparisons = [part for part in joined_by(ast.Or, test) if not tested_alone(part)]
    match comparisons:
        case [ast.Compare(left=left, ops=[order], comparators=[right])]:
            if isinstance(order, ast.Gt | ast.GtE):
                left, right = right, left
            elif not isinstance(order, ast.Lt | ast.LtE):
                return None
            for way, new, old in [(Way.LEAST, left, right), (Way.GREATEST, right, left)]:
                if ast.unparse(old) != replaced(old, total, value) == ast.unparse(new):
                    return Kept(way, is_a_place=ast.unparse(old) != total)
    return None


def kept_totals(node: ast.If) -> dict[str, Kept]:
    """The totals that an `if` keeps, by their texts."""
    found = {}
    for test in joined_by(ast.And, node.test):
        for total, value in assignments(node.body):
            if kept := record_way(test, total, value):
                found[total] = kept
            elif tested_alone(test) == total:
                found.setdefault(total, Kept(Way.FIRST))
    return found


def chosen_total(node: ast.IfExp) -> dict[str, Kept]:
    """The same, for `d if d < best else best`."""
    total = ast.unparse(node.orelse)
    kept = record_way(node.test, total, node.body)
    return {total: kept} if kept else {}


def needs_a_mask(node: ast.AST) -> bool:
    """Whether it is an `if` that does more than keep a total."""
    if isinstance(node, ast.IfExp):
        return not chosen_total(node)
    if not isinstance(node, ast.If) or only_starts_a_total(node):
        return False
    return not kept_totals(node) or len(joined_by(ast.And, node.test)) > 1


def only_starts_a_total(node: ast.If) -> bool:
    """`if key in totals`, where both branches do nothing but write `totals[key]`."""
    match node.test:
        case ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[holder]):
            entry = ast.unparse(ast.Subscript(holder, key))
            statements = node.body + node.orelse
            targets = [getattr(s, "targets", [getattr(s, "target", s)])[0] for s in statements]
            return all(ast.unparse(target) == entry for target in targets)
    return False


def jumps(nodes: Sequence[ast.AST]) -> Iterator[ast.stmt]:
    """The statements that leave this code early. A `break` of an inner loop does not."""
    for node in nodes:
        if isinstance(node, ast.Break | ast.Continue | ast.Return):
            yield node
        elif isinstance(node, ast.For | ast.While):
            yield from (jump for jump in jumps(node.body) if isinstance(jump, ast.Return))
            yield from jumps(node.orelse)
        elif not isinstance(node, names.Definition | ast.expr):
            yield from jumps(list(ast.iter_child_nodes(node)))


def counter(loop: ast.While) -> ast.expr | None:
    """The `i` of `i += 1`, if the test reads it and every turn moves it by the same step."""
    if any(isinstance(jump, ast.Continue) for jump in jumps(loop.body)):
        return None
    tested = {node.id for node in ast.walk(loop.test) if isinstance(node, ast.Name)}
    for statement in loop.body:
        match statement:
            case ast.AugAssign(target=ast.Name() as name, op=ast.Add() | ast.Sub(), value=step):
                pass
            case ast.Assign(
                targets=[ast.Name() as name],
                value=ast.BinOp(left=ast.Name(id=read), op=ast.Add() | ast.Sub(), right=step),
            ) if read == name.id:
                pass
            case _:
                continue
        changing = names.bound(
            [loop.test, *(other for other in loop.body if other is not statement)]
        )
        is_steady = is_literal(step) or (isinstance(step, ast.Name) and step.id not in changing)
        if is_steady and name.id in tested - changing and ast.unparse(step) != name.id:
            return name
    return None


def elementwise_operands(node: ast.expr) -> Iterator[ast.expr]:
    """The operands that reach a result through operators that work value by value."""
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.MatMult):
        yield from elementwise_operands(node.left)
        yield from elementwise_operands(node.right)
    elif isinstance(node, ast.UnaryOp):
        yield from elementwise_operands(node.operand)
    else:
        yield node
