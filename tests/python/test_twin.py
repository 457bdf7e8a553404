"""The numpy twin against itself and against veclife."""

import subprocess
import sys

import numpy as np
import pytest

import command
import life
import race

DATA = command.ROOT / "tests" / "data"


def twin(text, *arguments):
    program = [sys.executable, command.ROOT / "notebooks" / "life.py", *arguments]
    return subprocess.run(program, input=text, capture_output=True, text=True, check=False)


def test_the_answers_that_cargo_test_uses_are_what_numpy_gives():
    fresh = subprocess.check_output(
        [sys.executable, command.ROOT / "notebooks" / "answers.py"], text=True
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
@pytest.mark.parametrize(
    "evolve", [life.evolve_loops, life.evolve_in_place, race.tuned_numpy, race.numba_loop]
)
def test_every_python_method_agrees(evolve, shape):
    field = np.random.default_rng(1).integers(0, 2, shape, dtype=np.uint8)
    for k in (0, 1, 4):
        np.testing.assert_array_equal(evolve(field, k), life.evolve(field, k))


def test_the_largest_problem_gives_the_same_field_in_both_languages():
    field = np.random.default_rng(2).integers(0, 2, (600, 600), dtype=np.uint8)
    np.testing.assert_array_equal(
        command.field_from("-k", 100, field=field), life.evolve(field, 100)
    )
