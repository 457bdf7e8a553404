"""Loads a function from a script or a notebook: its last definition, and what that needs."""

from __future__ import annotations
import __future__

import ast
import contextlib
import linecache
import sys
from collections.abc import Callable, Sequence
from types import FrameType, ModuleType
from typing import Any

from . import names
from .effects import Statement
from .needs import Needs
from .statements import Broken, split

# A statement that may not be needed at all is stopped after this many of the file's lines.
MOST_LINES_FOR_A_GUESS = 200_000


class Missing(Exception):
    """The file has no such function."""


class RanTooLong(BaseException):
    """It is no `Exception`, so that the user's code does not catch it."""


class Script:
    def __init__(self, source: bytes, path: str, cell_starts: Sequence[int], name: str) -> None:
        """`name` is the name of its module."""
        self.path = path
        cells = enumerate(split(source, path, cell_starts))
        self.statements = [Statement(piece, cell) for cell, pieces in cells for piece in pieces]
        self.needs = Needs(self.statements)
        # Some code, such as `dataclass`, looks its own module up.
        self.module = sys.modules[name] = ModuleType(name)
        self.names = vars(self.module)
        self.names["__file__"] = path
        if cell_starts:
            # IPython gives every cell this name.
            self.names["display"] = print
        # Whether every change to a name counts, as it does after "Run All".
        self.runs_to_the_end = False
        self.has_run: set[int] = set()
        self.needed = set(range(len(self.statements)))
        # Why each of these names has no value.
        self.failures: dict[str, BaseException] = {}
        self.before_each_statement: Callable[[], None] = lambda: None
        lines = source.decode(errors="replace").splitlines(keepends=True)
        linecache.cache[path] = len(source), None, lines, path
        self.flags = 0
        for node in self.tree().body:
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                for feature in node.names:
                    self.flags |= getattr(__future__, feature.name).compiler_flag

    def tree(self) -> ast.Module:
        """All that is Python in the file."""
        return ast.Module([node for statement in self.statements for node in statement.nodes], [])

    def defines(self, name: str) -> bool:
        return any(name in statement.binds for statement in self.statements)

    def load(self, wanted: set[str]) -> None:
        """Runs what those names need."""
        needed = self.needs.of_names(wanted, self.runs_to_the_end)
        self.needed = self.has_run | needed.keys()
        for position, is_sure in sorted(needed.items()):
            if position not in self.has_run:
                self.has_run.add(position)
                self.before_each_statement()
                (self.try_to_run if is_sure else self.run_as_a_guess)(self.statements[position])

    def try_to_run(self, statement: Statement) -> None:
        """If it fails, its names have no value. That is an error only once one of them is used."""
        try:
            self.run(statement)
        except BaseException as error:
            # A table that was left half filled must not pass for a whole one.
            tables = {name for name in statement.writes_into if self.is_a_table(name)}
            for name in statement.binds | tables:
                self.failures[name] = self.cause(error)
                if (name in tables and not self.runs_to_the_end) or statement.replaces(name):
                    self.names.pop(name, None)

    def run_as_a_guess(self, statement: Statement) -> None:
        """It may be scratch work, so it must not fail, run for ever or spoil a function."""
        code = {name: self.names[name] for name in statement.binds if self.is_code(name)}
        sys.settrace(stop_after(MOST_LINES_FOR_A_GUESS, self.path))
        try:
            with contextlib.suppress(BaseException):
                self.run(statement)
        finally:
            sys.settrace(None)
        self.names |= {name: value for name, value in code.items() if not self.is_code(name)}

    def is_a_table(self, name: str) -> bool:
        """Nothing depends on a log that is only written to, as in `times[name] = seconds`."""
        needed = (node for position in self.needed for node in self.statements[position].nodes)
        return not self.is_code(name) and names.is_looked_into(name, needed)

    def is_code(self, name: str) -> bool:
        value = self.names.get(name)
        return callable(value) or isinstance(value, ModuleType)

    def run(self, statement: Statement) -> None:
        if isinstance(statement.piece, Broken):
            raise statement.piece.error
        module = ast.Module(statement.nodes, [])
        exec(compile(module, self.path, "exec", self.flags, dont_inherit=True), self.names)

    def cause(self, error: BaseException) -> BaseException:
        """For a name that has no value, the error of the statement that should have set it."""
        if isinstance(error, NameError) and error.name in self.failures:
            return self.failures[error.name]
        return error

    def value(self, name: str) -> Any:
        """The value of a name that has been loaded."""
        if name in self.names:
            return self.names[name]
        if name in self.failures:
            raise self.failures[name]
        for statement in self.statements:
            # The name may be in a line that is too broken to show what it defines.
            if isinstance(statement.piece, Broken) and f"def {name}(" in statement.piece.text:
                raise statement.piece.error
        raise Missing(f"the file must define a function named {name}")


def stop_after(lines: int, path: str) -> Callable[[FrameType, str, object], Any]:
    def trace(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal lines
        if frame.f_code.co_filename != path:
            return None
        lines -= 1
        if lines < 0:
            raise RanTooLong
        return trace

    return trace
