"""Each program runs in a private copy of its student's files."""

import json
import os
import sys

import pytest

import command
from teacher import CLAMP, column, contents, rows, write
from test_exports import RIGHT, zipped
from test_grade import RUST, right_after

# It fails if it meets a trace of an earlier run, and leaves every kind of trace.
UNTIDY = right_after("""
import tempfile
for trace in ["input.txt", "../input.txt", __file__ + ".log", tempfile.gettempdir() + "/life.txt"]:
    open(trace, "x")
os.mkdir("logs", 0)""")
READS_DATA = 'assert open("rule.csv").read() == "B3"\nopen("rule.csv", "w").write("B6")'


def test_no_run_meets_another_and_nothing_of_the_teachers_changes(tmp_path):
    files = {"a.py": UNTIDY, "b/life.py": UNTIDY, "c.zip": zipped({"life.py": UNTIDY})}
    write(tmp_path / "class", files | {"b/first.py": "open('input.txt', 'w')"})
    write(tmp_path, {"input.txt": "the teacher's own"})
    before = contents(tmp_path)
    assert column(rows(tmp_path), "passed") == dict.fromkeys("abc", "10")
    assert contents(tmp_path) == before


def test_every_test_finds_the_data_as_it_was_handed_in(tmp_path):
    program = right_after(READS_DATA)
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": program}], "nbformat": 4})
    rust = RUST.replace("main() {", 'main() { std::fs::remove_file("rule.csv").unwrap();')
    files = {
        "plain.py": program,
        "folder/inner/life.py": program,
        "notebook/life.ipynb": notebook,
        "package/src/main.rs": rust.replace("a.sum()", "a.mapv(usize::from).sum()"),
        "package/Cargo.toml": "",
        "zip.zip": zipped({"life.py": program + "\n", "rule.csv": "B3"}),
    }
    data = ["rule.csv", "folder/inner/rule.csv", "notebook/rule.csv", "package/rule.csv"]
    write(tmp_path / "class", files | dict.fromkeys(data, "B3"))
    students = ["folder", "notebook", "package", "plain", "zip"]
    assert column(rows(tmp_path), "passed") == dict.fromkeys(students, "10")
    assert column(rows(tmp_path, given="class/plain.py"), "passed") == {"plain": "10"}


def test_an_exercise_leaves_no_trace_for_the_next(tmp_path):
    solution = (command.ROOT / "exercises/softmax/solution.py").read_text()
    spoils = "import pathlib\npathlib.Path(__file__).with_name('softmax.py').write_text('')\n"
    write(tmp_path / "class/a", {"clamp.py": spoils + CLAMP, "softmax.py": solution})
    before = contents(tmp_path)
    assert column(rows(tmp_path, "--exercise", "clamp,softmax"), "passed") == {"a": "2"}
    assert contents(tmp_path) == before


def test_links_become_plain_files(tmp_path):
    write(tmp_path, {"rule.csv": "B3", "elsewhere/life.py": right_after(READS_DATA)})
    write(tmp_path / "class", {"b/notes.pdf": ""})
    (tmp_path / "elsewhere/rule.csv").symlink_to("../rule.csv")
    (tmp_path / "class/a").symlink_to("../elsewhere")
    (tmp_path / "class/b/everyone").symlink_to("..")
    os.mkfifo(tmp_path / "class/b/pipe.py")
    marks = rows(tmp_path)
    assert column(marks, "passed") == {"a": "10", "b": "0"}
    assert "b/everyone was left out: it is a link to a folder" in marks["b"]["note"]
    assert (tmp_path / "rule.csv").read_text() == "B3"


def test_a_huge_folder_costs_neither_the_program_nor_its_small_data(tmp_path):
    frames = {f"frames/{number}.png": "..." for number in range(200)}
    files = {"z/life.py": right_after(READS_DATA), "z/rule.csv": "B3", "film.mp4": "." * 2_000_000}
    write(tmp_path / "class/a", files | frames)
    row = rows(tmp_path, "--zip-limit", "1")["a"]
    assert row["passed"] == "10"
    assert row["note"].count("was left out") == 1 and "--zip-limit raises that" in row["note"]


@pytest.mark.parametrize(
    "template",
    [
        "tools/python runner.py {}",
        "./tools/python tools/../runner.py --with=runner.py {}",
        "sh -c 'tools/python runner.py {}'",
        "sh -c 'echo 1 > out.txt; tools/python runner.py {}'",
    ],
)
def test_the_teachers_relative_paths_hold(tmp_path, template):
    runner = "assert all(os.path.exists(word.split('=')[-1]) for word in sys.argv)\n" + READS_DATA
    files = {"runner.py": right_after(runner), "tools/python": f'#!/bin/sh\n{sys.executable} "$@"'}
    write(tmp_path, files | {"class/a/life.js": "", "class/a/rule.csv": "B3", "out.txt": "mine"})
    write(tmp_path, {"class/b.py": RIGHT})
    (tmp_path / "tools/python").chmod(0o755)
    marks = rows(tmp_path, "--run", template, python="tools/python")
    assert column(marks, "passed") == {"a": "10", "b": "10"}
    assert (tmp_path / "out.txt").read_text() == "mine"


def test_a_report_names_no_temporary_folder(tmp_path):
    write(tmp_path / "class/a", {"life.py": "import rules", "rules.py": "1 / 0"})
    rows(tmp_path, "--feedback", "back")
    report = (tmp_path / "back/a.txt").read_text()
    assert 'File "a/life.py"' in report and 'File "rules.py"' in report
