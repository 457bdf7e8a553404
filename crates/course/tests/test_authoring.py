"""A teacher's own course: starting it, checking it, working in it and marking against it."""

import csv
import io
import os
import shutil
import subprocess

import pytest

from conftest import ROOT, VECLIFE


@pytest.fixture
def veclife(tmp_path):
    def run(*arguments, cwd="."):
        command = [VECLIFE, *arguments]
        environment = os.environ | {"PATH": f"{ROOT / '.venv/bin'}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(
            command, cwd=tmp_path / cwd, capture_output=True, encoding="utf-8", env=environment
        )

    run("course", "new", "ours", "squares")
    run("course", "new", "ours", "one-file", "--one-file")
    return run


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_templates_pass_and_are_never_replaced(veclife):
    done = veclife("course", "check", "ours")
    assert done.stdout == "squares in numpy: ok\nsquares in Rust: ok\none-file in numpy: ok\n"
    assert "there already" in veclife("course", "new", "ours", "squares").stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        ("squares/solution.py", "** 2", "** 3", "The solution should get the verdict `ok`"),
        ("squares/exercise.toml", "np.maximum(x**2, floor)", "np.maximum(x, floor)**2", "Trap 1"),
        ("squares/exercise.toml", "[4, 16]", "[4, 17]", "fails its example"),
        ("one-file.py", "floor) ** 2\n    return", "floor)\n    return", "The solution should"),
        ("course.toml", '"squares", ', "", '"squares" is not listed'),
    ],
)
def test_a_course_that_does_not_work_fails(veclife, tmp_path, file, old, new, says):
    change(tmp_path / "ours" / file, old, new)
    done = veclife("course", "check", "ours", "--lang", "numpy")
    assert done.returncode == 1 and says in done.stdout, done


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        ("squares/exercise.toml", "task =", "tusk =", ":2: unknown field `tusk`"),
        ("squares/exercise.toml", '"f64", range', '"real", range', ':7: "real" is not a type'),
        ("squares/exercise.toml", "[1, 4]]", "[1]]", ":6: expected a list that is not empty"),
        ("squares/exercise.toml", '"h, w"', '"h * 2, w"', ':6: input "x": expected a shape'),
        ("squares/exercise.toml", '"h, w"', '"h"', ':6: input "x": the example and the shape'),
        ("squares/exercise.toml", '"h, w"', '"2, 2"', ":5: the shapes need one to three letters"),
        ("squares/exercise.toml", '"f64", shape', '"u8", shape', ':6: input "x": one of its'),
        ("squares/exercise.toml", "[-3, 3]", "[3, -3]", ':7: input "floor": the range'),
        ("squares/exercise.toml", "answer =", 'changes = "y"\nanswer =', ":9: expected the name"),
        ("squares/exercise.toml", "answer =", "cases = [[1]]\nanswer =", ":9: expected a value"),
        ("squares/exercise.toml", "Raise each", r"\u001b[2J", ":2: this text has a control"),
        ("squares/exercise.toml", "[-3, 3]", "[-3, inf]", ':7: input "floor": the range cannot'),
        ("squares/exercise.toml", "[-9, 9]", "[-9, 9], missing = 2", ':6: input "x": `missing`'),
        ("squares/exercise.toml", '"f64", example = [[4', '"u8", example = [[nan', ":9: nan and"),
        ("course.toml", "[[chapter]]", 'short_path = ["x"]\n[[chapter]]', ':1: "x" is in no'),
        ("squares/loop.py", "def squares", "def other", ": it does not define `squares`"),
        ("course.toml", '"squares"', '"../up"', ':3: "../up" cannot be an exercise'),
        ("course.toml", '"squares"', '"gone"', ":3: found neither"),
        ("course.toml", '"squares"', '"one-file"', ":3: this exercise is listed twice"),
    ],
)
def test_a_mistake_in_a_manifest_names_its_file_and_line(veclife, tmp_path, file, old, new, says):
    change(tmp_path / "ours" / file, old, new)
    assert f"ours/{file}{says}" in veclife("learn", "list", "--course", "ours").stderr


