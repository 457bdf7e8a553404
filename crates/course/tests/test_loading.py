"""A function is loaded with what it needs, and nothing else in its file costs a verdict."""

import json

import pytest

from conftest import assert_match

IMPORT = "import numpy as np"
CLAMP = "def clamp(x, low, high):\n    return np.clip(x, low, high)"
HELPER = CLAMP.replace("clamp", "helper")
SLOW_HELPER = "def helper(x, *limits): return np.array([np.clip(row, *limits) for row in x])"
BY_HELPER = CLAMP.replace("np.clip", "helper")
UNTIDY = [
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "clamp(np.ones(3))",
    "x = np.loadtxt('gone.csv')\nprint(clamp(x, 0, 1))",
    "def softmax(x):\n    e = np.exp(x\n",
    "pip install nothing\nclamp?\n!ls\n%matplotlib inline",
    "y = %time clamp(np.ones(2), 0, 1)\nawait y",
    "%%bash\necho 'unclosed",
    "while True:\n    clamp(np.ones(2), 0, 1)",
    "clamp = clamp(np.ones(2), 0, 1)",
    "clamp = pd.read_csv('gone.csv')",
    "for clamp in range(3): pass\nfor got, np in [(1, 2)]: pass",
    "%%timeit\ndef clamp(x, low, high): return x",
    "np.linalg.inv(np.ones((10**5, 10**5)))\nraise SystemExit",
]


def notebook(*cells):
    text = {"cell_type": "markdown", "source": ["# Homework"]}
    code = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": [text, *code], "nbformat": 4})


def checked(learn, text, name="mine.ipynb"):
    (learn.folder / name).write_text(text)
    return learn.check("clamp", "--file", name)


def test_untidy_cells_cost_nothing(learn):
    result = checked(learn, notebook(IMPORT, *UNTIDY, CLAMP, *UNTIDY))
    assert result["verdict"] == "ok", result["report"]


@pytest.mark.parametrize(
    "cells",
    [
        ["%%time\n" + CLAMP],
        ["%pylab inline", CLAMP.replace("np.", "")],
        ["%%writefile gone.py\n" + CLAMP, "from gone import clamp"],
        ["ONE = 1", CLAMP + " * ONE", "ONE = 2", "ONE, two = gone()"],
        ["BY = [1]", CLAMP + " * BY[0]", "clamp(np.ones(2), 0, 1)", "BY[0] = 2"],
        ["ONE = 0", CLAMP + " * ONE", "clamp(np.ones(2), 0, 1)", "ONE = 1"],
        ["BY = {'one': 1}", "BY['data'] = np.load('gone.npy')", CLAMP + " * BY['one']"],
        [CLAMP + " * len([0])", "len = 5"],
        [CLAMP.replace("return", "display(low)\n    return")],
        [">>> " + CLAMP.replace("\n", "\n... ")],
        ["ONE = None", CLAMP + " * ONE", "ONE = 1"],
        [CLAMP.replace("clip", "clap"), "def make(): return np.clip", "clamp = make()"],
        ["data, ONE = np.load('gone.npy'), 1", CLAMP + " * ONE"],
        ["ONE, TWO = 2, 1", "ONE, TWO = TWO, ONE", CLAMP + " * ONE * (TWO - 1)"],
        [HELPER, BY_HELPER, "def helper(x): return x * x\ndef other(x): return helper(x)"],
        [SLOW_HELPER, BY_HELPER, HELPER + "\ndef other(x): return helper(x, 0, 1)"],
        ["%time LIMIT = np.clip", CLAMP.replace("np.clip", "LIMIT")],
        ["def other(:\n    pass\n\n" + CLAMP + "\n\nprint(clamp("],
        ["def clamp(x, low, high):\n    %time y = np.clip(x, low, high)\n    return y"],
        [CLAMP.replace("np.clip", "helper"), "def helper(*a): 1 / 0", "helper = np.clip"],
        ["WAYS = []", "for way in ['clip']:\n    WAYS.append(way)", "for way in gone(): pass",
         CLAMP.replace("np.clip", "getattr(np, WAYS[0])")],
        ["def set_up():\n    global CLIP\n    CLIP = np.clip", "set_up()",
         CLAMP.replace("np.clip", "CLIP")],
        ["import gone\nSHOW = False", "while True:\n    SHOW.conjugate()",
         CLAMP.replace("return", "SHOW and gone.show(x)\n    return")],
    ],
)  # fmt: skip
def test_what_the_function_needs_is_found(learn, cells):
    result = checked(learn, notebook(IMPORT, *cells))
    assert result["verdict"] == "ok", result["report"]


