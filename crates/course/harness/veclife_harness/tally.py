"""Counts all the work of one call of a loop, and notes the lines that it reaches.

The count decides how large the inputs get, so it never looks at a clock.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

from . import names
from .functions import Function
from .rewriting import CALL, OPERAND, Watching, own_files, reporting
from .tracing import Enough, Tracer, runs_to_its_end

# numpy handles about this many values while Python takes one step.
VALUES_PER_STEP = 100


class Tally:
    def __init__(self, function: Function, most_steps: int) -> None:
        self.function, self.most_steps = function, most_steps
        self.steps = self.values = 0
        self.reached: set[int] = set()
        self.calls_compiled_code = hasattr(function.target, "py_func")

    def run(self, call: Callable[[], object]) -> dict[str, Any]:
        hooks: dict[str, Any] = {CALL: self.call, OPERAND: self.operand}
        with reporting(own_files(self.function, []), Watching, hooks):
            is_whole = runs_to_its_end(call, self.tracer())
        return {
            "steps": self.steps + self.values // VALUES_PER_STEP,
            "calls_compiled_code": self.calls_compiled_code,
            "branches": self.branches() if is_whole else None,
        }

    def tracer(self) -> Tracer:
        path, note_line = self.function.script.path, self.reached.add

        def enter(frame: FrameType, event: str, arg: object) -> Any:
            self.steps += 1
            return step if frame.f_code.co_filename == path else None

        def step(frame: FrameType, event: str, arg: object) -> Any:
            self.steps += 1
            note_line(frame.f_lineno)
            if self.steps > self.most_steps:
                raise Enough
            return step

        return enter

    def operand(self, value: Any) -> Any:
        if type(value) is np.ndarray:
            self.values += value.size
        return value

    def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        result = function(*arguments, **keywords)
        if function is not len:
            self.calls_compiled_code |= hasattr(function, "py_func")
            for value in (*arguments, getattr(function, "__self__", None), result):
                if type(value) is np.ndarray:
                    self.values += value.size
        return result

    def branches(self) -> list[tuple[int, bool]]:
        """The first line of each branch that this call came to, and whether it was taken."""
        branches = []
        waiting = [node for node in ast.walk(self.function.script.tree()) if self.has_run(node)]
        for node in waiting:
            if isinstance(node, ast.If | ast.For | ast.While | ast.Try | ast.Match):
                handlers = [*getattr(node, "handlers", []), *getattr(node, "cases", [])]
                blocks = [getattr(node, "body", []), getattr(node, "orelse", [])]
                blocks += [handler.body for handler in handlers]
                branches += [(block[0].lineno, self.has_run(block[0])) for block in blocks if block]
        return branches

    def has_run(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.stmt) or isinstance(node, names.Definition):
            return False
        return not self.reached.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1))
