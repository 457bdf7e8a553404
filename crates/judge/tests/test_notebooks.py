"""Life in a notebook, as a whole program and as a function."""

import json
import subprocess
import sys

import pytest

import command

STEP = """import numpy as np
def step(field):
    (h, w), padded = field.shape, np.pad(field, 1)
    n = sum(padded[r : r + h, c : c + w] for r in range(3) for c in range(3)) - field
    return ((n == 3) | ((n == 2) & (field == 1))).astype(np.uint8)"""
PROGRAM = """h, w, k = map(int, input().split())
rows = []
for _ in range(h):
    rows.append([cell == "#" for cell in input()])
field = np.array(rows, np.uint8)
for _ in range(k):
    field = step(field)
print(field.sum())"""
UNTIDY = ["pip install nothing\nstep?", "print(step(np.load('gone.npy')))", "while True: pass"]


def judged(folder, *cells):
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    (folder / "life.ipynb").write_text(json.dumps({"cells": code, "nbformat": 4}))
    words = [command.binary(), "check", "--json", "--", sys.executable, "life.ipynb"]
    return json.loads(subprocess.run(words, cwd=folder, capture_output=True).stdout)


@pytest.mark.parametrize(
    "rest",
    [
        ["for step in range(3): pass"],
        [PROGRAM.replace("print", "import gone\ngone.draw(field)\nprint"), PROGRAM],
        [PROGRAM.replace("print(field.sum())", "field"), "field.sum()"],
        [PROGRAM, "field = np.load('gone.npy')\nprint(field.sum())"],
    ],
)
def test_untidy_cells_cost_no_test(tmp_path, rest):
    assert judged(tmp_path, STEP, *UNTIDY, *rest)["passed"] == 10


def test_an_error_names_its_cell(tmp_path):
    result = judged(tmp_path, STEP, PROGRAM.replace("step(field)", "stop(field)"))
    assert "cell 2, line 7" in json.dumps(result["tests"][0]["stderr"])
