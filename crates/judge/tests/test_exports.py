"""Classes as they arrive: exports, zips, notebooks, bare functions and awkward names."""

import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

import command
import slips
from test_grade import diagnoses, grade, hand_in, right_after, table

RIGHT = right_after()
STEP = """import numpy as np
def neighbours(field):
    (h, w), padded = field.shape, np.pad(field, 1)
    return sum(padded[r : r + h, c : c + w] for r in range(3) for c in range(3)) - field
def show(field): print(field)
def advance(field):
    n = neighbours(field.astype(np.uint8))
    return ((n == 3) | ((n == 2) & (field == 1))).astype(np.uint8)
show(advance(np.eye(3)))
"""
PUZZLE = """class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        old, h, w = [row[:] for row in board], len(board), len(board[0])
        for r, c in itertools.product(range(h), range(w)):
            n = sum(sum(row[max(c - 1, 0) : c + 2]) for row in old[max(r - 1, 0) : r + 2])
            board[r][c] = int(n == 3 or (n == 4 and old[r][c]))
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def grade_zip(folder, files, *options):
    (folder / "class.zip").write_bytes(zipped(files))
    arguments = [command.binary(), "grade", "class.zip", "--python", sys.executable, *options]
    return subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8")


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows.values()]


def test_moodle(tmp_path):
    cells = [{"cell_type": "code", "source": it} for it in ["!pip list", "import rules", RIGHT]]
    files = {
        "A Student_1_assignsubmission_file/w.zip": zipped({"in.zip": zipped({"a\\x.py": RIGHT})}),
        "A Student_1_assignsubmission_onlinetext/onlinetext.html": "",
        "A Student_2_assignsubmission_file_work.ipynb": json.dumps({"cells": cells}),
        "A Student_2_assignsubmission_file_rules.py": "BORN = 3",
        "B Student_3_assignsubmission_onlinetext_/onlinetext.html": "",
        "C Student_4_assignsubmission_file_/life.py": RIGHT,
        "C Student_4_assignsubmission_file_/life (1).py": "raise SystemExit(1)",
    }
    rows = table(grade_zip(tmp_path, files).stdout)
    assert columns(rows, "name", "id", "passed", "file") == [
        ("A Student", "1", "10", "A Student_1_assignsubmission_file/w.zip/in.zip/a/x.py"),
        ("A Student", "2", "10", "A Student_2_assignsubmission_file_work.ipynb"),
        ("B Student", "3", "0", ""),
        ("C Student", "4", "10", "C Student_4_assignsubmission_file_/life.py"),
    ]
    assert "online text" in rows["B Student_3"]["note"]
    assert "choice between life (1).py, life.py" in rows["C Student_4"]["note"]


def test_canvas_and_the_dry_run(tmp_path):
    files = {
        "export/astudent_LATE_1_11_main-1.py": "import my_rules",
        "export/astudent_LATE_1_12_my_rules-2.py": RIGHT,
        "export/bstudent_2_13_life.py": slips.RIGHT["numpy"].replace("(a.sum", "('Alive', a.sum"),
        "export/cstudent_3_14_life.pdf": "",
    }
    rows = table(grade_zip(tmp_path, files).stdout)
    expected = [("1", "10", "10"), ("2", "0", "10"), ("3", "0", "0")]
    assert columns(rows, "id", "passed", "right_numbers") == expected
    assert "late" in rows["astudent_1"]["note"] and "life.pdf" in rows["cstudent_3"]["findings"]
    plan = grade_zip(tmp_path, files, "--dry-run", "-o", "marks.csv").stdout
    assert "runs astudent_LATE_1_11_main-1.py" in plan and "3 students would be marked" in plan
    assert not (tmp_path / "marks.csv").exists()


def test_a_zip_stays_inside_its_folder_and_its_limits(tmp_path):
    outside = tmp_path / "outside.py"
    files = {
        "climbs.zip": zipped({"../" * 30 + str(outside)[1:]: ""}),
        "large.zip": zipped({"life.py": "#" * 2_000_000}),
        "many.zip": zipped({f"{number}.txt": "" for number in range(99)}),
        "nested.zip": zipped({"a.zip": zipped({"b.zip": zipped({"life.py": ""})})}),
        "torn.zip": zipped({"life.py": ""})[:-9],
    }
    plan = grade_zip(tmp_path, files, "--dry-run", "--zip-limit", "1").stdout
    assert not outside.exists() and plan.count("--zip-limit raises that") == 2
    assert "inside two other zips" in plan and "not a whole zip" in plan
    assert "runs large.zip/life.py" in grade_zip(tmp_path, files, "--dry-run").stdout


def test_a_bare_function_gets_the_same_tests_and_diagnoses(tmp_path):
    files = {"right.py": STEP, "rolls.py": STEP.replace("field, 1)", "field, 1, 'wrap')")}
    rows, _ = grade(tmp_path, files)
    assert diagnoses(rows) == {"right": "", "rolls": "roll"}
    assert "function `advance` was run on a numpy array" in rows["right"]["note"]

    (tmp_path / "puzzle.py").write_text(PUZZLE)
    check = [command.binary(), "check", "--json", "--time-limit", "700", "--", sys.executable]
    result = json.loads(
        subprocess.run([*check, tmp_path / "puzzle.py"], capture_output=True).stdout
    )
    assert (result["passed"], result["diagnosis"]) == (8, "too-slow")
    assert "`Solution.gameOfLife`" in result["note"]
    assert "2 tests met the time limit of 700 ms (--time-limit" in result["note"]


def test_a_function_is_run_with_its_set_up_and_without_its_demonstration(tmp_path):
    tables = STEP.replace("(n == 3)", "np.isin(n, BORN)") + "BORN = [3, 6]\nBORN.remove(6)\n"
    one_short = """def simulate(field, k):
    for _ in range(k - 1): field = step(field)
    return field
