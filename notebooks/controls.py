"""Runs the controls of `veclife why`: takes each stated cause away, and sees whether the gain goes.

    python notebooks/controls.py [NAME ...]

It builds the command a second time with no vectoriser. It needs Linux, and valgrind.
It prints the table of docs/performance.md, and fails if a control does not support its cause.
"""

import argparse
import functools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

TARGET = Path(__file__).resolve().parent.parent / "target"
ROUNDS = 3
# `why` calls a smaller gain no difference. A cause must be worth a little less, to allow for noise.
CLEAR, WORTH = 1.25, 1.15


@functools.cache
def binary(vectors: bool) -> Path:
    folder = TARGET if vectors else TARGET / "no-vectors"
    flags = {} if vectors else {"RUSTFLAGS": "-Cno-vectorize-loops -Cno-vectorize-slp"}
    build = ["cargo", "build", "--quiet", "--bin", "veclife", "--target-dir", str(folder)]
    subprocess.run(build, cwd=TARGET.parent, env=os.environ | flags, check=True)
    return folder / "debug" / "veclife"


def why(names: Sequence[str], without: Sequence[str], under: Sequence[str] = ()) -> Any:
    command = [*under, str(binary("vectors" not in without)), "why", "--json", *names]
    command += [f"--without={cause}" for cause in without]
    if "threads" in without:
        # One worker is not enough: it may run on another core, and cores can differ in speed.
        command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    return json.loads(subprocess.check_output(command))["experiments"]


@functools.cache
def work_ratio(name: str, without: tuple[str, ...]) -> float:
    """How many times as many instructions the first function runs as the second."""
    lap = "veclife::why::race::lap"
    with tempfile.TemporaryDirectory() as folder:
        counter = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={folder}/lap"]
        why([name], without, [*counter, f"--toggle-collect={lap}", f"--dump-after={lap}"])
        dumps = [Path(folder, f"lap.{side}").read_text(encoding="utf-8") for side in (1, 2)]
    before, after = (int(re.findall(r"^totals: (\d+)", dump, re.MULTILINE)[0]) for dump in dumps)
    return before / after


def gain(name: str, without: tuple[str, ...]) -> float:
    ratio: float = why([name], without)[0]["speed_up"]
    # With the same work on both sides, what is left is the gain for each instruction.
    return ratio / work_ratio(name, without) if "less-work" in without else ratio


def row(name: str, causes: tuple[str, ...]) -> tuple[str, bool]:
    """Takes the causes away one after another. Each must cost some gain, and none may be left."""
    steps = [causes[:count] for count in range(len(causes) + 1)]
    rounds = [[gain(name, without) for without in steps] for _ in range(ROUNDS)]
    gains = [statistics.median(step) for step in zip(*rounds, strict=True)]
    each_counts = all(gains[i] > WORTH * gains[i + 1] for i in range(len(causes)))
    controls = [f"{cause}: {left:.1f}" for cause, left in zip(causes, gains[1:], strict=True)]
    text = f"| `{name}` | {gains[0]:.1f} | {', then '.join(controls) or 'none is stated'} |"
    return text, each_counts and gains[-1] < CLEAR


def main() -> None:
    parser = argparse.ArgumentParser(description="Test the causes that `veclife why` states.")
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, every experiment")
    names = parser.parse_args().names
    if shutil.which("valgrind") is None:
        parser.exit(1, "error: valgrind is not on the PATH, and it counts the instructions\n")
    found = [why([name], [])[0] for name in names] or why([], [])
    doubts = []
    for experiment in found:
        text, is_supported = row(experiment["name"], tuple(experiment["causes"]))
        print(text, flush=True)
        doubts += [] if is_supported else [experiment["name"]]
    if doubts:
        sys.exit(f"On this machine, the controls do not support the causes of {', '.join(doubts)}.")


if __name__ == "__main__":
    main()
