//! The sentences that sum up a finding.

use veclife_common::wording::printable;
use veclife_system::execution::Ending;

use super::numbers::{duration, exact, memory, times};
use crate::check::costs::{Costs, Resource, Waste};
use crate::check::finding::{Measured, NotPortable, Size, Stage};
use crate::check::own::scaling::NOTICEABLE;
use crate::data::{Named, tuple};
use crate::protocol::{Cost, Problem, Way, Work};
use crate::source::Source;

/// The end of a sentence, such as " at line 3: NameError: name 'y' is not defined".
pub fn first_words(problem: Option<&Problem>, source: &Source) -> String {
    let Some(problem) = problem else { return ".".into() };
    let place = problem.line.map(|line| format!(" at {}", source.place(line))).unwrap_or_default();
    let words: String = problem.message.lines().next().unwrap_or("").chars().take(200).collect();
    format!("{place}: {}", printable(&words))
}

pub fn ended(ending: &Ending, stage: &Stage) -> String {
    let (who, question) = match stage {
        Stage::Compiling => ("The compiler", ""),
        Stage::Loading => (
            "Before your function was called, the imports and constants that it needs",
            " Move slow work into a function.",
        ),
        Stage::Calling(_) => ("Your code", " Is there a loop that never ends?"),
        Stage::Comparing => ("The exercise's own code", " --time-limit allows more."),
    };
    let is_stopped =
        if matches!(stage, Stage::Loading) { "they were stopped" } else { "it was stopped" };
    match ending {
        Ending::OutOfTime => format!("{who} ran past the time limit, so {is_stopped}.{question}"),
        Ending::OutOfMemory => format!("{who} used too much memory, so {is_stopped}."),
        Ending::Flooded => format!("{who} printed too much, so {is_stopped}.{question}"),
        Ending::Exited => format!("{who} ended the whole program."),
        Ending::Crashed(how) | Ending::NotStarted(how) => format!("{who} crashed ({how})."),
    }
}

pub fn not_portable(obstacle: &NotPortable) -> String {
    const PORTABLE: &str = "numbers, arrays or lists of numbers, and tuples of those";
    printable(&match obstacle {
        NotPortable::Input(name, what) => {
            format!(
                "The input `{name}` is {what}, which cannot go to Rust. A port takes {PORTABLE}."
            )
        }
        NotPortable::Result(what) => {
            format!(
                "The loop returns {what}, which cannot come from Rust. A port returns {PORTABLE}."
            )
        }
        NotPortable::Overlap([one, other]) if one == other => format!(
            "The loop changes `{one}`, whose cells share memory with each other. Rust does not allow that."
        ),
        NotPortable::Overlap([one, other]) => format!(
            "The inputs `{one}` and `{other}` share memory, and the loop changes them. Rust does not \
             allow that. Pass the one array that they are views of."
        ),
    })
}

/// What a line does wrong, to follow "line 7".
pub fn habit(work: &Work) -> String {
    let name = printable(&work.name);
    match work.way {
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

/// Such as `n = 60`, or `a (2, 3) and b (4, 3)`.
pub fn size(size: &Size) -> String {
    let inputs = match size {
        Size::N(n) => return format!("n = {n}"),
        Size::Example => return "your example".into(),
        Size::Inputs(inputs) => inputs,
    };
    let values = Vec::from_iter(
        inputs.iter().filter_map(|Named { name, data }| Some((name, data.as_array()?))),
    );
    let has_array = values.iter().any(|(_, value)| !value.shape.is_empty());
    let described = values.iter().filter_map(|(name, value)| match value.shape.is_empty() {
        false => Some(format!("{name} {}", tuple(&value.shape))),
        true => (!has_array).then(|| format!("{name} = {}", exact(value.number(0), value.kind()))),
    });
    described.collect::<Vec<_>>().join(" and ")
}

pub fn is_slower(costs: &Costs) -> bool {
    costs.speed_up() <= 1.0 / NOTICEABLE
}

pub fn speed(Measured { size, costs }: &Measured) -> String {
    let at = if let Size::N(n) = size { format!(" at n = {n}") } else { String::new() };
    match costs.speed_up() {
        gain if is_slower(costs) => {
            format!(
                "Your function is slower than the loop: it takes {} times as long{at}.",
                times(1.0 / gain)
            )
        }
        gain if gain >= NOTICEABLE => {
            format!("Your function is {} times as fast as the loop{at}.", times(gain))
        }
        _ => format!("Your function is about as fast as the loop{at}."),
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

pub fn waste_advice(Waste { resource, yours: [_, large], with_odd_rows, .. }: &Waste) -> String {
    match (resource, with_odd_rows) {
        (Resource::Time, Some(cost)) => format!(
            "With a few more rows and columns, your function took only {}, not {}. So the cause is \
             not the amount of work, but its order in memory. That happens when code walks down \
             the columns: an array is stored row by row, so each such step jumps far. Work on \
             whole rows.",
            duration(cost.seconds),
            duration(large.seconds)
        ),
        (Resource::Time, None) => "Look for work that covers this size once for every value, such as \
                                   an inner loop, a window or a copy. Walking down columns can do this too."
            .into(),
        _ => "Look for a table, a window or a copy that covers this size once for every value.".into(),
    }
}

/// For a loop that only the exercise's own rule refuses.
pub fn reasonable(tool: &str) -> String {
    format!(
        "Your answer is reasonable, because each turn of its loop works on a whole array. But this \
         exercise is practice in {tool}, so it takes no such loop."
    )
}

/// A row of a table, under `COST_HEADER`.
pub fn cost(label: &str, Cost { seconds, bytes, .. }: Cost) -> String {
    format!("{label:28} {:>10} {:>12}", duration(seconds), memory(bytes))
}

pub const COST_HEADER: &str = "                                   time  peak memory";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_advice_on_waste_fits_what_was_measured() {
        let advice = |resource, with_odd_rows| {
            let (yours, solution) = Default::default();
            waste_advice(&Waste {
                size: "w".into(),
                sizes: [1, 16],
                resource,
                yours,
                solution,
                with_odd_rows,
            })
        };
        assert!(advice(Resource::Time, Some(Cost::default())).contains("walks down"));
        assert!(!advice(Resource::Time, None).contains("table"));
        assert!(advice(Resource::Memory, None).contains("table"));
    }
}
