//! Calls a student's function for the command, which judges the replies.
//!
//! ../src/check/protocol.rs describes the jobs on stdin and the replies. This library is built
//! once, so that a check compiles little more than the student's own code.

mod argument;
mod cost;
mod number;
pub mod probe;
mod value;

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::sync::Mutex;
use std::time::Instant;

pub use argument::{Argument, Slot};
pub use cost::{Cost, measured};
pub use value::{Returned, Value};

/// The name under which the student's code is compiled.
const STUDENT: &str = "answer.rs";

/// The reply for the latest panic.
static PANIC: Mutex<String> = Mutex::new(String::new());

/// The parts of a function's result, and the cost of the call alone.
pub type Call = (Vec<(String, Value)>, Cost);

/// Turns values into arguments and calls one function.
pub type Caller = fn(&mut [Slot]) -> Call;

/// Does the jobs on stdin, and writes the replies to a file in the current folder.
pub fn main(functions: &[(&str, Caller)]) {
    let jobs = io::read_to_string(io::stdin()).expect("the jobs are text");
    let numbers = fs::read("numbers").expect("the command has written it");
    let [mut replies, mut results] =
        ["replies", "results"].map(|it| File::create(it).expect("the folder can be written"));
    let mut written = 0;
    // After this glibc keeps freed memory, so that no time depends on what ran before.
    drop(black_box(vec![0u8; 30 << 20]));
    panic::set_hook(Box::new(|panic| *PANIC.lock().unwrap() = describe(panic)));
    let named = |name| functions.iter().find(|it| it.0 == name).expect("it is in the table").1;
    for (number, job) in jobs.lines().enumerate() {
        println!("\x1e{number}");
        eprintln!("\x1e{number}");
        let fields: Vec<&str> = job.split('\t').collect();
        let called: Vec<Caller> = fields[1].split(',').map(named).collect();
        let given: Vec<Value> = fields[2..].iter().map(|it| Value::read(it, &numbers)).collect();
        let reply = panic::catch_unwind(|| match fields[0] {
            "call" => returned(called[0], &given, written),
            "count" => (probe::count(|| _ = called[0](&mut slots(&given))), Vec::new()),
            _ => (costs(&called, &given), Vec::new()),
        });
        let (reply, bytes) = reply.unwrap_or_else(|_| (PANIC.lock().unwrap().clone(), Vec::new()));
        results.write_all(&bytes).expect("the results can be written");
        written += bytes.len();
        replies.write_all((reply + "\n").as_bytes()).expect("the replies can be written");
    }
}

fn slots(given: &[Value]) -> Vec<Slot<'_>> {
    given.iter().map(Slot::new).collect()
}

/// The reply, and its numbers.
fn returned(function: Caller, given: &[Value], written: usize) -> (String, Vec<u8>) {
    let (mut slots, mut bytes) = (slots(given), Vec::new());
    let (parts, _) = function(&mut slots);
    let mut reply = format!("returned\t{}", parts.len());
    for (place, value) in parts {
        reply += &format!("\t{place}={}", value.write(&mut bytes, written));
    }
    for after in slots.iter().map(Slot::changed) {
        reply += &format!("\t{}", after.map_or("=".into(), |it| it.write(&mut bytes, written)));
    }
    (reply, bytes)
}

/// Calls the functions in turn. Noise only adds time, so the least of each one's times counts.
fn costs(functions: &[Caller], given: &[Value]) -> String {
    let mut samples: Vec<Vec<Cost>> = vec![Vec::new(); functions.len()];
    let start = Instant::now();
    // Making large inputs again can take longer than the calls do.
    for turn in (0..20).take_while(|&turn| turn < 3 || start.elapsed().as_secs_f64() < 1.0) {
        for (function, samples) in functions.iter().zip(&mut samples) {
            let spent: f64 = samples.iter().map(|cost| cost.0).sum();
            if spent < if turn < 3 { 0.1 } else { 0.02 } {
                samples.push(function(&mut slots(given)).1);
            }
        }
    }
    samples.iter().fold("costs".into(), |reply, samples| {
        let least = samples.iter().map(|cost| cost.0).fold(f64::INFINITY, f64::min);
        format!("{reply}\t{least} {}", samples[0].1)
    })
}

fn describe(panic: &PanicHookInfo) -> String {
    let payload = panic.payload();
    if let Some(argument::Misfit(message)) = payload.downcast_ref() {
        return format!("raised\t0\t{message}");
    }
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let mut message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("").to_owned();
    // ndarray's own message names neither the index nor the shape.
    if message == "ndarray: index out of bounds"
        && let Some(index) = probe::last_index()
    {
        message += &format!(": the index is {index}");
    }
    let unfinished = ["not yet implemented", "not implemented"];
    let reply =
        if unfinished.iter().any(|start| message.starts_with(start)) { "todo" } else { "raised" };
    let line = match panic.location() {
        Some(place) if place.file() == STUDENT => place.line(),
        _ => line_in_backtrace().unwrap_or(0),
    };
    format!("{reply}\t{line}\tpanicked: {}", message.replace('\t', " ").replace('\n', "\t"))
}

/// The student's line, for a panic that happened inside a library.
fn line_in_backtrace() -> Option<u32> {
    let backtrace = Backtrace::force_capture().to_string();
    let (_, after) = backtrace.split_once(&format!("{STUDENT}:"))?;
    after.split([':', '\n']).next()?.parse().ok()
}
