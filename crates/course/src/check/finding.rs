//! What a check found, with all that its report needs.

use veclife_common::named::named_enum;
use veclife_system::execution::Ending;

use super::assembly::Loop;
use super::cases::Case;
use super::costs::{Costs, Waste};
use super::faults::Mismatch;
use super::growth::Growth;
use super::protocol::Problem;

named_enum! {
    /// What a check found, in one word.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Verdict as "a verdict" {
        /// The function is not written yet
        Todo => "todo",
        /// It does not compile, raises an exception or panics
        Error => "error",
        /// It gives a wrong answer
        Wrong => "wrong",
        /// It is right, but works on one value at a time
        NotVectorised => "not-vectorised",
        /// It is right, but its time or memory grows faster than the job needs
        Wasteful => "wasteful",
        /// It had to be stopped
        TimeLimit => "time-limit",
        /// It is right, and vectorised if the exercise asks for that
        Ok => "ok",
    }
}

/// The call in which something went wrong.
pub struct Scene {
    pub given: Case,
    pub printed: String,
    /// What a trap says, if the answers equal that trap's on every input.
    pub cause: Option<String>,
}

pub enum Finding {
    Todo,
    /// The file does not compile or load.
    Broken(Vec<Problem>),
    /// The file compiles, but its function cannot be called as the exercise calls it.
    Signature(Vec<Problem>),
    Raised(Problem, Scene),
    /// The whole run ended during a call: it crashed, or passed a limit.
    Ended(Ending, Option<Scene>),
    Wrong(Scene, Mismatch),
    Grows {
        growth: Growth,
        inputs: [Case; 2],
        whole: bool,
        /// In Rust, where speed could have made up for the indices, and for a user's own loop.
        costs: Option<Costs>,
    },
    /// It is not near the solution's speed. The loop is the one nearest to being vectorised.
    Scalar(Option<Loop>, Costs),
    Wasteful(Waste),
    Passed(Pass),
}

pub struct Pass {
    pub timed: Case,
    pub costs: Costs,
    /// The first warning that numpy gave.
    pub warning: Option<String>,
    pub packed: Option<Loop>,
    /// False if the check for vectorisation was wanted, but could not be made.
    pub observed: bool,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        match self {
            Finding::Todo => Verdict::Todo,
            Finding::Broken(_) | Finding::Signature(_) | Finding::Raised(..) => Verdict::Error,
            Finding::Ended(Ending::OutOfTime | Ending::OutOfMemory | Ending::Flooded, _) => {
                Verdict::TimeLimit
            }
            Finding::Ended(..) => Verdict::Error,
            Finding::Wrong(..) => Verdict::Wrong,
            Finding::Grows { .. } | Finding::Scalar(..) => Verdict::NotVectorised,
            Finding::Wasteful(_) => Verdict::Wasteful,
            Finding::Passed(_) => Verdict::Ok,
        }
    }

    pub fn cause(&self) -> Option<&str> {
        match self {
            Finding::Raised(_, scene) | Finding::Wrong(scene, _) => scene.cause.as_deref(),
            _ => None,
        }
    }

    pub fn pass(&self) -> Option<&Pass> {
        if let Finding::Passed(pass) = self { Some(pass) } else { None }
    }

    /// How the run ended, if it ended early.
    pub fn ending(&self) -> Option<&Ending> {
        if let Finding::Ended(ending, _) = self { Some(ending) } else { None }
    }

    pub fn costs(&self) -> Option<&Costs> {
        match self {
            Finding::Passed(Pass { costs, .. }) | Finding::Scalar(_, costs) => Some(costs),
            Finding::Grows { costs, .. } => costs.as_ref(),
            _ => None,
        }
    }

    /// The line of the student's file to look at.
    pub fn line(&self) -> Option<usize> {
        match self {
            Finding::Broken(problems) => problems.first()?.line,
            Finding::Raised(problem, _) => problem.line,
            Finding::Grows { growth, .. } => Some(growth.work.line),
            Finding::Scalar(Some(turn), _) if !turn.is_vectorised() => turn.line,
            _ => None,
        }
    }
}
