"""Runs both columns of every row in docs/numpy-to-ndarray.md, and compares the results."""

import json
import re

import numpy as np
import pytest

import rust_cell
from phrasebook import (
    PAGE,
    PYTHON_FUNCTION,
    PYTHON_VALUES,
    RUST_FUNCTION,
    RUST_VALUES,
    build,
    code,
    evaluate,
    table_rows,
)
from rust_build import RustError

SAME = table_rows("| numpy | ndarray |")
SAME += [["`standardise(x)`", "`standardise(&x)`", "empty"]]
SAME += [["`standardise(x.T)`", "`standardise(&x.t())`", "empty"]]
DIFFERENT = table_rows("| numpy | gives |")
CHANGEABLE = re.findall(r"let mut (\w+)", RUST_VALUES)
# numpy counts and indexes in 64 bits, where Rust has `usize`.
DTYPES = rust_cell.RUST_TYPES | {
    "int64": "usize",
    "uint64": "usize",
    "uint16": "u16",
    "uint32": "u32",
}
VARIABLES = "x, y, v, row, col, a, n, table, mask, h, w, k"
TABLES = ["x", "y", "a", "n", "mask"]


def with_nan(sign):
    cells = ["x[[0, 1]]", "y[[1, 0]]", "v[[2]]", "row[[1]]", "col[[0]]"]
    numpy = "; ".join(f"{cell.replace('[[', '[')[:-1]} = {sign}np.nan" for cell in cells)
    return "NaN", numpy, "".join(f"{cell} = {sign}f64::NAN;" for cell in cells)


def emptied(side, line, axis):
    numpy = [f"{name} = {name}.take([], {axis})" for name in TABLES]
    rust = [f"{name} = {name}.select(Axis({axis}), &[]);" for name in TABLES]
    numpy.append(f"{side} = 0; v = np.zeros(0); {line} = np.zeros(0)")
    return (
        "empty",
        "; ".join(numpy),
        f"{''.join(rust)} {side} = 0; v = array![]; {line} = array![];",
    )


# The word on the page, and what changes the values in each language.
SITUATIONS = [
    ("plain", "", ""),
    with_nan(""),
    with_nan("-"),
    emptied("h", "col", 0),
    emptied("w", "row", 1),
    ("k", "k = 0", "k = 0;"),
    ("k", "k = 9", "k = 9;"),
    ("cast", "y[0] = [300, -1, 256]", "y.row_mut(0).assign(&array![300.0, -1.0, 256.0]);"),
    (
        "transposed",
        "; ".join(f"{name} = np.asfortranarray({name})" for name in [*TABLES, "table"]),
        "".join(
            f"{name} = {name}.t().as_standard_layout().into_owned().reversed_axes();"
            for name in [*TABLES, "table"]
        ),
    ),
]


def in_numpy(source, change=""):
    """The value of `source`, and then the arrays that it may change. None if it fails."""
    variables = {}
    exec(PYTHON_VALUES + PYTHON_FUNCTION + change, variables)
    try:
        return [evaluate(source, variables), *(variables[name] for name in CHANGEABLE)]
    except (ValueError, IndexError, ZeroDivisionError):
        return None


def in_rust(sources, overflow_checks):
    """The same for each source in each situation. One program runs them all."""
    arrays = "".join(f", {name}.describe()" for name in CHANGEABLE)
    pattern = ", ".join(f"mut {name}" for name in VARIABLES.split(", "))
    changes = "".join(f"{i} => {{ {rust} }}" for i, (_, _, rust) in enumerate(SITUATIONS))
    # A row may change only what the page declares as `mut`.
    own = ", ".join(f"mut {it}" if it in CHANGEABLE else it for it in VARIABLES.split(", "))
    rows = "".join(
        f"""show(&|situation| {{
            let ({own}) = values(situation);
            let value = {{ {source} }}.describe();
            [value {arrays}].join(", ")
        }});"""
        for source in sources
    )
    main = f"""{RUST_FUNCTION}
    fn show(row: &(dyn Fn(usize) -> String + std::panic::RefUnwindSafe)) {{
        let outcomes = (0..{len(SITUATIONS)}).map(|it| std::panic::catch_unwind(|| row(it)));
        let texts = outcomes.map(|it| it.map_or("null".into(), |parts| format!("[{{parts}}]")));
        println!("[{{}}]", Vec::from_iter(texts).join(", "));
    }}
    fn main() {{
        std::panic::set_hook(Box::new(|_| {{}}));
        let values = |situation: usize| {{
            {RUST_VALUES}
            let ({pattern}) = ({VARIABLES});
            match situation {{ {changes} _ => unreachable!() }}
            ({VARIABLES})
        }};
        {rows}
    }}"""
    flags = ["-Awarnings", "-Aarithmetic_overflow", f"-Coverflow-checks={overflow_checks}"]
    return dict(zip(sources, build("rows", main, "--", *flags)(), strict=True))


