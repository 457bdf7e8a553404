"""What a student and a teacher do with the wheel. `.ci/windows` runs this under Wine."""

import contextlib
import csv
import ctypes
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pytest
import veclife

VECLIFE = Path(sys.executable).with_name("veclife.exe")
# Wine starts a process slowly, and other checks share the machine.
PATIENT = ["--time-limit", "60000"]
# The python.exe of a virtual environment is a launcher, which would stop the children for us.
BARE_PYTHON = str(Path(sys.base_prefix, "python.exe"))
CHECK_ANSWER = ["learn", "check", "clamp", "--file", "answer.py", "--json", "--python", BARE_PYTHON]

CLAMP = "def clamp(x, low, high):\n    {}\n"
RIGHT = CLAMP.format("return x.clip(low, high)")
WRONG = CLAMP.format("return x.clip(low, None)")
BY_CELLS = "import numpy as np\n" + CLAMP.format(
    "return np.array([[min(max(v, low), high) for v in row] for row in x])"
)
LIFE = (Path(__file__).parent.parent / "notebooks" / "life.py").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_awkward_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    folder = tmp_path / "Zoë's work 课"
    folder.mkdir()
    monkeypatch.chdir(folder)


def write(name: str, text: str) -> None:
    """With the line ends of Windows."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8", newline="\r\n")


def run(*arguments: str, code: int = 0) -> str:
    done = subprocess.run(
        [VECLIFE, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == code, done.stdout + done.stderr
    # A failed check has a report. With none, the same exit code means an error.
    assert done.stdout or code == 0, done.stderr
    return done.stdout


def test_python_runs_the_command() -> None:
    command = [sys.executable, "-m", "veclife", "run", "--demo", "example-2"]
    assert subprocess.check_output(command, text=True).split() == ["4"]


def test_a_student_takes_an_exercise(monkeypatch: pytest.MonkeyPatch) -> None:
    run("learn", "init", "course", "--lang", "numpy")
    monkeypatch.chdir("course")
    [answer] = Path().rglob("*clamp*.py")
    for text, verdict in [(WRONG, "wrong"), (BY_CELLS, "not-vectorised"), (RIGHT, "ok")]:
        write(str(answer), text)
        report = run("learn", "check", "clamp", "--json", *PATIENT, code=int(verdict != "ok"))
        assert json.loads(report)["verdict"] == verdict, report


def test_compare_judges_and_times() -> None:
    write(
        "ramp.py",
        "import numpy as np\n"
        "def inputs(n, rng):\n    return (rng.random(n),)\n"
        "def slow(x):\n    return np.array([max(v - 0.5, 0.0) for v in x])\n"
        "def fast(x):\n    return np.maximum(x - 0.5, 0)\n"
        "def wrong(x):\n    return x - 0.5\n",
    )
    versions = ["ramp.py:slow", "ramp.py:fast", "ramp.py:wrong"]
    options = ["--sizes", "10,2000", "--json", "-o", "plot.svg", *PATIENT]
    fast, wrong = json.loads(run("compare", *versions, *options, code=1))["candidates"]
    assert (fast["verdict"], wrong["verdict"]) == ("ok", "wrong")
    assert fast["timings"] and all(timing["seconds"] > 0 for timing in fast["timings"])
    assert "<svg" in Path("plot.svg").read_text(encoding="utf-8")


def marks(*options: str) -> dict[str, dict[str, str]]:
    run("grade", "class", "--jobs", "2", "-o", "marks.csv", *options, *PATIENT)
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    # pytest shows this whole if the test fails.
    print(rows)
    return rows


def test_two_jobs_mark_an_exercise() -> None:
    for student, text in {"ada": RIGHT, "bob": WRONG, "Zoë": BY_CELLS}.items():
        write(f"class/{student}/clamp.py", text)
    rows = marks("--exercise", "clamp", "--feedback", "reports")
    verdicts = {student: row["diagnosis"] for student, row in rows.items()}
    assert verdicts == {"ada": "ok", "bob": "wrong", "Zoë": "not-vectorised"}
    assert "clamp.py" in Path("reports/Zoë.txt").read_text(encoding="utf-8")


def test_two_jobs_mark_life() -> None:
    write("class/ada/life.py", LIFE)
    write("class/Zoë/life.py", "print(1 / 0)\n")
    rows = marks("--feedback", "reports")
    assert rows["ada"]["passed"] == rows["ada"]["total"] and rows["Zoë"]["passed"] == "0"
    report = Path("reports/Zoë.txt").read_text(encoding="utf-8")
    assert "ZeroDivisionError" in report and "\ufffd" not in report, report


def is_held(path: Path) -> bool:
    """Windows does not rename a file that a living process has open."""
    try:
        path.rename(path.with_suffix(".moved")).rename(path)
    except PermissionError:
        return True
    return False


def soon(condition: Callable[[], bool], seconds: float, pause: float = 0.1) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return True


def answer_with_a_grandchild(body: str) -> Path:
    """Its child ends at once, so no parent leads to the grandchild, which holds this file open."""
    held = Path("held").resolve()
    write("sleeper.py", f"import time\nfile = open({str(held)!r}, 'w')\ntime.sleep(60)\n")
    write(
        "answer.py",
        "import os, subprocess, time\n"
        "def start():\n"
        f"    subprocess.run(['cmd', '/c', 'start', '/b', {BARE_PYTHON!r}, 'sleeper.py'])\n"
        f"    while not os.path.exists({str(held)!r}):\n"
        "        time.sleep(0.1)\n"
        "    return True\n"
        # Loading has more time than a call.
        "STARTED = start()\n" + CLAMP.format(body),
    )
    return held


def test_a_time_out_stops_the_children_too() -> None:
    held = answer_with_a_grandchild("while STARTED: pass")
    report = run(*CHECK_ANSWER, "--time-limit", "1000", code=1)
    assert json.loads(report)["verdict"] == "time-limit", report
    assert held.exists() and soon(lambda: not is_held(held), 30)


@contextlib.contextmanager
def check_that_gets_killed() -> Iterator[None]:
    variables = os.environ | {"PYTHONPATH": str(Path(veclife.__file__).parent.parent)}
    words = [BARE_PYTHON, "-m", "veclife", *CHECK_ANSWER, *PATIENT]
    with subprocess.Popen(words, env=variables) as command:
        try:
            yield
        finally:
            command.kill()


def test_killing_veclife_stops_the_children_too() -> None:
    held = answer_with_a_grandchild("while STARTED: time.sleep(1)")
    with check_that_gets_killed():
        assert soon(held.exists, 120) and is_held(held)
    assert soon(lambda: not is_held(held), 30)


def processes() -> set[int]:
    ids, size = (ctypes.c_ulong * 4096)(), ctypes.c_ulong()
    assert ctypes.CDLL("psapi").EnumProcesses(ids, ctypes.sizeof(ids), ctypes.byref(size))
    return set(ids[: size.value // ctypes.sizeof(ctypes.c_ulong)])


@pytest.mark.parametrize("attempt", range(5))
def test_killing_veclife_stops_a_child_that_is_just_starting(attempt: int) -> None:
    write("answer.py", CLAMP.format("while True: pass"))
    before = processes()
    with check_that_gets_killed():
        assert soon(lambda: len(processes() - before) >= 2, 120, pause=0.002)
    assert soon(lambda: processes() <= before, 30)


def test_check_and_compare_from_python() -> None:
    def slow(x: np.ndarray) -> np.ndarray:
        return np.array([2 * v for v in x])

    assert veclife.learn.check("clamp", lambda x, low, high: x.clip(low, high)).verdict == "ok"
    result = veclife.compare(
        slow, lambda x: 2 * x, lambda x: 2 + x, inputs=lambda n, rng: (rng.random(n),), budget=0
    )
    assert [candidate.verdict for candidate in result.candidates] == ["ok", "wrong"]
