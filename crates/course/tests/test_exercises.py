"""What `veclife course check exercises` leaves to test about the exercises."""

import tomllib
from pathlib import Path

import pytest

EXERCISES = Path(__file__).resolve().parents[3] / "exercises"
LISTED = {
    file.parent.name: tomllib.loads(file.read_text()) for file in EXERCISES.glob("*/exercise.toml")
}


@pytest.mark.parametrize("extension", ["py", "rs"])
def test_a_pass_shows_the_other_language_and_a_loop_is_quoted(learn, extension):
    result = learn.check("clamp", "--file", EXERCISES / "clamp" / f"solution.{extension}")
    assert result["speed_up"] > 0 and result["peak_bytes"] > 0
    # A numpy student sees Rust only on request.
    assert ("A solution of" if extension == "rs" else "--lang rust") in result["report"]
    assert "fn clamp" not in result["report"]
    loop = EXERCISES / "clamp" / f"loop.{extension}"
    result = learn.check("clamp", "--file", loop)
    assert loop.read_text().splitlines()[result["line"] - 1].strip() in result["report"]


@pytest.mark.parametrize("language", ["numpy", "rust"])
def test_a_starting_file_with_its_statement_is_todo(learn, language):
    learn("init", ".", "--lang", language)
    assert learn.check("reaction")["verdict"] == "todo"


@pytest.mark.parametrize(
    ("name", "extension", "body"),
    [
        (
            "nearest-in-chunks",
            "py",
            "return np.linalg.norm(queries[:, None] - points, axis=2).min(1)",
        ),
        ("matrix-product", "py", "return ((a[:, None] - b) ** 2).sum(axis=2)"),
        ("matrix-product", "rs", "(&a.slice(s![.., NewAxis, ..]) - b).pow2().sum_axis(Axis(2))"),
        (
            "n-body",
            "rs",
            "let gaps = &places.slice(s![NewAxis, .., ..]) - &places.slice(s![.., NewAxis, ..]);\n"
            "let mut cubes = gaps.pow2().sum_axis(Axis(2)).powf(1.5);\n"
            "cubes.diag_mut().fill(1.0);\n"
            "(gaps * (masses / &cubes).insert_axis(Axis(2))).sum_axis(Axis(1))",
        ),
        ("binning", "py", "return (edges <= x[:, None]).sum(axis=1)"),
        ("binning", "rs", "x.mapv(|v| edges.iter().filter(|&&edge| edge <= v).count())"),
        ("group-sums", "py", "return values @ (groups[:, None] == np.arange(count))"),
        (
            "many-series",
            "py",
            "out = 0 * flows[:1]\n"
            "for day in flows:\n"
            "    out = np.vstack([out, np.clip(out[-1] + day, 0, capacity)])\n"
            "return out[1:]",
        ),
    ],
)
def test_the_table_that_an_exercise_is_about_avoiding_is_wasteful(learn, name, extension, body):
    result = learn.body(name, extension, body)
    assert result["verdict"] == "wasteful", result["report"]


@pytest.mark.parametrize(
    ("name", "extension", "body"),
    [
        (
            "early-exit",
            "rs",
            "if x.len() < 512 { return x.contains(&wanted); }\n"
            "x.chunks_exact(512).any(|it| it.contains(&wanted))",
        ),
        ("early-exit", "rs", "x.iter().fold(false, |any, &v| any | (v as u8 == wanted as u8))"),
        ("threshold", "py", "return (picture >= np.uint8((level + 1) % 256)).astype(np.uint8)"),
        (
            "safe-divide",
            "py",
            "return (np.float32(totals) // counts.clip(1) * (counts > 0)).astype(np.int64)",
        ),
        ("binning", "py", 'return np.searchsorted(edges, x, "right").astype(np.uint8)'),
        (
            "nearest-centre",
            "py",
            "return np.float32(((points[:, None] - centres) ** 2).sum(2)).argmin(1)",
        ),
    ],
)
def test_an_answer_that_fails_only_on_rare_inputs_is_wrong(learn, name, extension, body):
    result = learn.body(name, extension, body)
    assert result["verdict"] == "wrong", result["report"]


@pytest.mark.parametrize(
    "name", sorted(name for name in LISTED if LISTED[name].get("checked_by_cargo"))
)
def test_reset_can_restore_each_file_that_cargo_checks(name):
    assert (EXERCISES / name / "start.rs").read_text() == (EXERCISES / f"{name}.rs").read_text()


def test_a_rare_index_is_not_one_at_a_time(learn):
    body = """
        let mut out = Array2::zeros(places.dim());
        for (i, mut pull) in out.rows_mut().into_iter().enumerate() {
            let gaps = places - &places.row(i);
            let mut cubes = gaps.pow2().sum_axis(Axis(1)).powf(1.5);
            %s
            pull.assign(&(masses / &cubes).dot(&gaps));
        }
        out"""
    assert learn.body("n-body", "rs", body % "cubes[i] = f64::INFINITY;")["verdict"] == "ok"
    for_each_pair = "for j in 0..masses.len() { cubes[j] += if i == j { 1.0 } else { 0.0 }; }"
    assert learn.body("n-body", "rs", body % for_each_pair)["verdict"] == "not-vectorised"


def test_an_exercise_that_insists_on_its_tool_calls_a_loop_over_whole_arrays_reasonable(learn):
    body = """
        places, out = np.zeros((2, len(steps)), int)
        for t, step in enumerate(steps.T):
            places += step
            out[(out == 0) & (abs(places) >= distance)] = t + 1
        return out"""
    result = learn.body("random-walks", "py", body)
    assert result["verdict"] == "not-vectorised" and "answer is reasonable" in result["words"]
    result = learn.check("random-walks", "--file", EXERCISES / "random-walks/loop.py")
    assert "answer is reasonable" not in result["words"]


@pytest.mark.parametrize(
    "silence",
    [
        "with np.errstate(divide='ignore'):",
        "if np.seterr(all='ignore'):",
        "with __import__('warnings').catch_warnings(action='ignore'):",
    ],
)
def test_a_division_by_zero_fails_even_if_it_is_silenced(learn, silence):
    result = learn.body("safe-divide", "py", f"{silence}\n    return totals // counts")
    assert result["verdict"] == "error" and "divide by zero" in result["summary"]
    safe = f"{silence}\n    return totals // counts.clip(1) * (counts > 0)"
    assert learn.body("safe-divide", "py", safe)["verdict"] == "ok"


def test_escaped_points_may_be_kept_as_the_task_says(learn):
    body = """
        z, counts, inside = 0j * x, np.zeros(len(x), int), True
        for _ in range(limit):
            z = np.where(inside, z * z + x + 1j * y, 0)
            inside &= abs(z) <= 2
            counts += inside
        return counts"""
    assert learn.body("mandelbrot", "py", body)["verdict"] == "ok"
