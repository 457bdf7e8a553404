//! A Python file that only defines a function. function.py makes a whole program of it.

use std::path::Path;
use std::process::Command;

use veclife_common::wording::printable;
use veclife_course::Language;
use veclife_system::process::{Limits, execute};

const DRIVER: &str = include_str!("function.py");

pub struct Function<'a> {
    python: &'a dyn Fn() -> Command,
    file: &'a Path,
    /// The function's name and how it is called, as the driver has found them.
    choice: String,
}

impl<'a> Function<'a> {
    /// `None` if the file is a whole program, or has no function that could be Life.
    pub fn find(python: &'a dyn Fn() -> Command, file: &'a Path, limits: Limits) -> Option<Self> {
        let is_source = Language::of_file(file) == Some(Language::Numpy) && file.is_file();
        let text = is_source.then(|| veclife_course::runner::read_source(file))?.ok()?.1;
        if !text.contains("def ") {
            return None;
        }
        let mut function = Function { python, file, choice: "find".into() };
        let found = execute(function.command(), "1 1 0\n#\n", limits);
        function.choice = found.stdout.lines().last()?.strip_prefix("found ")?.into();
        found.read_no_input.then_some(function)
    }

    pub fn command(&self) -> Command {
        let mut command = (self.python)();
        command.args(["-c", DRIVER]).arg(self.file).args(self.choice.split(' '));
        command
    }

    pub fn note(&self) -> String {
        let (name, form) = self.choice.split_once(' ').unwrap_or_default();
        let form = if form.starts_with("lists") { "a list of lists" } else { "a numpy array" };
        format!("The file reads no input, so its function `{}` was run on {form}.", printable(name))
    }
}
