"""Every exercise: its solution passes, its starting file does not, and its loop is caught."""

import tomllib
from pathlib import Path

import pytest

EXERCISES = Path(__file__).resolve().parents[3] / "exercises"
LISTED = {
    file.parent.name: tomllib.loads(file.read_text()) for file in EXERCISES.glob("*/exercise.toml")
}
every_loop = pytest.mark.parametrize(
    ("name", "loop"),
    [
        pytest.param(loop.parent.name, loop, id=loop.parent.name + loop.suffix)
        for loop in sorted(EXERCISES.glob("*/loop.[pr][ys]"))
    ],
)


@every_loop
def test_the_solution_is_ok(learn, name, loop):
    result = learn.check(name, "--file", loop.with_stem("solution"))
    assert result["verdict"] == "ok", result["report"]
    assert result["speed_up"] > 0 and "could not follow" not in result["words"]
    in_both = loop.with_suffix(".py").exists()
    assert ("A solution of" in result["report"]) == in_both


@pytest.mark.parametrize("name", sorted(it.parent.name for it in EXERCISES.glob("*/mirror.rs")))
def test_the_mirror_of_numpy_is_ok(learn, name):
    result = learn.check(name, "--file", EXERCISES / name / "mirror.rs")
    assert result["verdict"] == "ok", result["report"]


@every_loop
def test_the_starting_file_is_not(learn, name, loop):
    learn("init", ".", "--lang", "numpy" if loop.suffix == ".py" else "rust")
    result = learn.check(name)
    packed = LISTED[name].get("needs") == "packed-instructions"
    assert result["verdict"] == ("not-vectorised" if packed else "todo"), result["report"]


@every_loop
def test_the_loop_is_right_but_caught(learn, name, loop):
    result = learn.check(name, "--file", loop)
    if LISTED[name].get("needs") == "right-answers":
        assert result["verdict"] == "ok"
    else:
        assert result["verdict"] == "not-vectorised", result["report"]
        assert loop.read_text().splitlines()[result["line"] - 1].strip() in result["report"]


@pytest.mark.parametrize("name", sorted(name for name in LISTED if LISTED[name].get("released")))
def test_reset_can_restore_each_file_that_cargo_checks(name):
    assert (EXERCISES / name / "start.rs").read_text() == (EXERCISES / f"{name}.rs").read_text()
