//! What the command says to a harness in crates/course/harness, and what it hears back.
//!
//! Each job and each reply is one line, with tabs between its fields. A value is written as its
//! element type, its shape (`2,3`, or `-` for a number) and its numbers, with spaces between them.
//! What is not an array of numbers is written as `other` and a few words that describe it.
//!
//! | Job, followed by the inputs | Reply |
//! |---|---|
//! | `loop`, `yours` | `returned`, the result, then each input afterwards (`=` if it is unchanged) |
//! | `count` | `work`, `whole` or `part`, then fields of the form `line way times distinct name` |
//! | `time` | `seconds`, the time of the loop, the time of the student's function |
//!
//! Any job may get `todo`, `raised` or (if the file cannot be loaded) `broken`, followed by the
//! student's line or 0, and the lines of a message. On stdout and stderr, a line with the character
//! U+001E and the job's number comes before whatever the student's code prints in that job.

use ndarray::ArrayD;
use veclife_common::named::Named;

use super::cases::Case;
use super::growth::{Way, Work};
use crate::value::Value;

#[derive(Clone, Copy)]
pub enum Task {
    Loop,
    Yours,
    Count,
    Time,
}

pub type Job<'a> = (Task, &'a Case);

/// A value, or a description of what came in its place.
pub type Returned = Result<Value, String>;

#[derive(Clone, Debug)]
pub enum Reply {
    Returned { result: Returned, after: Vec<Option<Returned>> },
    Work { whole: bool, rows: Vec<Work> },
    Seconds { the_loop: f64, yours: f64 },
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

pub fn write_jobs(jobs: &[Job]) -> String {
    let line = |&(task, case): &Job| {
        let task = match task {
            Task::Loop => "loop",
            Task::Yours => "yours",
            Task::Count => "count",
            Task::Time => "time",
        };
        format!("{task}\t{}\n", case.iter().map(write_value).collect::<Vec<_>>().join("\t"))
    };
    jobs.iter().map(line).collect()
}

fn write_value(value: &Value) -> String {
    let sides: Vec<String> = value.array.shape().iter().map(usize::to_string).collect();
    let shape = if sides.is_empty() { "-".into() } else { sides.join(",") };
    let numbers: String = value.array.iter().map(|number| format!(" {number}")).collect();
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
        ["seconds", the_loop, yours] => {
            Reply::Seconds { the_loop: the_loop.parse().ok()?, yours: yours.parse().ok()? }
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
        assert_eq!(read_replies("seconds\t1\t2\r\nseconds\t1\t2").len(), 1);
    }

    #[test]
    fn both_languages_spellings_of_special_floats_are_read() {
        let value = read_value("float64 4 nan NaN -inf 1e-07").unwrap().unwrap();
        assert_eq!(write_value(&value), "float64 4 NaN NaN -inf 0.0000001");
    }

    #[test]
    fn printed_text_belongs_to_its_job() {
        let stream = "\x1e0\none\n\x1e1\r\ntwo\x1e2\n";
        assert_eq!([0, 1, 2, 3].map(|job| printed(stream, job)), ["one", "two", "", ""]);
    }
}
