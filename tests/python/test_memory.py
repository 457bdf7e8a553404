"""Under a cap on memory or on files, a command either works or ends in veclife's own error."""

import resource
import subprocess

import pytest

import command

CAP = 200 << 20
# A field of this size fits under the cap once, but not twice.
LARGE = ["--soup", "11000x11000"]


def run_capped(*arguments, cwd, **options):
    return subprocess.run(
        [command.binary(), *arguments],
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        **options,
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "--soup", "30000x30000"],
        ["run", *LARGE, "--method", "slices"],
        ["run", *LARGE, "--method", "rows", "-o", "out.npy"],
        ["run", *LARGE, "-o", "out.gif"],
        ["mistake", "roll", *LARGE],
        ["bench", "--size", "11000x11000"],
    ],
    ids=" ".join,
)
def test_too_little_memory_is_an_ordinary_error(tmp_path, arguments):
    done = run_capped(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: not enough memory") and done.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


def test_a_file_larger_than_the_memory_is_an_error_too(tmp_path):
    text = ("#." * 5000 + "\n") * (CAP // 10000)
    assert "not enough memory" in run_capped("run", cwd=tmp_path, input=text).stderr
    assert "limit" in run_capped("run", "--max-cells", "1000000", cwd=tmp_path, input=text).stderr


def test_a_limit_on_the_size_of_files_is_an_ordinary_error(tmp_path):
    done = subprocess.run(
        [command.binary(), "run", "--soup", "99x99", "-o", "out.txt"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: out.txt: File too large")
    assert list(tmp_path.iterdir()) == []
