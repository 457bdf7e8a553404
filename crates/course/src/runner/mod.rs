//! Checks one file. It needs no course folder.

pub mod benchmark;
pub mod cargo;
pub mod python;
mod rust;
mod scratch;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use veclife_system::failure::{Failure, shown};
use veclife_system::interrupt::locked;

use crate::Language;
use crate::check::finding::Finding;
use crate::check::protocol::Problem;
use crate::check::{Check, Runner};
use crate::exercise::Exercise;
use crate::render::report::Report;
use python::Python;
use rust::Rust;
use scratch::Scratch;

const TIME_LIMIT: Duration = Duration::from_secs(10);
const MOST_BYTES: usize = 1 << 20;

/// What the user chose. `None` stands for the default.
#[derive(Clone)]
pub struct Tools {
    pub python: Option<PathBuf>,
    pub time_limit: Option<Duration>,
}

pub fn offered(exercise: &Exercise, language: Language) -> Result<(), Failure> {
    let only = || format!("{} comes only in {}", exercise.name, language.other().title());
    exercise.comes_in(language).then_some(()).ok_or_else(|| Failure::Usage(only()))
}

/// A failure is never about the code in the file.
pub fn check(
    exercise: &'static Exercise,
    language: Language,
    file: &Path,
    tools: &Tools,
) -> Result<Report, Failure> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::in_file(file, error))?;
    let source = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    let finding = if bytes.len() > MOST_BYTES {
        Finding::Broken(vec![Problem {
            line: None,
            message: "The file is larger than 1 MB.".into(),
        }])
    } else {
        run(exercise, language, (&bytes, &source), tools).map_err(Failure::Input)?
    };
    Ok(Report { exercise, language, file: shown(file), source, finding })
}

/// Python gets the file's bytes, since a file may declare its own encoding.
fn run(
    exercise: &Exercise,
    language: Language,
    (bytes, source): (&[u8], &str),
    tools: &Tools,
) -> Result<Finding, String> {
    // When an execution ends, it stops every child of this process.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = locked(&ONE_AT_A_TIME);
    let scratch = Scratch::new(tools.time_limit.unwrap_or(TIME_LIMIT))?;
    let runner: &mut dyn Runner = match language {
        Language::Numpy => &mut Python::new(exercise, bytes, tools.python.as_deref(), scratch)?,
        Language::Rust => &mut Rust::new(exercise, source, scratch)?,
    };
    Check { exercise, language, source, runner }.run()
}
