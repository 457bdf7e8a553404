//! The teacher's own command, from `--run`.

use std::ffi::OsString;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

/// The words of `--run`. Quotes keep spaces in a word, and nothing else is special.
#[derive(Clone)]
pub struct Template(Vec<String>);

impl FromStr for Template {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Template, &'static str> {
        let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
        for character in text.chars() {
            match (quote, character) {
                (None, '"' | '\'') => {
                    quote = Some(character);
                    word.get_or_insert_default();
                }
                (Some(open), _) if character == open => quote = None,
                (None, _) if character.is_whitespace() => words.extend(word.take()),
                _ => word.get_or_insert_default().push(character),
            }
        }
        words.extend(word);
        match quote {
            Some(_) => Err("a quote is not closed"),
            None if !text.contains("{}") => Err("expected {} where the submission's path goes"),
            None => Ok(Template(words)),
        }
    }
}

impl Template {
    /// With the teacher's relative paths made absolute, since it will run in the `students` folder.
    pub fn anchored(&self, students: &Path) -> Template {
        let pieces = self.0.iter().flat_map(|word| word.split(is_separator));
        let pieces = Vec::from_iter(pieces.filter(|piece| !piece.is_empty()));
        // What the command writes must stay private, even if the teacher has a file of that name.
        let outputs = pieces.iter().zip(pieces.iter().skip(1)).filter_map(|(before, piece)| {
            ["-o", ">"].contains(before).then(|| teachers_path(piece)).flatten()
        });
        let outputs = Vec::from_iter(outputs);
        let anchor = |text: &str| {
            let path = teachers_path(text).filter(|path| !outputs.contains(path))?;
            path.into_os_string().into_string().ok()
        };
        // A word such as `run` or `test` may be a subcommand, and `python` is found on the PATH.
        let is_path = |text: &str| text.contains(['/', '.', MAIN_SEPARATOR]);
        let mut words: Vec<String> = Vec::new();
        for word in &self.0 {
            let is_whole_path = match words.last() {
                None => word.contains(['/', MAIN_SEPARATOR]),
                Some(before) => {
                    let is_value = before.starts_with('-') && before != "-m";
                    is_path(word) || is_value || Path::new(word).is_file()
                }
            };
            // A script for a shell may have gone into the student's folder by the time it gets there.
            let is_script = word.contains(' ');
            let anchor_piece = |piece: &str| {
                let (text, separator) = piece.split_at(piece.trim_end_matches(is_separator).len());
                let is_teachers = !is_script || (is_path(text) && !students.join(text).exists());
                let anchored = (is_teachers && text != word).then(|| anchor(text)).flatten();
                anchored.map_or(piece.to_owned(), |path| path + separator)
            };
            let whole = is_whole_path.then(|| anchor(word)).flatten();
            words.push(
                whole.unwrap_or_else(|| {
                    word.split_inclusive(is_separator).map(anchor_piece).collect()
                }),
            );
        }
        Template(words)
    }

    pub fn command(&self, submission: &Path) -> Command {
        let mut words = self.0.iter().map(|word| {
            let pieces: Vec<OsString> = word.split("{}").map(OsString::from).collect();
            pieces.join(submission.as_os_str())
        });
        let mut command = Command::new(words.next().expect("one word holds {}"));
        command.args(words);
        command
    }
}

/// A word may hold several paths, as `--with=a.py` and `lib:{}` do.
fn is_separator(character: char) -> bool {
    ['=', ';', ' ', ','].contains(&character) || (character == ':' && cfg!(unix))
}

/// The absolute form of a relative path that exists in the current folder.
fn teachers_path(text: &str) -> Option<PathBuf> {
    let path = Path::new(text);
    (path.is_relative() && path.exists()).then(|| path::absolute(path).ok()).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_and_a_backslash_stays_a_backslash() {
        let template: Template = r#""C:\My Tools\go" run '' --file={}"#.parse().unwrap();
        let command = template.command(Path::new("a b; c"));
        assert_eq!(command.get_program(), r"C:\My Tools\go");
        assert_eq!(command.get_args().collect::<Vec<_>>(), ["run", "", "--file=a b; c"]);
        assert!("go run".parse::<Template>().is_err() && "go '{}".parse::<Template>().is_err());
    }
}
