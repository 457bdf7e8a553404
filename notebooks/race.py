"""Times Python, numpy, numba, Golly and every rung of veclife on one field, and draws the chart.

    .venv/bin/python notebooks/race.py --chart docs/img/race.png
    .venv/bin/python notebooks/race.py --only numba,fused --size 4096x4096

The contenders take turns, so that a noisy moment hits them all, and each figure is a median.
All but Golly run in this process, from a numpy array to a numpy array, and every answer is checked.
numba takes part if it is installed, and Golly if `bgolly` is on the PATH.
"""

import argparse
import importlib
import importlib.util
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import veclife

import command
import life
from figures import speed_chart
from life import Cells

# Runs k generations. It gives the final field, or only the population if it has no more.
Runner = Callable[[int], Cells | int]
# The short names that choose a contender, and the names in the table and the chart.
TITLES = {
    "python": "Python loop",
    "numpy": "numpy, the walkthrough",
    "tuned": "numpy, tuned",
    "numba": "numba",
    "golly": "Golly",
} | {method: f"veclife {method}" for method in veclife.METHODS}
# These are slow, so they stop after about this many cell updates.
ENOUGH = {"python": 500_000, "loops": 40_000_000, "in-place": 40_000_000}


def tuned_numpy(field: Cells, k: int) -> Cells:
    """numpy at its best: flat contiguous views, shared column sums, and no temporaries."""
    padded = life.pad(field)
    row, cells = padded.shape[1], padded.reshape(-1)
    alive = cells[row + 1 : -row - 1]
    columns, n = np.empty_like(cells[row:-row]), np.empty_like(alive)
    for _ in range(k):
        np.add(cells[: -2 * row], cells[2 * row :], out=columns)
        np.copyto(n, columns[1:-1])
        columns += cells[row:-row]
        n += columns[:-2]
        n += columns[2:]
        n |= alive
        np.equal(n, 3, out=alive.view(np.bool_))
        padded[:, 0] = padded[:, -1] = 0
    return padded[1:-1, 1:-1]


def _step_by_rows(old: Cells, new: Cells) -> None:
    # Without the two casts to uint8, numba's code is about five times slower.
    for r in range(1, old.shape[0] - 1):
        up, mid, down, out = old[r - 1], old[r], old[r + 1], new[r]
        for c in range(old.shape[1] - 2):
            above, below = up[c] + up[c + 1] + up[c + 2], down[c] + down[c + 1] + down[c + 2]
            n = np.uint8(above + mid[c] + mid[c + 2] + below)
            out[c + 1] = np.uint8(n | mid[c + 1]) == np.uint8(3)


@cache
def _compiled_step() -> Any:
    return importlib.import_module("numba").njit(_step_by_rows)


def numba_loop(field: Cells, k: int) -> Cells:
    """The double loop over row views, which numba compiles for this very CPU."""
    step, old, new = _compiled_step(), life.pad(field), life.pad(field)
    for _ in range(k):
        step(old, new)
        old, new = new, old
    return old[1:-1, 1:-1]


def golly(pattern: Path, k: int) -> int:
    """The whole process is timed, because `bgolly` has no timer of its own."""
    printed = subprocess.check_output(["bgolly", "-m", str(k), "-i", str(k), pattern], text=True)
    return int(printed.split()[-1].replace(",", ""))


def absent() -> dict[str, str]:
    """The contenders that cannot run on this machine, each with the reason."""
    reasons = {}
    if importlib.util.find_spec("numba") is None:
        reasons["numba"] = "numba is not installed"
    if shutil.which("bgolly") is None:
        reasons["golly"] = "bgolly is not on the PATH"
    return reasons


def _runner(name: str, field: Cells, threads: int, folder: Path) -> Runner:
    if name in veclife.METHODS:
        return partial(veclife.evolve, field, method=name, threads=threads)
    if name == "golly":
        command.call("run", "-k", 0, "-o", folder / "soup.rle", field=field)
        return partial(golly, folder / "soup.rle")
    in_python = {
        "python": life.evolve_loops,
        "numpy": life.evolve,
        "tuned": tuned_numpy,
        "numba": numba_loop,
    }
    return partial(in_python[name], field)


def _soup(size: str) -> Cells:
    sides = re.fullmatch(r"([1-9]\d*)[xX]([1-9]\d*)", size)
    if sides is None:
        raise ValueError(f"found the size {size!r}, expected a height and a width such as 600x800")
    return np.random.default_rng(0).integers(0, 2, (int(sides[1]), int(sides[2])), dtype=np.uint8)


def _contenders(only: Sequence[str] | None) -> list[str]:
    missing = absent()
    for name in only or []:
        if name not in TITLES:
            raise ValueError(f"found the contender {name!r}, expected one of {', '.join(TITLES)}")
        if name in missing:
            raise ValueError(missing[name])
    return [name for name in only or TITLES if name not in missing]


def race(
    size: str = "600x600",
    k: int = 100,
    rounds: int = 5,
    threads: int = 1,
    only: Sequence[str] | None = None,
) -> dict[str, float]:
    """Each contender's median rate, in cell updates per second. `only` holds keys of `TITLES`."""
    names, field = _contenders(only), _soup(size)
    # After one large block has been freed, glibc keeps smaller ones instead of returning them to
    # the system. docs/performance.md shows what that is worth to numpy.
    np.ones(32_000_000, np.uint8)
    if "numba" in names:
        numba_loop(field[:1, :1], 1)
    lengths = {
        name: min(k, max(1, ENOUGH.get(name, k * field.size) // field.size)) for name in names
    }
    answers = {length: tuned_numpy(field, length) for length in set(lengths.values())}
    seconds: dict[str, list[float]] = {name: [] for name in names}
    with tempfile.TemporaryDirectory() as folder:
        runners = {name: _runner(name, field, threads, Path(folder)) for name in names}
        for _ in range(rounds):
            for name, run in runners.items():
                start = time.perf_counter()
                result = run(lengths[name])
                seconds[name].append(time.perf_counter() - start)
                answer = answers[lengths[name]]
                if not np.array_equal(result, answer.sum() if isinstance(result, int) else answer):
                    raise AssertionError(f"{TITLES[name]} gave a wrong answer")
                # Otherwise the next contender would be timed while this array is freed.
                del result
    return {
        TITLES[name]: field.size * lengths[name] / statistics.median(times)
        for name, times in seconds.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Race veclife against Python, numba and Golly.")
    parser.add_argument("--size", default="600x600", metavar="HxW")
    parser.add_argument("-k", type=int, default=100, help="generations")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1, help="for bits")
    parser.add_argument("--only", metavar="NAME,NAME", help=f"some of: {', '.join(TITLES)}")
    parser.add_argument("--chart", type=Path, default=command.ROOT / "target" / "race.png")
    options = parser.parse_args()
    if min(options.k, options.rounds, options.threads) < 1:
        parser.error("-k, --rounds and --threads must be at least 1")
    only = options.only.split(",") if options.only else None
    try:
        rates = race(options.size, options.k, options.rounds, options.threads, only)
    except (RuntimeError, ValueError, MemoryError) as error:
        parser.exit(1, f"error: {error}\n")
    slowest = min(rates.values())
    for title, rate in sorted(rates.items(), key=lambda item: item[1]):
        print(f"{title:24} {rate / 1e9:9.4f} G cells/s {rate / slowest:10.2f}x")
    if only is None:
        for name, reason in absent().items():
            print(f"{TITLES[name]} did not run: {reason}.")
    speed_chart(rates, f"Life on a {options.size} random field, {options.k} generations").savefig(
        options.chart
    )


if __name__ == "__main__":
    main()
