"""The judge, on right, wrong and unruly programs."""

import functools
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import command

STUDENT = [sys.executable, Path(__file__).with_name("student.py")]
TWIN = [sys.executable, command.ROOT / "notebooks" / "life.py"]


def check(program, *options):
    done = subprocess.run(
        [command.binary(), "check", "--json", *options, "--", *program],
        capture_output=True,
        check=False,
    )
    report = json.loads(done.stdout)
    assert done.returncode == (report["passed"] != report["total"])
    return report


def script(code):
    return [sys.executable, "-c", f"import os, subprocess, sys, time\n{code}"]


def verdicts(report):
    return {test["verdict"] for test in report["tests"]}


def test_the_twin_veclife_and_the_exercises_solution_pass():
    for program in (TWIN, [command.binary()], [command.build("--example", "solver-solution")]):
        report = check(program)
        assert (report["passed"], report["total"], report["diagnosis"]) == (10, 10, None)


@pytest.mark.parametrize(
    ("mistake", "diagnosis"),
    [
        *[(name, name) for name in ("roll", "bool-sum", "one-array", "unmasked")],
        *[(name, name) for name in ("four-neighbours", "u8-total", "counts-itself")],
        ("unmasked-equals-one", "unmasked"),
        ("unmasked-not-zero", "unmasked"),
        ("one-too-many", "off-by-one-generation"),
        ("one-too-few", "off-by-one-generation"),
        ("forgets-a-corner", "inferred"),
    ],
)
def test_each_mistake_is_named_and_shrunk(mistake, diagnosis):
    report = check([*STUDENT, mistake], "--time-limit", "1500")
    assert report["diagnosis"] == diagnosis

    smallest = report["smallest_failure"]["input"]
    assert smallest.count("#") <= (256 if mistake == "u8-total" else 5)
    right, wrong = (
        subprocess.check_output(p, input=smallest, text=True) for p in (TWIN, [*STUDENT, mistake])
    )
    assert right != wrong


def test_the_cell_loop_is_too_slow_and_the_first_hint_counts_the_work():
    report = check([*STUDENT, "too-slow"])
    assert (report["passed"], report["diagnosis"]) == (8, "too-slow")
    assert "3.6e7" in report["hints"][0]


@pytest.mark.parametrize(
    ("code", "verdict", "options"),
    [
        ("time.sleep(99)", "time-limit", ["--time-limit", "100"]),
        ("sys.exit(3)", "crash", []),
        ("os.kill(os.getpid(), 9)", "crash", []),
        ("while True: print('x' * 999)", "output-limit", []),
        ("while True: sys.stderr.write('x' * 99999)", "output-limit", []),
        ("print('the answer is 5')", "bad-output", []),
        ("x = b'x' * (90 << 20); time.sleep(99)", "memory-limit", ["--memory-limit", "64"]),
        ("x = b'x' * (70 << 20); os._exit(0)", "memory-limit", ["--memory-limit", "64"]),
        (
            "x = b'x' * (60 << 20); os.fork(); time.sleep(99)",
            "memory-limit",
            ["--memory-limit", "100"],
        ),
    ],
)
def test_an_unruly_program_gets_a_clear_verdict(code, verdict, options):
    report = check(script(code), *options)
    assert (verdicts(report), report["diagnosis"]) == ({verdict}, "unknown")


def test_a_program_that_always_crashes_gets_its_own_error_first():
    report = check([sys.executable, "nosuch.py"])
    assert "nosuch.py" in report["hints"][0] and "nosuch.py" in report["tests"][0]["stderr"]
    assert (report["smallest_failure"], report["findings"]) == (None, [])


def test_exit_statuses_are_seen_even_if_sigchld_was_ignored():
    ignore = functools.partial(signal.signal, signal.SIGCHLD, signal.SIG_IGN)
    judge = [command.binary(), "check", "--", command.binary()]
    assert "Passed 10 of 10" in subprocess.check_output(judge, preexec_fn=ignore, text=True)


def test_reserving_address_space_is_not_using_memory():
    report = check(script("import mmap; x = mmap.mmap(-1, 2 << 30); print(5)"))
    assert verdicts(report) == {"ok", "wrong-answer"}
    assert all("never read its input" in test["remarks"] for test in report["tests"])


def test_a_programs_output_cannot_steer_the_terminal():
    program = script(r"print('\x1b[2J'); sys.stderr.write('\x1b]0;title\x07')")
    printed = subprocess.run(
        [command.binary(), "check", "--", *program], capture_output=True, check=False
    ).stdout
    assert b"[2J" in printed and b"title" in printed
    assert b"\x1b" not in printed and b"\x07" not in printed


def starts_children(pids):
    """One child stays in the program's group, and one leaves it."""
    return f"""
for away in (False, True):
    child = subprocess.Popen(["sleep", "99"], start_new_session=away)
    with open({str(pids)!r}, "a") as file:
        print(child.pid, os.getpid(), file=file)
"""


def assert_all_gone(pids):
    for pid in pids.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def test_children_left_behind_are_stopped_and_mentioned(tmp_path):
    become_veclife = f"os.execv({str(command.binary())!r}, ['veclife'])"
    report = check(script(starts_children(tmp_path / "pids") + become_veclife))
    assert report["passed"] == 10
    assert "left 2" in report["tests"][0]["remarks"]
    assert_all_gone(tmp_path / "pids")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_nothing_is_left_running_after_an_interrupt(tmp_path, ending):
    pids = tmp_path / "pids"
    program = script(starts_children(pids) + "time.sleep(99)")
    # The test run itself may have been started with this signal ignored.
    restore = functools.partial(signal.signal, ending, signal.SIG_DFL)
    with subprocess.Popen([command.binary(), "check", "--", *program], preexec_fn=restore) as judge:
        while not pids.exists() or len(pids.read_text().split()) < 4:
            assert judge.poll() is None
            time.sleep(0.02)
        judge.send_signal(ending)
    assert judge.returncode == -ending
    assert_all_gone(pids)
