"""The plan as its reader sees it: in `compare`, in a report, and as a hint."""

import json
import re
import subprocess
import sys

import pytest

from conftest import ROOT, VECLIFE, assert_match

VECTOR = "def inputs(n, rng): return rng.random(n + 2), rng.random(n + 2)\n"


@pytest.fixture
def plan(compare):
    """The plan's words for the body of f(x, y). The body starts at line 4."""

    def run(body, *arguments):
        done = compare(*arguments, loop_py=f"{VECTOR}def f(x, y):\n{body}")
        assert done.returncode == 0, done.stderr
        return " ".join(done.stdout.split())

    return run


def test_the_walkthrough_shows_what_the_command_prints():
    section = (ROOT / "docs/walkthrough.md").read_text().split("## Finding the slices")[1]
    command, shown = re.search(
        r"```sh\ncargo run -q -- (.*?)\n```.*?```text\n(.*?)```", section, re.S
    ).groups()
    words = [VECLIFE, *command.split(), "--python", sys.executable]
    printed = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert all(part in printed for part in shown.split("...\n")), printed
    source = (ROOT / "notebooks/life.py").read_text().split("def neighbours")[1].split("def ")[0]
    for view in re.findall(r"padded(\[.*?\])", source):
        assert f"old{view}" in shown


def test_life_in_one_array_is_sequential_and_gets_no_slice(compare):
    life = (ROOT / "notebooks/life.py").read_text().replace("new[r][c] =", "old[r][c] =")
    found = json.loads(compare("life.py:loops_step", "--json", life_py=life).stdout)["loop"]
    assert ([loop["kind"] for loop in found["loops"]], found["slices"]) == (["sequential"] * 2, [])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (" for i in range(1, len(x)):\n  x[i] = np.sin(x[i - 1])",
         r"Turn i = 2 reads `x\[1\]` on line 5, which turn i = 1 wrote on line 5\..*"
         r"\[E\]w.*No loop can be removed"),
        (" for i in range(1, len(x) - 1):\n  x[i] = x[i - 1 : i + 2].mean()",
         r"reads `x\[1\]`.*mixes new values with old ones"),
        (" old = 0\n for i in range(len(x)):\n  y[i], old = x[i] - old, x[i]",
         "shifted slice.*learn show differences"),
        (" old = 0\n for i in range(len(x)):\n  if x[i] > 0.5: old = x[i]\n  y[i] = old",
         "maximum.accumulate.*learn show fill-forward"),
        (" t = 0\n for v in x:\n  t += v\n  if t > 2: break\n return t",
         "scan.*The `break` on line 7 can end it early.*np.cumsum"),
        (" breaks = x.cumsum()\n for v in breaks:\n  if v > 2: return breaks[0]\n return 0.0",
         "The `return` on line 6 can end it early"),
        (" for i in range(3):\n  y += x**i", "never had more than 3 turns, so time the new code"),
        (" for i in range(1, len(x)):\n  y[i] = x[i]\n  if x[i] > 9:\n   y[i] = y[i - 1]",
         r"unknown `y\[i( - 1)?\]` on line 7 never ran.*never ran.*line 7: y\[i\] = y\[i - 1\]"),
        (" best = 0\n for i in range(len(x)):\n  if x[i] > x[best]: best = i\n return best",
         "use `argmax`"),
        (" return sum(v * v for v in x)", "numpy's `sum` along that axis"),
        (" run = top = 0\n for v in x:\n  run = run + 1 if v > 0.2 else 0\n  top = max(top, run)\n"
         " return top", "another way.*last reset.*For `top`, use `max`"),
        (" for i in range(len(x)):\n  v = x[i]\n  v -= 1\n  y[i] = v", r"x\[:\]\.copy\(\)"),
        (" s, p = 0, 1\n for i in range(len(x)):\n  s += x[i]\n  p *= x[i]\n  y[i] = p\n return s",
         "scan.*`s`.*`p`.*For `s`.*`sum`.*For `p`.*`np.cumprod`"),
        (" y = np.pad(y, (9000, 0))\n for i in range(9000, len(y)): y[i] += y[i - 9000]\n"
         " return y",
         "unknown.*9000 turns"),
        (" for i in range(len(x)):\n  y[i] = x[i] - x[i - 1]",
         r"`x\[i - 1\]` has no slice"),
        (" for i in range(len(x)):\n  if x[i] > 0.5: y[i] = 0",
         r"`y\[i\]` is used only in some turns"),
        (" rng = np.random.default_rng(0)\n for i in range(len(x)):\n  x[i] = rng.random()",
         r"`rng.random\(\)` on line 6 may change something that we cannot follow"),
        (" for i in range(len(x)):\n  for _ in range(20):\n   x[i] = np.cos(x[i])",
         "Start with the loop on line 4. Keep only the inner loop, on line 5.*many-series"),
        (" order = x.argsort()\n for i in range(len(x)):\n  y[order[i]] += 1",
         "If two turns can choose the same one, this is a scatter"),
        (" for i in range(len(x)):\n  y[i] = len('\\x1b[31m') * x[i] if i else len('\x1b')",
         r"^[^\x1b]*$"),
        (" return [len(word) for word in map(str, x)]", "items are text.*leave this function"),
        (" run = top = 0\n for v in x:\n  if v > 0.4:\n   run += 1\n   if run > top: top = run\n"
         "  else: run = 0\n return top", "another way.*last reset.*For `top`, use `max`"),
        (" low = 1\n for v in x:\n  if v > 0.2 and v < low: low = v\n return low",
         "use `min`.*starts with.*becomes a mask"),
        (" for i in range(len(x)):\n  for v in x[:i]: y[i] += v", "number of turns varies"),
        (" return x * y", r"no loop of yours.*100% return x \* y"),
    ],
)  # fmt: skip
def test_the_plan_gives_its_evidence_and_a_first_step(plan, body, words):
    assert re.search(words, plan(body))


