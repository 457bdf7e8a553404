"""Who is a student. That is decided from the whole class, and students are never merged."""

import pytest

from teacher import CLAMP, column, rows, run, write
from test_exports import RIGHT, zipped

WHOLE = "print(input())"


def hand_in(folder, names, text=WHOLE):
    write(folder / "class", dict.fromkeys(names.split(), text))


def students(folder, *options, **settings):
    done = run(folder, "--dry-run", *options, **settings)
    assert done.returncode == 0, done.stderr
    return [line for line in done.stdout.splitlines() if " " not in line]


@pytest.mark.parametrize(
    ("names", "layout", "expected"),
    [
        ("hw_1_1001_a.py hw_1_1002_b.py", "plain", "hw_1_1001_a hw_1_1002_b"),
        ("hw_1_1001_life.py hw_1_1002_life.py", "plain", "hw_1_1001_life hw_1_1002_life"),
        ("hw_1_11_a.py hw_1_12_b.py hw_2_13_c.py", "plain", "hw_1_11_a hw_1_12_b hw_2_13_c"),
        ("hw_1_11_s-1.py hw_1_12_s-2.py", "plain", "hw_1_11_s-1 hw_1_12_s-2"),
        ("hw_1_11_a.py hw_1_12_b.py c.py", "plain", "c hw_1_11_a hw_1_12_b"),
        ("x_1_11_a.py x_1_12_b.py y_2_13_c.py y_2_14_d.py", "canvas", "x_1 y_2"),
        ("mon/a/life.py mon/b/life.py fri/a/life.py", "sections", "fri/a mon/a mon/b"),
        ("mon/a/main.py mon/b/src/life.py", "sections", "mon/a mon/b"),
        ("mon/a.py mon/b.py fri/c.py", "sections", "fri/c mon/a mon/b"),
        ("mon/hw_1001.py mon/hw_1002.py", "sections", "mon/hw_1001 mon/hw_1002"),
        ("a.py b.py c.py late/d.py late/e.py", "sections", "a b c late/d late/e"),
        ("a/x.py b/x.py c/x.py late/d/x.py late/e/x.py", "plain", "a b c late"),
    ],
)
def test_an_unclear_class_is_refused_until_a_flag_settles_it(tmp_path, names, layout, expected):
    hand_in(tmp_path, names)
    done = run(tmp_path, "-o", "marks.csv")
    assert done.returncode == 1 and f"--layout {layout}" in done.stderr
    assert not (tmp_path / "marks.csv").exists()
    assert students(tmp_path, "--layout", layout) == expected.split()


@pytest.mark.parametrize("options", [["--exercise", "clamp"], ["--run", "node {}"]])
def test_sections_are_noticed_whatever_is_marked(tmp_path, options):
    extension = "js" if "--run" in options else "py"
    hand_in(tmp_path, f"mon/a/work.{extension} mon/b/work.{extension}", CLAMP)
    assert "--layout sections" in run(tmp_path, *options).stderr


def test_the_advice_for_a_section_names_both_levels(tmp_path):
    hand_in(tmp_path, "mon/hw_1_11_a.py mon/hw_1_12_b.py")
    assert "--layout sections,plain" in run(tmp_path, "--layout", "sections").stderr
    assert students(tmp_path, "--layout", "sections,plain") == ["mon/hw_1_11_a", "mon/hw_1_12_b"]


