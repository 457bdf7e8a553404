//! The judge, with veclife itself as the program. The Python tests bring wrong and unruly ones.

use std::fs;

use serde_json::{Value, json};

use crate::{failure, output, veclife};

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
fn a_wrong_program_gets_a_finding_and_a_tiny_failing_input() {
    let report = report(&[ITSELF, "run", "-k", "1"], 1);
    assert_eq!(report["diagnosis"], "inferred");
    let detail = "The program computes 1 generation, whatever k is.";
    assert_eq!(report["findings"], json!([{"kind": "generations", "detail": detail}]));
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

#[test]
fn the_default_tests_never_change_and_a_seed_gives_others() {
    let largest = |seed: &str| {
        let folder = tempfile::tempdir().unwrap();
        output(veclife(&format!("check {seed} --export")).arg(folder.path()));
        fs::read_to_string(folder.path().join("10-largest.out")).unwrap()
    };
    assert_eq!(largest(""), "32484\n");
    assert_ne!(largest("--seed 1"), largest(""));
}

#[test]
fn grade_gives_each_file_to_the_command_of_run() {
    let class = tempfile::tempdir().unwrap();
    // Here a submission is a field, and the program prints its population whatever the test is.
    for student in ["b, c.txt", "@a.txt"] {
        fs::write(class.path().join(student), "1 1 0 .").unwrap();
    }
    let run = format!("'{ITSELF}' run {{}}");
    let csv = output(veclife("grade --time-limit 60000 --run").arg(run).arg(class.path()));
    let header = "student,passed,total,diagnosis,findings,";
    let starts = [header, "'@a,1,10,unknown,,", "\"b, c\",1,10,unknown,,"];
    assert_eq!(csv.lines().count(), starts.len());
    assert!(csv.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{csv}");
}

#[test]
fn grade_marks_nobody_when_the_fault_is_the_teachers() {
    let class = tempfile::tempdir().unwrap();
    let refusal = |flags: &str, code| failure(veclife(flags).arg(class.path()), code);
    assert!(refusal("grade", 1).contains("no submissions"));
    fs::write(class.path().join("student-01.py"), "").unwrap();
    assert!(refusal("grade --python no-such-python", 1).contains("cannot start no-such-python"));
    assert!(refusal("grade --run node", 2).contains("expected {}"));
    assert!(refusal("grade --exercise no-such-exercise", 2).contains("moving-average"));
}
