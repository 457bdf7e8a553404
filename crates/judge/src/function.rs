//! A notebook, or a Python file that only defines a function. function.py makes a program of it.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use veclife_common::wording::printable;
use veclife_course::runner::python::harness::loader_arguments;
use veclife_course::{Language, Source};
use veclife_system::output::extension;
use veclife_system::process::{Limits, execute};

const DRIVER: &str = include_str!("function.py");
/// Tells the driver to run the cells that read the field and print the answer.
const WHOLE_NOTEBOOK: &str = "notebook";

pub struct Function<'a> {
    python: &'a dyn Fn() -> Command,
    file: &'a Path,
    code: [OsString; 3],
    /// The function's name and how it is called, as the driver has found them.
    choice: String,
}

impl<'a> Function<'a> {
    /// `None` if the file is a script that is a whole program, or has no function that could be Life.
    /// An error says why a notebook cannot be read.
    pub fn find(
        python: &'a dyn Fn() -> Command,
        file: &'a Path,
        limits: Limits,
        scratch: &Path,
    ) -> Result<Option<Self>, String> {
        let is_notebook = extension(file) == "ipynb";
        let source =
            match (Language::of_file(file) == Some(Language::Numpy)).then(|| Source::read(file)) {
                Some(read) if is_notebook => read?,
                Some(Ok(script)) if script.text.contains("def ") => script,
                _ => return Ok(None),
            };
        let function = Function {
            python,
            file,
            code: loader_arguments(&source, scratch)?,
            choice: "find".into(),
        };
        let search = execute(function.command(), "1 1 0\n#\n", limits);
        let found = search.stdout.lines().last().and_then(|line| line.strip_prefix("found "));
        let choice =
            found.filter(|_| search.read_no_input).or(is_notebook.then_some(WHOLE_NOTEBOOK));
        Ok(choice.map(|choice| Function { choice: choice.into(), ..function }))
    }

    pub fn command(&self) -> Command {
        let mut command = (self.python)();
        command.args(["-c", DRIVER]).args(&self.code).arg(self.file);
        command.args(self.choice.split(' '));
        command
    }

    /// Says which function was run, if one was.
    pub fn note(&self) -> Option<String> {
        let (name, form) = self.choice.split_once(' ')?;
        let form = if form.starts_with("lists") { "a list of lists" } else { "a numpy array" };
        Some(format!(
            "The file reads no input, so its function `{}` was run on {form}.",
            printable(name)
        ))
    }
}
