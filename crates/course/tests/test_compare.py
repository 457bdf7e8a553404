"""`veclife compare`, on loops of every kind."""

import json
import re
import subprocess
import sys
import textwrap
from xml.etree import ElementTree

import pytest

from conftest import IMPORTS, ROOT, VECLIFE

SQUARES = """
    def inputs(n, rng): return rng.random(n),
    def f(x): return np.array([v * v for v in x])"""


@pytest.fixture
def compare(tmp_path):
    """Saves each keyword as a file, with `_` for its dot, and compares the files in that order."""

    def run(*arguments, **files):
        names = [name.replace("_", ".") for name in files]
        for name, text in zip(names, files.values(), strict=True):
            (tmp_path / name).write_text(IMPORTS[name[-2:]] + textwrap.dedent(text).lstrip("\n"))
        flags = [it for it in arguments if ":" not in it]
        flags += [] if "--budget" in flags else ["--budget", "0"]
        versions = [it for it in arguments if ":" in it] or names
        command = [VECLIFE, "compare", *versions, "--python", sys.executable, *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def judged(compare):
    def run(*arguments, **files):
        done = compare("--json", *arguments, **files)
        assert done.stdout, done.stderr
        candidates = json.loads(done.stdout)["candidates"]
        assert done.returncode == any(it["verdict"] != "ok" for it in candidates)
        return [f"{it['verdict']}: {' '.join(it['report'].split())}" for it in candidates]

    return run


def assert_match(results, *patterns):
    for result, pattern in zip(results, patterns, strict=True):
        assert re.match(pattern, result), result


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


def test_with_no_candidate_the_heavy_line_is_named(compare):
    loop = """
        def inputs(n, rng): return rng.random((n, n))
        def f(x):
            total = 0
            for row in x:
                for v in row:
                    total += sum(v**k for k in range(9))
            return total"""
    assert "Start with line 7" in compare(loop_py=loop).stdout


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


def test_a_mistake_at_a_large_size_changes_the_verdict_but_memory_does_not(judged):
    results = judged(
        "--budget",
        "12",
        loop_py="def inputs(n, rng):\n assert n < 3000\n return rng.random(n)\n"
        "def f(x): return x + 0",
        chunk_py="def f(x): return np.where(np.arange(len(x)) < 500, x, 0)",
        greedy_py="def f(x): return x + np.zeros(2**50 * (len(x) > 500)).sum()",
    )
    assert_match(results, r"wrong: .*value at \[500\]", "ok")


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
