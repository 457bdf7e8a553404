"""`veclife.rust`: what crosses between numpy and a port, and what is refused."""

import gc
import inspect
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import veclife

pytestmark = pytest.mark.skipif(not shutil.which("cargo"), reason="a port is built by cargo")

PORTS = Path(__file__).with_name("ports.rs")
VIEWS = ["x", "x.T", "x[::-1, ::-2]", "x[1:2, ::-1]", "x[:0, ::-1]"]


def port(name):
    return veclife.rust(PORTS, name)


def table():
    return np.arange(12.0).reshape(3, 4)


def line_of(text):
    return next(n for n, line in enumerate(PORTS.read_text().splitlines(), 1) if text in line)


@pytest.mark.parametrize("view", VIEWS)
def test_views_are_read_and_written_where_they_are(view):
    x, y, expected = table(), 10 * table(), table()
    of = eval(f"lambda x: {view}")
    of(expected)[...] += of(y)
    addresses = port("add_to")(of(x), of(y))
    assert np.array_equal(x, expected)
    assert not of(x).size or addresses == (of(x).ctypes.data, of(y).ctypes.data)


@pytest.mark.parametrize("view", VIEWS)
def test_every_form_gives_what_the_safe_twin_in_compare_gives(view, tmp_path):
    """`compare` holds the port to this loop, and so does the call from Python."""
    loop = f"""
def inputs(n, rng):
    tables = [{view} for x in [rng.random((n + 2, n + 3)) for _ in range(9)]]
    return (*tables, *[rng.random(2 * n)[::-2] for _ in range(3)])
def every_form(a, b, c, d, e, f, g, h, i, j, k, l):
    for written in (c, e, g, i):
        written += a + b
    l += j * k
    return a - 2 * d + f * h, j - k
"""
    (tmp_path / "loop.py").write_text(loop)
    command = [sys.executable, "-m", "veclife", "compare", "loop.py:every_form", PORTS]
    done = subprocess.run(
        [*command, "--budget=0", "--sizes=1,5"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    exec(loop, names := {})
    ours, theirs = (names["inputs"](5, np.random.default_rng(0)) for _ in range(2))
    found, expected = port("every_form")(*ours), names["every_form"](*theirs)
    for one, other in zip([*found, *ours], [*expected, *theirs], strict=True):
        assert one.shape == other.shape and np.array_equal(one, other)


def test_a_result_keeps_its_memory_and_its_strides():
    result, address = port("made")()
    gc.collect()
    assert result.ctypes.data == address and result.flags.writeable
    assert (result.tolist(), result.dtype) == ([[3, 6], [2, 5], [1, 4]], np.int16)


def test_numbers_tuples_and_keywords():
    mixed = port("mixed")
    assert str(inspect.signature(mixed)) == "(argument_1, z, lambda_)"
    found = mixed((np.int8(3), True), lambda_=2**64 - 1, z=np.array([1j], np.complex64))
    assert found[:3] == ((3.0, False), 2**64 - 1, 1j) and found[0][1] is False
    assert (found[3].tolist(), found[3].dtype) == ([3j], np.complex64)
    with pytest.raises(TypeError, match=r"`lambda_` is -1\. That does not fit your u64"):
        mixed((3, True), [1], -1)
    with pytest.raises(TypeError, match=r"`argument_1\[0\]`: found '3', expected a number"):
        mixed(("3", True), [1], 1)
    with pytest.raises(TypeError, match="expected a tuple of length 2"):
        mixed((3,), [1], 1)
    with pytest.raises(TypeError, match="missing a required argument: 'z'"):
        mixed((3, True))


@pytest.mark.parametrize(
    ("y", "found"),
    [
        (np.ones((3, 4), np.float32), "an array of float32"),
        (np.ones((3, 4), ">f8"), "an array of >f8"),
        (np.ones(4), r"an array of float64 with shape \(4,\), expected an array with ndim = 2"),
        (np.ma.ones((3, 4)), "a masked array"),
        ([["a"]], r"\[\['a'\]\]"),
        (None, "None"),
    ],
)
def test_a_wrong_type_names_its_argument(y, found):
    with pytest.raises(TypeError, match=f"`y`: found {found}"):
        port("add_to")(table(), y)


def test_a_list_may_be_read_but_not_written():
    x = np.ones((1, 2))
    port("add_to")(x, [[1, 2]])
    assert x.tolist() == [[2, 3]]
    with pytest.raises(TypeError, match=r"`x`.*may write"):
        port("add_to")([[1.0, 2.0]], x)


def test_memory_that_is_written_is_not_shared():
    add_to, x = port("add_to"), table()
    for one, other in [(x, x), (x[1:], x[:-1]), (x[::-1][:2], x[:2])]:
        with pytest.raises(ValueError, match="`x` and `y` share memory"):
            add_to(one, other)
    with pytest.raises(ValueError, match="`x` has cells that share memory"):
        add_to(np.lib.stride_tricks.as_strided(x, (3, 4), (8, 8)), table())
    with pytest.raises(ValueError, match="`x` is read-only"):
        add_to(np.broadcast_to(x, x.shape), table())
    assert np.array_equal(x, table())


def test_the_odd_and_even_columns_share_nothing_and_a_broadcast_may_be_read():
    x = table()
    port("add_to")(x[:, ::2], x[:, 1::2])
    port("add_to")(x, np.broadcast_to(100.0, x.shape))
    assert x[0].tolist() == [101, 101, 105, 103]


def test_memory_that_rust_may_not_read_is_refused():
    with pytest.raises(ValueError, match="`y` is not aligned"):
        port("add_to")(table(), np.zeros((3, 4), "u1, f8")["f1"])
    assert port("count")(np.ones((2, 1, 3), bool)) == 6
    with pytest.raises(TypeError, match="`mask` holds a bool whose byte is not 0 or 1"):
        port("count")(np.array([0, 255], np.uint8).view(bool))


def test_failures_are_ordinary_exceptions(capfd):
    fails, x = port("fails"), np.zeros(2)
    with pytest.raises(ValueError, match=r"^no good$"):
        fails(x, 0)
    assert x[0] == 1, "what was written before the failure stays"
    with pytest.raises(RuntimeError, match=f"ports.rs:{line_of('panic!')}: panicked: how = 1"):
        fails(x, 1)
    with pytest.raises(RuntimeError, match=f"ports.rs:{line_of('(7)')}: panicked: .*broadcast"):
        fails(x, 2)
    with pytest.raises(TypeError, match=r"`x` has shape \[2\], which cannot be changed to \[5\]"):
        fails(x, 3)
    assert fails(x, 4) is None and capfd.readouterr().err == ""


def test_rayon_runs_and_its_panics_come_back(tmp_path):
    file = tmp_path / "port.rs"
    file.write_text(
        "fn root(mut x: ndarray::ArrayViewMut1<f64>) {\n"
        "    x.par_mapv_inplace(|v| { assert!(v >= 0.0); v.sqrt() })\n}"
    )
    root, x = veclife.rust(file, "root"), np.full(10_000, 9.0)
    root(x)
    assert set(x) == {3}
    with pytest.raises(RuntimeError, match=r"port\.rs:2: panicked: assertion failed"):
        root(-x)


def test_the_cache_follows_the_contents_and_needs_no_cargo(tmp_path, monkeypatch):
    first = tmp_path / "first"
    (first / "helper").mkdir(parents=True)
    (first / "port.rs").write_text("mod helper;\nfn f(v: u8) -> u8 { helper::inner::g(v) }")
    (first / "helper" / "mod.rs").write_text("pub mod inner;")
    functions = []
    for value in (6, 8):
        (first / "helper" / "inner.rs").write_text(f"pub fn g(v: u8) -> u8 {{\n{value} / v }}")
        functions.append(veclife.rust(first / "port.rs", "f"))
    assert [function(2) for function in functions] == [3, 4]
    with pytest.raises(RuntimeError, match=r"^helper.inner\.rs:2: panicked: attempt to divide"):
        functions[0](0)

    moved = first.rename(tmp_path / "moved") / "port.rs"
    monkeypatch.setenv("PATH", "")
    assert veclife.rust(moved, "f")(1) == 8
    moved.write_text("fn f() {}")
    with pytest.raises(RuntimeError, match=r"cannot start cargo.*needs Rust"):
        veclife.rust(moved, "f")


def test_several_builds_at_once_leave_the_users_own_child_alone(tmp_path):
    file = tmp_path / "port.rs"
    # The comment makes it a port that the cache has not seen.
    file.write_text(f"// {tmp_path.stat().st_mtime_ns} {tmp_path}\nfn f() -> u8 {{ 7 }}")
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as child:
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(lambda _: veclife.rust(file, "f")(), range(3))) == [7] * 3
        assert child.poll() is None
        child.communicate(b"\n")


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("\nfn f(n: u8) -> u8 { n == 3 }", r"(?s)mismatched types\n --> port.rs:2:.*Help: Turn"),
        ("mod broken;\nfn f() {}", r"--> broken\.rs:1:"),
        ("fn f( {", r"(?s)does not compile.*unclosed delimiter\n --> port.rs:1:"),
        ("fn g() {}", "the file has no function `f`"),
        ("fn f(text: String) {}", "(?s)Python cannot call `f`.*String"),
        ("fn f<T>(x: T) {}", "cannot be generic"),
        ("fn f(x: &'static [f64]) {}", "Python cannot call `f`"),
    ],
)
def test_a_port_that_cannot_be_built_says_why(tmp_path, code, says):
    (tmp_path / "broken.rs").write_text("const N: u8 = 0.5;")
    (tmp_path / "port.rs").write_text(code)
    with pytest.raises(RuntimeError, match=says):
        veclife.rust(tmp_path / "port.rs", "f")


def test_a_wrong_path_or_name():
    with pytest.raises(FileNotFoundError):
        veclife.rust("absent.rs", "f")
    with pytest.raises(ValueError, match="expected the name of a function"):
        port("f()")
