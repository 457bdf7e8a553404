"""Chooses the statements of a file that some of its names need. The others are never run."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property

from . import names
from .statements import Broken, Piece

# These change how later code runs, and no name shows it: `np.random.seed(0)`, `sys.path.append`.
SETTING = re.compile(r"[\w.]*(seed|\.set|\.config\.|warnings\.|sys\.path|os\.chdir|os\.environ)")
MAIN_GUARD = re.compile(r"__name__ == '__main__'|'__main__' == __name__")


class Statement:
    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.nodes: list[ast.stmt] = [] if isinstance(piece, Broken) else [piece]
        self.binds = {piece.name} if isinstance(piece, Broken) else names.bound(self.nodes)
        self.writes_into = names.written_into(self.nodes)
        self.calls = names.called(self.nodes)

    def replaces(self, name: str) -> bool:
        """Whether the name's earlier value is gone. A failed import leaves it, as in a notebook."""
        kinds = Broken | names.Definition | ast.Assign | ast.AnnAssign
        has_value = getattr(self.piece, "value", True) is not None
        return isinstance(self.piece, kinds) and has_value and name in self.binds

    @cached_property
    def reads(self) -> names.Reads:
        return names.Reads(self.nodes[0] if self.nodes else ast.Pass())

    @cached_property
    def bodies(self) -> list[names.Function]:
        """The functions that it defines, with the methods of its classes."""
        everything = (node for top in self.nodes for node in ast.walk(top))
        return [node for node in everything if isinstance(node, names.Function)]

    @property
    def is_main_block(self) -> bool:
        piece = self.piece
        return isinstance(piece, ast.If) and bool(MAIN_GUARD.fullmatch(ast.unparse(piece.test)))


class Needs:
    """Statements are known by their positions in the file."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.modules: set[str] = set()
        self.definitions: dict[str, list[Statement]] = {}
        for statement in statements:
            for node in names.in_scope(statement.nodes):
                if isinstance(node, names.Import):
                    self.modules |= names.bound([node])
                elif isinstance(node, names.Definition):
                    self.definitions.setdefault(node.name, []).append(statement)
        self.effects = [self.effects_of(statement) for statement in statements]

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

    def effects_of(self, statement: Statement) -> tuple[set[str], set[str]]:
        """The names that a statement surely changes, and those that it may change."""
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
            possible |= owners - self.modules
        return sure, possible

    def handed_over(self, nodes: list[ast.stmt]) -> set[str]:
        """The `a` of `a.append(1)` and of `np.fill_diagonal(a, 0)`, but not of `print(a)`."""
        found = set()
        for call in names.calls_for_effect(nodes):
            if isinstance(call.func, ast.Attribute):
                found.add(names.root(call.func))
            if isinstance(call.func, ast.Attribute) or names.root(call.func) in self.definitions:
                arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
                found |= set(map(names.root, arguments))
        return found - self.modules - self.definitions.keys()

    def demonstrates(self, position: int, wanted: set[str]) -> bool:
        """Whether a statement is there only to show the wanted functions at work."""
        statement = self.statements[position]
        reached = {body.name for body in self.bodies_reached(statement.calls)}
        if not wanted & (statement.calls | reached):
            return statement.is_main_block
        is_decorated = isinstance(statement.piece, names.Definition)
        is_constant = any(map(statement.replaces, statement.binds - wanted))
        return not (is_decorated or is_constant)

    def of_names(self, wanted: set[str]) -> dict[int, bool]:
        """The statements to run, each with whether it is surely needed."""
        end = len(self.statements)
        skipped = {position for position in range(end) if self.demonstrates(position, wanted)}
        return self.search([(name, end, end) for name in wanted], skipped)

    def of_statements(self, positions: Iterable[int]) -> dict[int, bool]:
        positions = list(positions)
        reads = [read for position in positions for read in self.reads_of(position, position)]
        return self.search(reads, set()) | dict.fromkeys(positions, True)

    def reads_of(self, position: int, used_at: int) -> list[tuple[str, int, int]]:
        """Each name that a statement reads, where that happens, and where the value is used."""
        reads = self.statements[position].reads
        found = [(name, position, use) for name in reads.now for use in (position, used_at)]
        return found + [(name, used_at, used_at) for name in reads.later]

    def search(self, reads: list[tuple[str, int, int]], skipped: set[int]) -> dict[int, bool]:
        chosen: dict[int, bool] = {}
        seen: set[tuple[str, int, int]] = set()
        guesses: list[tuple[int, int]] = []

        def follow(waiting: list[tuple[str, int, int]], is_sure: bool) -> None:
            while waiting:
                name, before, used_at = read = waiting.pop()
                if read in seen:
                    continue
                seen.add(read)
                for position in reversed(range(before)):
                    if position in skipped:
                        continue
                    sure, possible = self.effects[position]
                    if name in sure or "*" in sure:
                        chosen.setdefault(position, is_sure)
                        waiting += self.reads_of(position, used_at)
                    elif name in possible:
                        guesses.append((position, used_at))
                    if self.statements[position].replaces(name):
                        break

        follow(reads, is_sure=True)
        used = {name for name, _, _ in seen} | sys.stdlib_module_names
        guesses += [(position, position) for position in self.settings(used)]
        while guesses:
            position, used_at = guesses.pop()
            chosen.setdefault(position, False)
            follow(self.reads_of(position, used_at), is_sure=False)
        return chosen

    def settings(self, used: set[str]) -> Iterable[int]:
        """The statements that set up the `used` modules."""
        for position, statement in enumerate(self.statements):
            is_simple = isinstance(statement.piece, ast.Expr | ast.Assign)
            touched = (statement.calls | statement.writes_into) & self.modules & used
            if is_simple and touched and not statement.binds:
                dotted = ast.unparse(statement.nodes[0])
                if SETTING.match(dotted) and dotted.partition(".")[0] in touched:
                    yield position
