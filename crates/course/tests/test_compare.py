"""`veclife compare`, on loops of every kind."""

import pickle
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from conftest import ROOT, assert_match

SQUARES = """
    def inputs(n, rng): return rng.random(n),
    def f(x): return np.array([v * v for v in x])"""


def test_the_example_in_the_docs_passes_and_is_plotted(compare, tmp_path):
    blocks = re.findall(
        r"```(?:python|rust)\n(.*?)```", (ROOT / "docs/compare.md").read_text(), re.S
    )
    files = dict(zip(["slow_py", "fast_py", "port_rs"], blocks, strict=True))
    done = compare("--budget", "3", "-o", "plot.svg", **files)
    assert done.returncode == 0 and "port.rs in Rust: ok" in done.stdout, done
    assert re.search(r"At n = \d+, port.rs is", done.stdout)
    plot = ElementTree.parse(tmp_path / "plot.svg")
    assert len(plot.findall("{*}polyline")) == 6


def test_one_file_may_hold_all_versions_and_import_its_neighbour(judged, tmp_path):
    (tmp_path / "meter.py").write_text("def square(x): return x * x")
    both = SQUARES + "\n    import meter\n    def g(x): return meter.square(x)"
    results = judged("all.py:f", "all.py:g", "all.py:f", "all.py:h", all_py=both)
    assert_match(results, "ok", "not-vectorised: .* line 3", "error: .* function named h")


def test_large_integers_are_exact(judged):
    results = judged(
        loop_py="""
        def inputs(n, rng): return rng.integers(2**63, 2**64, n, np.uint64), -3
        def f(x, k): return np.array([(int(v) + k) % 2**64 for v in x], np.uint64)""",
        near_py="def f(x, k): return x - np.uint64(2)",
        port_rs="fn f(x: &[u64], k: i8) -> Vec<u64> "
        "{ x.iter().map(|v| v.wrapping_add_signed(k.into())).collect() }",
        narrow_rs="fn f(x: Array1<u64>, k: usize) -> Array1<u64> { x }",
    )
    assert_match(results, r"wrong: .* is \d{19,}, and", "ok", "error: .*`k` is int, and holds -3")


def test_the_tolerance_follows_the_size_of_the_answer_and_the_flags(judged):
    loop = SQUARES.replace("v * v", "v * 1e-20")
    files = {"loop_py": loop, "zero_py": "def f(x): return x * 0"}
    files["near_py"] = "def f(x): return x * 1.0001e-20"
    assert_match(judged(**files), "wrong", "wrong: .*--rtol")
    assert_match(judged("--rtol", "1e-3", **files), "wrong", "ok")
    assert_match(judged("--atol", "1e-19", **files), "ok", "ok")


def test_tuples_complex_numbers_nan_and_many_axes(judged):
    loop = """
        def inputs(n, rng):
            z = (rng.random((2, n, 1, 3)) + 1j).astype(np.complex64)
            return z, (np.float32(2), rng.random(n) < 0.5), 1j
        def f(z, more, turn):
            return z * more[0] * turn, (np.where(more[1], np.nan, 1.0), bool(more[1].any()))"""
    port = """
        use num_complex::Complex32;
        fn f(z: &ArrayRefD<Complex32>, (k, mask): (f32, &ArrayView1<bool>), turn: Complex32)
            -> (ArrayD<Complex32>, (Array1<f64>, bool)) {
            let marks = mask.mapv(|it| if it { f64::NAN } else { 1.0 });
            (z.mapv(|z| z * k * turn), (marks, mask.iter().any(|&it| it)))
        }"""
    results = judged(
        loop_py=loop,
        port_rs=port,
        turned_py=loop.replace("* turn", "* -turn"),
        flat_py=loop.replace("turn, (np", "turn, *(np"),
        other_rs="fn g() {}",
    )
    signature = (
        r"error: .*fn f\(z: ArrayView4<num_complex::Complex<f32>>, more: \(f32, ArrayView1<b"
    )
    assert_match(
        results, "ok", r"wrong: .* in result\[0\].*\dj", "wrong: .*a tuple of 2", signature
    )


def test_arguments_that_are_changed_are_compared(judged):
    results = judged(
        loop_py="""
        def inputs(n, rng): return rng.random(n), rng.random(n)
        def f(x, v):
            for i in range(len(x)): x[i] += v[i]
            return x.sum()""",
        same_rs="fn f(x: &mut ArrayRef1<f64>, v: Array1<f64>) -> f64 { *x += &*v; x.sum() }",
        copy_py="def f(x, v): return (x + v).sum()",
        harm_py="def f(x, v): x += v; v[:] = 0; return x.sum()",
    )
    assert_match(results, "ok", "wrong: .*write its answer into `x`", "wrong: .*its input `v`")


