"""Calls a student's function for `veclife learn`, which judges the replies.

../src/check/protocol.rs describes the jobs on stdin and the replies.
"""

from __future__ import annotations

import contextlib
import functools
import io
import statistics
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from meter import Meter

DTYPES = {"bool": bool, "u8": np.uint8, "i32": np.int32, "u32": np.uint32, "usize": np.intp}
MOST_PRINTED = 2000
MOST_VALUES = 200_000
# The name under which the student's code is compiled, so that its frames can be told apart.
STUDENT = "your file"


class BrokenFile(Exception):
    """The file failed before its function could be called. The cause says how."""


def read_value(text: str) -> Any:
    dtype, shape, *numbers = text.split()
    array = np.array([float(number) for number in numbers]).astype(DTYPES.get(dtype, float))
    if shape == "-":
        return array.item()
    return array.reshape([int(side) for side in shape.split(",")]).copy()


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
    def __init__(self, folder: Path, function: str) -> None:
        self.source = (folder / "answer.py").read_bytes()
        self.function = function
        self.loop = self.load((folder / "loop.py").read_text(encoding="utf-8"), {})

    def load(self, code: Any, names: dict[str, Any]) -> Callable[..., Any]:
        names["__name__"] = "answer"
        exec(code, names)
        function: Callable[..., Any] | None = names.get(self.function)
        if not callable(function):
            raise NameError(f"the file must define a function named {self.function}")
        return function

    @functools.cached_property
    def yours(self) -> Callable[..., Any]:
        try:
            return self.load(compile(self.source, STUDENT, "exec", dont_inherit=True), {})
        except BaseException as error:
            raise BrokenFile from error

    def do(self, task: str, given: list[Any]) -> list[str]:
        if task == "count":
            return self.count(given)
        if task == "time":
            return self.time(given)
        inputs = copies(given)
        returned = (self.loop if task == "loop" else self.yours)(*inputs)
        after = [
            "=" if np.array_equal(inputs[i], old) else write_value(inputs[i])
            for i, old in enumerate(given)
        ]
        return ["returned", write_value(returned), *after]

    def count(self, given: list[Any]) -> list[str]:
        meter = Meter(STUDENT)
        function = self.load(*meter.instrument(self.source))
        finished = meter.run(lambda: function(*given))
        return ["work", "whole" if finished else "part", *meter.rows()]

    def time(self, given: list[Any]) -> list[str]:
        """The median seconds of the loop and of the student's function, called in turn."""
        seconds: dict[Callable[..., Any], list[float]] = {self.loop: [], self.yours: []}
        deadline = time.perf_counter() + 0.05
        for turn in range(25):
            if turn >= 3 and time.perf_counter() > deadline:
                break
            for function, samples in seconds.items():
                inputs = copies(given)
                start = time.perf_counter()
                function(*inputs)
                samples.append(time.perf_counter() - start)
        return ["seconds", *(repr(statistics.median(samples)) for samples in seconds.values())]


def copies(given: list[Any]) -> list[Any]:
    return [value.copy() if isinstance(value, np.ndarray) else value for value in given]


def main() -> None:
    folder = Path(__file__).resolve().parent
    harness = Harness(folder, function=sys.argv[1])
    with open(folder / "replies", "w", encoding="utf-8", errors="replace") as replies:
        for number, job in enumerate(sys.stdin.read().splitlines()):
            task, *values = job.split("\t")
            printed = io.StringIO()
            with (
                contextlib.redirect_stdout(printed),
                contextlib.redirect_stderr(printed),
                warnings.catch_warnings(),
            ):
                try:
                    reply = "\t".join(harness.do(task, [read_value(text) for text in values]))
                except BaseException as error:
                    reply = write_error(error)
            print(f"\x1e{number}\n{printed.getvalue()[:MOST_PRINTED]}", flush=True)
            print(reply, file=replies, flush=True)
            if reply.startswith(("broken", "todo")):
                break


if __name__ == "__main__":
    main()