@pytest.mark.parametrize(
    ("cells", "cell", "line", "words"),
    [
        ([CLAMP, "# again\n" + CLAMP.removesuffix(")")], 4, 3, "SyntaxError"),
        ([CLAMP, "def clamp(x, low, high):"], 4, 1, "after function definition The"),
        ([CLAMP, CLAMP.replace("np.clip", "np.clap")], 4, 2, "AttributeError"),
        ([HELPER, BY_HELPER, HELPER.replace("clip", "clap")], 5, 2, "AttributeError"),
        (["\nT = np.load('gone.npy')", CLAMP + " + T"], 3, 2, "gone.npy"),
    ],
)  # fmt: skip
def test_a_broken_last_attempt_is_the_verdict_and_names_its_cell(learn, cells, cell, line, words):
    result = checked(learn, notebook(IMPORT, *cells))
    assert (result["verdict"], result["cell"], result["line"]) == ("error", cell, line)
    assert f"mine.ipynb, cell {cell}, line {line}" in result["report"] and words in result["words"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLAMP, "is not a notebook"),
        ("<!DOCTYPE html>", "a web page"),
        (notebook(CLAMP)[:-9], "cut off"),
        ('{"nbformat": 3, "worksheets": []}', "has format 3"),
    ],
)
def test_a_file_that_is_no_notebook_says_so(learn, text, words):
    result = checked(learn, text)
    assert result["verdict"] == "error" and words in result["words"]


def test_a_log_that_cannot_be_filled_hides_no_verdict(learn):
    log = "times = {}\nt = %timeit -o np.ones(5)\ntimes['ones'] = t.best"
    wrong = "def clamp(x, low, high):\n    times['clamp'] = 0\n    return np.maximum(x, low)"
    assert checked(learn, notebook(IMPORT, log, wrong))["verdict"] == "wrong"


def test_an_import_that_fails_is_not_blamed_on_an_input(learn):
    result = checked(learn, notebook("from gone import clip", CLAMP.replace("np.", "")))
    assert "No module named 'gone'" in result["words"] and "this input" not in result["words"]


def test_a_script_with_demonstrations_is_loaded_in_the_same_way(learn):
    script = "\n".join([IMPORT, CLAMP, "x = np.array(input())", "while True: clamp(x, 0, 1)"])
    assert checked(learn, script, "mine.py")["verdict"] == "ok"


@pytest.mark.parametrize("module", ["solution", "loop", "veclife_solution"])
def test_the_courses_own_code_cannot_be_imported(learn, module):
    result = checked(learn, f"from {module} import clamp", "mine.py")
    assert result["verdict"] == "error" and "No module named" in result["words"]


def test_compare_reads_a_notebook(judged, tmp_path):
    inputs = "np.random.seed(1)\nW = np.random.rand()\ndef inputs(n, rng): return rng.random(n),"
    cells = [IMPORT, inputs, "def slow(x): return [W * v for v in x]", "def fast(x): return W * x"]
    (tmp_path / "all.ipynb").write_text(notebook(*cells, *UNTIDY))
    results = judged("all.ipynb:slow", "all.ipynb:fast", "all.ipynb:slow")
    assert_match(results, "ok", "not-vectorised: .*line 1 of cell 4")
