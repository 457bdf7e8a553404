//! Splits rustc's output into its errors, and leaves out the parts that are about ndarray's insides.

use super::program::SOURCE;
use crate::protocol::Problem;

/// How a part of an error starts, if it would only bury the point under lists of traits.
const NOISE: [&str; 6] = [
    "note: ",
    "help: the following other",
    "help: the trait",
    "help: there is a method `",
    "help: `",
    "For more information",
];

/// The first error on each line of the source. The list is empty if the source is not to blame.
pub fn read(stderr: &str) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let mut keeping = false;
    for line in stderr.lines() {
        let part = line.trim_start().strip_prefix("= ").unwrap_or(line);
        if line.starts_with("error") {
            problems.push(Problem { line: None, message: String::new() });
            keeping = true;
        } else if ["note: ", "help: ", "For more"].iter().any(|start| part.starts_with(start)) {
            let has_both_types = part.starts_with("note: expected");
            keeping = has_both_types || !NOISE.iter().any(|start| part.starts_with(start));
        }
        let Some(problem) = problems.last_mut() else { continue };
        let place =
            line.split_once(&format!(" {SOURCE}:")).and_then(|(_, place)| place.split(':').next());
        problem.line = problem.line.or(place.and_then(|number| number.parse().ok()));
        if keeping {
            problem.message += &format!("{line}\n");
        }
    }
    let mut lines = Vec::new();
    problems.retain_mut(|problem| {
        problem.message.truncate(problem.message.trim_end_matches(['\n', ' ', '|']).len());
        let new = problem.line.is_some() && !lines.contains(&problem.line);
        lines.push(problem.line);
        new
    });
    problems
}

/// Whether rustc could not load the crates that we built, which is never the student's doing.
pub fn blames_our_crates(stderr: &str) -> bool {
    let mut errors = stderr.lines().filter(|line| line.starts_with("error"));
    errors.any(|error| {
        let about_loading =
            ["E0460", "E0461", "E0463", "E0514", "E0786", "panic strategy", "metadata stub"];
        about_loading.iter().any(|code| error.contains(code))
            && ["`ndarray`", "`harness`"].iter().any(|name| error.contains(name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_repeats_and_the_closing_lines_are_left_out() {
        let stderr = "error[E0277]: first\n --> answer.rs:4:9\n  |\n4 | x\n  |\n  = note: noise\n  more\n\
                      help: borrow it\n4 | &x\n\nerror: again\n --> answer.rs:4:1\n\n\
                      error: aborting due to 2 previous errors\n";
        let [problem] = &read(stderr)[..] else { panic!() };
        assert_eq!(problem.line, Some(4));
        let kept =
            "error[E0277]: first\n --> answer.rs:4:9\n  |\n4 | x\n  |\nhelp: borrow it\n4 | &x";
        assert_eq!(problem.message, kept);
    }

    #[test]
    fn only_our_own_crates_are_our_trouble() {
        assert!(blames_our_crates(
            "error[E0463]: can't find crate for `ndarray`\n --> answer.rs:1:5"
        ));
        assert!(!blames_our_crates("error[E0463]: can't find crate for `rayon`"));
    }

    #[test]
    fn a_missing_linker_is_not_the_students_error() {
        assert!(read("error: linker `cc` not found\n").is_empty());
    }
}