def test_a_tall_array_is_drawn_beside_a_flat_one(compare):
    loop = """
        def inputs(n, rng): return rng.random(n), np.zeros((3, n))
        def f(x, table):
            for i in range(len(x)):
                table[:, i] = x[i]"""
    rows = re.findall(r"^.*\. w \..*$", compare(loop_py=loop).stdout, re.MULTILINE)
    assert len(rows) == 3 and len({row.index("w") for row in rows}) == 1


def test_every_exercise_that_a_plan_can_name_exists():
    code = (
        (ROOT / "crates/course/src/render/plan/first_step.rs")
        .read_text()
        .split("pub fn exercise")[1]
    )
    names = set(re.findall(r'"([a-z][a-z-]+)"', code))
    assert len(names) > 9 and all((ROOT / "exercises" / name).is_dir() for name in names)


def test_the_first_step_is_the_loop_that_takes_the_time(compare):
    loop = f"""{VECTOR}def _heavy(v): return sum(v**k for k in range(300))
def f(x, y):
    for i in range(len(x)):
        y[i] = 0
    for i in range(len(x)):
        x[i] = _heavy(x[i])"""
    loops = json.loads(compare("--json", loop_py=loop).stdout)["loop"]["loops"]
    assert [(found["line"], found["depth"]) for found in loops] == [(5, 0), (7, 0), (3, 1)]
    assert loops[0]["share"] < loops[2]["share"] <= loops[1]["share"] <= 1
    assert (
        "Start with the loop on line 3. Then go outwards, to line 7."
        in compare(loop_py=loop).stdout
    )


def test_a_loop_in_an_imported_file_is_followed_and_mentioned(plan, tmp_path):
    (tmp_path / "other.py").write_text("def push(x, i):\n for _ in range(2): x[i] *= x[i - 1]")
    words = plan(" import other\n for i in range(1, len(x)):\n  other.push(x, i)")
    assert "line 5: sequential" in words and "in another file" in words


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        ("range(h), range(w)", "a[h - 1 - r, c] + a[r, w - 1 - c] + t[c, r]"),
        ("range(1, h - 1), range(0, w - 1, 2)", "a[r + 1, c + 1] * x[r] + t[c, 0]"),
        ("range(h - 2, 0, -2), range(2, w)", "a[r - 1, c - 2] * x[r + 1]"),
    ],
)
def test_the_slices_give_the_loops_answer_in_both_languages(compare, judged, turns, value):
    rows, columns = turns.replace("), ", ");").split(";")
    loop = f"""
        def inputs(n, rng):
            return rng.random((n + 3, n + 4)), rng.random((n + 4, n + 3)), rng.random(n + 3)
        def f(a, t, x):
            (h, w), out = a.shape, np.zeros(a.shape)
            for r in {rows}:
                for c in {columns}:
                    out[r, c] = {value}
            return out"""
    *reads, write = json.loads(compare("--json", loop_py=loop).stdout)["loop"]["slices"]
    numpy = rust = value
    for read in reads:
        numpy = numpy.replace(read["text"], read["numpy"])
        rust = rust.replace(read["text"], f"&{read['rust']}")
    assert len(reads) == value.count("[")
    results = judged(
        loop_py=loop,
        fast_py=f"def f(a, t, x):\n out = 0 * a\n {write['numpy']} = {numpy}\n return out",
        port_rs=f"""fn f(a: Array2<f64>, t: Array2<f64>, x: Array1<f64>) -> Array2<f64> {{
            let mut out = 0.0 * &a;
            {write["rust"]}.assign(&({rust}));
            out
        }}""",
    )
    assert_match(results, "ok", "ok")


def test_a_loop_that_is_refused_is_told_its_kind(learn, judged):
    body = """
        out, rows = np.zeros(picture.shape, np.uint32), picture.cumsum(1, dtype=np.uint32)
        for r in range(len(out)):
            out[r] = out[r - 1] + rows[r] if r else rows[r]
        return out"""
    result = learn.body("summed-area", "py", body)
    assert result["verdict"] == "not-vectorised"
    assert re.search("The loop on line 4: scan .*np.cumsum", result["words"])
    loop = f"{VECTOR}def f(x, y):\n t = 0\n for v in x: t += v\n return t"
    assert_match(judged(loop_py=loop, same_py=loop), "not-vectorised: .*line 5: reduction")


def test_the_hint_of_an_exercise_in_one_file_is_its_plan(learn):
    (learn.folder / "steps.py").write_text(f"""import numpy as np
{VECTOR}def solution(x, y): return np.diff(x)
def steps(x, y):
    return [x[i + 1] - x[i] for i in range(len(x) - 1)]""")
    done = learn("hint", "steps", "--course", "steps.py", "--python", sys.executable)
    number = re.search(r"(\d+) +return \[x", done.stdout)[1]
    assert f"The loop on line {number}: independent" in done.stdout
    assert "x[1:]" in done.stdout and "np.diff" not in done.stdout
