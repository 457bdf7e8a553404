//! The parts of an exercise's file that are not about the exercise.
//!
//! The seven files that `cargo` can check have a heading, and end with a module of tests or a `main`.

use std::path::Path;

use veclife_common::wording::printable;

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

/// The lines that open the function of this name, up to its `:` or its `{`.
pub fn signature(text: &str, name: &str, language: Language) -> String {
    let (word, end) = if language == Language::Numpy { ("def", ':') } else { ("fn", '{') };
    let opening = format!("{word} {name}(");
    let lines = Vec::from_iter(text.lines().skip_while(|line| !line.contains(&opening)));
    let mut pieces = lines.split_inclusive(|line| line.trim_end().ends_with(end));
    pieces.next().unwrap_or_default().join("\n")
}

/// The names of the functions at the left margin of a Python file.
pub fn python_functions(text: &str) -> Vec<&str> {
    text.lines()
        .filter_map(|line| Some(line.strip_prefix("def ")?.split('(').next()?.trim()))
        .collect()
}

/// One such function. It is empty if the file has none of that name.
pub fn definition(text: &str, name: &str) -> String {
    let mut lines = text.lines().skip_while(|line| python_functions(line) != [name]);
    let first = lines.next();
    let rest = lines.take_while(|line| line.is_empty() || line.starts_with([' ', '\t', ')']));
    let lines = Vec::from_iter(first.into_iter().chain(rest));
    lines.join("\n").trim_end().to_owned() + first.map_or("", |_| "\n")
}

/// A Python file's imports, constants and helpers, ready for a function to follow.
pub fn without(text: &str, functions: &[&str]) -> String {
    let remove =
        |text: String, name: &&str| text.replacen(definition(&text, name).trim_end(), "", 1);
    let rest = functions.iter().fold(text.replace("\r\n", "\n"), remove);
    let rest = rest.split("\nif __name__").next().unwrap_or_default();
    // A decorator with nothing below it belonged to one of the functions.
    let is_left_over = |line: &str| line.starts_with('@') && rest.contains(&format!("{line}\n\n"));
    let mut lines =
        Vec::from_iter(rest.lines().filter(|it| !it.starts_with('#') && !is_left_over(it)));
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    lines.join("\n").trim().to_owned() + "\n\n\n"
}

/// The function of a Python file that is its loop, given the functions that are known not to be.
pub fn only_loop<'a>(text: &'a str, others: &[&str]) -> Result<&'a str, String> {
    let mut names = python_functions(text);
    names.retain(|&name| name != "inputs");
    if names.len() > 1 {
        names.retain(|&it| !(it.starts_with('_') || it == "solution" || others.contains(&it)));
    }
    match names[..] {
        [name] => Ok(name),
        [] => Err("it defines no function that could be the loop".into()),
        _ => Err(format!("which of {} is the loop?", printable(&names.join(", ")))),
    }
}

pub fn is_identifier(word: &str) -> bool {
    word.starts_with(|it: char| !it.is_numeric())
        && word.chars().all(|it| it.is_alphanumeric() || it == '_')
}

/// Rust whose `mod` lines find their files in `folder`, wherever it is compiled. No line moves.
pub fn with_modules_in(folder: &Path, text: &str) -> String {
    let line = |line: &str| {
        let name =
            line.trim_start_matches("pub ").strip_prefix("mod ").and_then(|it| it.split_once(';'));
        let files =
            name.iter().flat_map(|(name, _)| [format!("{name}.rs"), format!("{name}/mod.rs")]);
        let file = files.map(|file| folder.join(file)).find(|file| file.is_file());
        format!(
            "{}{line}\n",
            file.map_or(String::new(), |it| format!("#[path = {:?}] ", it.to_string_lossy()))
        )
    };
    text.lines().map(line).collect()
}

/// A whole file: the function of `model`, with another body.
pub fn with_body(model: &str, name: &str, body: &str, language: Language) -> String {
    let signature = signature(model, name, language);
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
    text.trim_start_matches('\u{FEFF}').lines().map(str::trim).filter(is_code).map(|line| {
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