def test_the_budget_decides_no_verdict_and_sizes_do(judged):
    files = {
        "loop_py": SQUARES,
        "early_py": "def f(x): return np.where(np.arange(len(x)) < 4096, x * x, 0)",
        "late_py": "def f(x): return np.where(np.arange(len(x)) < 9000, x * x, 0)",
        "greedy_py": "def f(x): return x * x + np.zeros(2**50 * (len(x) > 500)).sum()",
    }
    verdicts = r"wrong: .*\[4096\].*n = 5003", "ok: .*1 to 5003", "ok: .*n = 700 .* too much memory"
    assert_match(judged(**files), *verdicts)
    assert_match(judged("--budget", "1", **files), *verdicts)
    assert_match(judged("--sizes", "10000,8", **files), "wrong", "wrong: .*n = 10000", "error")


def test_the_headline_is_the_gain_at_the_largest_size_and_slowness_comes_first(compare):
    done = compare(
        "--budget",
        "1",
        loop_py=SQUARES,
        fast_py="def f(x): return x * x",
        slow_py="def f(x): return np.array([sum([v * v] + [0] * 99) for v in x])",
    )
    gain, n = re.search(r"is (\d+) times as fast as the loop at n = (\d+)", done.stdout).groups()
    assert int(n) > 5003 and f"At n = {n}, fast.py is {gain} times" in done.stdout
    assert "not-vectorised\n\nYour function is slower than the loop" in done.stdout


def test_a_failing_input_is_saved(compare, tmp_path):
    done = compare("--save-failure", "a.pkl", loop_py=SQUARES, bad_py="def f(x): return x")
    n, seed = re.search(r"inputs\((\d+), np.random.default_rng\((\d+)", done.stdout).groups()
    saved = pickle.loads((tmp_path / "a.pkl").read_bytes())
    assert (saved["x"] == np.random.default_rng(int(seed)).random(int(n))).all()


def test_an_ok_says_what_it_has_not_shown(judged):
    loop = """
        def inputs(n, rng): return np.linspace(0, 1, 9),
        def f(x):
            if x.max() > 5:
                return x
            return x * 0"""
    (report,) = judged(loop_py=loop, same_py=loop)
    for words in ["only one input", "loop itself", "never change with n", "is the same", "line 5:"]:
        assert report.startswith("ok") and words in report
    (report,) = judged(loop_py=SQUARES, fast_py="def f(x): return x * x")
    assert "27 different inputs" in report and "does not show" not in report


def test_compiling_and_slow_imports_do_not_count_as_an_endless_loop(judged):
    compiled = """
        import numba
        @numba.njit(cache=True)
        def f(x): return np.sort(x)[np.argsort(np.argsort(x))] ** 2"""
    demonstrated = "def f(x): return x * x\nwhile True: f(np.ones(3))"
    files = {"loop_py": SQUARES, "compiled_py": compiled, "shown_py": demonstrated}
    assert_match(judged("--time-limit", "400", **files), "ok", "ok")


def test_numba_passes_and_a_rust_module_is_found(judged, tmp_path):
    (tmp_path / "helper.rs").write_text("pub fn square(v: f64) -> f64 { v * v }")
    compiled = """
        import numba
        @numba.njit
        def f(x):
            out = np.empty(len(x))
            for i in range(len(x)): out[i] = x[i] ** 2
            return out"""
    port = (
        "mod helper;\nfn f(x: &Array1<f64>) -> Array1<f64> { x.mapv(helper::square) }\nfn main() {}"
    )
    assert_match(judged(loop_py=SQUARES, numba2_py=compiled, port_rs=port), "ok", "ok")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        (
            "def inputs",
            "def _other",
            r"(?s)no function `inputs`.*def inputs\(n, rng\).*return \(x,\)",
        ),
        ("v * v", "1 // 0", r"loop.py:3: ZeroDivisionError.*n = 10"),
        ("v * v", "np.random.rand()", "two different answers"),
        ("v * v", "lambda: v", "The loop's result holds a function"),
        ("return np.array", "np.array", "returns nothing and changes no input"),
        ("rng.random(n),", "rng.random(n), 2", "does not fit the loop"),
        ("rng.random(n),", "np.random.default_rng().random(n),", "Draw all its random numbers"),
        ("def f(x)", "def g(): pass\n    def f(x)", "which of g, f is the loop"),
        ("v * v", "v *", "loop.py:3: SyntaxError"),
    ],
)
def test_a_loop_that_cannot_be_used_says_why(compare, old, new, says):
    done = compare(loop_py=SQUARES.replace(old, new))
    assert done.returncode and not done.stdout and re.search(says, done.stderr), done.stderr
