"""Working through the course: progress, finding the tools, the terminal, and the manual."""

import json
import os
import re
import resource
import select
import shutil
import subprocess
import sys
import time
import venv

import pytest


def done(learn):
    exercises = json.loads(learn("list", "--json").stdout)["exercises"]
    return [exercise["name"] for exercise in exercises if exercise["done"]]


def test_progress_follows_the_students_own_file(learn):
    learn("init", ".")
    solution = learn.exercises / "clamp" / "solution.py"
    assert learn.check("clamp", "--file", solution)["verdict"] == "ok"
    assert done(learn) == []
    shutil.copy(solution, learn.folder / "clamp.py")
    assert learn.check("clamp")["language"] == "numpy"
    assert done(learn) == ["clamp"]
    assert learn("--lang", "numpy").stdout.startswith("threshold")
    learn("reset", "clamp")
    assert done(learn) == []


def test_a_failed_write_leaves_no_cut_file(learn):
    failed = learn(
        "init", ".", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert failed.returncode == 1 and "File too large" in failed.stderr
    assert [file.name for file in learn.folder.iterdir()] == [".veclife"]


def test_a_python_without_numpy_is_passed_over_or_explained(learn):
    venv.create(learn.folder / ".venv")
    check = ["check", "clamp", "--file", learn.exercises / "clamp" / "solution.py"]
    # This PATH has no cargo either: the numpy track needs none.
    assert learn(*check, env={"PATH": os.path.dirname(sys.executable)}).returncode == 0
    failed = learn(*check, env={"PATH": ""})
    assert failed.stdout == "" and "-m pip install numpy" in failed.stderr


def test_several_first_checks_share_one_build_and_need_no_network(learn):
    file = learn.exercises / "neighbours" / "start.rs"
    command = [learn.program, "learn", "check", "neighbours", "--file", file]
    variables = os.environ | {"VECLIFE_CACHE": str(learn.folder), "CARGO_NET_OFFLINE": "true"}
    checks = [subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) for _ in range(3)]
    for check in checks:
        assert check.communicate()[0].startswith(b"neighbours in Rust: todo")


def test_the_users_settings_for_cargo_do_not_change_a_verdict(learn):
    settings = {
        "VECLIFE_CACHE": str(learn.folder),
        "RUSTC_BOOTSTRAP": "1",
        "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT": "true",
        "CARGO_UNSTABLE_NO_EMBED_METADATA": "true",
    }
    (learn.folder / ".cargo").mkdir()
    (learn.folder / ".cargo" / "config.toml").write_text('profile.release.panic = "abort"')
    file = learn.exercises / "clamp" / "solution.rs"
    done = learn("check", "clamp", "--file", file, env=os.environ | settings)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not list(learn.folder.glob("*/target/release/deps/*.rlib")), "the layout is the old one"


def test_a_file_with_another_extension_gets_no_verdict(learn):
    shutil.copy(learn.exercises / "clamp" / "solution.py", learn.folder / "a.py.txt")
    done = learn("check", "clamp", "--file", "a.py.txt")
    assert done.stdout == "" and ".py" in done.stderr


def test_cargo_and_so_an_editor_finds_ndarray_in_a_new_folder(learn):
    learn("init", ".", "--lang", "rust")
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    (package,) = json.loads(subprocess.check_output(command, cwd=learn.folder))["packages"]
    assert [it["name"] for it in package["dependencies"]] == ["ndarray"]
    known = {target["src_path"] for target in package["targets"]}
    assert known == {str(file.resolve()) for file in learn.folder.rglob("*.rs")}


@pytest.mark.skipif(os.name == "nt", reason="it needs a named pipe")
def test_the_students_process_ends_when_the_command_is_killed(learn):
    os.mkfifo(learn.folder / "pipe")
    (learn.folder / "a.py").write_text(
        "def clamp(*_):\n pipe = open('pipe', 'w')\n while True: pass"
    )
    command = [learn.program, "learn", "check", "clamp", "--file", "a.py", "--python"]
    check = subprocess.Popen([*command, sys.executable], cwd=learn.folder)
    with open(learn.folder / "pipe") as pipe:
        check.kill()
        check.wait()
        assert select.select([pipe], [], [], 30)[0] and pipe.read() == ""


def test_the_manuals_example_is_what_the_check_prints(learn):
    manual = (learn.exercises.parent / "docs" / "learn.md").read_text()
    code, report = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", manual, re.DOTALL).groups()
    (learn.folder / "mine.py").write_text(code)
    assert learn.check("distances", "--file", "mine.py")["report"].startswith(report)


@pytest.mark.skipif(os.name == "nt", reason="it needs a pseudo-terminal")
def test_the_terminal_rechecks_on_save_and_obeys_its_keys(learn):
    learn("init", ".")
    ours, theirs = os.openpty()
    command = [learn.program, "learn", "--lang", "numpy", "--python", sys.executable]
    ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    variables = os.environ | {"NO_COLOR": "1"}
    course = subprocess.Popen(
        command, cwd=learn.folder, env=variables, start_new_session=True, **ends
    )

    def expect(text, after_key=""):
        os.write(ours, after_key.encode())
        seen, deadline = b"", time.monotonic() + 30
        while text.encode() not in seen:
            assert time.monotonic() < deadline, seen
            if select.select([ours], [], [], 0.1)[0]:
                seen += os.read(ours, 65536)

    try:
        expect("clamp.py: todo")
        expect("Hint 1 of 2", after_key="h")
        expect("np.clip(x, low, high)", after_key="s")
        (learn.folder / "clamp.py").write_text("def clamp(x, low, high): return x")
        expect("clamp.py: wrong")
        shutil.copy(learn.exercises / "clamp" / "solution.py", learn.folder / "clamp.py")
        expect("clamp.py: ok")
        expect("threshold.py: todo", after_key="n")
        expect("[x] numpy", after_key="l")
        expect("where.py: todo", after_key="j\r")
        expect("numpy: 1 of ", after_key="q")
        assert course.wait(10) == 0
    finally:
        course.kill()
