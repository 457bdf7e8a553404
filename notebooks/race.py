"""Times Python, numpy, numba, Golly and every rung of veclife on one field, and draws the chart.

    .venv/bin/python notebooks/race.py --chart docs/img/race.png

The contenders take turns, so that a noisy moment hits them all, and each figure is a median.
Every contender's population is checked. Golly's `bgolly` takes part if it is on the PATH.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np

import command
import life
from figures import speed_chart
from life import Cells

# Runs k generations, and gives the seconds taken and the population.
Runner = Callable[[int], tuple[float, int]]
RUNGS = ["loops", "in-place", "slices", "rows", "fused", "bits"]
# Cell updates after which these have shown their rate. Their work does not depend on the field.
ENOUGH = {"Python loop": 500_000, "veclife loops": 40_000_000, "veclife in-place": 40_000_000}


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
    # The casts keep numba's arithmetic in bytes; left alone it widens to 64 bits.
    for r in range(1, old.shape[0] - 1):
        up, mid, down, out = old[r - 1], old[r], old[r + 1], new[r]
        for c in range(old.shape[1] - 2):
            above, below = up[c] + up[c + 1] + up[c + 2], down[c] + down[c + 1] + down[c + 2]
            n = np.uint8(above + mid[c] + mid[c + 2] + below)
            out[c + 1] = np.uint8(n | mid[c + 1]) == np.uint8(3)


_compiled_step: Any = numba.njit(_step_by_rows)


def numba_loop(field: Cells, k: int) -> Cells:
    """The double loop over row views, which numba compiles for this very CPU."""
    old, new = life.pad(field), life.pad(field)
    for _ in range(k):
        _compiled_step(old, new)
        old, new = new, old
    return old[1:-1, 1:-1]


def in_python(evolve: Callable[[Cells, int], Cells], field: Cells) -> Runner:
    def run(k: int) -> tuple[float, int]:
        start = time.perf_counter()
        result = evolve(field, k)
        return time.perf_counter() - start, int(result.sum())

    return run


def in_veclife(method: str, size: str, threads: int) -> Runner:
    def run(k: int) -> tuple[float, int]:
        # A few rounds, since a new process is as cold as Python's contenders are warm.
        rounds = 9 if method == "bits" else 3
        options = ["--size", size, "-k", k, "--threads", threads, "--rounds", rounds]
        report = json.loads(command.call("bench", "--json", "--methods", method, *options).stdout)
        return report["results"][0]["seconds"], report["population"]

    return run


def in_golly(pattern: Path) -> Runner:
    """The whole process, since `bgolly` has no timer of its own."""

    def run(k: int) -> tuple[float, int]:
        start = time.perf_counter()
        printed = subprocess.check_output(
            ["bgolly", "-m", str(k), "-i", str(k), pattern], text=True
        )
        return time.perf_counter() - start, int(printed.split()[-1].replace(",", ""))

    return run


def race(
    size: str = "600x600", k: int = 100, rounds: int = 5, threads: int = 1
) -> dict[str, float]:
    """Each contender's median rate, in cell updates a second."""
    field = command.field_from("--soup", size, "-k", 0)
    # Freeing one large block makes glibc keep smaller ones, which is worth up to 2x to numpy.
    np.ones(32_000_000, np.uint8)
    numba_loop(field, 1)
    runners = {
        "Python loop": in_python(life.evolve_loops, field),
        "numpy, the walkthrough": in_python(life.evolve, field),
        "numpy, tuned": in_python(tuned_numpy, field),
        "numba": in_python(numba_loop, field),
    } | {f"veclife {method}": in_veclife(method, size, threads) for method in RUNGS}

    with tempfile.TemporaryDirectory() as folder:
        if shutil.which("bgolly"):
            pattern = Path(folder) / "soup.rle"
            command.call("run", "-k", 0, "-o", pattern, field=field)
            runners["Golly"] = in_golly(pattern)
        lengths = {
            name: min(k, max(1, ENOUGH.get(name, k * field.size) // field.size)) for name in runners
        }
        answers = {length: life.evolve(field, length).sum() for length in set(lengths.values())}
        rates: dict[str, list[float]] = {name: [] for name in runners}
        for _ in range(rounds):
            for name, run in runners.items():
                seconds, population = run(lengths[name])
                if population != answers[lengths[name]]:
                    raise AssertionError(f"{name} gave {population}, not {answers[lengths[name]]}")
                rates[name].append(field.size * lengths[name] / seconds)
    return {name: statistics.median(values) for name, values in rates.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Race veclife against Python, numba and Golly.")
    parser.add_argument("--size", default="600x600", metavar="HxW")
    parser.add_argument("-k", type=int, default=100, help="generations")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1, help="for bits")
    parser.add_argument("--chart", type=Path, default=command.ROOT / "target" / "race.png")
    options = parser.parse_args()
    if min(options.k, options.rounds, options.threads) < 1:
        parser.error("-k, --rounds and --threads must be at least 1")
    try:
        rates = race(options.size, options.k, options.rounds, options.threads)
    except RuntimeError as error:
        parser.exit(1, f"{error}\n")
    for name, rate in sorted(rates.items(), key=lambda item: item[1]):
        print(f"{name:24} {rate / 1e9:9.4f} G cells/s")
    if "Golly" not in rates:
        print("bgolly is not on the PATH, so Golly did not run.")
    speed_chart(rates, f"Life on a {options.size} random field, {options.k} generations").savefig(
        options.chart
    )


if __name__ == "__main__":
    main()
