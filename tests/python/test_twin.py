"""The numpy twin against itself, and the race."""

import subprocess
import sys

import numpy as np
import pytest
import veclife

import command
import life
import race

DATA = command.ROOT / "tests" / "data"


def twin(text, *arguments):
    program = [sys.executable, command.ROOT / "notebooks" / "life.py", *arguments]
    return subprocess.run(program, input=text, capture_output=True, text=True, check=False)


def test_the_answers_that_cargo_test_uses_are_what_numpy_gives():
    fresh = subprocess.check_output(
        [sys.executable, command.ROOT / "tests" / "python" / "numpy_answers.py"],
        text=True,
        env={"PYTHONPATH": str(command.ROOT / "notebooks")},
    )
    assert fresh == (DATA / "numpy_answers.txt").read_text()


@pytest.mark.parametrize("method", life.METHODS)
def test_both_examples(method):
    assert twin((DATA / "example1.txt").read_text(), "--method", method).stdout == "5\n"
    assert twin((DATA / "example2.txt").read_text(), "--method", method).stdout == "4\n"


@pytest.mark.parametrize("text", ["", "2 2 1 ##", "1 2 1 #x", "2 2 1 ## #", "1 1 -1 #"])
def test_bad_input_is_an_error_not_a_number(text):
    done = twin(text)
    assert (done.returncode, done.stdout, done.stderr[:7]) == (1, "", "error: ")


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (7, 12)])
@pytest.mark.parametrize("evolve", [life.evolve_loops, life.evolve_in_place, race.tuned_numpy])
def test_every_python_method_agrees(evolve, shape):
    field = np.random.default_rng(1).integers(0, 2, shape, dtype=np.uint8)
    for k in (0, 1, 4):
        np.testing.assert_array_equal(evolve(field, k), life.evolve(field, k))


def test_the_race_checks_and_times_everyone_who_can_run():
    rates = race.race("9x14", k=3, rounds=1)
    assert rates.keys() == {race.TITLES[name] for name in race.TITLES.keys() - race.absent()}
    assert {f"veclife {method}" for method in veclife.METHODS} < rates.keys()


def test_a_chosen_few_can_race():
    assert list(race.race("9x14", 3, only=["fused", "tuned"])) == ["veclife fused", "numpy, tuned"]
    with pytest.raises(ValueError, match=r"'fast', expected one of .*fused"):
        race.race(only=["fast"])


def test_a_wrong_answer_stops_the_race(monkeypatch):
    monkeypatch.setattr(life, "evolve", lambda field, k: field)
    with pytest.raises(AssertionError, match="wrong answer"):
        race.race("9x14", 3, only=["numpy"])


def test_the_race_goes_on_without_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert "numba" not in race.race("9x14", k=3, rounds=1)
    with pytest.raises(ValueError, match="numba is not installed"):
        race.race(only=["numba", "fused"])
