"""Calls a student's function for `veclife learn`, which judges the replies.

../src/check/protocol.rs describes the jobs on stdin and the replies.
"""

from __future__ import annotations

import contextlib
import io
import math
import os
import sys
import time
import traceback
import tracemalloc
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from meter import Meter

DTYPES = {"bool": bool, "u8": np.uint8, "i32": np.int32, "u32": np.uint32, "usize": np.intp}
MOST_PRINTED = 2000
FLOOD = 20_000_000
MOST_VALUES = 200_000
# The name under which the student's code is compiled, so that its frames can be told apart.
STUDENT = "your file"
FOLDER = Path(__file__).resolve().parent
# The CPU's clock stands still while other programs run. On Windows it is too coarse.
clock = time.perf_counter if os.name == "nt" else time.process_time


class BrokenFile(Exception):
    """The file failed before its function could be called. The cause says how."""


class Printed(io.StringIO):
    """Keeps the start of what the student's code prints."""

    total = 0

    def write(self, text: str) -> int:
        if self.total < MOST_PRINTED:
            super().write(text)
        self.total += len(text)
        # The command stops a program that floods its real output.
        while self.total > FLOOD:
            os.write(1, b"\x1e\n" * 10_000)
        return len(text)


def read_value(text: str) -> Any:
    dtype, shape, *words = text.split()
    sides = [int(side) for side in shape.split(",") if side != "-"]
    if words and words[0].startswith("@"):
        numbers = np.fromfile(FOLDER / "numbers", "<f8", math.prod(sides), offset=int(words[0][1:]))
    else:
        numbers = np.array([float(word) for word in words])
    array = numbers.reshape(sides).astype(DTYPES.get(dtype, float))
    return array if sides else array.item()


def write_value(value: Any) -> str:
    try:
        array = np.asarray(value)
        if array.dtype == object:
            array = np.array(array.tolist())
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "biuf":
        kind = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else None
        return f"other {'None' if value is None else kind or 'a ' + type(value).__name__}"
    if array.size > MOST_VALUES:
        return f"other a huge array of shape {array.shape}"
    shape = ",".join(map(str, array.shape)) or "-"
    return " ".join([array.dtype.name, shape, *map(repr, array.astype(float).ravel().tolist())])


def write_error(error: BaseException) -> str:
    reply = "raised"
    if isinstance(error, BrokenFile):
        reply, error = "broken", error.__cause__ or error
    if isinstance(error, NotImplementedError):
        reply = "todo"
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == STUDENT]
    message = str(error)[:MOST_PRINTED]
    if isinstance(error, SyntaxError) and error.filename == STUDENT:
        lines, message = [error.lineno or 0], error.msg
    text = f"{type(error).__name__}: {message}".removesuffix(": ")
    return "\t".join([reply, str(lines[-1] if lines else 0), *text.expandtabs().splitlines()])


class Harness:
    def __init__(self, function: str) -> None:
        self.function = function
        self.loaded: dict[str, Callable[..., Any]] = {}

    def load(self, code: Any, names: dict[str, Any]) -> Callable[..., Any]:
        # Some code, such as `dataclass`, looks its own module up.
        module = sys.modules["answer"] = ModuleType("answer")
        vars(module).update(names)
        exec(code, vars(module))
        function: Callable[..., Any] | None = vars(module).get(self.function)
        if not callable(function):
            raise NameError(f"the file must define a function named {self.function}")
        return function

    def named(self, name: str) -> Callable[..., Any]:
        if name not in self.loaded:
            source = (FOLDER / f"{name}.py").read_bytes()
            try:
                code = compile(source, STUDENT if name == "answer" else name, "exec", 0, True)
                self.loaded[name] = self.load(code, {})
            except BaseException as error:
                raise BrokenFile from error
        return self.loaded[name]

    def do(self, task: str, names: list[str], given: list[Any]) -> list[str]:
        functions = [self.named(name) for name in names]
        if task == "count":
            return self.count(given)
        if task == "cost":
            peaks = [peak_bytes(function, given) for function in functions]
            times = least_seconds(functions, given)
            return ["costs", *(f"{t!r} {peak}" for t, peak in zip(times, peaks, strict=True))]
        inputs = copies(given)
        returned = functions[0](*inputs)
        after = [
            "=" if np.array_equal(inputs[i], old) else write_value(inputs[i])
            for i, old in enumerate(given)
        ]
        return ["returned", write_value(returned), *after]

    def count(self, given: list[Any]) -> list[str]:
        meter = Meter(STUDENT)
        function = self.load(*meter.instrument((FOLDER / "answer.py").read_bytes()))
        finished = meter.run(lambda: function(*given))
        return ["work", "whole" if finished else "part", *meter.rows()]


def peak_bytes(function: Callable[..., Any], given: list[Any]) -> int:
    inputs = copies(given)
    tracemalloc.start()
    try:
        function(*inputs)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def least_seconds(functions: list[Callable[..., Any]], given: list[Any]) -> list[float]:
    """Calls the functions in turn. Noise only adds time, so the least of each one's counts."""
    samples: list[list[float]] = [[] for _ in functions]
    for turn in range(15):
        for function, times in zip(functions, samples, strict=True):
            if sum(times) < (0.02 if turn < 3 else 0.005):
                inputs = copies(given)
                start = clock()
                function(*inputs)
                times.append(clock() - start)
    return [min(times) for times in samples]


def copies(given: list[Any]) -> list[Any]:
    return [value.copy() if isinstance(value, np.ndarray) else value for value in given]


def main() -> None:
    harness = Harness(function=sys.argv[1])
    # After this glibc keeps freed memory, so that no time depends on what ran before.
    np.empty(30 << 20, np.uint8)
    with open(FOLDER / "replies", "w", encoding="utf-8", errors="replace") as replies:
        for number, job in enumerate(sys.stdin.read().splitlines()):
            task, names, *values = job.split("\t")
            printed = Printed()
            with (
                contextlib.redirect_stdout(printed),
                contextlib.redirect_stderr(printed),
                warnings.catch_warnings(),
            ):
                try:
                    given = [read_value(text) for text in values]
                    reply = "\t".join(harness.do(task, names.split(","), given))
                except BaseException as error:
                    reply = write_error(error)
            print(f"\x1e{number}\n{printed.getvalue()[:MOST_PRINTED]}", flush=True)
            print(reply, file=replies, flush=True)
            if reply.startswith(("broken", "todo")):
                break


if __name__ == "__main__":
    main()
