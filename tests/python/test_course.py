"""The `%%rust` cells, the exercises as students get them, and the Python shown in the docs."""

import json
import re
import subprocess

import numpy as np
import pytest

import command
import rust_cell

PHRASEBOOK = (command.ROOT / "docs" / "numpy-to-ndarray.md").read_text()


@pytest.mark.parametrize("dtype", rust_cell.RUST_TYPES)
def test_arrays_cross_in_both_directions(dtype):
    array = np.arange(6).reshape(3, 2).astype(dtype).T
    values = rust_cell.run("let b = a.t(); let j = k + 1", {"a": array, "k": 4}, ["b", "j"]).values
    assert (values["b"].dtype, values["j"]) == (array.dtype, 5)
    np.testing.assert_array_equal(values["b"], array.T)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("let a = 1;\nlet b: u8 = 0.5;", r"did not compile.*mismatched types.*cell:3:13"),
        ("let a = array![[1]];\na.slice(s![5.., ..]);", r"panicked.*ndarray"),
    ],
)
def test_a_failing_cell_says_why_without_this_machines_paths(code, message):
    with pytest.raises(rust_cell.RustError, match=re.compile(message, re.DOTALL)) as caught:
        rust_cell.run(code, {}, [])
    assert not re.search(r"registry|cell_|backtrace", str(caught.value))


@pytest.mark.parametrize(
    "path", sorted(command.ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem
)
def test_a_notebook_is_committed_small_and_with_its_outputs(path):
    cells = [cell for cell in json.loads(path.read_text())["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    assert any(
        "image/png" in output.get("data", {}) for cell in cells for output in cell["outputs"]
    )
    assert path.stat().st_size < 1_000_000


@pytest.mark.parametrize("name", ["blinker", "neighbours", "blur", "torus", "highlife", "heat"])
def test_an_unsolved_exercise_compiles_and_shows_what_is_expected(name):
    done = subprocess.run(
        ["cargo", "test", "--test", name],
        cwd=command.ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert "not yet implemented" in done.stdout and "expected" in done.stdout
    assert " 0 passed" in done.stdout


def test_the_phrasebooks_numpy_runs():
    lines = re.findall(r"^\w.*?// (.*)$", PHRASEBOOK.split("## Compiler")[0], re.MULTILINE)
    assert len(lines) > 20
    exec("\n".join(lines), {"np": np})


def test_the_phrasebooks_errors_are_the_ones_that_the_compiler_gives():
    cases = re.findall(
        r"^\*\*`(.*?)`\*\*.*?```rust,compile_fail,(E\d+)\n(.*?)```",
        PHRASEBOOK,
        re.MULTILINE | re.DOTALL,
    )
    assert len(cases) == PHRASEBOOK.count("compile_fail") > 3
    for message, number, code in cases:
        with pytest.raises(rust_cell.RustError, match=rf"error\[{number}\]: {re.escape(message)}"):
            rust_cell.run(code, {}, [])
