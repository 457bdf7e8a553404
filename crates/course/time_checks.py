"""Times `compare`, and the marking of a class. Give it one or more release builds of veclife.

The builds take turns, and each figure is a median. It runs on Linux or macOS, and needs numpy.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import textwrap
import time
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXERCISES = ROOT / "exercises"
HOMEWORK = ["clamp", "softmax", "distances", "moving-average", "histogram"]
ROUNDS = 5
FILES = {
    "slow.py": """
        import numpy as np
        def inputs(n, rng):
            return (rng.random(n),)
        def ramp(x):
            out = np.zeros(len(x))
            for i in range(len(x)):
                out[i] = max(x[i] - 0.5, 0)
            return out""",
    "fast.py": """
        import numpy as np
        def ramp(x):
            return np.maximum(x - 0.5, 0)""",
    "port.rs": """
        use ndarray::prelude::*;
        fn ramp(x: ArrayView1<f64>) -> Array1<f64> { x.mapv(|v| (v - 0.5).max(0.0)) }""",
}
COMPARISONS = {
    "a verdict in numpy": ["fast.py", "--budget", "0"],
    "a verdict in Rust": ["port.rs", "--budget", "0"],
    "a verdict in numpy, and the table": ["fast.py"],
}


def run(build: Path, folder: Path, *words: str) -> str:
    command = [str(build), *words, "--python", sys.executable]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def time_compare(builds: list[Path], folder: Path) -> None:
    for name, text in FILES.items():
        (folder / name).write_text(textwrap.dedent(text))
    for label, words in COMPARISONS.items():
        seconds: dict[Path, list[float]] = {build: [] for build in builds}
        largest = {}
        for build in builds * (ROUNDS + 1):
            start = time.perf_counter()
            reply = json.loads(run(build, folder, "compare", "slow.py", *words, "--json"))
            seconds[build].append(time.perf_counter() - start)
            largest[build] = max((timing["n"] for timing in reply["loop"]["timings"]), default=0)
        for build in builds:
            # The first round fills the cache.
            median = statistics.median(seconds[build][1:])
            print(f"{label:36} {median:5.2f} s, loop to n = {largest[build]:<8} {build}")


def time_plans(build: Path, folder: Path) -> None:
    for loop in ["slow.py", f"{ROOT}/notebooks/life.py:loops_step"]:
        seconds = []
        for _ in range(ROUNDS):
            start = time.perf_counter()
            run(build, folder, "compare", loop)
            seconds.append(time.perf_counter() - start)
        label = f"a plan for {Path(loop).name}"
        print(f"{label:36} {statistics.median(seconds):5.2f} s, {build}")


def answer(exercise: Path, chance: random.Random) -> str:
    """Seven in ten are right, one is the loop, and two have a known mistake."""
    solution, draw = (exercise / "solution.py").read_text(), chance.random()
    if draw < 0.8:
        return solution if draw < 0.7 else (exercise / "loop.py").read_text()
    traps = tomllib.loads((exercise / "exercise.toml").read_text())["traps"]
    body = chance.choice([trap["numpy"] for trap in traps if "numpy" in trap])
    header = next(line for line in solution.splitlines() if line.startswith("def "))
    return f"import numpy as np\n{header}\n{textwrap.indent(body, '    ')}\n"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_marking(build: Path, folder: Path, students: int) -> None:
    chance = random.Random(1)
    for student in range(students):
        own = folder / "class" / f"s{student:03}"
        own.mkdir(parents=True)
        for name in HOMEWORK:
            text = answer(EXERCISES / name, chance) + f"# No two files are alike: {student}\n"
            (own / f"{name.replace('-', '_')}.py").write_text(text)
    start, cpu_before = time.perf_counter(), children_seconds()
    run(build, folder, "grade", "class", "--exercise", ",".join(HOMEWORK), "-o", "marks.csv")
    cpu, wall = children_seconds() - cpu_before, time.perf_counter() - start
    print(f"{students} students, five exercises: {cpu:.0f} CPU-s in {wall:.0f} s, once, {build}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path, help="only the first plans and marks")
    parser.add_argument("--students", type=int, default=300)
    arguments = parser.parse_args()
    builds = [build.resolve() for build in arguments.builds]
    with tempfile.TemporaryDirectory() as folder:
        time_compare(builds, Path(folder))
        time_plans(builds[0], Path(folder))
        time_marking(builds[0], Path(folder), arguments.students)


if __name__ == "__main__":
    main()
