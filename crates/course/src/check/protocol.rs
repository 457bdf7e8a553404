//! What the command says to a harness in crates/course/harness, and what it hears back.
//!
//! Each job and each reply is one line, with tabs between its fields. A value is written as its
//! element type, its shape (`2,3`, or `-` for a number) and its numbers, with spaces between them.
//! A large input has `@` and a position in place of its numbers, which are then little-endian `f64`s
//! in the file `numbers`. What is not an array of numbers is written as `other` and a few words.
//!
//! | Job, then whose functions, then the inputs | Reply |
//! |---|---|
//! | `call` | `returned`, the result, then each input afterwards (`=` if it is unchanged) |
//! | `count` | `work`, `whole` or `part`, then fields of the form `line way times distinct name` |
//! | `cost` | `costs`, then for each function its least CPU seconds and its peak bytes |
//!
//! Any job may get `todo`, `raised` or (if the file cannot be loaded) `broken`, followed by the
//! student's line or 0, and the lines of a message. On stdout and stderr, a line with the character
//! U+001E and the job's number comes before whatever the student's code prints in that job.

use ndarray::ArrayD;
use veclife_common::named::Named;

use super::cases::Case;
use super::growth::{Way, Work};
use crate::value::Value;
use crate::{Exercise, Language, source};

/// Whose function a job calls.
#[derive(Clone, Copy, PartialEq)]
pub enum Who {
    Loop,
    Yours,
    Solution,
    Trap(usize),
}

impl Who {
    /// What the harness calls it.
    pub fn name(self) -> String {
        match self {
            Who::Loop => "loop".into(),
            Who::Yours => "answer".into(),
            Who::Solution => "solution".into(),
            Who::Trap(number) => format!("trap{number}"),
        }
    }

    /// The exercise's own code for it, if it has any in this language.
    pub fn source(self, exercise: &Exercise, language: Language) -> Option<String> {
        let plain_loop = exercise.plain_loop(language);
        Some(match self {
            Who::Loop => plain_loop.into(),
            Who::Yours => return None,
            Who::Solution => source::essence(exercise.solution(language)),
            Who::Trap(it) => {
                source::with_body(plain_loop, exercise.traps[it].code(language)?, language)
            }
        })
    }

    pub fn traps(exercise: &Exercise, language: Language) -> Vec<Who> {
        let has_code = |&it: &usize| exercise.traps[it].code(language).is_some();
        (0..exercise.traps.len()).filter(has_code).map(Who::Trap).collect()
    }
}

#[derive(Clone, Copy)]
pub enum Task {
    Call(Who),
    Count,
    Cost(&'static [Who]),
}

/// What one call takes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
}

pub type Job<'a> = (Task, &'a Case);

/// A value, or a description of what came in its place.
pub type Returned = Result<Value, String>;

#[derive(Clone, Debug)]
pub enum Reply {
    Returned { result: Returned, after: Vec<Option<Returned>> },
    Work { whole: bool, rows: Vec<Work> },
    Costs(Vec<Cost>),
    Todo,
    Raised(Problem),
    Broken(Problem),
}

/// A message from the compiler or the interpreter.
#[derive(Clone, Debug)]
pub struct Problem {
    pub line: Option<usize>,
    pub message: String,
}

/// The jobs, and the file `numbers`.
pub fn write_jobs(jobs: &[Job]) -> (String, Vec<u8>) {
    let (mut text, mut numbers) = (String::new(), Vec::new());
    for (task, case) in jobs {
        let (task, who) = match task {
            Task::Call(who) => ("call", who.name()),
            Task::Count => ("count", Who::Yours.name()),
            Task::Cost(all) => {
                ("cost", all.iter().map(|it| it.name()).collect::<Vec<_>>().join(","))
            }
        };
        let values: Vec<String> = case.iter().map(|it| write_value(it, &mut numbers)).collect();
        text += &format!("{task}\t{who}\t{}\n", values.join("\t"));
    }
    (text, numbers)
}

