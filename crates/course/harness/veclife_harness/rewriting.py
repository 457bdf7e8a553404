"""Makes a user's functions report to us for a while, without loading their file again.

Each function gets the code of a rewritten syntax tree. What numba has compiled stays as it is.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import copy
import functools
import gc
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from .functions import Function, lies_in
from .loader import Script

CALL, OPERAND, UPDATED = "__veclife_call__", "__veclife_operand__", "__veclife_updated__"
# These look at the frame that calls them.
NOT_WRAPPED = ("super", "locals", "globals", "vars", "eval", "exec")

Rewriter = Callable[[], ast.NodeTransformer]


def hooked(hook: str, node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Constant):
        return node
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), [node], []), node)


def read_again(target: ast.expr) -> ast.expr | None:
    """An expression for what was just written, unless working it out again could change things."""
    if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target)):
        return None
    again: Any = copy.deepcopy(target)
    again.ctx = ast.Load()
    return again  # type: ignore[no-any-return]


class Arithmetic(ast.NodeTransformer):
    """Turns `a + b` into `OPERAND(a) + OPERAND(b)`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        node.left, node.right = hooked(OPERAND, node.left), hooked(OPERAND, node.right)
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node


class Shaking(Arithmetic):
    """Also adds `total = UPDATED(total)` after `total += x`."""

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        again, target = read_again(node.target), copy.deepcopy(node.target)
        node.value = hooked(OPERAND, self.visit(node.value))
        if again is None:
            return [node]
        return [node, ast.copy_location(ast.Assign([target], hooked(UPDATED, again)), node)]


class Watching(Arithmetic):
    """Reports all that could be work on an array. It also turns `f(x)` into `CALL(f, x)`."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "id", None) not in NOT_WRAPPED:
            node.args.insert(0, node.func)
            node.func = ast.copy_location(ast.Name(CALL, ast.Load()), node.func)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.ops[0], ast.Is | ast.IsNot | ast.In | ast.NotIn):
            node.left = hooked(OPERAND, node.left)
            node.comparators = [hooked(OPERAND, other) for other in node.comparators]
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        return self.with_target(node, node.target)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        target = node.targets[0]
        if not isinstance(target, ast.Subscript):
            return self.generic_visit(node)
        has_range = any(isinstance(part, ast.Slice) for part in ast.walk(target.slice))
        return self.with_target(node, target if has_range else None)

    def with_target(
        self, node: ast.Assign | ast.AugAssign, target: ast.expr | None
    ) -> list[ast.stmt]:
        """`a[i:] = 0` and `row *= 2` work on an array that only the left side shows."""
        again = read_again(target) if target else None
        self.generic_visit(node)
        node.value = hooked(OPERAND, node.value)
        if again is None:
            return [node]
        return [node, ast.copy_location(ast.Expr(hooked(OPERAND, again)), node)]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from codes_in(constant)


def place(code: CodeType) -> tuple[str, int, str]:
    return code.co_filename, code.co_firstlineno, code.co_qualname


@functools.cache
def rewritten(file: Script | str, rewriter: Rewriter) -> dict[Any, list[CodeType]]:
    """The new code of a file's functions, by their places."""
    path, flags = (file, 0) if isinstance(file, str) else (file.path, file.flags)
    codes: dict[Any, list[CodeType]] = {}
    for statement in statements_of(file):
        tree = ast.fix_missing_locations(rewriter().visit(ast.Module([statement], [])))
        with contextlib.suppress(SyntaxError):
            for code in codes_in(compile(tree, path, "exec", flags, dont_inherit=True)):
                codes.setdefault(place(code), []).append(code)
    return codes


def statements_of(file: Script | str) -> list[ast.stmt]:
    """A fresh tree of all that has run in a loaded script, or of a module's file."""
    if isinstance(file, str):
        with open(file, "rb") as opened:
            return ast.parse(opened.read()).body
    loaded = (file.statements[position].nodes for position in sorted(file.has_run))
    return [copy.deepcopy(node) for nodes in loaded for node in nodes]


def own_files(function: Function, others: list[Script]) -> dict[str, Script | str]:
    """The user's files, by their paths: the scripts, and what was imported from beside them."""
    files: dict[str, Script | str] = {}
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__dict__", {}).get("__file__") or ""
        if function.folder and path.endswith(".py") and lies_in(function.folder, name):
            files[path] = path
    return files | {script.path: script for script in [*others, function.script]}


KNOWN_FUNCTIONS: defaultdict[str, list[FunctionType]] = defaultdict(list)


def functions_by_file() -> dict[str, list[FunctionType]]:
    """Every function that exists. Freezing keeps the next search to the objects that are new."""
    for found in gc.get_objects():
        if type(found) is FunctionType:
            KNOWN_FUNCTIONS[found.__code__.co_filename].append(found)
    gc.freeze()
    return KNOWN_FUNCTIONS


@contextlib.contextmanager
def reporting(
    files: dict[str, Script | str],
    rewriter: Rewriter,
    hooks: dict[str, Any],
) -> Iterator[None]:
    """Within this context, the functions of these files call the hooks."""
    swapped = []
    for path, file in files.items():
        for function in functions_by_file()[path]:
            old = function.__code__
            new = rewritten(file, rewriter).get(place(old), [])
            # Two lambdas on one line differ only in their columns.
            columns = set(old.co_positions())
            best = max(new, key=lambda code: len(columns & set(code.co_positions())), default=None)
            if best and best.co_freevars == old.co_freevars:
                swapped.append((function, old))
                function.__code__ = best
    vars(builtins).update(hooks)
    try:
        yield
    finally:
        for function, old in swapped:
            function.__code__ = old
        # A function that was made meanwhile may be called again later.
        vars(builtins).update({OPERAND: unchanged, UPDATED: unchanged, CALL: plain_call})


def unchanged(value: Any) -> Any:
    return value


def plain_call(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    return function(*arguments, **keywords)
