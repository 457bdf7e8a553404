"""Runs both columns of every row in docs/numpy-to-ndarray.md, and compares the results."""

import ast
import json
import re

import numpy as np
import pytest

import command
import rust_cell
from rust_build import RustError

PAGE = (command.ROOT / "docs" / "numpy-to-ndarray.md").read_text(encoding="utf-8")
PYTHON_VALUES, PYTHON_FUNCTION = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
RUST_VALUES, RUST_FUNCTION = re.findall(r"```rust\n(.*?)```", PAGE, re.DOTALL)
CHANGEABLE = re.findall(r"let mut (\w+)", RUST_VALUES)
ROWS = [line[2:-2].split(" | ") for line in PAGE.splitlines() if line.startswith("| `")]
SAME = [row for row in ROWS if len(row) == 2]
DIFFERENT = [row for row in ROWS if len(row) != 2]
# numpy counts and indexes in 64 bits, where Rust has `usize`.
DTYPES = rust_cell.RUST_TYPES | {
    "int64": "usize",
    "uint64": "usize",
    "uint16": "u16",
    "uint32": "u32",
}

# Describes a value as JSON: its element type, its shape and its elements row by row.
DESCRIBE = """
trait Describe { fn describe(&self) -> String; }
impl<T: std::fmt::Debug, S: ndarray::Data<Elem = T>, D: Dimension> Describe for ArrayBase<S, D> {
    fn describe(&self) -> String {
        let element = std::any::type_name::<T>();
        format!("[{element:?}, {:?}, {:?}]", self.shape(), Vec::from_iter(self.iter()))
    }
}
macro_rules! scalars { ($($type:ty),*) => {$(
    impl Describe for $type { fn describe(&self) -> String { arr0(*self).describe() } }
)*}}
scalars!(bool, u8, usize, f64);
impl Describe for (usize, usize) {
    fn describe(&self) -> String { array![self.0, self.1].describe() }
}
impl Describe for () { fn describe(&self) -> String { "null".into() } }
std::panic::set_hook(Box::new(|_| {}));
"""


def code(cell):
    return "\n".join(re.findall(r"`(.*?)`", cell)).replace("\\|", "|")


def in_numpy(source):
    """The value of `source`, or None for a statement, and then the arrays that it may change."""
    variables = {}
    exec(PYTHON_VALUES + PYTHON_FUNCTION, variables)
    is_expression = isinstance(ast.parse(source).body[0], ast.Expr)
    value = (eval if is_expression else exec)(source, variables)
    return [value, *(variables[name] for name in CHANGEABLE)]


def in_rust(sources, overflow_checks):
    """The same for each source, or None if it panics. One program runs them all."""
    arrays = "".join(f", {name}.describe()" for name in CHANGEABLE)
    blocks = [
        f"""
        let outcome = std::panic::catch_unwind(|| {{
            {RUST_VALUES}
            let value = {{ {source} }}.describe();
            [value {arrays}].join(", ")
        }});
        println!("{{}}", outcome.map_or("null".into(), |parts| format!("[{{parts}}]")));
        """
        for source in sources
    ]
    flags = ["-Awarnings", "-Aarithmetic_overflow", "-Copt-level=0"]
    flags.append(f"-Coverflow-checks={'on' if overflow_checks else 'off'}")
    printed = rust_cell.run(DESCRIBE + RUST_FUNCTION + "".join(blocks), {}, [], flags=flags).printed
    return dict(zip(sources, map(json.loads, printed.splitlines()), strict=True))


@pytest.fixture(scope="module")
def checked():
    sources = [code(row[1]) for row in SAME] + [code(row[2]) for row in DIFFERENT]
    return in_rust([*sources, "standardise(&x)"], overflow_checks=True)


@pytest.fixture(scope="module")
def unchecked():
    return in_rust([code(row[2]) for row in DIFFERENT], overflow_checks=False)


def as_array(described):
    _, shape, elements = described
    return np.reshape(elements, shape)


def assert_close(found, expected):
    np.testing.assert_allclose(
        np.array(found, float), np.array(expected, float), 1e-12, strict=True
    )


def test_no_row_escapes_these_tests():
    lines = [line for line in PAGE.splitlines() if line.startswith("|")]
    assert len(ROWS) == len(lines) - 2 * PAGE.count("| numpy |") > 100


@pytest.mark.parametrize(
    ("numpy", "ndarray"),
    [*SAME, ["`standardise(x)`", "`standardise(&x)`"]],
    ids=lambda cell: cell[:30],
)
def test_both_columns_give_the_same_type_shape_and_values(checked, numpy, ndarray):
    assert checked[code(ndarray)] is not None, "the Rust panicked"
    for expected, found in zip(in_numpy(code(numpy)), checked[code(ndarray)], strict=True):
        assert (found is None) == (expected is None)
        if found is not None:
            assert found[0] == DTYPES[np.asarray(expected).dtype.name]
            assert_close(as_array(found), expected)


@pytest.mark.parametrize("row", DIFFERENT, ids=lambda row: row[0][:30])
def test_a_silent_difference_is_as_stated(checked, unchecked, row):
    numpy, numpy_gives, ndarray, ndarray_gives = row
    assert numpy_gives != ndarray_gives
    assert_close(in_numpy(code(numpy))[0], json.loads(code(numpy_gives)))
    for outcome, panics in [
        (checked[code(ndarray)], "panics" in ndarray_gives),
        (unchecked[code(ndarray)], ndarray_gives == "panics"),
    ]:
        assert (outcome is None) == panics
        if not panics:
            assert_close(as_array(outcome[0]), json.loads(code(ndarray_gives)))


def test_the_errors_are_the_ones_that_the_compiler_gives():
    entry = r"^\*\*`(.*?)`\*\*.*?```rust,compile_fail,(E\d+)\n(.*?)```"
    cases = re.findall(entry, PAGE, re.MULTILINE | re.DOTALL)
    assert len(cases) == PAGE.count("compile_fail") > 3
    for message, number, source in cases:
        with pytest.raises(RustError, match=rf"error\[{number}\]: {re.escape(message)}"):
            rust_cell.run(source, {}, [])
