"""Several exercises, in one row and one report for each student."""

import json

import command
from teacher import CLAMP, WRONG_CLAMP, column, rows, run, write


def solution(exercise, extension="py"):
    return (command.ROOT / f"exercises/{exercise}/solution.{extension}").read_text()


def own_exercise(function):
    loop = f"def {function}(x):\n    return [2 * value for value in x]\n"
    return loop + "def inputs(n, rng):\n    return (rng.random(n),)\n"


def cells(marks, *names):
    return {student: " ".join(row[name] for name in names) for student, row in marks.items()}


def test_each_exercise_has_a_column(tmp_path):
    code = [{"cell_type": "code", "source": text} for text in [CLAMP, solution("softmax")]]
    files = {
        "both.ipynb": json.dumps({"cells": code, "nbformat": 4}),
        "broken/clamp.py": WRONG_CLAMP,
        "broken/softmax.py": "def softmax(x:\n",
        "half.py": CLAMP + "# I had no time for softmax.\n",
        "nothing.pdf": "",
    }
    write(tmp_path / "class", files)
    marks = rows(tmp_path, "--exercise", "clamp,softmax", "--feedback", "back")
    assert cells(marks, "passed", "total", "diagnosis", "clamp", "softmax") == {
        "both": "2 2 ok ok ok",
        "broken": "0 2 wrong wrong error",
        "half": "1 2 missing ok missing",
        "nothing": "0 2 no-program missing missing",
    }
    assert list(marks["both"])[-3:] == ["note", "clamp", "softmax"]
    assert marks["broken"]["file"] == "broken/clamp.py | broken/softmax.py"
    assert " | error: softmax: " in marks["broken"]["findings"]
    report = (tmp_path / "back/half.txt").read_text()
    assert "clamp in numpy: ok" in report and "softmax: missing" in report


def test_exercises_that_share_a_function_name_are_told_apart(tmp_path):
    files = {
        "by-name/highlife.rs": "fn rule(",
        "by-parameters/work.rs": solution("highlife", "rs"),
        "other/short_circuit.rs": "fn rule(",
    }
    write(tmp_path / "class", files)
    marks = rows(tmp_path, "--exercise", "highlife,short-circuit")
    assert cells(marks, "highlife", "short-circuit") == {
        "by-name": "error missing",
        "by-parameters": "ok missing",
        "other": "missing error",
    }


def test_a_course_is_marked_whole_and_its_names_take_no_column(tmp_path):
    write(tmp_path / "course", {f"{name}.py": own_exercise(name) for name in ["total", "twice"]})
    write(tmp_path / "class", {"a.py": "def total(x):\n    return 2 * x\n"})
    marks = rows(tmp_path, "--course", "course")
    assert cells(marks, "passed", "total", "exercise:total", "twice") == {"a": "1 2 ok missing"}
    marks = rows(tmp_path, "--exercise", "course/total.py,clamp")
    assert cells(marks, "exercise:total", "clamp") == {"a": "ok missing"}


def test_a_student_has_one_worker_and_a_new_one_only_if_it_is_killed(tmp_path):
    def answer(function, first):
        return f"import os\ndef {function}(*given):\n    {first}\n"

    log = f"print(os.getppid(), file=open({str(tmp_path / 'workers')!r}, 'a'))"
    files = {
        "a.py": answer("clamp", log) + answer("softmax", log),
        "b/clamp.py": answer("clamp", "os.kill(os.getppid(), 9)"),
        "b/softmax.py": solution("softmax"),
    }
    write(tmp_path / "class", files)
    marks = rows(tmp_path, "--exercise", "clamp,softmax")
    assert len(set((tmp_path / "workers").read_text().split())) == 1
    assert cells(marks, "diagnosis", "clamp", "softmax")["b"] == "not-marked not-marked ok"
    assert column(marks, "passed") == {"a": "0", "b": "1"}


def test_a_bad_list_is_refused(tmp_path):
    write(tmp_path / "class", {"a.py": CLAMP})
    for names, cause in [("clamp,clamp", "clamp twice"), ("clamp,blr", '"blr" is not an exercise')]:
        done = run(tmp_path, "--exercise", names)
        assert done.returncode == 2 and cause in done.stderr


def test_a_name_that_is_nearly_right_is_pointed_out(tmp_path):
    write(
        tmp_path / "class", {"a.py": CLAMP.replace("def clamp", "def clamb"), "b.py": "def f(): 0"}
    )
    marks = rows(tmp_path, "--exercise", "clamp")
    assert column(marks, "diagnosis") == {"a": "missing", "b": "missing"}
    assert "There is one named `clamb`." in marks["a"]["note"] and "named" not in marks["b"]["note"]


def test_an_upload_that_was_replaced_earns_no_mark(tmp_path):
    files = {
        "one_7_501_week.py": CLAMP + solution("softmax"),
        "one_7_640_week-1.py": WRONG_CLAMP,
        "two_8_502_week.py": CLAMP,
    }
    write(tmp_path / "class", files)
    marks = rows(tmp_path, "--exercise", "clamp,softmax")
    assert cells(marks, "clamp", "softmax") == {"one_7": "wrong ok", "two_8": "ok missing"}
