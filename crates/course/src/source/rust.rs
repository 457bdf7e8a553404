//! The parts of a Rust file that are not about the exercise.
//!
//! The seven files that `cargo` can check have a heading, and end with a module of tests or a `main`.

use std::path::Path;

const SCAFFOLDING: [&str; 3] = ["#[path", "mod checks", "fn main("];

/// A course's file with its imports and its function only.
pub fn essence(text: &str) -> String {
    let lines = text.lines().skip_while(|line| line.starts_with("//!") || line.starts_with("#!["));
    let kept = lines.take_while(|line| !SCAFFOLDING.iter().any(|start| line.starts_with(start)));
    kept.collect::<Vec<_>>().join("\n").trim().to_owned() + "\n"
}

/// The function in a course's file, without its imports and its description.
pub fn function(text: &str) -> String {
    let essence = essence(text);
    Vec::from_iter(essence.lines().skip_while(|line| !line.starts_with("fn "))).join("\n")
}

/// The lines that open the function of this name, up to its `{`. They are empty if there is none.
pub fn signature(text: &str, name: &str) -> String {
    let opening = format!("fn {name}(");
    let lines = Vec::from_iter(text.lines().skip_while(|line| !line.contains(&opening)));
    let mut pieces = lines.split_inclusive(|line| line.trim_end().ends_with('{'));
    pieces.next().unwrap_or_default().join("\n")
}

/// Rust whose `mod` lines find their files in `folder`, wherever it is compiled. No line moves.
pub fn with_modules_in(folder: &Path, text: &str) -> String {
    let module_file = |line: &str| {
        let (name, _) = line.trim_start_matches("pub ").strip_prefix("mod ")?.split_once(';')?;
        let files = [format!("{name}.rs"), format!("{name}/mod.rs")].map(|file| folder.join(file));
        files.into_iter().find(|file| file.is_file())
    };
    let with_path = |line: &str| match module_file(line) {
        Some(file) => format!("#[path = {:?}] {line}\n", file.to_string_lossy()),
        None => format!("{line}\n"),
    };
    text.lines().map(with_path).collect()
}

/// A student's Rust with its tests and its `main` switched off. No line moves.
pub fn without_scaffolding(text: &str) -> String {
    let switched_off = |line: &str| {
        let item = line.trim_start().trim_start_matches("pub ");
        let is_scaffolding = SCAFFOLDING.iter().any(|start| item.starts_with(start));
        format!("{}{line}\n", if is_scaffolding { "#[cfg(any())] " } else { "" })
    };
    text.lines().map(switched_off).collect()
}
