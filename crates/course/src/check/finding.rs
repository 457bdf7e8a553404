//! What a check found, with all that its report needs.

use veclife_common::named::named_enum;
use veclife_system::execution::Ending;

use super::assembly::Loop;
use super::cases::Case;
use super::faults::Fault;
use super::growth::Growth;
use super::protocol::Problem;
use crate::value::Value;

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
    Wrong {
        scene: Scene,
        expected: Box<Value>,
        answer: Option<Value>,
        faults: Vec<Fault>,
    },
    Grows {
        growth: Growth,
        inputs: [Case; 2],
        whole: bool,
    },
    Scalar(Option<Loop>),
    Passed(Pass),
}

pub struct Pass {
    pub timed: Case,
    pub loop_seconds: f64,
    pub seconds: f64,
    pub packed: Option<Loop>,
    /// False if the check for vectorisation was wanted, but could not be made.
    pub observed: bool,
}

impl Pass {
    pub fn speed_up(&self) -> f64 {
        // A coarse clock may see no time at all.
        self.loop_seconds / self.seconds.max(1e-9)
    }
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
            Finding::Wrong { .. } => Verdict::Wrong,
            Finding::Grows { .. } | Finding::Scalar(_) => Verdict::NotVectorised,
            Finding::Passed(_) => Verdict::Ok,
        }
    }

    pub fn pass(&self) -> Option<&Pass> {
        if let Finding::Passed(pass) = self { Some(pass) } else { None }
    }

    /// The line of the student's file to look at.
    pub fn line(&self) -> Option<usize> {
        match self {
            Finding::Broken(problems) => problems.first()?.line,
            Finding::Raised(problem, _) => problem.line,
            Finding::Grows { growth, .. } => Some(growth.work.line),
            Finding::Scalar(scalar) => scalar.as_ref()?.line,
            _ => None,
        }
    }
}