"""
    files = {
        "pauses.py": STEP + "for _ in range(9):\n    input('Enter'); advance(np.eye(3))",
        "short.py": STEP.replace("advance", "step") + one_short,
        "tables.py": tables,
    }
    rows, _ = grade(tmp_path, files)
    assert [row["passed"] == "10" for row in rows.values()] == [True, False, True]
    assert "`simulate`" in rows["short"]["note"]


def test_no_other_file_is_marked_in_place_of_the_answer(tmp_path):
    files = {
        "editor/main.py": "print('Hi')",
        "editor/mine.py": STEP,
        "helper/main.py": "import rules\nraise SystemExit(input())",
        "helper/rules.py": STEP,
        "tested/bench.py": "raise SystemExit(1)\nimport mine",
        "tested/mine.py": RIGHT,
        "versions/life.py": "raise SystemExit(input())",
        "versions/life_v2.py": right_after("sys.stdin"),
    }
    rows, _ = grade(tmp_path, files, "--feedback", tmp_path / "reports")
    assert columns(rows, "passed", "file") == [
        ("10", "editor/mine.py"),
        ("0", "helper/main.py"),
        ("10", "tested/mine.py"),
        ("10", "versions/life_v2.py"),
    ]
    assert (tmp_path / "reports/tested.txt").read_text().startswith("File: tested/mine.py")


def test_students_are_neither_merged_nor_dropped(tmp_path):
    section = zipped({f"student{it}_{it}_1{it}_life.py": "" for it in "12"})
    files = {"section.zip": section, ".Net Team_7_assignsubmission_file/life.py": ""}
    plan = grade_zip(tmp_path, files, "--dry-run").stdout
    assert "runs section/student2_2_12_life.py" in plan and "runs .Net Team_7" in plan
    assert "3 students would be marked" in plan


def test_a_whole_course_folder_is_marked_from_the_edited_file(tmp_path):
    subprocess.run([command.binary(), "learn", "init", tmp_path / "a"], check=True)
    solution = (command.ROOT / "exercises/clamp/solution.rs").read_text()
    files = {"a/clamp.rs": solution, "b.py": "def clamp(x, low, high):\n    while True: pass"}
    files["c/clamp.py"] = (tmp_path / "a/clamp.py").read_text()
    files["c/mine.py"] = (command.ROOT / "exercises/clamp/solution.py").read_text()
    rows, _ = grade(tmp_path, files, "--exercise", "clamp", "--time-limit", "900")
    expected = [("ok", "a/clamp.rs"), ("time-limit", "b.py"), ("ok", "c/mine.py")]
    assert columns(rows, "diagnosis", "file") == expected
    assert "limit of 900 ms (--time-limit raises it)" in rows["b"]["note"]


def test_names_stay_apart_and_stay_text(tmp_path):
    names = [os.fsdecode(b"caf\xe9.txt"), os.fsdecode(b"caf\xe8.txt"), "a\u202eb.txt", "X.c", "x.c"]
    rows, _ = grade(tmp_path, dict.fromkeys(names, ""), "--feedback", tmp_path / "reports")
    assert list(rows) == ["a\\u{202e}b", "caf%E8", "caf%E9", "X.c", "x.c (2)"]
    assert len(list((tmp_path / "reports").iterdir())) == 5
    assert "\u202e" not in "".join(cell for row in rows.values() for cell in row.values())


@pytest.mark.parametrize(
    ("flag", "path"), [("-o", "one.py"), ("-o", "two/main.py"), ("--feedback", "two")]
)
def test_work_is_never_written_over(tmp_path, flag, path):
    arguments = hand_in(tmp_path, {"one.py": "1", "two/main.py": "2"})
    done = subprocess.run([*arguments, flag, tmp_path / path], capture_output=True, text=True)
    assert done.returncode == 2 and "was handed in" in done.stderr
    assert sorted(it.read_text() for it in tmp_path.rglob("*.*")) == ["1", "2"]


def test_marking_again_keeps_the_earlier_sheet(tmp_path):
    marks, options = tmp_path / "marks.csv", ["--feedback", tmp_path / "reports"]
    grade(tmp_path, {"a.txt": ""}, "-o", marks, *options)
    marks.write_text(edited := marks.read_text().replace("a,0", "a,9"))
    for _ in range(2):
        grade(tmp_path, {}, "-o", marks, *options)
    assert (tmp_path / "marks.old-1.csv").read_text() == edited
    assert columns(table(marks.read_text()), "student", "passed") == [("a", "0")]


def test_a_condition_gets_no_cure_and_no_finding_repeats_itself(tmp_path):
    never_reset = slips.RIGHT["set"].replace("    live = new", "    live = new; t += len(new)")
    never_reset = "t = 0\n" + never_reset.replace("len(live))", "t if k else len(live))")
    stale = {name: source for name, source, _ in slips.programs()}["loop buffer-made-once"]
    files = {"a.py": never_reset, "b.py": stale}
    rows, _ = grade(tmp_path, files, "--time-limit", "500", "--feedback", tmp_path / "reports")
    assert rows["a"]["findings"].startswith("condition: The answer is wrong only when k is 2")
    assert "Cure" not in (tmp_path / "reports/a.txt").read_text()
    assert rows["b"]["findings"].count("is not written") == 1
