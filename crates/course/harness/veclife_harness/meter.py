"""Counts the interpreter's work during one call, for each line of a user's file.

A tracer counts the lines that run, in that file and in the libraries that it calls. A loop inside
C code runs no lines, but it has to take the values out of an array. So every call in the file is
also watched, to see whether it walks over an array or makes one Python object for each value.

Each count comes with its streak: the most repeats in a row with no work on a whole array between.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from types import BuiltinFunctionType, FrameType
from typing import Any

import numpy as np

from .conversions import converting_lines, is_converter
from .functions import Function
from .loader import Script
from .rewriting import CALL, OPERAND, Watching, own_files, reporting, statements_of
from .tracing import Enough, runs_to_its_end

# A line that has run this often has shown enough.
ENOUGH = 20_000
# An array of this many values may be one point or one small matrix.
MOST_FOR_ONE_ITEM = 16
HARNESS = os.path.dirname(__file__)
# How often these run depends on the clock, or on what has run before.
MACHINERY = ("threading", "concurrent", "queue", "importlib", "_frozen_importlib", "numba", "llvm")
ARRAY_LIBRARIES = ("numpy", "pandas", "scipy")

# The user's line, the way of working, a function's name, and a place in the code.
Key = tuple[int, str, str, Hashable]


class Count:
    def __init__(self, is_conversion: bool) -> None:
        self.is_conversion = is_conversion
        self.times = self.streak = self.longest_streak = 0
        self.array_operations_before = -1


def is_whole_array(value: Any) -> bool:
    return hasattr(type(value), "__array__") and getattr(value, "size", 0) > MOST_FOR_ONE_ITEM


def package_of(function: Any) -> str:
    """A method that is written in C has no module, but its object's class has one."""
    owner = getattr(function, "__self__", function)
    module = getattr(function, "__module__", None) or type(owner).__module__
    return str(module).partition(".")[0]