def test_sections_give_each_student_a_row_and_a_report(tmp_path):
    files = {"mon/a/life.py": RIGHT, "mon/b/notes.pdf": ""}
    write(tmp_path / "class", files | {"fri.zip": zipped({"a.py": RIGHT})})
    marks = rows(tmp_path, "--layout", "sections", "--feedback", "back")
    assert column(marks, "passed") == {"fri/a": "10", "mon/a": "10", "mon/b": "0"}
    assert (tmp_path / "back/mon/a.txt").read_text().startswith("File: mon/a/life.py")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("a/src/life.py a/tests/test_life.py b/src/life.py b/tests/check.py", "a b"),
        ("a/v1/life.py a/v2/life.py b/old/life.py b/final/life.py", "a b"),
        ("a/life.py a/monday/life.py a/tuesday/life.py", "a"),
        ("a/glider.py a/pulsar.py b/life.py c/life.py", "a b c"),
        ("a/glider.py a/glider_v2.py", "a"),
        ("a/ex_1_1_life.py a/ex_2_1_life.py b/life.py", "a b"),
        ("a/life.py a/glider_10_20_in.txt a/block_5_5_in.txt", "a"),
        ("target/life.py venv/life.py a/target/debug/build.rs a/life.py", "a target venv"),
        ("a.py target/CACHEDIR.TAG venv/pyvenv.cfg venv/lib/site.py", "a"),
        ("a.py b.pdf README.md submission_metadata.yml grades.csv a.py.log", "a b"),
        ("one_7_11_life.py two_8_12_life.py instructions.pdf late.py", "late one_7 two_8"),
        ("hw_1_1001_a.py b.py c.py", "b c hw_1_1001_a"),
        ("a_2024_1_life.py b_2024_2_life.py", "a_2024_1_life b_2024_2_life"),
        ("mon/one_7_11_life.py mon/two_8_12_life.py a.py", "a mon/one_7 mon/two_8"),
    ],
)
def test_an_ordinary_class_needs_no_flag(tmp_path, names, expected):
    hand_in(tmp_path, names)
    write(tmp_path, {"class.zip": zipped({f"all/{name}": WHOLE for name in names.split()})})
    assert students(tmp_path) == students(tmp_path, given="class.zip") == expected.split()


def test_what_is_skipped_is_said(tmp_path):
    hand_in(tmp_path, "a.txt metadata.json target/CACHEDIR.TAG")
    said = run(tmp_path).stderr
    assert "Skipped metadata.json: it is data" in said and "Skipped target: " in said


def test_a_canvas_group_keeps_its_id_and_gets_its_newest_helper(tmp_path):
    files = {
        "group_1_26_501_life.py": "import rules",
        "group_1_26_502_rules.py": "raise SystemExit(1)",
        "group_1_26_503_rules-2.py": "raise SystemExit(2)",
        "group_1_26_1004_rules-1.py": RIGHT,
    }
    write(tmp_path / "class", files)
    row = rows(tmp_path)["group_1_26"]
    assert (row["name"], row["id"], row["passed"]) == ("group_1", "26", "10")
    assert row["file"] == "group_1_26_501_life.py"
    assert "rules-1.py is newer than rules.py" in row["note"]


@pytest.mark.parametrize(
    ("owners", "options", "ids"),
    [
        (["Student One_101", "Student Two_102"], [], ["101", "102"]),
        (["Group A_7", "Gruppe B_8", "Gliders_9"], [], ["", "", ""]),
        (["Gliders_7", "Standardgruppe"], [], ["", ""]),
        (["Blinkers_7", "Gliders_8"], ["--layout", "moodle-groups"], ["", ""]),
        (["Group A-Student One_101", "Group A-Student Two_102"], [], ["101", "102"]),
        (["Group-A_7", "Team-Red_8"], [], ["", ""]),
        (["A Team_1", "B Student_2", "C Student_3"], ["--layout", "moodle"], ["1", "2", "3"]),
    ],
)
def test_only_a_participant_of_moodle_has_an_id(tmp_path, owners, options, ids):
    write(tmp_path / "class", {f"{owner}_assignsubmission_file/a.pdf": "" for owner in owners})
    assert list(column(rows(tmp_path, *options), "id").values()) == ids


def test_a_few_names_of_groups_stop_the_marking(tmp_path):
    hand_in(
        tmp_path, " ".join(f"{who}_assignsubmission_file/a" for who in ["Team_1", "B_2", "C_3"])
    )
    done = run(tmp_path)
    assert done.returncode == 1 and "--layout moodle-groups" in done.stderr
