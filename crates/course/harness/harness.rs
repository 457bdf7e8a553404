//! Calls a student's function for the command, which judges the replies.
//!
//! ../src/protocol/mod.rs describes the jobs on stdin and the replies. This library is built
//! once, so that a check compiles little more than the student's own code. `port` calls a
//! function for Python instead.

mod argument;
mod borrowed;
pub mod boundary;
mod cost;
mod number;
mod panics;
pub mod port;
pub mod probe;
mod slot;
mod value;

use std::env;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

pub use argument::Argument;
pub use cost::{Cost, Counting, expect_threads};
use panics::Stop;
pub use slot::Slot;
pub use value::{Data, Returned, Value};

/// The reply for the latest panic.
static PANIC: Mutex<String> = Mutex::new(String::new());

/// A function's result, and the cost of the call alone.
pub type Call = (Data, Cost);

/// Turns values into arguments and calls one function.
pub type Caller = fn(&mut [Slot]) -> Call;

/// Makes the call, and measures it.
pub fn call<T: Returned>(function: impl FnOnce() -> T) -> Call {
    let (returned, cost) = cost::measured(function);
    (returned.data(), cost.without_result(returned))
}

/// One line of stdin: the task, whose function does it, and the inputs, with tabs between them.
struct Job<'a> {
    task: &'a str,
    function: Caller,
    inputs: &'a str,
}

/// Does the jobs on stdin, and writes the replies to a file in the folder that its argument names.
pub fn main(functions: &[(&str, Caller)]) {
    let folder = PathBuf::from(env::args_os().nth(1).expect("the command names a folder"));
    let text = io::read_to_string(io::stdin()).expect("the jobs are text");
    let numbers = fs::read(folder.join("numbers")).expect("the command has written it");
    let mut replies = File::create(folder.join("replies")).expect("the folder can be written");
    // After this glibc keeps freed memory, so that no time depends on what ran before.
    drop(black_box(vec![0u8; 30 << 20]));
    panic::set_hook(Box::new(|panic| *PANIC.lock().unwrap() = describe(panic)));
    let jobs: Vec<Job> = text.lines().map(|line| read_job(line, functions)).collect();
    let are_timed_together = |one: &Job, other: &Job| {
        [one.task, other.task] == ["cost"; 2] && one.inputs == other.inputs
    };
    let mut number = 0;
    for group in jobs.chunk_by(are_timed_together) {
        println!("\x1e{number}");
        eprintln!("\x1e{number}");
        number += group.len();
        let inputs = group[0].inputs.split_terminator('\t');
        let given: Vec<Value> = inputs.map(|input| Value::read(input, &numbers)).collect();
        let done = panic::catch_unwind(|| match group[0].task {
            "call" => vec![returned(group[0].function, &given)],
            "count" => vec![probe::count(|| _ = (group[0].function)(&mut slots(&given))).into()],
            _ => costs(group, &given),
        });
        let failed = |_| vec![PANIC.lock().unwrap().clone().into(); group.len()];
        for Reply { json, numbers } in done.unwrap_or_else(failed) {
            let header = format!("\x1e{}\n{json}\n", json.len() + 1 + numbers.len());
            let message = [header.as_bytes(), &numbers].concat();
            replies.write_all(&message).expect("the replies can be written");
        }
    }
}

fn read_job<'a>(line: &'a str, functions: &[(&str, Caller)]) -> Job<'a> {
    let [task, who, inputs] = Vec::from_iter(line.splitn(3, '\t'))[..] else { panic!("{line}") };
    let (_, function) = functions.iter().find(|(name, _)| *name == who).expect("it is listed");
    Job { task, function: *function, inputs }
}

#[derive(Clone)]
struct Reply {
    json: String,
    numbers: Vec<u8>,
}

impl From<String> for Reply {
    fn from(json: String) -> Reply {
        Reply { json, numbers: Vec::new() }
    }
}

fn slots(given: &[Value]) -> Vec<Slot<'_>> {
    given.iter().map(Slot::new).collect()
}

fn returned(function: Caller, given: &[Value]) -> Reply {
    let (mut slots, mut numbers) = (slots(given), Vec::new());
    let result = function(&mut slots).0.write(&mut numbers);
    let written = |slot: &Slot| slot.changed().write(&mut numbers);
    let after = Vec::from_iter(slots.iter().map(written)).join(",");
    Reply { json: format!(r#"{{"result":{result},"after":[{after}]}}"#), numbers }
}

/// Calls the functions in turn. The lower quartile of each one's times counts: noise mostly adds
/// time, but on a busy machine the CPU's clock has also given less than half of the true time.
fn costs(jobs: &[Job], given: &[Value]) -> Vec<Reply> {
    let mut samples: Vec<Vec<Cost>> = vec![Vec::new(); jobs.len()];
    let start = Instant::now();
    // Making large inputs again can take longer than the calls do.
    for turn in (0..20).take_while(|&turn| turn < 3 || start.elapsed().as_secs_f64() < 0.3) {
        for (job, samples) in jobs.iter().zip(&mut samples) {
            let spent: f64 = samples.iter().map(|cost| cost.seconds).sum();
            if spent < if turn < 3 { 0.1 } else { 0.02 } {
                let (_, cost) = (job.function)(&mut slots(given));
                samples.push(cost);
            }
        }
    }
    let reply = |samples: &Vec<Cost>| {
        let mut times = Vec::from_iter(samples.iter().map(|cost| cost.seconds));
        times.sort_by(f64::total_cmp);
        let seconds = times[times.len() / 4];
        let peak = samples[0].peak_bytes;
        // Only the first call starts rayon's threads, which allocates.
        let Cost { allocations, allocated_bytes, .. } = samples[samples.len() - 1];
        let temporaries = format!(r#"{{"count":{allocations},"bytes":{allocated_bytes}}}"#);
        format!(r#"{{"seconds":{seconds},"bytes":{peak},"temporaries":{temporaries}}}"#).into()
    };
    samples.iter().map(reply).collect()
}

fn failure(kind: &str, line: Option<u32>, message: &str) -> String {
    let line = line.map_or("null".into(), |line| line.to_string());
    let escaped: String = message.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    format!(r#"{{"failure":"{kind}","line":{line},"message":"{escaped}"}}"#)
}

fn describe(panic: &PanicHookInfo) -> String {
    match panic.payload().downcast_ref() {
        Some(Stop::Misfit(message)) => return failure("raised", None, message),
        Some(Stop::Err(error)) => {
            return failure("raised", None, &format!("returned an error: {error}"));
        }
        None => {}
    }
    let mut message = panics::message(panic.payload()).to_owned();
    // ndarray's own message names neither the index nor the shape.
    if message == "ndarray: index out of bounds"
        && let Some(index) = probe::last_index()
    {
        message += &format!(": the index is {index}");
    }
    let unfinished = ["not yet implemented", "not implemented"];
    let kind =
        if unfinished.iter().any(|start| message.starts_with(start)) { "todo" } else { "raised" };
    let line = panics::place(panic, panics::is_main_file).map(|(_, line)| line);
    failure(kind, line, &format!("panicked: {message}"))
}
