"""A slip that no trap knows gets a cause that an experiment has shown, or none."""

import subprocess
import sys

import pytest
from test_exercises import EXERCISES

WALKS = "far = {} >= distance\nreturn np.where(far.any(1), far.argmax(1) + 1, 0)"
CHUNKS = """
    out = np.zeros(len(queries))
    for start in range(0, len(queries) - {0} + 1, {0}):
        gaps = queries[start : start + {0}, None] - points
        out[start : start + {0}] = np.linalg.norm(gaps, axis=2).min(1)
    return out"""
TANKS = """
    rows, level = [], np.zeros(flows.shape[1])
    for flow in flows:
        level += flow
        np.clip(level, 0, capacity, out=level)
        rows.append(level)
    return np.array(rows)"""
ESCAPES = """
    Zip::from(x).and(y).map_collect(|&x, &y| {
        let (mut a, mut b, mut turns) = (0.0, 0.0, 0);
        while turns < limit {
            (a, b) = (a * a - b * b + x, 2.0 * a * b + y);
            if a * a + b * b > 2.0 { break; }
            turns += 1;
        }
        turns
    })"""


@pytest.mark.parametrize(
    ("name", "extension", "body", "says"),
    [
        ("random-walks", "py", WALKS.format("abs(steps.cumsum(axis=0))"), "3: with `axis=1` in"),
        ("random-walks", "py", WALKS.format("abs(steps).cumsum(1)"), "`abs(steps.cumsum(1))`"),
        ("binning", "py", "return np.digitize(x, edges) - 1", "Every value is too small by 1."),
        (
            "group-sums",
            "py",
            "return np.bincount(values, groups, count)",
            "(groups, values, count)",
        ),
        # Some edits of these two never end.
        ("many-series", "py", TANKS, "line 5: with `level = level + flow` in place of"),
        ("mandelbrot", "rs", ESCAPES, "line 7: with `...b * b > 4.0 { break; }`"),
        ("nearest-in-chunks", "py", CHUNKS.format(24), "the last part is left out"),
        ("nearest-in-chunks", "py", CHUNKS.format(100), "the last part is left out"),
        ("summed-area", "py", "return picture.cumsum(0).cumsum(1, np.uint16)", "of 16 bits wraps"),
        (
            "count",
            "rs",
            "Zip::from(a).and(b).fold(0u16, |n, &a, &b| n + u16::from(a > 255 - b)) as usize",
            "of 16 bits wraps",
        ),
    ],
)
def test_a_slip_gets_its_cause(learn, name, extension, body, says):
    result = learn.body(name, extension, body)
    assert says in result["cause"] and says in result["words"]


def test_the_slip_may_be_in_a_helper(learn):
    (learn.folder / "mine.py").write_text(
        "def later(x):\n    return x[2:]\n\ndef differences(x):\n    return later(x) - x[:-1]\n"
    )
    assert "line 2: with `x[1:]`" in learn.check("differences", "--file", "mine.py")["cause"]


def test_two_slips_get_no_guess(learn):
    body = WALKS.format("abs(steps.cumsum(0))").replace(">=", ">")
    result = learn.body("random-walks", "py", body)
    assert (result["verdict"], result["cause"]) == ("wrong", None)


@pytest.mark.parametrize(
    ("extension", "body"),
    [
        ("rs", "(a[[0, 0]] | 16).pow(2) as usize"),
        ("rs", "(u16::from(a[[0, 0]] | 1) + u16::MAX) as usize"),
        ("py", "return (10.0 + int(a.max())) ** 999"),
    ],
)
def test_an_overflow_that_stops_the_code_is_named(learn, extension, body):
    assert "Help: This is an overflow" in learn.body("count", extension, body)["words"]


def test_compare_names_an_overflow_in_a_power(judged):
    [result] = judged(
        loop_py="""
            def inputs(n, rng):
                return (rng.integers(0, 256, n, np.uint8),)
            def squares(x):
                return np.array([int(v) ** 2 for v in x])""",
        mine_py="def squares(x):\n    return x**2",
    )
    assert result.startswith("wrong") and "of 8 bits wraps" in result


def test_a_difference_in_one_of_several_parts_names_that_part(learn, judged):
    result = learn.body("reaction", "py", "return u[1:-1, 1:-1], v[1:-1, 1:-1]")
    assert "The difference is in result[0]." in result["summary"]
    [result] = judged(
        loop_py="""
            def inputs(n, rng):
                return (rng.random(n),)
            def double(x):
                for i in range(len(x)):
                    x[i] *= 2
                return len(x)""",
        mine_py="def double(x):\n    x *= 2\n    return -1",
    )
    assert "The difference is in the result." in result


def test_a_course_that_is_handed_out_offers_no_repair(learn, tmp_path):
    def cause(course):
        body = "return np.clip(x, low, high) + 1"
        return learn.body("clamp", "py", body, "--course", course)["cause"]

    (tmp_path / "ours/clamp").mkdir(parents=True)
    for name in ("exercise.toml", "loop.py", "solution.py"):
        (tmp_path / "ours/clamp" / name).write_text((EXERCISES / "clamp" / name).read_text())
    hand_out = [learn.program, "course", "hand-out", "ours", "theirs", "--python", sys.executable]
    subprocess.run(hand_out, cwd=tmp_path, check=True)
    assert "too large by 1" in cause("ours") and cause("theirs") is None


def test_right_values_of_another_type_get_no_repair_by_accident(learn):
    result = learn.body("threshold", "py", "return (picture > level) * np.float32(1)")
    assert "only their type differs" in result["cause"] and "Look at" not in result["cause"]


def test_a_hidden_loop_is_blamed_and_not_the_function_that_it_calls(learn):
    body = """
        def row(values):
            return np.clip(values, low, high)
        return np.apply_along_axis(row, 1, x)"""
    assert learn.body("clamp", "py", body)["line"] == 5
