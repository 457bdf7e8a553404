"""The `%%rust` cells, the exercises as students get them, and the Python shown in the docs."""

import json
import platform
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


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the listings are for x86-64")
def test_each_listed_inner_loop_is_in_the_binary():
    dump = subprocess.check_output(
        ["objdump", "-dC", "--no-show-raw-insn", "-Mintel", command.binary()], text=True
    )
    page = (command.ROOT / "docs" / "performance.md").read_text()
    # Where the compiler puts each rung's loop.
    homes = {
        "loops": "loops::step",
        "slices": "Zip",
        "rows": "rows::step",
        "fused": "run_avx2",
        "bits": "run_avx2",
    }
    listings = dict(re.findall(r"^### (\w+)\n.*?```asm\n(.*?)```", page, re.MULTILINE | re.DOTALL))
    assert listings.keys() == homes.keys()
    for rung, listing in listings.items():
        functions = [text for text in dump.split("\n\n") if homes[rung] in text.partition("\n")[0]]
        shown = {line.split()[0] for line in listing.splitlines()}
        assert any(shown <= loop for text in functions for loop in short_loops(text)), rung


def short_loops(function):
    """The mnemonics between each short backward jump and its target."""
    code = re.findall(r"^ +(\w+):\t(\w+) *(\w*)", function, re.MULTILINE)
    places = {address: index for index, (address, _, _) in enumerate(code)}
    for index, (_, mnemonic, target) in enumerate(code):
        if mnemonic.startswith("j") and 0 < index - places.get(target, index) < 80:
            yield {mnemonic for _, mnemonic, _ in code[places[target] : index + 1]}
