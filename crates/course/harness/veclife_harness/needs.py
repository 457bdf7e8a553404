"""Chooses the statements of a file that some of its names need. The others are never run.

A search starts from the names and goes up the file, to the statements that set or change them.
"""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from . import names
from .effects import Effects, Statement

# These change how later code runs, and no name shows it: `np.random.seed(0)`, `sys.path.append`.
SETTING = re.compile(r"[\w.]*(seed|\.set|\.config\.|warnings\.|sys\.path|os\.chdir|os\.environ)")


class Read(NamedTuple):
    name: str
    # The position of the statement that reads it.
    before: int
    # Where the value is used. If it is a function, that is where its own reads happen.
    used_at: int


class Needs:
    """Statements are known by their positions in the file."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.effects = Effects(statements)
        self.end = len(statements)

    def of_names(self, wanted: set[str], to_the_end: bool = False) -> dict[int, bool]:
        """The statements to run, each with whether it is surely needed."""
        demonstrations = {at for at in range(self.end) if self.demonstrates(at, wanted)}
        definitions = [at for at in range(self.end) if self.defines(at, wanted)]
        defined_at = max(definitions, default=self.end)
        shown_at = {at for at in demonstrations if at > defined_at}

        def counts(position: int, name: str) -> bool:
            if position in demonstrations:
                return False
            if to_the_end:
                return True
            if self.statements[position].brings_code(name):
                is_shown_later = any(at > position for at in shown_at)
                return is_shown_later or not self.is_anothers_helper(position, name, defined_at)
            return position < self.scratch_work_on(name, defined_at, shown_at)

        return self.search([Read(name, self.end, self.end) for name in wanted], counts)

    def of_statements(self, positions: Iterable[int]) -> dict[int, bool]:
        positions = list(positions)
        reads = [read for position in positions for read in self.reads_of(position, position)]
        return self.search(reads, lambda *_: True) | dict.fromkeys(positions, True)

    def defines(self, position: int, wanted: set[str]) -> bool:
        statement = self.statements[position]
        return any(map(statement.brings_code, statement.binds & wanted))

    def demonstrates(self, position: int, wanted: set[str]) -> bool:
        """Whether a statement is there only to show the wanted functions at work."""
        statement = self.statements[position]
        reached = {body.name for body in self.effects.bodies_reached(statement.calls)}
        if not wanted & (statement.calls | reached):
            return statement.is_main_block
        return not isinstance(statement.piece, names.Definition)

    def is_anothers_helper(self, position: int, name: str, defined_at: int) -> bool:
        """Whether a later cell defines a helper again, for a function that comes with it."""
        if position <= defined_at or not self.effects.is_code_before(name, defined_at + 1):
            return False
        cell = self.statements[position].cell
        others = (other for other in self.statements if other.cell >= cell)
        return cell > self.statements[defined_at].cell and any(
            name in other.reads.later - other.binds for other in others
        )

    def scratch_work_on(self, name: str, defined_at: int, shown_at: set[int]) -> int:
        """Where changes to a name stop being meant for the function that is `defined_at`.

        That is where the file first shows the function at work, once the name has a value.
        In a notebook it is also where a later cell uses the name afresh.
        """
        if name in self.effects.definitions:
            return self.end
        has_value = hasattr(builtins, name)
        for position, statement in enumerate(self.statements):
            is_later_cell = position > defined_at and (
                statement.cell > self.statements[defined_at].cell
            )
            is_afresh = name in statement.binds and name not in statement.reads.now
            if has_value and (position in shown_at or (is_later_cell and is_afresh)):
                return position
            has_value |= name in statement.binds and not statement.is_placeholder
        return self.end

    def reads_of(self, position: int, used_at: int) -> list[Read]:
        reads = self.statements[position].reads
        found = [Read(name, position, use) for name in reads.now for use in (position, used_at)]
        return found + [Read(name, used_at, used_at) for name in reads.later]

    def search(self, reads: list[Read], counts: Callable[[int, str], bool]) -> dict[int, bool]:
        """`counts` says whether a statement's change to a name is to be followed."""
        chosen: dict[int, bool] = {}
        seen: set[Read] = set()
        guesses: list[tuple[int, int]] = []

        def follow(waiting: list[Read], is_sure: bool) -> None:
            while waiting:
                read = waiting.pop()
                if read in seen:
                    continue
                seen.add(read)
                for position, surely_changes in self.changes_before(read, counts):
                    if surely_changes:
                        chosen.setdefault(position, is_sure)
                        waiting += self.reads_of(position, read.used_at)
                    else:
                        guesses.append((position, read.used_at))

        follow(reads, is_sure=True)
        used = {read.name for read in seen} | sys.stdlib_module_names
        guesses += [(position, position) for position in self.settings(used)]
        while guesses:
            position, used_at = guesses.pop()
            chosen.setdefault(position, False)
            follow(self.reads_of(position, used_at), is_sure=False)
        return chosen

    def changes_before(
        self, read: Read, counts: Callable[[int, str], bool]
    ) -> Iterable[tuple[int, bool]]:
        """The statements that make the value that is read, each with whether it surely does."""
        name = read.name
        for position in reversed(range(read.before)):
            statement = self.statements[position]
            sure, possible = self.effects.of_each[position]
            if not ({name, "*"} & (sure | possible) and counts(position, name)):
                continue
            # `for step in range(3)` only borrows the name of a function. Running it will tell.
            is_doubtful = self.effects.is_code_before(name, position) and not (
                statement.brings_code(name) or name not in statement.binds
            )
            yield position, bool({name, "*"} & sure) and not is_doubtful
            if statement.replaces(name) and not is_doubtful:
                return

    def settings(self, used: set[str]) -> Iterable[int]:
        """The statements that set up the `used` modules."""
        for position, statement in enumerate(self.statements):
            is_simple = isinstance(statement.piece, ast.Expr | ast.Assign)
            touched = (statement.calls | statement.writes_into) & used
            touched &= self.effects.packages.keys()
            if is_simple and touched and not statement.binds:
                dotted = ast.unparse(statement.nodes[0])
                if SETTING.match(dotted) and dotted.partition(".")[0] in touched:
                    yield position
