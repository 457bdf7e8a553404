//! One run of a compiled harness: its jobs go in as text, and its replies come back in a file.

use std::fs;
use std::process::Command;

use veclife_system::execution::Execution;
use veclife_system::process::{Limits, execute, read_message};

use crate::protocol::{Inputs, Job, Message, Replies, Task};
use crate::runner::Scratch;

pub fn run(
    mut harness: Command,
    jobs: &[Job],
    scratch: &Scratch,
    limits: Limits,
) -> Result<Replies, String> {
    let replies = scratch.folder().join("replies");
    let _ = fs::remove_file(&replies);
    let (lines, numbers) = write_jobs(jobs);
    scratch.write("numbers", numbers)?;
    harness.arg(scratch.folder());
    let Execution { ending, stdout, stderr, .. } = execute(harness, &lines, limits);

    let replies = fs::read(replies).unwrap_or_default();
    let mut replies = &replies[..];
    let mut messages =
        Vec::from_iter(std::iter::from_fn(|| Message::read(read_message(&mut replies)?)));
    for (job, message) in messages.iter_mut().enumerate() {
        message.json["printed"] = [printed(&stdout, job), printed(&stderr, job)].join("\n").into();
    }
    Ok(Replies { messages, ending })
}

/// A line for each job, and the bytes of their inputs. Jobs in a row with equal inputs share those.
fn write_jobs(jobs: &[Job]) -> (String, Vec<u8>) {
    let (mut lines, mut numbers) = (String::new(), Vec::new());
    let (mut previous_case, mut fields) = (None, String::new());
    for Job { who, task, inputs } in jobs {
        let (Inputs::Given(case), Some(task)) = (inputs, name_of(task)) else {
            unreachable!("only Python gets such a job")
        };
        if previous_case.replace(case) != Some(case) {
            fields.clear();
            for value in case {
                let (shape, strides) = (listed(&value.shape), listed(&value.strides));
                fields += &format!("{} {shape} {strides} {}\t", value.dtype, numbers.len());
                numbers.extend_from_slice(&value.bytes);
            }
        }
        lines += &format!("{task}\t{}\t{fields}\n", who.name());
    }
    (lines, numbers)
}

fn name_of(task: &Task) -> Option<&'static str> {
    match task {
        Task::Call { .. } => Some("call"),
        Task::Count => Some("count"),
        Task::Cost { .. } => Some("cost"),
        _ => None,
    }
}

fn listed(numbers: &[impl ToString]) -> String {
    numbers.iter().map(|number| number.to_string() + ",").collect()
}

/// What the student's code printed on one stream during one job. A line with the character U+001E
/// and the job's number comes before it.
fn printed(stream: &str, job: usize) -> &str {
    let mut sections = stream.split('\x1e').filter_map(|section| section.split_once('\n'));
    let ours = sections.find(|(number, _)| number.trim_end().parse() == Ok(job));
    ours.map_or("", |(_, text)| text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printed_text_belongs_to_its_job() {
        let stream = "\x1e0\none\n\x1e1\r\ntwo\x1e2\n";
        assert_eq!([0, 1, 2, 3].map(|job| printed(stream, job)), ["one", "two", "", ""]);
    }
}
