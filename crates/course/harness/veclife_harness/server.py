"""Does the command's jobs one after another, and replies to each."""

from __future__ import annotations

import contextlib
import gc
import io
import linecache
import os
import sys
import traceback
import warnings
from typing import Any

import numpy as np

from . import silence
from .arguments import Unusable
from .channel import Channel
from .functions import NoInputs
from .jobs import Job
from .library import Library
from .loader import Missing
from .meter import Meter

MOST_PRINTED = 2000
FLOOD = 20_000_000


class Printed(io.StringIO):
    """Keeps the start of what the user's code prints."""

    total = 0

    def write(self, text: str) -> int:
        if self.total < MOST_PRINTED:
            super().write(text)
        self.total += len(text)
        # The command stops a program that floods its real output.
        while self.total > FLOOD:
            os.write(2, b"\n" * 100_000)
        return len(text)


class CompilerWatch:
    """Tells the command when numba compiles, which must not count as the time of a call."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.is_watching = False
        self.depth = 0

    def start_if_numba_is_loaded(self) -> None:
        events = sys.modules.get("numba.core.event")
        if events and not self.is_watching:
            self.is_watching = True
            hooks = {"on_start": lambda *_: self.note(1), "on_end": lambda *_: self.note(-1)}
            events.register("numba:compile", type("Listener", (events.Listener,), hooks)())

    def note(self, change: int) -> None:
        self.depth += change
        self.channel.send({"is_compiling": self.depth > 0})


def describe(error: BaseException, job: Job) -> dict[str, Any]:
    if isinstance(error, NoInputs):
        return {"failure": "no-inputs", "parameters": error.args}
    path = job.library.entries[job.fields["who"]]["path"]
    raised, script = error, job.library.scripts.get(path)
    error = script.cause(raised) if script else raised
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    message = " ".join([str(error)[:MOST_PRINTED], *getattr(error, "__notes__", [])])
    if isinstance(error, SyntaxError) and error.filename == path:
        lines, message = [error.lineno or 0], error.msg
    if not isinstance(error, Unusable | Missing):
        message = f"{type(error).__name__}: {message}".removesuffix(": ")
    is_from_loading = job.fields["task"] == "load" or isinstance(error, SyntaxError)
    is_from_loading |= error is not raised
    if isinstance(error, NotImplementedError):
        failure = "todo"
    elif isinstance(error, Missing):
        failure = "missing"
    else:
        failure = "broken" if is_from_loading else "raised"
    line = lines[-1] if lines else 0
    return {"failure": failure, "line": line or None, "message": message.expandtabs()}


def format_warning(message: Any, kind: type, path: str, line: int, *_: Any) -> str:
    return f"{kind.__name__}: {message}\n  {linecache.getline(path, line).strip()}\n"


def main() -> None:
    channel = Channel()
    channel.send({"is_ready": True})
    setup, sources = channel.receive() or sys.exit()
    compiler = CompilerWatch(channel)
    library = Library(setup, sources, compiler.start_if_numba_is_loaded)
    vars(warnings)["formatwarning"] = format_warning
    if setup["warnings_fail"]:
        warnings.simplefilter("error", RuntimeWarning)
    if setup["silencing_fails"]:
        silence.forbid()
    Meter.follow_threads()
    # After this glibc keeps freed memory, so that no time depends on what ran before.
    np.empty(30 << 20, np.uint8)
    # The search for the user's functions then has few objects to look at.
    gc.freeze()
    while request := channel.receive():
        job, printed = Job(library, *request), Printed()
        compiler.start_if_numba_is_loaded()
        # A file's own filters for warnings stay, but each call warns afresh.
        afresh = (
            contextlib.nullcontext() if job.fields["task"] == "load" else warnings.catch_warnings()
        )
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed), afresh:
            try:
                reply = job.do()
            except BaseException as error:
                reply = describe(error, job)
        channel.send(reply | {"printed": printed.getvalue()[:MOST_PRINTED]}, job.writer.numbers)
