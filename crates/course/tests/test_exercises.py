"""Every exercise: its solution passes, its starting file does not, and its loop is caught."""

import tomllib
from pathlib import Path

import pytest

EXERCISES = Path(__file__).resolve().parents[2] / "exercises"
MANIFEST = tomllib.loads((EXERCISES / "course.toml").read_text())
LISTED = {
    exercise["name"].replace("-", "_"): exercise
    for chapter in MANIFEST["chapter"]
    for exercise in chapter["exercise"]
}
every_file = pytest.mark.parametrize(
    "file", sorted(EXERCISES.glob("loops/*.[pr][ys]")), ids=lambda file: file.name
)


@every_file
def test_the_solution_is_ok(learn, file):
    result = learn.check(file.stem, "--file", EXERCISES / "solutions" / file.name)
    assert result["verdict"] == "ok", result["report"]
    assert result["speed_up"] > 0 and "could not follow" not in result["words"]
    in_both = file.with_suffix(".py").exists()
    assert ("A solution of" in result["report"]) == in_both


@every_file
def test_the_starting_file_is_not(learn, file):
    language = "numpy" if file.suffix == ".py" else "rust"
    learn("init", ".", "--lang", language)
    result = learn.check(file.stem)
    packed = LISTED[file.stem].get("needs") == "packed-instructions"
    assert result["verdict"] == ("not-vectorised" if packed else "todo"), result["report"]


@every_file
def test_the_loop_is_right_but_caught(learn, file):
    result = learn.check(file.stem, "--file", file)
    if LISTED[file.stem].get("needs") == "right-answers":
        assert result["verdict"] == "ok"
    else:
        assert result["verdict"] == "not-vectorised", result["report"]
        assert file.read_text().splitlines()[result["line"] - 1].strip() in result["report"]


@pytest.mark.parametrize("name", [name for name in LISTED if LISTED[name].get("released")])
def test_reset_can_restore_each_file_that_cargo_checks(name):
    file = f"{name}.rs"
    assert (EXERCISES / "start" / file).read_text() == (EXERCISES / file).read_text()
