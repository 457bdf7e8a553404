"""Right answers of many styles. `# here` or `// here` marks the line that must be pointed at."""

import textwrap

import pytest

OFFSETS = "[(r, c) for r in range(3) for c in range(3) if (r, c) != (1, 1)]"
WINDOWS = "sliding_window_view(x, window)"
SQUARES = "((a[:, None] - b) ** 2).sum(-1)"

NUMPY = {
    "nine offsets": ("neighbours", f"""
        h, w = padded.shape  # no padded[r, c] for r in range(h)
        return sum(padded[r : h - 2 + r, c : w - 2 + c] for r, c in {OFFSETS})"""),
    "reduce over rolls": ("neighbours", f"""
        rolls = [np.roll(padded, (r - 1, c - 1), (0, 1)) for r, c in {OFFSETS}]
        return functools.reduce(operator.add, rolls)[1:-1, 1:-1]"""),
    "windows, and a wider dtype": ("neighbours", """
        return sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)) - padded[1:-1, 1:-1]"""),
    "sum over a stack": ("neighbours", f"""
        h, w = padded.shape
        return sum(np.stack([padded[r : h - 2 + r, c : w - 2 + c] for r, c in {OFFSETS}]))"""),
    "einsum": ("distances", """
        gaps = abs(a[:, None] - b)
        print(gaps, len(gaps), f"{a}")
        return np.sqrt(np.einsum("ijk,ijk->ij", gaps, gaps, optimize=True))"""),
    "matrix product": ("distances", """
        def squares(x):
            return np.linalg.norm(x, axis=1) ** 2
        return np.sqrt(np.maximum(squares(a)[:, None] + squares(b) - 2 * a @ b.T, 0))"""),
    "doubling": ("moving-average", """
        sums, step = np.pad(x, (1, 0)), 1
        while step < len(sums):
            sums, step = sums + np.pad(sums[:-step], (step, 0)), 2 * step
        return (sums[window:] - sums[:-window]) / window"""),
    "bincount": ("histogram", "return np.bincount(x.ravel(), minlength=bins)"),
    "row loop": ("distances", """
        out = np.empty((len(a), len(b)))
        for i, row in enumerate(a):  # here
            out[i] = np.linalg.norm(b - row, axis=1)
        return out"""),
    "loop over coordinates": ("distances", """
        return np.sqrt(sum((p[:, None] - q) ** 2 for p, q in zip(a.T, b.T)))"""),
    "a dataclass": ("clamp", """
        import dataclasses
        @dataclasses.dataclass
        class Range:
            low: "float"
        return x.clip(Range(low).low, high)"""),
    "while": ("moving-average", """
        out, i = np.empty(len(x) - window + 1), 0
        while i < len(out):  # here
            out[i], i = x[i : i + window].mean(), i + 1
        return out"""),
    "comprehension": ("moving-average", """
        return [x[i : i + window].mean() for i in range(len(x) - window + 1)]  # here"""),
    "recursion": ("moving-average", """
        if len(x) < window:  # here
            return np.zeros(0)
        return np.append(x[:window].mean(), moving_average(x[1:], window))"""),
    "vectorize": ("distances", f"return np.vectorize(math.sqrt)({SQUARES})  # here"),
    "frompyfunc": ("distances", f"""
        return np.frompyfunc(math.sqrt, 1, 1)({SQUARES}).astype(float)  # here"""),
    "apply_along_axis": ("moving-average", f"""
        return np.apply_along_axis(np.add.reduce, 1, {WINDOWS}) / window  # here"""),
    "map": ("moving-average", f"""
        return np.fromiter(map(math.fsum, {WINDOWS}), float) / window  # here"""),
    "map over flat": ("distances", f"""
        roots = map(math.sqrt, {SQUARES}.flat)  # here
        return np.fromiter(roots, float).reshape(len(a), -1)"""),
    "builtin sum": ("count", "return sum((a > 255 - b).ravel())  # here"),
    "builtin sum of rows": ("centre-columns", "return x - sum(x) / len(x)  # here"),
    "tolist": ("moving-average", """
        values = x.tolist()  # here
        return np.convolve(values[:], np.ones(window), "valid") / window"""),
    "accumulate": ("moving-average", """
        sums = np.fromiter(itertools.accumulate(x, initial=0), float)  # here
        return (sums[window:] - sums[:-window]) / window"""),
    "objects": ("clamp", "return np.clip(x.astype(object), low, high)  # here"),
    "quadratic loops": ("summed-area", """
        out = np.zeros(picture.shape, int)
        for r, c in np.ndindex(out.shape):
            out[r, c] = sum(int(picture[i, j]) for i in range(r + 1) for j in range(c + 1))  # here
        return out"""),
}  # fmt: skip

