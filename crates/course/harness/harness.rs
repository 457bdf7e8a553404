//! Calls a student's function for `veclife learn`, which judges the replies.
//!
//! ../src/check/protocol.rs describes the jobs on stdin and the replies. This library is built
//! once, so that a check compiles little more than the student's own code.

pub mod probe;
mod value;

use std::backtrace::Backtrace;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

pub use value::Value;

/// The name under which the student's code is compiled.
const STUDENT: &str = "answer.rs";

/// The reply for the first panic. Only that one is ever shown, and finding its line is slow.
static FIRST_PANIC: OnceLock<String> = OnceLock::new();

/// What one call did.
pub struct Call {
    /// The function's result.
    pub returned: Value,
    /// The inputs as it left them.
    pub after: Vec<Value>,
    /// The time of the call alone.
    pub time: Duration,
}

/// Turns values into arguments and calls one function.
pub type Caller = fn(&[Value]) -> Call;

/// Runs `work` and measures it.
#[inline(never)]
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// Does the jobs on stdin, and writes the replies to a file in the current folder.
pub fn main(the_loop: Caller, yours: Caller) {
    let jobs = io::read_to_string(io::stdin()).expect("the jobs are text");
    let mut replies = File::create("replies").expect("the folder can be written");
    panic::set_hook(Box::new(|panic| _ = FIRST_PANIC.get_or_init(|| describe(panic))));
    for (number, job) in jobs.lines().enumerate() {
        println!("\x1e{number}");
        eprintln!("\x1e{number}");
        let (task, values) = job.split_once('\t').expect("a job has inputs");
        let given: Vec<Value> = values.split('\t').map(Value::read).collect();
        let reply = panic::catch_unwind(|| match task {
            "loop" => returned(&the_loop(&given)),
            "yours" => returned(&yours(&given)),
            "count" => probe::count(|| _ = yours(&given)),
            _ => seconds([the_loop, yours], &given),
        });
        let reply = reply.unwrap_or_else(|_| FIRST_PANIC.get().cloned().unwrap_or_default());
        replies.write_all((reply + "\n").as_bytes()).expect("the replies can be written");
    }
}

fn returned(call: &Call) -> String {
    let values = [&call.returned].into_iter().chain(&call.after);
    values.fold("returned".into(), |reply, value| format!("{reply}\t{value}"))
}

/// The median seconds of each function, called in turn.
fn seconds(functions: [Caller; 2], given: &[Value]) -> String {
    let start = Instant::now();
    let mut times = [Vec::new(), Vec::new()];
    for turn in 0..101 {
        if turn >= 3 && start.elapsed() > Duration::from_millis(100) {
            break;
        }
        for (function, times) in functions.iter().zip(&mut times) {
            times.push(function(given).time);
        }
    }
    let [the_loop, yours] = times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64()
    });
    format!("seconds\t{the_loop}\t{yours}")
}

fn describe(panic: &PanicHookInfo) -> String {
    let payload = panic.payload();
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
