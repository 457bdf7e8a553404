"""Counts the interpreter's work during one call, for each line of a student's file.

A tracer counts the lines that run, in that file and in the libraries that it calls. A loop inside
C code runs no lines, but it has to take the values out of an array. So every call in the file is
also watched, to see whether it walks over an array or makes one Python object for each value.
"""

from __future__ import annotations

import ast
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from types import CodeType, FrameType
from typing import Any

import numpy as np

# A line that has run this often has shown enough.
ENOUGH = 20_000
HOOK = "__watched_call__"


class Enough(BaseException):
    """Ends the call. It is no `Exception`, so that the student's code does not catch it."""


class WatchCalls(ast.NodeTransformer):
    """Turns `f(x)` into `HOOK(f, x)`."""

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        # These look at the frame that calls them.
        if getattr(node.func, "id", None) not in ("super", "locals", "globals", "eval", "exec"):
            node.args.insert(0, node.func)
            node.func = ast.copy_location(ast.Name(HOOK, ast.Load()), node.func)
        return node


class Meter:
    def __init__(self, filename: str) -> None:
        self.filename = filename
        # The keys are the student's line, the way of working, a function's name, and a place.
        self.counts: Counter[tuple[int, str, str, Hashable]] = Counter()

    def instrument(self, source: bytes) -> tuple[CodeType, dict[str, Any]]:
        """The file's code with its calls watched, and the global names that it then needs."""
        tree = WatchCalls().visit(ast.parse(source))
        return compile(tree, self.filename, "exec", dont_inherit=True), {HOOK: self.call}

    def run(self, work: Callable[[], object]) -> bool:
        """Counts what `work` does, and says whether it ran to its end."""
        self.counts.clear()
        sys.setrecursionlimit(4000)
        # An array that is printed for debugging must take the same work at every size.
        with np.printoptions(threshold=0, edgeitems=1):
            sys.settrace(self.enter)
            try:
                work()
            except (Enough, Exception):
                return False
            finally:
                sys.settrace(None)
        return True

    def rows(self) -> list[str]:
        most: Counter[tuple[int, str, str]] = Counter()
        for (line, way, name, _), times in self.counts.items():
            most[line, way, name] = max(most[line, way, name], times)
        return [f"{line} {way} {n} {n} {name}" for (line, way, name), n in most.items()]

    def add(self, key: tuple[int, str, str, Hashable], times: int = 1) -> None:
        self.counts[key] += times
        if self.counts[key] >= ENOUGH:
            raise Enough

    def enter(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code.co_filename == self.filename:
            return self.step
        if code.co_filename == __file__:
            return None
        line, name = self.origin(frame)

        def step_in_library(frame: FrameType, event: str, arg: object) -> Any:
            if event == "line":
                self.add((line, "library", name, (id(code), frame.f_lineno)))
            return step_in_library

        return step_in_library if line else None

    def step(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "line":
            self.add((frame.f_lineno or 0, "line", "", id(frame.f_code)))
        return self.step

    def origin(self, frame: FrameType | None) -> tuple[int, str]:
        """The student's line that led to this frame, and the function that the line called."""
        name = ""
        while frame is not None and frame.f_code.co_filename != self.filename:
            if frame.f_code.co_filename != __file__:
                name = frame.f_code.co_name
            frame = frame.f_back
        return (frame.f_lineno if frame else 0), name

    def call(self, function: Any, /, *args: Any, **keywords: Any) -> Any:
        line = sys._getframe(1).f_lineno
        name = str(getattr(function, "__name__", ""))
        package = str(getattr(function, "__module__", None)).partition(".")[0]
        if isinstance(function, np.vectorize):
            self.add((line, "vectorize", "", None), max(map(np.size, [*args, *keywords.values()])))
        elif package not in ("numpy", "answer", "None"):
            args = tuple(self.watched(value, (line, "walk", name, None)) for value in args)
        result = function(*args, **keywords)
        for value in (*args, result):
            if isinstance(value, (list, tuple, set, dict)):
                self.note_objects(line, len(value))
            elif isinstance(value, np.ndarray) and value.dtype == object:
                self.note_objects(line, value.size)
        return result.view(np.ndarray) if isinstance(result, Watched) else result

    def note_objects(self, line: int, count: int) -> None:
        key = (line, "objects", "", None)
        self.counts[key] = max(self.counts[key], count)

    def watched(self, value: Any, key: tuple[int, str, str, Hashable]) -> Any:
        """`value`, made to report each item that is taken from it."""

        def counted(items: Iterable[Any]) -> Iterator[Any]:
            for item in items:
                self.add(key)
                yield item

        if isinstance(value, (np.flatiter, np.nditer)):
            return counted(value)
        if type(value) is np.ndarray:
            value = value.view(Watched)
            value.counted = counted
        return value


def profile(filename: str, work: Callable[[], object]) -> list[str]:
    """How often each line of a file runs, and its seconds, with those of the libraries it calls."""
    turns: Counter[int] = Counter()
    seconds: dict[int, float] = {}
    line, since = 0, 0.0

    def step(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal line, since
        if frame.f_code.co_filename != filename:
            return None
        seconds[line] = seconds.get(line, 0) + time.perf_counter() - since
        caller = frame.f_back
        if event == "line":
            line = frame.f_lineno
            turns[line] += 1
        elif event == "return" and caller and caller.f_code.co_filename == filename:
            line = caller.f_lineno
        since = time.perf_counter()
        return step

    sys.settrace(step)
    try:
        work()
    finally:
        sys.settrace(None)
    return [f"{line} {times} {seconds[line]!r}" for line, times in turns.items()]


class Watched(np.ndarray):
    """An array for functions that know nothing of numpy. `sum` walks over it; `len` does not."""

    counted: Callable[[Iterable[Any]], Iterator[Any]] = iter

    def __iter__(self) -> Iterator[Any]:
        return self.counted(self.view(np.ndarray))

    def __reversed__(self) -> Iterator[Any]:
        return self.counted(self.view(np.ndarray)[::-1])
