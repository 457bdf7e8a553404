"""What kind a loop is, and which slices may stand for its subscripts."""

import random
import re
import textwrap
import tomllib
from pathlib import Path

import numpy as np
import pytest
from following import load, loops_of

EXERCISES = Path(__file__).resolve().parents[3] / "exercises"
START = """import collections, heapq, itertools, random, types
import numpy as np, pandas as pd
def f(x, y, g, a, b):
"""
_, *LOOPS = Path(__file__).with_name("loops.txt").read_text().strip().split("\n\n")


def all_inputs(sizes=(1, 2, 3, 4, 5, 7, 10, 13)):
    for n in sizes:
        rng = np.random.default_rng(n)
        x, y, a, b = (rng.random(shape) for shape in (n, n, (n, n + 1), (n, n + 1)))
        yield x, y, rng.integers(0, 4, n), a, b


@pytest.mark.parametrize("text", LOOPS, ids=lambda text: " ".join(text.split())[:70])
def test_each_loop_gets_its_kind_and_only_true_slices(text):
    body, has_slices, slices = text.partition("\nslices:")
    code = START + textwrap.indent(body, "    ")
    plan = loops_of(load(code), all_inputs())
    lines = enumerate(code.splitlines(), start=1)
    wanted = {number: line.split("  # ")[1] for number, line in lines if "  # " in line}
    assert {loop["line"]: loop["kind"] for loop in plan["loops"]} == wanted
    if has_slices:
        assert " | ".join(offer["numpy"] for offer in plan["slices"]) == slices.strip()


def nest(rng):
    """Two loops around a few statements, each as what it writes and what it reads."""

    def cell():
        def part(name):
            return rng.choice(
                [f"{name} + {rng.randint(-1, 1)}"] * 5 + ["0", f"-1 - {name}", f"g[{name}] % 2"]
            )

        table = rng.choice(["a", "b", "b", "c", "c", "view"])
        return rng.choice([f"{table}[{part('i')}, {part('j')}]"] * 9 + ["t"])

    statements = [(cell(), f"np.sin({cell()}) + {cell()}") for _ in range(rng.randint(1, 2))]
    return ["for i in range(1, len(a) - 1):", "for j in range(1, a.shape[1] - 1):"], statements


def program(headers, statements):
    start = "import numpy as np\ndef f(a, b, c, g):\n view, t = a[::-1], 0.5\n"
    body = "".join(f"   {target} = {value}\n" for target, value in statements)
    return f"{start} {headers[0]}\n  {headers[1]}\n{body}"


def nest_inputs():
    for n in (3, 4, 5, 7):
        rng = np.random.default_rng(n)
        yield *rng.random((3, n, n + 1)).copy(), rng.integers(0, 9, n + 1)


def run_nest(statements, inputs, at_once):
    """In the loop named `at_once`, every turn reads from the state that the loop started with."""
    state = {"cells": np.array(inputs[:3]), "t": np.array(0.5)}

    def turn(state, written, i, j):
        cells, marks = state["cells"], written["cells"]
        names = {"np": np, "i": i, "j": j, "g": inputs[3], "t": state["t"]}
        names |= {"a": cells[0], "b": cells[1], "c": cells[2], "view": cells[0, ::-1]}
        flags = names | {"a": marks[0], "b": marks[1], "c": marks[2], "view": marks[0, ::-1]}
        for target, value in statements:
            target = "t[...]" if target == "t" else target
            exec(f"{target} = {value}", names)
            exec(f"{target} = True", flags | {"t": written["t"]})

    def loop(name, turns, state, written, body):
        start = {key: value.copy() for key, value in state.items()}
        for number in turns:
            if name != at_once:
                body(state, written, number)
                continue
            own = {key: value.copy() for key, value in start.items()}
            own_written = {key: np.zeros(value.shape, bool) for key, value in start.items()}
            body(own, own_written, number)
            for key in state:
                np.copyto(state[key], own[key], where=own_written[key])

    def inner(state, written, i):
        columns = range(1, inputs[0].shape[1] - 1)
        loop("j", columns, state, written, lambda state, written, j: turn(state, written, i, j))

    written = {key: np.zeros(value.shape, bool) for key, value in state.items()}
    loop("i", range(1, len(inputs[0]) - 1), state, written, inner)
    return state["cells"]