def test_a_folder_remembers_its_course(veclife, tmp_path):
    veclife("learn", "init", "work", "--course", "ours")
    assert "one-file in numpy: todo" in veclife("learn", "check", "one-file", cwd="work").stdout
    change(tmp_path / "work/one_file.py", "raise NotImplementedError", "return x.clip(floor) ** 2")
    assert veclife("learn", "check", "one-file", cwd="work").returncode == 0
    assert "numpy: 1 of 2 done" in veclife("learn", "list", cwd="work").stdout
    (tmp_path / "ours").rename(tmp_path / "moved")
    assert "course is not there" in veclife("learn", "list", cwd="work").stderr
    veclife("learn", "init", ".", "--course", "../moved", cwd="work")
    assert "numpy: 1 of 2 done" in veclife("learn", "list", cwd="work").stdout


@pytest.mark.parametrize("is_from_an_earlier_release", [False, True])
def test_a_tick_stays_with_its_exercise(veclife, tmp_path, is_from_an_earlier_release):
    def done():
        lines = veclife("learn", "list", "--lang", "numpy", cwd="work").stdout.splitlines()
        return [line.split()[0] for line in lines if "[x]" in line]

    veclife("learn", "init", "work", "--course", "ours")
    for name in ("squares", "one-file"):
        shutil.copy(
            tmp_path / "ours/squares/solution.py", tmp_path / f"work/{name.replace('-', '_')}.py"
        )
        veclife("learn", "check", name, cwd="work")
        if is_from_an_earlier_release:
            (tmp_path / f"work/.veclife/done-numpy-{name}").write_text("")
    change(tmp_path / "ours/course.toml", '"squares", "one-file"', '"one-file", "squares"')
    assert done() == ["one-file", "squares"]

    shutil.copytree(tmp_path / "ours", tmp_path / "other")
    change(tmp_path / "other/squares/loop.py", "** 2", "** 3")
    if not is_from_an_earlier_release:
        shutil.rmtree(tmp_path / "ours")
    assert "reset squares" in veclife("learn", "init", "work", "--course", "other").stdout
    assert done() == ["one-file"]


@pytest.mark.parametrize(
    "flags", [("--course", "ours", "--exercise", "squares"), ("--exercise", "ours/one-file.py")]
)
def test_a_class_is_marked_against_it(veclife, tmp_path, flags):
    (tmp_path / "class").mkdir()
    for name in ["loop.py", "solution.py", "solution.rs"]:
        (tmp_path / "class" / name).write_text((tmp_path / "ours/squares" / name).read_text())
    rows = csv.DictReader(io.StringIO(veclife("grade", "class", *flags).stdout))
    assert [row["diagnosis"] for row in rows] == ["not-vectorised", "ok", "ok"]


def test_a_lesson_opens_its_exercise_wherever_that_is_shown(veclife, tmp_path):
    lesson = 'lesson.says = "Powers."\nlesson.numpy = "np.ones(2) ** 7"\n'
    change(tmp_path / "ours/squares/exercise.toml", "task =", lesson + "task =")
    veclife("course", "hand-out", "ours", "theirs")
    veclife("learn", "init", "work", "--course", "theirs")
    veclife("learn", "init", "work", "--notebook")
    show = ["learn", "show", "squares", "--course", "theirs", "--lang"]
    for text in [
        veclife(*show, "numpy").stdout,
        veclife(*show, "numpy", "--for-notebook").stdout,
        (tmp_path / "work/squares.py").read_text(),
        (tmp_path / "work/1-exercises.ipynb").read_text(),
    ]:
        assert text.index("Powers.") < text.index("** 7") < text.index("Raise each")
    assert "Powers." not in veclife(*show, "rust").stdout


def test_the_short_path_is_marked_and_gets_the_lesson_of_its_chapter(veclife, tmp_path):
    contents = tmp_path / "ours/course.toml"
    contents.write_text(f'short_path = ["one-file"]\n{contents.read_text()}lesson.says = "Look."')
    lines = veclife("learn", "list", "--course", "ours").stdout.splitlines()
    assert [line.split()[0] for line in lines if line.endswith("short path")] == ["one-file"]
    assert "Look." in veclife("learn", "show", "one-file", "--course", "ours").stdout


