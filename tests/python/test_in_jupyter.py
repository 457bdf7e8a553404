"""The checker inside a real kernel, and inside nbgrader."""

import csv
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

ROOT = Path(__file__).resolve().parents[2]
RIGHT = "def clamp(x, low, high):\n    return np.clip(x, low, high)"
WRONG = "def clamp(x, low, high):\n    return np.maximum(x, low)"
BY_CELLS = """def clamp(x, low, high):
    rows = x.tolist()
    return np.array([[min(max(v, low), high) for v in row] for row in rows])"""
ENDLESS = "def clamp(x, low, high):\n    while True:\n        pass"


def module(name, *words, folder):
    # nbgrader looks for its helper programs on the PATH.
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(
        [sys.executable, "-m", name, *words], cwd=folder, env=os.environ | path, check=True
    )


@pytest.fixture
def kernel():
    manager, client = start_new_kernel()

    def run(code):
        printed = []

        def keep(message):
            printed.append(message["content"].get("text", ""))

        reply = client.execute_interactive(code, output_hook=keep, timeout=60)
        assert reply["content"]["status"] == "ok", reply["content"]
        return "".join(printed).strip()

    run("import numpy as np\nfrom veclife import learn")
    yield manager, client, run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_line_is_counted_in_its_cell(kernel):
    _, _, run = kernel
    run("def lower(x, high):\n    y = x.copy()\n    return y.minimum(high)")
    run("def clamp(x, low, high):\n    return lower(x, high)")
    assert run("r = learn.check('clamp', clamp)\nprint(r.verdict, r.cell, r.line)") == "error 2 3"


def test_a_function_from_a_timed_cell_is_found(kernel):
    _, _, run = kernel
    run(f"%%time\n{BY_CELLS}")
    run(f"%%time\n{RIGHT.replace('def clamp', 'def other')}")
    said = run("r = learn.check('clamp', clamp)\nprint(r.verdict, r.cell, r.line)")
    assert said == "not-vectorised 2 4"


def test_an_interrupt_leaves_the_kernel_and_its_children_alive(kernel, tmp_path):
    manager, client, run = kernel
    started = tmp_path / "pid"
    run("import os, subprocess\nown = subprocess.Popen(['sleep', '60'], start_new_session=True)")
    run(ENDLESS.replace("\n", f"\n    print(os.getpid(), file=open({str(started)!r}, 'w'))\n", 1))
    # Otherwise the kernel drops the cells that arrive just after this one has failed.
    client.execute("learn.check('clamp', clamp, time_limit=50000)", stop_on_error=False)
    while "Checking" not in str(client.get_iopub_msg(timeout=30)["content"].get("data")):
        pass
    while not (started.exists() and started.read_text()):
        time.sleep(0.1)
    manager.interrupt_kernel()
    assert client.get_shell_msg(timeout=30)["content"]["ename"] == "KeyboardInterrupt"
    assert run("print(own.poll())\nown.kill()") == "None"
    assert not Path("/proc", started.read_text().strip()).exists()


def test_every_chapter_runs_and_its_tasks_are_still_to_do(tmp_path):
    module("veclife", "learn", "init", "course", "--notebook", folder=tmp_path)
    chapters = sorted((tmp_path / "course").glob("*.ipynb"))
    assert len(chapters) == 9
    for chapter in chapters:
        notebook = nbformat.read(chapter, 4)
        nbformat.validate(notebook)
        NotebookClient(notebook).execute()
        checks = [cell for cell in notebook.cells if cell.source.startswith("learn.check")]
        assert checks
        for check in checks:
            assert "in numpy: todo" in check.outputs[-1].data["text/plain"]

    chapters[0].write_text("my work")
    module("veclife", "learn", "init", "course", "--notebook", folder=tmp_path)
    assert chapters[0].read_text() == "my work"


def write_homework(path, answer, test):
    def cell(source, name, **kind):
        flags = {"grade": False, "solution": False, "locked": False, "task": False}
        metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, **flags, **kind}}
        return new_code_cell(source, metadata=metadata)

    cells = [
        new_code_cell("import numpy as np"),
        cell(answer, "answer", solution=True),
        cell(test, "test", grade=True, locked=True, points=3),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path / "clamp.ipynb")


def test_nbgrader_marks_with_the_recipe_in_the_manual(tmp_path):
    recipe = (ROOT / "docs/teaching.md").read_text().split("### Marking with nbgrader")[1]
    test = re.search(r"```python\n(.*?)```", recipe, re.DOTALL)[1]
    (tmp_path / "nbgrader_config.py").write_text(
        "c.CourseDirectory.course_id = 'arrays'\n" + re.search(r"`(c\..*?)`", recipe)[1]
    )
    write_homework(tmp_path / "source/week1", RIGHT, test)
    answers = {"right": RIGHT, "cells": BY_CELLS, "wrong": WRONG}
    for student, answer in answers.items():
        write_homework(tmp_path / "submitted" / student / "week1", answer, test)
    for step in ("generate_assignment", "autograde", "generate_feedback"):
        module("nbgrader", step, "week1", folder=tmp_path)
    module("nbgrader", "export", folder=tmp_path)

    with open(tmp_path / "grades.csv") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"right": 3, "cells": 0, "wrong": 0}
    assert "not-vectorised" in (tmp_path / "feedback/cells/week1/clamp.html").read_text()
