//! What the command says to a harness in crates/course/harness, and what it hears back.
//!
//! Each job and each reply is one line, with tabs between its fields. A value is written as its
//! element type, its shape (`2,3,-`, or `-` for a number) and the position of its bytes, with spaces
//! between them. The bytes are in the file `numbers` for a job, and in `results` for a reply. What is
//! not an array of numbers is written as `other` and a few words. A part of a tuple is written as its
//! place, `=` and its value.
//!
//! | Job, then whose functions, then the inputs | Reply |
//! |---|---|
//! | `call` | `returned`, the number of parts of the result, those parts, then each input afterwards (`=` if it is unchanged) |
//! | `count` | `work`, `whole` or `part`, then fields of the form `line way times distinct name` |
//! | `cost` | `costs`, then for each function its least CPU seconds and its peak bytes |
//! | `profile` | `lines`, then fields of the form `line turns seconds` |
//! | `make`, with n for the inputs | `made`, n, the form of the arguments and their parts; or `no-inputs` and the parameters |
//! | `sample`, with n | The replies to `make`, `call` and `cost` |
//! | `samples` | The replies to `make` and `call` for several n, and to `cost` for the last |
//!
//! Only Python does the last four. Any job may get `todo`, `raised` or (if the file cannot be loaded)
//! `broken`, followed by the student's line or 0, and the lines of a message. On stdout and stderr, a
//! line with the character U+001E and the job's number comes before what is printed in that job.

use veclife_common::named::Named;

use super::cases::Case;
use super::growth::{Way, Work};
use crate::value::{Value, width};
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
            Who::Trap(it) => source::with_body(
                plain_loop,
                exercise.function(),
                exercise.traps[it].code(language)?,
                language,
            ),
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
    Profile,
    Make(usize),
    Sample(usize),
    Samples,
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

/// One of several values, and its name.
pub type Part<T = Returned> = (String, T);

/// The time that one line took.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub number: usize,
    pub turns: usize,
    pub seconds: f64,
}

#[derive(Clone, Debug)]
pub enum Reply {
    Returned { result: Vec<Part>, after: Vec<Option<Returned>> },
    Work { whole: bool, rows: Vec<Work> },
    Costs(Vec<Cost>),
    Lines(Vec<Line>),
    Made { n: usize, form: String, parts: Vec<Part> },
    NoInputs(Vec<String>),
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
        let yours = Who::Yours.name();
        text += &match task {
            Task::Call(who) => format!("call\t{}", who.name()),
            Task::Count => format!("count\t{yours}"),
            Task::Cost(all) => {
                format!("cost\t{}", Vec::from_iter(all.iter().map(|it| it.name())).join(","))
            }
            Task::Profile => format!("profile\t{yours}"),
            Task::Make(n) => format!("make\t{yours}\t{n}"),
            Task::Sample(n) => format!("sample\t{yours}\t{n}"),
            Task::Samples => format!("samples\t{yours}"),
        };
        for Value { dtype, shape, bytes, .. } in *case {
            let sides: String = shape.iter().map(|side| format!("{side},")).collect();
            text += &format!("\t{dtype} {sides}- {}", numbers.len());
            numbers.extend_from_slice(bytes);
        }
        text += "\n";
    }
    (text, numbers)
}

/// The replies up to the first that is not whole, as when the harness was stopped.
pub fn read_replies(text: &str, results: &[u8]) -> Vec<Reply> {
    let lines = text.split_inclusive('\n');
    lines
        .map_while(|it| read_reply(it.strip_suffix('\n')?.trim_end_matches('\r'), results))
        .collect()
}

fn read_reply(line: &str, results: &[u8]) -> Option<Reply> {
    let fields: Vec<&str> = line.split('\t').collect();
    let problem = |line: &str, message: &[&str]| Problem {
        line: line.parse().ok().filter(|&line| line > 0),
        message: message.join("\n"),
    };
    let parts = |fields: &[&str]| {
        let part = |(name, value): (&str, &str)| Some((name.into(), read_value(value, results)?));
        fields.iter().map(|field| part(field.split_once('=')?)).collect::<Option<_>>()
    };
    Some(match fields[..] {
        ["returned", count, ref rest @ ..] => {
            let (result, after) = rest.split_at_checked(count.parse().ok()?)?;
            let read = |&it| if it == "=" { Some(None) } else { read_value(it, results).map(Some) };
            let after = after.iter().map(read).collect::<Option<_>>()?;
            Reply::Returned { result: parts(result)?, after }
        }
        ["work", extent, ref rows @ ..] => Reply::Work {
            whole: extent == "whole",
            rows: rows.iter().copied().map(read_work).collect::<Option<_>>()?,
        },
        ["costs", ref costs @ ..] => {
            // A coarse clock may see no time at all, and ratios divide by this.
            let cost = |[seconds, bytes]: [f64; 2]| Cost { seconds: seconds.max(1e-9), bytes };
            Reply::Costs(read_numbers(costs)?.into_iter().map(cost).collect())
        }
        ["lines", ref lines @ ..] => {
            let line = |[number, turns, seconds]: [f64; 3]| Line {
                number: number as usize,
                turns: turns as usize,
                seconds,
            };
            Reply::Lines(read_numbers(lines)?.into_iter().map(line).collect())
        }
        ["made", n, form, ref rest @ ..] => {
            Reply::Made { n: n.parse().ok()?, form: form.into(), parts: parts(rest)? }
        }
        ["no-inputs", ref names @ ..] => {
            Reply::NoInputs(names.iter().map(|&it| it.into()).collect())
        }
        ["todo", ..] => Reply::Todo,
        ["raised", line, ref message @ ..] => Reply::Raised(problem(line, message)),
        ["broken", line, ref message @ ..] => Reply::Broken(problem(line, message)),
        _ => return None,
    })
}

fn read_numbers<const N: usize>(fields: &[&str]) -> Option<Vec<[f64; N]>> {
    let numbers =
        |field: &str| Vec::from_iter(field.split(' ').flat_map(str::parse)).try_into().ok();
    fields.iter().copied().map(numbers).collect()
}

fn read_value(text: &str, results: &[u8]) -> Option<Returned> {
    if let Some(description) = text.strip_prefix("other ") {
        return Some(Err(description.into()));
    }
    let [dtype, shape, start] = Vec::from_iter(text.split(' '))[..] else { return None };
    let shape: Vec<usize> = shape.split(',').filter_map(|side| side.parse().ok()).collect();
    let length = shape.iter().try_fold(width(dtype), |all, &side| all.checked_mul(side))?;
    Some(Ok(Value::new(dtype, shape, results.get(start.parse().ok()?..)?.get(..length)?.into())))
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
        assert_eq!(read_replies("costs\t1 2\r\ncosts\t1 2", &[]).len(), 1);
    }

    #[test]
    fn printed_text_belongs_to_its_job() {
        let stream = "\x1e0\none\n\x1e1\r\ntwo\x1e2\n";
        assert_eq!([0, 1, 2, 3].map(|job| printed(stream, job)), ["one", "two", "", ""]);
    }
}
