//! Checks one file. It needs no course folder.

pub mod benchmark;
pub mod cargo;
pub mod python;
mod rust;
mod scratch;

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use veclife_system::failure::{Failure, shown};
use veclife_system::interrupt::locked;
use veclife_system::process::{Clock, Limits};

use crate::Language;
use crate::check::finding::Finding;
use crate::check::protocol::Problem;
use crate::check::samples::{self, Leeway};
use crate::check::{Check, Runner};
use crate::exercise::Exercise;
use crate::render::{self, report::Report};
use python::Python;
use rust::Rust;
use scratch::Scratch;

const TIME_LIMIT: Duration = Duration::from_secs(10);
const MEMORY_BYTES: u64 = 2 << 30;
const MOST_BYTES: usize = 1 << 20;

/// What the user chose. `None` stands for the default.
#[derive(Clone, Default)]
pub struct Tools {
    pub python: Option<PathBuf>,
    pub time_limit: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

impl Tools {
    pub fn limits(&self) -> Limits {
        let (time, memory_bytes) =
            (self.time_limit.unwrap_or(TIME_LIMIT), self.memory_bytes.unwrap_or(MEMORY_BYTES));
        Limits { time, clock: Clock::Cpu, memory_bytes }
    }
}

/// The compiler gets more than the code that it builds, so a higher limit for that raises these too.
pub fn compiling(code: Limits) -> Limits {
    Limits {
        time: 12 * code.time.max(TIME_LIMIT),
        clock: Clock::Cpu,
        memory_bytes: code.memory_bytes.max(MEMORY_BYTES),
    }
}

pub fn offered(exercise: &Exercise, language: Language) -> Result<(), Failure> {
    let only = || format!("{} comes only in {}", exercise.name, language.other().title());
    (exercise.comes_in(language) || exercise.program.is_some())
        .then_some(())
        .ok_or_else(|| Failure::Usage(only()))
}

/// A file's bytes, and its text. Python gets the bytes, since a file may declare its own encoding.
pub type Source = (Vec<u8>, String);

pub fn read_source(file: &Path) -> Result<Source, String> {
    read_if_small(file)?.ok_or_else(|| format!("{}: the file is larger than 1 MB", shown(file)))
}

fn read_if_small(file: &Path) -> Result<Option<Source>, String> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("{}: {error}", shown(file)))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    Ok((bytes.len() <= MOST_BYTES).then_some((bytes, text)))
}

/// It may import the files beside `home`. A failure is never about the code in it.
pub fn check(
    exercise: &Exercise,
    language: Language,
    (file, home): (&Path, Option<&Path>),
    tools: &Tools,
) -> Result<Report, Failure> {
    // When an execution ends, it stops every child of this process.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = locked(&ONE_AT_A_TIME);
    let exercise = &with_inputs(exercise, tools, Leeway::default())?;
    let Some(source) = read_if_small(file)? else {
        let problem = Problem { line: None, message: "The file is larger than 1 MB.".into() };
        let (exercise, finding) = (exercise.clone(), Finding::Broken(vec![problem]));
        return Ok(Report {
            exercise,
            language,
            file: shown(file),
            source: String::new(),
            finding,
        });
    };
    Ok(Answer::new(exercise, language, (file, source), home, tools)?.judge()?)
}

/// An exercise that is ready for a check. If it is a user's own loop, that is run first.
pub fn with_inputs(exercise: &Exercise, tools: &Tools, leeway: Leeway) -> Result<Exercise, String> {
    let Some(file) = exercise.program.as_ref().filter(|_| exercise.samples.is_none()) else {
        return Ok(exercise.clone());
    };
    let mut own = Answer::of_file(exercise, Language::Numpy, file, tools)?;
    samples::complete(exercise, &mut *own.runner, leeway)
        .map_err(|why| render::own::unusable(&shown(file), why))
}

/// A function in a file, ready to be run.
pub(crate) struct Answer<'a> {
    exercise: &'a Exercise,
    language: Language,
    file: String,
    source: String,
    pub runner: Box<dyn Runner + 'a>,
}

impl<'a> Answer<'a> {
    /// It may import the files beside it.
    pub fn of_file(
        exercise: &'a Exercise,
        language: Language,
        file: &Path,
        tools: &Tools,
    ) -> Result<Self, String> {
        Answer::new(exercise, language, (file, read_source(file)?), Some(file), tools)
    }

    pub fn new(
        exercise: &'a Exercise,
        language: Language,
        (file, (bytes, source)): (&Path, Source),
        home: Option<&Path>,
        tools: &Tools,
    ) -> Result<Self, String> {
        let scratch = Scratch::new(tools.limits())?;
        let home = home.and_then(|home| path::absolute(home).ok());
        let runner: Box<dyn Runner> = match language {
            Language::Numpy => {
                Box::new(Python::new(exercise, &bytes, home, tools.python.as_deref(), scratch)?)
            }
            Language::Rust => Box::new(Rust::new(exercise, &source, home, scratch)?),
        };
        Ok(Answer { exercise, language, file: shown(file), source, runner })
    }

    pub fn check(&mut self) -> Check<'_> {
        let Answer { exercise, language, source, runner, .. } = self;
        Check { exercise, language: *language, source, runner: &mut **runner }
    }

    pub fn judge(&mut self) -> Result<Report, String> {
        let finding = self.check().run()?;
        Ok(self.report(finding))
    }

    pub fn report(&self, finding: Finding) -> Report {
        let (exercise, file, source) =
            (self.exercise.clone(), self.file.clone(), self.source.clone());
        Report { exercise, language: self.language, file, source, finding }
    }

    pub fn source(&self) -> &str {
        &self.source
    }
}
