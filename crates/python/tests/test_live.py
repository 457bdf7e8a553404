"""`veclife.learn` and `veclife.compare`, with the functions of a running Python."""

import dataclasses
import functools
import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import veclife
from veclife import learn

ROOT = Path(__file__).resolve().parents[3]
LEVEL = 0.5
LOCK = threading.Lock()


def values(n, rng):
    return (rng.random(n),)


def slow(x):
    return np.array([max(value - LEVEL, 0.0) for value in x])


def fast(x):
    return np.maximum(x - LEVEL, 0)


def verdicts(*candidates):
    result = veclife.compare(slow, *candidates, inputs=values, budget=0)
    return [candidate.verdict for candidate in result.candidates]


@dataclasses.dataclass
class Ramp:
    level: float

    def apply(self, x):
        return np.maximum(x - self.level, 0)


@functools.cache
def level():
    return LEVEL


def test_a_function_travels_with_all_that_it_uses():
    def closure(x, ramp=Ramp(LEVEL)):  # noqa: B008
        return ramp.apply(x)

    def shifted(by, x):
        return np.maximum(x - by, 0)

    candidates = [
        closure,
        Ramp(LEVEL).apply,
        lambda x: fast(x),
        lambda x: np.maximum(x - level(), 0),
        functools.partial(shifted, LEVEL),
    ]
    assert verdicts(*candidates) == ["ok"] * 5


def test_a_constant_has_the_value_that_it_has_now(monkeypatch):
    monkeypatch.setitem(globals(), "LEVEL", 0.25)
    assert verdicts(lambda x: np.maximum(x - 0.25, 0), Ramp(0.5).apply) == ["ok", "wrong"]


def test_a_loop_in_a_helper_is_found_on_its_own_line():
    (result,) = veclife.compare(slow, lambda x: slow(x), inputs=values, budget=0).candidates
    assert (result.verdict, result.line) == ("not-vectorised", slow.__code__.co_firstlineno + 1)


def test_what_cannot_travel_is_named():
    def helper(x):
        with LOCK:
            return fast(x)

    with pytest.raises(TypeError, match="`LOCK` cannot be sent"):
        verdicts(lambda x: helper(x))


def test_one_example_says_that_it_was_one():
    result = veclife.compare(slow, fast, example=(np.arange(500.0),))
    result.assert_ok()
    assert "only one input, your example" in " ".join(str(result).split())
    with pytest.raises(AssertionError, match="wrong"):
        veclife.compare(slow, lambda x: x, example=(np.arange(5.0),)).assert_ok()


def test_no_candidate_is_no_pass():
    with pytest.raises(AssertionError, match="nothing was checked"):
        veclife.compare(slow, inputs=values, budget=0).assert_ok()


@pytest.mark.parametrize("ways", [{}, {"inputs": values, "example": (1,)}])
def test_exactly_one_source_of_inputs_is_needed(ways):
    with pytest.raises(TypeError, match="either `inputs`"):
        veclife.compare(slow, fast, **ways)


def test_an_unknown_exercise_is_a_value_error():
    with pytest.raises(ValueError, match="clmap"):
        learn.show("clmap")


def test_a_crash_and_an_endless_loop_are_verdicts():
    def endless(x, low, high):
        while True:
            pass

    assert learn.check("clamp", lambda x, low, high: os.abort()).verdict == "error"
    assert learn.check("clamp", endless, time_limit=300).verdict == "time-limit"


def test_the_users_text_stays_text():
    def noisy(x, low, high):
        raise ValueError("<script>alert(1)</script>\x1b[2J")

    result = learn.check("clamp", noisy)
    assert "&lt;script&gt;" in result._repr_html_()
    assert "<script" not in result._repr_html_()
    assert "\x1b" not in str(result)


def test_the_cells_that_differ_are_marked():
    result = learn.check("clamp", lambda x, low, high: np.maximum(x, low))
    assert result.verdict == "wrong"
    assert 0 < result.html.count("This value differs") < result.html.count("<td")


def test_the_attributes_are_the_keys_of_the_json():
    command = [sys.executable, "-m", "veclife", "learn", "check", "clamp", "--json", "--file"]
    keys = json.loads(subprocess.check_output([*command, ROOT / "exercises/clamp/solution.py"]))
    assert vars(learn.check("clamp", np.clip)).keys() == {*keys, "text", "html"}


def test_each_call_shows_one_more_hint():
    first, second = (str(learn.hint("differences")) for _ in range(2))
    assert ("Hint 2" in first, "Hint 2" in second) == (False, True)


def test_a_numpy_student_sees_rust_only_on_request():
    assert "fn " not in str(learn.check("clamp", np.clip)) + str(learn.solution("clamp"))
    assert "fn clamp" in str(learn.solution("clamp", lang="rust"))


def test_a_teachers_course(tmp_path):
    course = tmp_path / "course"
    subprocess.run([sys.executable, "-m", "veclife", "course", "new", course, "mine"], check=True)
    command = [sys.executable, "-m", "veclife", "learn", "list", "--json", "--course", course]
    name = json.loads(subprocess.check_output(command))["exercises"][0]["name"]
    assert name in str(learn.show(name, course=course))
    assert learn.check(name, lambda *arguments: None, course=course).verdict == "wrong"


@pytest.mark.parametrize("number", [0, 1])
def test_the_examples_in_the_manual_pass(number, tmp_path):
    manual = (ROOT / "docs/cells.md").read_text()
    example = re.findall(r"```python\n(.*?)\n```", manual, re.DOTALL)[number]
    (tmp_path / "example.py").write_text(example + ".assert_ok()")
    subprocess.run([sys.executable, tmp_path / "example.py"], check=True)


def test_with_no_candidate_there_is_a_plan():
    def smooth(x):
        steps = [x[i + 1] - x[i] for i in range(len(x) - 1)]
        for i in range(1, len(x)):
            x[i] = np.sin(x[i - 1]) + steps[i - 1]

    plan = veclife.compare(smooth, inputs=lambda n, rng: (rng.random(n),))
    assert [loop.kind for loop in plan.loop.loops] == ["independent", "sequential"]
    assert [found.numpy for found in plan.loop.slices] == ["x[1:]", "x[:-1]"]
    assert "The first step" in str(plan) and not plan.loop.timings
    one = veclife.compare(smooth, example=(np.arange(6.0),))
    assert "your example" in str(one) and not one.loop.slices
