//! The judge, with veclife itself as the program. The Python tests bring wrong and unruly ones.

use std::fs;

use serde_json::{Value, json};

use crate::{output, veclife};

const ITSELF: &str = env!("CARGO_BIN_EXE_veclife");

fn report(command: &[&str], code: i32) -> Value {
    let done = veclife("check --json --time-limit 60000 --").args(command).assert().code(code);
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

#[test]
fn veclife_passes_its_own_judge() {
    let report = report(&[ITSELF], 0);
    assert_eq!(
        [&report["passed"], &report["total"], &report["diagnosis"]],
        [&json!(10), &json!(10), &Value::Null]
    );
}

#[test]
fn a_wrong_program_gets_a_tiny_failing_input() {
    let report = report(&[ITSELF, "run", "-k", "1"], 1);
    assert_eq!(report["diagnosis"], "inferred");
    assert_eq!(report["smallest_failure"]["input"], "1 1 0\n#\n");
}

#[test]
fn a_program_that_does_not_exist_gets_a_verdict() {
    let report = report(&["no such \"program\""], 1);
    assert_eq!(
        (&report["passed"], &report["tests"][0]["verdict"]),
        (&json!(0), &json!("cannot-start"))
    );
}

#[test]
fn the_exported_tests_are_within_the_problems_bounds_and_have_their_answers() {
    let folder = tempfile::tempdir().unwrap();
    output(veclife("check --export").arg(folder.path().join("new")));
    let paths = fs::read_dir(folder.path().join("new")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    assert_eq!(inputs.len(), 10);
    for path in inputs {
        let mut input = veclife::read(fs::File::open(&path).unwrap(), Default::default()).unwrap();
        let ((h, w), k) = (input.field.dim(), input.generations.unwrap());
        assert!(h <= 600 && w <= 600 && k <= 100);
        input.field.evolve_with(k, veclife::EvolveOptions::default().method(veclife::Method::Bits));
        assert_eq!(
            fs::read_to_string(path.with_extension("out")).unwrap(),
            format!("{}\n", input.field.population())
        );
    }
}