class Meter:
    # A pool's threads may start before the count does, so they ask for the meter at every call.
    active: Meter | None = None

    def __init__(self, function: Function, scripts: list[Script]) -> None:
        self.path = function.script.path
        self.files = own_files(function, scripts)
        self.converting = converting_lines(statements_of(function.script))
        self.counts: dict[Key, Count] = {}
        self.array_operations = 0
        # The lists that were made from arrays, by their ids.
        self.unpacked: dict[int, Any] = {}

    @classmethod
    def follow_threads(cls) -> None:
        threading.settrace(lambda *event: cls.active.enter(*event) if cls.active else None)

    def run(self, call: Callable[[], object]) -> dict[str, Any]:
        sys.setrecursionlimit(max(4000, sys.getrecursionlimit()))
        hooks: dict[str, Any] = {CALL: self.call, OPERAND: self.operand}
        # An array that is printed for debugging must take the same work at every size.
        with reporting(self.files, Watching, hooks), np.printoptions(threshold=0, edgeitems=1):
            Meter.active = self
            try:
                is_whole = runs_to_its_end(call, self.enter)
            finally:
                Meter.active = None
        return {"is_whole": is_whole, "uses_arrays": self.array_operations > 0, "rows": self.rows()}

    def rows(self) -> list[dict[str, Any]]:
        rows: dict[tuple[int, str, str], dict[str, Any]] = {}
        for (line, way, name, _), count in list(self.counts.items()):
            empty = {"line": line, "way": way, "name": name, "times": 0, "streak": 0}
            row = rows.setdefault((line, way, name), empty)
            row["distinct"] = row["times"] = max(row["times"], count.times)
            if count.longest_streak >= row["streak"]:
                row |= {"streak": count.longest_streak, "is_conversion": count.is_conversion}
        return list(rows.values())

    def add(self, key: Key, is_conversion: bool, times: int = 1) -> None:
        count = self.counts.get(key) or self.counts.setdefault(key, Count(is_conversion))
        if count.array_operations_before != self.array_operations:
            count.array_operations_before, count.streak = self.array_operations, 0
        count.times += times
        count.streak += times
        count.longest_streak = max(count.longest_streak, count.streak)
        if count.times >= ENOUGH and Meter.active is self:
            raise Enough

    def enter(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code.co_filename == self.path:
            return self.step
        module = str(frame.f_globals.get("__name__"))
        if code.co_filename.startswith(HARNESS) or module.startswith(MACHINERY):
            return None
        line, name = self.origin(frame)
        is_conversion = module.startswith("pandas") or line in self.converting

        def step_in_library(frame: FrameType, event: str, arg: object) -> Any:
            if event == "line":
                self.add((line, "library", name, (id(code), frame.f_lineno)), is_conversion)
            return step_in_library

        return step_in_library if line else None

    def step(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "line":
            line = frame.f_lineno or 0
            self.add((line, "line", "", id(frame.f_code)), line in self.converting)
        return self.step

    def origin(self, frame: FrameType | None) -> tuple[int, str]:
        """The user's line that led to this frame, and the function that the line called."""
        name = ""
        while frame is not None and frame.f_code.co_filename != self.path:
            if str(frame.f_globals.get("__name__")).startswith(MACHINERY):
                return 0, ""
            if not frame.f_code.co_filename.startswith(HARNESS):
                name = frame.f_code.co_name
            frame = frame.f_back
        return (frame.f_lineno if frame else 0), name

    def operand(self, value: Any) -> Any:
        if is_whole_array(value):
            self.array_operations += 1
        return value

    def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        line, _ = self.origin(sys._getframe(1))
        name = str(getattr(function, "__name__", ""))
        given: list[Any] = [*arguments, *keywords.values(), getattr(function, "__self__", None)]
        is_own = getattr(getattr(function, "__code__", None), "co_filename", "") in self.files
        is_for_arrays = package_of(function) in ARRAY_LIBRARIES or hasattr(function, "py_func")
        if isinstance(function, np.vectorize):
            self.add((line, "vectorize", "", None), False, max(map(np.size, given)))
        elif not (is_own or is_for_arrays):
            key = (line, "walk", name, None)
            arguments = tuple(self.watched(value, key) for value in arguments)
        if name in ("map", "apply") and arguments and is_builtin(arguments[0]):
            arguments = (self.counted_calls(arguments[0], (line, "walk", name, 0)), *arguments[1:])
        result = function(*arguments, **keywords)
        if is_for_arrays and name != "item" and any(map(is_many, [*given, result])):
            self.array_operations += 1
        for value in arguments:
            self.note_objects(line, value, is_unpacked=False)
        self.note_objects(line, result, not is_own and any(map(is_whole_array, given)))
        return result.view(np.ndarray) if isinstance(result, Watched) else result

    def note_objects(self, line: int, value: Any, is_unpacked: bool) -> None:
        """`is_unpacked` says that the value was made from an array."""
        if isinstance(value, list | tuple | set | dict):
            objects = len(value)
            is_unpacked &= not isinstance(next(iter(value), None), np.ndarray)
        elif isinstance(value, np.ndarray) and value.dtype == object:
            objects = value.size
        else:
            return
        count = self.counts.setdefault((line, "objects", "", None), Count(is_conversion=True))
        count.times = max(count.times, objects)
        if is_unpacked and isinstance(value, list):
            self.unpacked[id(value)] = value
        count.longest_streak = max(count.longest_streak, objects if is_unpacked else 0)

    def counted_calls(self, function: Any, key: Key) -> Callable[..., Any]:
        def counted(*values: Any) -> Any:
            self.add(key, is_converter(function.__name__))
            return function(*values)

        return counted

    def watched(self, value: Any, key: Key) -> Any:
        """`value`, made to report each item that is taken from it."""
        name = key[2]

        def counted(items: Iterable[Any]) -> Iterator[Any]:
            for item in items:
                # With `map`, the function that gets the items decides.
                self.add(key, is_converter(name) or name == "map")
                # `sum` adds whole rows, but `zip` only hands them on.
                yield item if is_converter(name) else self.operand(item)

        if id(value) in self.unpacked and not (is_converter(name) or name in ("map", "print")):
            self.add(key, False, len(value))
        if isinstance(value, np.flatiter | np.nditer):
            return counted(value)
        if type(value) is np.ndarray:
            value = value.view(Watched)
            value.counted = counted
        return value


def is_builtin(function: Any) -> bool:
    return isinstance(function, BuiltinFunctionType) or any(
        function is kind for kind in (int, float, str)
    )


def is_many(value: Any) -> bool:
    return is_whole_array(value) or (isinstance(value, list) and len(value) > MOST_FOR_ONE_ITEM)


class Watched(np.ndarray):
    """An array for functions that know nothing of numpy. `sum` walks over it; `len` does not."""

    counted: Callable[[Iterable[Any]], Iterator[Any]] = iter

    def __iter__(self) -> Iterator[Any]:
        return self.counted(self.view(np.ndarray))

    def __reversed__(self) -> Iterator[Any]:
        return self.counted(self.view(np.ndarray)[::-1])