INNER = "(padded.nrows() - 2, padded.ncols() - 2)"
RUST = {
    "nine views": ("neighbours", """
        // Not padded[[r, c]], nor "padded.get((r, c))".
        const OFFSETS: [usize; 8] = [0, 1, 2, 3, 5, 6, 7, 8];
        let (h, w) = (padded.shape()[0] - 2, padded.shape()[1] - 2);
        let mut n = Array2::zeros((h, w));
        for k in 0..8 {
            let (r, c) = (OFFSETS[k] / 3, OFFSETS[k] % 3);
            n += &padded.slice(s![r..r + h, c..c + w]);
        }
        n"""),
    "windows": ("neighbours", """
        Zip::from(padded.windows((3, 3))).map_collect(|w| {
            w.row(0).sum() + w[[1, 0]] + w[[1, 2]] + w.slice(s![2, ..]).sum()
        })"""),
    "rows": ("distances", """
        let mut out = Array2::zeros((a.nrows(), b.nrows()));
        for i in 0..a.nrows() {
            out.row_mut(i).assign(&(b - &a.row(i)).pow2().sum_axis(Axis(1)).sqrt());
        }
        out"""),
    "scan": ("moving-average", """
        let running = x.iter().scan(0.0, |sum, v| { *sum += v; Some(*sum) });
        let sums: Vec<f64> = [0.0].into_iter().chain(running).collect();
        sums[window..].iter().zip(&sums).map(|(a, b)| (a - b) / window as f64).collect()"""),
    "fast indexing": ("moving-average", """
        let (x, mut out) = (x.as_slice().unwrap(), vec![0.0; x.len() - window + 1]);
        let mut total: f64 = x[..window - 1].iter().sum();
        for i in 0..out.len() {
            total += x[i + window - 1];
            out[i] = total / window as f64;
            total -= x[i];
        }
        out.into()"""),
    "from_shape_fn": ("neighbours", f"""
        Array2::from_shape_fn({INNER}, |(r, c)| {{
            (0..9).filter(|&k| k != 4).map(|k| padded[(r + k / 3, c + k % 3)]).sum() // here
        }})"""),
    "a helper with uget": ("distances", """
        fn at(x: &Array2<f64>, r: usize, c: usize) -> f64 {
            unsafe { *x.uget([r, c]) } // here
        }
        let gaps = |i, j| (0..a.ncols()).map(move |k| at(a, i, k) - at(b, j, k));
        Array2::from_shape_fn((a.nrows(), b.nrows()), |(i, j)| gaps(i, j).fold(0.0, f64::hypot))
        """),
    "get": ("differences", """
        (1..x.len()).map(|i| x.get(i).unwrap() - x.get(i - 1).unwrap()).collect() // here"""),
    "a vector": ("differences", """
        let v = x.to_vec();
        (1..v.len()).map(|i| v[i] - v[i - 1]).collect() // here"""),
    "a view for each cell": ("distances", """
        let distance = |(i, j)| (&a.row(i) - &b.row(j)).pow2().sum().sqrt(); // here
        Array2::from_shape_fn((a.nrows(), b.nrows()), distance)"""),
    "only the border": ("torus", """
        let (h, w) = padded.dim();
        for (to, from) in [(0, h - 2), (h - 1, 1)] {
            for c in 0..w { padded[[to, c]] = padded[[from, c]]; }
        }
        for (to, from) in [(0, w - 2), (w - 1, 1)] {
            for r in 0..h { padded[[r, to]] = padded[[r, from]]; }
        }"""),
    "chunks with an exit between them": ("early-exit", """
        x.chunks(64).any(|chunk| chunk.iter().fold(false, |found, &v| found | (v == wanted)))"""),
    "any": ("early-exit", "x.iter().any(|&v| v == wanted) // here"),
    "a zip that still has its branches": ("short-circuit", """
        for ((next, &n), &alive) in next.iter_mut().zip(n).zip(alive) {
            *next = u8::from(n == 3 || (n == 2 && alive == 1)); // here
        }"""),
    "max": ("conditional-store", "for i in 0..x.len() { best[i] = best[i].max(x[i]); }"),
    "ndarray's sum": ("float-sum", "aview1(x).sum()"),
    "two passes": ("float-sum", """
        let mut total = 0.0;
        for half in x.chunks(x.len().div_ceil(2)) { for v in half { total += v; } } // here
        total"""),
    "rows as chunks": ("memory-order", """
        for row in x.chunks_mut(factors.len()) {
            row.iter_mut().zip(factors).for_each(|(v, factor)| *v *= factor);
        }"""),
}  # fmt: skip


@pytest.mark.parametrize(
    ("extension", "style"), [("py", style) for style in NUMPY] + [("rs", style) for style in RUST]
)
def test_the_verdict_and_the_line(learn, extension, style):
    name, body = (NUMPY if extension == "py" else RUST)[style]
    lines = textwrap.dedent(body).strip("\n").splitlines()
    marked = next((n for n, line in enumerate(lines, 3) if line.endswith(" here")), None)
    result = learn.body(name, extension, body)
    expected = ("not-vectorised" if marked else "ok", marked)
    assert (result["verdict"], result["line"]) == expected, result["report"]
    assert "could not follow" not in result["words"]


WASTEFUL = [
    ("differences", "py", "return np.diagonal(x - x[:, None], 1)", "memory grows faster with `n`"),
    ("moving-average", "py", 'return np.convolve(x, [1 / window] * window, "valid")', "`window`"),
    ("moving-average", "py", f"return {WINDOWS}.mean(1)", "time grows faster with `window`"),
    ("moving-average", "rs", "Zip::from(x.windows(window)).map_collect(|w| w.mean().unwrap())",
     "`window`"),
    ("histogram", "py", "return (x[..., None] == np.arange(bins)).sum((0, 1))", "`bins`"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "extension", "body", "words"), WASTEFUL)
def test_a_cost_that_grows_too_fast_is_waste(learn, name, extension, body, words):
    result = learn.body(name, extension, body)
    assert result["verdict"] == "wasteful" and words in result["words"], result["report"]


def test_a_packed_loop_beside_the_cause_does_not_pass(learn):
    body = "let copy: Vec<f64> = x.iter().map(|v| v * 2.0).collect(); copy.iter().sum::<f64>() / 2."
    assert learn.body("float-sum", "rs", body)["verdict"] == "not-vectorised"


def test_a_closing_brace_is_not_named_as_the_slow_line(learn):
    body = "x.chunks(8).fold(0.0, |t, c| c.iter().fold(t, |t, v| t + v))"
    result = learn.body("float-sum", "rs", body)
    assert result["verdict"] == "not-vectorised" and result["line"] in (None, 3)
