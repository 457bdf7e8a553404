//! One thing for a harness to do.

use serde::Serialize;
use serde_json::json;

use super::reply::Message;
use crate::data::Value;

/// The inputs of one call.
pub type Case = Vec<Value>;

/// Whose function a job calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Loop,
    Yours,
    Solution,
    Trap(usize),
    /// The answer after one of its edits.
    Edited(usize),
}

impl Who {
    /// What the harness calls it.
    pub fn name(self) -> String {
        match self {
            Who::Loop => "loop".into(),
            Who::Yours => "answer".into(),
            Who::Solution => "solution".into(),
            Who::Trap(number) => format!("trap{number}"),
            Who::Edited(number) => format!("edit{number}"),
        }
    }
}

/// The inputs that a user's function `inputs` makes for this size and this seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Made {
    pub n: usize,
    pub seed: u64,
}

#[derive(Clone)]
pub enum Inputs {
    Given(Case),
    /// Only Python can make them.
    Made(Made),
}

impl From<&Case> for Inputs {
    fn from(case: &Case) -> Inputs {
        Inputs::Given(case.clone())
    }
}

impl From<Made> for Inputs {
    fn from(made: Made) -> Inputs {
        Inputs::Made(made)
    }
}

/// Moves the floats of a call's inputs, and in Python those of its arithmetic too.
#[derive(Clone, Copy, Serialize)]
pub struct Noise {
    pub seed: u64,
    /// The most that a float moves, in units of its last place.
    pub units: u32,
    pub spares_float32: bool,
}

/// Rust does `Call`, `Count` and `Cost`. `Batch` says what the reply to each is.
#[derive(Clone, Copy, Serialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Task {
    Call { noise: Option<Noise> },
    Edits,
    Describe { edit: usize },
    Count,
    Cost { changes_inputs: bool },
    Load { with_inputs: bool },
    Make { noise: Option<Noise> },
    Tally { most_steps: usize },
    Profile,
    Follow { most_steps: usize },
    Loops,
    Save,
}

#[derive(Clone)]
pub struct Job {
    pub who: Who,
    pub task: Task,
    pub inputs: Inputs,
}

impl Job {
    pub fn message(&self) -> Message {
        let (mut json, mut numbers) = (json!(self.task), Vec::new());
        json["who"] = self.who.name().into();
        if let Who::Edited(edit) = self.who {
            json = json!({ "task": "edited", "who": Who::Yours.name(), "edit": edit });
        }
        match &self.inputs {
            Inputs::Made(made) => json["made"] = json!(made),
            Inputs::Given(case) => {
                let layout = |value: &Value| {
                    let start = numbers.len();
                    numbers.extend_from_slice(&value.bytes);
                    json!({ "dtype": value.dtype, "shape": value.shape, "start": start })
                };
                json["given"] = case.iter().map(layout).collect();
            }
        }
        Message { json, numbers }
    }
}
