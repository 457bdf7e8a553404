"""What each statement of a file does to the file's names, as far as its text shows."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from . import names
from .statements import Broken, Piece

MAIN_GUARD = re.compile(r"__name__ == '__main__'|'__main__' == __name__")


class Statement:
    def __init__(self, piece: Piece, cell: int = 0) -> None:
        """A script is all one cell."""
        self.piece, self.cell = piece, cell
        self.nodes: list[ast.stmt] = [] if isinstance(piece, Broken) else [piece]
        self.binds = {piece.name} if isinstance(piece, Broken) else names.bound(self.nodes)
        self.writes_into = names.written_into(self.nodes)
        self.calls = names.called(self.nodes)

    def replaces(self, name: str) -> bool:
        """Whether the name's earlier value is gone. A failed import leaves it, as in a notebook."""
        kinds = Broken | names.Definition | ast.Assign | ast.AnnAssign
        has_value = getattr(self.piece, "value", True) is not None
        return isinstance(self.piece, kinds) and has_value and name in self.binds

    def brings_code(self, name: str) -> bool:
        """Whether it plainly makes the name a function, a class or a module."""
        if isinstance(self.piece, Broken):
            return self.piece.name == name and f"{name} =" not in self.piece.text.split("\n")[0]
        for node in names.in_scope(self.nodes):
            if isinstance(node, names.Definition | names.Import) and name in names.bound([node]):
                return True
            if isinstance(node, ast.Assign) and name in names.bound(node.targets):
                arguments = node.value.args if isinstance(node.value, ast.Call) else []
                is_wrapped = any(getattr(argument, "id", "") == name for argument in arguments)
                if is_wrapped or isinstance(node.value, ast.Lambda):
                    return True
        return False

    @cached_property
    def reads(self) -> names.Reads:
        return names.Reads(self.nodes[0] if self.nodes else ast.Pass())

    @cached_property
    def bodies(self) -> list[names.Function]:
        """The functions that it defines, with the methods of its classes."""
        everything = (node for top in self.nodes for node in ast.walk(top))
        return [node for node in everything if isinstance(node, names.Function)]

    @property
    def is_placeholder(self) -> bool:
        value = getattr(self.piece, "value", self)
        return value is None or (isinstance(value, ast.Constant) and value.value is None)

    @property
    def is_main_block(self) -> bool:
        piece = self.piece
        return isinstance(piece, ast.If) and bool(MAIN_GUARD.fullmatch(ast.unparse(piece.test)))


class Changed(NamedTuple):
    sure: set[str]
    possible: set[str]


class Effects:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        # The package that each imported name comes from.
        self.packages: dict[str, str] = {}
        self.definitions: dict[str, list[Statement]] = {}
        for statement in statements:
            for node in names.in_scope(statement.nodes):
                if isinstance(node, names.Import):
                    for alias in node.names:
                        module = getattr(node, "module", None) or alias.name
                        self.packages |= dict.fromkeys(names.bound([alias]), module.split(".")[0])
                elif isinstance(node, names.Definition):
                    self.definitions.setdefault(node.name, []).append(statement)
        self.of_each = list(map(self.changed_by, statements))

    def is_code_before(self, name: str, position: int) -> bool:
        earlier = (other for other in self.statements[:position] if name in other.binds)
        return any(other.brings_code(name) for other in earlier)

    def bodies_reached(self, calls: set[str]) -> list[names.Function]:
        """The file's own functions that run, or may run, when those names are called."""
        bodies: list[names.Function] = []
        waiting, seen = list(calls), set(calls)
        while waiting:
            for definition in self.definitions.get(waiting.pop(), []):
                bodies += definition.bodies
                waiting += definition.reads.later - seen
                seen |= definition.reads.later
        return bodies

    def changed_by(self, statement: Statement) -> Changed:
        sure = statement.binds | statement.writes_into
        possible = self.handed_over(statement.nodes)
        for function in self.bodies_reached(statement.calls):
            local = names.local_names(function)
            sure |= (names.bound(function.body) | names.written_into(function.body)) - local
            possible |= self.handed_over(function.body) - local
        if isinstance(statement.piece, names.Definition):
            # `@area.register` adds to `area`.
            decorators = names.in_scope(statement.piece.decorator_list)
            owners = {names.root(node) for node in decorators if isinstance(node, ast.Attribute)}
            possible |= owners - self.packages.keys()
        return Changed(sure, possible)

    def handed_over(self, nodes: list[ast.stmt]) -> set[str]:
        """The `a` of `a.append(1)` and of `np.fill_diagonal(a, 0)`, but not of `plt.plot(a)`."""
        found = set()
        for call in names.calls_for_effect(nodes):
            owner = names.root(call.func)
            if isinstance(call.func, ast.Attribute):
                found.add(owner)
            package = self.packages.get(owner, "")
            is_own = owner in self.definitions or (
                isinstance(call.func, ast.Attribute) and not package
            )
            if is_own or package == "numpy" or package in sys.stdlib_module_names:
                arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
                found |= set(map(names.root, arguments))
        return found - self.packages.keys() - self.definitions.keys()
