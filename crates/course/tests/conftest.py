"""These tests need `cargo build --release` first, or VECLIFE set to another build."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
VECLIFE = os.environ.get("VECLIFE", str(ROOT / "target" / "release" / "veclife"))
IMPORTS = {
    "py": "import functools, itertools, math, operator, statistics, numpy as np; "
    "from numpy.lib.stride_tricks import sliding_window_view\n",
    "rs": "use ndarray::{*, prelude::*};\n",
}


class Learn:
    """Runs `veclife learn` in an empty folder."""

    program = VECLIFE
    exercises = ROOT / "exercises"

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, **options):
        command = [VECLIFE, "learn", *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, encoding="utf-8", **options
        )

    def check(self, name, *arguments):
        done = self("check", name, "--json", "--python", sys.executable, *arguments)
        assert done.stdout, done.stderr
        result = json.loads(done.stdout)
        assert done.returncode == (result["verdict"] != "ok")
        result["words"] = " ".join(result["report"].split())
        return result

    def body(self, name, extension, body, *arguments):
        """Checks a function with the exercise's own signature. Its body starts at line 3."""
        loop = (self.exercises / name / f"loop.{extension}").read_text()
        signature = next(line for line in loop.splitlines() if line.startswith(("def ", "fn ")))
        body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
        end = "}\n" if extension == "rs" else ""
        file = self.folder / f"mine.{extension}"
        file.write_text(f"{IMPORTS[extension]}{signature}\n{body}\n{end}")
        return self.check(name, "--file", file.name, *arguments)


@pytest.fixture
def learn(tmp_path):
    return Learn(tmp_path)


@pytest.fixture
def compare(tmp_path):
    """Saves each keyword as a file, with `_` for its dot, and compares the files in that order."""

    def run(*arguments, **files):
        names = [name.replace("_", ".") for name in files]
        for name, text in zip(names, files.values(), strict=True):
            (tmp_path / name).write_text(IMPORTS[name[-2:]] + textwrap.dedent(text).lstrip("\n"))
        flags = [it for it in arguments if ":" not in it]
        flags += [] if "--budget" in flags else ["--budget", "0"]
        versions = [it for it in arguments if ":" in it] or names
        command = [VECLIFE, "compare", *versions, "--python", sys.executable, *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def judged(compare):
    def run(*arguments, **files):
        done = compare("--json", *arguments, **files)
        assert done.stdout, done.stderr
        candidates = json.loads(done.stdout)["candidates"]
        assert done.returncode == any(it["verdict"] != "ok" for it in candidates)
        return [f"{it['verdict']}: {' '.join(it['report'].split())}" for it in candidates]

    return run


def assert_match(results, *patterns):
    for result, pattern in zip(results, patterns, strict=True):
        assert re.match(pattern, result), result