def with_slices(headers, statements, offers):
    """The same nest without its two loops, if every subscript has a slice."""
    slices = {offer["text"]: offer["numpy"] for offer in offers if len(offer["loops"]) == 2}
    subscript = re.compile(r"\b(a|b|c|view)\[(?:[^][]|\[\w\])*\]")
    lines = [f"{target} = {value}" for target, value in statements]
    if not all(match[0] in slices for line in lines for match in subscript.finditer(line)):
        return None
    body = [subscript.sub(lambda match: slices[match[0]], line) for line in lines]
    return program(["if True:", "if True:"], [line.split(" = ") for line in body])


def test_independent_means_that_all_reads_may_come_before_the_writes():
    rng, independent, others, sliced = random.Random(1), 0, 0, 0
    for _ in range(150):
        headers, statements = nest(rng)
        code = program(headers, statements)
        plan = loops_of(load(code), nest_inputs())
        for name, loop in zip("ij", plan["loops"], strict=True):
            is_the_same = all(
                np.array_equal(run_nest(statements, inputs, name), run_nest(statements, inputs, ""))
                for inputs in nest_inputs()
            )
            assert is_the_same or loop["kind"] != "independent", f"{name} in\n{code}"
            independent += loop["kind"] == "independent"
            others += not is_the_same
        if whole := with_slices(headers, statements, plan["slices"]):
            sliced += 1
            rng_of_size = np.random.default_rng(0)
            inputs = [*rng_of_size.random((3, 9, 12)), rng_of_size.integers(0, 9, 12)]
            expected = run_nest(statements, inputs, "")
            load(whole).target(*inputs)
            np.testing.assert_allclose(inputs[:3], expected, err_msg=whole)
    assert min(independent, others) > 60 and sliced > 5


# The loops of each exercise, from the top. Model-labelled.
COURSE = """
binning: independent reduction
blinker: independent independent reduction reduction
block-means: scatter scatter
blur: independent independent reduction reduction
centre-columns: independent reduction independent
clamp: independent independent
count: reduction reduction
daily-peaks: sequential independent
differences: independent
disc: independent independent
distances: independent independent reduction
dither: independent independent
enlarge: independent independent
fill-forward: sequential
group-sums: scatter
heat: independent independent
highlife: independent independent
histogram: scatter scatter
k-largest: independent sequential reduction
known-means: independent reduction
lookup-rule: independent independent
mandelbrot: independent sequential
many-matrices: independent independent reduction
many-series: independent sequential
matrix-product: independent independent reduction
moving-average: independent reduction
n-body: independent reduction reduction independent
nearest-centre: independent reduction reduction
nearest-in-chunks: independent reduction reduction
neighbours: independent independent reduction reduction
occurrences: independent reduction
outer-compare: independent independent
padded-rows: independent reduction
random-walks: independent scan
reaction: independent independent
run-lengths: scatter
safe-divide: independent independent
softmax: independent reduction reduction independent
solver: sequential independent independent reduction reduction
summed-area: scan scan
threshold: independent independent
torus: independent independent
where: independent independent
window-median: independent
"""


def inputs_of_exercise(manifest):
    for seed, lengths in enumerate([(3, 4, 2), (5, 7, 3), (9, 6, 4), (12, 11, 3)]):
        rng, sizes, values = np.random.default_rng(seed), {}, []
        for given in manifest["inputs"]:
            sides = [side for side in given.get("shape", "").split(",") if side]
            for letter in re.findall("[a-z]+", given.get("shape", "")):
                sizes.setdefault(letter, lengths[len(sizes) % 3])
            value = rng.uniform(*given["range"], [eval(side, {}, sizes) for side in sides])
            if sides and seed % 2:
                value = rng.choice(value.ravel()[:3], value.shape)
            if "at_most" in given:
                value = value % sizes[given["at_most"]] + (not sides)
            value = np.where(rng.random(value.shape) < given.get("missing", 0), np.nan, value)
            kind = {"usize": "i8", "bool": "?"}.get(given["type"])
            kind = kind or f"{given['type'][0]}{int(given['type'][1:]) // 8}"
            value = (value if kind[0] == "f" else np.floor(value + 0.5 * bool(sides))).astype(kind)
            values.append(
                np.sort(value) if given.get("sorted") else value if sides else value.item()
            )
        yield values


def test_every_loop_of_the_course_gets_its_kind():
    found = {}
    for file in sorted(EXERCISES.glob("*/loop.py")):
        manifest = tomllib.loads(file.with_name("exercise.toml").read_text())
        function = load(file.read_text(), manifest["call"].partition("(")[0])
        plan = loops_of(function, inputs_of_exercise(manifest))
        found[file.parent.name] = " ".join(loop["kind"] for loop in plan["loops"])
    assert found == dict(line.split(": ") for line in COURSE.strip().splitlines())
