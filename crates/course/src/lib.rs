//! `veclife learn`, `compare` and `course`: exercises, and the checker of their answers.
//!
//! Each module uses only those above it in this list. The exercises are handed in from outside.
//!
//! | Module | Its job |
//! |---|---|
//! | `data`, `source` | Values from either language, and a user's file of code |
//! | `protocol`, `runner` | Jobs and their replies, and the processes that do them |
//! | `exercise`, `course` | What a teacher has written |
//! | `check` | Decides a verdict |
//! | `render` | Words it |
//! | `checker`, `port`, `command` | Put those together. Only `command` prints |

mod check;
mod checker;
pub mod command;
mod course;
mod data;
mod exercise;
mod language;
mod port;
mod protocol;
mod render;
pub mod runner;
mod source;
mod toml_file;

pub use check::finding::Verdict;
pub use check::folder::benchmark;
pub use checker::{check_file, offered, try_out};
pub use course::Course;
pub use exercise::Exercise;
pub use language::Language;
pub use port::build_port;
pub use render::report::Report;
pub use source::Source;
