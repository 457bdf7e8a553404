"""What a beginner's mistakes are called, and the help that they get."""

import pytest

WRONG = [
    ("neighbours", "py", "return padded", "The shape is (4, 5), and it should be (2, 3)"),
    ("threshold", "py", "return picture > level", "dtype (the type of the values) is bool"),
    ("threshold", "py", "return (picture >= level) * 1", "is 1, and it should be 0"),
    ("clamp", "py", "return x.clip(low, high).astype(np.float32)", "is float32"),
    ("clamp", "py", "x.clip(low, high)", "returns None"),
    ("where", "py", "x[x < 0] = spare[x < 0]; return x", "changed its input `x`"),
    ("count", "py", "return (a + b > 255).sum()", "Your answer is 0, and it should be 4"),
    ("highlife", "py", "alive = n == 3", "must write its answer into `alive`"),
    ("centre-columns", "py", "return x - x.mean(1, keepdims=True)", "along the wrong axis"),
    ("outer-compare", "py", "return np.subtract.outer(a, b) > 0", "2147483647"),
    ("count", "py", "return (a > ~b).sum(dtype=np.uint16)", "Your answer is"),
    ("summed-area", "py", "return picture.cumsum(0, 'f').cumsum(1).astype(int)", "The value at"),
    ("centre-columns", "py", "return x - x.mean()", "should work along one axis"),
    ("softmax", "py", "return np.exp(x) / np.exp(x).sum(1)[:, None]", "overflow encountered"),
    ("distances", "py", "return np.linalg.norm(a - b[:, None], axis=2)", "transposed"),
    ("distances", "py", "return np.linalg.norm(a[:, None] - b, axis=1)", "(n, d), not (n, m)"),
    ("distances", "py", "return np.sqrt((a*a).sum(1)[:, None] + (b*b).sum(1) - 2*a@b.T)", "NaN"),
    ("moving-average", "py", "return np.convolve(x, np.ones(window)) / window", "The shape is"),
    ("centre-columns", "rs", "x - x.mean().unwrap()", "should work along one axis"),
    ("float-sum", "rs", "x.chunks_exact(8).flatten().sum()", "Your answer is 0"),
]


@pytest.mark.parametrize(("name", "extension", "body", "words"), WRONG)
def test_a_wrong_answer_is_named(learn, name, extension, body, words):
    result = learn.body(name, extension, body)
    assert result["verdict"] == "wrong" and words in result["words"], result["report"]
    assert "An input that fails" in result["report"]


ERRORS = [
    ("rs", "x.slice(s![:-2, ..]).to_owned()", "two dots"),
    ("rs", "x.slice(s![1:-1, 2:]).to_owned()", "two dots"),
    ("rs", "x.row(0).slice(s![.., None]).to_owned()", "`None` is `NewAxis`"),
    ("rs", "let w = x.ncols(); x.slice(s![.., ..-w]).to_owned()", "cannot be negative"),
    ("rs", "x - x.sum(1)", "sum_axis"),
    ("rs", "x - x.sum_axis(1)", "An axis is written"),
    ("rs", "x - x.max()", "NEG_INFINITY"),
    ("rs", "x - *x.iter().max().unwrap()", "NEG_INFINITY"),
    ("rs", "x.cumsum(Axis(0))", "accumulate_axis_inplace"),
    ("rs", "let mut y = x.clone(); y[x.mapv(|v| v < 0.0)] = 0.0; y", "mask cannot be an index"),
    ("rs", "x.reshape((1, x.len()))", "to_shape"),
    ("rs", "4 * &x.view()", "Write `4.0`"),
    ("rs", "x / x.len()", "as f64"),
    ("rs", "let mut y = x.clone(); y.slice_mut(s![.., ..]) += x; y", "needs a name"),
    ("rs", "let y = &mut x.clone(); y += x; y.clone()", "`*x += ...`"),
    ("rs", "x.view() + x.view()", "borrow both sides"),
    ("rs", "x - x.mean_axis(Axis(0))", "unwrap"),
    ("rs", "x.insert_axis(Axis(0)).sum_axis(Axis(0))", "Call it on a view"),
    ("rs", "&array![[1.0, 2.0]] + &array![[1.0, 2.0, 3.0]]", "Two shapes do not fit"),
    ("rs", "x.slice(s![..9, ..]).to_owned()", "past the end"),
    ("rs", "x + x[[0, 9]]", "the index is [0, 9]"),
    ("rs", "x + x[[x.nrows() - 9, 0]]", "it ends at 0"),
    ("rs", "x + f64::from(Array1::from_elem(300, 1u8).sum())", "wider type"),
    ("py", "return np.ones(2) + np.ones(3)", "lined up from the right"),
    ("py", "return max(x - x, 0).item()", "np.maximum"),
    ("py", "return (x", "SyntaxError"),
    ("py", "raise SystemExit", "SystemExit"),
]  # fmt: skip


@pytest.mark.parametrize(("extension", "body", "words"), ERRORS)
def test_an_error_has_its_line_and_help(learn, extension, body, words):
    result = learn.body("centre-columns", extension, body)
    assert (result["verdict"], result["line"]) == ("error", 3), result["report"]
    assert words in result["words"], result["report"]


@pytest.mark.parametrize(
    ("extension", "body"),
    [("py", "while True: pass"), ("rs", "loop {}"), ("rs", 'loop { println!("{x}") }')],
)
def test_an_endless_loop_is_stopped(learn, extension, body):
    result = learn.body("clamp", extension, body, "--time-limit", 2000)
    assert result["verdict"] == "time-limit" and "x (1, 1)" in result["report"]


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("a.py", b"def clip(x, low, high): return x", "a function named clamp"),
        ("a.rs", b"fn clamp(x: f64) -> f64 { x }", "It must start like this fn clamp(x: &Array2"),
        ("a.rs", b"", "cannot call your function"),
        ("a.rs", b"fn clamp() {", "unclosed delimiter"),
        ("a.py", "\nname = '\u00e9'".encode("latin-1"), "with the encoding UTF-8"),
        ("a.py", "name = 1".encode("utf-16"), "with the encoding UTF-8"),
        ("a.py", b"def clamp(*_): raise ValueError('\\x1b[2J')", "\\u{1b}[2J"),
    ],
)
def test_a_file_that_cannot_be_used_is_an_error(learn, file, text, words):
    (learn.folder / file).write_bytes(text)
    result = learn.check("clamp", "--file", file)
    assert result["verdict"] == "error" and words in result["words"], result["report"]


@pytest.mark.parametrize(
    ("file", "opening", "encoding"),
    [
        ("solution.py", "# coding: latin-1\nname = 'Zo\u00eb'\n", "latin-1"),
        ("solution.py", "# Zo\u00eb\n", "utf-8-sig"),
        ("solution.rs", "// Zo\u00eb\n", "latin-1"),
        ("solution.rs", "// Zo\u00eb\n", "utf-16"),
    ],
)
def test_a_file_may_be_in_another_encoding(learn, file, opening, encoding):
    text = opening + (learn.exercises / "clamp" / file).read_text()
    (learn.folder / file).write_text(text, encoding=encoding)
    result = learn.check("clamp", "--file", file)
    assert result["verdict"] == "ok", result["report"]