fn write_value(value: &Value, file: &mut Vec<u8>) -> String {
    const MOST_AS_TEXT: usize = 100;
    let sides: Vec<String> = value.array.shape().iter().map(usize::to_string).collect();
    let shape = if sides.is_empty() { "-".into() } else { sides.join(",") };
    let numbers: String = match value.array.as_slice().filter(|all| all.len() > MOST_AS_TEXT) {
        Some(all) => {
            let start = file.len();
            all.iter().for_each(|number| file.extend_from_slice(&number.to_le_bytes()));
            format!(" @{start}")
        }
        None => value.array.iter().map(|number| format!(" {number}")).collect(),
    };
    format!("{} {shape}{numbers}", value.dtype)
}

/// The replies up to the first that is not whole, as when the harness was stopped.
pub fn read_replies(text: &str) -> Vec<Reply> {
    let lines = text.split_inclusive('\n');
    lines.map_while(|line| read_reply(line.strip_suffix('\n')?.trim_end_matches('\r'))).collect()
}

fn read_reply(line: &str) -> Option<Reply> {
    let fields: Vec<&str> = line.split('\t').collect();
    let problem = |line: &str, message: &[&str]| Problem {
        line: line.parse().ok().filter(|&line| line > 0),
        message: message.join("\n"),
    };
    Some(match fields[..] {
        ["returned", result, ref after @ ..] => {
            let read = |text| if text == "=" { Some(None) } else { read_value(text).map(Some) };
            let after = after.iter().copied().map(read).collect::<Option<_>>()?;
            Reply::Returned { result: read_value(result)?, after }
        }
        ["work", extent, ref rows @ ..] => Reply::Work {
            whole: extent == "whole",
            rows: rows.iter().copied().map(read_work).collect::<Option<_>>()?,
        },
        ["costs", ref costs @ ..] => {
            let read = |text: &&str| {
                let (seconds, bytes) = text.split_once(' ')?;
                // A coarse clock may see no time at all, and ratios divide by this.
                let seconds = seconds.parse::<f64>().ok()?.max(1e-9);
                Some(Cost { seconds, bytes: bytes.parse().ok()? })
            };
            Reply::Costs(costs.iter().map(read).collect::<Option<_>>()?)
        }
        ["todo", ..] => Reply::Todo,
        ["raised", line, ref message @ ..] => Reply::Raised(problem(line, message)),
        ["broken", line, ref message @ ..] => Reply::Broken(problem(line, message)),
        _ => return None,
    })
}

fn read_value(text: &str) -> Option<Returned> {
    if let Some(description) = text.strip_prefix("other ") {
        return Some(Err(description.into()));
    }
    let mut words = text.split(' ');
    let dtype = words.next()?.into();
    let shape: Vec<usize> = words.next()?.split(',').filter_map(|side| side.parse().ok()).collect();
    let numbers = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    Some(Ok(Value { dtype, array: ArrayD::from_shape_vec(shape, numbers).ok()? }))
}

fn read_work(text: &str) -> Option<Work> {
    let [line, way, times, distinct, name] = text.splitn(5, ' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Work {
        line: line.parse().ok()?,
        way: Way::parse(way).ok()?,
        times: times.parse().ok()?,
        distinct: distinct.parse().ok()?,
        name: name.into(),
    })
}

/// What the student's code printed on one stream during one job.
pub fn printed(stream: &str, job: usize) -> &str {
    let mut sections = stream.split('\x1e').filter_map(|section| section.split_once('\n'));
    let ours = sections.find(|(number, _)| number.trim_end().parse() == Ok(job));
    ours.map_or("", |(_, text)| text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_that_was_cut_off_is_not_read() {
        assert_eq!(read_replies("costs\t1 2\r\ncosts\t1 2").len(), 1);
    }

    #[test]
    fn both_languages_spellings_of_special_floats_are_read() {
        let value = read_value("float64 4 nan NaN -inf 1e-07").unwrap().unwrap();
        assert_eq!(write_value(&value, &mut Vec::new()), "float64 4 NaN NaN -inf 0.0000001");
    }

    #[test]
    fn printed_text_belongs_to_its_job() {
        let stream = "\x1e0\none\n\x1e1\r\ntwo\x1e2\n";
        assert_eq!([0, 1, 2, 3].map(|job| printed(stream, job)), ["one", "two", "", ""]);
    }
}