def test_nan_can_be_missing_data(veclife, tmp_path):
    manifest = tmp_path / "ours/squares/exercise.toml"
    change(manifest, "example = [[-2, 3], [1, 4]]", "missing = 0.2, example = [[nan, 3], [1, inf]]")
    change(manifest, "[[4, 9], [4, 16]] }", "[[nan, 9], [4, inf]] }\ncases = [[[[nan]], 1]]")
    assert veclife("course", "check", "ours", "squares", "--lang", "numpy").returncode == 0
    (tmp_path / "mine.py").write_text(
        "import numpy as np\ndef squares(x, floor):\n"
        "    return (np.fmax if x.size > 4 else np.maximum)(x, floor) ** 2"
    )
    report = veclife("learn", "check", "squares", "--course", "ours", "--file", "mine.py").stdout
    assert "squares in numpy: wrong" in report and "NaN" in report


COMMENTED = """import numpy as np

def inputs(n, rng):  # sizes
    return (rng.random(n),)

def twice(x):  # the loop
    '''Double each value.'''
    return np.array([2 * v for v in x])

def _times(secret, x):
    return secret * x

def solution(x):
    secret = 2
# a comment at the margin
    return _times(secret, x)

CHECKED = solution(np.ones(2))
"""


def test_comments_neither_break_a_starting_file_nor_leak_the_solution(veclife, tmp_path):
    (tmp_path / "twice.py").write_text(COMMENTED)
    veclife("learn", "init", "work", "--course", "twice.py")
    start = (tmp_path / "work/twice.py").read_text()
    assert "Double each value." in start and "secret" not in start and "CHECKED" not in start
    assert "twice in numpy: todo" in veclife("learn", "check", "twice", cwd="work").stdout
    assert veclife("course", "check", "twice.py").returncode == 0
    veclife("course", "hand-out", "twice.py", "copy")
    assert "secret" not in (tmp_path / "copy/twice.py").read_text()


def test_an_answer_cannot_import_the_file_of_its_exercise(veclife, tmp_path):
    (tmp_path / "twice.py").write_text(COMMENTED)
    (tmp_path / "work").mkdir()
    (tmp_path / "work/mine.py").write_text("from twice import solution as twice")
    done = veclife("learn", "check", "twice", "--course", "twice.py", "--file", "work/mine.py")
    assert "No module named 'twice'" in done.stdout


def test_a_stored_course_with_the_key_released_opens(veclife, tmp_path):
    change(tmp_path / "ours/squares/exercise.toml", "answer =", "released = true\nanswer =")
    assert "squares" in veclife("learn", "list", "--course", "ours").stdout


def test_a_course_that_is_handed_out_gives_the_verdicts_but_nothing_away(veclife, tmp_path):
    (tmp_path / "ours/notes.txt").write_text("np.maximum(x, floor)")
    assert veclife("course", "hand-out", "ours", "theirs").returncode == 0
    files = [path for path in (tmp_path / "theirs").rglob("*") if path.is_file()]
    texts = "".join(path.read_text() for path in files)
    assert "np.maximum(" not in texts and "mapv(" not in texts and "squared first" not in texts

    def verdict(name, file):
        arguments = ["learn", "check", name, "--course", "theirs", "--file", file]
        return veclife(*arguments).stdout.split("\n")[0].split(": ")[1]

    (tmp_path / "table.py").write_text(
        "import numpy as np\ndef squares(x, floor):\n"
        "    return np.maximum(x, floor) ** 2 + np.zeros((len(x), *x.shape)).sum(0)"
    )
    assert verdict("squares", "ours/squares/solution.py") == "ok"
    assert verdict("squares", "ours/squares/solution.rs") == "ok"
    assert verdict("squares", "ours/squares/loop.py") == "not-vectorised"
    assert verdict("squares", "table.py") == "wasteful"
    assert verdict("one-file", "ours/squares/solution.py") == "ok"
    assert "there already" in veclife("course", "hand-out", "ours", "theirs").stderr


def test_a_seed_changes_the_inputs_of_an_exercise(veclife, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/a.py").write_text(
        "def squares(x, floor):\n assert x.size < 50, x.sum()\n return x.clip(floor) ** 2"
    )

    def findings(seed):
        done = veclife("grade", "class", "--course", "ours", "--seed", seed)
        return next(csv.DictReader(io.StringIO(done.stdout)))["findings"].split(" | ")

    first, again, other = findings("1"), findings("1"), findings("2")
    assert first == again and first[0] != other[0] and first[1] != other[1]
