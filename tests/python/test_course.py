"""The Rust cells, the exercises as students get them, and the Python shown in the docs."""

import doctest
import json
import re
import subprocess

import numpy as np
import pytest

import classroom
import command
import life
import race
import rust_cell
from figures import speed_chart
from rust_build import RustError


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
    with pytest.raises(RustError, match=re.compile(message, re.DOTALL)) as caught:
        rust_cell.run(code, {}, [])
    assert not re.search(r"registry|cell_|backtrace", str(caught.value))


def test_a_cell_shows_its_own_warnings_and_no_others():
    printed = rust_cell.run("let unused = 1;", {}, []).printed
    assert re.findall(r"--> (.*)", printed) == ["cell:2:5"]


@pytest.mark.parametrize(
    "path", sorted(command.ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem
)
def test_a_notebook_is_committed_small_and_with_its_outputs(path):
    cells = [cell for cell in json.loads(path.read_text())["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    kinds = {kind for cell in cells for out in cell["outputs"] for kind in out.get("data", {})}
    assert kinds & {"image/png", "image/svg+xml"}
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


# The form that rustc gives on Windows: a function that needs no stack has no end marker.
WINDOWS_LISTING = """\
_ZN4cell5short17h01E:
.LBB1_1:
\tpaddb\t%xmm0, %xmm1
\tjne\t.LBB1_1
\tretq

\t.def\t_ZN4cell4long17h02E;
\t.endef
_ZN4cell4long17h02E:
.seh_proc _ZN4cell4long17h02E
.LBB2_1:
\taddsd\t%xmm0, %xmm1
\tmulsd\t%xmm0, %xmm1
\tjne\t.LBB2_1
\t.seh_endproc

\t.def\t_ZN4cell4last17h03E;
\t.endef
_ZN4cell4last17h03E:
.LBB3_1:
\tpsubb\t%xmm0, %xmm1
\tjne\t.LBB3_1
\tretq
"""


@pytest.mark.parametrize(
    ("name", "first"), [("short", "paddb"), ("long", "addsd"), ("last", "psubb")]
)
def test_a_listing_ends_with_its_function_on_windows(name, first):
    assert rust_cell.inner_loop(WINDOWS_LISTING, name).split()[1] == first


def test_a_notebook_can_run_the_command_and_draw_a_race(capsys):
    classroom.run_command("run", "-k", 1, field=life.from_picture("## #."))
    assert capsys.readouterr().out == "4\n"
    assert speed_chart(race.race("8x8", rounds=1), "a title").axes


def test_the_manual_of_the_module_shows_real_results(monkeypatch):
    path = command.ROOT / "docs" / "python.md"
    page = path.read_text(encoding="utf-8")
    monkeypatch.chdir(command.ROOT)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, path.name, None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 < attempted
