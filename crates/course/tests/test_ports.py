"""What `compare` does for a port: `Result`, rayon, its temporaries, and help with `&mut`."""

import pytest
from test_compare import SQUARES

from conftest import assert_match

SCALE = """
    def inputs(n, rng): return rng.random((n, n + 1)), 0.5
    def f(c, k): c *= k"""


def test_ok_is_the_answer_and_err_is_an_error(judged):
    start = "fn f(x: ArrayView1<f64>) -> Result<Array1<f64>, String>"
    results = judged(
        loop_py=SQUARES,
        good_rs=start + " { Ok(x.pow2()) }",
        bad_rs=start + ' { Err("too hard".into()) }',
    )
    assert_match(results, "ok", "error: .*returned an error: too hard")


def test_a_port_may_use_rayon_even_in_a_module(judged, tmp_path):
    helper = "pub fn scale(c: &mut ndarray::Array2<f64>, k: f64) { c.par_mapv_inplace(|v| v * k) }"
    (tmp_path / "helper.rs").write_text(helper)
    port = "mod helper;\nfn f(c: &mut Array2<f64>, k: f64) { helper::scale(c, k) }"
    assert_match(judged(loop_py=SCALE, port_rs=port), "ok")


def test_a_slow_port_is_told_its_temporaries_without_its_result(judged):
    loop = "def inputs(n, rng): return rng.random(n),\ndef f(x): return x * x"
    # The loop makes it the slower one on any machine.
    port = """
        fn f(x: ArrayView1<f64>) -> Array1<f64> {
            for _ in 0..COPIES { std::hint::black_box(x.to_owned()); }
            for turn in 0..3_000_000 { std::hint::black_box(turn); }
            x.pow2()
        }"""
    files = {"three_rs": port.replace("COPIES", "3"), "none_rs": port.replace("COPIES", "0")}
    assert_match(
        judged("--sizes", "1000", loop_py=loop, **files),
        "ok: .* 3 allocations, with 24.0 kB in all.*Why a port can be slower",
        "ok: .*no more than its result needs",
    )


@pytest.mark.parametrize(
    ("body", "mistake", "cure"),
    [
        ("let new = k * {}; c.assign(&new);", "c", "&*c"),
        ("let new = k * {}; c.assign(&new);", "&c", "&*c"),
        ("let new = {} * k; c.assign(&new);", "c", "&*c"),
        ("let new = Zip::from({}).map_collect(|v| v * k); c.assign(&new);", "&c", "&*c"),
        ("Zip::from({}).for_each(|v| *v *= k);", "&mut c", "&mut *c"),
    ],
)
def test_the_help_for_a_mut_reference_names_a_cure_that_works(judged, body, mistake, cure):
    port = "fn f(c: &mut Array2<f64>, k: f64) {\n" + body + "\n}"
    files = {"wrong_rs": port.replace("{}", mistake), "cured_rs": port.replace("{}", cure)}
    wrong, cured = judged(loop_py=SCALE, **files)
    assert f"{cure}`" in wrong.partition("Help: This name is a `&mut` reference")[2], wrong
    assert cured.startswith("ok"), cured
