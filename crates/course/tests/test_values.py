"""A candidate gets what the loop got, and any kind of result is compared."""

import pickle

import numpy as np
import pytest

from conftest import assert_match


def test_memory_order_reaches_both_languages(judged):
    results = judged(
        loop_py="""
        def inputs(n, rng):
            return np.asfortranarray(rng.random((n + 1, 3))), rng.random(2 * n + 4)[::-2]
        def f(a, b): return a.ravel("K") * 1, b.strides[0] // 8, b * 1""",
        same_py="def f(a, b): return a.T.ravel(), b.strides[0] // 8, b.copy()",
        port_rs="""
        fn f(a: ArrayView2<f64>, b: ArrayView1<f64>) -> (Vec<f64>, isize, Array1<f64>) {
            (a.as_slice_memory_order().unwrap().to_vec(), b.strides()[0], b.to_owned())
        }""",
    )
    assert_match(results, "ok", "ok")


def test_views_still_overlap_and_rust_is_refused_them_by_name(judged, tmp_path):
    results = judged(
        loop_py="""
        BASE = np.arange(6000.0)
        def inputs(n, rng): return BASE[1 : n + 1], BASE[:n]
        def f(later, earlier):
            for i in range(len(later)): later[i] += earlier[i]""",
        scan_py="def f(later, earlier): later[:] = earlier[0] + np.cumsum(later)",
        copy_py="def f(later, earlier): later += earlier",
        port_rs="fn f(a: &mut [f64], b: &[f64]) {}",
    )
    assert_match(results, "ok", "wrong", "error: .*`later` and `earlier` share memory")
    judged("loop.py:f", "copy.py:f", "--save-failure", "input.pkl")
    assert np.shares_memory(*pickle.loads((tmp_path / "input.pkl").read_bytes()).values())


def test_python_objects_go_in_and_come_out(judged):
    loop = """
        import dataclasses
        @dataclasses.dataclass
        class Person:
            name: str
            age: float
        def inputs(n, rng):
            people = [Person(f"p{i}", age) for i, age in enumerate(rng.random(n))]
            return people, None, {"scale": math.sqrt}
        def f(people, nothing, *, scale):
            oldest, ages = people[0], {}
            for person in people:
                ages[person.name] = scale(person.age)
                oldest = person if person.age > oldest.age else oldest
            return {"ages": ages, "oldest": oldest, "names": {oldest.name}, "rest": nothing}"""
    right = """
        from loop import Person
        def f(people, nothing, *, scale):
            assert isinstance(people[0], Person)
            names, ages = [p.name for p in people], np.array([p.age for p in people])
            oldest = people[ages.argmax()]
            ages = dict(zip(names, np.sqrt(ages).tolist()))
            return {"rest": nothing, "ages": ages, "oldest": oldest, "names": {oldest.name}}"""
    results = judged(
        loop_py=loop,
        right_py=right,
        young_py=right.replace("argmax", "argmin"),
        summing_py=right.replace("argmax()", "tolist().index(max(ages.tolist()))"),
        short_py=right.replace('"rest": nothing, ', ""),
        port_rs="fn f() {}",
    )
    assert_match(
        results,
        "ok",
        r"wrong: .*in result\['oldest'\].name. Your answer is 'p",
        "not-vectorised: .*`max`",
        r"wrong: .*lacks the entry \['rest'\]",
        "error: .*`people` is a list, which cannot go to Rust",
    )


def test_the_labels_and_columns_of_pandas_count(judged):
    results = judged(
        loop_py="""
        import pandas as pd
        def inputs(n, rng):
            return pd.DataFrame({"x": rng.random(n)}, pd.date_range("2020-01-01", periods=n))
        def f(table):
            table["kind"] = ["high" if x > 0.5 else "low" for x in table.x]
            return pd.Series([2 * x for x in table.x], table.index)""",
        right_py='def f(t): t["kind"] = np.where(t.x > 0.5, "high", "low"); return 2 * t.x',
        bare_py='def f(t): t["kind"] = np.where(t.x > 0.5, "high", "low"); return 2 * t.x.values',
        word_py='def f(t): t["kind"] = np.where(t.x > 0.6, "high", "low"); return 2 * t.x',
    )
    assert_match(results, "ok", "wrong: .*a Series with labels", r"wrong: .*table\['kind'\]")


def test_a_method_uses_the_helpers_of_its_own_class(judged):
    loop = """
        class Spring:
            def __init__(self, k): self.k = k
            def _force(self, x): return -self.k * x
            def pull(self, x): return [self._force(v) for v in x]
        def inputs(n, rng): return Spring(3.0), rng.random(n)"""
    right = loop.replace("[self._force(v) for v in x]", "self._force(x)")
    results = judged(
        loop_py=loop,
        right_py=right,
        sign_py=right.replace("-self.k", "self.k"),
        plain_py="def pull(spring, x): return -spring.k * x",
    )
    assert_match(results, "ok", "wrong", "ok")


def test_a_type_counts_only_if_it_is_no_accident(judged):
    files = {
        "loop_py": """
        def inputs(n, rng): return rng.random(n),
        def f(x):
            excess = np.array([max(v - 0.9, 0) for v in x])
            return excess, [i for i, v in enumerate(x) if v > 0.9]""",
        "right_py": "def f(x): return np.maximum(x - 0.9, 0), np.flatnonzero(x > 0.9)",
        "floats_py": "def f(x): return np.maximum(x - 0.9, 0), np.flatnonzero(x > 0.9) * 1.0",
    }
    assert_match(judged(**files), "ok", r"wrong: .*result\[1\]. The dtype")


TABLE = """
    def inputs(n, rng): return rng.random((n, n + 1)),
    def f(x): return np.array([[math.sqrt(v) for v in row] for row in x])"""
STYLES = {
    "def f(x): return np.array([np.sqrt(row) for row in x])": "ok: .*The loop at line 2",
    "def f(x): return np.apply_along_axis(lambda row: np.sqrt(row), 1, x)": "ok",
    "import helper\ndef f(x): return helper.by_rows(x)": "ok",
    "import helper\ndef f(x): return helper.by_values(x)": "not-vectorised",
    "def f(x): return np.array([list(map(math.sqrt, row)) for row in x])": "not-vectorised",
    "import numba\ndef f(x): return np.vectorize(math.sqrt)(x)": "not-vectorised",
    """
    def f(x):
        out = np.zeros(0)
        for v in x.flat: out = np.append(out, math.sqrt(v))
        return out.reshape(x.shape)""": "not-vectorised",
    """
    from concurrent.futures import ThreadPoolExecutor
    POOL = ThreadPoolExecutor(1)
    def work(x): return [[math.sqrt(v) for v in row] for row in x]
    def f(x): return POOL.submit(work, x).result()""": "not-vectorised: .*line 4",
}


@pytest.mark.parametrize("candidate", STYLES)
def test_only_one_value_at_a_time_is_not_vectorised(judged, tmp_path, candidate):
    (tmp_path / "helper.py").write_text(
        "def by_rows(x): return [row**0.5 for row in x]\n"
        "def by_values(x): return [[v**0.5 for v in row] for row in x]"
    )
    assert_match(judged("--sizes", "3,20,60", loop_py=TABLE, mine_py=candidate), STYLES[candidate])
