"""Makes one small edit of a user's function for one call, to see if its answer is then right."""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import itertools
import sys
from collections.abc import Iterator
from types import FrameType, FunctionType
from typing import Any, NamedTuple

from . import slips
from .functions import Function
from .rewriting import codes_in, statements_of
from .tracing import Enough, Tracer

MOST_EDITS = 4000
# An edit can make a loop endless.
MOST_STEPS = 100_000


class Edit(NamedTuple):
    function: Any
    definition: ast.FunctionDef
    # Where the old code is: a field of a node, which may hold a list.
    parent: ast.AST
    field: str
    old: list[ast.AST]
    new: list[ast.AST]


def definitions(function: Function) -> list[tuple[FunctionType, ast.FunctionDef]]:
    """The function, and the helpers of its file that it uses."""
    nodes = statements_of(function.script)
    by_line = {node.lineno: node for node in nodes if isinstance(node, ast.FunctionDef)}
    found: list[tuple[FunctionType, ast.FunctionDef]] = []
    waiting: list[Any] = [function.target]
    while waiting:
        each = waiting.pop()
        if not inspect.isfunction(each) or each.__code__.co_filename != function.script.path:
            continue
        if definition := by_line.pop(each.__code__.co_firstlineno, None):
            found.append((each, definition))
            names = [node.id for node in ast.walk(definition) if isinstance(node, ast.Name)]
            waiting += map(each.__globals__.get, names)
    return found


def places(parent: ast.AST) -> Iterator[tuple[ast.AST, str, list[ast.AST]]]:
    """Each field that holds code, from the outside in."""
    for field, value in ast.iter_fields(parent):
        children = value if isinstance(value, list) else [value]
        children = [child for child in children if isinstance(child, ast.AST)]
        if field not in ("annotation", "returns"):
            yield parent, field, children
            for child in children:
                yield from places(child)


def ranked_edits(function: FunctionType, definition: ast.FunctionDef) -> Iterator[tuple[int, Edit]]:
    nodes = list(ast.walk(definition))
    names = [node.arg for node in nodes if isinstance(node, ast.arg)]
    names += [node.id for node in nodes if isinstance(node, ast.Name) and is_written(node)]
    values: list[Any] = [node.value for node in nodes if isinstance(node, ast.Constant)]
    variables = list(dict.fromkeys(names))
    numbers = [value for value in values if type(value) in (int, float) and abs(value) < 1e300]
    for parent, field, children in places(definition):
        edit = functools.partial(Edit, function, definition, parent, field)
        for child in children:
            for rank, new in slips.guesses(child, variables, numbers):
                yield rank, edit([child], [new])
        for first, second in itertools.pairwise(children):
            if all(isinstance(node, ast.Assign | ast.AugAssign) for node in (first, second)):
                yield slips.ORDER, edit([first, second], [second, first])


def is_written(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


@functools.cache
def edits_of(function: Function) -> list[Edit]:
    """The smallest come first."""
    ranked = itertools.chain.from_iterable(itertools.starmap(ranked_edits, definitions(function)))
    ranked_first = sorted(itertools.islice(ranked, MOST_EDITS), key=lambda pair: pair[0])
    return [edit for _, edit in ranked_first]


@contextlib.contextmanager
def in_the_tree(edit: Edit) -> Iterator[None]:
    before = getattr(edit.parent, edit.field)
    after: Any = edit.new[0]
    if isinstance(before, list):
        start = before.index(edit.old[0])
        after = [*before[:start], *edit.new, *before[start + len(edit.old) :]]
    setattr(edit.parent, edit.field, after)
    try:
        yield
    finally:
        setattr(edit.parent, edit.field, before)


def described(function: Function, position: int) -> dict[str, Any]:
    """The edit in words that a student can find in their file: one word alone could be anywhere."""
    edit = edits_of(function)[position]
    parents = {
        child: node for node in ast.walk(edit.definition) for child in ast.iter_child_nodes(node)
    }
    shown: Any = edit.old[0]
    is_a_word = ast.Name | ast.Constant | ast.Attribute | ast.Slice | ast.Tuple | ast.UnaryOp
    while isinstance(shown, is_a_word) and isinstance(parents[shown], ast.expr | ast.keyword):
        shown = parents[shown]
    if isinstance(shown, is_a_word) and not hasattr(parents[shown], "body"):
        shown = parents[shown]
    if shown is edit.old[0]:
        old, new = text(edit.old), text(edit.new)
    else:
        old = text([shown])
        with in_the_tree(edit):
            new = text([shown])
    return {"line": getattr(edit.old[0], "lineno", 0), "old": old, "new": new}


def text(nodes: list[ast.AST]) -> str:
    return "; ".join(ast.unparse(ast.fix_missing_locations(node)).strip() for node in nodes)


@contextlib.contextmanager
def applied(function: Function, position: int) -> Iterator[None]:
    edit = edits_of(function)[position]
    with in_the_tree(edit):
        source = text([edit.definition])
    original = edit.function.__code__
    edit.function.__code__ = next(
        code
        for code in codes_in(compile(source, "edit", "exec", function.script.flags))
        if code.co_name == edit.definition.name
    )
    sys.settrace(limiter())
    try:
        yield
    finally:
        sys.settrace(None)
        edit.function.__code__ = original


def limiter() -> Tracer:
    steps = itertools.count()

    def step(frame: FrameType, event: str, arg: object) -> Any:
        if frame.f_code.co_filename != "edit":
            return None
        if next(steps) > MOST_STEPS:
            raise Enough
        return step

    return step
