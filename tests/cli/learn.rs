//! `veclife learn` and a student's files. crates/course/tests has the checks, which start other programs.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{failure, output, veclife};

fn learn(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = veclife(&format!("learn {arguments}"));
    command.current_dir(folder);
    command
}

fn course() -> TempDir {
    let folder = tempdir().unwrap();
    output(&mut learn(&folder, "init ."));
    folder
}

fn text_of(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

#[test]
fn the_list_needs_no_folder() {
    let folder = tempdir().unwrap();
    let list: Value = serde_json::from_str(&output(&mut learn(&folder, "list --json"))).unwrap();
    let exercises = list["exercises"].as_array().unwrap();
    assert_eq!(exercises[0]["name"], "clamp");
    assert_eq!(exercises[0]["languages"], serde_json::json!(["numpy", "rust"]));
    assert!(exercises.iter().all(|exercise| exercise["done"] == false));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_starting_file_states_its_exercise() {
    let file = text_of(course(), "differences.py");
    for part in
        ["# Example", "#   1  4  9  7  7", "out[i] = x[i + 1] - x[i]", "NotImplementedError"]
    {
        assert!(file.contains(part), "no {part:?} in\n{file}");
    }
}

#[test]
fn init_never_replaces_work() {
    let folder = course();
    fs::write(folder.path().join("clamp.rs"), "mine").unwrap();
    fs::remove_file(folder.path().join("blur.rs")).unwrap();
    output(&mut learn(&folder, "init ."));
    assert_eq!(text_of(&folder, "clamp.rs"), "mine");
    assert!(text_of(&folder, "blur.rs").contains("todo!"));
}

#[test]
fn reset_keeps_every_version_of_the_file_that_was_edited() {
    let folder = course();
    let start = text_of(&folder, "clamp.py");
    for work in ["first", "second"] {
        fs::write(folder.path().join("clamp.py"), work).unwrap();
        assert!(output(&mut learn(&folder, "reset clamp")).contains("kept"));
    }
    assert_eq!(text_of(&folder, "clamp.py"), start);
    assert_eq!(text_of(&folder, "kept/clamp.1.py"), "first");
    assert_eq!(text_of(&folder, "kept/clamp.2.py"), "second");
}

#[test]
fn each_call_opens_one_more_hint() {
    let folder = course();
    let hints = || output(&mut learn(&folder, "hint clamp --lang numpy")).matches("Hint ").count();
    assert_eq!([hints(), hints(), hints()], [1, 2, 2]);
}

#[test]
fn in_a_checkout_only_the_seven_are_edited_outside_mine() {
    let checkout = tempdir().unwrap();
    let exercises = checkout.path().join("exercises");
    fs::create_dir_all(exercises.join("checks")).unwrap();
    fs::write(exercises.join("course.toml"), "").unwrap();
    fs::write(exercises.join("heat.rs"), "mine").unwrap();
    output(&mut learn(&checkout, "show heat --lang numpy"));
    assert!(text_of(&exercises, "mine/heat.py").contains("def diffuse"));

    output(&mut learn(exercises.join("mine"), "reset heat"));
    assert_eq!(text_of(&exercises, "mine/kept/heat.1.rs"), "mine");
    assert_eq!(text_of(&exercises, "heat.rs"), text_of("exercises/heat", "start.rs"));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.py"), "").unwrap();
    for (arguments, code, words) in [
        ("hint clmap", 2, "expected clamp, threshold"),
        ("solution float-sum --lang numpy", 2, "only in Rust"),
        ("check clamp --file a.py --lang rust", 2, "does not fit a .py file"),
        ("check clamp", 1, "veclife learn init"),
        ("check clamp --file missing.py", 1, "missing.py"),
        ("check clamp --file a.py --python no-such-python", 1, "Install Python"),
    ] {
        let message = failure(&mut learn(&folder, arguments), code);
        assert!(message.contains(words), "{arguments}: {message}");
    }
}
