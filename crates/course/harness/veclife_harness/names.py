"""Which of a file's global names a statement reads, sets and changes."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all below them, without the insides of functions and classes."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from in_scope([node.iter, *node.ifs])
        elif not isinstance(node, Definition | ast.Lambda):
            yield from in_scope(ast.iter_child_nodes(node))


def root(node: ast.AST) -> str:
    """The `a` of `a.b[i].c`. It is empty if there is no such name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def bound(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that get a value."""
    names = set()
    for node in in_scope(nodes):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, Definition | ast.ExceptHandler) and node.name:
            names.add(node.name)
    return names


def written_into(nodes: Iterable[ast.AST]) -> set[str]:
    """The `a` of `a[i] = 0` and of `a.b = 0`."""
    parts = (node for node in in_scope(nodes) if isinstance(node, ast.Attribute | ast.Subscript))
    return {root(part) for part in parts if not isinstance(part.ctx, ast.Load)}


def is_looked_into(name: str, nodes: Iterable[ast.AST]) -> bool:
    """Whether `a` is read anywhere but in `a[i] = 0`."""
    everything = [node for top in nodes for node in ast.walk(top)]
    targets = (
        target for node in everything if isinstance(node, ast.Assign) for target in node.targets
    )
    filled = {target.value for target in targets if isinstance(target, ast.Subscript)}
    reads = (node for node in everything if isinstance(node, ast.Name) and node not in filled)
    return any(read.id == name and isinstance(read.ctx, ast.Load) for read in reads)


def calls_for_effect(nodes: Iterable[ast.AST]) -> list[ast.Call]:
    """The calls whose results are dropped."""
    dropped = (node.value for node in in_scope(nodes) if isinstance(node, ast.Expr))
    return [value for value in dropped if isinstance(value, ast.Call)]


def called(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in in_scope(nodes):
        if isinstance(node, ast.Call):
            names.add(root(node.func))
        elif isinstance(node, Definition):
            decorators = node.decorator_list
            names |= {root(decorator) for decorator in decorators} | called(decorators)
    return names


def local_names(function: Function | ast.Lambda) -> set[str]:
    body = function.body if isinstance(function.body, list) else [function.body]
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    declarations = (node for node in in_scope(body) if isinstance(node, ast.Global))
    return (parameters | bound(body)) - {name for node in declarations for name in node.names}


class Reads(ast.NodeVisitor):
    """The global names that a statement reads when it runs, and those that its functions read."""

    def __init__(self, statement: ast.stmt) -> None:
        self.now: set[str] = set()
        self.later: set[str] = set()
        self.local: set[str] = set()
        self.found = self.now
        self.visit(statement)

    def inside(self, nodes: Iterable[ast.AST], local: set[str], found: set[str]) -> None:
        outside = self.local, self.found
        self.local, self.found = self.local | local, found
        for node in nodes:
            self.visit(node)
        self.local, self.found = outside

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Load) and node.id not in self.local:
                self.found.add(node.id)
        elif isinstance(node, ast.AugAssign):
            self.found.update({root(node.target)} - self.local)
            self.generic_visit(node)
        elif isinstance(node, Function | ast.Lambda):
            body = node.body if isinstance(node.body, list) else [node.body]
            head = [child for child in ast.iter_child_nodes(node) if child not in body]
            self.inside(head, set(), self.found)
            self.inside(body, local_names(node), self.later)
        elif isinstance(node, Comprehension):
            self.visit(node.generators[0].iter)
            targets = bound(generator.target for generator in node.generators)
            self.inside(ast.iter_child_nodes(node), targets, self.found)
        elif isinstance(node, ast.For):
            self.visit(node.iter)
            self.inside([*node.body, *node.orelse], bound([node.target]), self.found)
        else:
            self.generic_visit(node)
