//! The text of `explain` and `mistake`. After a change, `cargo insta review` shows what moved.

use std::fs;

use insta::assert_snapshot;

use crate::{output, veclife};

#[track_caller]
fn lesson(arguments: &str) -> String {
    let text = output(&mut veclife(arguments));
    assert!(text.lines().all(|line| line.len() <= 80 && line.is_ascii()), "too wide:\n{text}");
    text
}

#[test]
fn explain() {
    assert_snapshot!("explain", lesson("explain"));
    assert_snapshot!("explain_window", lesson("explain --soup 40x50 --cell 20,49 -k 2"));
}

#[test]
fn explain_in_place() {
    assert_snapshot!("in_place", lesson("explain --method in-place --demo blinker"));
    assert_snapshot!(
        "in_place_condensed",
        lesson("explain --method in-place --soup 40x50 --cell 9,9")
    );
}

#[test]
fn every_listed_mistake() {
    let list = lesson("mistake");
    assert_snapshot!("mistakes", list);
    for line in list.lines().filter(|line| line.starts_with(' ')) {
        let name = line.split_whitespace().next().unwrap();
        assert_snapshot!(name, lesson(&format!("mistake {name}")));
    }
}

#[test]
fn a_mistake_that_does_not_show() {
    assert_snapshot!("no_difference", lesson("mistake roll --demo block -k 3"));
}

#[test]
fn a_piped_field_replaces_the_example() {
    let text = output(veclife("mistake bool-sum").write_stdin("2 2 7 ## ##"));
    assert!(text.contains("After 7 generations of this 2x2 field the answer is 4"), "{text}");
}

#[test]
fn the_picture_in_the_docs_is_what_explain_draws() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("explain.svg");
    output(veclife("explain --cell 1,0 -o").arg(&path));
    assert!(
        fs::read_to_string(path).unwrap() == fs::read_to_string("docs/img/explain.svg").unwrap()
    );
}
