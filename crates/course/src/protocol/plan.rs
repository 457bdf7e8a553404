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
    /// The subscripts that have no slice, though others in their loop have one.
    pub unsliced: Vec<Unsliced>,
    /// Whether loops ran in files that the function's file imports.
    pub has_others: bool,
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
    /// The `i` of `while i < n`.
    pub counter: Option<String>,
    /// For a comprehension, a function such as `sum` that gets its values.
    pub reduced_by: Option<String>,
    pub has_if: bool,
    /// Whether its items are dicts or objects.
    pub has_records: bool,
    /// Whether they are words or lines of text.
    pub has_text: bool,
    /// Whether its runs on one input had different numbers of items.
    pub is_ragged: bool,
    /// The keyword of its first `break` or `return`.
    pub exit: Option<Code>,
    pub most_turns: usize,
    /// Whether it had more turns on the larger inputs.
    pub grows: bool,
    #[serde(flatten)]
    pub kind: Kind,
    /// A sequential loop may have some too.
    pub totals: Vec<Total>,
    pub sketch: Option<Sketch>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    Independent {
        /// A later turn writes over what an earlier one read or wrote.
        clash: Option<Clash>,
        /// The data chooses this place, but no two turns met there.
        update: Option<Code>,
    },
    Reduction,
    Scan,
    Scatter,
    Sequential {
        tie: Meeting,
        /// Where what would be a total is used, or is set anew.
        used_at: Option<Code>,
        restart: Option<Code>,
        detour: Option<Detour>,
        /// No write that a later turn read ever changed a value.
        changes_nothing: bool,
        /// The turns also read cells that only later turns write.
        mixes_old_and_new: bool,
    },
    Unknown {
        doubt: Doubt,
    },
}

/// A loop may have totals of several kinds. It is named after the hardest.
#[derive(Deserialize)]
pub struct Total {
    pub kind: TotalKind,
    pub tie: Meeting,
    pub way: Way,
    pub keeps_its_place: bool,
    /// A scan with no use leaves its total in a new cell in each turn.
    pub used_at: Option<Code>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum TotalKind {
    Reduction,
    Scan,
    Scatter,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Doubt {
    Unfollowed {
        code: Code,
    },
    OneTurn,
    NeverRan {
        code: Code,
    },
    /// It is the same place in every turn, but no two turns of one run reached it.
    RareUpdate {
        code: Code,
    },
    /// It reads a cell that a write would have reached this many turns before.
    Lag {
        code: Code,
        turns: usize,
    },
}

/// A way to do a sequential loop in two steps.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Detour {
    /// The earlier result is always the same number of turns back, and goes no further.
    Shift,
    /// It is just the last value that a turn has set.
    Fill,
    /// It is a sum that starts again, at turns that it does not choose itself.
    Restart,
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
    Flip,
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

#[derive(Deserialize)]
pub struct Unsliced {
    pub text: String,
    /// Whether it is used only in some turns.
    pub skips_turns: bool,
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
            Kind::Reduction => "reduction",
            Kind::Scan => "scan",
            Kind::Scatter => "scatter",
            Kind::Sequential { .. } => "sequential",
            Kind::Unknown { .. } => "unknown",
        }
    }
}

impl Loop {
    pub fn can_go(&self) -> bool {
        !matches!(self.kind, Kind::Sequential { .. } | Kind::Unknown { .. })
    }

    pub fn detour(&self) -> Option<&Detour> {
        if let Kind::Sequential { detour, .. } = &self.kind { detour.as_ref() } else { None }
    }

    pub fn covers(&self, line: usize) -> bool {
        (self.line..=self.last_line).contains(&line)
    }
}
