//! A Jupyter notebook as a Python program: its code cells, without magics and shell lines.

use serde::Deserialize;

/// The lines under these are still Python. Under any other `%%`, they are another language.
const AROUND_PYTHON: [&str; 5] = ["%%time", "%%capture", "%%prun", "%%writefile", "%%file"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Source,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

pub fn program(json: &str) -> Result<String, String> {
    let notebook: Notebook =
        serde_json::from_str(json).map_err(|it| format!("it is not a notebook ({it})"))?;
    let cells = notebook.cells.into_iter().filter(|cell| cell.cell_type == "code");
    let mut cells = Vec::from_iter(cells.map(|cell| match cell.source {
        Source::Whole(text) => text,
        Source::Lines(lines) => lines.concat(),
    }));
    cells.retain(|cell| {
        let cell = cell.trim_start();
        !cell.starts_with("%%") || AROUND_PYTHON.iter().any(|magic| cell.starts_with(magic))
    });
    Ok(cells.iter().flat_map(|cell| cell.lines()).map(|line| as_python(line) + "\n").collect())
}

fn as_python(line: &str) -> String {
    let (indent, code) = line.split_at(line.len() - line.trim_start().len());
    // A line that goes on from the one above may start with `% 2` or `!= 3`.
    let is_special = |code: &str| match code.strip_prefix('!') {
        Some(rest) => !rest.starts_with('='),
        None => {
            code.starts_with('%') && code.trim_start_matches('%').starts_with(char::is_alphabetic)
        }
    };
    let is_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || "_.".contains(it));
    let is_assigned =
        code.split_once('=').is_some_and(|it| is_name(it.0.trim()) && is_special(it.1.trim()));
    let asks_for_help =
        code.ends_with('?') && code.contains('.') && is_name(code.trim_end_matches('?'));
    match code.strip_prefix("%time ") {
        Some(timed) => format!("{indent}{}", timed.trim_start()),
        // A block may hold nothing else.
        None if is_special(code) || is_assigned || asks_for_help => {
            if indent.is_empty() {
                String::new()
            } else {
                format!("{indent}pass")
            }
        }
        None => line.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_python_is_kept() {
        let cells = [
            "%%bash\nls",
            "%%time\nif x:\n    !ls\n%time y = (1\n  != 2\n  % 3)\nz = !ls\nnp.pad?",
        ];
        let cells =
            cells.map(|source| serde_json::json!({ "cell_type": "code", "source": source }));
        let json = serde_json::json!({ "cells": cells }).to_string();
        assert_eq!(program(&json).unwrap(), "\nif x:\n    pass\ny = (1\n  != 2\n  % 3)\n\n\n");
    }
}
