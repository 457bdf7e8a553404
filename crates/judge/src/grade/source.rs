//! What the text of a student's file shows, even if it does not compile.

use std::cell::OnceCell;
use std::collections::HashSet;

use veclife_course::Language;

use super::work::Program;

/// A Python or Rust file, read once.
pub struct Source<'a> {
    pub file: &'a Program,
    pub language: Language,
    /// `None` if it cannot be read. The checker will say why.
    text: Option<String>,
    /// The words in its lines that import something.
    imported: OnceCell<HashSet<String>>,
}

/// How surely a file has a function. The surest comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Absent,
    /// Only running the file can tell.
    Mentioned,
    Imported,
    Defined,
}

impl<'a> Source<'a> {
    pub fn all(files: &'a [Program]) -> Vec<Source<'a>> {
        let read = |file: &'a Program| {
            let language = Language::of_file(&file.path)?;
            let text = veclife_course::Source::read(&file.path).ok().map(|source| source.text);
            Some(Source { file, language, text, imported: OnceCell::new() })
        };
        files.iter().filter_map(read).collect()
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// The lines, without indentation or comments.
    fn code(&self) -> impl Iterator<Item = &str> {
        let comment = if self.language == Language::Rust { "//" } else { "#" };
        self.text()
            .split(['\n', '\r'])
            .filter_map(move |line| line.trim_start().split(comment).next())
    }

    pub fn imports(&self, name: &str) -> bool {
        let is_import = |line: &&str| {
            let first = identifiers(line).find(|word| *word != "pub");
            matches!(first, Some("import" | "from" | "use" | "mod"))
        };
        let find =
            || self.code().filter(is_import).flat_map(identifiers).map(String::from).collect();
        self.imported.get_or_init(find).contains(name)
    }

    /// Whether it could be a whole program for Life.
    pub fn reads_input(&self) -> bool {
        // An `input()` whose result is dropped only waits for a key.
        let reads = |line: &str| {
            let ways = ["input(", "stdin", "fileinput", "open(0"];
            !line.starts_with("input(") && ways.iter().any(|way| line.contains(way))
        };
        self.language == Language::Rust || self.code().any(reads)
    }

    /// A function whose name differs from this one in a letter or two.
    pub fn misspelling(&self, function: &str) -> Option<String> {
        let pairs = self.code().flat_map(|line| identifiers(line).zip(identifiers(line).skip(1)));
        let mut defined = pairs.filter(|(keyword, _)| ["def", "fn"].contains(keyword));
        let is_near = |name: &str| {
            let distance = strsim::osa_distance(&name.to_lowercase(), function);
            name != function && distance <= (function.len() / 4).min(2)
        };
        defined.find(|(_, name)| is_near(name)).map(|(_, name)| name.into())
    }

    pub fn presence_of(&self, function: &str) -> Presence {
        let defines = |line: &str| {
            let after_name = line.strip_prefix(function).map(str::trim_start);
            let is_assigned = after_name.is_some_and(|rest| rest.starts_with(['=', ':']));
            let mut pairs = identifiers(line).zip(identifiers(line).skip(1));
            is_assigned || pairs.any(|pair| [("def", function), ("fn", function)].contains(&pair))
        };
        if self.code().any(defines) {
            Presence::Defined
        } else if self.text.is_none() || self.imports(function) {
            Presence::Imported
        } else if identifiers(self.text()).any(|word| word == function) {
            Presence::Mentioned
        } else {
            Presence::Absent
        }
    }
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// The number of parameters of each function of this name.
pub fn parameter_counts(text: &str, function: &str) -> Vec<usize> {
    let count = |list: &str| {
        let (mut depth, mut outermost) = (0, String::new());
        for character in list.chars() {
            match character {
                ')' if depth == 0 => break,
                '(' | '[' | '<' => depth += 1,
                ')' | ']' | '>' if depth > 0 => depth -= 1,
                _ if depth == 0 => outermost.push(character),
                _ => {}
            }
        }
        outermost.split(',').filter(|parameter| !parameter.trim().is_empty()).count()
    };
    let openings = ["def", "fn"].map(|keyword| format!("{keyword} {function}("));
    openings.iter().flat_map(|opening| text.split(opening).skip(1)).map(count).collect()
}
