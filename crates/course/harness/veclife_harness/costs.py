"""The time and the memory of a call, and where its time goes."""

from __future__ import annotations

import os
import time
import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Callable
from types import FrameType
from typing import Any

from .tracing import runs_to_its_end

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


def profile(path: str, call: Call) -> dict[str, Any]:
    """How often each line of a file runs, and its seconds, with those of the libraries it calls."""
    turns: Counter[int] = Counter()
    seconds: defaultdict[tuple[int, ...], float] = defaultdict(float)
    # The line that runs, after those that have called it.
    stack: tuple[int, ...] = ()
    since = 0.0

    def step(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal stack, since
        if frame.f_code.co_filename != path:
            return None
        seconds[stack] += time.perf_counter() - since
        if event == "call":
            stack += (frame.f_lineno,)
        elif event == "line":
            stack = (*stack[:-1], frame.f_lineno)
            turns[frame.f_lineno] += 1
        elif event == "return":
            stack = stack[:-1]
        since = time.perf_counter()
        return step

    runs_to_its_end(call, step)
    seconds.pop((), None)
    own: defaultdict[int, float] = defaultdict(float)
    for lines, spent in seconds.items():
        own[lines[-1]] += spent
    return {
        "lines": [{"number": line, "turns": n, "seconds": own[line]} for line, n in turns.items()],
        "stacks": list(seconds.items()),
    }