@pytest.fixture(scope="module")
def checked():
    return in_rust([*{code(row[1]) for row in SAME} | {code(row[2]) for row in DIFFERENT}], "on")


@pytest.fixture(scope="module")
def unchecked():
    return in_rust([code(row[2]) for row in DIFFERENT], "off")


def as_array(described):
    return np.reshape(described[2], described[1])


def are_close(found, expected):
    found, expected = np.array(found, float), np.array(expected, float)
    return found.shape == expected.shape and np.allclose(found, expected, 1e-12, 1e-14, True)


def differences(word, expected, found):
    """The words that a row needs for its results in one situation."""
    if expected is None or found is None:
        return set() if expected is found and word != "plain" else {word}
    words = set()
    for numpy, rust in zip(expected, found, strict=True):
        assert (rust is None) == (numpy is None)
        if rust is not None:
            assert rust[0] == DTYPES[np.asarray(numpy).dtype.name] or not np.size(numpy)
            if not are_close(as_array(rust), numpy):
                words.add(word)
            elif np.asarray(numpy).flags.c_contiguous and not rust[3]:
                words.add("order")
    return words


def test_no_row_escapes_these_tests():
    assert len(SAME) - 2 + len(DIFFERENT) == PAGE.count("\n| `") > 100


@pytest.mark.parametrize(("numpy", "ndarray", "stated"), SAME, ids=lambda cell: cell[:30])
def test_the_columns_differ_only_where_the_row_says_so(checked, numpy, ndarray, stated):
    found = set()
    for (word, change, _), outcome in zip(SITUATIONS, checked[code(ndarray)], strict=True):
        found |= differences(word, in_numpy(code(numpy), change), outcome)
    assert "plain" not in found
    assert found == set(re.findall(r"\w+", stated))


@pytest.mark.parametrize("row", DIFFERENT, ids=lambda row: row[0][:30])
def test_a_silent_difference_is_as_stated(checked, unchecked, row):
    numpy, numpy_gives, ndarray, ndarray_gives = row
    assert numpy_gives != ndarray_gives
    given = in_numpy(code(numpy))
    assert (given is None) == (numpy_gives == "fails")
    assert given is None or are_close(given[0], json.loads(code(numpy_gives)))
    for outcome, panics in [
        (checked[code(ndarray)][0], "panics" in ndarray_gives),
        (unchecked[code(ndarray)][0], ndarray_gives == "panics"),
    ]:
        assert (outcome is None) == panics
        assert panics or are_close(as_array(outcome[0]), json.loads(code(ndarray_gives)))


def test_map_collect_takes_five_arrays_and_for_each_six():
    def zipped(count, method):
        closure = f"|{', '.join('_' * count)}| ()"
        return f"let x = array![1]; Zip::from(&x){'.and(&x)' * (count - 1)}.{method}({closure});"

    rust_cell.run(zipped(5, "map_collect") + zipped(6, "for_each"), {}, [])
    with pytest.raises(RustError, match="no method named `map_collect`"):
        rust_cell.run(zipped(6, "map_collect"), {}, [])


def test_the_errors_are_the_ones_that_the_compiler_gives():
    entry = r"^\*\*`(.*?)`\*\*.*?```rust,compile_fail,(E\d+)\n(.*?)```"
    cases = re.findall(entry, PAGE, re.MULTILINE | re.DOTALL)
    assert len(cases) == PAGE.count("compile_fail") > 3
    for message, number, source in cases:
        with pytest.raises(RustError, match=rf"error\[{number}\]: {re.escape(message)}"):
            rust_cell.run(source, {}, [])
