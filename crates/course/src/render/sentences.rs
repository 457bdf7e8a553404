//! The sentences that sum up a finding.

use veclife_common::wording::printable;
use veclife_system::execution::Ending;

use super::arrays;
use crate::check::costs::{Costs, Resource, Waste};
use crate::check::faults::{AxisFault, Fault};
use crate::check::growth::{Growth, Way};
use crate::check::protocol::{Cost, Problem};
use crate::check::scaling::NOTICEABLE;
use crate::value::{Kind, Value, tuple};

/// The end of a sentence, such as " at line 3: NameError: name 'y' is not defined".
pub fn first_words(problem: Option<&Problem>) -> String {
    let Some(problem) = problem else { return ".".into() };
    let place = problem.line.map(|line| format!(" at line {line}")).unwrap_or_default();
    let words: String = problem.message.lines().next().unwrap_or("").chars().take(200).collect();
    format!("{place}: {}", printable(&words))
}

pub fn ended(ending: &Ending) -> String {
    let stopped =
        |reason| format!("Your code {reason}, so it was stopped. Is there a loop that never ends?");
    match ending {
        Ending::OutOfTime => stopped("ran past the time limit"),
        Ending::OutOfMemory => "Your code used too much memory, so it was stopped.".into(),
        Ending::Flooded => stopped("printed too much"),
        Ending::Exited => "Your code ended the whole program.".into(),
        Ending::Crashed(how) | Ending::NotStarted(how) => format!("Your code crashed ({how})."),
    }
}

pub fn describe_fault(fault: &Fault, expected: &Value, answer: Option<&Value>) -> String {
    let answer = answer.unwrap_or(expected);
    let shape = |value: &Value| match &value.shape[..] {
        [] => "() (one number)".into(),
        sides => tuple(sides),
    };
    match fault {
        Fault::Tuple([yours, _]) if yours.is_empty() => {
            "Your function returns None. Does it end with `return`?".into()
        }
        Fault::Tuple(both) => {
            let [yours, right] = both.each_ref().map(|labels| match &labels[..] {
                [] => "nothing".into(),
                [label] if label.is_empty() => "one value (a number, a list or an array)".into(),
                labels => format!("a tuple with {}", printable(&labels.join(", "))),
            });
            format!("Your function returns {yours}, and it should return {right}.")
        }
        Fault::In(label) => format!("The difference is in {label}."),
        Fault::NoNumbers(what) => format!("Your function returns {}.", printable(what)),
        Fault::NotInPlace(name) => {
            format!(
                "Your function must write its answer into `{name}`, but it left `{name}` as it was."
            )
        }
        Fault::ChangedInput(name) => format!(
            "Your function changed its input `{name}`, which the caller still needs. Work on a copy. \
             A slice is not a copy, and neither is a second name for the array."
        ),
        Fault::Shape => {
            format!("The shape is {}, and it should be {}.", shape(answer), shape(expected))
        }
        Fault::Axis(AxisFault::Transposed) => {
            "Each axis is in the place of the other: your answer is transposed.".into()
        }
        Fault::Axis(AxisFault::Other) => {
            "Your function works along the wrong axis. Axis 0 runs down a column, and axis 1 runs \
             along a row."
                .into()
        }
        Fault::Axis(AxisFault::Missing) => {
            "Your function works on the whole array, where it should work along one axis.".into()
        }
        Fault::Axis(AxisFault::Kept { yours, expected }) => {
            format!(
                "A wrong axis is kept or removed: your answers have shape {yours}, not {expected}."
            )
        }
        Fault::Dtype => format!(
            "The dtype (the type of the values) is {}, and it should be {}{}.",
            printable(&answer.dtype),
            expected.dtype,
            if expected.kind() == Kind::Integer { " or another integer type" } else { "" }
        ),
        Fault::Values(index) => {
            let [yours, right] =
                arrays::apart([answer, expected].map(|it| (it.at(index), it.kind())));
            let place = if index.is_empty() {
                "Your answer".into()
            } else {
                format!("The value at {index:?}")
            };
            format!("{place} is {yours}, and it should be {right}.")
        }
    }
}

/// What a line does wrong, to follow "line 7".
pub fn habit(growth: &Growth) -> String {
    let name = printable(&growth.work.name);
    match growth.work.way {
        Way::Vectorize => "uses `np.vectorize`, which calls Python once for each value".into(),
        Way::Line => "is repeated by Python, more often for a bigger array".into(),
        Way::Walk => format!("gives an array to `{name}`, which takes its items one at a time"),
        Way::Library => {
            format!("calls `{name}`, which repeats Python code for each part of the array")
        }
        Way::Objects => "makes a Python object for each value or row".into(),
        Way::Cell => "reaches the cells one at a time, by index".into(),
        Way::View => "takes a new view for each cell, by index".into(),
    }
}

/// A ratio with about two digits.
pub fn times(ratio: f64) -> String {
    format!("{ratio:.*}", usize::from(ratio < 10.0))
}

pub fn speed(costs: &Costs) -> String {
    match costs.speed_up() {
        gain if gain >= NOTICEABLE => {
            format!("Your function is {} times as fast as the loop.", times(gain))
        }
        gain if gain > 1.0 / NOTICEABLE => "Your function is about as fast as the loop.".into(),
        gain => format!("Your function takes {} times as long as the loop.", times(1.0 / gain)),
    }
}

/// What a pass can still learn from the solution. A constant factor is no failure.
pub fn room(Costs { yours, solution, .. }: &Costs) -> Option<String> {
    let ratio = yours.seconds / solution.as_ref()?.seconds;
    (ratio >= 2.0).then(|| {
        format!("Our solution is {} times as fast as yours. It is worth a look.", times(ratio))
    })
}

pub fn waste(Waste { size, resource, .. }: &Waste) -> String {
    if let Resource::Budget(bytes) = resource {
        return format!(
            "The answers are right, but they need more than the {} that are allowed.",
            memory(*bytes)
        );
    }
    let resource = if *resource == Resource::Time { "time" } else { "memory" };
    format!(
        "The answers are right, but the {resource} grows faster with `{size}` than the job needs."
    )
}

/// A row of a table, under `COST_HEADER`.
pub fn cost(label: &str, Cost { seconds, bytes }: Cost) -> String {
    format!("{label:28} {:>10} {:>12}", duration(seconds), memory(bytes))
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1e-3 {
        format!("{:.1} µs", seconds * 1e6)
    } else {
        format!("{:.1} ms", seconds * 1e3)
    }
}

pub fn memory(bytes: f64) -> String {
    if bytes < 1e6 { format!("{:.1} kB", bytes / 1e3) } else { format!("{:.1} MB", bytes / 1e6) }
}

pub const COST_HEADER: &str = "                                   time  peak memory";
