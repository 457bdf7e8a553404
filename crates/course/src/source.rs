//! The parts of an exercise's file that are not about the exercise.
//!
//! The seven files that `cargo` can check have a heading, and end with a module of tests or a `main`.

use crate::Language;

const SCAFFOLDING: [&str; 3] = ["#[path", "mod checks", "fn main("];

/// One of our own files with its imports and its function only.
pub fn essence(text: &str) -> String {
    let lines = text.lines().skip_while(|line| line.starts_with("//!") || line.starts_with("#!["));
    let kept = lines.take_while(|line| !SCAFFOLDING.iter().any(|start| line.starts_with(start)));
    kept.collect::<Vec<_>>().join("\n").trim().to_owned() + "\n"
}

/// The function in one of our own files, without its imports and its description.
pub fn function(text: &str, language: Language) -> Vec<String> {
    let start = if language == Language::Numpy { "def " } else { "fn " };
    let essence = essence(text);
    let lines = essence.lines().skip_while(|line| !line.starts_with(start));
    lines.filter(|line| !line.trim_start().starts_with("\"\"\"")).map(String::from).collect()
}

/// A whole file: the function of `model`, with another body.
pub fn with_body(model: &str, body: &str, language: Language) -> String {
    let signature = function(model, language).swap_remove(0);
    let body: String = body.lines().map(|line| format!("    {line}\n")).collect();
    match language {
        Language::Numpy => format!("import numpy as np\n{signature}\n{body}"),
        Language::Rust => format!("use ndarray::*;\n{signature}\n{body}}}\n"),
    }
}

/// The lines that do something. Of one that says "not written yet", only those words are kept.
pub fn code(text: &str) -> impl Iterator<Item = &str> {
    let is_code =
        |line: &&str| !(line.is_empty() || line.starts_with('#') || line.starts_with("//"));
    text.lines().map(str::trim).filter(is_code).map(|line| {
        let marks = ["todo!", "raise NotImplementedError"];
        marks.into_iter().find(|mark| line.starts_with(mark)).unwrap_or(line)
    })
}

/// A student's Rust with its tests and its `main` switched off. No line moves.
pub fn without_scaffolding(text: &str) -> String {
    let line = |line: &str| {
        let item = line.trim_start().trim_start_matches("pub ");
        let off = SCAFFOLDING.iter().any(|start| item.starts_with(start));
        format!("{}{line}\n", if off { "#[cfg(any())] " } else { "" })
    };
    text.lines().map(line).collect()
}
