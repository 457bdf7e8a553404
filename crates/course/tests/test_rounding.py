"""By default a float may differ by what rounding explains, and by no more."""

import pytest

from conftest import assert_match

# Each has the inputs, the loop's body, and candidates' results with their verdicts.
CASES = {
    "a tiny change to large numbers": (
        "101325 + rng.random(n)",
        "return np.array([v + 1e-6 * math.sin(v) for v in x])",
        {"x + 1e-6 * np.sin(x)": "ok", "x + 0": "wrong", "x + 1e-6 * np.cos(x)": "wrong"},
    ),
    "times of day": (
        "1.7e9 + np.sort(rng.random(n + 1)) * 600",
        "return [(a + b) / 2 for a, b in zip(x, x[1:])]",
        {"x[:-1] + np.diff(x) / 2": "ok", "x[:-1] + np.diff(x) / 2 + 0.01": "wrong"},
    ),
    "tiny values beside large ones": (
        "rng.uniform(-90, 0, n)",
        "return [math.exp(v) for v in x]",
        {"np.exp(x)": "ok", "np.exp(x) + 1e-18": "wrong", "np.exp(np.float32(x))": "wrong"},
    ),
    "digits that only the candidate loses": (
        "10 ** rng.uniform(-10, -3, n)",
        "return [math.expm1(v) for v in x]",
        {"np.expm1(x)": "ok", "1 / (1 / np.expm1(x))": "ok", "np.exp(x) - 1": "wrong"},
    ),
    "digits that are lost only in the small values": (
        "10 ** rng.uniform(-10, 1, n)",
        "return [v**3 / math.expm1(v) for v in x]",
        {"x**3 / np.expm1(x)": "ok", "x**3 / (np.exp(x) - 1)": "wrong"},
    ),
    "a spread of pressures": (
        "101325 + rng.normal(0, 0.05, n + 9)",
        "mean = sum(x) / len(x); return math.sqrt(sum((v - mean) ** 2 for v in x) / len(x))",
        {"x.std()": "ok", "np.sqrt((x * x).mean() - x.mean() ** 2)": "wrong"},
    ),
    "windows by a running sum": (
        "rng.normal(size=n + 4)",
        "return [sum(x[i : i + 5]) for i in range(len(x) - 4)]",
        {"np.cumsum(x)[4:] - np.r_[0, np.cumsum(x)[:-5]]": "ok"},
    ),
    "a variance": (
        "1e8 + rng.random(n + 1)",
        "mean = sum(x) / len(x); return sum((v - mean) ** 2 for v in x) / len(x)",
        {"x.var()": "ok", "(x * x).mean() - x.mean() ** 2": "wrong"},
    ),
    "a sum that cancels, with no float among the inputs": (
        "np.arange(n + 2)",
        "total = 0.0\n for k in x: total += math.sin(2 * math.pi * k / len(x))\n return total",
        {"np.sin(2 * np.pi * x / len(x))[::-1].sum()": "ok", "1e-9": "wrong"},
    ),
    "a long sum in 32 bits": (
        'rng.random(20 * n).astype("f4")',
        "return sum(x, np.float32(0))",
        {"x.sum()": "ok", "x.sum(dtype=float)": "ok", "x[1:].sum()": "wrong"},
    ),
    "a count that a float cannot hold": (
        "rng.integers(2**58, 2**59, 4)",
        "return sum(map(int, x))",
        {"x.sum()": "ok", "x.sum(dtype=float)": "wrong"},
    ),
    "a threshold that values lie on": (
        "rng.integers(0, 4, n) / 10",
        "return [v if v > 0.2 else 0.0 for v in x]",
        {"x * (x > 0.2)": "ok", "x * (x >= 0.2)": "wrong"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_near_miss_fails_and_another_order_passes(judged, name):
    inputs, body, candidates = CASES[name]
    loop = f"def inputs(n, rng): return {inputs},\ndef f(x):\n {body}"
    files = {f"c{at}_py": f"def f(x): return {result}" for at, result in enumerate(candidates)}
    assert_match(judged(loop_py=loop, **files), *candidates.values())


@pytest.mark.parametrize(
    ("steps", "verdict"), [(30, "ok: .*magnifies rounding"), (200, "wrong: .*itself is sensitive")]
)
def test_a_loop_that_magnifies_rounding_is_named(judged, steps, verdict):
    loop = f"""
        def inputs(n, rng): return rng.random(n),
        def f(x):
            for _ in range({steps}): x = 3.9 * x * (1 - x)
            return x"""
    reordered = loop.replace("3.9 * x * (1 - x)", "3.9 * (x - x * x)")
    results = judged(loop_py=loop, same_py=reordered, other_py=loop.replace("3.9", "3.9000001"))
    assert_match(results, verdict, "wrong")


def test_a_port_may_add_in_another_order(judged):
    results = judged(
        loop_py="def inputs(n, rng): return rng.normal(size=n),\n"
        "def f(x): return (x - x.mean()).sum()",
        port_rs="fn f(x: &Array1<f64>) -> f64 "
        "{ let mean = x.mean().unwrap(); x.iter().rev().map(|v| v - mean).sum() }",
    )
    assert_match(results, "ok")
