"""Times `import veclife`, a check in a cell, and the use of a port. Use a release wheel.

All that is compared takes turns, and each figure is a median.
"""

import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import veclife

ROUNDS = 31
CALLS = 5000
# These do no work, so all of their time is the cost of the call.
PORT = """
use ndarray::prelude::*;
fn number(k: f64) -> f64 { k }
fn view(x: ArrayView2<f64>) -> usize { x.len() }
fn in_place(x: ArrayViewMut2<f64>, y: ArrayView2<f64>, k: f64) {}
fn new_array(x: ArrayView2<f64>) -> Array2<f64> { Array2::zeros((1, 1)) }
"""


def seconds_in_new_python(setup: str, statement: str) -> float:
    program = f"{setup}\nimport time\nstart = time.perf_counter()\n{statement}\n"
    program += "print(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


def seconds_per_call(function: Callable[..., object], *arguments: object) -> float:
    return timeit.timeit(partial(function, *arguments), number=CALLS) / CALLS


def report(ways: dict[str, Callable[[], float]], unit: str, per_second: float) -> None:
    rounds = [{name: way() for name, way in ways.items()} for _ in range(ROUNDS)]
    for name in ways:
        median = statistics.median(times[name] for times in rounds)
        print(f"{name:52} {median * per_second:6.1f} {unit}")


def clamp(x: np.ndarray, low: float, high: float) -> np.ndarray:
    return np.asarray(np.clip(x, low, high))


def softmax(x: np.ndarray) -> np.ndarray:
    powers = np.exp(x - x.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def seconds_per_check(function: Callable[..., object]) -> float:
    start = timeit.default_timer()
    veclife.learn.check(function.__name__, function).assert_ok()
    return timeit.default_timer() - start


def main(file: Path) -> None:
    file.write_text(PORT)
    number, view, in_place, new_array = (
        veclife.rust(file, name) for name in ("number", "view", "in_place", "new_array")
    )
    load = f"veclife.rust({str(file)!r}, 'view')"
    in_new_python = {
        "import veclife, after numpy (at most 30 ms)": ("import numpy", "import veclife"),
        "load a cached port (at most 300 ms)": ("import veclife", load),
    }
    ways: dict[str, Callable[[], float]] = {
        name: partial(seconds_in_new_python, *code) for name, code in in_new_python.items()
    }
    for answer in (clamp, softmax):
        ways[f"check {answer.__name__} (at most 1500 ms)"] = partial(seconds_per_check, answer)
    report(ways, "ms", 1e3)

    x, y = np.ones((2, 1000, 1000))
    print("One call (at most 5 microseconds):")
    ways = {
        "a number": partial(seconds_per_call, number, 1.0),
        "a view": partial(seconds_per_call, view, x),
        "two views, one of them written, and a number": partial(
            seconds_per_call, in_place, x, y, 1.0
        ),
        "the same, on the odd and even columns of one array": partial(
            seconds_per_call, in_place, x[:, ::2], x[:, 1::2], 1.0
        ),
        "a view, and a new array as the result": partial(seconds_per_call, new_array, x),
    }
    report(ways, "us", 1e6)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "port.rs"))
