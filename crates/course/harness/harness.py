"""Calls a student's function for the command, which judges the replies.

../src/check/protocol.rs describes the jobs on stdin and the replies.
"""

from __future__ import annotations

import contextlib
import inspect
import io
import os
import sys
import time
import traceback
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import numpy as np
from veclife_meter import Meter, profile
from veclife_samples import Sampler, Unusable
from veclife_values import FOLDER, copies, read_value, write_call

MOST_PRINTED = 2000
FLOOD = 20_000_000
# The name under which the student's code is compiled, so that its frames can be told apart.
STUDENT = "your file"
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


def write_error(error: BaseException) -> str:
    reply = "raised"
    if isinstance(error, BrokenFile):
        reply, error = "broken", error.__cause__ or error
    if isinstance(error, NotImplementedError):
        reply = "todo"
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == STUDENT]
    message = " ".join([str(error)[:MOST_PRINTED], *getattr(error, "__notes__", [])])
    if isinstance(error, SyntaxError) and error.filename == STUDENT:
        lines, message = [error.lineno or 0], error.msg
    kind = "" if isinstance(error, Unusable) else f"{type(error).__name__}: "
    text = f"{kind}{message}".removesuffix(": ")
    return "\t".join([reply, str(lines[-1] if lines else 0), *text.expandtabs().splitlines()])


class Harness:
    def __init__(self, function: str, form: str, path: str) -> None:
        """`form` puts the inputs into their tuples. A file with a `path` can import others."""
        self.function, self.form = function, form
        self.names = {"__file__": path} if path else {}
        sys.path[:0] = [os.path.dirname(path)] if path else []
        self.loaded: dict[str, Callable[..., Any]] = {}

    def load(self, code: Any, names: dict[str, Any]) -> Callable[..., Any]:
        # Some code, such as `dataclass`, looks its own module up.
        module = sys.modules["answer"] = ModuleType("answer")
        vars(module).update(self.names | names)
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

    def do(self, task: str, names: list[str], fields: list[str]) -> Iterator[list[str]]:
        functions = [self.named(name) for name in names]
        if task in ("samples", "sample", "make"):
            yield from self.sample(task, functions[0], *map(int, fields))
            return
        given = tuple(map(read_value, fields))
        if self.form:
            given = eval(self.form, {f"veclife_{i}": value for i, value in enumerate(given)})
        if task == "count":
            yield self.count(given)
        elif task == "profile":
            yield ["lines", *profile(STUDENT, lambda: functions[0](*given))]
        elif task == "cost":
            yield costs(functions, given)
        else:
            inputs = copies(given)
            yield write_call(given, functions[0](*inputs), inputs)

    def sample(self, task: str, loop: Callable[..., Any], n: int = 0) -> Iterator[list[str]]:
        inputs = vars(sys.modules["answer"]).get("inputs")
        if not callable(inputs):
            yield ["no-inputs", *inspect.signature(loop).parameters]
            return
        sampler = Sampler(loop, inputs)
        try:
            if task == "samples":
                yield from sampler.small_sizes()
            else:
                yield sampler.make(n, seed=n)
            if task == "sample":
                yield sampler.call()
            if task != "make":
                yield costs([loop], sampler.given)
        except Exception as error:
            error.add_note(f"(This was with n = {sampler.n}.)")
            raise

    def count(self, given: Any) -> list[str]:
        meter = Meter(STUDENT)
        # numba cannot compile the watched calls. Its own loops are not Python's, so they pass.
        if "numba" in sys.modules:
            function = self.named("answer")
        else:
            function = self.load(*meter.instrument((FOLDER / "answer.py").read_bytes()))
        finished = meter.run(lambda: function(*given))
        return ["work", "whole" if finished else "part", *meter.rows()]


def costs(functions: list[Callable[..., Any]], given: Any) -> list[str]:
    # Times come first, so that what a first call imports or compiles is not counted as memory.
    times = least_seconds(functions, given)
    peaks = [peak_bytes(function, given) for function in functions]
    return ["costs", *(f"{time!r} {peak}" for time, peak in zip(times, peaks, strict=True))]


def peak_bytes(function: Callable[..., Any], given: Any) -> int:
    inputs = copies(given)
    tracemalloc.start()
    try:
        function(*inputs)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def least_seconds(functions: list[Callable[..., Any]], given: Any) -> list[float]:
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


def main() -> None:
    harness = Harness(*sys.argv[1:4])
    if sys.argv[4] == "strict":
        warnings.simplefilter("error", RuntimeWarning)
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
                    for reply in harness.do(task, names.split(","), values):
                        print(*reply, sep="\t", file=replies, flush=True)
                    failure = ""
                except BaseException as error:
                    failure = write_error(error)
            print(f"\x1e{number}\n{printed.getvalue()[:MOST_PRINTED]}", flush=True)
            if failure:
                print(failure, file=replies, flush=True)
            if failure.startswith(("broken", "todo")):
                break


if __name__ == "__main__":
    main()
