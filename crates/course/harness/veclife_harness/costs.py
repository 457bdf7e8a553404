"""The time and the memory of a call, and where its time goes."""

from __future__ import annotations

import os
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from types import FrameType
from typing import Any

# The CPU's clock stands still while other programs run. On Windows it is too coarse.
clock = time.perf_counter if os.name == "nt" else time.process_time

MOST_CALLS = 15
# A function is called again until it has had this long. The first calls may be slow ones.
SECONDS_FOR_THREE_CALLS = 0.02
SECONDS_FOR_MORE = 0.002

Call = Callable[[], object]


def measure(prepare: Callable[[], Call]) -> dict[str, float]:
    """Memory comes first, so that no timed call has to wait for new pages from the system.

    The function has been called before, so what it imports or compiles is not counted.
    """
    return {"bytes": peak_bytes(prepare()), "seconds": usual_seconds(prepare)}


def usual_seconds(prepare: Callable[[], Call]) -> float:
    """The lower quartile, as in harness.rs."""
    times: list[float] = []
    for turn in range(MOST_CALLS):
        if sum(times) >= (SECONDS_FOR_THREE_CALLS if turn < 3 else SECONDS_FOR_MORE):
            break
        call = prepare()
        start = clock()
        call()
        times.append(clock() - start)
    return sorted(times)[len(times) // 4]


def peak_bytes(call: Call) -> int:
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def profile(path: str, call: Call) -> list[dict[str, float]]:
    """How often each line of a file runs, and its seconds, with those of the libraries it calls."""
    turns: Counter[int] = Counter()
    seconds: dict[int, float] = {}
    line, since = 0, 0.0

    def step(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal line, since
        if frame.f_code.co_filename != path:
            return None
        seconds[line] = seconds.get(line, 0) + time.perf_counter() - since
        caller = frame.f_back
        if event == "line":
            line = frame.f_lineno
            turns[line] += 1
        elif event == "return" and caller and caller.f_code.co_filename == path:
            line = caller.f_lineno
        since = time.perf_counter()
        return step

    sys.settrace(step)
    try:
        call()
    finally:
        sys.settrace(None)
    return [{"number": line, "turns": n, "seconds": seconds[line]} for line, n in turns.items()]
