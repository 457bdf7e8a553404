//! `veclife learn`, `compare` and `course`: exercises, and the checker of their answers.
//!
//! `check` decides and `render` words the result. `runner` starts Python and rustc, and only
//! `command` prints. The exercises themselves are handed in from outside.

mod check;
pub mod command;
mod course;
mod exercise;
mod language;
mod manifest;
mod render;
pub mod runner;
mod source;
mod value;

pub use check::finding::Verdict;
pub use course::Course;
pub use exercise::Exercise;
pub use language::Language;
