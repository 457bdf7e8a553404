//! Builds a port for Python's `veclife.rust`, and words what went wrong.

use std::path::Path;

use crate::Language;
use crate::render::help::help;
use crate::runner::rust::port::{NotBuilt, Port};

/// Afterwards the library is in the cache. It takes over the process's signals and children.
pub fn build_port(path: &Path, function: &str) -> Result<(), String> {
    let with_help = |error: &String| match help(error, Language::Rust) {
        Some(help) => format!("\n\n{error}\nHelp: {help}"),
        None => format!("\n\n{error}"),
    };
    Port::read(path, function)?.build().map_err(|why| match why {
        NotBuilt::Errors(errors) => {
            format!("it does not compile.{}", String::from_iter(errors.iter().map(with_help)))
        }
        NotBuilt::Trouble(message) => message,
    })
}
