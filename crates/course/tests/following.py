"""Follows a function inside the test's own process, which is quick enough for hundreds of loops."""

import itertools
import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))

from veclife_harness.copying import copied
from veclife_harness.functions import Function
from veclife_harness.jobs import finished
from veclife_harness.loader import Script
from veclife_harness.turns.study import Study

NUMBERS = itertools.count()


def load(code, name="f"):
    number = next(NUMBERS)
    return Function(Script(code.encode(), f"loop{number}.py", [], f"loop{number}"), name, None)


def loops_of(function, all_inputs):
    """Also makes sure that following a call changes nothing in what it does."""
    study, target = Study(function), function.target
    for inputs in all_inputs:
        plain, followed, results = copied(inputs), copied(inputs), []
        expected = finished(lambda: target(*plain))  # noqa: B023
        reply = study.follow(lambda: results.append(finished(lambda: target(*followed))), 10**7)  # noqa: B023
        assert reply["is_whole"]
        np.testing.assert_equal((results[0], followed), (expected, plain))
    return study.loops()
