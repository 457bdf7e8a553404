"""Marking a class, with right, wrong, broken and unruly submissions."""

import csv
import functools
import io
import os
import signal
import subprocess
import sys
import time

import pytest

import command
import slips

SOURCES = {name: source for name, source, _ in slips.programs()}
RUST = """\
use ndarray::{Array2, s};
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let [h, w, k] = [0, 1, 2].map(|i| words[i].parse::<usize>().unwrap());
    let mut a = Array2::from_shape_fn((h, w), |(r, c)| (words[3 + r].as_bytes()[c] == b'#') as u8);
    for gen in 0..k {
        let (mut p, mut n) = (Array2::<u8>::zeros((h + 2, w + 2)), Array2::<u8>::zeros((h, w)));
        p.slice_mut(s![1..-1, 1..-1]).assign(&a);
        (0..9).for_each(|i| n += &p.slice(s![i / 3..i / 3 + h, i % 3..i % 3 + w]));
        a.zip_mut_with(&n, |a, &n| *a = (n == 3 || (n == 4 && *a == 1)) as u8);
    }
    println!("{}", a.sum());
}
"""


def right_after(code=""):
    """A quick, right submission that does something else first."""
    return f"import os, sys, time\n{code}\nos.execv({str(command.binary())!r}, ['veclife'])"


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return [command.binary(), "grade", folder, "--python", sys.executable]


def table(text):
    return {row["student"]: row for row in csv.DictReader(io.StringIO(text))}


def grade(folder, files, *options):
    done = subprocess.run(
        [*hand_in(folder, files), *options], capture_output=True, encoding="utf-8", check=True
    )
    return table(done.stdout), done.stderr


def diagnoses(rows):
    return {student: row["diagnosis"] for student, row in rows.items()}


def test_a_mixed_class(tmp_path):
    files = {
        "Étudiant, 01.py": right_after(),
        "=student-02.py": "import sys; sys.exit('=1+1')",
        "numpy.py": "while True: print('x' * 999)",
        "student 03.py": SOURCES["numpy reflects"],
        "student-04/main.py": "import helper",
        "student-04/helper.py": right_after(),
        "student-05/src/main.rs": RUST,
        "student-06.rs": "fn main() { let n: u8 = true; }",
        "student-06.py": "import os; os.kill(os.getppid(), 9)",
        "student-07.txt": "I did not finish.",
        "student-08/notes.pdf": "",
        ".DS_Store": "",
    }
    feedback = tmp_path / "feedback"
    rows, summary = grade(tmp_path, files, "--feedback", feedback, "--seed", "7")
    assert list(diagnoses(rows).items()) == [
        ("'=student-02", "unknown"),
        ("numpy", "unknown"),
        ("student 03", "inferred"),
        ("student-04", ""),
        ("student-05", "u8-total"),
        ("student-06.py", "not-marked"),
        ("student-06.rs", "build-error"),
        ("student-07", "no-program"),
        ("student-08", "no-program"),
        ("Étudiant, 01", ""),
    ]
    assert "Found: student-07.txt" in rows["student-07"]["findings"]
    assert rows["'=student-02"]["findings"] == "error: =1+1"
    assert rows["student 03"]["findings"].startswith("edges: ")
    assert rows["student-04"]["passed"] == "10" and float(rows["student-04"]["seconds"]) > 0
    assert "MIRRORS" in (feedback / "student 03.txt").read_text()
    assert "mismatched types" in (feedback / "student-06.rs.txt").read_text()
    assert len(list(feedback.iterdir())) == len(rows)
    assert "2 of 10 students passed" in summary
    assert summary.index("2  no-program") < summary.index("1  edges")


def test_the_sheet_says_why_a_file_with_no_life_in_it_has_no_marks(tmp_path):
    rows, _ = grade(tmp_path, {"empty.py": "", "silent.py": "x = 1", "zero.py": "print(0)"})
    silent = [name for name, row in rows.items() if "printed nothing" in row["note"]]
    assert silent == ["empty", "silent"]


def test_an_exercise_gets_its_verdicts(tmp_path):
    start = "import numpy as np\ndef moving_average(x, window):\n    "
    bodies = {
        "ok": "s = np.concatenate([[0], np.cumsum(x)]); return (s[window:] - s[:-window]) / window",
        "wrong": "return x",
        "error": "return 1 / 0",
        "not-vectorised": "return np.array([x[i : i + window].mean()"
        " for i in range(len(x) - window + 1)])",
    }
    files = {f"{verdict}/moving_average.py": start + body for verdict, body in bodies.items()}
    rows, _ = grade(tmp_path, files | {"ok/main.py": ""}, "--exercise", "moving-average")
    assert diagnoses(rows) == {verdict: verdict for verdict in bodies}
    assert [student for student, row in rows.items() if row["passed"] == row["total"]] == ["ok"]


@pytest.mark.skipif(os.cpu_count() < 2, reason="one core allows only one job")
def test_jobs_do_not_turn_a_pass_into_a_time_out(tmp_path):
    # The first two executions are late, as though they had got in each other's way.
    crowded = right_after(f"""
meeting = {str(tmp_path / ".meeting")!r}
if len(os.listdir(meeting)) < 2:
    open(os.path.join(meeting, str(os.getpid())), "w")
    time.sleep(99)""")
    (tmp_path / ".meeting").mkdir()
    rows, _ = grade(tmp_path, {"a.py": crowded, "b.py": crowded}, "--time-limit", "2000")
    assert [row["passed"] for row in rows.values()] == ["10", "10"]
    assert len(list((tmp_path / ".meeting").iterdir())) == 2


@pytest.mark.parametrize("to_file", [False, True, "over old marks"])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_an_interrupt_keeps_the_marks_and_leaves_no_process(tmp_path, send, to_file):
    pids, marks = tmp_path / ".pids", tmp_path / "marks.csv"
    endless = f"""import os, time
os.fork() or os.setsid()
print(os.getpid(), os.getppid(), file=open({str(pids)!r}, "a"), flush=True)
time.sleep(99)"""
    arguments = hand_in(tmp_path, {"a.py": right_after(), "b.py": endless, "c.py": endless})
    old = {marks: "student,passed\na,7\n", tmp_path / "reports" / "a.txt": "Well done."}
    if to_file == "over old marks":
        (tmp_path / "reports").mkdir()
        arguments += ["--feedback", tmp_path / "reports"]
        for path, text in old.items():
            path.write_text(text)
    with subprocess.Popen(
        [*arguments, "--jobs", "1", *(["-o", marks] if to_file else [])],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        while not pids.exists() or len(pids.read_text().split()) < 4:
            assert grader.poll() is None
            time.sleep(0.02)
        send(grader.pid, signal.SIGINT)
        printed = grader.stdout.read()
    assert grader.returncode == -signal.SIGINT
    if to_file == "over old marks":
        assert {path: path.read_text() for path in old} == old
        marks = tmp_path / "marks.unfinished-1.csv"
    assert diagnoses(table(marks.read_text() if to_file else printed)) == {"a": ""}
    for pid in pids.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)
