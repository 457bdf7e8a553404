//! What Python has seen of a function's loops. harness/veclife_harness/turns finds it out.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Followed {
    pub steps: usize,
    /// Whether the call ran to its end.
    pub is_whole: bool,
}

#[derive(Deserialize)]
pub struct Loops {
    /// Each comes before those inside it.
    pub loops: Vec<Loop>,
    pub slices: Vec<Slice>,
    /// The branches that never ran.
    pub unreached: Vec<Code>,
}

/// A piece of the user's code. It has no line if it lies in a file that theirs imports.
#[derive(Deserialize)]
pub struct Code {
    pub line: Option<usize>,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Loop {
    pub line: usize,
    pub last_line: usize,
    pub text: String,
    /// The position of the loop around it.
    pub outer: Option<usize>,
    pub is_while: bool,
    pub has_if: bool,
    /// The line of a `break` or a `return`.
    pub exit_line: Option<usize>,
    pub most_turns: usize,
    /// Whether it had more turns on the larger inputs.
    pub grows: bool,
    #[serde(flatten)]
    pub kind: Kind,
    pub sketch: Option<Sketch>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    /// A later turn may write over what an earlier one read or wrote.
    Independent {
        clash: Option<Clash>,
    },
    Reduction {
        tie: Meeting,
        way: Way,
        keeps_its_place: bool,
    },
    /// Without a use, each turn leaves its total in a new cell.
    Scan {
        tie: Meeting,
        way: Way,
        used_at: Option<Code>,
    },
    Scatter {
        tie: Meeting,
        way: Way,
    },
    Sequential {
        tie: Meeting,
        /// Where what would be a total is used, or is set anew.
        used_at: Option<Code>,
        restart: Option<Code>,
        /// The earlier result is always the same number of turns back, and goes no further.
        is_only_shifted: bool,
        /// No write that a later turn read ever changed a value.
        changes_nothing: bool,
        /// The turns also read cells that only later turns write.
        mixes_old_and_new: bool,
    },
    /// If all was followed, it never had two turns.
    Unknown {
        unfollowed: Option<Code>,
    },
}

/// How each turn's value goes into a total.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Sum,
    Product,
    Least,
    Greatest,
    Any,
    All,
    Join,
    First,
}

/// Two turns touch the place that `text` names.
#[derive(Deserialize)]
pub struct Meeting {
    pub text: String,
    pub earlier: Visit,
    pub later: Visit,
}

#[derive(Deserialize)]
pub struct Visit {
    /// Such as `i = 3`, or the turn's number.
    pub turn: String,
    pub line: Option<usize>,
}

#[derive(Deserialize)]
pub struct Clash {
    #[serde(flatten)]
    pub meeting: Meeting,
    pub was_read: bool,
}

/// What can stand for a subscript once the `loops` on these lines are gone.
#[derive(Deserialize)]
pub struct Slice {
    pub line: usize,
    pub text: String,
    pub numpy: String,
    pub rust: String,
    pub loops: Vec<usize>,
}

/// The cells that one turn touched.
#[derive(Deserialize)]
pub struct Sketch {
    pub turn: String,
    pub arrays: Vec<SketchedArray>,
}

#[derive(Deserialize)]
pub struct SketchedArray {
    pub name: String,
    /// A letter for each cell, as in sketch.py.
    pub rows: Vec<String>,
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Kind::Independent { .. } => "independent",
            Kind::Reduction { .. } => "reduction",
            Kind::Scan { .. } => "scan",
            Kind::Scatter { .. } => "scatter",
            Kind::Sequential { .. } => "sequential",
            Kind::Unknown { .. } => "unknown",
        }
    }
}

impl Loop {
    pub fn can_go(&self) -> bool {
        !matches!(self.kind, Kind::Sequential { .. } | Kind::Unknown { .. })
    }

    pub fn covers(&self, line: usize) -> bool {
        (self.line..=self.last_line).contains(&line)
    }
}
