//! What a Python file defines, as Python's own parser sees it. Nothing in the file is run.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::json;
use veclife_common::wording::printable;

use super::harness;
use crate::runner::{Tools, memo};
use crate::source::Source;

pub struct Outline {
    lines: Vec<String>,
    statements: Vec<Statement>,
}

/// One statement at the top level of a file.
#[derive(Deserialize)]
pub struct Statement {
    kind: Kind,
    /// The first and the last, with any decorators.
    lines: [usize; 2],
    #[serde(default)]
    name: String,
    /// A function's parameters and the type of its result, as in `(x: float) -> float:`.
    #[serde(default)]
    header: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    methods: Vec<String>,
    /// The global names that it sets or changes, and those that it reads.
    #[serde(default)]
    binds: Vec<String>,
    #[serde(default)]
    reads: Vec<String>,
    #[serde(default)]
    is_import: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Function,
    Class,
    /// It is under `if __name__ == "__main__":`.
    Main,
    /// It is not Python.
    Broken,
    Other,
}

impl Statement {
    /// A function's `def` line.
    pub fn opening(&self) -> String {
        format!("def {}{}", self.name, self.header)
    }
}

/// Whether a function needs other statements of its notebook once the last cell has run.
pub fn changes_in_later_cells(
    source: &Source,
    function: &str,
    tools: &Tools,
) -> Result<bool, String> {
    let request =
        json!({ "text": source.text, "cell_starts": source.cell_starts(), "function": function });
    Ok(harness::run_once("readings", &request.to_string(), tools)?.trim() == "true")
}

impl Outline {
    pub fn of(source: &Source, tools: &Tools) -> Result<Outline, String> {
        let text = source.text.replace("\r\n", "\n");
        let request = json!({ "text": text, "cell_starts": source.cell_starts() }).to_string();
        let reply = memo::remembered(tools, &request, || {
            harness::run_once("outline", &request, tools).map(|reply| (reply.into_bytes(), true))
        })?;
        let statements = serde_json::from_slice(&reply)
            .map_err(|error| format!("Python's description of a file cannot be read: {error}"))?;
        Ok(Outline { lines: text.lines().map(String::from).collect(), statements })
    }

    /// The last definition of a function.
    pub fn function(&self, name: &str) -> Option<&Statement> {
        self.of_kind(Kind::Function).rfind(|function| function.name == name)
    }

    fn of_kind(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Statement> {
        self.statements.iter().filter(move |statement| statement.kind == kind)
    }

    /// The file's loop, given the functions that are known not to be. It may be `Class.method`.
    pub fn only_loop(&self, others: &[&str]) -> Result<String, String> {
        let candidates = |kind| self.of_kind(kind).map(|statement| statement.name.clone());
        let mut names = Vec::from_iter(candidates(Kind::Function));
        names.retain(|name| name != "inputs");
        if names.is_empty() {
            for Statement { name: class, methods, .. } in self.of_kind(Kind::Class) {
                let public = methods.iter().filter(|method| !method.starts_with('_'));
                names.extend(public.map(|method| format!("{class}.{method}")));
            }
        }
        if names.is_empty() {
            // Loading it will then show the syntax error.
            names
                .extend(candidates(Kind::Broken).filter(|name| !["", "inputs"].contains(&&**name)));
        }
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        if names.len() > 1 {
            names.retain(|name| {
                !(name.starts_with('_') || name == "solution" || others.contains(&&**name))
            });
        }
        match &names[..] {
            [name] => Ok(name.clone()),
            [] => Err("it defines no function that could be the loop.".into()),
            _ => Err(format!("which of {} is the loop?", printable(&names.join(", ")))),
        }
    }

    /// The definitions and the constants, but for these functions and all that is built on them.
    pub fn without(&self, functions: &[&str]) -> Vec<&Statement> {
        let mut left_out = Vec::from_iter(functions.iter().copied());
        let mut kept = Vec::new();
        for statement in &self.statements {
            let Statement { kind, binds, reads, .. } = statement;
            let is_left_out = |name: &String| left_out.contains(&name.as_str());
            if binds.iter().any(is_left_out)
                || (*kind == Kind::Other && reads.iter().any(is_left_out))
            {
                left_out.extend(binds.iter().map(String::as_str));
            } else if !matches!(kind, Kind::Main | Kind::Broken) {
                kept.push(statement);
            }
        }
        kept
    }

    /// The helpers and the constants that `function` uses, and none of the `others` does.
    pub fn only_for(&self, function: &str, others: &[&str]) -> Vec<&str> {
        let shared = self.used_by(others);
        self.used_by(&[function]).into_iter().filter(|name| !shared.contains(name)).collect()
    }

    fn used_by(&self, functions: &[&str]) -> HashSet<&str> {
        let (mut used, mut seen) = (HashSet::new(), HashSet::new());
        let mut waiting = Vec::from(functions);
        while let Some(name) = waiting.pop() {
            for statement in self.statements.iter().filter(|statement| !statement.is_import) {
                if let Some(name) = statement.binds.iter().find(|bound| *bound == name) {
                    used.insert(name.as_str());
                    let reads = statement.reads.iter().map(String::as_str);
                    waiting.extend(reads.filter(|read| seen.insert(*read)));
                }
            }
        }
        used
    }

    /// These statements as a file, without the comments between them.
    pub fn text(&self, statements: &[&Statement]) -> String {
        let mut text = String::new();
        let mut previous: Option<&Statement> = None;
        for &statement in statements {
            let [first, last] = statement.lines;
            let written = previous.map_or(0, |previous| previous.lines[1]);
            let is_definition = |statement: &Statement| statement.kind != Kind::Other;
            text += match previous {
                Some(previous) if is_definition(previous) || is_definition(statement) => "\n\n",
                Some(_) if first > written + 1 => "\n",
                _ => "",
            };
            // Two statements may share a line.
            for line in self.lines.iter().take(last).skip(written.max(first - 1)) {
                text += &format!("{line}\n");
            }
            previous = Some(statement);
        }
        text
    }
}
